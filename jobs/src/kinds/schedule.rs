use std::time::Duration;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Job, Kind, Policy};

/// Starts the run or the batch of a schedule whose time has come.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Schedule {
    pub schedule_id: Uuid,
}

impl Job for Schedule {
    const KIND: Kind = Kind::Schedule;
    const POLICY: Policy = Policy {
        max_attempts: 10,
        deadline: Duration::from_mins(5),
        first_backoff: Duration::from_secs(2),
        max_backoff: Duration::from_mins(1),
    };

    fn coalesce_key(&self) -> Option<Uuid> {
        Some(self.schedule_id)
    }
}
