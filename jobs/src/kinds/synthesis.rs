use std::time::Duration;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Job, Kind, Policy};

/// Turns a run into a proposed workflow.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Synthesis {
    pub run_id: Uuid,
    /// Whether the proposal is also saved as a workflow.
    pub save: bool,
}

impl Job for Synthesis {
    const KIND: Kind = Kind::Synthesis;
    const POLICY: Policy = Policy {
        max_attempts: 5,
        deadline: Duration::from_mins(10),
        first_backoff: Duration::from_secs(2),
        max_backoff: Duration::from_mins(1),
    };
}
