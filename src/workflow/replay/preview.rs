//! A trial run: it stops at its first write, and shows that in place of sending it.

use serde::Serialize;

use super::{Move, Next, Purpose, Replay};
use crate::workflow::proof::Field;
use crate::workflow::{Condition, Passage, Request, Snapshot, Values};

/// The write that a trial stopped at.
#[derive(Debug, Clone, Serialize)]
pub struct Preview {
    /// From 1.
    pub step: usize,
    /// The values that the page has been given.
    pub entered: Values,
    /// None where the step had to be left out, since no request could have been held back.
    pub requests: Vec<WithheldRequest>,
}

#[derive(Debug, Clone, Serialize)]
pub struct WithheldRequest {
    method: String,
    url: String,
    fields: Vec<Field>,
}

impl Replay {
    pub fn into_trial(self) -> Self {
        Self { is_a_trial: !self.read_only, ..self }
    }

    /// The writes that the gate has held back, if any.
    pub(super) fn preview_of_requests(&self, page: &Snapshot) -> Option<Next> {
        let withheld = page.activity.requests.iter().filter(|request| request.passage == Passage::Withheld);
        let requests: Vec<_> = withheld.map(shown).collect();
        let step = self.step_that_owns_the_traffic();
        (!requests.is_empty()).then(|| self.preview(step, requests))
    }

    /// A write that no demonstrated request carries cannot be held back, so its step is not taken.
    /// Test: `a_trial_leaves_out_a_step_whose_write_it_could_not_hold_back`.
    pub(super) fn preview_of_move(&self, chosen: &Move) -> Option<Next> {
        let step = self.course.actions.get(chosen.step)?;
        let is_of_the_task = [Purpose::Step, Purpose::LateStep, Purpose::Repeat].contains(&chosen.purpose)
            && step.only_if != Some(Condition::SignedOut);
        let mut requests = step.witness().into_iter().flat_map(|witness| &witness.requests);
        let can_be_held = requests.any(|exchange| exchange.is_key || !exchange.is_safe());
        let must_stop = self.is_a_trial && is_of_the_task && step.may_write() && !can_be_held;
        must_stop.then(|| self.preview(chosen.step, Vec::new()))
    }

    fn preview(&self, step: usize, requests: Vec<WithheldRequest>) -> Next {
        Next::Previewed(Preview { step: step + 1, entered: self.given_with(step), requests })
    }
}

fn shown(request: &Request) -> WithheldRequest {
    let fields = request.body.fields().into_iter().map(|(name, value)| Field { name, value }).collect();
    WithheldRequest { method: request.method.clone(), url: request.url.clone(), fields }
}
