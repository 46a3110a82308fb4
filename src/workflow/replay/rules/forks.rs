//! A step whose right result depends on the branch that follows it.

use super::assertion::assertion_holder;
use super::locate::locate;
use crate::error::ErrorCode;
use crate::format::Role;
use crate::matching::{Miss, MissKind};
use crate::page::Snapshot;
use crate::proof::{Effect, Extent, Verification};
use crate::replay::plan::Cursor;
use crate::replay::state::State;

pub fn presence(state: &State, cursor: Cursor, page: &Snapshot) -> Result<(), Miss> {
    if state.plan.actions[cursor.step].elements.is_empty() {
        return assertion_holder(state, cursor, page).map(drop).map_err(|_| Miss::new(MissKind::Absent, Vec::new()));
    }
    match locate(state, cursor, page) {
        // Only plain absence fails the test. Any other doubt is left to the branch's first step, which refuses.
        Err(miss) if matches!(miss.kind, MissKind::Absent | MissKind::RowAbsent) => Err(miss),
        _ => Ok(()),
    }
}

/// The parts of the `if` or `until` that the run stands at, where they ask what the page shows.
fn questions_of_presence(state: &State) -> impl Iterator<Item = usize> {
    let step = state.progress.cursor.step;
    let asks = |part: &usize| {
        let action = state.plan.actions.get(*part).filter(|action| action.action_type.is(Role::Steers));
        action.and_then(|action| action.condition.as_ref()).is_some_and(|it| it.operator.is_about_presence())
    };
    Some(step).filter(asks).into_iter().flat_map(|step| state.plan.outline.parts_from(step)).filter(asks)
}

/// Whether the workflow itself says what to do if a record is not there.
pub fn is_at_a_fork(state: &State) -> bool {
    questions_of_presence(state).next().is_some()
}

/// The step before a fork has more than one right result, and its witness knows only one. A read may lead to any
/// page, since the condition judges that; a write only to one that a branch names.
pub fn leads_to_a_fork(state: &State, verification: &Verification, effect: &Effect) -> bool {
    let (Effect::Pending(fault) | Effect::Unknown(fault)) = effect else { return false };
    let change = verification.change;
    if !is_at_a_fork(state)
        || [ErrorCode::RequestFailed, ErrorCode::NoAnswer, ErrorCode::PageError].contains(&fault.code)
    {
        return false;
    }
    if !verification.wrote() {
        return !verification.action.expect.as_ref().is_some_and(|expect| expect.writes)
            && (change.was_answered() || change.extent() == Extent::Content);
    }
    let has_come = |part| {
        presence(state, Cursor::at(part), change.after).is_ok()
            && presence(state, Cursor::at(part), change.before).is_err()
    };
    questions_of_presence(state).any(has_come)
}
