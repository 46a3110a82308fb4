//! The end of a run: its last state, and one fenced transaction for the run, its job and what follows from it.

use std::mem::take;
use std::time::Duration;

use legwork_jobs::{Outcome, Synthesis};
use serde_json::json;
use tokio::time::timeout;
use uuid::Uuid;

use super::Attempt;
use super::drivers::Finish;
use super::failure::persistently;
use super::stage::{Deed, Stage};
use crate::catalog::{self, invocations};
use crate::error::Result;
use crate::model::Usage;
use crate::runs::steps::screenshot_url;
use crate::runs::{RunDriver, RunError, RunRequest, RunResult, RunStatus, Screenshots, batches};
use crate::secrets::logins::SignIn;
use crate::workflow::replay::Learned;
use crate::workflow::{Action, ActionType, Values};

/// A page that has hung is not waited for a second time.
const LAST_LOOK: Duration = Duration::from_secs(5);

/// How the workflow that a run followed has fared.
#[derive(Default)]
pub struct Replayed {
    pub workflow_id: Uuid,
    pub version: i32,
    pub actions_executed: i32,
    pub refused_step: Option<i32>,
    /// The values of that step, for the slots of whoever takes over.
    pub values: Values,
    pub completed: bool,
    pub learned: Option<Learned>,
}

pub struct Ending {
    status: RunStatus,
    driver: Option<RunDriver>,
    outcome: Option<String>,
    result: RunResult,
    usage: Usage,
    replayed: Option<Replayed>,
    learn: bool,
    /// The portal refused every write that was noted, so the run is safe to repeat.
    is_void: bool,
    snooze: Option<Duration>,
    /// The request without the secrets that were in its task.
    cleaned_request: Option<RunRequest>,
}

impl Ending {
    fn new(status: RunStatus) -> Self {
        let (result, usage) = Default::default();
        Self {
            status,
            driver: None,
            outcome: None,
            result,
            usage,
            replayed: None,
            learn: false,
            is_void: false,
            snooze: None,
            cleaned_request: None,
        }
    }

    pub fn failed(error: RunError) -> Self {
        Self { result: RunResult { error: Some(error), ..RunResult::default() }, ..Self::new(RunStatus::Failed) }
    }

    pub fn is_success(&self) -> bool {
        self.status == RunStatus::Succeeded
    }

    pub fn needing_review(self) -> Self {
        Self { status: RunStatus::NeedsReview, ..self }
    }
}

impl Stage<'_> {
    /// Records the last state. `driven` is `None` for a run that was cancelled.
    pub async fn close(&mut self, driven: Option<Result<Finish, RunError>>, mut request: RunRequest) -> Ending {
        let driven = match driven {
            Some(Ok(finish)) => Some(self.record_finish(&finish).await.map(|()| finish)),
            other => other,
        };
        let mut ending = match driven {
            None => Ending::new(RunStatus::Cancelled),
            Some(Ok(Finish { outcome, .. })) => Ending { outcome, ..Ending::new(RunStatus::Succeeded) },
            Some(Err(error)) => self.record_failure(error).await,
        };
        // Should this fail, the turn lapses by itself.
        let _ = self.end_turn(SignIn::Abandoned).await;
        self.journal.flush().await;
        if self.keyring.learned_late
            && let Err(error) = persistently(|| self.redact_earlier_steps()).await
        {
            tracing::error!(error = error.report(), "cannot take a secret out of earlier steps");
        }
        let succeeded = ending.is_success();
        ending.learn = succeeded && request.learn && self.driver != Some(RunDriver::Workflow);
        // A run that failed keeps its request whole, for a retry.
        if succeeded && !self.keyring.names().is_empty() {
            request.task.iter_mut().for_each(|task| self.keyring.redactor.task(task));
            request.params.retain(|name, _| !self.keyring.has(name));
            ending.cleaned_request = Some(request);
        }
        let (output, downloads, secrets) =
            (take(&mut self.output), take(&mut self.downloads), take(&mut self.keyring.used));
        let (origins, wrote_earlier) = (self.origins_used(), self.writes.ledger().wrote_earlier());
        let result = RunResult { output, downloads, secrets, origins, wrote_earlier, ..ending.result };
        Ending {
            result,
            driver: self.driver,
            usage: take(&mut self.usage),
            replayed: self.replayed.take(),
            snooze: self.snooze,
            ..ending
        }
    }

    async fn record_finish(&mut self, finish: &Finish) -> Result<(), RunError> {
        let mut answer = finish.answer.clone().filter(|answer| !answer.is_empty());
        if let Some(answer) = &mut answer {
            self.keyring.redactor.text(answer);
            self.output.entry("answer").or_insert(answer.clone().into());
        }
        // The task is done, and stays done if its last picture cannot be taken.
        let last_look = async {
            // A teacher may have waited for an autosave, which the page that it was last shown does not have.
            if self.driver != Some(RunDriver::Workflow) && self.page.activity.is_deferring {
                self.observe().await?;
            }
            self.capture(self.screenshots).await
        };
        if let Err(error) = last_look.await {
            tracing::warn!(code = error.code, "cannot capture the last state");
        }
        self.record_action(&Deed {
            action: Action::new(ActionType::Finish, None, answer.as_deref()),
            ..Deed::default()
        })
        .await;
        self.keep_downloads().await
    }

    async fn record_failure(&mut self, error: RunError) -> Ending {
        let wrote_at_step = self.writes.ledger().may_have_written();
        if error.is_interruption() && wrote_at_step.is_some() {
            return Ending::failed(RunError::interrupted(wrote_at_step)).needing_review();
        }
        let mut error = self.keyring.redact_error(error);
        if !error.is_fatal() && !self.page.url.is_empty() {
            let look = async {
                let _ = self.perceive(&[]).await;
                self.capture(Screenshots::EveryStep).await
            };
            if matches!(timeout(LAST_LOOK, look).await, Ok(Ok(()))) {
                error.screenshot_url = Some(screenshot_url(self.attempt.run_id, self.step.number).into());
                self.step.record.error = Some(error.clone());
                self.journal.record(&self.step).await;
            }
            let _ = timeout(LAST_LOOK, self.keep_downloads()).await;
        }
        let ledger = self.writes.ledger();
        let ending = Ending { is_void: ledger.is_void(), ..Ending::failed(error) };
        // A model or a caller has seen the answers to its own writes.
        let is_replay = self.replayed.as_ref().is_some_and(|replayed| !replayed.completed);
        if is_replay && ledger.is_open() { ending.needing_review() } else { ending }
    }

    async fn redact_earlier_steps(&self) -> Result<()> {
        let Attempt { engine, tenant, run_id, .. } = self.attempt;
        let mut tx = engine.runs.db.begin(tenant).await?;
        let mut steps = engine.runs.read_steps(&mut tx, run_id).await?;
        for step in &mut steps {
            self.keyring.redact_step(&mut step.record);
            step.page.iter_mut().for_each(|page| self.keyring.redactor.page(page));
        }
        engine.runs.write_steps(&mut tx, run_id, &steps).await?;
        tx.commit().await
    }
}

