//! A run's last state, and what its end amounts to.

use std::mem::take;
use std::time::Duration;

use tokio::time::timeout;

use super::Attempt;
use super::drivers::Finish;
use super::ending::{Ending, Replayed};
use super::failure::persistently;
use super::stage::{Deed, Stage};
use crate::browser::Troubles;
use crate::error::Result;
use crate::runs::steps::screenshot_url;
use crate::runs::{RunDriver, RunError, RunRequest, RunResult, RunStatus, Screenshots, WriteStatus};
use crate::workflow::{Action, ActionType};

/// A page that has hung is not waited for a second time.
const LAST_LOOK: Duration = Duration::from_secs(5);

impl Stage<'_> {
    /// Records the last state. `driven` is `None` for a run that was cancelled.
    pub async fn close(&mut self, driven: Option<Result<Finish, RunError>>, mut request: RunRequest) -> Ending {
        if let Some(postponement) = self.postponement {
            return Ending::postponed(postponement);
        }
        let driven = match driven {
            Some(Ok(finish)) => Some(self.record_finish(&finish).await.map(|()| finish)),
            Some(Err(error)) => Some(Err(self.record_failure(error).await)),
            None => None,
        };
        let troubles = self.fall_silent();
        self.writes.note_refused(troubles.refused_writes);
        let mut ending = match driven {
            None => self.cancellation(),
            Some(Ok(Finish { outcome, .. })) => self.success(outcome),
            Some(Err(error)) => self.failure(error, &troubles, &request),
        };
        if ending.write_status == WriteStatus::Unwritten && self.replayed.iter().any(|it| it.finished_turns > 0) {
            ending.write_status = WriteStatus::Written;
        }
        // What the portal is still working on in this session must not meet the next run's record.
        ending.spoils_session = !ending.is_success() && (troubles.has_open_request || self.has_stale_login(&troubles));
        self.journal.flush().await;
        if self.keyring.learned_late
            && let Err(error) = persistently(|| self.redact_earlier_steps()).await
        {
            tracing::error!(error = error.report(), "cannot take a secret out of earlier steps");
        }
        let succeeded = ending.is_success();
        let is_untold = self.driver == Some(RunDriver::Recording) && self.told_task.is_none();
        ending.learn = succeeded && request.learn && self.driver != Some(RunDriver::Workflow) && !is_untold;
        if self.told_task.is_some() || !self.keyring.names().is_empty() {
            request.task = self.told_task.take().or(request.task);
            ending.cleaned_request = self.without_secrets(request, succeeded);
        }
        let (output, downloads, secrets) =
            (take(&mut self.output), take(&mut self.downloads), take(&mut self.keyring.used));
        let (origins, wrote_earlier) = (self.origins_used(), self.writes.ledger().wrote_earlier());
        let is_healed =
            |replayed: &&mut Replayed| replayed.learned.as_ref().is_some_and(|it| !it.healed_steps.is_empty());
        let handover = self
            .replayed
            .as_mut()
            .filter(|it| succeeded && !it.had_manual_use && !is_healed(it))
            .and_then(|it| it.handover.take());
        let result = RunResult { output, downloads, secrets, origins, wrote_earlier, handover, ..ending.result };
        Ending {
            result,
            driver: self.driver,
            usage: take(&mut self.usage),
            replayed: self.replayed.take(),
            snooze: self.snooze,
            visit: self.visit.take(),
            is_void: self.writes.ledger().is_void(),
            ..ending
        }
    }

    /// A run that did not succeed keeps its request whole, for a retry, and only shows its task without secrets.
    fn without_secrets(&self, mut request: RunRequest, succeeded: bool) -> Option<RunRequest> {
        let mut shown = request.task.clone();
        shown.iter_mut().for_each(|task| self.keyring.redactor.task(task));
        if !succeeded {
            return (shown != request.task).then_some(RunRequest { shown_task: shown, ..request });
        }
        // By its value too, since a secret may have come under an alias.
        let secrets = self.keyring.redactor.values();
        request.params.retain(|name, value| !self.keyring.has(name) && !secrets.iter().any(|secret| value == secret));
        Some(RunRequest { task: shown, shown_task: None, ..request })
    }

    fn success(&self, outcome: Option<String>) -> Ending {
        let ledger = self.writes.ledger();
        let learned = self.replayed.as_ref().and_then(|replayed| replayed.learned.as_ref());
        let writes = |action: &Action| action.expect.as_ref().is_some_and(|expect| expect.writes);
        let write_status = match (ledger.may_have_written(), learned) {
            (None, _) => WriteStatus::Unwritten,
            // Its steps had no witness, and have one now.
            (Some(_), Some(learned)) if !learned.actions.iter().any(writes) => WriteStatus::Unwritten,
            (Some(_), None) if !ledger.has_sent() => WriteStatus::Unknown,
            (Some(_), _) => WriteStatus::Written,
        };
        Ending { outcome, write_status, ..Ending::new(RunStatus::Succeeded) }
    }

    fn cancellation(&self) -> Ending {
        match self.writes.ledger().may_have_written() {
            None => Ending::new(RunStatus::Cancelled),
            Some(step) => Ending {
                status: RunStatus::Cancelled,
                ..Ending::failed(RunError::cancelled_after(step)).needing_review()
            },
        }
    }

    fn failure(&self, error: RunError, troubles: &Troubles, request: &RunRequest) -> Ending {
        let (ledger, passing_fault) = (self.writes.ledger(), self.passing_fault(&error, troubles, request));
        let Some(wrote_at_step) = ledger.may_have_written() else {
            return Ending { passing_fault, ..Ending::failed(error) };
        };
        if error.is_interruption() {
            return Ending::failed(RunError::interrupted(Some(wrote_at_step))).needing_review();
        }
        // A model or a caller has seen the answers to its own writes, if they came.
        let is_replay = self.replayed.as_ref().is_some_and(|replayed| !replayed.completed);
        // Without a witness, a GET that got no answer may be the write.
        let is_blind_and_open = !ledger.has_sent() && troubles.has_open_request;
        let is_open = if is_replay { ledger.is_open() || is_blind_and_open } else { troubles.has_open_write };
        let was_proven = is_replay && ledger.has_sent() && error.step > Some(wrote_at_step);
        let write_status = if was_proven { WriteStatus::Written } else { WriteStatus::Unknown };
        let ending = Ending { passing_fault, write_status, ..Ending::failed(error) };
        if is_open { ending.needing_review() } else { ending }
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

    async fn record_failure(&mut self, error: RunError) -> RunError {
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
        error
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
