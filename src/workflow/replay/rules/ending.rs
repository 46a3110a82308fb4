//! Whether the steps so far may be called done.

use super::login::unexpected_login;
use super::outcome::said_not_found;
use super::overlay::unanswered_question;
use crate::format::template;
use crate::replay::decision::{Decision, Moment};
use crate::replay::moves::Next;
use crate::replay::refusal::Refusal;
use crate::replay::state::State;

/// Reasons not to end the run, or the workflow that it has called.
pub fn hold_ending(state: &State, moment: Moment) -> Option<Decision> {
    if !moment.is_calm {
        return Some(Decision::WAIT);
    }
    if let Some(decision) = unexpected_login(state, moment) {
        return Some(decision);
    }
    said_not_found(state, moment)
        .map(Decision::Next)
        .or_else(|| unanswered_question(state, moment.page).map(Into::into))
}

/// The run's end, with the answer of its `finish` step if it has one.
pub fn done(state: &State) -> Next {
    let cursor = state.progress.cursor;
    let Some(action) = state.plan.actions.get(cursor.step).filter(|action| action.value.is_some()) else {
        return Next::Done { outcome: None, answer: None };
    };
    match template::fill_action(action, &state.values_at(cursor)) {
        Ok(filled) => Next::Done { outcome: None, answer: Some(filled.text().to_owned()) },
        Err(error) => Refusal::new(cursor.step, error.code, error.message).into(),
    }
}
