//! The audit trail: who ran which version with what, and how it ended. Nothing here locks the workflow's row.

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use super::writing::check_note;
use super::{Workflow, find};
use crate::error::{Error, ErrorCode, Result};
use crate::paging::{Page, PageRequest};
use crate::secrets::Cipher;
use crate::tenancy::Tx;
use crate::workflow::Values;

#[derive(Debug, Serialize, JsonSchema)]
pub struct Invocation {
    pub id: Uuid,
    pub workflow_id: Uuid,
    pub version: i32,
    pub user_id: Uuid,
    /// Null when the caller ran the actions in a browser of its own.
    pub run_id: Option<Uuid>,
    /// Without secrets. Shown only to the user who gave them and to admins.
    pub params: Option<Values>,
    /// Null until the outcome is known.
    pub success: Option<bool>,
    pub actions_executed: Option<i32>,
    /// The code of its run's error.
    pub error_code: Option<String>,
    /// What the caller reported. Shown like `params`.
    pub error: Option<String>,
    pub healed_steps: Vec<i32>,
    pub refused_step: Option<i32>,
    pub created_at: DateTime<Utc>,
    pub finished_at: Option<DateTime<Utc>>,
}

/// How a run ended. Steps are numbered from 1.
#[derive(Debug, Default)]
pub struct Report {
    pub success: Option<bool>,
    /// `None` keeps what an earlier report said.
    pub actions_executed: Option<i32>,
    pub error_code: Option<String>,
    pub healed_steps: Vec<i32>,
    pub refused_step: Option<i32>,
}

/// How the actions fared in the caller's own browser.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct InvocationReport {
    pub success: bool,
    pub actions_executed: Option<ActionsExecuted>,
    pub error: Option<String>,
}

/// A count, or the actions themselves, of which only the count is kept.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a count or a list of actions")]
pub enum ActionsExecuted {
    Count(u16),
    List(Vec<Value>),
}

/// Logs a use of the workflow's current version. `params` must hold no secret.
pub async fn begin(
    tx: &mut Tx,
    cipher: &Cipher,
    workflow: &Workflow,
    params: &Values,
    run_id: Option<Uuid>,
) -> Result<Uuid> {
    let id = Uuid::now_v7();
    sqlx::query!(
        "INSERT INTO invocations (id, organization_id, workflow_id, version, user_id, run_id, params)
         VALUES ($1, current_organization(), $2, $3, current_member(), $4, $5)",
        id,
        workflow.id,
        workflow.current_version,
        run_id,
        cipher.seal_json(workflow.organization_id, params),
    )
    .execute(&mut **tx)
    .await?;
    Ok(id)
}

/// A later report replaces an earlier one, as when a run is retried or resolved. Most runs have no invocation.
pub async fn end_run(tx: &mut Tx, run_id: Uuid, report: Report) -> Result<()> {
    sqlx::query!(
        "UPDATE invocations
         SET success = $2, actions_executed = coalesce($3, actions_executed), error_code = $4,
             healed_steps = ARRAY(SELECT DISTINCT unnest($5::int[]) ORDER BY 1), refused_step = $6, finished_at = now()
         WHERE run_id = $1",
        run_id,
        report.success,
        report.actions_executed,
        report.error_code,
        &report.healed_steps,
        report.refused_step,
    )
    .execute(&mut **tx)
    .await?;
    Ok(())
}

/// Records the outcome of an invocation that had no run. It may be repeated, but not changed.
pub async fn report(
    tx: &mut Tx,
    cipher: &Cipher,
    workflow_id: Uuid,
    id: Uuid,
    report: InvocationReport,
) -> Result<Invocation> {
    let organization_id = find(tx, workflow_id).await?.organization_id;
    check_note("error", report.error.as_deref().unwrap_or_default())?;
    let logged = sqlx::query!(
        "SELECT user_id, run_id, success FROM invocations WHERE id = $1 AND workflow_id = $2 FOR NO KEY UPDATE",
        id,
        workflow_id,
    )
    .fetch_optional(&mut **tx)
    .await?
    .ok_or_else(|| Error::not_found("invocation"))?;
    if logged.user_id != tx.tenant().user_id() && !tx.tenant().is_admin() {
        return Err(Error::forbidden("only the user who invoked the workflow, or an admin, may report how it went"));
    }
    if logged.run_id.is_some() {
        return Err(Error::conflict(ErrorCode::InvocationHasRun, "this invocation's outcome is that of its run"));
    }
    if logged.success == Some(!report.success) {
        return Err(Error::conflict(ErrorCode::AlreadyReported, "the opposite outcome was already reported"));
    }
    let actions_executed = report.actions_executed.map(|executed| match executed {
        ActionsExecuted::Count(count) => i32::from(count),
        ActionsExecuted::List(actions) => i32::try_from(actions.len()).unwrap_or(i32::MAX),
    });
    sqlx::query!(
        "UPDATE invocations SET success = $2, actions_executed = $3, error = $4, finished_at = now()
         WHERE id = $1 AND success IS NULL",
        id,
        report.success,
        actions_executed,
        report.error.map(|error| cipher.seal_json(organization_id, &error)),
    )
    .execute(&mut **tx)
    .await?;
    newest(tx, cipher, workflow_id, id, 1).await?.pop().ok_or_else(|| Error::not_found("invocation"))
}

/// Newest first.
pub async fn list(tx: &mut Tx, cipher: &Cipher, workflow_id: Uuid, page: PageRequest) -> Result<Page<Invocation>> {
    find(tx, workflow_id).await?;
    let up_to = Uuid::from_u128(page.below().as_u128().saturating_sub(1));
    let invocations = newest(tx, cipher, workflow_id, up_to, page.limit + 1).await?;
    Ok(Page::from_rows(invocations, &page, |invocation| invocation.id))
}

async fn newest(tx: &mut Tx, cipher: &Cipher, workflow_id: Uuid, up_to: Uuid, limit: i64) -> Result<Vec<Invocation>> {
    let rows = sqlx::query!(
        "SELECT id, version, user_id, run_id, params, error, success, actions_executed, error_code, healed_steps,
                refused_step, created_at, finished_at
         FROM invocations WHERE workflow_id = $1 AND id <= $2 ORDER BY id DESC LIMIT $3",
        workflow_id,
        up_to,
        limit,
    )
    .fetch_all(&mut **tx)
    .await?;
    let (tenant, organization_id) = (tx.tenant(), tx.tenant().organization_id());
    let invocations = rows.into_iter().map(|row| {
        let may_read = tenant.is_admin() || row.user_id == tenant.user_id();
        let (params, error) = if may_read { (row.params, row.error) } else { (None, None) };
        Ok(Invocation {
            id: row.id,
            workflow_id,
            version: row.version,
            user_id: row.user_id,
            run_id: row.run_id,
            params: params.map(|sealed| cipher.open_json(organization_id, &sealed)).transpose()?,
            success: row.success,
            actions_executed: row.actions_executed,
            error_code: row.error_code,
            error: error.map(|sealed| cipher.open_json(organization_id, &sealed)).transpose()?,
            healed_steps: row.healed_steps,
            refused_step: row.refused_step,
            created_at: row.created_at,
            finished_at: row.finished_at,
        })
    });
    invocations.collect()
}
