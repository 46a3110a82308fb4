//! Tests of the real binary, through HTTP, on real Postgres and Chromium.

mod support;

mod auth;
mod browser;
mod catalog;
mod idempotency;
mod jobs;
mod recovery;
mod runs;
mod startup;
mod stores;
mod synthesis;
mod tenancy;
