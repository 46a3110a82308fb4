//! What a step did in its demonstration, and whether a replay did the same.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The effects that a step had in its demonstration.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Expectation {
    /// The step sent a request that may change something.
    pub writes: bool,
}
