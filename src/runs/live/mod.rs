//! The live view of a run: its pictures go to whoever watches, and a person's input comes back.

mod relay;

use std::time::Duration;

use futures::{Stream, stream};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, MissedTickBehavior};
use uuid::Uuid;

pub(super) use self::relay::{Reader, Relay};
use super::{Run, RunDriver, RunStatus, Runs, submitting};
use crate::browser::{LiveControls, LiveInput};
use crate::error::{Error, ErrorCode, Result};
use crate::secrets::stored;
use crate::tenancy::Tenant;
use crate::workflow::validation;

/// How often a viewer says that it is there.
const HEARTBEAT: Duration = Duration::from_millis(500);
/// How long a worker goes on sending pictures after it last heard that.
pub(super) const WATCHED_FOR: Duration = Duration::from_secs(3);
/// A viewer connects again after this, and so shows its credential again.
const STREAM_LIFETIME: Duration = Duration::from_secs(60);
const FINISH_PATIENCE: Duration = Duration::from_secs(60);
const MAX_INPUTS: usize = 500;
const MAX_INPUT_BYTES: usize = 1 << 20;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LiveInputs {
    /// Carried out in this order.
    #[schemars(length(max = MAX_INPUTS))]
    inputs: Vec<LiveInput>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FinishRecording {
    /// What was done, with its values spelled out. They become the workflow's parameters.
    pub task: String,
    /// Store the password that was typed as a new secret of this name, with which the workflow then signs in.
    pub store_password_as: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum ToWorker {
    /// With the `id` of the last picture that reached the viewer.
    Watch(Option<u64>),
    Inputs(Vec<LiveInput>),
    Finish(FinishRecording),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LiveEvent {
    /// `data` is in base64.
    Picture {
        id: u64,
        media_type: String,
        data: String,
    },
    State(Box<LiveState>),
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LiveState {
    #[serde(flatten)]
    pub(super) controls: LiveControls,
    /// In plain words.
    pub(super) steps: Vec<String>,
    pub(super) has_password: bool,
    /// Why the last input was not carried out.
    pub(super) objection: Option<String>,
    /// Until the recording ends by itself, and whether more input would put that off.
    pub(super) seconds_left: u64,
    pub(super) can_stay: bool,
}

pub(super) fn watchers_topic(run_id: Uuid) -> Uuid {
    Uuid::new_v5(&run_id, b"watchers")
}

impl Runs {
    /// Pictures of the run, and its state while it takes input, until the run has ended or a minute has passed.
    pub async fn watch(&self, tenant: Tenant, id: Uuid) -> Result<impl Stream<Item = LiveEvent> + use<>> {
        let changes = self.signals.subscribe(id);
        let run = self.find(tenant, id).await?;
        let is_recording = run.driver == Some(RunDriver::Recording);
        if is_recording {
            require_teacher(tenant, &run)?;
        }
        let mut heartbeats = tokio::time::interval(HEARTBEAT);
        heartbeats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let viewer = Viewer {
            events: self.to_viewers.read(tenant.organization_id(), id).await?,
            until: Instant::now() + if run.status.has_ended() { Duration::ZERO } else { STREAM_LIFETIME },
            runs: self.clone(),
            picture: None,
            tenant,
            id,
            is_recording,
            is_stuck: is_stuck(&run),
            changes,
            heartbeats,
        };
        Ok(stream::unfold(viewer, |mut viewer| async move { Some((viewer.next().await?, viewer)) }))
    }

    pub async fn send_input(&self, tenant: Tenant, id: Uuid, LiveInputs { inputs }: LiveInputs) -> Result<()> {
        if inputs.len() > MAX_INPUTS || serde_json::to_vec(&inputs).map_err(Error::internal)?.len() > MAX_INPUT_BYTES {
            let message = format!("send at most {MAX_INPUTS} inputs, and {} MiB, at a time", MAX_INPUT_BYTES >> 20);
            return Err(Error::invalid(ErrorCode::InvalidRequest, message).at("inputs"));
        }
        let run = self.find(tenant, id).await?;
        if !is_stuck(&run) {
            require_open(tenant, &run)?;
        }
        self.to_workers.send(tenant.organization_id(), id, &ToWorker::Inputs(inputs)).await
    }

    /// Gives the run once it has ended.
    pub async fn finish_recording(&self, tenant: Tenant, id: Uuid, finish: FinishRecording) -> Result<Run> {
        submitting::check_task(&finish.task)?;
        require_open(tenant, &self.find(tenant, id).await?)?;
        if let Some(name) = &finish.store_password_as {
            validation::check_name("store_password_as", name)?;
            let checked = stored::require_free_name(&mut self.db.begin(tenant).await?, name).await;
            checked.map_err(|error| error.at("store_password_as"))?;
        }
        let deadline = Instant::now() + FINISH_PATIENCE;
        loop {
            // Again and again, since a notification is not kept for a worker that was not listening.
            self.to_workers.send(tenant.organization_id(), id, &ToWorker::Finish(finish.clone())).await?;
            let run = self.wait_until_settled(tenant, id, WATCHED_FOR).await?;
            if run.status.has_ended() || Instant::now() >= deadline {
                return Ok(run);
            }
        }
    }
}

/// Its pictures show all that is typed.
fn require_teacher(tenant: Tenant, run: &Run) -> Result<()> {
    if run.user_id != tenant.user_id() {
        return Err(Error::forbidden("only the person who teaches may see and use a recording's browser"));
    }
    Ok(())
}

fn require_open(tenant: Tenant, run: &Run) -> Result<()> {
    if run.driver != Some(RunDriver::Recording) || run.status != RunStatus::Running {
        return Err(Error::conflict(
            ErrorCode::NotRecording,
            format!("the run is {}, and no recording under way", run.status),
        ));
    }
    require_teacher(tenant, run)
}

fn is_stuck(run: &Run) -> bool {
    run.driver == Some(RunDriver::Workflow) && run.status == RunStatus::Waiting
}

struct Viewer {
    runs: Runs,
    tenant: Tenant,
    id: Uuid,
    is_recording: bool,
    is_stuck: bool,
    events: Reader,
    changes: legwork_jobs::Subscription,
    heartbeats: tokio::time::Interval,
    until: Instant,
    picture: Option<u64>,
}

impl Viewer {
    async fn next(&mut self) -> Option<LiveEvent> {
        loop {
            tokio::select! {
                biased;
                () = tokio::time::sleep_until(self.until) => return None,
                _ = self.heartbeats.tick() => self.say_it_watches().await.ok()?,
                event = self.events.next() => {
                    if let LiveEvent::Picture { id, .. } = event {
                        self.picture = Some(id);
                    }
                    return Some(event);
                }
                () = self.changes.changed() => {
                    let run = self.runs.find(self.tenant, self.id).await.ok()?;
                    if run.status.has_ended() {
                        return None;
                    }
                    self.is_stuck = is_stuck(&run);
                }
            }
        }
    }

    /// Only a worker that takes input listens to the relay, so that other runs cost nothing while nobody watches.
    async fn say_it_watches(&self) -> Result<()> {
        match self.is_recording || self.is_stuck {
            true => {
                self.runs.to_workers.send(self.tenant.organization_id(), self.id, &ToWorker::Watch(self.picture)).await
            }
            false => Ok(legwork_jobs::notify(self.runs.db.system(), watchers_topic(self.id)).await?),
        }
    }
}
