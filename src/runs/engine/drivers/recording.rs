//! A person teaches through the live view. The recorder notes their steps, which become the run's as it ends.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;

use chrono::Utc;
use tokio::sync::watch;
use tokio::time::{Instant, timeout, timeout_at};

use super::Finish;
use crate::browser::record::{LiveInput, Recording, TypedSecret, mask};
use crate::catalog::wording;
use crate::runs::engine::failure::persistently;
use crate::runs::engine::journal::Entry;
use crate::runs::engine::stage::Stage;
use crate::runs::live::{FinishRecording, LiveEvent, LiveState, Reader, ToWorker, WATCHED_FOR};
use crate::runs::steps::StepRecord;
use crate::runs::{RunError, RunRequest};
use crate::secrets::stored::{self, NewSecret};
use crate::workflow::{ActionType, DemonstratedStep, Demonstration, Snapshot};

/// Between two pictures of a page that moves by itself, and of one at rest.
const MOVING: Duration = Duration::from_millis(30);
const AT_REST: Duration = Duration::from_millis(500);
/// Of the run's own time limit, this share is kept for storing the steps.
const TIME_TO_CLOSE: f64 = 0.05;

/// What is known of the person at the other end.
struct Teacher {
    watches_until: Instant,
    /// The picture that they last said they had.
    picture: Option<u64>,
    ends_at: Instant,
    objection: Option<String>,
}

struct Lesson<'a> {
    stage: &'a Stage<'a>,
    recording: &'a Recording,
    teacher: watch::Sender<Teacher>,
    pause: Duration,
    latest_end: Instant,
}

pub async fn run(stage: &mut Stage<'_>, request: &RunRequest) -> Result<Finish, RunError> {
    let attempt = stage.attempt;
    let runs = &attempt.engine.runs;
    let latest_end = Instant::now() + runs.settings.run_timeout().mul_f64(1.0 - TIME_TO_CLOSE);
    let messages = persistently(|| runs.to_workers.read(attempt.tenant.organization_id(), attempt.run_id)).await?;
    stage.open_browser(None, request.locale.as_ref()).await?;
    let recording = Recording::start(stage.session(), request.url.as_deref().unwrap_or_default(), drop).await?;

    let pause = Duration::from_secs(runs.settings.teaching_timeout);
    let ends_at = latest_end.min(Instant::now() + pause);
    let teacher =
        watch::Sender::new(Teacher { watches_until: Instant::now(), picture: None, ends_at, objection: None });
    let lesson = Lesson { stage, recording: &recording, teacher, pause, latest_end };
    let told = tokio::select! {
        told = lesson.take_input(messages) => told,
        () = lesson.show() => None,
        () = recording.watch(stage.session()) => None,
    };
    let outcome = told.is_none().then(|| "unfinished".to_owned());
    keep(stage, recording.finish(stage.session()).await, told).await;
    Ok(Finish { answer: None, outcome })
}

impl Lesson<'_> {
    /// `None` if the time ran out.
    async fn take_input(&self, mut messages: Reader) -> Option<FinishRecording> {
        loop {
            let ends_at = self.teacher.borrow().ends_at;
            match timeout_at(ends_at, messages.next()).await.ok()? {
                ToWorker::Finish(told) => return Some(told),
                ToWorker::Watch(picture) => self.teacher.send_modify(|teacher| {
                    (teacher.watches_until, teacher.picture) = (Instant::now() + WATCHED_FOR, picture);
                }),
                ToWorker::Inputs(inputs) => {
                    let objection = self.apply(inputs).await.err().map(|error| error.message);
                    let ends_at = self.latest_end.min(Instant::now() + self.pause);
                    self.teacher.send_modify(|teacher| (teacher.ends_at, teacher.objection) = (ends_at, objection));
                }
            }
        }
    }

    async fn apply(&self, inputs: Vec<LiveInput>) -> Result<(), RunError> {
        let stage = self.stage;
        for input in inputs {
            // So that a recording that is cancelled, or loses its worker, says that it may have changed something.
            stage.writes.begin_step(Some(self.recording.step_count() as i32), false).await?;
            let files = stage.uploads.fetch(stage.attempt, &input.file_ids).await?;
            self.recording.apply(stage.session(), input, &files).await?;
        }
        Ok(())
    }

    /// Sends the state and the picture whenever they differ, while the teacher watches. Never returns.
    async fn show(&self) {
        let (attempt, hasher) = (self.stage.attempt, RandomState::new());
        let (mut news, mut shown_state) = (self.teacher.subscribe(), LiveState::default());
        let mut shown: Option<(u64, Instant)> = None;
        loop {
            drop(news.wait_for(|teacher| teacher.watches_until > Instant::now()).await);
            let state = self.state();
            if state != shown_state {
                attempt.show(&LiveEvent::State(Box::new(state.clone()))).await;
                shown_state = state;
            }
            if let Some(data) = self.recording.picture(self.stage.session()).await {
                let id = hasher.hash_one(&data);
                // A viewer that has just come, or fell behind, lacks a picture that was sent before.
                let has_it = |(sent, at): (u64, Instant)| {
                    sent == id && (self.teacher.borrow().picture == Some(id) || at.elapsed() < AT_REST * 2)
                };
                if !shown.is_some_and(has_it) {
                    attempt.show(&LiveEvent::Picture { id, media_type: "image/jpeg".into(), data }).await;
                    shown = Some((id, Instant::now()));
                }
            }
            let is_moving = shown.is_some_and(|(_, at)| at.elapsed() < AT_REST);
            timeout(if is_moving { MOVING } else { AT_REST }, news.changed()).await.ok();
        }
    }

    fn state(&self) -> LiveState {
        let (actions, controls) = (self.recording.actions(), self.recording.controls(self.stage.session()));
        let teacher = self.teacher.borrow();
        LiveState {
            controls,
            steps: actions.iter().map(wording::step).collect(),
            has_password: actions.iter().any(|it| it.action_type == ActionType::Type && it.text() == "{{password}}"),
            objection: teacher.objection.clone(),
            seconds_left: teacher.ends_at.saturating_duration_since(Instant::now()).as_secs(),
            can_stay: teacher.ends_at < self.latest_end,
        }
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
