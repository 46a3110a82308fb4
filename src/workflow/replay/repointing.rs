//! A run in which a person shows the element that one step is to act on from now on.

use super::decide::Moment;
use super::{Learned, Next, Replay};
use crate::error::{Error, Result};
use crate::workflow::matching::describe;
use crate::workflow::proof::Known;
use crate::workflow::{Action, ActionType, Role, synthesis};

impl Replay {
    /// `number` is from 1. The step forgets its effect, which this run learns afresh.
    pub fn repointing(mut self, number: usize) -> Result<Self> {
        let step = check_repointing(&self.course.actions, number)?;
        self.course.actions[step].expect = None;
        Ok(Self { known: Known::of(&self.course.actions), repointed: Some(step), ..self })
    }

    pub(super) fn ask_for_element(&self, moment: Moment) -> Option<Next> {
        let step = self.repointed.filter(|step| *step == self.progress.cursor.step)?;
        let asking = || self.refusal(step, "element_wanted", "show the element that this step is to use").into();
        Some(if moment.is_calm { asking() } else { Next::Wait })
    }

    /// `None` unless the run has learned another element for the step. Its old ones would still be found, so they go.
    pub(super) fn with_new_element(&self, step: usize, mut learned: Learned) -> Option<Learned> {
        let action = &mut learned.actions[step];
        let look = action.elements.pop().filter(|_| learned.healed_steps.contains(&(step + 1)))?;
        let summary = format!("Pointed step {} at {}.", step + 1, describe(&look));
        (action.target, action.other_targets) = (Some(synthesis::selector_of(&look)), Vec::new());
        action.elements = vec![look];
        Some(Learned { summary, healed_steps: Vec::new(), is_an_edit: true, ..learned })
    }
}

/// Gives the index of the step with this number.
pub fn check_repointing(actions: &[Action], number: usize) -> Result<usize> {
    let is_a_deed = |action: &Action| {
        let kind = action.action_type;
        let has_an_element = action.target.is_some() || !action.elements.is_empty();
        let acts = !kind.is(Role::Steers) && !kind.is(Role::Checks) && kind != ActionType::Dialog;
        has_an_element && acts && action.repeat.is_none()
    };
    number.checked_sub(1).filter(|step| actions.get(*step).is_some_and(is_a_deed)).ok_or_else(|| {
        let message = format!("step {number} does not act on one element, or read one");
        Error::invalid("invalid_request", message).at("repoint_step")
    })
}
