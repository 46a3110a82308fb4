//! A person teaches through the live view. The recorder notes their steps, which become the run's as it ends.

use std::sync::Arc;
use std::time::Duration;

use chrono::Utc;

use super::driver::Finish;
use crate::browser::LiveInput;
use crate::browser::record::{Recording, TypedSecret, mask};
use crate::catalog::wording;
use crate::error::{ErrorCode, Result};
use crate::runs::engine::browser::Purpose;
use crate::runs::engine::context::RunContext;
use crate::runs::engine::failure::persistently;
use crate::runs::engine::journal::Entry;
use crate::runs::engine::live_view::{LivePage, LiveView};
use crate::runs::live::{FinishRecording, LiveState};
use crate::runs::steps::StepRecord;
use crate::runs::{RunError, RunRequest};
use crate::secrets::stored::{self, NewSecret};
use crate::workflow::{ActionType, DemonstratedStep, Demonstration, Snapshot};

struct RecordedPage<'a> {
    context: &'a RunContext<'a>,
    recording: &'a Recording,
}

pub async fn run(context: &mut RunContext<'_>, request: &RunRequest) -> Result<Finish, RunError> {
    let attempt = context.attempt;
    let runs = &attempt.engine.runs;
    let messages = persistently(|| runs.to_workers.read(attempt.tenant.organization_id(), attempt.run_id)).await?;
    context.open_browser(Purpose::Recording, request.locale.as_ref()).await?;
    let recording = Recording::start(context.session(), request.url.as_deref().unwrap_or_default(), drop).await?;

    let page = RecordedPage { context, recording: &recording };
    let view = LiveView::new(attempt, &page, Duration::from_secs(runs.settings.teaching_timeout), context.latest_end());
    let told = tokio::select! {
        told = view.serve(messages) => told,
        () = recording.watch(context.session()) => None,
    };
    let outcome = told.is_none().then(|| "unfinished".to_owned());
    keep(context, recording.finish(context.session()).await, told).await;
    Ok(Finish { answer: None, outcome })
}

impl LivePage for RecordedPage<'_> {
    const MEDIA_TYPE: &'static str = "image/jpeg";

    fn state(&self) -> LiveState {
        let actions = self.recording.actions();
        LiveState {
            controls: self.recording.controls(self.context.session()),
            steps: actions.iter().map(wording::step).collect(),
            has_password: actions.iter().any(|it| it.action_type == ActionType::Type && it.text() == "{{password}}"),
            ..LiveState::default()
        }
    }

    async fn picture(&self) -> Option<String> {
        self.context.session().live_picture().await
    }

    async fn apply(&self, input: LiveInput) -> Result<(), RunError> {
        let context = self.context;
        // So that a recording that is cancelled, or loses its worker, says that it may have changed something.
        context.writes.begin_step(Some(self.recording.step_count() as i32), false).await?;
        let files = context.browser.uploads.fetch(context.attempt, &input.file_ids).await?;
        Ok(self.recording.apply(context.session(), input, &files).await?)
    }
}

/// Journals the steps, and leaves the last state open for the run's `finish`.
async fn keep(context: &mut RunContext<'_>, recorded: Demonstration, told: Option<FinishRecording>) {
    let (task, stored_as) = told.map(|told| (told.task, told.store_password_as)).unzip();
    let (Demonstration { steps, origins, .. }, secrets) = mask(recorded, stored_as.flatten());
    context.summary.told_task = task;
    for mut secret in secrets {
        secret.usage.stored = secret.usage.stored && store(context, &secret, &origins).await;
        context.keyring.give(&secret.usage.name, &secret.value);
        context.keyring.used.push(secret.usage);
    }
    let mut previous_page = None;
    for (number, DemonstratedStep { action, node, before, failed, extracted }) in (1..).zip(steps) {
        let mut page = before.unwrap_or_else(|| Snapshot { url: "about:blank".into(), ..Snapshot::default() });
        context.keyring.redactor.page(&mut page);
        context.page = Arc::new(page);
        let (page, previous_page) = (context.page.clone(), previous_page.replace(context.page.clone()));
        context.evidence.step = Entry { number, page, previous_page, teaches: true, ..Entry::default() };
        if action.action_type == ActionType::Finish {
            return;
        }
        if !failed && let Some(value) = &extracted {
            context.evidence.output.insert(action.text().to_owned(), value.clone());
        }
        let error = failed.then(|| RunError::new(ErrorCode::Undone, "the teacher took this step back"));
        context.evidence.step.record = StepRecord {
            action: Some(action),
            element_id: node,
            extracted,
            error,
            at: Utc::now(),
            ..StepRecord::default()
        };
        context.keyring.redact_step(&mut context.evidence.step.record);
        context.evidence.record_step().await;
    }
}

/// Whether it is stored now. If not, the workflow asks for it, and what was taught is not lost.
async fn store(context: &RunContext<'_>, secret: &TypedSecret, visited: &[String]) -> bool {
    let runs = &context.attempt.engine.runs;
    let store = || async {
        let origins = secret.origin.clone().map_or_else(|| visited.to_vec(), |origin| vec![origin]);
        let new = NewSecret { kind: Default::default(), value: secret.value.clone().into(), username: None, origins };
        let mut tx = runs.db.begin(context.attempt.tenant).await?;
        stored::require_free_name(&mut tx, &secret.usage.name).await?;
        stored::put(&mut tx, &runs.cipher, &secret.usage.name, new).await?;
        tx.commit().await
    };
    persistently(store)
        .await
        .inspect_err(|error| tracing::warn!(code = error.code.as_str(), "cannot store a password"))
        .is_ok()
}
