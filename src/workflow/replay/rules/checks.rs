//! An `assert` or a `wait` as a step.

use super::assertion::assertion_holder;
use super::login::unexpected_login;
use super::outcome::said_not_found;
use super::step::step_move;
use crate::error::ErrorCode;
use crate::format::Condition;
use crate::matching::Found;
use crate::replay::decision::{Decision, Moment};
use crate::replay::refusal::Refusal;
use crate::replay::state::State;

pub fn check_assertion(state: &State, moment: Moment) -> Decision {
    let (cursor, page) = (state.progress.cursor, moment.page);
    if !moment.is_calm {
        return Decision::WAIT;
    }
    let action = &state.plan.actions[cursor.step];
    let message = match assertion_holder(state, cursor, page) {
        Ok(node) => return Decision::Next(step_move(state, node.map(Found::named), None, page)),
        Err(message) => message,
    };
    if action.only_if == Some(Condition::Shown) {
        return Decision::GoTo(state.plan.after(cursor));
    }
    if let Some(decision) =
        unexpected_login(state, moment).or_else(|| said_not_found(state, moment).map(Decision::Next))
    {
        return decision;
    }
    moment.give_up(|| Refusal::new(cursor.step, ErrorCode::AssertionFailed, message))
}
