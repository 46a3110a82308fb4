//! The checks that a workflow and its parameters must pass.
