//! The Chromium pool: perceiving, acting, settling and the egress guard.
