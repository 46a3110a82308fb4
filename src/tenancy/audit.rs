//! The audit log, which the database's triggers write.

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use uuid::Uuid;

use super::Tx;
use crate::error::Result;
use crate::paging::{Page, PageRequest};

#[derive(Debug, Serialize, JsonSchema)]
pub struct AuditEvent {
    pub id: Uuid,
    pub created_at: DateTime<Utc>,
    /// Null for the operator's command line. A schedule acts for its owner, and a heal for whoever ran it.
    pub user_id: Option<Uuid>,
    pub user_name: Option<String>,
    /// Such as `workflow.approved`, `run.started` or `key.revoked`.
    pub action: String,
    pub subject_id: Option<Uuid>,
    /// Its name at the time; for a run, a batch or a schedule, its workflow's.
    pub subject_name: Option<String>,
    pub details: Value,
}

#[derive(Debug)]
pub struct AuditFilter {
    pub user_id: Option<Uuid>,
    pub action: Option<String>,
    pub subject_id: Option<Uuid>,
}

/// Newest first.
pub async fn list(tx: &mut Tx, filter: AuditFilter, page: PageRequest) -> Result<Page<AuditEvent>> {
    tx.tenant().require_admin()?;
    // Only a plan made for the filters at hand can use their indexes.
    sqlx::query!("SET LOCAL plan_cache_mode = force_custom_plan").execute(&mut **tx).await?;
    let events = sqlx::query_as!(
        AuditEvent,
        "SELECT id, created_at, user_id, member_name(user_id) AS user_name, action, subject_id, details,
                coalesce(subject_name, (SELECT name FROM workflows WHERE id = (details ->> 'workflow_id')::uuid),
                         member_name((details ->> 'user_id')::uuid)) AS subject_name
         FROM audit_events
         WHERE ($1::uuid IS NULL OR user_id = $1) AND ($2::text IS NULL OR action = $2)
           AND ($3::uuid IS NULL OR subject_id = $3) AND id < $4
         ORDER BY id DESC LIMIT $5",
        filter.user_id,
        filter.action,
        filter.subject_id,
        page.below(),
        page.limit + 1,
    );
    Ok(Page::from_rows(events.fetch_all(&mut **tx).await?, &page, |event| event.id))
}
