//! The end of an attempt: one fenced transaction for the run, its job and what follows from it.

use std::time::Duration;

use legwork_jobs::{Outcome, Synthesis};
use serde_json::json;
use uuid::Uuid;

use super::admission::{Postponement, Visit};
use super::attempt::Attempt;
use super::failure::persistently;
use super::replay_context::Replayed;
use super::retrying::PassingFault;
use crate::catalog::{self, invocations};
use crate::error::Result;
use crate::model::Usage;
use crate::runs::{RunDriver, RunError, RunRequest, RunResult, RunStatus, WaitingFor, WriteStatus, batches, portals};
use crate::secrets::sessions;
use crate::tenancy::Tx;

pub struct Ending {
    pub status: RunStatus,
    pub write_status: WriteStatus,
    pub driver: Option<RunDriver>,
    pub outcome: Option<String>,
    pub result: RunResult,
    pub usage: Usage,
    pub replayed: Option<Replayed>,
    pub learn: bool,
    /// The portal refused every write that was noted, so the run is safe to repeat.
    pub is_void: bool,
    pub spoils_session: bool,
    pub visit: Option<Visit>,
    pub passing_fault: Option<PassingFault>,
    pub postponement: Option<Postponement>,
    pub snooze: Option<Duration>,
    /// The request without the secrets that were in its task.
    pub cleaned_request: Option<RunRequest>,
}

impl Ending {
    pub fn new(status: RunStatus) -> Self {
        let (result, usage) = Default::default();
        Self {
            status,
            write_status: WriteStatus::Unwritten,
            driver: None,
            outcome: None,
            result,
            usage,
            replayed: None,
            learn: false,
            is_void: false,
            spoils_session: false,
            visit: None,
            passing_fault: None,
            postponement: None,
            snooze: None,
            cleaned_request: None,
        }
    }

    pub fn postponed(postponement: Postponement) -> Self {
        Self { postponement: Some(postponement), ..Self::new(RunStatus::Queued) }
    }

    pub fn skipped(outcome: &str) -> Self {
        Self { outcome: Some(outcome.to_owned()), ..Self::new(RunStatus::Succeeded) }
    }

    pub fn failed(error: RunError) -> Self {
        Self { result: RunResult { error: Some(error), ..RunResult::default() }, ..Self::new(RunStatus::Failed) }
    }

    pub fn is_success(&self) -> bool {
        self.status == RunStatus::Succeeded
    }

    pub fn needing_review(self) -> Self {
        Self { status: RunStatus::NeedsReview, write_status: WriteStatus::Unknown, ..self }
    }
}

