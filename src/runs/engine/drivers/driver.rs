//! The loop: a driver decides, and the run carries that out.

use serde_json::Value;

use crate::error::{ErrorCode, Result};
use crate::runs::RunError;
use crate::runs::engine::attempting::{Performed, attempt_action};
use crate::runs::engine::context::RunContext;
use crate::runs::engine::performing::{ResolvedAction, perform};
use crate::workflow::{Action, ActionType, NodeId};

#[derive(Default)]
pub struct Finish {
    pub answer: Option<String>,
    pub outcome: Option<String>,
}

#[expect(clippy::large_enum_variant, reason = "one is alive at a time")]
pub enum Decision {
    /// The driver knows the element, and checks the effect itself.
    Perform(ResolvedAction),
    /// The element is yet to be found, and the page gets to settle afterwards.
    Attempt(Action, Option<NodeId>),
    Finish(Finish),
}

impl Decision {
    pub fn of(action: Action, element_id: Option<NodeId>) -> Self {
        match action.action_type {
            ActionType::Finish => Self::Finish(Finish { answer: Some(action.text().to_owned()), outcome: None }),
            _ => Self::Attempt(action, element_id),
        }
    }
}

/// What came of a decision.
pub enum ActionResult {
    Performed(Result<Option<Value>, RunError>),
    Attempted(Result<Performed, RunError>),
}

pub trait Driver {
    /// Perceives as much as it needs, and verifies what its last decision did.
    async fn decide(&mut self, context: &mut RunContext<'_>, last: Option<ActionResult>) -> Result<Decision, RunError>;
}

pub async fn drive(context: &mut RunContext<'_>, mut driver: impl Driver) -> Result<Finish, RunError> {
    let mut last = None;
    loop {
        last = match driver.decide(context, last).await? {
            Decision::Finish(finish) => return Ok(finish),
            Decision::Perform(resolved) => Some(ActionResult::Performed(perform(context, resolved).await)),
            Decision::Attempt(action, element_id) => match attempt_action(context, action, element_id).await {
                Err(error) if error.is_fatal() => return Err(error),
                result => Some(ActionResult::Attempted(result)),
            },
        };
    }
}

pub fn too_many_steps(limit: u32) -> RunError {
    RunError::new(ErrorCode::MaxSteps, format!("the task was not finished within max_steps ({limit})"))
}
