//! A run's last state, and what its end amounts to.

use std::mem::take;
use std::time::Duration;

use tokio::time::timeout;

use super::attempt::Attempt;
use super::attempting::observe;
use super::context::RunContext;
use super::drivers::Finish;
use super::ending::Ending;
use super::failure::persistently;
use super::performing::{ResolvedAction, record_action};
use super::retrying::passing_fault;
use crate::browser::Troubles;
use crate::error::Result;
use crate::runs::steps::screenshot_url;
use crate::runs::{RunDriver, RunError, RunRequest, RunResult, RunStatus, Screenshots, WriteStatus};
use crate::workflow::{Action, ActionType};

/// A page that has hung is not waited for a second time.
const LAST_CAPTURE: Duration = Duration::from_secs(5);

/// Records the last state. `driven` is `None` for a run that was cancelled.
pub async fn close(
    context: &mut RunContext<'_>,
    driven: Option<Result<Finish, RunError>>,
    mut request: RunRequest,
) -> Ending {
    if let Some(postponement) = context.replay.entrance.postponement {
        return Ending::postponed(postponement);
    }
    let driven = match driven {
        Some(Ok(finish)) => Some(record_finish(context, &finish).await.map(|()| finish)),
        Some(Err(error)) => Some(Err(record_failure(context, error).await)),
        None => None,
    };
    let troubles = context.browser.fall_silent();
    context.writes.note_refused(troubles.refused_writes);
    let mut ending = match driven {
        None => cancellation(context),
        Some(Ok(Finish { outcome, .. })) => success(context, outcome),
        Some(Err(error)) => failure(context, error, &troubles, &request),
    };
    if ending.write_status == WriteStatus::Unwritten && context.replay.replayed.iter().any(|it| it.finished_turns > 0) {
        ending.write_status = WriteStatus::Written;
    }
    // What the portal is still working on in this session must not meet the next run's record.
    ending.spoils_session =
        !ending.is_success() && (troubles.has_open_request || context.replay.has_stale_login(&troubles));
    context.evidence.journal.flush().await;
    if context.keyring.learned_late
        && let Err(error) = persistently(|| redact_earlier_steps(context)).await
    {
        tracing::error!(error = error.report(), "cannot take a secret out of earlier steps");
    }
    let succeeded = ending.is_success();
    let is_untold = context.summary.driver == Some(RunDriver::Recording) && context.summary.told_task.is_none();
    ending.learn = succeeded && request.learn && context.summary.driver != Some(RunDriver::Workflow) && !is_untold;
    if context.summary.told_task.is_some() || !context.keyring.names().is_empty() {
        request.task = context.summary.told_task.take().or(request.task);
        ending.cleaned_request = without_secrets(context, request, succeeded);
    }
    let (output, downloads, secrets) =
        (take(&mut context.evidence.output), take(&mut context.evidence.downloads), take(&mut context.keyring.used));
    let (origins, wrote_earlier) = (context.browser.origins_used(), context.writes.ledger().wrote_earlier());
    let handover = match &mut context.replay.replayed {
        Some(replayed) if succeeded && !replayed.had_manual_use && !replayed.is_healed() => replayed.handover.take(),
        _ => None,
    };
    let result = RunResult { output, downloads, secrets, origins, wrote_earlier, handover, ..ending.result };
    Ending {
        result,
        driver: context.summary.driver,
        usage: take(&mut context.summary.usage),
        replayed: context.replay.replayed.take(),
        snooze: context.summary.snooze,
        visit: context.replay.entrance.visit.take(),
        is_void: context.writes.ledger().is_void(),
        ..ending
    }
}

/// A run that did not succeed keeps its request whole, for a retry, and only shows its task without secrets.
fn without_secrets(context: &RunContext<'_>, mut request: RunRequest, succeeded: bool) -> Option<RunRequest> {
    let mut shown = request.task.clone();
    shown.iter_mut().for_each(|task| context.keyring.redactor.task(task));
    if !succeeded {
        return (shown != request.task).then_some(RunRequest { shown_task: shown, ..request });
    }
    // A secret is dropped by its value too, since it may have come under an alias.
    let secrets = context.keyring.redactor.values();
    request.params.retain(|name, value| !context.keyring.has(name) && !secrets.iter().any(|secret| value == secret));
    Some(RunRequest { task: shown, shown_task: None, ..request })
}

