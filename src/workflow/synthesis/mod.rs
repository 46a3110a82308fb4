//! Turning a demonstration into a workflow.