impl Attempt<'_> {
    pub async fn end(self, ending: Ending) -> Result<Outcome> {
        let error = ending.result.error.as_ref();
        if let Some(error) = error.filter(|_| ending.status == RunStatus::Failed && !self.job.is_last_attempt()) {
            if let Some(delay) = ending.snooze {
                return Ok(Outcome::Snooze(delay));
            }
            if error.is_interruption() {
                return Ok(Outcome::Retry(format!("{}: {}", error.code, error.message)));
            }
        }
        persistently(|| self.write_ending(&ending)).await?;
        tracing::info!(status = %ending.status, code = error.map(|error| &error.code), "the run has ended");
        Ok(Outcome::Recorded)
    }

    async fn write_ending(self, ending: &Ending) -> Result<()> {
        let (runs, organization_id) = (&self.engine.runs, self.tenant.organization_id());
        let error = ending.result.error.as_ref();
        let mut tx = runs.db.begin(self.tenant).await?;
        if !self.job.hold(&mut tx).await? {
            return Ok(());
        }
        if let Some(Replayed { workflow_id, version, learned: Some(learned), .. }) = &ending.replayed
            && ending.is_success()
            && let Some(healed) =
                catalog::heal(&mut tx, *workflow_id, *version, learned.actions.clone(), &learned.summary).await?
        {
            batches::take_version(&mut tx, self.run_id, *version, healed).await?;
        }
        let mut synthesis_job_id = None;
        if ending.learn {
            let synthesis = Synthesis { run_id: self.run_id, save: true };
            synthesis_job_id = Some(legwork_jobs::enqueue(&mut tx, self.tenant.owner(), &synthesis).await?);
        }
        sqlx::query!(
            "UPDATE runs SET status = $2, driver = coalesce($3, driver), workflow_version = coalesce($4, workflow_version),
                 result = $5, request = coalesce($6, request), outcome = $7, error_code = $8, error_step = $9,
                 model_calls = model_calls + $10, input_tokens = input_tokens + $11, output_tokens = output_tokens + $12,
                 synthesis_job_id = $13, question = NULL, decision = NULL, ended_at = now()
             WHERE id = $1",
            self.run_id,
            ending.status as RunStatus,
            ending.driver as Option<RunDriver>,
            ending.replayed.as_ref().map(|replayed| replayed.version),
            runs.cipher.seal_json(organization_id, &ending.result),
            ending.cleaned_request.as_ref().map(|request| runs.cipher.seal_json(organization_id, request)),
            ending.outcome,
            error.map(|error| &error.code),
            error.and_then(|error| error.step),
            ending.usage.calls,
            ending.usage.input_tokens,
            ending.usage.output_tokens,
            synthesis_job_id,
        )
        .execute(&mut *tx)
        .await?;
        if ending.is_void {
            legwork_jobs::admin::forget_write(&mut tx, self.job.id).await?;
        }
        invocations::end_run(&mut tx, self.run_id, ending.report()).await?;
        if self.job.finish(&mut tx, ending.job_outcome(self.run_id)).await? {
            legwork_jobs::notify(&mut *tx, self.run_id).await?;
            tx.commit().await?;
        }
        Ok(())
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
        let healed = replayed.and_then(|replayed| replayed.learned.as_ref()).filter(|_| self.is_success());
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
            error_code: self.result.error.as_ref().map(|error| error.code.clone()),
            healed_steps: healed.iter().flat_map(|learned| &learned.healed_steps).map(|step| *step as i32).collect(),
            refused_step: replayed.and_then(|replayed| replayed.refused_step),
        }
    }
}
