//! A run as the API shows it, and the sealed parts that it is stored in.

use std::collections::BTreeMap;

use std::num::NonZero;

use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use uuid::Uuid;

use super::StoredFile;
use crate::error::ErrorCode;
use crate::workflow::matching::Candidate;
use crate::workflow::replay::UnknownAnswer;
use crate::workflow::{Bounds, Locale, NativeDialog, NodeId, SecretUse, StepId};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, sqlx::Type, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum RunStatus {
    Queued,
    Running,
    Waiting,
    Succeeded,
    Failed,
    Cancelled,
    NeedsReview,
}

impl RunStatus {
    pub fn has_ended(self) -> bool {
        !matches!(self, Self::Queued | Self::Running | Self::Waiting)
    }

    /// Nothing more happens until someone acts.
    pub fn is_settled(self) -> bool {
        self.has_ended() || self == Self::Waiting
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum RunDriver {
    Model,
    Workflow,
    Caller,
    Recording,
}

/// Whether a run has changed something in the portal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, sqlx::Type, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum WriteStatus {
    Unwritten,
    Written,
    Unknown,
}

/// Why a run has gone back to the queue: for a session of its login, for its portal to recover, for that portal's cap
/// on the rate, or for another row with its key to end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, sqlx::Type)]
#[serde(rename_all = "snake_case")]
#[sqlx(type_name = "text", rename_all = "snake_case")]
pub enum WaitingFor {
    Session,
    Portal,
    Rate,
    EarlierRow,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Screenshots {
    #[default]
    EveryStep,
    OnFailure,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OnStuck {
    #[default]
    Fail,
    Wait,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Run {
    pub id: Uuid,
    /// Null for an imported run.
    pub job_id: Option<Uuid>,
    pub user_id: Uuid,
    pub status: RunStatus,
    /// While it is queued, if it has stepped back.
    pub waiting_for: Option<WaitingFor>,
    /// Once it has ended. Only an `unwritten` run is safe to do again without a look at the portal.
    pub write_status: Option<WriteStatus>,
    /// What drove it; null while an `auto` run has not started.
    pub driver: Option<RunDriver>,
    pub task: Option<String>,
    /// Of an invocation: the beginning of its values, without secrets.
    pub subject: Option<String>,
    pub url: Option<String>,
    /// The workflow that it replayed, or that was learned from it.
    pub workflow_id: Option<Uuid>,
    pub workflow_version: Option<i32>,
    pub batch_id: Option<Uuid>,
    /// With `learn`, the job that saves the workflow.
    pub synthesis_job_id: Option<Uuid>,
    /// A person took this replay over and finished it. Synthesis can add what they did to its workflow, as a branch.
    pub offers_branch: bool,
    pub model_calls: i32,
    pub input_tokens: i64,
    pub output_tokens: i64,
    /// Extracted values by name, and the `answer` of `finish`.
    pub output: Map<String, Value>,
    /// An end that is an answer and no fault, such as `not_found`.
    pub outcome: Option<String>,
    pub downloads: Vec<StoredFile>,
    pub error: Option<RunError>,
    /// What a person found when they checked it in the portal.
    pub settlement: Option<Settlement>,
    /// While waiting: the text that a model would get.
    pub observation: Option<String>,
    /// While waiting: why the last action failed, or why the workflow is stuck.
    pub last_error: Option<RunError>,
    /// While waiting: where the controls are on the latest step's screenshot.
    pub controls: Vec<Control>,
    /// While waiting: where the texts are.
    pub texts: Vec<Control>,
    /// While waiting: what the page asks in a window of the browser's own.
    pub dialog: Option<NativeDialog>,
    pub created_at: DateTime<Utc>,
    pub started_at: Option<DateTime<Utc>>,
    pub ended_at: Option<DateTime<Utc>>,
    pub evidence_expires_at: Option<DateTime<Utc>>,
    /// Its task, parameters, steps, screenshots and output are gone.
    pub evidence_erased: bool,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Settlement {
    pub user_name: Option<String>,
    pub went_through: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct RunError {
    pub code: ErrorCode,
    pub message: String,
    /// From 1. In a replay, the workflow's step.
    pub step: Option<i32>,
    /// The `id` of a refused step, which stays the same from version to version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub step_id: Option<NonZero<StepId>>,
    /// What the portal answered to a write, where the workflow does not know what that means.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<Box<UnknownAnswer>>,
    /// What a refused step looked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected: Option<Box<str>>,
    /// What a refused step found instead, nearest first.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub candidates: Box<[Candidate]>,
    /// The page at the moment of failure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub screenshot_url: Option<Box<str>>,
    /// Input may have reached the page, so the step must not simply be done again.
    #[serde(skip)]
    pub(super) input_sent: bool,
}

impl RunError {
    pub(super) fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), ..Self::default() }
    }

    pub(super) fn at(self, step: i32) -> Self {
        Self { step: self.step.or(Some(step)), ..self }
    }

    /// The code is stored in clear, and decides whether there is an error; the rest is evidence.
    pub(super) fn stored(code: Option<String>, step: Option<i32>, evidence: Option<Self>) -> Option<Self> {
        Some(match (code?.parse().unwrap_or_default(), evidence) {
            (_, Some(whole)) => whole,
            (ErrorCode::Interrupted, None) => Self::interrupted(step),
            (ErrorCode::MayHaveWritten, None) => Self::cancelled_after(step.unwrap_or_default()),
            (code, None) => Self { step, ..Self::new(code, "the details were erased with the evidence") },
        })
    }

    pub(super) fn cancelled_after(wrote_at_step: i32) -> Self {
        let message = format!(
            "the run was cancelled after step {wrote_at_step}, which may have written something; \
             check the portal, then resolve the run"
        );
        Self::new(ErrorCode::MayHaveWritten, message).at(wrote_at_step)
    }

    /// The run lost its worker or its browser.
    pub(super) fn interrupted(wrote_at_step: Option<i32>) -> Self {
        let message = match wrote_at_step {
            Some(step) => format!(
                "the run was interrupted after step {step}, which may have changed something; \
                 check the portal, then resolve the run"
            ),
            None => "the run was interrupted before it changed anything; its job has the cause".to_owned(),
        };
        Self { step: wrote_at_step, ..Self::new(ErrorCode::Interrupted, message) }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Control {
    pub element_id: NodeId,
    pub role: String,
    pub name: String,
    #[serde(default)]
    pub is_password: bool,
    pub bounds: Bounds,
}

/// What was asked for.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct RunRequest {
    pub task: Option<String>,
    /// The task without its secrets, while a retry still needs them.
    pub shown_task: Option<String>,
    pub subject: Option<String>,
    pub url: Option<String>,
    /// `None` lets a fitting workflow go before the model.
    pub driver: Option<RunDriver>,
    pub learn: bool,
    pub max_steps: Option<u32>,
    pub screenshots: Screenshots,
    pub locale: Option<Locale>,
    pub workflow_id: Option<Uuid>,
    pub params: Map<String, Value>,
    pub on_stuck: OnStuck,
    pub trial: bool,
    pub repoint_step: Option<usize>,
    pub batch_id: Option<Uuid>,
    /// Its row of the batch's input.
    pub cells: Vec<String>,
    /// Of an imported recording.
    pub title: Option<String>,
    pub seed_data: BTreeMap<String, String>,
    /// As its teacher has named them for synthesis.
    pub values: BTreeMap<String, String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct RunResult {
    pub output: Map<String, Value>,
    pub downloads: Vec<StoredFile>,
    pub error: Option<RunError>,
    pub secrets: Vec<SecretUse>,
    pub origins: Vec<String>,
    /// It may have written before the step that it ended at.
    pub wrote_earlier: bool,
    /// Of a replay that a person took over and brought to its end, with more than a heal.
    pub handover: Option<Handover>,
}

/// Where a person took a replay over.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Handover {
    pub step_id: StepId,
    /// The number of the run's step at which they first acted.
    pub step: i32,
    /// The single values that the replay had.
    pub values: BTreeMap<String, String>,
}

/// What a waiting run shows its caller.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Question {
    pub observation: Option<String>,
    pub last_error: Option<RunError>,
    pub controls: Vec<Control>,
    pub texts: Vec<Control>,
    pub dialog: Option<NativeDialog>,
    pub output: Map<String, Value>,
    pub downloads: Vec<StoredFile>,
}