fn success(context: &RunContext<'_>, outcome: Option<String>) -> Ending {
    let ledger = context.writes.ledger();
    let learned = context.replay.replayed.as_ref().and_then(|replayed| replayed.learned.as_ref());
    let writes = |action: &Action| action.expect.as_ref().is_some_and(|expect| expect.writes);
    let write_status = match (ledger.may_have_written(), learned) {
        (None, _) => WriteStatus::Unwritten,
        // A step without a witness was presumed to write, and the witnesses learned in this run show that none does.
        (Some(_), Some(learned)) if !learned.actions.iter().any(writes) => WriteStatus::Unwritten,
        (Some(_), None) if !ledger.has_sent() => WriteStatus::Unknown,
        (Some(_), _) => WriteStatus::Written,
    };
    Ending { outcome, write_status, ..Ending::new(RunStatus::Succeeded) }
}

fn cancellation(context: &RunContext<'_>) -> Ending {
    match context.writes.ledger().may_have_written() {
        None => Ending::new(RunStatus::Cancelled),
        Some(step) => {
            Ending { status: RunStatus::Cancelled, ..Ending::failed(RunError::cancelled_after(step)).needing_review() }
        }
    }
}

fn failure(context: &RunContext<'_>, error: RunError, troubles: &Troubles, request: &RunRequest) -> Ending {
    let (ledger, passing_fault) = (context.writes.ledger(), passing_fault(context, &error, troubles, request));
    let Some(wrote_at_step) = ledger.may_have_written() else {
        return Ending { passing_fault, ..Ending::failed(error) };
    };
    if error.is_interruption() {
        return Ending::failed(RunError::interrupted(Some(wrote_at_step))).needing_review();
    }
    // A model or a caller has seen the answers to its own writes, if they came.
    let is_replay = context.replay.replayed.as_ref().is_some_and(|replayed| !replayed.completed);
    // Without a witness, a GET that got no answer may be the write.
    let is_blind_and_open = !ledger.has_sent() && troubles.has_open_request;
    let is_open = if is_replay { ledger.is_open() || is_blind_and_open } else { troubles.has_open_write };
    let was_proven = is_replay && ledger.has_sent() && error.step > Some(wrote_at_step);
    let write_status = if was_proven { WriteStatus::Written } else { WriteStatus::Unknown };
    let ending = Ending { passing_fault, write_status, ..Ending::failed(error) };
    if is_open { ending.needing_review() } else { ending }
}

async fn record_finish(context: &mut RunContext<'_>, finish: &Finish) -> Result<(), RunError> {
    let mut answer = finish.answer.clone().filter(|answer| !answer.is_empty());
    if let Some(answer) = &mut answer {
        context.keyring.redactor.text(answer);
        context.evidence.output.entry("answer").or_insert(answer.clone().into());
    }
    // The task is done, and stays done if its last picture cannot be taken.
    let last_capture = async {
        // A teacher may have waited for an autosave, which the page that it was last shown does not have.
        if context.summary.driver != Some(RunDriver::Workflow) && context.page.activity.is_deferring {
            observe(context).await?;
        }
        context.capture(context.evidence.screenshots).await
    };
    if let Err(error) = last_capture.await {
        tracing::warn!(code = error.code.as_str(), "cannot capture the last state");
    }
    record_action(
        context,
        &ResolvedAction {
            action: Action::new(ActionType::Finish, None, answer.as_deref()),
            ..ResolvedAction::default()
        },
    )
    .await;
    context.keep_downloads().await
}

async fn record_failure(context: &mut RunContext<'_>, error: RunError) -> RunError {
    let mut error = context.keyring.redact_error(error);
    if !error.is_fatal() && !context.page.url.is_empty() {
        let capture = async {
            let _ = context.perceive(&[]).await;
            context.capture(Screenshots::EveryStep).await
        };
        if matches!(timeout(LAST_CAPTURE, capture).await, Ok(Ok(()))) {
            error.screenshot_url = Some(screenshot_url(context.attempt.run_id, context.evidence.step.number).into());
            context.evidence.step.record.error = Some(error.clone());
            context.evidence.record_step().await;
        }
        let _ = timeout(LAST_CAPTURE, context.keep_downloads()).await;
    }
    error
}

async fn redact_earlier_steps(context: &RunContext<'_>) -> Result<()> {
    let Attempt { engine, tenant, run_id, .. } = context.attempt;
    let mut tx = engine.runs.db.begin(tenant).await?;
    let mut steps = engine.runs.read_steps(&mut tx, run_id).await?;
    for step in &mut steps {
        context.keyring.redact_step(&mut step.record);
        step.page.iter_mut().for_each(|page| context.keyring.redactor.page(page));
    }
    engine.runs.write_steps(&mut tx, run_id, &steps).await?;
    tx.commit().await
}

/// After a run that succeeded: leaves its browser to the next one.
pub async fn hand_on_browser(context: &mut RunContext<'_>) {
    let job = context.attempt.job.id;
    let stays_open = match context.replay.itinerary.take() {
        Some(itinerary) => itinerary.conclude(job, context.session()).await,
        None => false,
    };
    context.browser.leave(stays_open.then_some(job));
}
