//! A stuck step in other hands.

use std::sync::Arc;

use serde_json::Value;

use super::machine::Replay;
use super::moves::Purpose;
use super::plan::{Cursor, names_used_by};
use super::rules::locate::{locate, wanted};
use super::rules::login::login_screen;
use super::rules::overlay;
use crate::error::ErrorCode;
use crate::format::{Action, Role, StepId, Values, program, template};
use crate::matching::{Found, Labels, Rewording};
use crate::page::{NodeId, Snapshot};
use crate::proof::{Certainty, Gate};

impl Replay {
    /// The gate for an element that a model picked for the stuck step, which is a guess like any other.
    pub fn gate_for_a_pick(&self, node: NodeId, page: &Snapshot) -> Gate {
        self.gate(
            self.state.progress.cursor.step,
            Purpose::Step,
            Some(Found { node, certainty: Certainty::Close, healed: true }),
            page,
        )
    }

    /// The gate for whoever takes over. It stops nothing, and still tells which of the step's requests were sent.
    pub fn gate_for_a_person(&self, page: &Snapshot) -> Gate {
        let step = self.refusal.as_ref().map_or(self.state.progress.cursor.step, |refusal| refusal.step - 1);
        self.gate(step, Purpose::Step, None, page).by_hand()
    }

    /// The caller or a model acted on `page` after a refusal or a failed move. The same kind of action stands for the
    /// step and becomes its heal; any other is a detour, after which the step is tried again.
    pub fn take_over(&mut self, action: &Action, node: Option<NodeId>, page: &Snapshot, extracted: Option<&Value>) {
        let is_stuck_on_effect = self.is_stuck_on_effect();
        let progress = &mut self.state.progress;
        let (refusal, failed) = (self.refusal.take(), self.offered.take().map(|(failed, _)| failed));
        progress.has_started = true;
        if is_stuck_on_effect && let Some(last) = &progress.last {
            // The action redoes the step only if its element was on the page before the step. A newer one, such as a
            // dialog's button, completes the step.
            let was_there = node.is_none_or(|node| last.before.node(node).is_some());
            if was_there && self.state.plan.actions[last.cursor.step].action_type == action.action_type {
                let is_other_element = node != last.node;
                progress.cursor = last.cursor;
                self.take_step(action, node, is_other_element, Certainty::Same, Arc::new(page.clone()));
            }
            return;
        }
        let is_same_kind = self
            .state
            .plan
            .actions
            .get(progress.cursor.step)
            .is_some_and(|step| step.action_type == action.action_type);
        let clears_the_way = refusal.is_some_and(|refusal| refusal.is_about_an_overlay())
            || overlay::closes(page, node)
            || failed.as_ref().is_some_and(|failed| {
                failed.purpose != Purpose::Step
                    || failed.node != node && page.node(failed.node.unwrap_or_default()).is_some()
            });
        let before = self.leave_last_step(page);
        if is_same_kind && !clears_the_way {
            let cursor = self.state.progress.cursor;
            self.take_step(
                action,
                node,
                node.is_some() && failed.is_none_or(|failed| failed.healed || failed.node != node),
                Certainty::Same,
                before,
            );
            self.keep(cursor, extracted);
        }
    }

    fn is_stuck_on_effect(&self) -> bool {
        let progress = &self.state.progress;
        progress.last.as_ref().is_some_and(|last| !last.is_verified)
            && self.refusal.as_ref().is_none_or(|refusal| refusal.step <= progress.cursor.step)
    }

    /// The gate for a person who uses the page as their own. Of the workflow's writes, only that of a step which the
    /// run has taken and still waits on may leave.
    pub fn gate_for_manual_use(&self, page: &Snapshot) -> Gate {
        let gate = match &self.state.progress.last {
            Some(last) if self.is_stuck_on_effect() => self.gate(last.cursor.step, Purpose::Step, None, page),
            _ => self.gate(self.state.progress.cursor.step, Purpose::Searching, None, page),
        };
        gate.for_manual_use(!self.state.plan.read_only)
    }

    /// A person has used the page since the run got stuck on `stuck`. If it shows the login, the run signs in again,
    /// so that the person need not know the password.
    pub fn hand_back(&mut self, stuck: &Snapshot, page: &Snapshot) {
        let is_stuck_on_effect = self.is_stuck_on_effect();
        let stuck_step = match &self.state.progress.last {
            Some(last) if is_stuck_on_effect => last.cursor.step,
            _ => self.state.progress.cursor.step,
        };
        let is_signing_in = self.state.login_steps().contains(&stuck_step);
        (self.refusal, self.offered) = (None, None);
        self.state.progress.has_started = true;
        self.gating.note_manual_use();
        if is_signing_in && let Some(screen) = login_screen(&self.state, page) {
            self.state.progress.last = None;
            self.state.go_to(Cursor::at(screen));
        } else if !is_stuck_on_effect {
            self.leave_last_step(stuck);
            self.state.progress.last.iter_mut().for_each(|last| last.owns_the_traffic = false);
        }
    }

    /// The step that the run is to take next.
    pub fn next_step_id(&self) -> StepId {
        program::id_of(&self.state.plan.actions, self.state.progress.cursor.step)
    }

    /// What the slots of the stuck step stand for, but for secrets.
    pub fn plain_values(&self) -> Values {
        self.state.plain_values()
    }

    /// The stuck step, if all that it lacks is its element.
    fn step_without_element(&self) -> Option<&Action> {
        let (step, refusal) = (self.state.progress.cursor.step, self.refusal.as_ref()?);
        let lacks_element = refusal.code == ErrorCode::ElementNotFound && refusal.step == step + 1;
        self.state.plan.actions.get(step).filter(|action| lacks_element && !action.action_type.is(Role::Steers))
    }

    /// What to ask a sentence model about the stuck step, once.
    pub fn labels_to_compare(&self, page: &Snapshot) -> Option<Labels> {
        let values = self.state.values_at(self.state.progress.cursor);
        let labels = wanted(&self.state, self.step_without_element()?, &values).labels(page)?;
        self.state.progress.rewordings.iter().all(|known| known.was != labels.demonstrated).then_some(labels)
    }

    /// Whether the stuck step has an element with this, so that the run may go on.
    pub fn try_rewording(&mut self, rewording: Rewording, page: &Snapshot) -> bool {
        self.state.progress.rewordings.push(rewording);
        let is_found = locate(&self.state, self.state.progress.cursor, page).is_ok();
        self.refusal.take_if(|_| is_found);
        is_found
    }

    /// The stuck step, if a model may pick its element.
    pub fn pickable(&self) -> Option<Action> {
        let action = self.step_without_element()?;
        // No pick can stand in for a row or a name that a parameter asks for.
        let is_barred = names_used_by(action).any(|name| self.state.plan.secrets.contains(&name))
            || action
                .elements
                .iter()
                .flat_map(|fingerprint| fingerprint.row.iter().chain([&fingerprint.name, &fingerprint.label]))
                .flat_map(|text| template::slots(text))
                .any(|slot| !slot.is_wildcard());
        (!is_barred).then(|| action.clone())
    }
}
