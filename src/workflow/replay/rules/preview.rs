//! A trial run: it stops at its first write, and shows that in place of sending it.

use crate::format::Condition;
use crate::page::{Passage, Request, Snapshot};
use crate::proof::Field;
use crate::replay::moves::{Move, Next, Preview, Purpose, WithheldRequest};
use crate::replay::state::State;

/// The writes that the gate has held back, if any.
pub fn preview_of_requests(state: &State, page: &Snapshot) -> Option<Next> {
    let withheld = page.activity.requests.iter().filter(|request| request.passage == Passage::Withheld);
    let requests: Vec<_> = withheld.map(shown).collect();
    let step = state.step_that_owns_the_traffic();
    (!requests.is_empty()).then(|| preview(state, step, requests))
}

/// A write that no demonstrated request carries cannot be held back, so its step is not taken.
/// Test: `a_trial_leaves_out_a_step_whose_write_it_could_not_hold_back`.
pub fn preview_of_move(state: &State, chosen: &Move) -> Option<Next> {
    let step = state.plan.actions.get(chosen.step)?;
    let is_of_the_task = [Purpose::Step, Purpose::LateStep, Purpose::Repeat].contains(&chosen.purpose)
        && step.only_if != Some(Condition::SignedOut);
    let mut requests = step.witness().into_iter().flat_map(|witness| &witness.requests);
    let can_be_held = requests.any(|exchange| exchange.is_key || !exchange.is_safe());
    let must_stop = state.plan.is_a_trial && is_of_the_task && step.may_write() && !can_be_held;
    must_stop.then(|| preview(state, chosen.step, Vec::new()))
}

fn preview(state: &State, step: usize, requests: Vec<WithheldRequest>) -> Next {
    Next::Previewed(Preview { step: step + 1, entered: state.given_with(step), requests })
}

fn shown(request: &Request) -> WithheldRequest {
    let fields = request.body.fields().into_iter().map(|(name, value)| Field { name, value }).collect();
    WithheldRequest { method: request.method.clone(), url: request.url.clone(), fields }
}
