use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Job, Kind, Policy};

/// Makes the graph match a workflow as it is now.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GraphSync {
    pub workflow_id: Uuid,
}

impl Job for GraphSync {
    const KIND: Kind = Kind::GraphSync;
    const POLICY: Policy = Policy::SYNC;

    fn coalesce_key(&self) -> Option<Uuid> {
        Some(self.workflow_id)
    }
}
