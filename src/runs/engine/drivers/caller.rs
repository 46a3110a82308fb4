//! The API's caller decides: another agent, a script or a person.

use super::driver::{ActionResult, Decision, Driver, too_many_steps};
use crate::error::{ErrorCode, Result};
use crate::runs::engine::asking::ask_caller;
use crate::runs::engine::context::RunContext;
use crate::runs::{RunError, RunRequest};
use crate::workflow::ActionType;

const DEFAULT_MAX_STEPS: u32 = 1000;

pub struct CallerDriver {
    max_steps: u32,
    taken: u32,
    notice: Option<RunError>,
}

impl CallerDriver {
    pub fn new(context: &RunContext<'_>, request: &RunRequest) -> Self {
        let restarted =
            || RunError::new(ErrorCode::Restarted, "the run was interrupted, and has started again at its first page");
        let notice = (context.attempt.job.attempt > 1).then(restarted);
        Self { max_steps: request.max_steps.unwrap_or(DEFAULT_MAX_STEPS), taken: 0, notice }
    }
}

impl Driver for CallerDriver {
    async fn decide(&mut self, context: &mut RunContext<'_>, last: Option<ActionResult>) -> Result<Decision, RunError> {
        let mut last_error = match last {
            Some(ActionResult::Attempted(Err(error))) => Some(error),
            _ => self.notice.take(),
        };
        let (action, element_id) = loop {
            let (action, element_id) = ask_caller(context, last_error, None).await?.into_parts();
            let is_asking = context.page.dialog.as_ref().is_some_and(|dialog| dialog.kind != "alert");
            if action.action_type != ActionType::Finish || !is_asking {
                break (action, element_id);
            }
            last_error =
                Some(RunError::new(ErrorCode::DialogOpen, "the page asks a question; answer it before you finish"));
        };
        self.taken += 1;
        match Decision::of(action, element_id) {
            Decision::Attempt(..) if self.taken > self.max_steps => Err(too_many_steps(self.max_steps)),
            decision => Ok(decision),
        }
    }
}
