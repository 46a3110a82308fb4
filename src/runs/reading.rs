//! Reading runs, and waiting for them without holding a connection.

use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use serde::de::DeserializeOwned;
use uuid::Uuid;

use super::{
    Question, Run, RunDriver, RunError, RunRequest, RunResult, RunStatus, Runs, Settlement, WaitingFor, WriteStatus,
};
use crate::error::{Error, ErrorCode, Result};
use crate::jobs;
use crate::paging::{Page, PageRequest};
use crate::tenancy::{Tenant, Tx};

#[derive(Debug, Default, Clone, Copy)]
pub struct RunFilter {
    pub status: Option<RunStatus>,
    pub workflow_id: Option<Uuid>,
}

struct Row {
    id: Uuid,
    organization_id: Uuid,
    user_id: Uuid,
    job_id: Option<Uuid>,
    status: RunStatus,
    waiting_for: Option<WaitingFor>,
    write_status: Option<WriteStatus>,
    driver: Option<RunDriver>,
    workflow_id: Option<Uuid>,
    workflow_version: Option<i32>,
    batch_id: Option<Uuid>,
    request: Option<Vec<u8>>,
    result: Option<Vec<u8>>,
    question: Option<Vec<u8>>,
    outcome: Option<String>,
    error_code: Option<String>,
    error_step: Option<i32>,
    resolved_by: Option<String>,
    went_through: Option<bool>,
    model_calls: i32,
    input_tokens: i64,
    output_tokens: i64,
    synthesis_job_id: Option<Uuid>,
    created_at: DateTime<Utc>,
    started_at: Option<DateTime<Utc>>,
    ended_at: Option<DateTime<Utc>>,
    evidence_expires_at: Option<DateTime<Utc>>,
}

impl Runs {
    pub async fn find(&self, tenant: Tenant, id: Uuid) -> Result<Run> {
        self.find_in(&mut self.db.begin(tenant).await?, id).await
    }

    pub(super) async fn find_in(&self, tx: &mut Tx, id: Uuid) -> Result<Run> {
        self.find_many(tx, &[id]).await?.pop().ok_or_else(|| Error::not_found("run"))
    }

    /// As [`Self::wait_until_settled`], but for a run that learns it also waits, within `patience`, for the job that
    /// saves its workflow, so that the caller's next task finds that.
    /// Test: `a_wait_for_a_run_that_learns_lasts_until_its_workflow_is_saved`.
    pub async fn wait(&self, tenant: Tenant, id: Uuid, patience: Duration) -> Result<Run> {
        let began = Instant::now();
        let run = self.wait_until_settled(tenant, id, patience).await?;
        let left = patience.saturating_sub(began.elapsed());
        let Some(job_id) = run.synthesis_job_id else { return Ok(run) };
        if left.is_zero() {
            return Ok(run);
        }
        match jobs::wait_for(&self.db, &self.signals, tenant, job_id, left).await {
            // The job gives the run its `workflow_id`.
            Ok(_) => self.find(tenant, id).await,
            // A run outlives its jobs, which may have been deleted.
            Err(error) if error.code == ErrorCode::NotFound => Ok(run),
            Err(error) => Err(error),
        }
    }

    /// The run once it has ended or waits for its caller, or as it is after `patience`.
    pub(super) async fn wait_until_settled(&self, tenant: Tenant, id: Uuid, patience: Duration) -> Result<Run> {
        self.signals.wait_until(id, patience, || self.find(tenant, id), |run| run.status.is_settled()).await
    }

    /// Commits the transaction that submitted the run, and waits for the run.
    pub async fn commit_and_wait(&self, mut tx: Tx, id: Uuid, patience: Duration) -> Result<Run> {
        let tenant = tx.tenant();
        let at_once = if patience.is_zero() { Some(self.find_in(&mut tx, id).await?) } else { None };
        tx.commit().await?;
        match at_once {
            Some(run) => Ok(run),
            None => self.wait(tenant, id, patience).await,
        }
    }

