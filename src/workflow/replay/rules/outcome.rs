//! Ends that are answers, not breakage.

use super::assertion;
use super::forks::is_at_a_fork;
use super::vetoes::{error_in_reply, reports_success, unusual};
use crate::error::ErrorCode;
use crate::format::{ActionType, Condition, template};
use crate::lexicon::{List, Notice};
use crate::page::{Cause, Node, NodeKind, Request, SOCKET, Snapshot};
use crate::proof::{self, Change};
use crate::replay::decision::Moment;
use crate::replay::moves::Next;
use crate::replay::refusal::Refusal;
use crate::replay::state::State;

const NOT_FOUND: &str = "not_found";

/// An outcome whose text the last step brought up.
pub fn declared_outcome(state: &State, moment: Moment) -> Option<Next> {
    if state.plan.outcomes.iter().all(|outcome| outcome.text.is_none()) {
        return None;
    }
    let last = state.progress.last.as_ref()?;
    // A limited or broken request says nothing about a record, whatever text it leaves on the page.
    if moment
        .page
        .activity
        .caused()
        .any(|request| matches!(request.status, Some(0 | 408 | 429 | 500..)) && state.is_question(request))
    {
        return None;
    }
    // A page that was opened without any of the run's values says nothing about its record.
    if state.plan.actions[last.cursor.step].action_type == ActionType::Navigate && last.given.is_empty() {
        return None;
    }
    let change = Change::between(&last.before, moment.page);
    // The text may have stood there all along, as "No results" does in an empty list.
    let texts: Vec<&Node> = match moment.out_of_time && change.was_answered() {
        true => moment.page.nodes.iter().filter(|node| node.kind == NodeKind::Text).collect(),
        false => change.appeared,
    };
    texts.iter().find_map(|node| outcome_saying(state, &node.element.name))
}

pub fn outcome_saying(state: &State, text: &str) -> Option<Next> {
    let says = |wording: &String| assertion::shows(text, wording, &state.progress.values) && !wording.trim().is_empty();
    let outcome = state.plan.outcomes.iter().find(|outcome| outcome.text.as_ref().is_some_and(says))?;
    Some(Next::Done { outcome: Some(outcome.name.clone()), answer: None })
}

/// A failed or limited request is never "not found". Test: `a_lookup_that_was_turned_away_is_never_not_found`.
pub fn was_answered_properly(state: &State, page: &Snapshot) -> bool {
    let is_proper = |request: &Request| match request.status {
        None => request.method == SOCKET,
        Some(404 | 410) => state.is_question(request) || request.cause != Cause::Action,
        Some(_) => request.has_succeeded() && error_in_reply(request).is_none_or(|_| says_not_found(request)),
    };
    state.questions.failure().is_none() && page.activity.caused().all(is_proper)
}

/// The page's own word that what it was asked for does not exist, after a proper answer.
pub fn said_not_found(state: &State, moment: Moment) -> Option<Next> {
    let (last, before_typing) = (state.progress.last.as_ref()?, state.progress.before_typing.as_ref()?);
    let action = &state.plan.actions[last.cursor.step];
    let since_last = Change::between(&last.before, moment.page);
    let verification = state.verification(last, &since_last);
    let has_read = state.plan.actions[..state.progress.cursor.step.min(state.plan.actions.len())]
        .last()
        .is_some_and(|previous| previous.action_type.is_passive() && previous.action_type != ActionType::Wait);
    let has_changed_something =
        action.expect.as_ref().is_some_and(|expect| expect.writes || !expect.removes.is_empty());
    let is_done = (has_changed_something
        && (verification.is_proven()
            || verification.has_telling_answer() && verification.effect() == proof::Effect::Confirmed))
        || reports_success(&verification);
    if action.only_if == Some(Condition::SignedOut)
        || has_read
        || is_at_a_fork(state)
        || is_done
        || !was_answered_properly(state, moment.page)
    {
        return None;
    }
    let blank = Snapshot::default();
    let baseline = if moment.out_of_time && since_last.was_answered() { &blank } else { before_typing.as_ref() };
    let since_asking = Change::between(baseline, moment.page);
    let asking = state.verification(last, &since_asking);
    let message =
        unusual(&asking, Notice::NotFound).find(|message| is_about_the_question(state, message, action.action_type))?;
    let states_a_fact = |node: &&&Node| {
        let element = &node.element;
        node.kind == NodeKind::Text
            && !element.label.is_empty()
            && element.name.contains(char::is_alphanumeric)
            && Notice::of(&element.name).is_none()
    };
    let shows_a_record = since_last.appeared.iter().filter(states_a_fact).count() >= 2;
    // A list may say so while it is still empty, and be filled by a timer.
    let is_coming = moment.page.activity.is_deferring && !moment.out_of_time;
    let has_trouble =
        [Notice::Loading, Notice::Failure].into_iter().any(|notice| unusual(&asking, notice).next().is_some());
    if shows_a_record || has_trouble || is_coming {
        return None;
    }
    // What is missing may be something that the write needed, and the write may have been made all the same.
    // Test: `a_write_that_is_answered_not_found_is_no_success`.
    if verification.wrote() && action.witness().is_some() && !state.plan.read_only {
        return None;
    }
    let is_last_word =
        state.plan.actions.iter().skip(last.cursor.step + 1).all(|later| !later.action_type.needs_element());
    if verification.wrote()
        && is_last_word
        && !state.plan.read_only
        && !state.plan.outcomes.iter().any(|outcome| outcome.name == NOT_FOUND)
    {
        // Without a demonstration to go by, an emptied list is no sign that a write failed.
        let is_error = action.expect.is_some() || message.is_error();
        let refusal = || {
            Refusal::new(last.cursor.step, ErrorCode::PageError, format!("the page says \"{}\"", message.element.name))
        };
        return (is_error && action.witness().is_none()).then(|| refusal().into());
    }
    Some(not_found())
}

/// A missing page is breakage, unless a parameter chose its address.
fn is_about_the_question(state: &State, message: &Node, action_type: ActionType) -> bool {
    let text = message.element.name.to_lowercase();
    let is_about_a_page = List::MissingPage.occurs_in(&text);
    let chose_the_address = state.progress.last.as_ref().is_some_and(|last| {
        action_type == ActionType::Navigate
            && template::needed_slots(&state.plan.actions[last.cursor.step]).next().is_some()
    });
    chose_the_address || !(is_about_a_page || (text == "not found" && message.element.role == "heading"))
}

fn says_not_found(request: &Request) -> bool {
    request
        .replies
        .iter()
        .flat_map(|reply| reply.fields())
        .any(|(_, text)| Notice::of(&text.replace('_', " ")) == Some(Notice::NotFound))
}

pub fn not_found() -> Next {
    Next::Done { outcome: Some(NOT_FOUND.to_owned()), answer: None }
}
