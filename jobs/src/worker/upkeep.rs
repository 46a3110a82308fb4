//! Chores that every worker process does. Any number may do them at once.

use std::time::Duration;

use sqlx::PgPool;
use tokio::time::sleep;

use crate::connection::within;

/// A job that loses this many leases fails, since it may be what kills its workers.
const MAX_LOST_LEASES: i32 = 5;
const PRUNE_INTERVAL: Duration = Duration::from_mins(10);
const PRUNE_BATCH: i64 = 5000;
const QUERY_LIMIT: Duration = Duration::from_mins(1);

/// Returns the jobs of dead and frozen workers to the queue.
pub async fn rescue(database: PgPool, interval: Duration) {
    loop {
        let rescue = sqlx::query_scalar!(r#"SELECT rescue_jobs($1) AS "jobs!""#, MAX_LOST_LEASES);
        match within(QUERY_LIMIT, rescue.fetch_one(&database)).await {
            Ok(0) => {}
            Ok(jobs) => tracing::warn!(jobs, "took jobs back from a worker that stopped answering"),
            Err(error) => tracing::warn!(%error, "cannot look for lapsed leases"),
        }
        sleep(interval).await;
    }
}

/// Deletes old succeeded and cancelled jobs, and whatever has expired. Failed jobs stay.
pub async fn prune(database: PgPool, retention: Duration) {
    loop {
        match within(QUERY_LIMIT, prune_batch(&database, retention)).await {
            Ok(deleted) if deleted == PRUNE_BATCH as u64 => continue,
            Ok(_) => {}
            Err(error) => tracing::warn!(%error, "cannot prune finished jobs"),
        }
        sleep(PRUNE_INTERVAL).await;
    }
}

async fn prune_batch(database: &PgPool, retention: Duration) -> sqlx::Result<u64> {
    // Ids begin with their time, so the primary key finds the old jobs.
    let cutoff = chrono::Utc::now() - retention;
    let first_kept = uuid::Builder::from_unix_timestamp_millis(cutoff.timestamp_millis().unsigned_abs(), &[0; 10]);
    let pruned = sqlx::query!(
        "WITH workers AS (DELETE FROM job_workers WHERE expires_at < now()),
              keys AS (DELETE FROM idempotency_keys WHERE expires_at < now())
         DELETE FROM jobs WHERE id = ANY (ARRAY(
             SELECT id FROM jobs WHERE id < $1 AND finished_at < $2 AND status IN ('succeeded', 'cancelled')
             ORDER BY id LIMIT $3 FOR UPDATE SKIP LOCKED))",
        first_kept.into_uuid(),
        cutoff,
        PRUNE_BATCH,
    );
    Ok(pruned.execute(database).await?.rows_affected())
}
