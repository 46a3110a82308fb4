//! Whether the last step did what it should, before anything else is done.

use std::ops::ControlFlow::{self, Break, Continue};

use super::decide::{Decision, Moment};
use super::{Next, Refusal, Replay, Taken, overlay};
use crate::workflow::expectation::{Change, Effect, Trial};
use crate::workflow::matching::Found;
use crate::workflow::{ActionType, Condition, NodeState, Snapshot};

/// Nothing stands against going on.
#[derive(Clone, Copy)]
pub(super) struct Standing<'a> {
    pub moment: Moment<'a>,
    is_effect_shown: bool,
}

impl Replay {
    pub(super) fn verify<'a>(&mut self, mut moment: Moment<'a>) -> ControlFlow<Decision, Standing<'a>> {
        let Some(last) = &self.progress.last else { return Continue(Standing { moment, is_effect_shown: false }) };
        let change = Change::between(&last.before, moment.page);
        let effect = match self.trial(last, &change).effect() {
            Effect::Missing(_) | Effect::Unfinished | Effect::Loading if last.is_verified => Effect::Plausible,
            // A workflow may provoke an error in order to check it.
            Effect::Failed(_) if self.asserts_what_appeared(&change) => Effect::Plausible,
            effect => effect,
        };
        let step = last.cursor.step;
        let is_at_rest = moment.is_calm;
        moment.is_calm &= effect != Effect::Unfinished || moment.out_of_time;
        moment.is_loading = effect == Effect::Loading && !moment.out_of_time;
        if is_at_rest && let Some(done) = self.declared_outcome(moment) {
            return Break(Some(done));
        }
        let (fault, is_final) = match effect {
            Effect::Missing(fault) => (fault, moment.out_of_time),
            Effect::Failed(fault) => (fault, true),
            effect => {
                if is_at_rest && let Some(refusal) = self.refused_login(moment, None) {
                    return Break(Some(refusal.into()));
                }
                return Continue(Standing { moment, is_effect_shown: effect == Effect::Shown });
            }
        };
        if !is_at_rest {
            return Break(Some(Next::Wait));
        }
        if let Some(refusal) = self.refused_login(moment, Some(&fault)) {
            return Break(Some(refusal.into()));
        }
        if let Some(decision) = self.handle_login_page(moment) {
            return Break(decision);
        }
        if let Some(next) = self.not_found(moment) {
            return Break(Some(next));
        }
        // Where signing in leads, and what it says there, depends on who signs in.
        let action = &self.course.actions[step];
        if action.only_if.is_some() && !is_final && self.is_next_step_new(moment.page) {
            return Continue(Standing { moment, is_effect_shown: false });
        }
        let mut refusal = Refusal::of_fault(step, action, &fault);
        refusal.message.extend(overlay::name(moment.page).map(|overlay| format!("; the page is covered by {overlay}")));
        Break(Some(if is_final { refusal.into() } else { Next::Wait }))
    }

    pub(super) fn trial<'a>(&'a self, last: &'a Taken, change: &'a Change<'a>) -> Trial<'a> {
        let action = &self.course.actions[last.cursor.step];
        let upcoming = self.course.actions[self.progress.cursor.step.min(self.course.actions.len())..]
            .iter()
            .find(|action| !matches!(action.action_type, ActionType::Assert | ActionType::Wait));
        let is_in_place = |state| last.node.and_then(|node| last.before.node(node)).is_some_and(|node| node.is(state));
        let was_in_place = match action.action_type {
            ActionType::Check => is_in_place(NodeState::Checked),
            ActionType::Uncheck => !is_in_place(NodeState::Checked),
            ActionType::Click if let Some(wanted) = action.expect.as_ref().and_then(|expect| expect.ends_checked) => {
                is_in_place(NodeState::Checked) == wanted
            }
            ActionType::Click => {
                !action.expect.as_ref().is_some_and(|expect| expect.writes) && is_in_place(NodeState::Selected)
            }
            ActionType::Select => last
                .node
                .and_then(|node| Some(last.before.node(node)?.value == change.after.node(node)?.value))
                .unwrap_or(false),
            _ => false,
        };
        Trial {
            action_type: action.action_type,
            expectation: action.expect.as_ref(),
            change,
            given: &last.given,
            is_read_next: upcoming.is_some_and(|action| action.action_type == ActionType::Extract),
            was_in_place,
        }
    }

    /// On a page that is still busy, only an unchanged element is acted on, and only once the last step has visibly
    /// worked: by its own effect, or by bringing this element.
    pub(super) fn may_hurry(&self, found: Option<Found>, standing: Standing) -> bool {
        let Some(last) = &self.progress.last else { return found.is_none() };
        let is_learned = self.course.actions[last.cursor.step].expect.is_some();
        let is_answered = standing.moment.page.activity.requests.iter().all(|request| request.status.is_some());
        let is_new = |found: Found| {
            let node = standing.moment.page.node(found.node);
            last.before.node(found.node).is_none()
                && node.is_some_and(|node| {
                    node.row_id.is_none() && !last.before.nodes.iter().any(|earlier| earlier.element == node.element)
                })
        };
        let arrives =
            matches!(self.course.actions[last.cursor.step].action_type, ActionType::Navigate | ActionType::Back)
                || standing.moment.page.activity.loaded;
        !found.is_some_and(|found| found.healed)
            && (standing.is_effect_shown && !arrives
                || (is_learned && is_answered && !arrives && found.is_some_and(is_new)))
    }

    fn is_next_step_new(&self, page: &Snapshot) -> bool {
        let cursor = self.progress.cursor;
        let Some(last) = self.progress.last.as_ref().filter(|_| cursor.step < self.course.actions.len()) else {
            return false;
        };
        self.locate(cursor, page).is_ok_and(|found| {
            found.is_some_and(|found| last.before.node(found.node).is_none_or(|node| node.is(NodeState::Covered)))
        })
    }

    pub(super) fn note_writes(&mut self, page: &Snapshot) {
        let by_login = |last: &Taken| self.course.actions[last.cursor.step].only_if == Some(Condition::SignedOut);
        let may_have = self
            .progress
            .last
            .as_ref()
            .is_some_and(|last| !by_login(last) && self.course.actions[last.cursor.step].may_write());
        // A request that was turned away for want of a login changed nothing.
        let writes = page.activity.requests.iter().any(|request| request.may_write() && request.status != Some(401));
        self.progress.has_written |= may_have && writes;
    }
}
