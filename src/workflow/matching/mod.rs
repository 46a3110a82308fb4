//! Finding a remembered element among the candidates on a page.
