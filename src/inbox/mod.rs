//! All that needs a person, grouped by cause. It stores nothing: an item is gone once its cause is.

mod runs;
mod standing;

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;
use uuid::Uuid;

use crate::catalog::{self, Workflow};
use crate::error::Result;
use crate::paging::Page;
use crate::schedules::Schedules;
use crate::tenancy::Tx;

/// Of each kind.
const MAX_ITEMS: i64 = 100;

/// Most pressing first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum InboxKind {
    RunWaiting,
    UnknownAnswer,
    MayHaveWritten,
    WriteHeld,
    LoginRefused,
    BatchPaused,
    ScheduleFailed,
    WebhookFailing,
    ApprovalWanted,
    UpdateAvailable,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct InboxItem {
    pub kind: InboxKind,
    /// What happened, in a sentence.
    pub summary: String,
    /// What to do about it.
    pub advice: String,
    /// Of the run, login, batch, schedule, webhook or workflow to act on. To settle all runs with an unknown answer,
    /// resolve this one with `remember`.
    pub id: Uuid,
    pub workflow_id: Option<Uuid>,
    /// How many runs have this cause; else 1.
    pub count: usize,
    /// The newest hundred of them.
    pub run_ids: Vec<Uuid>,
    /// What the portal answered, in words.
    pub answer: Option<String>,
    pub demonstrated_answer: Option<String>,
    pub since: DateTime<Utc>,
}

impl InboxItem {
    fn new(kind: InboxKind, id: Uuid, since: DateTime<Utc>, summary: String, advice: impl Into<String>) -> Self {
        let (workflow_id, run_ids, answer, demonstrated_answer) = Default::default();
        Self {
            kind,
            summary,
            advice: advice.into(),
            id,
            workflow_id,
            count: 1,
            run_ids,
            answer,
            demonstrated_answer,
            since,
        }
    }
}

/// The caller's own; for an admin, the organization's.
pub async fn list(schedules: &Schedules<'_>) -> Result<Page<InboxItem>> {
    let mut items = standing::failed_schedules(schedules).await?;
    let tx = &mut schedules.db.begin(schedules.tenant).await?;
    items.extend(runs::needing_a_person(tx, schedules.runs).await?);
    items.extend(standing::refused_logins(tx).await?);
    items.extend(standing::paused_batches(tx).await?);
    items.extend(standing::updates(tx).await?);
    if schedules.tenant.is_admin() {
        items.extend(standing::failing_webhooks(tx, schedules.cipher).await?);
        items.extend(standing::approvals(tx).await?);
    }
    items.sort_by_key(|item| (item.kind, item.since));
    Ok(Page::whole(items))
}

/// The workflows that items are about, as far as the caller sees them.
struct Workflows(HashMap<Uuid, Workflow>);

impl Workflows {
    async fn load(tx: &mut Tx, ids: impl Iterator<Item = Uuid>) -> Result<Self> {
        let found = catalog::find_many(tx, &ids.unique().collect_vec()).await?;
        Ok(Self(found.into_iter().map(|workflow| (workflow.id, workflow)).collect()))
    }

    fn title(&self, id: Uuid) -> String {
        let Some(Workflow { definition, .. }) = self.0.get(&id) else { return "a deleted workflow".to_owned() };
        format!("“{}”", definition.display_name.clone().unwrap_or_else(|| definition.name.replace('_', " ")))
    }
}
