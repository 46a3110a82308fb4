//! Legwork: teach a browser task once, then replay it with no model.
//!
//! `docs/architecture.md` maps the modules and the direction of their imports.

pub mod api;
pub mod app;
pub mod browser;
pub mod catalog;
pub mod cli;
pub mod consistency;
pub mod console;
pub mod copies;
pub mod error;
pub mod graph;
pub mod jobs;
pub mod mcp;
pub mod model;
pub mod paging;
pub mod runs;
pub mod schedules;
pub mod search;
pub mod secrets;
pub mod settings;
pub mod standalone;
pub mod tenancy;
pub mod webhooks;
pub mod workers;
pub mod workflow;
