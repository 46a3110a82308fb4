//! Into the steps of a `call`, and out of them.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Replay;
use super::course::Cursor;
use super::decide::{Decision, Moment};
use crate::workflow::{ActionValue, template};

impl Replay {
    pub(super) fn enter_call(&mut self, step: usize) -> ControlFlow<Decision, usize> {
        let call = template::fill_action(&self.course.actions[step], &self.values_at(Cursor::at(step)));
        match call.and_then(|call| call.callee.map(|callee| callee.bind(&call.params)).transpose()) {
            Ok(inputs) => self.progress.values.extend(inputs.unwrap_or_default()),
            Err(error) => return Break(Some(self.refusal(step, error.code, error.message).into())),
        }
        self.progress.login.begin_anew();
        Continue(step + 1)
    }

    /// The called workflow has ended, and is judged as it would be by itself.
    pub(super) fn leave_call(&mut self, call: usize, moment: Moment) -> ControlFlow<Decision, usize> {
        if let Some(decision) = self.hold_ending(moment) {
            return Break(decision);
        }
        let Self { course, progress, .. } = self;
        progress.turns.retain(|turn| turn.opener < call);
        for input in course.actions[call].callee.iter().flat_map(|callee| callee.inputs.values()) {
            progress.values.remove(&input.name);
            progress.given.remove(&input.name);
        }
        Continue(course.outline.end_of(call) + 1)
    }

    /// A `finish` among the called steps ends only the call.
    pub(super) fn finish_call(&mut self, call: usize, moment: Moment) -> ControlFlow<Decision, usize> {
        let cursor = self.progress.cursor;
        let finish = template::fill_action(&self.course.actions[cursor.step], &self.values_at(cursor));
        let next = self.leave_call(call, moment)?;
        match finish {
            Ok(finish) => {
                let answer = ActionValue::Text(finish.text().to_owned());
                self.progress.values.extend(finish.output.map(|name| (name, answer)));
                Continue(next)
            }
            Err(error) => Break(Some(self.refusal(cursor.step, error.code, error.message).into())),
        }
    }
}
