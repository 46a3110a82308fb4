//! The one shape of an action, for the agent, recordings, imports and workflows.

use std::collections::{BTreeMap, HashMap};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::calls::Callee;
use super::expectation::Expectation;
use super::witness::Witness;
use super::{ActionType, ActionValue, Predicate, Role, Values};
use crate::json::is_default;
use crate::page::{Element, Family};

/// Names a step for as long as it is in its workflow, wherever it moves.
pub type StepId = u32;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Action {
    /// Stays with the step when others are added or removed. Left out, it is the step's number, from 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<StepId>,
    pub action_type: ActionType,
    /// A CSS selector, or `xpath/...`, `aria/...` or `text/...`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: Option<ActionValue>,
    /// What the action is for, in one line.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reasoning: Option<String>,
    /// Other selectors for the same element, tried in order after `target`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub other_targets: Vec<String>,
    /// Every fingerprint that the element is known by: the demonstration's, then one for each heal.
    #[serde(default, skip_serializing_if = "is_default")]
    pub elements: Vec<Element>,
    /// The element that a `drag` drops on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drop_element: Option<Box<Element>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub expect: Option<Expectation>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub only_if: Option<Condition>,
    /// Neighbouring actions with an equal `repeat` are the body of one loop.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeat: Option<Repeat>,
    /// How many pages of a table an `extract` reads. Default: all of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub max_pages: Option<u32>,
    /// An `assert` or a `wait` holds only if its element or dialog shows nothing but the text.
    #[serde(default, skip_serializing_if = "is_default")]
    pub whole_text: bool,
    /// A `type` stops the run rather than replace another text in its field.
    #[serde(default, skip_serializing_if = "is_default")]
    pub expects_empty: bool,
    /// What an `if`, an `else` or an `until` goes by. A `check` clears its box where this does not hold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub condition: Option<Box<Predicate>>,
    /// What the body of a `for_each` calls each text of its list.
    #[serde(default, skip_serializing_if = "is_default")]
    pub item: Option<String>,
    /// What the body of a `for_each` calls the number of its turn, from 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub counter: Option<String>,
    /// For a `for_each` over an extracted table: the body's names, each with its column's heading.
    #[serde(default, skip_serializing_if = "is_default")]
    pub columns: BTreeMap<String, String>,
    /// The name under which a loop's extracts come back; default: `records`. For a `call`, what the names of its
    /// extracts begin with; for a `finish` inside one, the name of its answer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub output: Option<String>,
    /// How often an `until` goes round before the run fails. Default: 100.
    #[serde(default, skip_serializing_if = "is_default")]
    pub max_turns: Option<u32>,
    /// The version that a `call` is pinned to. Left out, it is the current one as the call is saved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub version: Option<i32>,
    /// What a `call` gives the parameters of the workflow that it calls.
    #[serde(default, skip_serializing_if = "is_default")]
    pub params: Values,
    /// Set as a `call` is saved. The steps of that workflow then follow it, up to an `end`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub callee: Option<Box<Callee>>,
}

impl Action {
    pub fn new(action_type: ActionType, target: Option<&str>, value: Option<&str>) -> Self {
        Self {
            action_type,
            target: target.map(str::to_owned),
            value: value.map(|text| ActionValue::Text(text.to_owned())),
            ..Self::default()
        }
    }

    /// The value's text; the first one of a list; empty without a value.
    pub fn text(&self) -> &str {
        self.texts().first().map_or("", String::as_str)
    }

    pub fn texts(&self) -> &[String] {
        self.value.as_ref().map_or(&[], ActionValue::texts)
    }

    /// The target, then its alternatives.
    pub fn selectors(&self) -> impl Iterator<Item = &String> {
        self.target.iter().chain(&self.other_targets)
    }

    /// The action that its element is looked for as: a condition finds a value as an `extract` does, by its label.
    pub fn matched_as(&self) -> ActionType {
        let reads = self.elements.first().is_some_and(|fingerprint| fingerprint.family() == Family::Text);
        if self.action_type.is(Role::Steers) && reads { ActionType::Extract } else { self.action_type }
    }

    /// The texts that are filled in for Legwork's own use, and that the page never sees.
    pub fn operands(&self) -> impl Iterator<Item = &String> {
        self.condition.iter().flat_map(|it| it.texts()).chain(self.params.values().flat_map(ActionValue::texts))
    }

    /// The name of the value that it adds.
    pub fn defines(&self) -> Option<&str> {
        match self.action_type {
            ActionType::Extract => Some(self.text()),
            ActionType::Finish => self.output.as_deref(),
            _ => None,
        }
    }

    pub fn only_leaves_a_field(&self) -> bool {
        self.action_type == ActionType::Press && self.text() == "Tab"
    }

    pub fn witness(&self) -> Option<&Witness> {
        self.expect.as_ref()?.witness.as_ref()
    }

    /// For a step that moves to another list, where the steps before it have these new ids.
    pub fn renumber_kept(&mut self, ids: &HashMap<StepId, StepId>) {
        for witness in self.expect.iter_mut().flat_map(|expect| &mut expect.witness) {
            witness.keeps = witness.keeps.iter().filter_map(|kept| ids.get(kept)).copied().collect();
        }
    }

    /// Whether the step is to be treated as a write before it has sent anything: by its witness, else by its kind.
    pub fn may_write(&self) -> bool {
        let wrote = self.expect.as_ref().is_some_and(|expect| expect.writes);
        wrote || (self.witness().is_none() && self.action_type.traits().may_write)
    }

    /// A click on anything but a field or a tick box, or the Enter key.
    pub fn submits(&self) -> bool {
        let is_on_a_field = self.elements.first().is_some_and(|fingerprint| fingerprint.family().takes_entries());
        self.is_click_or_enter() && !(self.action_type == ActionType::Click && is_on_a_field)
    }

    /// Whether it is one of the two inputs that can submit a form, whatever its element.
    pub fn is_click_or_enter(&self) -> bool {
        self.action_type == ActionType::Click || (self.action_type == ActionType::Press && self.text() == "Enter")
    }
}

/// When a step that is not always needed runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    /// Its element is on the page, as with a consent banner.
    Shown,
    /// The portal asks for a login; the step is part of signing in.
    SignedOut,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Repeat {
    /// Once for each value of the parameter `list`, which the body calls `{{item}}`.
    ForEach { list: String, item: String },
    /// Once for each row that holds the element of the body's first action. The name tells two loops apart.
    EveryRow { name: String },
}
