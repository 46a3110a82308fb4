//! Legwork: teach a browser task once, then replay it with no model.
//!
//! `docs/architecture.md` maps the modules and the direction of their imports.

pub mod backup;
pub mod browser;
pub mod cli;
pub mod error;
pub mod memory;
pub mod model;
pub mod network;
pub mod search;
pub mod spreadsheet;

mod api;
mod app;
mod catalog;
mod consistency;
mod console;
mod graph;
mod inbox;
mod jobs;
mod mcp;
mod offboarding;
mod paging;
mod replicas;
mod runs;
mod schedules;
mod secrets;
mod settings;
mod standalone;
mod tenancy;
mod webhooks;
mod workers;

pub use legwork_workflow as workflow;
