//! Language-model providers behind one call.
