use std::time::Duration;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Job, Kind, Policy};

/// Turns a run into a proposed workflow.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Synthesis {
    pub run_id: Uuid,
    /// Further demonstrations of the same task.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_run_ids: Vec<Uuid>,
    /// Whether the proposal is also saved as a workflow.
    pub save: bool,
    /// The workflow that the run is one more case of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub workflow_id: Option<Uuid>,
    /// What the teacher says about the parameters. It is sealed, since operators see a job's payload.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub teaching: Option<String>,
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
