//! Following a workflow, one decision at a time.
