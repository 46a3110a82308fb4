//! Adding jobs, in the caller's transaction.

use std::collections::HashMap;

use sqlx::PgConnection;
use uuid::Uuid;

use crate::{Job, Owner, Priority};

/// Adds an interactive job and returns its id, or that of the waiting job with which it coalesced.
pub async fn enqueue(conn: &mut PgConnection, owner: Owner, job: &impl Job) -> sqlx::Result<Uuid> {
    Ok(enqueue_many(conn, owner, std::slice::from_ref(job), Priority::Interactive).await?[0])
}

/// Like [`enqueue`], for jobs that come by the thousand a second: transactions that notify commit one at a time, each
/// with a flush of its own. [`announce`](crate::Signals::announce) it after the commit, or it waits for the next poll.
pub async fn enqueue_quietly(conn: &mut PgConnection, owner: Owner, job: &impl Job) -> sqlx::Result<Uuid> {
    Ok(add(conn, owner, std::slice::from_ref(job), Priority::Interactive, false).await?[0])
}

/// Returns an id for each job, in order. They start in that order.
pub async fn enqueue_many<J: Job>(
    conn: &mut PgConnection,
    owner: Owner,
    jobs: &[J],
    priority: Priority,
) -> sqlx::Result<Vec<Uuid>> {
    add(conn, owner, jobs, priority, true).await
}

/// Adds batch jobs that do not start until they are [`release`]d, and returns their ids. They do not coalesce.
pub async fn enqueue_withheld<J: Job>(conn: &mut PgConnection, owner: Owner, jobs: &[J]) -> sqlx::Result<Vec<Uuid>> {
    let (ids, payloads) = ids_and_payloads(jobs)?;
    sqlx::query!(
        "INSERT INTO jobs (id, payload, organization_id, user_id, priority, kind, max_attempts)
         SELECT unnest($1::uuid[]), unnest($2::text[])::jsonb, $3, $4, $5, $6, $7",
        &ids,
        &payloads,
        owner.organization_id,
        owner.user_id,
        Priority::Batch as i16,
        J::KIND.name(),
        J::POLICY.max_attempts,
    )
    .execute(conn)
    .await?;
    Ok(ids)
}

fn ids_and_payloads(jobs: &[impl Job]) -> sqlx::Result<(Vec<Uuid>, Vec<String>)> {
    let identified = jobs.iter().map(|job| Ok((Uuid::now_v7(), serde_json::to_string(job)?)));
    identified.collect::<serde_json::Result<_>>().map_err(|error| sqlx::Error::Encode(error.into()))
}

async fn add<J: Job>(
    conn: &mut PgConnection,
    owner: Owner,
    jobs: &[J],
    priority: Priority,
    notify: bool,
) -> sqlx::Result<Vec<Uuid>> {
    let keys: Vec<Option<Uuid>> = jobs.iter().map(Job::coalesce_key).collect();
    let (ids, payloads) = ids_and_payloads(jobs)?;

    // DO UPDATE locks the waiting job until the caller commits. With DO NOTHING, a worker could run it meanwhile, and
    // miss the change that it was asked to copy. Taking the keys in order keeps two callers from deadlocking.
    let coalesced = sqlx::query!(
        r#"WITH new AS (
               SELECT * FROM unnest($1::uuid[], $2::uuid[], $3::text[]) AS new (id, coalesce_key, payload)
           ), queued AS (
               INSERT INTO job_queue (job_id, organization_id, priority, kind, coalesce_key)
               SELECT DISTINCT ON (coalesce(coalesce_key, id)) id, $4::uuid, $6::smallint, $7::text, coalesce_key
               FROM new ORDER BY coalesce(coalesce_key, id), id
               ON CONFLICT (coalesce_key, kind, organization_id) WHERE coalesce_key IS NOT NULL
               DO UPDATE SET priority = least(job_queue.priority, excluded.priority)
               RETURNING job_id, coalesce_key
           ), created AS (
               INSERT INTO jobs (id, organization_id, user_id, priority, kind, max_attempts, payload)
               SELECT id, $4, $5, $6, $7, $8, payload::jsonb FROM new
               WHERE coalesce_key IS NULL OR id IN (SELECT job_id FROM queued)
           )
           SELECT coalesce_key AS "key?", job_id AS "job_id?"
           FROM (SELECT CASE WHEN $9 THEN pg_notify('legwork_changed', $7) END) AS notified
           LEFT JOIN queued ON coalesce_key IS NOT NULL"#,
        &ids,
        &keys as _,
        &payloads,
        owner.organization_id,
        owner.user_id,
        priority as i16,
        J::KIND.name(),
        J::POLICY.max_attempts,
        notify,
    )
    .fetch_all(conn)
    .await?;

    let by_key: HashMap<Uuid, Uuid> = coalesced.into_iter().filter_map(|row| row.key.zip(row.job_id)).collect();
    Ok(keys.iter().zip(ids).map(|(key, id)| key.map_or(id, |key| by_key[&key])).collect())
}

/// Takes waiting jobs out of the queue. Jobs that have started are not touched.
pub(crate) async fn withhold(conn: &mut PgConnection, ids: &[Uuid]) -> sqlx::Result<()> {
    sqlx::query!("DELETE FROM job_queue WHERE job_id = ANY ($1)", ids).execute(conn).await?;
    Ok(())
}

/// Lets withheld jobs start. Other jobs are not touched.
pub async fn release(conn: &mut PgConnection, ids: &[Uuid]) -> sqlx::Result<()> {
    sqlx::query!("SELECT FROM queue_jobs($1)", ids).execute(conn).await?;
    Ok(())
}
