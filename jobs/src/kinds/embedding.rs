use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Job, Kind, Policy};

/// Makes the search index match a workflow as it is now.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Embedding {
    pub workflow_id: Uuid,
}

impl Job for Embedding {
    const KIND: Kind = Kind::Embedding;
    const POLICY: Policy = Policy::SYNC;

    fn coalesce_key(&self) -> Option<Uuid> {
        Some(self.workflow_id)
    }
}
