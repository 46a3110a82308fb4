//! Slots in values, targets and URLs.
