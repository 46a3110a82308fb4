//! Tests of the real binary, through HTTP, on real Postgres and Chromium.

mod support;

mod applications;
mod auth;
mod batches;
mod browser;
mod catalog;
mod clients;
mod console;
mod disk;
mod doctor;
mod idempotency;
mod importing;
mod jobs;
mod keeping;
mod layers;
mod limits;
mod logins;
mod managed;
mod members;
mod models;
mod mutation;
mod network;
mod night;
mod perception;
mod pooler;
mod recording;
mod recovery;
mod replay;
mod runs;
mod startup;
mod stores;
mod synthesis;
mod tenancy;
mod todomvc;
mod unattended;
