//! Into the steps of a `call`, and out of them.

use std::ops::ControlFlow::{self, Break, Continue};

use super::decision::{Decision, Moment};
use super::plan::Cursor;
use super::refusal::Refusal;
use super::rules::ending::hold_ending;
use super::state::State;
use crate::format::{ActionValue, template};

pub fn enter_call(state: &mut State, step: usize) -> ControlFlow<Decision, usize> {
    let call = template::fill_action(&state.plan.actions[step], &state.values_at(Cursor::at(step)));
    match call.and_then(|call| call.callee.map(|callee| callee.bind(&call.params)).transpose()) {
        Ok(inputs) => state.progress.values.extend(inputs.unwrap_or_default()),
        Err(error) => return Break(Refusal::new(step, error.code, error.message).into()),
    }
    Continue(step + 1)
}

/// The called workflow has ended, and is judged as it would be by itself.
pub fn leave_call(state: &mut State, call: usize, moment: Moment) -> ControlFlow<Decision, usize> {
    if let Some(decision) = hold_ending(state, moment) {
        return Break(decision);
    }
    let State { plan, progress, loops, .. } = state;
    loops.turns.retain(|turn| turn.opener < call);
    for input in plan.actions[call].callee.iter().flat_map(|callee| callee.inputs.values()) {
        progress.values.remove(&input.name);
        progress.given.remove(&input.name);
    }
    Continue(plan.outline.end_of(call) + 1)
}

/// A `finish` among the called steps ends only the call.
pub fn finish_call(state: &mut State, call: usize, moment: Moment) -> ControlFlow<Decision, usize> {
    let cursor = state.progress.cursor;
    let finish = template::fill_action(&state.plan.actions[cursor.step], &state.values_at(cursor));
    let next = leave_call(state, call, moment)?;
    match finish {
        Ok(finish) => {
            let answer = ActionValue::Text(finish.text().to_owned());
            state.progress.values.extend(finish.output.map(|name| (name, answer)));
            Continue(next)
        }
        Err(error) => Break(Refusal::new(cursor.step, error.code, error.message).into()),
    }
}
