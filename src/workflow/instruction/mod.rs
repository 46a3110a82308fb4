//! Filling parameters from a task in the words of an instruction.
