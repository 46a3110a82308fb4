use std::time::Duration;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Job, Kind, Policy};

/// Carries out a run in a browser, whoever drives it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct AgentRun {
    pub run_id: Uuid,
}

impl Job for AgentRun {
    const KIND: Kind = Kind::AgentRun;
    const POLICY: Policy = Policy {
        max_attempts: 3,
        deadline: Duration::from_hours(2),
        first_backoff: Duration::from_secs(2),
        max_backoff: Duration::from_mins(1),
    };
}
