//! Whether the last step did what it should, before anything else is done.

use std::ops::ControlFlow::{self, Break, Continue};

use super::decision::{Decision, Moment};
use super::moves::Next;
use super::refusal::{Refusal, UnknownAnswer};
use super::rules::absence::shows_no_record;
use super::rules::answer::answer_of;
use super::rules::assertion::asserts_what_appeared;
use super::rules::forks::{is_at_a_fork, leads_to_a_fork};
use super::rules::locate::locate;
use super::rules::login::{refused_login, unexpected_login};
use super::rules::outcome::{self, declared_outcome, said_not_found};
use super::rules::overlay;
use super::rules::vetoes::{objection, unusual};
use super::state::State;
use super::state::writes::Fate;
use crate::error::ErrorCode;
use crate::format::{ActionType, Role};
use crate::lexicon::Notice;
use crate::matching::Found;
use crate::page::{NodeState, Snapshot};
use crate::proof::{Certainty, Change, Effect, Extent, Fault, Means};

/// Nothing stands against going on.
#[derive(Clone, Copy)]
pub struct Standing<'a> {
    pub moment: Moment<'a>,
    is_effect_shown: bool,
}

pub fn verify<'a>(state: &mut State, mut moment: Moment<'a>) -> ControlFlow<Decision, Standing<'a>> {
    let go_on = |moment| Continue(Standing { moment, is_effect_shown: false });
    let Some(last) = state.progress.last.as_ref().filter(|last| last.owns_the_traffic) else { return go_on(moment) };
    let (step, page, is_at_rest) = (last.cursor.step, moment.page, moment.is_calm);
    let change = Change::between(&last.before, page);
    let verification = state.verification(last, &change);
    let is_proven = verification.is_proven();
    let says_loading =
        !last.is_verified && !moment.out_of_time && unusual(&verification, Notice::Loading).next().is_some();
    let effect = match objection(&verification, is_signing_in_next(state)) {
        // An effect that was verified once stays verified, since a toast or a message may go by itself.
        Effect::Pending(_) if last.is_verified => Effect::Confirmed,
        // A workflow may provoke an error in order to check it.
        Effect::Contradicted(_) | Effect::Unknown(_) if asserts_what_appeared(state, &change) => Effect::Confirmed,
        effect if is_at_rest && !says_loading && leads_to_a_fork(state, &verification, &effect) => {
            state.progress.last.iter_mut().for_each(|last| last.has_led_to_a_fork = true);
            return go_on(moment);
        }
        // The step led to a fork whose condition has accepted the page, so it need not match the demonstration.
        Effect::Pending(_) | Effect::Unknown(_) if last.has_led_to_a_fork && !is_at_a_fork(state) => {
            return go_on(moment);
        }
        effect => effect,
    };
    if is_at_rest && let Some(done) = declared_outcome(state, moment) {
        return Break(Decision::Next(done));
    }
    let (fault, is_final, is_refused) = match effect {
        Effect::Confirmed => {
            let has_arrived = !verification.action.action_type.is_input() || page.activity.loaded;
            let is_waiting = says_loading && (!is_proven || (verification.is_read_next && !has_arrived));
            moment.is_loading = is_waiting && has_arrived;
            moment.is_calm &= !is_waiting || has_arrived;
            if is_at_rest && let Some(refusal) = refused_login(state, moment, None) {
                return Break(refusal.into());
            }
            let is_quiet =
                verification.action.expect.as_ref().is_some_and(|expect| {
                    expect.changes == Extent::Nothing && !expect.writes && expect.updates.is_empty()
                });
            let is_shown =
                is_proven || (is_quiet && !has_arrived && verification.action.action_type != ActionType::Scroll);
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
        return Break(Decision::WAIT);
    }
    let has_written = verification.wrote();
    let is_reviewed = verification.action.expect.as_ref().is_some_and(|expect| !expect.reviewed.is_empty());
    let needs_the_answer = has_written && (is_final || (is_reviewed && !page.activity.is_deferring));
    let answer = if needs_the_answer { answer_of(state, &verification) } else { None };
    let reviews = verification.action.expect.iter().flat_map(|expect| &expect.reviewed);
    let review = reviews.into_iter().find(|review| Some(&review.answer) == answer.as_ref()).cloned();
    let said = verification
        .unexplained()
        .first()
        .filter(|text| !fault.message.contains(**text) && (has_written || is_refused))
        .map(|text| format!("; the page says \"{text}\""));
    match review.map(|review| (review.means, review.outcome)) {
        Some((Means::Done, None)) => return go_on(moment),
        Some((means, outcome)) => {
            state.writes.close(page, if means == Means::Refused { Fate::Refused } else { Fate::Answered });
            let why = format!("the portal refused it{}", said.unwrap_or_default());
            let refusal = || Refusal::new(step, ErrorCode::WriteRefused, why).into();
            return Break(Decision::Next(
                outcome.map_or_else(refusal, |name| Next::Done { outcome: Some(name), answer: None }),
            ));
        }
        None => {}
    }
    if let Some(refusal) = refused_login(state, moment, Some(&fault)) {
        return Break(refusal.into());
    }
    if let Some(decision) = unexpected_login(state, moment) {
        return Break(decision);
    }
    if let Some(next) =
        said_not_found(state, moment).or_else(|| shows_no_record(state, moment, false).then(outcome::not_found))
    {
        return Break(Decision::Next(next));
    }
    // Where signing in leads, and what it says there, depends on who signs in.
    if state.plan.actions[step].only_if.is_some() && !is_final && is_next_step_new(state, page) {
        return go_on(moment);
    }
    if !is_final {
        return Break(Decision::WAIT);
    }
    if is_refused {
        state.writes.close(page, Fate::Answered);
    }
    let code = if answer.is_some() && !is_refused && fault.code != ErrorCode::PageError {
        ErrorCode::UnknownAnswer
    } else {
        fault.code
    };
    let covered = overlay::name(page).map(|overlay| format!("; the page is covered by {overlay}"));
    let message = [Some(fault.message), said, covered].into_iter().flatten().collect::<String>();
    let ends_the_task = state.plan.is_over_at(state.progress.cursor.step);
    let answer = if is_refused { None } else { answer.map(|answer| Box::new(UnknownAnswer { answer, ends_the_task })) };
    Break(Refusal { answer, ..Refusal::new(step, code, message) }.into())
}

