//! Recordings made by other tools.
