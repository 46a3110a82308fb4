use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sqlx::{PgConnection, Postgres, QueryBuilder};
use uuid::Uuid;

use crate::{Kind, Status};

const SELECT_JOBS: &str = "SELECT id, kind, status, organization_id, user_id, payload, attempts, max_attempts, run_at,
    created_at, started_at, finished_at, cancel_requested, wrote_at_step, errors, result FROM jobs WHERE true";

/// A piece of work for a worker.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema, sqlx::FromRow)]
#[schemars(rename = "Job")]
pub struct JobInfo {
    pub id: Uuid,
    pub kind: Kind,
    pub status: Status,
    pub organization_id: Uuid,
    /// Whose request made the job.
    pub user_id: Uuid,
    /// The ids of what the job works on.
    pub payload: Value,
    /// How many attempts have started.
    pub attempts: i32,
    pub max_attempts: i32,
    /// The earliest start of its latest or next attempt.
    pub run_at: DateTime<Utc>,
    pub created_at: DateTime<Utc>,
    /// When its latest attempt started.
    pub started_at: Option<DateTime<Utc>>,
    pub finished_at: Option<DateTime<Utc>>,
    /// Whether it is running and has been asked to stop.
    pub cancel_requested: bool,
    /// The last step at which its run may have changed something. Retrying such a job takes `force`.
    pub wrote_at_step: Option<i32>,
    /// One for each failed attempt, oldest first.
    #[sqlx(json)]
    pub errors: Vec<AttemptError>,
    /// What it produced. Only its author and their organization's admins see it.
    pub result: Option<Value>,
}

/// Why an attempt failed.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct AttemptError {
    pub attempt: i32,
    pub at: DateTime<Utc>,
    pub message: String,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Filter {
    pub kind: Option<Kind>,
    pub status: Option<Status>,
    pub user_id: Option<Uuid>,
}

pub async fn find(conn: &mut PgConnection, id: Uuid) -> sqlx::Result<Option<JobInfo>> {
    let mut query = QueryBuilder::<Postgres>::new(SELECT_JOBS);
    query.push(" AND id = ").push_bind(id).build_query_as().fetch_optional(conn).await
}

/// Newest first, starting after the job `after`.
pub async fn list(
    conn: &mut PgConnection,
    filter: Filter,
    after: Option<Uuid>,
    limit: i64,
) -> sqlx::Result<Vec<JobInfo>> {
    let matching = |query: &mut QueryBuilder<Postgres>| {
        query.push(SELECT_JOBS);
        if let Some(kind) = filter.kind {
            query.push(" AND kind = ").push_bind(kind);
        }
        if let Some(user_id) = filter.user_id {
            query.push(" AND user_id = ").push_bind(user_id);
        }
    };
    let below = after.unwrap_or(Uuid::max());
    let mut query = QueryBuilder::new("SELECT * FROM ((");
    matching(&mut query);
    match filter.status {
        None => &mut query,
        Some(Status::Succeeded) => query.push(" AND status = 'succeeded'"),
        Some(Status::Running) => query.push(" AND status = 'running' AND id = ANY ((SELECT leased_jobs())::uuid[])"),
        Some(status) => query.push(" AND indexed_status = ").push_bind(status),
    };
    query.push(" AND id < ").push_bind(below).push(" ORDER BY id DESC LIMIT ").push_bind(limit);
    if filter.status == Some(Status::Queued) {
        // The interactive ones are found through the queue. OFFSET keeps Postgres from starting at `jobs` instead.
        query.push(") UNION ALL (SELECT job.* FROM job_queue, LATERAL (");
        matching(&mut query);
        query.push(" AND id = job_id AND status = 'queued' AND indexed_status IS NULL OFFSET 0) AS job");
        query.push(" WHERE priority = 0 AND job_id < ").push_bind(below);
        query.push(" ORDER BY job_id DESC LIMIT ").push_bind(limit);
    }
    query.push(")) AS jobs ORDER BY id DESC LIMIT ").push_bind(limit);
    // The best index depends on how rare the values are, so no plan is kept.
    query.build_query_as().persistent(false).fetch_all(conn).await
}
