use std::collections::HashSet;

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::{Connection, PgConnection};
use uuid::Uuid;

use super::{JobInfo, find};
use crate::enqueue::withhold;
use crate::signals::{CANCEL_TOPIC, notify_topic};
use crate::{Kind, Status, notify, release};

#[derive(Debug, thiserror::Error)]
pub enum ChangeError {
    #[error("no such job")]
    NotFound,
    #[error("the job's status is {status}; only {allowed}")]
    WrongStatus { status: Status, allowed: &'static str },
    #[error("the job may have changed something at step {0}; check that, then retry it with force")]
    MayHaveWritten(i32),
    #[error(transparent)]
    Database(#[from] sqlx::Error),
}

/// What a bulk retry did.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "RetriedJobs")]
pub struct Retried {
    pub retried: usize,
    /// Jobs that were left alone because their runs may have changed something, or their batches were cancelled.
    pub skipped: usize,
}

/// Queues a failed or cancelled job again. `force` is needed if it may have written, and forgets that it did.
pub async fn retry(conn: &mut PgConnection, id: Uuid, force: bool) -> Result<JobInfo, ChangeError> {
    let mut tx = conn.begin().await?;
    let job = lock(&mut tx, id).await?;
    if !matches!(job.status, Status::Failed | Status::Cancelled) {
        return Err(ChangeError::WrongStatus {
            status: job.status,
            allowed: "a failed or cancelled job can be retried",
        });
    }
    if !force && let Some(step) = job.wrote_at_step {
        return Err(ChangeError::MayHaveWritten(step));
    }
    requeue(&mut tx, &[id]).await?;
    let job = find(&mut tx, id).await?.ok_or(ChangeError::NotFound)?;
    tx.commit().await?;
    Ok(job)
}

/// Makes a job safe to retry, once it is known that what it sent changed nothing.
pub async fn forget_write(conn: &mut PgConnection, id: Uuid) -> sqlx::Result<()> {
    sqlx::query!("UPDATE jobs SET wrote_at_step = NULL WHERE id = $1", id).execute(conn).await.map(drop)
}

/// Queues the failed jobs that match, cannot have written and are not `called_off`. `since` is the earliest time of failure.
pub async fn retry_all(
    conn: &mut PgConnection,
    kind: Option<Kind>,
    since: Option<DateTime<Utc>>,
    user_id: Option<Uuid>,
    called_off: &HashSet<Uuid>,
) -> sqlx::Result<Retried> {
    let mut tx = conn.begin().await?;
    let failed = sqlx::query!(
        "SELECT id, wrote_at_step FROM jobs
         WHERE indexed_status = 'failed'
             AND ($1::text IS NULL OR kind = $1) AND ($2::timestamptz IS NULL OR finished_at >= $2)
             AND ($3::uuid IS NULL OR user_id = $3)
         ORDER BY id FOR NO KEY UPDATE",
        kind.map(Kind::name),
        since,
        user_id,
    )
    .fetch_all(&mut *tx)
    .await?;
    let safe: Vec<Uuid> = failed
        .iter()
        .filter(|job| job.wrote_at_step.is_none() && !called_off.contains(&job.id))
        .map(|job| job.id)
        .collect();
    requeue(&mut tx, &safe).await?;
    tx.commit().await?;
    Ok(Retried { retried: safe.len(), skipped: failed.len() - safe.len() })
}

/// A waiting job is cancelled at once. A running one is asked to stop, and stays `running` until it has.
pub async fn cancel(conn: &mut PgConnection, id: Uuid) -> Result<JobInfo, ChangeError> {
    let mut tx = conn.begin().await?;
    // The queue's row before the job's, in the order in which a claim locks them.
    withhold(&mut tx, &[id]).await?;
    match lock(&mut tx, id).await?.status {
        Status::Queued | Status::Retrying => {
            sqlx::query!("UPDATE jobs SET status = 'cancelled', finished_at = now() WHERE id = $1", id)
                .execute(&mut *tx)
                .await?;
            notify(&mut *tx, id).await?;
        }
        Status::Running => {
            sqlx::query!("UPDATE jobs SET cancel_requested = true WHERE id = $1", id).execute(&mut *tx).await?;
            notify_topic(&mut *tx, CANCEL_TOPIC).await?;
        }
        Status::Cancelled => {}
        status => {
            return Err(ChangeError::WrongStatus { status, allowed: "a job that has not ended can be cancelled" });
        }
    }
    let job = find(&mut tx, id).await?.ok_or(ChangeError::NotFound)?;
    tx.commit().await?;
    Ok(job)
}

/// Forgets a job that has ended: the way to be rid of a failed job that is not worth retrying.
pub async fn delete(conn: &mut PgConnection, id: Uuid) -> Result<(), ChangeError> {
    let mut tx = conn.begin().await?;
    let status = lock(&mut tx, id).await?.status;
    if !status.has_ended() {
        return Err(ChangeError::WrongStatus { status, allowed: "a job that has ended can be deleted" });
    }
    sqlx::query!("DELETE FROM jobs WHERE id = $1", id).execute(&mut *tx).await?;
    Ok(tx.commit().await?)
}

struct Locked {
    status: Status,
    wrote_at_step: Option<i32>,
}

async fn lock(conn: &mut PgConnection, id: Uuid) -> Result<Locked, ChangeError> {
    let job = sqlx::query_as!(
        Locked,
        r#"SELECT status AS "status: Status", wrote_at_step FROM jobs WHERE id = $1 FOR NO KEY UPDATE"#,
        id
    );
    job.fetch_optional(conn).await?.ok_or(ChangeError::NotFound)
}

/// A job keeps its history and the attempts that it had left, and gets one more if it had none.
async fn requeue(conn: &mut PgConnection, ids: &[Uuid]) -> sqlx::Result<()> {
    sqlx::query!(
        "UPDATE jobs SET status = 'queued', run_at = now(), finished_at = NULL, wrote_at_step = NULL, lost_leases = 0,
             max_attempts = greatest(max_attempts, attempts + 1)
         WHERE id = ANY ($1)",
        ids
    )
    .execute(&mut *conn)
    .await?;
    release(conn, ids).await
}
