use chrono::{DateTime, Utc};
use legwork_jobs::admin::{JobInfo, Retried};
use legwork_jobs::{Kind, Status};
use schemars::JsonSchema;
use serde::Deserialize;

use super::prelude::*;
use crate::jobs::{self, Jobs};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct JobRetry {
    /// Retry it although its run may have changed something, which may then happen twice.
    #[serde(default)]
    force: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct BulkJobRetry {
    kind: Option<Kind>,
    /// Only jobs that failed at or after this time.
    since: Option<DateTime<Utc>>,
}

pub struct JobsApi;

#[OpenApi(prefix_path = "/v1", tag = "Tag::Jobs")]
impl JobsApi {
    /// List jobs, newest first
    ///
    /// A member sees their own, an admin the organization's, and an operator every organization's.
    #[oai(path = "/jobs", method = "get", operation_id = "list_jobs")]
    async fn list(
        &self,
        app: AppData<'_>,
        caller: Caller,
        kind: Query<Option<Choice<Kind>>>,
        status: Query<Option<Choice<Status>>>,
        limit: Query<Option<i64>>,
        cursor: Query<Option<String>>,
    ) -> Result<Json<Page<JobInfo>>> {
        let page = PageRequest::new(limit.0, cursor.0)?;
        let (kind, status) = (kind.0.map(|kind| kind.0), status.0.map(|status| status.0));
        Jobs::begin(&app.db, caller.0).await?.list(kind, status, page).await.map(Body)
    }

    /// Read a job
    #[oai(path = "/jobs/:job_id", method = "get", operation_id = "get_job")]
    async fn get(
        &self,
        app: AppData<'_>,
        caller: Caller,
        job_id: Path<Uuid>,
        /// Seconds, up to 60, to hold the answer until the job has ended
        wait: Query<Option<f64>>,
    ) -> Result<Json<JobInfo>> {
        jobs::wait_for(&app.db, &app.signals, caller.0, job_id.0, wait_time(wait.0)?).await.map(Body)
    }

    /// Retry a failed or cancelled job
    #[oai(path = "/jobs/:job_id/retry", method = "post", operation_id = "retry_job")]
    async fn retry(
        &self,
        app: AppData<'_>,
        caller: Caller,
        job_id: Path<Uuid>,
        /// Seconds, up to 60, to hold the answer until the job has ended
        wait: Query<Option<f64>>,
        idempotency: Idempotency,
        retry: Json<JobRetry>,
    ) -> Result<Accepted<JobInfo>> {
        let wait = wait_time(wait.0)?;
        let mut jobs = Jobs::begin(&app.db, caller.0).await?;
        idempotency.once(&mut jobs, async |jobs| jobs.retry(job_id.0, retry.0.force).await).await?;
        jobs.commit().await?;
        jobs::wait_for(&app.db, &app.signals, caller.0, job_id.0, wait).await.map(Body)
    }

    /// Retry every failed job that matches
    ///
    /// Jobs whose runs may have changed something are skipped.
    #[oai(path = "/jobs/retry", method = "post", operation_id = "retry_jobs")]
    async fn retry_all(
        &self,
        app: AppData<'_>,
        caller: Caller,
        idempotency: Idempotency,
        filter: Json<BulkJobRetry>,
    ) -> Result<Accepted<Retried>> {
        let BulkJobRetry { kind, since } = filter.0;
        let mut jobs = Jobs::begin(&app.db, caller.0).await?;
        let retried = idempotency.once(&mut jobs, async |jobs| jobs.retry_all(kind, since).await).await?;
        jobs.commit().await?;
        Ok(Body(retried))
    }

    /// Cancel a job
    ///
    /// A waiting job is cancelled at once. A running one is asked to stop.
    #[oai(path = "/jobs/:job_id/cancel", method = "post", operation_id = "cancel_job")]
    async fn cancel(
        &self,
        app: AppData<'_>,
        caller: Caller,
        job_id: Path<Uuid>,
        /// Seconds, up to 60, to hold the answer until the job has stopped
        wait: Query<Option<f64>>,
    ) -> Result<Json<JobInfo>> {
        let wait = wait_time(wait.0)?;
        let mut jobs = Jobs::begin(&app.db, caller.0).await?;
        jobs.cancel(job_id.0).await?;
        jobs.commit().await?;
        jobs::wait_for(&app.db, &app.signals, caller.0, job_id.0, wait).await.map(Body)
    }

    /// Delete a job that has ended
    ///
    /// Failed jobs stay until they are retried or deleted.
    #[oai(path = "/jobs/:job_id", method = "delete", operation_id = "delete_job")]
    async fn delete(&self, app: AppData<'_>, caller: Caller, job_id: Path<Uuid>) -> Result<NoContent> {
        let mut jobs = Jobs::begin(&app.db, caller.0).await?;
        jobs.delete(job_id.0).await?;
        jobs.commit().await?;
        Ok(NoContent)
    }
}
