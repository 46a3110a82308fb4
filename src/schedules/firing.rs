//! A schedule's time comes: a timer turns it into a job, and the job starts the work.

use std::time::Duration;

use legwork_jobs::{Outcome, Owner, Running, Signals};
use serde_json::json;
use sqlx::PgConnection;
use tokio::time::timeout;
use uuid::Uuid;

use super::{Schedule, Schedules, TOPIC, calendar};
use crate::catalog;
use crate::error::{ErrorKind, Result};
use crate::runs::batches::BatchStatus;
use crate::tenancy::{Db, Tx};
use crate::workflow::validation;

const SCHEDULES_AT_ONCE: i64 = 100;
/// While another process holds a due schedule, or the database is away.
const SHORTEST_WAIT: Duration = Duration::from_millis(50);

/// Never returns. Any number of processes may run it: the job commits with the move to the next time.
pub async fn keep_time(db: Db, signals: Signals) {
    let mut changes = signals.subscribe(TOPIC);
    loop {
        let wait = queue_due(&db).await.unwrap_or_else(|error| {
            tracing::warn!(error = error.report(), "cannot look for due schedules");
            None
        });
        let _ = timeout(wait.map_or(Duration::MAX, |wait| wait.max(SHORTEST_WAIT)), changes.changed()).await;
    }
}

/// Gives the time until the next one is due.
async fn queue_due(db: &Db) -> Result<Option<Duration>> {
    let mut tx = db.system().begin().await?;
    for (schedule_id, owner) in move_on(&mut tx, SCHEDULES_AT_ONCE).await? {
        legwork_jobs::enqueue(&mut tx, owner, &legwork_jobs::Schedule { schedule_id }).await?;
    }
    let wait =
        sqlx::query_scalar!("SELECT extract(epoch FROM min(next_run_at) - clock_timestamp())::float8 FROM schedules");
    let wait = wait.fetch_one(&mut *tx).await?;
    tx.commit().await?;
    Ok(wait.map(|seconds| Duration::from_secs_f64(seconds.max(0.0))))
}

/// Forgets the times that have passed, and the firings that wait. For the system role.
pub async fn skip_missed(connection: &mut PgConnection) -> Result<()> {
    move_on(connection, i64::MAX).await?;
    let waiting = sqlx::query!(
        "UPDATE jobs SET status = 'cancelled', finished_at = now() WHERE kind = 'schedule' AND finished_at IS NULL"
    );
    Ok(waiting.execute(connection).await.map(drop)?)
}

/// Gives due schedules their next times, and says which they were.
async fn move_on(connection: &mut PgConnection, limit: i64) -> Result<Vec<(Uuid, Owner)>> {
    let due = sqlx::query!(
        r#"SELECT id, organization_id, user_id, cron, timezone, now() AS "now!" FROM schedules
           WHERE next_run_at <= now() LIMIT $1 FOR UPDATE SKIP LOCKED"#,
        limit
    );
    let mut moved = Vec::new();
    for schedule in due.fetch_all(&mut *connection).await? {
        // Counted from now, so that all the times missed in an outage come to one.
        let next = calendar::next(&schedule.cron, &schedule.timezone, schedule.now).ok();
        sqlx::query!("UPDATE schedules SET next_run_at = $2 WHERE id = $1", schedule.id, next)
            .execute(&mut *connection)
            .await?;
        moved.push((schedule.id, Owner { organization_id: schedule.organization_id, user_id: schedule.user_id }));
    }
    Ok(moved)
}

/// Starts the schedule's work and ends the job in one transaction, so that it fires once.
pub async fn fire(schedules: &Schedules<'_>, job: &Running<legwork_jobs::Schedule>) -> Result<()> {
    let id = job.payload.schedule_id;
    let schedule = match schedules.find(id).await {
        Err(error) if error.kind == ErrorKind::NotFound => return Ok(()),
        found => found?,
    };
    let started = start(schedules, &schedule, job).await;
    if let Err(error) = &started {
        let mut tx = schedules.db.begin(schedules.tenant).await?;
        note_error(&mut tx, &schedule, Some(error.code.as_str())).await?;
        tx.commit().await?;
    }
    started
}

async fn start(schedules: &Schedules<'_>, schedule: &Schedule, job: &Running<legwork_jobs::Schedule>) -> Result<()> {
    let (file, _reservation) = schedules.read_file(schedule.file_id).await?;
    let mut tx = schedules.db.begin(schedules.tenant).await?;
    let last = sqlx::query!(
        r#"SELECT EXISTS (SELECT FROM runs WHERE id = last_run_id AND status IN ('queued', 'running', 'waiting')) AS "is_running!",
               (SELECT status FROM batches WHERE id = last_batch_id) AS "batch: BatchStatus"
           FROM schedules WHERE id = $1 AND next_run_at IS NOT NULL FOR UPDATE"#,
        schedule.id
    );
    let Some(last) = last.fetch_optional(&mut *tx).await? else { return Ok(()) };
    match (last.is_running, last.batch) {
        (true, _) | (_, Some(BatchStatus::Running)) => note_error(&mut tx, schedule, Some("still_running")).await?,
        // The schedule tells of these for as long as they last.
        (_, Some(BatchStatus::Paused | BatchStatus::Failed)) => note_error(&mut tx, schedule, None).await?,
        (_, Some(BatchStatus::Succeeded | BatchStatus::Cancelled) | None) => {
            let mut options = schedules.options(&mut tx, schedule.id).await?;
            let workflow = catalog::usable(&mut tx, schedule.workflow_id).await?;
            validation::pin_dates(&workflow.definition, &mut options.params, calendar::today(&schedule.timezone));
            let started = schedules.start(&mut tx, schedule.workflow_id, file, options).await?;
            sqlx::query!(
                "UPDATE schedules SET last_fired_at = now(), last_error = NULL, last_run_id = $2, last_batch_id = $3 WHERE id = $1",
                schedule.id,
                schedule.file_id.is_none().then_some(started),
                schedule.file_id.is_some().then_some(started),
            )
            .execute(&mut *tx)
            .await?;
        }
    }
    let Schedule { last_run_id, last_batch_id, last_error, .. } = schedules.find_in(&mut tx, schedule.id).await?;
    let result = json!({"run_id": last_run_id, "batch_id": last_batch_id, "skipped": last_error.is_some()});
    if job.finish(&mut tx, Outcome::Done(result)).await? {
        tx.commit().await?;
    }
    Ok(())
}

async fn note_error(tx: &mut Tx, schedule: &Schedule, code: Option<&str>) -> Result<()> {
    sqlx::query!(
        "UPDATE schedules SET last_fired_at = now(), last_error = $2 WHERE id = $1 AND next_run_at IS NOT NULL",
        schedule.id,
        code
    )
    .execute(&mut **tx)
    .await?;
    Ok(())
}
