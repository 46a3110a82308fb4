//! Why a run stopped rather than guess.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::plan::Plan;
use crate::error::ErrorCode;
use crate::format::{Action, ActionType, StepId, program};
use crate::matching::{self, Candidate, Miss, MissKind};
use crate::proof::{Answer, Fault};

#[derive(Debug, Clone, PartialEq)]
pub struct Refusal {
    pub code: ErrorCode,
    /// From 1.
    pub step: usize,
    pub step_id: StepId,
    /// May quote the page.
    pub message: String,
    /// The element that the step looks for.
    pub expected: Option<String>,
    /// The elements that came nearest, and why each fell short.
    pub candidates: Vec<Candidate>,
    pub answer: Option<Box<UnknownAnswer>>,
}

/// An answer to a write that neither the demonstration nor a review explains.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct UnknownAnswer {
    /// Without its data. Runs that got an equal one are settled together.
    #[serde(flatten)]
    pub answer: Answer,
    /// No step was left to do.
    pub ends_the_task: bool,
}

impl Refusal {
    /// `step` is from 0. The step is described once the refusal is final.
    pub(super) fn new(step: usize, code: ErrorCode, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { code, step: step + 1, step_id: 0, message, expected: None, candidates: Vec::new(), answer: None }
    }

    pub(super) fn of_fault(step: usize, fault: &Fault) -> Self {
        Self::new(step, fault.code, &fault.message)
    }

    /// `overlay` names what blocks the page, if anything does.
    pub(super) fn missed(plan: &Plan, step: usize, miss: Miss, overlay: Option<String>) -> Self {
        let wanted = expected(&plan.actions[step]).unwrap_or_default();
        let nearest =
            miss.candidates.first().map(|near| format!("; the nearest is {}, but {}", near.description, near.why));
        let (code, message) = match (miss.kind, overlay) {
            (MissKind::Covered, overlay) => (
                ErrorCode::BlockedByOverlay,
                format!("{wanted} is covered by {}", overlay.as_deref().unwrap_or("an overlay")),
            ),
            (MissKind::Ambiguous, _) => {
                (ErrorCode::AmbiguousElement, format!("more than one element could be {wanted}"))
            }
            (_, Some(overlay)) => {
                (ErrorCode::ElementNotFound, format!("found no {wanted}; the page is covered by {overlay}"))
            }
            (_, None) => (ErrorCode::ElementNotFound, format!("found no {wanted}{}", nearest.unwrap_or_default())),
        };
        Self { candidates: miss.candidates, ..Self::new(step, code, message) }
    }

    /// Names the step, and the turn of its loop.
    pub(super) fn describe(&mut self, plan: &Plan, turn: &str) {
        let (index, opening) = (self.step - 1, Action::new(ActionType::Navigate, None, None));
        let action = plan.actions.get(index).unwrap_or(&opening);
        self.message = format!("step {} ({}){turn}: {}", self.step, action.action_type, self.message);
        (self.step_id, self.expected) = (program::id_of(&plan.actions, index), expected(action));
    }

    pub(super) fn is_about_an_overlay(&self) -> bool {
        matches!(self.code, ErrorCode::BlockedByOverlay | ErrorCode::NotActionable)
    }
}

fn expected(action: &Action) -> Option<String> {
    let by_selector = || action.target.as_ref().map(|target| format!("element matching `{target}`"));
    action.elements.first().map(matching::describe).or_else(by_selector)
}
