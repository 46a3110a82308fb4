//! What a replay tells the engine to do.

use serde::Serialize;

use super::refusal::Refusal;
use crate::format::{Action, Values};
use crate::matching::Found;
use crate::page::NodeId;
use crate::proof::{Certainty, Field, Gate};

#[derive(Debug, Clone)]
#[expect(clippy::large_enum_variant, reason = "one is alive at a time")]
pub enum Next {
    Act(Move),
    /// Take the focus from this field, as the next click would, and ask again.
    Leave(NodeId),
    /// Ask again when the page has changed, or the step's time is up.
    Wait,
    /// Another step is next, so ask again at once, with its selectors.
    Perceive,
    Done {
        outcome: Option<String>,
        answer: Option<String>,
    },
    /// A trial has come to its first write.
    Previewed(Preview),
    Stuck(Box<Refusal>),
}

#[derive(Debug, Clone)]
pub struct Move {
    /// The index in the workflow's actions of the step that this is, or prepares.
    pub step: usize,
    /// With its slots filled.
    pub action: Action,
    pub node: Option<NodeId>,
    pub drop_node: Option<NodeId>,
    pub healed: bool,
    pub purpose: Purpose,
    pub certainty: Certainty,
    /// For the requests that it causes.
    pub gate: Gate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The workflow's next step.
    Step,
    /// A click that is left out, since its switch is already as it should be.
    InPlace,
    /// A conditional step whose element came late.
    LateStep,
    /// An earlier step again, whose value the page has dropped.
    Repeat,
    /// The start page, or the page that signing in leads to.
    Opening,
    /// It closes an overlay or a greeting.
    Closing,
    /// It looks further for an element: down a list, or in a menu.
    Searching,
    /// It looks for an element on a list's next page.
    Paging,
}

impl Purpose {
    /// Whether the workflow has this move, as opposed to the run making its way.
    pub fn is_the_workflows(self) -> bool {
        ![Self::Opening, Self::Closing, Self::Searching, Self::Paging].contains(&self)
    }
}

impl Move {
    /// Its gate is set once the move is final.
    pub(super) fn new(step: usize, purpose: Purpose, action: Action, found: Option<Found>) -> Self {
        Self {
            step,
            purpose,
            action,
            node: found.map(|found| found.node),
            drop_node: None,
            healed: found.is_some_and(|found| found.healed),
            certainty: found.map(|found| found.certainty).unwrap_or_default(),
            gate: Gate::default(),
        }
    }
}

impl From<Refusal> for Next {
    fn from(refusal: Refusal) -> Self {
        Self::Stuck(Box::new(refusal))
    }
}

/// The write that a trial stopped at.
#[derive(Debug, Clone, Serialize)]
pub struct Preview {
    /// From 1.
    pub step: usize,
    /// The values that the page has been given.
    pub entered: Values,
    /// None where the step had to be left out, since no request could have been held back.
    pub requests: Vec<WithheldRequest>,
}

#[derive(Debug, Clone, Serialize)]
pub struct WithheldRequest {
    pub method: String,
    pub url: String,
    pub fields: Vec<Field>,
}
