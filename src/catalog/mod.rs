//! Workflows, their versions, approval and the marketplace.
