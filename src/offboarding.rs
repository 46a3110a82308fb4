//! Removing a member: their access ends, and what would go on without them is handed over or stopped.

use schemars::JsonSchema;
use serde::Serialize;
use uuid::Uuid;

use crate::error::{Error, ErrorCode, Result};
use crate::secrets::stored;
use crate::tenancy::Tx;
use crate::tenancy::members::{self, Member};
use crate::{catalog, schedules, webhooks};

#[derive(Debug, Default, Serialize, JsonSchema)]
pub struct LeftBehind {
    pub schedules_handed_over: u64,
    /// Every one if nobody takes over; else those whose last batch needs a look.
    pub schedules_stopped: u64,
    /// Their private workflows.
    pub workflows_handed_over: u64,
    /// Every one unless an admin takes over.
    pub webhooks_deleted: u64,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct RemovedMember {
    #[serde(flatten)]
    pub member: Member,
    #[serde(flatten)]
    pub left_behind: LeftBehind,
}

/// It may be done again, to name a successor later.
pub async fn remove(tx: &mut Tx, id: Uuid, successor: Option<Uuid>) -> Result<RemovedMember> {
    let member = members::end_access(tx, id).await?;
    let mut left_behind = LeftBehind::default();
    if let Some(successor) = successor {
        let unfit = |error: Error| match error.is_transient() {
            true => error,
            false => {
                Error::invalid(ErrorCode::InvalidRequest, "name another member of the organization").at("hand_over_to")
            }
        };
        if members::find_present(tx, successor).await.map_err(unfit)?.role.administers() {
            webhooks::hand_over(tx, id, successor).await?;
        }
        stored::hand_over(tx, id, successor).await?;
        left_behind.workflows_handed_over = catalog::hand_over(tx, id, successor).await?;
    }
    left_behind.webhooks_deleted = webhooks::delete_those_of(tx, id).await?;
    (left_behind.schedules_handed_over, left_behind.schedules_stopped) =
        schedules::hand_over(tx, id, successor).await?;
    Ok(RemovedMember { member, left_behind })
}
