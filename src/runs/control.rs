//! What a person or another agent does to a run: act for it, or cancel it.

use std::time::Duration;

use legwork_jobs::admin;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Run, RunStatus, Runs};
use crate::error::{Error, ErrorCode, Result};
use crate::tenancy::Tenant;
use crate::workflow::{Action, ActionType, ActionValue, NodeId};

/// Covers a step's timeout, a page load and the wait for a fresh one-time code.
const ACTION_PATIENCE: Duration = Duration::from_secs(120);
const CANCEL_PATIENCE: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(example = serde_json::json!({"action_type": "type", "element_id": 3, "value": "C-1001"}))]
pub struct CallerAction {
    pub action_type: ActionType,
    /// A selector; or give `element_id`.
    pub target: Option<String>,
    /// The number in front of the element in the run's `observation`.
    pub element_id: Option<NodeId>,
    /// `{{name}}` stands for an extracted value or a stored secret. For `drag`: a selector or an element id.
    pub value: Option<ActionValue>,
    pub reasoning: Option<String>,
    /// How many pages of a table an `extract` reads. Default: all of them.
    pub max_pages: Option<u32>,
}

impl CallerAction {
    pub(super) fn into_parts(self) -> (Action, Option<NodeId>) {
        let Self { action_type, target, element_id, value, reasoning, max_pages } = self;
        (Action { action_type, target, value, reasoning, max_pages, ..Action::default() }, element_id)
    }
}

impl Runs {
    /// Hands a waiting run its next action, and gives the run once it waits again or has ended.
    pub async fn act(&self, tenant: Tenant, id: Uuid, action: CallerAction) -> Result<Run> {
        let mut tx = self.db.begin(tenant).await?;
        let handed = sqlx::query_scalar!(
            "UPDATE runs SET status = 'running', question = NULL, decision = $2 WHERE id = $1 AND status = 'waiting'
             RETURNING id",
            id,
            self.cipher.seal_json(tenant.organization_id(), &action),
        );
        if handed.fetch_optional(&mut *tx).await?.is_none() {
            let status = self.find_in(&mut tx, id).await?.status;
            return Err(Error::conflict(
                ErrorCode::NotWaiting,
                format!("the run is {status}, and takes an action only while waiting"),
            ));
        }
        legwork_jobs::notify(&mut *tx, id).await?;
        tx.commit().await?;
        self.wait_until_settled(tenant, id, ACTION_PATIENCE).await
    }

    pub async fn cancel(&self, tenant: Tenant, id: Uuid) -> Result<Run> {
        let mut tx = self.db.begin(tenant).await?;
        let run = self.find_in(&mut tx, id).await?;
        match (run.status, run.job_id) {
            (RunStatus::Cancelled, _) => return Ok(run),
            (status, Some(job_id)) if !status.has_ended() => drop(admin::cancel(&mut tx, job_id).await?),
            (status, _) => {
                return Err(Error::conflict(ErrorCode::AlreadyEnded, format!("the run has ended as {status}")));
            }
        }
        tx.commit().await?;
        self.signals.wait_until(id, CANCEL_PATIENCE, || self.find(tenant, id), |run| run.status.has_ended()).await
    }
}
