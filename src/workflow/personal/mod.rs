//! Detecting personal values.
