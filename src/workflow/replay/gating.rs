//! The gate for each move, by what the run has done since its last write.

use super::moves::Purpose;
use super::state::State;
use crate::format::{Action, Condition, Role};
use crate::matching::Found;
use crate::page::{Request, Snapshot};
use crate::proof::{Certainty, Expectation, Extent, Gate};

#[derive(Default)]
pub struct Gating {
    /// A step since the last write was a guess, or had no effect that a page shows.
    is_unsure: bool,
    /// Writes of later steps that a timer has sent already.
    sent_early: Vec<Request>,
}

impl Gating {
    /// `found` is the element that the move acts on, if any.
    pub fn gate(&self, state: &State, step: usize, purpose: Purpose, found: Option<Found>, page: &Snapshot) -> Gate {
        let plan = &state.plan;
        let gate = Gate::new(&plan.known, state.given_with(step), page).unsure(self.is_unsure).trial(plan.is_a_trial);
        let Some(action) = plan.actions.get(step) else { return gate.harmless() };
        match purpose {
            _ if action.only_if == Some(Condition::SignedOut) => gate.harmless(),
            Purpose::Opening => gate.harmless(),
            Purpose::Closing => gate.for_detour(false),
            Purpose::Searching | Purpose::Paging => gate.for_detour(true),
            // An `extract` may turn its table's pages.
            _ if action.action_type.is_passive() => gate.for_detour(true),
            _ => {
                let node = found.and_then(|found| page.node(found.node));
                gate.for_step(step, action, node, found.map_or(Certainty::Same, |found| found.certainty))
            }
        }
    }

    /// As the current step is taken. Gives those of its writes that a timer has sent already.
    pub fn note_step(&mut self, state: &State, certainty: Certainty) -> Vec<Request> {
        let (actions, step) = (&state.plan.actions, state.progress.cursor.step);
        let last_expectation = state.progress.last.as_ref().and_then(|last| actions[last.cursor.step].expect.as_ref());
        let has_written = last_expectation.is_some_and(|expect| expect.writes);
        self.is_unsure = (self.is_unsure && !has_written) || certainty != Certainty::Same || is_mute(&actions[step]);
        self.sent_early.extract_if(.., |request| request.exchange.is_some_and(|(own, _)| own == step)).collect()
    }

    /// `page` is as the step left it.
    pub fn note_end_of_step(&mut self, step: usize, page: &Snapshot) {
        let is_early = |write: &&Request| write.exchange.is_some_and(|(own, _)| own > step);
        self.sent_early.extend(page.activity.writes().filter(is_early).cloned());
    }

    /// A person has used the page, so the next write must prove all that it holds.
    pub fn note_manual_use(&mut self) {
        self.is_unsure = true;
    }
}

/// A click whose effect no snapshot showed, such as on a switch that only a style draws. The next write must prove it.
fn is_mute(action: &Action) -> bool {
    let is_on_a_field = action.elements.first().is_some_and(|fingerprint| fingerprint.family().takes_entries());
    let did_nothing = |expect: &Expectation| {
        let is_silent = expect.witness.as_ref().is_some_and(|witness| witness.requests.is_empty());
        is_silent && expect.changes == Extent::Nothing && expect.dialog.is_none() && !expect.downloads
    };
    action.action_type.is(Role::Commands)
        && action.action_type.picks()
        && !is_on_a_field
        && action.expect.as_ref().is_some_and(did_nothing)
}
