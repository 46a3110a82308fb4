//! Legwork: teach a browser task once, then replay it with no model.
//!
//! `docs/architecture.md` maps the modules and the direction of their imports.

pub mod browser;
pub mod catalog;
pub mod error;
pub mod graph;
pub mod model;
pub mod search;
pub mod workflow;
