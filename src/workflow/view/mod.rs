//! The text that a model or a caller sees of a page.
