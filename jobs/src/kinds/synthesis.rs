use std::time::Duration;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Job, Kind, Policy};

/// Turns a run into a proposed workflow.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Synthesis {
    pub run_id: Uuid,
    /// Further demonstrations of the same task.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_run_ids: Vec<Uuid>,
    /// Whether the proposal is also saved as a workflow.
    pub save: bool,
}

impl Synthesis {
    pub fn run_ids(&self) -> impl Iterator<Item = Uuid> + Send {
        [self.run_id].into_iter().chain(self.other_run_ids.iter().copied())
    }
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