/// Under a native dialog only the traffic can be judged, and it must be before the dialog's answer clears it.
pub fn verify_traffic(state: &State, moment: Moment) -> Option<Next> {
    let last = state.progress.last.as_ref().filter(|last| last.owns_the_traffic && !last.is_verified)?;
    let change = Change::between(&last.before, moment.page);
    let verification = state.verification(last, &change);
    let fault = match verification.by_traffic() {
        Effect::Pending(_) if !moment.out_of_time => return Some(Next::Wait),
        Effect::Pending(fault) | Effect::Unknown(fault) => fault,
        Effect::Contradicted(fault) if verification.wrote() => fault,
        Effect::Confirmed | Effect::Contradicted(_) => return None,
    };
    let Fault { code, message } = fault;
    let said = moment.page.dialog.as_ref().map_or("", |dialog| &dialog.message);
    Some(Refusal::new(last.cursor.step, code, format!("{message}; the page says \"{said}\"")).into())
}

/// On a page that is still busy, only an unchanged element is acted on, and only once the last step has visibly
/// worked: by its own effect, or by bringing this element.
pub fn may_hurry(state: &State, found: Option<Found>, standing: Standing) -> bool {
    let Some(last) = &state.progress.last else { return found.is_none() };
    let (action, page) = (&state.plan.actions[last.cursor.step], standing.moment.page);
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

fn is_next_step_new(state: &State, page: &Snapshot) -> bool {
    let cursor = state.progress.cursor;
    if cursor.step >= state.plan.actions.len() {
        return false;
    }
    let Some(last) = &state.progress.last else { return false };
    let Ok(Some(found)) = locate(state, cursor, page) else { return false };
    last.before.node(found.node).is_none_or(|node| node.is(NodeState::Covered))
}

/// A step is still to come, which may well be the one that types a password.
fn is_signing_in_next(state: &State) -> bool {
    state
        .plan
        .actions
        .get(state.progress.cursor.step)
        .is_some_and(|next| next.action_type.is(Role::Enters) || next.only_if.is_some())
}
