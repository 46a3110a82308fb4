//! An `extract` reads only this run's answer.

use super::assertion::text_of;
use super::locate::wanted;
use super::outcome::said_not_found;
use crate::error::ErrorCode;
use crate::format::Values;
use crate::lexicon::{List, Notice};
use crate::page::{Family, Node, NodeKind};
use crate::proof::{self, Freshness, Question};
use crate::replay::decision::{Decision, Moment};
use crate::replay::refusal::Refusal;
use crate::replay::state::{State, Taken};

/// Reasons not to read yet, or at all.
pub fn hold_reading(state: &State, node: &Node, moment: Moment) -> Option<Decision> {
    let (cursor, page) = (state.progress.cursor, moment.page);
    let (action, values) = (&state.plan.actions[cursor.step], state.values_at(cursor));
    let give_up = |code, message: String| Some(moment.give_up(|| Refusal::new(cursor.step, code, message)));
    // A labelled value may sound like "not found" and still be the answer: a record may say that it has no notes.
    let element = &node.element;
    let was_there =
        |last: &Taken| last.before.node(node.id).is_some_and(|earlier| earlier.element.name == element.name);
    let is_new_value = proof::heading_of(node).is_some()
        && element.name.contains(char::is_alphanumeric)
        && Notice::of(&element.name) != Some(Notice::NotFound)
        && !List::NoValue.names(&element.name)
        && !state.progress.last.as_ref().is_some_and(was_there);
    if !is_new_value && let Some(done) = said_not_found(state, moment) {
        return Some(Decision::Next(done));
    }
    if let Some(fault) = state.questions.failure() {
        return Some(Refusal::of_fault(cursor.step, fault).into());
    }
    let given = state.given_with(cursor.step);
    let is_in_the_form = |expect: &proof::Expectation| {
        let opened = |last: &Taken| {
            state.verification(last, &proof::Change::between(&last.before, page)).opened_as_a_form(expect)
        };
        element.family() == Family::Field && state.progress.last.as_ref().is_some_and(opened)
    };
    let unshown = action.expect.as_ref().and_then(|expect| match expect.missing_echo(page, &given) {
        Some(fault) if !is_in_the_form(expect) => Some(fault),
        _ => expect.contradiction(page, &given, true),
    });
    if let Some(fault) = unshown {
        return give_up(fault.code, fault.message);
    }
    // Test: `a_value_under_another_label_needs_other_proof`.
    let wanted = wanted(state, action, &values);
    let is_from_its_source = || {
        action
            .witness()
            .and_then(|witness| witness.source.as_ref())
            .is_some_and(|source| proof::members_holding(node, page).contains(source))
    };
    if node.kind != NodeKind::Region && !wanted.is_labelled_as_demonstrated(node) && !is_from_its_source() {
        let heading = proof::heading_of(node).map_or(element.caption(), String::as_str);
        return give_up(
            ErrorCode::ElementNotFound,
            format!("the nearest value is under \"{heading}\", and nothing proves that it is the demonstrated one"),
        );
    }
    let text = text_of(node, page);
    if Notice::of(&text) == Some(Notice::Loading) {
        return give_up(ErrorCode::NoAnswer, format!("its element still says \"{text}\""));
    }
    // Where no server was asked, a timer may be what brings the answer.
    let is_coming = page.activity.is_deferring && !moment.out_of_time;
    let wait_if = |must_wait: bool| must_wait.then_some(Decision::WAIT);
    let asked = if wanted.is_in_a_keyed_row() { None } else { question(state, &given) };
    match asked.map(|question| question.freshness(action, node, page)) {
        Some(Freshness::Stale) => {
            give_up(ErrorCode::StaleAnswer, "the page still shows what it showed before it was asked".to_owned())
        }
        Some(Freshness::Unchanged) => wait_if(is_coming),
        Some(Freshness::Fresh) if is_coming && !page.activity.loaded && page.activity.caused().next().is_none() => {
            wait_if(true)
        }
        Some(Freshness::Fresh) | None => wait_if(text.is_empty() && !moment.out_of_time),
    }
}

fn question<'a>(state: &'a State, given: &'a Values) -> Option<Question<'a>> {
    let progress = &state.progress;
    Some(Question {
        before_typing: progress.before_typing.as_ref()?,
        before_choosing: progress.before_choosing.as_ref()?,
        asking: &state.plan.actions[progress.last.as_ref()?.cursor.step],
        given,
    })
}
