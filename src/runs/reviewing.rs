//! Settling a run that may have written, and with it every run that waits on the same answer.

use legwork_jobs::admin;
use schemars::JsonSchema;
use serde::Deserialize;
use uuid::Uuid;

use super::{Run, RunError, RunResult, RunStatus, Runs, WriteStatus, batches};
use crate::catalog::{self, invocations};
use crate::error::{Error, ErrorCode, Result};
use crate::tenancy::{Tenant, Tx};
use crate::workflow::proof::{Means, Review};
use crate::workflow::validation;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ResolveRun {
    /// What you found in the portal; `retry` runs it again from the start.
    outcome: Resolution,
    /// For a run whose error has an `answer`: this is what that answer always means. `succeeded` says that the write
    /// was done; `failed` and `retry`, that it was refused and changed nothing. It is saved as a version of the
    /// workflow, and settles every run that waits on the same answer.
    #[serde(default)]
    remember: bool,
    /// With `succeeded`: the run ends with this named outcome, such as `credit_hold`.
    outcome_name: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Resolution {
    Succeeded,
    Failed,
    Retry,
}

struct Waiting {
    id: Uuid,
    job_id: Option<Uuid>,
    result: RunResult,
}

impl Runs {
    /// Records what a person found when they checked a run that may have written.
    pub async fn resolve(&self, tenant: Tenant, id: Uuid, verdict: ResolveRun) -> Result<Run> {
        if let Some(name) = &verdict.outcome_name {
            if verdict.outcome != Resolution::Succeeded {
                return Err(Error::invalid(ErrorCode::InvalidRequest, "only a run that succeeded has a named outcome")
                    .at("outcome_name"));
            }
            validation::check_name("outcome_name", name)?;
        }
        let mut tx = self.db.begin(tenant).await?;
        let run = self.find_in(&mut tx, id).await?;
        let not_in_review = |status| {
            let message =
                format!("the run is {status}; only one that needs review, failed or was cancelled is resolved");
            Error::conflict(ErrorCode::NotInReview, message)
        };
        if !matches!(run.status, RunStatus::NeedsReview | RunStatus::Failed | RunStatus::Cancelled) {
            return Err(not_in_review(run.status));
        }
        if verdict.outcome == Resolution::Retry && run.evidence_erased {
            return Err(Error::conflict(
                ErrorCode::EvidenceErased,
                "the run's values are erased, so it cannot run again",
            ));
        }
        // The workflow is locked before its runs, as it is at the end of a run.
        let waiting = match verdict.remember {
            true => self.remember(&mut tx, &run, &verdict).await?,
            false => self.waiting(&mut tx, Some(id), None).await?,
        };
        if waiting.iter().all(|other| other.id != id) {
            return Err(not_in_review(self.find_in(&mut tx, id).await?.status));
        }
        for mut other in waiting {
            let resolution = if verdict.remember { other.bearing_of(&verdict, id) } else { verdict.outcome };
            let write_status = match verdict.outcome {
                Resolution::Succeeded => Some(WriteStatus::Written),
                _ if verdict.remember && !other.result.wrote_earlier => Some(WriteStatus::Unwritten),
                // "Failed" does not say that nothing changed.
                Resolution::Failed | Resolution::Retry => None,
            };
            if let (Some(WriteStatus::Unwritten), Some(job_id)) = (write_status, other.job_id) {
                admin::forget_write(&mut tx, job_id).await?;
            }
            self.settle(&mut tx, other, resolution, write_status, verdict.outcome_name.as_deref()).await?;
        }
        let run = self.find_in(&mut tx, id).await?;
        tx.commit().await?;
        Ok(run)
    }

    /// Saves what the run's answer means, and gives the runs that wait on it.
    async fn remember(&self, tx: &mut Tx, run: &Run, verdict: &ResolveRun) -> Result<Vec<Waiting>> {
        let asked = |error: &RunError| error.step_id.zip(error.answer.as_ref().map(|unknown| unknown.answer.clone()));
        let (Some(workflow_id), Some((step_id, answer))) = (run.workflow_id, run.error.as_ref().and_then(asked)) else {
            let message = "the run got no answer that could be remembered; resolve it without `remember`";
            return Err(Error::conflict(ErrorCode::NoAnswer, message).at("remember"));
        };
        let means = if verdict.outcome == Resolution::Succeeded { Means::Done } else { Means::Refused };
        let review = Review { answer: answer.clone(), means, outcome: verdict.outcome_name.clone() };
        let (from, to) = catalog::review(tx, workflow_id, step_id.get(), review).await?;
        let mut waiting = self.waiting(tx, None, Some(workflow_id)).await?;
        let question = Some((step_id, answer));
        waiting.retain(|other| other.result.error.as_ref().and_then(asked) == question);
        for other in &waiting {
            batches::take_version(tx, other.id, from, to).await?;
        }
        Ok(waiting)
    }

    async fn waiting(&self, tx: &mut Tx, id: Option<Uuid>, workflow_id: Option<Uuid>) -> Result<Vec<Waiting>> {
        let rows = sqlx::query!(
            "SELECT id, organization_id, job_id, result FROM runs
             WHERE (id = $1 AND status IN ('needs_review', 'failed', 'cancelled')) OR (workflow_id = $2 AND status = 'needs_review')
             ORDER BY id FOR NO KEY UPDATE",
            id,
            workflow_id,
        );
        let rows = rows.fetch_all(&mut **tx).await?.into_iter();
        rows.map(|row| {
            Ok(Waiting {
                id: row.id,
                job_id: row.job_id,
                result: self.open_part(row.organization_id, row.result.as_deref())?,
            })
        })
        .collect()
    }

    async fn settle(
        &self,
        tx: &mut Tx,
        run: Waiting,
        resolution: Resolution,
        write_status: Option<WriteStatus>,
        outcome: Option<&str>,
    ) -> Result<()> {
        let succeeded = resolution == Resolution::Succeeded;
        sqlx::query!(
            "UPDATE runs SET status = $2, error_code = CASE WHEN $3 THEN NULL ELSE coalesce($4, error_code) END,
                 outcome = coalesce($5, outcome), result = CASE WHEN result IS NOT NULL THEN $6::bytea END,
                 write_status = coalesce($7, write_status), resolved_by = current_member(), went_through = $8
             WHERE id = $1",
            run.id,
            if succeeded { RunStatus::Succeeded } else { RunStatus::Failed } as RunStatus,
            succeeded,
            run.result.error.as_ref().map(|error| error.code.as_str()),
            outcome,
            self.cipher.seal_json(tx.tenant().organization_id(), &run.result),
            write_status as Option<WriteStatus>,
            (resolution != Resolution::Retry).then_some(write_status == Some(WriteStatus::Written)),
        )
        .execute(&mut **tx)
        .await?;
        match (resolution, run.job_id) {
            (Resolution::Retry, None) => {
                return Err(Error::conflict(
                    ErrorCode::CannotRun,
                    "the row's own cells are at fault; send it again, corrected",
                ));
            }
            (Resolution::Retry, Some(job_id)) => drop(admin::retry(tx, job_id, true).await?),
            _ => {
                invocations::end_run(tx, run.id, invocations::Report { success: Some(succeeded), ..Default::default() })
                    .await?
            }
        }
        if succeeded {
            sqlx::query!(
                "UPDATE jobs SET status = 'succeeded' WHERE id = $1 AND status IN ('failed', 'cancelled')",
                run.job_id
            )
            .execute(&mut **tx)
            .await?;
        }
        Ok(legwork_jobs::notify(&mut **tx, run.id).await?)
    }
}

impl Waiting {
    /// How a verdict on an answer ends this run, whose error is reworded to say so.
    fn bearing_of(&mut self, verdict: &ResolveRun, checked_run: Uuid) -> Resolution {
        let Some(error) = &mut self.result.error else { return verdict.outcome };
        let has_ended =
            verdict.outcome_name.is_some() || error.answer.as_ref().is_some_and(|answer| answer.ends_the_task);
        let (code, note, resolution) = match verdict.outcome {
            Resolution::Succeeded if has_ended => return Resolution::Succeeded,
            Resolution::Succeeded => {
                (ErrorCode::StepsLeft, "the write was done, but the steps after it were not", Resolution::Failed)
            }
            // Nobody has looked at what the other runs wrote before this step.
            Resolution::Retry if !self.result.wrote_earlier || self.id == checked_run => return Resolution::Retry,
            Resolution::Retry | Resolution::Failed => {
                (ErrorCode::WriteRefused, "the portal refused the write", Resolution::Failed)
            }
        };
        (error.code, error.message) = (code, format!("a review found that {note} ({})", error.message));
        resolution
    }
}
