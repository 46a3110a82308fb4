//! Cancelling a batch, resuming it, and retrying its failed rows.

use std::time::Duration;

use legwork_jobs::{Owner, admin};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::creating::held_jobs;
use super::{Batch, BatchStatus, advance, lock};
use crate::catalog;
use crate::error::{Error, ErrorCode, Result};
use crate::runs::Runs;
use crate::tenancy::{Tenant, Tx};

/// A worker has five seconds to end a run that is cancelled.
const CANCEL_PATIENCE: Duration = Duration::from_secs(6);
const CANCEL_RECHECK: Duration = Duration::from_millis(50);

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BatchRetry {
    /// Also run again the rows that may have changed something. Resolving each row alone is safer.
    #[serde(default)]
    pub force: bool,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct RetriedBatch {
    #[serde(flatten)]
    pub batch: Batch,
    pub retried: usize,
    /// Rows that may have changed something. Each can be resolved alone.
    pub skipped: usize,
}

/// Which ended rows to run again.
#[derive(Clone, Copy, PartialEq)]
enum Again {
    /// Those that a cancel or a refused login kept from their work.
    Unfinished,
    /// Those that failed or were cancelled.
    Failed { force: bool },
}

impl Runs {
    pub async fn cancel_batch(&self, tenant: Tenant, id: Uuid) -> Result<Batch> {
        let mut tx = self.db.begin(tenant).await?;
        lock(&mut tx, id).await?;
        let status = self.find_batch(&mut tx, id).await?.status;
        if matches!(status, BatchStatus::Succeeded | BatchStatus::Failed) {
            return Err(Error::conflict(ErrorCode::AlreadyEnded, format!("the batch has ended as {status}")));
        }
        sqlx::query!(
            "UPDATE batches SET status = 'cancelled', pause_reason = NULL, ended_at = now() WHERE id = $1",
            id
        )
        .execute(&mut *tx)
        .await?;
        let under_way = sqlx::query!(
            r#"SELECT job_id AS "id!" FROM runs WHERE batch_id = $1 AND NOT held AND status IN ('queued', 'running', 'waiting')"#,
            id
        );
        let under_way = under_way.fetch_all(&mut *tx).await?;
        cancel_held_rows(&mut tx, id).await?;
        legwork_jobs::notify(&mut *tx, id).await?;
        tx.commit().await?;

        // Apart, since a row that is ending holds its job and waits for the batch's lock.
        for job in under_way {
            let mut tx = self.db.begin(tenant).await?;
            match admin::cancel(&mut tx, job.id).await {
                Err(admin::ChangeError::WrongStatus { .. }) => {}
                cancelled => drop(cancelled?),
            }
            tx.commit().await?;
        }
        // A retry that follows at once must find them ended.
        let read = || async move { self.find_batch(&mut self.db.begin(tenant).await?, id).await };
        let has_stopped =
            |batch: &Batch| batch.succeeded + batch.failed + batch.needs_review + batch.cancelled == batch.total;
        let stopping = async {
            while !has_stopped(&read().await?) {
                tokio::time::sleep(CANCEL_RECHECK).await;
            }
            Ok::<_, Error>(())
        };
        tokio::time::timeout(CANCEL_PATIENCE, stopping).await.unwrap_or(Ok(()))?;
        read().await
    }

    /// Goes on with a paused or cancelled batch, on the workflow's current version.
    pub async fn resume_batch(&self, tx: &mut Tx, id: Uuid) -> Result<(usize, usize)> {
        lock(tx, id).await?;
        let batch = self.find_batch(tx, id).await?;
        if !matches!(batch.status, BatchStatus::Paused | BatchStatus::Cancelled) {
            return Err(Error::conflict(
                ErrorCode::NotPaused,
                format!("the batch is {}; only a paused or cancelled one resumes", batch.status),
            ));
        }
        run_again(tx, &batch, Again::Unfinished).await
    }

    /// Gives how many rows run again, and how many were skipped.
    pub async fn retry_batch(&self, tx: &mut Tx, id: Uuid, retry: BatchRetry) -> Result<(usize, usize)> {
        lock(tx, id).await?;
        let batch = self.find_batch(tx, id).await?;
        run_again(tx, &batch, Again::Failed { force: retry.force }).await
    }
}

/// Does for all of them at once what the triggers on a job do for one.
async fn cancel_held_rows(tx: &mut Tx, batch_id: Uuid) -> Result<()> {
    sqlx::query!("SET LOCAL legwork.cancelling_held_rows = on").execute(&mut **tx).await?;
    sqlx::query!(
        "WITH cancelled AS (
             UPDATE runs SET status = 'cancelled', ended_at = now(), write_status = 'unwritten'
             WHERE batch_id = $1 AND held AND status = 'queued' RETURNING job_id
         )
         UPDATE jobs SET status = 'cancelled', finished_at = now() WHERE id = ANY (ARRAY(SELECT job_id FROM cancelled))",
        batch_id
    )
    .execute(&mut **tx)
    .await?;
    Ok(())
}

async fn run_again(tx: &mut Tx, batch: &Batch, again: Again) -> Result<(usize, usize)> {
    let workflow = catalog::usable(tx, batch.workflow_id).await?;
    let rows = sqlx::query!(
        r#"SELECT id, job_id AS "job_id!", write_status IS DISTINCT FROM 'unwritten' AS "may_have_written!" FROM runs
           WHERE batch_id = $1 AND job_id IS NOT NULL AND request IS NOT NULL AND (status = 'cancelled'
               OR (status = 'failed' AND (NOT $2 OR error_code IN ('login_refused', 'login_paused'))))
           ORDER BY batch_row"#,
        batch.id,
        again == Again::Unfinished,
    );
    let harmless = workflow.definition.read_only || again == Again::Failed { force: true };
    let (rows, skipped): (Vec<_>, Vec<_>) =
        rows.fetch_all(&mut **tx).await?.into_iter().partition(|row| harmless || !row.may_have_written);
    let (run_ids, old_jobs): (Vec<_>, Vec<_>) = rows.iter().map(|row| (row.id, row.job_id)).unzip();

    // Paused meanwhile, so that each row's trigger has nothing to do.
    sqlx::query!("UPDATE batches SET status = 'paused' WHERE id = $1", batch.id).execute(&mut **tx).await?;
    let owner = Owner { user_id: batch.user_id, ..tx.tenant().owner() };
    let new_jobs = held_jobs(tx, owner, &run_ids).await?;
    sqlx::query!(
        "WITH forgotten AS (DELETE FROM jobs WHERE id = ANY ($3))
         UPDATE runs SET status = 'queued', held = true, job_id = new.job_id, result = NULL, outcome = NULL,
             error_code = NULL, error_step = NULL, write_status = NULL, ended_at = NULL
         FROM unnest($1::uuid[], $2::uuid[]) AS new (id, job_id) WHERE runs.id = new.id",
        &run_ids,
        &new_jobs,
        &old_jobs,
    )
    .execute(&mut **tx)
    .await?;
    sqlx::query!(
        "UPDATE batches SET status = 'running', pause_reason = NULL, ended_at = NULL, failures_in_a_row = 0,
             last_row_succeeded = false, workflow_version = $2
         WHERE id = $1",
        batch.id,
        workflow.current_version,
    )
    .execute(&mut **tx)
    .await?;
    advance(tx, batch.id).await?;
    Ok((run_ids.len(), skipped.len()))
}