impl Attempt<'_> {
    pub async fn end(self, ending: Ending) -> Result<Outcome> {
        let error = ending.result.error.as_ref();
        if ending.status == RunStatus::Failed
            && !self.job.is_last_attempt()
            && let Some(error) = error
        {
            if let Some(delay) = ending.snooze {
                return Ok(Outcome::Snooze(delay));
            }
            if error.is_interruption() {
                return Ok(Outcome::Retry(format!("{}: {}", error.code, error.message)));
            }
        }
        match persistently(|| self.record(&ending)).await? {
            None => {
                tracing::info!(status = %ending.status, code = error.map(|error| error.code.as_str()), "the run has ended")
            }
            Some(Postponement { delay, cause }) => {
                tracing::debug!(
                    ?delay,
                    ?cause,
                    code = error.map(|error| error.code.as_str()),
                    "the run waits in the queue"
                )
            }
        }
        Ok(Outcome::Recorded)
    }

    /// Gives the postponement, if the run goes back to the queue and does not end.
    async fn record(self, ending: &Ending) -> Result<Option<Postponement>> {
        let mut tx = self.engine.runs.db.begin(self.tenant).await?;
        if !self.job.hold(&mut tx).await? {
            return Ok(None);
        }
        let postponement = match (&ending.visit, &ending.passing_fault) {
            (Some(visit), Some(fault)) => {
                let retry = self.back_off(&mut tx, &visit.origin, fault).await?;
                if ending.write_status == WriteStatus::Unwritten { retry } else { None }
            }
            (Some(visit), None) if visit.was_failing && ending.is_success() => {
                portals::note_recovery(&mut tx, &visit.origin).await?;
                None
            }
            _ => ending.postponement,
        };
        if ending.is_void {
            legwork_jobs::admin::forget_write(&mut tx, self.job.id).await?;
        }
        if ending.spoils_session {
            sessions::forget(&mut tx, self.job.id).await?;
        }
        let outcome = match postponement {
            Some(Postponement { delay, cause }) => {
                sqlx::query!("UPDATE runs SET waiting_for = $2 WHERE id = $1", self.run_id, cause as WaitingFor)
                    .execute(&mut *tx)
                    .await?;
                Outcome::Snooze(delay)
            }
            None => {
                self.write_ending(&mut tx, ending).await?;
                ending.job_outcome(self.run_id)
            }
        };
        if self.job.finish(&mut tx, outcome).await? {
            legwork_jobs::notify(&mut *tx, self.run_id).await?;
            tx.commit().await?;
        }
        Ok(postponement)
    }

    async fn write_ending(self, tx: &mut Tx, ending: &Ending) -> Result<()> {
        let (runs, organization_id) = (&self.engine.runs, self.tenant.organization_id());
        let error = ending.result.error.as_ref();
        if let Some(Replayed { workflow_id, version, learned: Some(learned), .. }) = &ending.replayed
            && ending.is_success()
            && let Some(healed) = catalog::heal(tx, *workflow_id, *version, learned).await?
        {
            batches::take_version(tx, self.run_id, *version, healed).await?;
        }
        let mut synthesis_job_id = None;
        if ending.learn {
            let synthesis = Synthesis { run_id: self.run_id, save: true, ..Synthesis::default() };
            synthesis_job_id = Some(legwork_jobs::enqueue(tx, self.tenant.owner(), &synthesis).await?);
        }
        sqlx::query!(
            "UPDATE runs SET status = $2, driver = coalesce($3, driver), workflow_version = coalesce($4, workflow_version),
                 result = $5, request = coalesce($6, request), outcome = $7, error_code = $8, error_step = $9,
                 model_calls = model_calls + $10, input_tokens = input_tokens + $11, output_tokens = output_tokens + $12,
                 synthesis_job_id = $13, write_status = $14, waiting_for = NULL, failing_since = NULL, question = NULL, decision = NULL, ended_at = now()
             WHERE id = $1",
            self.run_id,
            ending.status as RunStatus,
            ending.driver as Option<RunDriver>,
            ending.replayed.as_ref().map(|replayed| replayed.version),
            runs.cipher.seal_json(organization_id, &ending.result),
            ending.cleaned_request.as_ref().map(|request| runs.cipher.seal_json(organization_id, request)),
            ending.outcome,
            error.map(|error| error.code.as_str()),
            error.and_then(|error| error.step),
            ending.usage.calls,
            ending.usage.input_tokens,
            ending.usage.output_tokens,
            synthesis_job_id,
            ending.write_status as WriteStatus,
        )
        .execute(&mut **tx)
        .await?;
        invocations::end_run(tx, self.run_id, ending.report()).await
    }
}

impl Ending {
    /// A job is seen by operators, so it gets the error's code and not its message, which may quote the page.
    fn job_outcome(&self, run_id: Uuid) -> Outcome {
        match (&self.result.error, self.status) {
            (_, RunStatus::Cancelled) => Outcome::Cancelled,
            (None, _) => Outcome::Done(json!({"run_id": run_id})),
            (Some(RunError { code, step, .. }), status) => {
                let place = step.map(|step| format!(" at step {step}")).unwrap_or_default();
                Outcome::GiveUp(format!("{code}: the run ended as {status}{place}"))
            }
        }
    }

    fn report(&self) -> invocations::Report {
        let replayed = self.replayed.as_ref();
        let healed_steps = match replayed {
            Some(Replayed { learned: Some(learned), .. }) if self.is_success() => {
                learned.healed_steps.iter().map(|step| *step as i32).collect()
            }
            _ => Vec::new(),
        };
        invocations::Report {
            success: match self.status {
                // A model may have finished what the workflow that it called could not.
                RunStatus::Succeeded => {
                    Some(self.driver == Some(RunDriver::Workflow) || replayed.is_some_and(|it| it.completed))
                }
                RunStatus::Failed => Some(false),
                _ => None,
            },
            actions_executed: replayed.map(|replayed| replayed.actions_executed),
            error_code: self.result.error.as_ref().map(|error| error.code.to_string()),
            healed_steps,
            refused_step: replayed.and_then(|replayed| replayed.refused_step),
        }
    }
}
