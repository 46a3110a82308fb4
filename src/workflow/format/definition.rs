//! The content of a workflow: what a version holds and a listing shares.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Action, ActionValue, Locale};

/// Parameters and extracted values, by name.
pub type Values = BTreeMap<String, ActionValue>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Definition {
    /// In snake_case; unique in its organization.
    pub name: String,
    #[serde(default)]
    pub display_name: Option<String>,
    #[serde(default)]
    pub description: Option<String>,
    /// Tells an agent when to call the workflow.
    #[serde(default)]
    pub skill_prompt: Option<String>,
    /// The task, with its `{{slots}}`.
    #[serde(default)]
    pub instruction: Option<String>,
    #[serde(default)]
    pub parameters: Vec<Parameter>,
    pub actions: Vec<Action>,
    /// Where it may navigate and type. Default: the origins that it navigates to.
    #[serde(default)]
    pub origins: Vec<String>,
    #[serde(default)]
    pub outcomes: Vec<Outcome>,
    /// It changes nothing, so an interrupted run may start again.
    #[serde(default)]
    pub read_only: bool,
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub portal: Option<String>,
    /// That of its demonstration, which every replay has too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub locale: Option<Locale>,
}

impl Definition {
    /// Its author says so, or every step has a witness and none of them wrote.
    pub fn only_reads(&self) -> bool {
        let reads =
            |action: &Action| action.action_type.is_passive() || (action.witness().is_some() && !action.may_write());
        self.read_only || self.actions.iter().all(reads)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Parameter {
    pub name: String,
    /// Other names under which an invoke, a schedule or a file's column may give it, such as those it had before.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    #[serde(default, rename = "type")]
    pub kind: ParameterType,
    /// A regular expression that the value must match.
    #[serde(default)]
    pub pattern: Option<String>,
    /// How the portal spells this date or time, such as `%m/%d/%Y`. A value in another spelling is put into it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format: Option<String>,
    #[serde(default = "required_by_default")]
    pub required: bool,
    #[serde(default)]
    pub secret: bool,
    /// The stored secret that fills it when an invoke leaves it out.
    #[serde(default)]
    pub secret_name: Option<String>,
    /// Taken when an invoke leaves it out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub default: Option<ActionValue>,
    /// What each record of a `records` parameter holds. The body of a `for_each` over it has them as slots.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<RecordField>,
    /// How a task says one record, such as `{{quantity}} {{part}}`. Without it, no task can give the list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phrase: Option<String>,
}

impl Parameter {
    /// Its name, then its aliases.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        [&self.name].into_iter().chain(&self.aliases)
    }

    /// It is required, and neither a stored secret nor a default fills it.
    pub fn must_be_given(&self) -> bool {
        self.required && self.secret_name.is_none() && self.default.is_none()
    }
}

/// As a parameter, but always a single value and never a secret.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RecordField {
    pub name: String,
    #[serde(default, rename = "type")]
    pub kind: ParameterType,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub format: Option<String>,
    #[serde(default = "required_by_default")]
    pub required: bool,
}

impl From<&RecordField> for Parameter {
    fn from(field: &RecordField) -> Self {
        let RecordField { name, kind, pattern, format, required } = field.clone();
        Self { name, kind, pattern, format, required, ..Self::default() }
    }
}

fn required_by_default() -> bool {
    true
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ParameterType {
    #[default]
    String,
    Number,
    Integer,
    Boolean,
    Date,
    Time,
    List,
    File,
    /// An array of objects, each with the parameter's `fields`.
    Records,
}

/// An end other than the demonstrated one that is an answer, not breakage.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Outcome {
    /// Such as `not_found`.
    pub name: String,
    /// The text by which the page says so.
    #[serde(default)]
    pub text: Option<String>,
}
