//! A person teaches through the live view. The recorder notes their steps, which become the run's as it ends.

use std::sync::Arc;
use std::time::Duration;

use chrono::Utc;

use super::Finish;
use crate::browser::LiveInput;
use crate::browser::record::{Recording, TypedSecret, mask};
use crate::catalog::wording;
use crate::runs::engine::failure::persistently;
use crate::runs::engine::journal::Entry;
use crate::runs::engine::live_view::{LivePage, LiveView};
use crate::runs::engine::stage::Stage;
use crate::runs::live::{FinishRecording, LiveState};
use crate::runs::steps::StepRecord;
use crate::runs::{RunError, RunRequest};
use crate::secrets::stored::{self, NewSecret};
use crate::workflow::{ActionType, DemonstratedStep, Demonstration, Snapshot};

struct RecordedPage<'a> {
    stage: &'a Stage<'a>,
    recording: &'a Recording,
}

pub async fn run(stage: &mut Stage<'_>, request: &RunRequest) -> Result<Finish, RunError> {
    let attempt = stage.attempt;
    let runs = &attempt.engine.runs;
    let messages = persistently(|| runs.to_workers.read(attempt.tenant.organization_id(), attempt.run_id)).await?;
    stage.open_browser(None, request.locale.as_ref()).await?;
    let recording = Recording::start(stage.session(), request.url.as_deref().unwrap_or_default(), drop).await?;

    let page = RecordedPage { stage, recording: &recording };
    let view = LiveView::new(attempt, &page, Duration::from_secs(runs.settings.teaching_timeout), stage.latest_end);
    let told = tokio::select! {
        told = view.serve(messages) => told,
        () = recording.watch(stage.session()) => None,
    };
    let outcome = told.is_none().then(|| "unfinished".to_owned());
    keep(stage, recording.finish(stage.session()).await, told).await;
    Ok(Finish { answer: None, outcome })
}

impl LivePage for RecordedPage<'_> {
    const MEDIA_TYPE: &'static str = "image/jpeg";

    fn state(&self) -> LiveState {
        let actions = self.recording.actions();
        LiveState {
            controls: self.recording.controls(self.stage.session()),
            steps: actions.iter().map(wording::step).collect(),
            has_password: actions.iter().any(|it| it.action_type == ActionType::Type && it.text() == "{{password}}"),
            ..LiveState::default()
        }
    }

    async fn picture(&self) -> Option<String> {
        self.stage.session().live_picture().await
    }

    async fn apply(&self, input: LiveInput) -> Result<(), RunError> {
        let stage = self.stage;
        // So that a recording that is cancelled, or loses its worker, says that it may have changed something.
        stage.writes.begin_step(Some(self.recording.step_count() as i32), false).await?;
        let files = stage.uploads.fetch(stage.attempt, &input.file_ids).await?;
        Ok(self.recording.apply(stage.session(), input, &files).await?)
    }
}

/// Journals the steps, and leaves the last state open for the run's `finish`.
async fn keep(stage: &mut Stage<'_>, recorded: Demonstration, told: Option<FinishRecording>) {
    let (task, stored_as) = told.map(|told| (told.task, told.store_password_as)).unzip();
    let (Demonstration { steps, origins, .. }, secrets) = mask(recorded, stored_as.flatten());
    stage.told_task = task;
    for mut secret in secrets {
        secret.usage.stored = secret.usage.stored && store(stage, &secret, &origins).await;
        stage.keyring.give(&secret.usage.name, &secret.value);
        stage.keyring.used.push(secret.usage);
    }
    let mut previous_page = None;
    for (number, DemonstratedStep { action, node, before, failed, extracted }) in (1..).zip(steps) {
        let mut page = before.unwrap_or_else(|| Snapshot { url: "about:blank".into(), ..Snapshot::default() });
        stage.keyring.redactor.page(&mut page);
        stage.page = Arc::new(page);
        let (page, previous_page) = (stage.page.clone(), previous_page.replace(stage.page.clone()));
        stage.step = Entry { number, page, previous_page, teaches: true, ..Entry::default() };
        if action.action_type == ActionType::Finish {
            return;
        }
        if let Some(value) = extracted.clone().filter(|_| !failed) {
            stage.output.insert(action.text().to_owned(), value);
        }
        let error = failed.then(|| RunError::new("undone", "the teacher took this step back"));
        stage.step.record = StepRecord {
            action: Some(action),
            element_id: node,
            extracted,
            error,
            at: Utc::now(),
            ..StepRecord::default()
        };
        stage.keyring.redact_step(&mut stage.step.record);
        stage.journal.record(&stage.step).await;
    }
}

/// Whether it is stored now. If not, the workflow asks for it, and what was taught is not lost.
async fn store(stage: &Stage<'_>, secret: &TypedSecret, visited: &[String]) -> bool {
    let runs = &stage.attempt.engine.runs;
    let store = || async {
        let origins = secret.origin.clone().map_or_else(|| visited.to_vec(), |origin| vec![origin]);
        let new = NewSecret { kind: Default::default(), value: secret.value.clone().into(), username: None, origins };
        let mut tx = runs.db.begin(stage.attempt.tenant).await?;
        stored::require_free_name(&mut tx, &secret.usage.name).await?;
        stored::put(&mut tx, &runs.cipher, &secret.usage.name, new).await?;
        tx.commit().await
    };
    persistently(store).await.inspect_err(|error| tracing::warn!(code = error.code, "cannot store a password")).is_ok()
}
