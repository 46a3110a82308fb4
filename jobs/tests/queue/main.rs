//! The queue's guarantees, on a Postgres that the tests start themselves.

mod enqueueing;
mod faults;
mod leases;
mod operating;
mod ordering;
mod outcomes;
mod support;
