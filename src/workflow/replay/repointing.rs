//! A run in which a person shows the element that one step is to act on from now on.

use super::decision::Moment;
use super::learning::Learned;
use super::moves::Next;
use super::refusal::Refusal;
use super::state::State;
use crate::error::{Error, ErrorCode};
use crate::format::{Action, ActionType, Role};
use crate::matching::describe;
use crate::synthesis;

pub fn ask_for_element(state: &State, moment: Moment) -> Option<Next> {
    let step = state.plan.repointed.filter(|step| *step == state.progress.cursor.step)?;
    let asking = || Refusal::new(step, ErrorCode::ElementWanted, "show the element that this step is to use").into();
    Some(if moment.is_calm { asking() } else { Next::Wait })
}

/// `None` unless the run has learned another element for the step. Its old ones would still be found, so they go.
pub fn with_new_element(step: usize, mut learned: Learned) -> Option<Learned> {
    if !learned.healed_steps.contains(&(step + 1)) {
        return None;
    }
    let action = &mut learned.actions[step];
    let fingerprint = action.elements.pop()?;
    let summary = format!("Pointed step {} at {}.", step + 1, describe(&fingerprint));
    (action.target, action.other_targets) = (Some(synthesis::selector_of(&fingerprint)), Vec::new());
    action.elements = vec![fingerprint];
    Some(Learned { summary, healed_steps: Vec::new(), is_an_edit: true, ..learned })
}

/// Gives the index of the step with this number.
pub fn check_repointing(actions: &[Action], number: usize) -> crate::error::Result<usize> {
    let is_an_operation = |action: &Action| {
        let kind = action.action_type;
        let has_an_element = action.target.is_some() || !action.elements.is_empty();
        let acts = !kind.is(Role::Steers) && !kind.is(Role::Checks) && kind != ActionType::Dialog;
        has_an_element && acts && action.repeat.is_none()
    };
    number.checked_sub(1).filter(|step| actions.get(*step).is_some_and(is_an_operation)).ok_or_else(|| {
        let message = format!("step {number} does not act on one element, or read one");
        Error::invalid(ErrorCode::InvalidRequest, message).at("repoint_step")
    })
}
