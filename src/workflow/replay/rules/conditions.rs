//! Whether a step's condition holds. Where the page leaves that open, the run takes no branch.

use std::ops::ControlFlow::{self, Break, Continue};

use super::absence::list_may_go_on;
use super::forks::presence;
use super::locate::{locate, wanted};
use super::login::unexpected_login;
use super::outcome::was_answered_properly;
use super::patience::last_poll;
use super::reading::hold_reading;
use super::reveal::reveal;
use super::vetoes::unusual;
use super::{assertion, overlay};
use crate::error::ErrorCode;
use crate::format::template::{self, Pattern, Place, WILDCARD};
use crate::format::{ActionType, Operator, month_shown};
use crate::lexicon::Notice;
use crate::matching::MissKind;
use crate::proof::Change;
use crate::replay::decision::{Decision, Moment};
use crate::replay::refusal::Refusal;
use crate::replay::state::State;

pub fn condition_holds(state: &State, moment: Moment) -> ControlFlow<Decision, bool> {
    let step = state.progress.cursor.step;
    let condition = state.plan.actions[step].condition.clone().unwrap_or_default();
    if condition.needs_the_page() && (!moment.is_calm || moment.is_loading) {
        return Break(Decision::WAIT);
    }
    if condition.operator.is_about_presence() {
        return Continue(is_shown(state, moment)? == (condition.operator == Operator::Shown));
    }
    let shown = if condition.needs_the_page() { text_shown(state, moment)? } else { String::new() };
    let side = |side: &Option<String>| {
        let filled = side.as_ref().map(|text| template::fill(text, &state.progress.values, Place::Text));
        filled.unwrap_or_else(|| Ok(shown.clone())).map_err(|error| error.message)
    };
    match side(&condition.left).and_then(|left| condition.compare(&left, &side(&condition.right)?)) {
        Ok(holds) => Continue(holds),
        Err(why) if condition.needs_the_page() => {
            Break(moment.give_up(|| Refusal::new(step, ErrorCode::Undecided, why)))
        }
        Err(why) => Break(Refusal::new(step, ErrorCode::Undecided, why).into()),
    }
}

/// What the step's element shows, once that is this run's answer.
fn text_shown(state: &State, moment: Moment) -> ControlFlow<Decision, String> {
    let (cursor, page) = (state.progress.cursor, moment.page);
    let node = match locate(state, cursor, page) {
        Ok(found) => found.and_then(|found| page.node(found.node)),
        Err(miss) => return Break(Decision::Missing(miss)),
    };
    let Some(node) = node else {
        let refusal = || Refusal::new(cursor.step, ErrorCode::Undecided, "the page shows no month, or more than one");
        return month_shown(page)
            .map_or_else(|| Break(moment.give_up(refusal)), |(month, _)| Continue(month.to_string()));
    };
    // An `until` watches a control that its body changes, which answers no question.
    if state.plan.actions[cursor.step].action_type != ActionType::Until
        && node.value.is_none()
        && let Some(decision) = hold_reading(state, node, moment)
    {
        return Break(decision);
    }
    Continue(node.value.clone().unwrap_or_else(|| assertion::content_of(node, page)))
}

/// Absence is an answer only from a whole page at rest, whose requests were answered.
/// Test: `a_lookup_that_broke_takes_neither_branch`.
fn is_shown(state: &State, moment: Moment) -> ControlFlow<Decision, bool> {
    let (cursor, page) = (state.progress.cursor, moment.page);
    let Err(miss) = presence(state, cursor, page) else { return Continue(true) };
    if let Some(decision) = unexpected_login(state, moment) {
        return Break(decision);
    }
    if (page.activity.is_deferring || last_poll(state, page).is_some()) && !moment.out_of_time {
        return Break(Decision::WAIT);
    }
    let (action, values) = (&state.plan.actions[cursor.step], state.values_at(cursor));
    let wanted = wanted(state, action, &values);
    let is_a_record = wanted.is_in_a_keyed_row();
    if is_a_record && let Some(next) = reveal(state, &miss, moment) {
        return Break(Decision::Next(next));
    }
    if let Some(fault) = state.questions.failure() {
        return Break(Refusal::of_fault(cursor.step, fault).into());
    }
    let has_trouble = state.progress.last.as_ref().is_some_and(|last| {
        let change = Change::between(&last.before, page);
        let verification = state.verification(last, &change);
        [Notice::Failure, Notice::Loading].into_iter().any(|notice| unusual(&verification, notice).next().is_some())
    });
    let has_a_namesake = action
        .elements
        .iter()
        .filter(|fingerprint| is_a_record && template::only_slot(&fingerprint.name).is_some())
        .any(|fingerprint| {
            let name = Pattern::new(&fingerprint.name, &values);
            fingerprint.name != WILDCARD
                && page.shown().any(|node| node.element.role == fingerprint.role && name.matches(&node.element.name))
        });
    let doubt = match () {
        () if page.truncated => "the page is too large to be read whole",
        () if has_trouble || !was_answered_properly(state, page) => "the page did not load properly",
        () if has_a_namesake => "an element has its name, in a row that is otherwise not the one that it looks for",
        () if is_a_record && (miss.has_misplaced_key || wanted.is_mentioned_in_a_row(page, &[])) => {
            "a row is much like the one that it looks for"
        }
        () if is_a_record && miss.kind == MissKind::RowAbsent && list_may_go_on(state, action, page) => {
            "the list may have more rows"
        }
        () => return Continue(false),
    };
    Break(moment.give_up(|| {
        let missed = Refusal::missed(&state.plan, cursor.step, miss, overlay::name(page));
        Refusal { candidates: missed.candidates, ..Refusal::new(cursor.step, ErrorCode::Undecided, doubt) }
    }))
}
