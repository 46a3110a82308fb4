//! One run of a task, as synthesis reads it.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Action, Locale, StepId};
use crate::page::{NodeId, Snapshot};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Demonstration {
    /// The instruction, in the user's words.
    pub task: String,
    /// A few words that name the task, where the recording gave them.
    pub title: Option<String>,
    /// Values that the recording's author named.
    pub seed_data: BTreeMap<String, String>,
    /// The first one navigates to the start page, where that is known.
    pub steps: Vec<DemonstratedStep>,
    /// The secrets that stand as `{{name}}` in the task, the actions and the pages.
    pub secrets: Vec<SecretUse>,
    /// Every origin that the run navigated to or typed at, redirects and frames included.
    pub origins: Vec<String>,
    /// What the browser told pages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locale: Option<Locale>,
    /// Values that the teacher named. Each becomes a parameter of that name.
    #[serde(skip)]
    pub values: BTreeMap<String, String>,
    /// The day that "today" meant.
    #[serde(skip)]
    pub day: Option<NaiveDate>,
    /// For a replay that a person took over.
    #[serde(skip)]
    pub takeover: Option<Takeover>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Takeover {
    /// The workflow's step that the replay was to take.
    pub step_id: StepId,
    /// How many of the run's steps came before the person's first.
    pub steps_before: usize,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DemonstratedStep {
    /// With its element as the page showed it.
    pub action: Action,
    /// The node of `before` that it acted on.
    pub node: Option<NodeId>,
    /// The settled page before the action, which is also the result of the step before. Imports have none.
    pub before: Option<Snapshot>,
    pub failed: bool,
    /// What an `extract` read.
    pub extracted: Option<Value>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SecretUse {
    pub name: String,
    /// It came from the organization's stored secret of this name.
    pub stored: bool,
    /// It is a one-time code.
    pub one_time: bool,
}
