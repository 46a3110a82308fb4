//! When waiting longer for a step cannot help.

use super::locate::locate;
use super::polling;
use crate::format::ActionType;
use crate::lexicon::Notice;
use crate::matching::MissKind;
use crate::page::{Node, Prospect, Snapshot};
use crate::replay::state::State;

/// Seconds that the last step may take beyond its timeout, because a timer sent its write in the demonstration.
pub fn extra_patience(state: &State) -> u32 {
    let last = state.progress.last.as_ref().filter(|last| !last.is_verified);
    let witness = last.and_then(|last| state.plan.actions[last.cursor.step].witness());
    witness
        .iter()
        .flat_map(|witness| &witness.requests)
        .filter(|it| it.is_key)
        .filter_map(|it| it.delay)
        .max()
        .unwrap_or(0)
}

/// The latest request by which the page has asked for the result that the run waits for.
pub fn last_poll(state: &State, page: &Snapshot) -> Option<u32> {
    let step = state.plan.actions.get(state.progress.cursor.step);
    let is_told_to_wait = step.is_some_and(|step| step.action_type == ActionType::Wait);
    polling::last_poll(&state.progress.last.as_ref()?.before, page, is_told_to_wait)
}

/// Whether the page is at rest, with nothing coming that the step could be waiting for.
/// Test: `a_refusal_waits_only_for_what_may_still_come`.
pub fn is_waiting_in_vain(state: &State, page: &Snapshot) -> bool {
    let cursor = state.progress.cursor;
    // A clock or a heartbeat adds no record to a list that has been answered.
    let lacks_a_record = || {
        let says_loading =
            |node: &Node| node.element.role == "progressbar" || Notice::of(&node.element.name) == Some(Notice::Loading);
        cursor.step < state.plan.actions.len()
            && !state.writes.may_have_changed_something()
            && last_poll(state, page).is_none()
            && locate(state, cursor, page)
                .is_err_and(|miss| [MissKind::RowAbsent, MissKind::Ambiguous].contains(&miss.kind))
            && !page.shown().any(says_loading)
    };
    let is_at_rest = !page.busy && page.activity.is_answered();
    is_at_rest
        && match page.activity.prospect {
            Prospect::Timer => false,
            Prospect::Background => lacks_a_record(),
            Prospect::Nothing => true,
        }
}
