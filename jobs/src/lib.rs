//! Legwork's job queue: apalis workers on a Postgres backend.
//!
//! A job is [`enqueue`]d in the transaction that causes it and carries ids only. [`Workers`] runs a pool for each
//! [`Kind`]. Every write for a job is fenced by its lease, so an attempt that was given up for lost changes nothing.

pub mod admin;
mod connection;
mod enqueue;
mod job;
mod kinds;
pub mod metrics;
mod outcome;
mod running;
mod signals;
mod worker;

pub use enqueue::{enqueue, enqueue_many, enqueue_quietly, enqueue_withheld, release};
pub use job::{Job, Owner, Policy, Priority, Status};
pub use kinds::*;
pub use outcome::Outcome;
pub use running::{LeaseLost, Running};
pub use signals::{Signals, Subscription, notify};
pub use worker::{Handler, Workers};
