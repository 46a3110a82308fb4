//! Why a run stopped rather than guess.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Next;
use crate::workflow::expectation::Fault;
use crate::workflow::matching::{self, Candidate, Miss, MissKind};
use crate::workflow::{Action, is_default};

const BLOCKED: &str = "blocked_by_overlay";
pub(super) const NOT_ACTIONABLE: &str = "not_actionable";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Refusal {
    /// Such as `element_not_found`, `ambiguous_element`, `no_effect` or `page_error`.
    pub code: String,
    /// From 1.
    pub step: usize,
    /// May quote the page.
    pub message: String,
    /// The element that the step looks for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub expected: Option<String>,
    /// The elements that came nearest, and why each fell short.
    #[serde(default, skip_serializing_if = "is_default")]
    pub candidates: Vec<Candidate>,
}

impl Refusal {
    pub(super) fn new(step: usize, action: &Action, code: &str, message: impl AsRef<str>) -> Self {
        Self {
            code: code.to_owned(),
            step: step + 1,
            message: format!("step {} ({}): {}", step + 1, action.action_type, message.as_ref()),
            expected: expected(action),
            candidates: Vec::new(),
        }
    }

    pub(super) fn of_fault(step: usize, action: &Action, fault: &Fault) -> Self {
        Self::new(step, action, fault.code, &fault.message)
    }

    /// `overlay` names what blocks the page, if anything does.
    pub(super) fn of_miss(step: usize, action: &Action, miss: Miss, overlay: Option<String>) -> Self {
        let wanted = expected(action).unwrap_or_default();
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
        Self { candidates: miss.candidates, ..Self::new(step, action, code, message) }
    }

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