    /// The caller's runs, newest first; for an admin, the organization's. A batch's rows are in its results.
    pub async fn list(&self, tenant: Tenant, filter: RunFilter, page: PageRequest) -> Result<Page<Run>> {
        let mut tx = self.db.begin(tenant).await?;
        // Each combination of filters has its own best index.
        sqlx::query!("SET LOCAL plan_cache_mode = force_custom_plan").execute(&mut *tx).await?;
        let ids = sqlx::query_scalar!(
            "SELECT id FROM runs
             WHERE id < $1 AND ($2::text IS NULL OR status = $2) AND ($3::uuid IS NULL OR workflow_id = $3)
                 AND ($4::uuid IS NULL OR user_id = $4) AND batch_id IS NULL
             ORDER BY id DESC LIMIT $5",
            page.below(),
            filter.status as Option<RunStatus>,
            filter.workflow_id,
            (!tenant.is_admin()).then(|| tenant.user_id()),
            page.limit + 1,
        )
        .fetch_all(&mut *tx)
        .await?;
        Ok(Page::from_rows(self.find_many(&mut tx, &ids).await?, &page, |run| run.id))
    }

    /// Newest first.
    pub async fn find_many(&self, tx: &mut Tx, ids: &[Uuid]) -> Result<Vec<Run>> {
        // The subquery hides the number of ids, so Postgres keeps one plan.
        let rows = sqlx::query_as!(
            Row,
            r#"SELECT id, organization_id, user_id, job_id, status AS "status: _", driver AS "driver: _", workflow_id,
                   workflow_version, batch_id, request, result, question, outcome, error_code, error_step, model_calls,
                   input_tokens, output_tokens, synthesis_job_id, created_at, started_at, ended_at, evidence_expires_at,
                   waiting_for AS "waiting_for: _", write_status AS "write_status: _",
                   member_name(resolved_by) AS resolved_by, went_through
               FROM runs WHERE id = ANY ((SELECT $1::uuid[])::uuid[]) ORDER BY id DESC"#,
            ids
        );
        rows.fetch_all(&mut **tx).await?.into_iter().map(|row| self.open(row)).collect()
    }

    pub(super) fn open_part<T: DeserializeOwned + Default>(
        &self,
        organization_id: Uuid,
        sealed: Option<&[u8]>,
    ) -> Result<T> {
        sealed.map_or_else(|| Ok(T::default()), |sealed| self.cipher.open_json(organization_id, sealed))
    }

    fn open(&self, row: Row) -> Result<Run> {
        let request: RunRequest = self.open_part(row.organization_id, row.request.as_deref())?;
        let result: RunResult = self.open_part(row.organization_id, row.result.as_deref())?;
        let question: Question = self.open_part(row.organization_id, row.question.as_deref())?;
        Ok(Run {
            id: row.id,
            job_id: row.job_id,
            user_id: row.user_id,
            status: row.status,
            waiting_for: row.waiting_for,
            write_status: row.write_status,
            driver: row.driver,
            task: request.shown_task.or(request.task),
            subject: request.subject,
            url: request.url,
            workflow_id: row.workflow_id,
            workflow_version: row.workflow_version,
            batch_id: row.batch_id,
            synthesis_job_id: row.synthesis_job_id,
            offers_branch: result.handover.is_some(),
            model_calls: row.model_calls,
            input_tokens: row.input_tokens,
            output_tokens: row.output_tokens,
            output: result.output.into_iter().chain(question.output).collect(),
            outcome: row.outcome,
            downloads: [result.downloads, question.downloads].concat(),
            error: RunError::stored(row.error_code, row.error_step, result.error),
            settlement: row.went_through.map(|went_through| Settlement { user_name: row.resolved_by, went_through }),
            observation: question.observation,
            last_error: question.last_error,
            controls: question.controls,
            texts: question.texts,
            dialog: question.dialog,
            created_at: row.created_at,
            started_at: row.started_at,
            ended_at: row.ended_at,
            evidence_expires_at: row.evidence_expires_at,
            evidence_erased: row.request.is_none(),
        })
    }
}
