//! Whole queues. These need `legwork_system`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;

use crate::Kind;
use crate::signals::notify_topic;

/// The state of one kind's queue, across all organizations.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Queue")]
pub struct QueueInfo {
    pub kind: Kind,
    /// A paused queue takes jobs and starts none.
    pub paused: bool,
    /// Jobs that wait for a free slot.
    pub depth: i64,
    /// Jobs that wait out a back-off or a snooze.
    pub delayed: i64,
    pub running: i64,
    pub failed: i64,
    /// The longest that any job in `depth` has waited; 0 if there is none.
    pub oldest_wait_seconds: f64,
    /// Live processes that work this queue.
    pub workers: i64,
    /// How many jobs those can run at once.
    pub slots: i64,
}

/// One for each kind.
pub async fn queues(conn: &mut PgConnection) -> sqlx::Result<Vec<QueueInfo>> {
    sqlx::query_as!(
        QueueInfo,
        r#"SELECT kind AS "kind!: Kind", kind IN (SELECT kind FROM paused_queues) AS "paused!",
                  coalesce(depth, 0) AS "depth!", coalesce(delayed, 0) AS "delayed!",
                  coalesce(running, 0) AS "running!", coalesce(failures, 0) AS "failed!",
                  greatest(extract(epoch FROM now() - oldest), 0)::float8 AS "oldest_wait_seconds!",
                  coalesce(workers, 0) AS "workers!", coalesce(slots, 0) AS "slots!"
           FROM unnest($1::text[]) WITH ORDINALITY AS kinds (kind, place)
           LEFT JOIN (SELECT kind, count(*) FILTER (WHERE run_at <= now()) AS depth,
                             count(*) FILTER (WHERE run_at > now()) AS delayed, min(run_at) AS oldest
                      FROM job_queue GROUP BY kind) AS waiting USING (kind)
           LEFT JOIN (SELECT kind, count(*) AS running FROM jobs
                      WHERE id = ANY ((SELECT leased_jobs())::uuid[]) AND status = 'running'
                      GROUP BY kind) AS leased USING (kind)
           LEFT JOIN (SELECT kind, count(*) AS failures FROM jobs WHERE indexed_status = 'failed'
                      GROUP BY kind) AS failed USING (kind)
           LEFT JOIN (SELECT kind, count(*) AS workers, sum(slots) AS slots FROM job_workers
                      WHERE expires_at > now() GROUP BY kind) AS live USING (kind)
           ORDER BY place"#,
        Kind::ALL.iter().map(|kind| kind.name()).collect::<Vec<_>>() as _,
    )
    .fetch_all(conn)
    .await
}

/// Running jobs go on; no more start.
pub async fn pause(conn: &mut PgConnection, kind: Kind) -> sqlx::Result<()> {
    sqlx::query!("INSERT INTO paused_queues VALUES ($1) ON CONFLICT DO NOTHING", kind.name()).execute(conn).await?;
    Ok(())
}

pub async fn resume(conn: &mut PgConnection, kind: Kind) -> sqlx::Result<()> {
    sqlx::query!("DELETE FROM paused_queues WHERE kind = $1", kind.name()).execute(&mut *conn).await?;
    notify_topic(conn, kind.name()).await
}
