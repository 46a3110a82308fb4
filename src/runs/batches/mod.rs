//! Batches: a run for each row of a file. Postgres starts the next row as one ends; see the migration.

pub(super) mod keys;

mod creating;
mod results;
mod spreadsheet;
mod steering;

use std::time::Duration;

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

pub use self::creating::BatchOptions;
pub use self::results::{BatchRow, ResultsFormat};
pub use self::steering::{BatchRetry, RetriedBatch};
use super::{Runs, WaitingFor};
use crate::error::{Error, Result};
use crate::paging::{Page, PageRequest};
use crate::secrets::Cipher;
use crate::tenancy::{Tenant, Tx};

/// A batch has `succeeded` when every row has, and has `failed` when it has ended otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, sqlx::Type, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum BatchStatus {
    Running,
    Paused,
    Succeeded,
    Failed,
    Cancelled,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Batch {
    pub id: Uuid,
    pub user_id: Uuid,
    pub workflow_id: Uuid,
    /// The version that its rows run, which moves on only with its own heals, a resume or a retry.
    pub workflow_version: i32,
    pub file_name: Option<String>,
    pub status: BatchStatus,
    pub pause_reason: Option<String>,
    /// What its rows are waiting for, while none can start.
    pub waiting_for: Option<WaitingFor>,
    pub concurrency: i32,
    pub total: i64,
    pub succeeded: i64,
    pub failed: i64,
    pub needs_review: i64,
    pub cancelled: i64,
    pub created_at: DateTime<Utc>,
    pub ended_at: Option<DateTime<Utc>>,
}

impl Runs {
    /// The batch once it has stopped running, or as it is after `patience`.
    pub async fn wait_for_batch(&self, tenant: Tenant, id: Uuid, patience: Duration) -> Result<Batch> {
        let read = || async move { self.find_batch(&mut self.db.begin(tenant).await?, id).await };
        self.signals.wait_until(id, patience, read, |batch| batch.status != BatchStatus::Running).await
    }

    /// The caller's batches, newest first; for an admin, the organization's.
    pub async fn list_batches(
        &self,
        tenant: Tenant,
        workflow_id: Option<Uuid>,
        page: PageRequest,
    ) -> Result<Page<Batch>> {
        let mut tx = self.db.begin(tenant).await?;
        let ids = sqlx::query_scalar!(
            "SELECT id FROM batches WHERE id < $1 AND ($2::uuid IS NULL OR workflow_id = $2) ORDER BY id DESC LIMIT $3",
            page.below(),
            workflow_id,
            page.limit + 1,
        );
        let ids = ids.fetch_all(&mut *tx).await?;
        Ok(Page::from_rows(find_many(&mut tx, &self.cipher, &ids).await?, &page, |batch| batch.id))
    }

    async fn find_batch(&self, tx: &mut Tx, id: Uuid) -> Result<Batch> {
        find_many(tx, &self.cipher, &[id]).await?.pop().ok_or_else(|| Error::not_found("batch"))
    }
}

async fn find_many(tx: &mut Tx, cipher: &Cipher, ids: &[Uuid]) -> Result<Vec<Batch>> {
    // Only the few are counted: in a cancelled batch the rows that have not ended, and in any other the cancelled.
    let rows = sqlx::query!(
        r#"SELECT id, organization_id, user_id, workflow_id, workflow_version, file_name, status AS "status: BatchStatus", pause_reason, concurrency,
               total::bigint AS "total!", succeeded::bigint AS "succeeded!", failed AS "failed!",
               needs_review AS "needs_review!", created_at, ended_at,
               (SELECT CASE WHEN every(waiting_for IS NOT NULL) THEN min(waiting_for) END FROM runs
                WHERE batch_id = batches.id AND NOT held AND status IN ('queued', 'running', 'waiting')) AS "waiting_for: WaitingFor",
               CASE WHEN status = 'cancelled' THEN total - succeeded - failed - needs_review
                   - (SELECT count(*) FROM runs WHERE batch_id = batches.id AND held AND status = 'queued')
                   - (SELECT count(*) FROM runs
                      WHERE batch_id = batches.id AND NOT held AND status IN ('queued', 'running', 'waiting'))
               ELSE (SELECT count(*) FROM runs WHERE batch_id = batches.id AND status = 'cancelled') END AS "cancelled!"
           FROM batches, LATERAL (
               SELECT count(*) FILTER (WHERE status = 'failed') AS failed,
                   count(*) FILTER (WHERE status = 'needs_review') AS needs_review
               FROM runs WHERE batch_id = batches.id AND status IN ('failed', 'needs_review')
           ) rows
           WHERE id = ANY ($1) ORDER BY id DESC"#,
        ids
    );
    let batches = rows.fetch_all(&mut **tx).await?.into_iter().map(|row| {
        Ok(Batch {
            id: row.id,
            user_id: row.user_id,
            workflow_id: row.workflow_id,
            workflow_version: row.workflow_version,
            file_name: row.file_name.map(|sealed| cipher.open_json(row.organization_id, &sealed)).transpose()?,
            status: row.status,
            pause_reason: row.pause_reason,
            waiting_for: row.waiting_for,
            concurrency: row.concurrency,
            total: row.total,
            succeeded: row.succeeded,
            failed: row.failed,
            needs_review: row.needs_review,
            cancelled: row.cancelled,
            created_at: row.created_at,
            ended_at: row.ended_at,
        })
    });
    batches.collect()
}

/// The version that a batch's rows run.
pub(super) async fn pinned_version(tx: &mut Tx, id: Uuid) -> Result<i32> {
    Ok(sqlx::query_scalar!("SELECT workflow_version FROM batches WHERE id = $1", id).fetch_one(&mut **tx).await?)
}

/// Moves a run's batch, if it has one, on to the version that the run's own heal or review made.
pub(super) async fn take_version(tx: &mut Tx, run_id: Uuid, from_version: i32, to_version: i32) -> Result<()> {
    if let Some(id) =
        sqlx::query_scalar!("SELECT batch_id FROM runs WHERE id = $1", run_id).fetch_one(&mut **tx).await?
    {
        lock(tx, id).await?;
        sqlx::query!(
            "UPDATE batches SET workflow_version = $3 WHERE id = $1 AND workflow_version = $2",
            id,
            from_version,
            to_version
        )
        .execute(&mut **tx)
        .await?;
    }
    Ok(())
}

/// Call it before changing a batch: the end of each row takes this lock first, too.
async fn lock(tx: &mut Tx, id: Uuid) -> Result<()> {
    sqlx::query!("SELECT FROM batches, lock_lane(lane) WHERE id = $1", id).execute(&mut **tx).await?;
    Ok(())
}

async fn advance(tx: &mut Tx, id: Uuid) -> Result<()> {
    sqlx::query!("SELECT FROM batches, advance_lane(lane) WHERE id = $1", id).execute(&mut **tx).await?;
    Ok(())
}
