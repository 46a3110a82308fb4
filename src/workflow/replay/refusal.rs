//! Why a run stopped rather than guess.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Next, Replay};
use crate::workflow::matching::{self, Candidate, Miss, MissKind};
use crate::workflow::proof::Answer;
use crate::workflow::{Action, StepId, program};

const BLOCKED: &str = "blocked_by_overlay";
pub(super) const NOT_ACTIONABLE: &str = "not_actionable";

#[derive(Debug, Clone, PartialEq)]
pub struct Refusal {
    /// Such as `element_not_found`, `ambiguous_element`, `no_effect` or `page_error`.
    pub code: String,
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

impl Replay {
    pub(super) fn refusal(&self, step: usize, code: &str, message: impl AsRef<str>) -> Refusal {
        let opening = Action::new(crate::workflow::ActionType::Navigate, None, None);
        let action = self.course.actions.get(step).unwrap_or(&opening);
        Refusal {
            code: code.to_owned(),
            step: step + 1,
            step_id: program::id_of(&self.course.actions, step),
            message: format!(
                "step {} ({}){}: {}",
                step + 1,
                action.action_type,
                self.turn_name(step),
                message.as_ref()
            ),
            expected: expected(action),
            candidates: Vec::new(),
            answer: None,
        }
    }

    /// `overlay` names what blocks the page, if anything does.
    pub(super) fn missed(&self, step: usize, miss: Miss, overlay: Option<String>) -> Refusal {
        let wanted = expected(&self.course.actions[step]).unwrap_or_default();
        let nearest =
            miss.candidates.first().map(|near| format!("; the nearest is {}, but {}", near.description, near.why));
        let (code, message) = match (miss.kind, overlay) {
            (MissKind::Covered, overlay) => {
                (BLOCKED, format!("{wanted} is covered by {}", overlay.as_deref().unwrap_or("an overlay")))
            }
            (MissKind::Ambiguous, _) => ("ambiguous_element", format!("more than one element could be {wanted}")),
            (_, Some(overlay)) => ("element_not_found", format!("found no {wanted}; the page is covered by {overlay}")),
            (_, None) => ("element_not_found", format!("found no {wanted}{}", nearest.unwrap_or_default())),
        };
        Refusal { candidates: miss.candidates, ..self.refusal(step, code, message) }
    }
}

impl Refusal {
    pub(super) fn is_about_an_overlay(&self) -> bool {
        [BLOCKED, NOT_ACTIONABLE].contains(&self.code.as_str())
    }
}

impl From<Refusal> for Next {
    fn from(refusal: Refusal) -> Self {
        Self::Stuck(Box::new(refusal))
    }
}

fn expected(action: &Action) -> Option<String> {
    let by_selector = || action.target.as_ref().map(|target| format!("element matching `{target}`"));
    action.elements.first().map(matching::describe).or_else(by_selector)
}
