//! What a step did in its demonstration.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::witness::{Review, Witness};
use crate::json::is_default;

/// The effects that a step had in its demonstration.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Expectation {
    /// The step changed something on the server. Learning decides by its traffic, and its teacher may correct that.
    #[serde(skip_serializing_if = "is_default")]
    pub writes: bool,
    /// Without a witness: one of its requests failed even in the demonstration.
    #[serde(skip_serializing_if = "is_default")]
    pub has_failing_request: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub changes: Extent,
    /// Texts in which the page showed a parameter back. An `extract` needs them before it reads.
    #[serde(skip_serializing_if = "is_default")]
    pub echoes: Vec<String>,
    /// Labels and column headers whose value was a parameter as the step began, which says whose record is shown.
    #[serde(skip_serializing_if = "is_default")]
    pub states: Vec<StatedValue>,
    /// Parameters whose row went away.
    #[serde(skip_serializing_if = "is_default")]
    pub removes: Vec<String>,
    /// Labels whose values were replaced.
    #[serde(skip_serializing_if = "is_default")]
    pub updates: Vec<String>,
    /// The state that a click left a checkbox or switch in. One that is already so is not clicked.
    #[serde(skip_serializing_if = "is_default")]
    pub ends_checked: Option<bool>,
    /// Without a witness: the page reported success.
    #[serde(skip_serializing_if = "is_default")]
    pub confirms: bool,
    /// The filled form went away.
    #[serde(skip_serializing_if = "is_default")]
    pub leaves_form: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub opens_overlay: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub downloads: bool,
    /// The native dialog that opened.
    #[serde(skip_serializing_if = "is_default")]
    pub dialog: Option<ExpectedDialog>,
    /// Other messages that the demonstration showed, and that therefore mean no trouble.
    #[serde(skip_serializing_if = "is_default")]
    pub usual_messages: Vec<String>,
    /// The path of the page that signing in led to.
    #[serde(skip_serializing_if = "is_default")]
    pub lands_on: Option<String>,
    /// Other answers to its write, and what a person said that each means.
    #[serde(skip_serializing_if = "is_default")]
    pub reviewed: Vec<Review>,
    /// A step without one learns it from its first run that succeeds.
    #[serde(skip_serializing_if = "is_default")]
    pub witness: Option<Witness>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ExpectedDialog {
    /// `alert`, `confirm`, `prompt` or `beforeunload`.
    pub kind: String,
    pub message: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct StatedValue {
    pub label: String,
    pub value: String,
    /// The value stood in a field that no step had filled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_field: bool,
}

/// How much of what a page shows has changed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Extent {
    #[default]
    Nothing,
    /// Only digits, which a clock changes too.
    Figures,
    Content,
}

impl Expectation {
    /// What two rounds of a loop both did.
    pub fn shared_with(&self, other: &Self) -> Self {
        let shared =
            |own: &[String], others: &[String]| own.iter().filter(|text| others.contains(text)).cloned().collect();
        Self {
            writes: self.writes && other.writes,
            has_failing_request: self.has_failing_request || other.has_failing_request,
            changes: self.changes.min(other.changes),
            echoes: shared(&self.echoes, &other.echoes),
            states: self.states.iter().filter(|stated| other.states.contains(stated)).cloned().collect(),
            removes: shared(&self.removes, &other.removes),
            updates: shared(&self.updates, &other.updates),
            ends_checked: if self.ends_checked == other.ends_checked { self.ends_checked } else { None },
            confirms: self.confirms && other.confirms,
            leaves_form: self.leaves_form && other.leaves_form,
            opens_overlay: self.opens_overlay || other.opens_overlay,
            downloads: self.downloads && other.downloads,
            dialog: self.dialog.clone(),
            usual_messages: self.usual_messages.iter().chain(&other.usual_messages).unique().cloned().collect(),
            lands_on: None,
            reviewed: Vec::new(),
            witness: self.witness.clone().zip(other.witness.as_ref()).map(|(own, other)| own.shared_with(other)),
        }
    }
}
