//! Finding workflows by meaning and by exact terms.

use uuid::Uuid;

/// The id of a workflow's point in the vector index.
pub fn point_id(workflow_id: Uuid) -> Uuid {
    Uuid::new_v5(&Uuid::NAMESPACE_OID, workflow_id.as_bytes())
}
