//! Whether the last step did what it should, before anything else is done.

use std::ops::ControlFlow::{self, Break, Continue};

use super::decide::{Decision, Moment};
use super::vetoes::{objection, unusual};
use super::writes::Fate;
use super::{Next, Refusal, Replay, Taken, overlay};
use crate::workflow::lexicon::Notice;
use crate::workflow::matching::Found;
use crate::workflow::proof::{Certainty, Change, Effect, Extent, Fault, Means, Trial};
use crate::workflow::{ActionType, NodeState, Role, Snapshot};

/// Nothing stands against going on.
#[derive(Clone, Copy)]
pub(super) struct Standing<'a> {
    pub moment: Moment<'a>,
    is_effect_shown: bool,
}

impl Replay {
    pub(super) fn verify<'a>(&mut self, mut moment: Moment<'a>) -> ControlFlow<Decision, Standing<'a>> {
        let go_on = |moment| Continue(Standing { moment, is_effect_shown: false });
        let Some(last) = self.progress.last.as_ref().filter(|last| last.owns_the_traffic) else { return go_on(moment) };
        let (step, page, is_at_rest) = (last.cursor.step, moment.page, moment.is_calm);
        let change = Change::between(&last.before, page);
        let trial = self.trial(last, &change);
        let is_proven = trial.is_proven();
        let says_loading =
            !last.is_verified && !moment.out_of_time && unusual(&trial, Notice::Loading).next().is_some();
        let effect = match objection(&trial, self.is_signing_in_next()) {
            // What was seen need not last.
            Effect::Pending(_) if last.is_verified => Effect::Confirmed,
            // A workflow may provoke an error in order to check it.
            Effect::Contradicted(_) | Effect::Unknown(_) if self.asserts_what_appeared(&change) => Effect::Confirmed,
            effect if is_at_rest && !says_loading && self.leads_to_a_fork(&trial, &effect) => {
                self.progress.last.iter_mut().for_each(|last| last.has_led_to_a_fork = true);
                return go_on(moment);
            }
            // The condition has judged its page.
            Effect::Pending(_) | Effect::Unknown(_) if last.has_led_to_a_fork && !self.is_at_a_fork() => {
                return go_on(moment);
            }
            effect => effect,
        };
        if is_at_rest && let Some(done) = self.declared_outcome(moment) {
            return Break(Some(done));
        }
        let (fault, is_final, is_refused) = match effect {
            Effect::Confirmed => {
                let has_arrived = !trial.action.action_type.is_input() || page.activity.loaded;
                let is_waiting = says_loading && (!is_proven || (trial.is_read_next && !has_arrived));
                moment.is_loading = is_waiting && has_arrived;
                moment.is_calm &= !is_waiting || has_arrived;
                if is_at_rest && let Some(refusal) = self.refused_login(moment, None) {
                    return Break(Some(refusal.into()));
                }
                let is_quiet = trial.action.expect.as_ref().is_some_and(|expect| {
                    expect.changes == Extent::Nothing && !expect.writes && expect.updates.is_empty()
                });
                let is_shown =
                    is_proven || (is_quiet && !has_arrived && trial.action.action_type != ActionType::Scroll);
                return Continue(Standing {
                    moment,
                    is_effect_shown: is_shown && !is_waiting && page.activity.is_answered(),
                });
            }
            Effect::Pending(fault) => (fault, moment.out_of_time, false),
            Effect::Unknown(fault) => (fault, !says_loading, false),
            Effect::Contradicted(fault) => (fault, true, true),
        };
        if !is_at_rest {
            return Break(Some(Next::Wait));
        }
        let has_written = trial.wrote();
        let is_reviewed = trial.action.expect.as_ref().is_some_and(|expect| !expect.reviewed.is_empty());
        let answer = (has_written && (is_final || (is_reviewed && !page.activity.is_deferring)))
            .then(|| self.answer_of(&trial))
            .flatten();
        let reviews = trial.action.expect.iter().flat_map(|expect| &expect.reviewed);
        let review = reviews.into_iter().find(|review| Some(&review.answer) == answer.as_ref()).cloned();
        let said = trial
            .unexplained()
            .first()
            .filter(|text| !fault.message.contains(**text) && (has_written || is_refused))
            .map(|text| format!("; the page says \"{text}\""));
        match review.map(|review| (review.means, review.outcome)) {
            Some((Means::Done, None)) => return go_on(moment),
            Some((means, outcome)) => {
                self.writes.close(page, if means == Means::Refused { Fate::Refused } else { Fate::Answered });
                let why = format!("the portal refused it{}", said.unwrap_or_default());
                let refusal = || self.refusal(step, "write_refused", why).into();
                return Break(Some(
                    outcome.map_or_else(refusal, |name| Next::Done { outcome: Some(name), answer: None }),
                ));
            }
            None => {}
        }
        if let Some(refusal) = self.refused_login(moment, Some(&fault)) {
            return Break(Some(refusal.into()));
        }
        if let Some(decision) = self.handle_login_page(moment) {
            return Break(decision);
        }
        if let Some(next) =
            self.said_not_found(moment).or_else(|| self.shows_no_record(moment, false).then(super::outcome::not_found))
        {
            return Break(Some(next));
        }
        // Where signing in leads, and what it says there, depends on who signs in.
        if self.course.actions[step].only_if.is_some() && !is_final && self.is_next_step_new(page) {
            return go_on(moment);
        }
        if !is_final {
            return Break(Some(Next::Wait));
        }
        if is_refused {
            self.writes.close(page, Fate::Answered);
        }
        let code =
            if answer.is_some() && !is_refused && fault.code != "page_error" { "unknown_answer" } else { fault.code };
        let covered = overlay::name(page).map(|overlay| format!("; the page is covered by {overlay}"));
        let message = [Some(fault.message), said, covered].into_iter().flatten().collect::<String>();
        let ends_the_task = self.course.is_over_at(self.progress.cursor.step);
        let answer =
            answer.filter(|_| !is_refused).map(|answer| Box::new(super::UnknownAnswer { answer, ends_the_task }));
        Break(Some(Refusal { answer, ..self.refusal(step, code, message) }.into()))
    }

    /// Under a native dialog only the traffic can be judged, and it must be before the dialog's answer clears it.
    pub(super) fn verify_traffic(&mut self, moment: Moment) -> Option<Next> {
        let last = self.progress.last.as_ref().filter(|last| last.owns_the_traffic && !last.is_verified)?;
        let change = Change::between(&last.before, moment.page);
        let trial = self.trial(last, &change);
        let fault = match trial.by_traffic() {
            Effect::Pending(_) if !moment.out_of_time => return Some(Next::Wait),
            Effect::Pending(fault) | Effect::Unknown(fault) => fault,
            Effect::Contradicted(fault) if trial.wrote() => fault,
            Effect::Confirmed | Effect::Contradicted(_) => return None,
        };
        let Fault { code, message } = fault;
        let said = moment.page.dialog.as_ref().map_or("", |dialog| &dialog.message);
        Some(self.refusal(last.cursor.step, code, format!("{message}; the page says \"{said}\"")).into())
    }

    pub(super) fn trial<'a>(&'a self, last: &'a Taken, change: &'a Change<'a>) -> Trial<'a> {
        let action = &self.course.actions[last.cursor.step];
        let later = &self.course.actions[self.progress.cursor.step.min(self.course.actions.len())..];
        let upcoming =
            later.iter().find(|action| !action.action_type.is(Role::Checks) && action.action_type != ActionType::End);
        let was = |state| last.node.and_then(|node| last.before.node(node)).is_some_and(|node| node.is(state));
        let was_in_place = match last.kind {
            ActionType::Check => was(NodeState::Checked),
            ActionType::Uncheck => !was(NodeState::Checked),
            ActionType::Click => {
                !action.expect.as_ref().is_some_and(|expect| expect.writes) && was(NodeState::Selected)
            }
            kind if kind.fills() => {
                last.node.and_then(|node| Some(last.before.node(node)?.value == change.after.node(node)?.value))
                    == Some(true)
            }
            _ => false,
        };
        Trial {
            step: last.cursor.step,
            action,
            change,
            given: &last.given,
            sent_early: &last.sent_early,
            is_read_next: upcoming.is_some_and(|action| {
                action.action_type.is(Role::Reads) || action.condition.as_ref().is_some_and(|it| it.needs_the_page())
            }),
            was_in_place,
        }
    }

    /// On a page that is still busy, only an unchanged element is acted on, and only once the last step has visibly
    /// worked: by its own effect, or by bringing this element.
    pub(super) fn may_hurry(&self, found: Option<Found>, standing: Standing) -> bool {
        let Some(last) = &self.progress.last else { return found.is_none() };
        let (action, page) = (&self.course.actions[last.cursor.step], standing.moment.page);
        let is_new = |found: Found| {
            last.before.node(found.node).is_none()
                && page.node(found.node).is_some_and(|node| {
                    node.row_id.is_none() && !last.before.nodes.iter().any(|earlier| earlier.element == node.element)
                })
        };
        let arrives = action.action_type.is(Role::Navigates) || page.activity.loaded;
        let has_worked = standing.is_effect_shown
            || (action.expect.is_some() && page.activity.is_answered() && found.is_some_and(is_new));
        found.is_none_or(|found| !found.healed && found.certainty == Certainty::Same)
            && !arrives
            && has_worked
            && last.owns_the_traffic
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

    /// A step is still to come, which may well be the one that types a password.
    fn is_signing_in_next(&self) -> bool {
        self.course
            .actions
            .get(self.progress.cursor.step)
            .is_some_and(|next| next.action_type.is(Role::Enters) || next.only_if.is_some())
    }
}
