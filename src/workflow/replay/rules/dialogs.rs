//! Native dialogs: answered as demonstrated, and never accepted otherwise.

use itertools::Itertools;

use super::outcome::{self, outcome_saying, was_answered_properly};
use super::step::step_move;
use super::vetoes::reports_success;
use super::{assertion, overlay};
use crate::error::ErrorCode;
use crate::format::template::Pattern;
use crate::format::{Action, ActionType, Condition, Role, Values};
use crate::lexicon::{Class, List, Meaning, Notice, Voice};
use crate::matching::Found;
use crate::page::{Family, NativeDialog, Node, NodeId, Page, Snapshot};
use crate::proof::{Certainty, Change, Echo, ExpectedDialog, Verification, fits};
use crate::replay::decision::{Decision, Moment};
use crate::replay::moves::{Move, Next, Purpose};
use crate::replay::refusal::Refusal;
use crate::replay::state::State;
use crate::text::fold;

/// The demonstrated question passes, and so does a rewording that adds nothing: no other operation, record, number or word.
/// Test: `a_dialog_may_be_reworded_but_not_ask_for_more`.
pub fn asks_no_more(remembered: &str, asked: &str, values: &Values, page: &Snapshot) -> bool {
    let filled = Pattern::new(remembered, values).text();
    if !Echo::all(&[remembered.to_owned()], values).iter().all(|echo| echo.is_in_text(asked)) {
        return false;
    }
    // Words that only ask, or that warn that this is final.
    let ideas = |text: &str| Meaning::of(text, Voice::Noun).except(&["proceed", "next", "really"]);
    let added = ideas(asked).without(&ideas(&filled));
    if fits(remembered, asked, values, &[page]) {
        return added.only(Class::is_qualifier).is_empty();
    }
    let names_a_subject = ideas(&filled).has(Class::Subject);
    let added = added.only(|class| class != Class::Subject || names_a_subject || ideas(&filled).verbs().is_empty());
    // A question that continues past the demonstrated words may ask for more, as "Delete Ann Lee and her orders?" does.
    let goes_on = fold(asked).starts_with(fold(&filled).trim_end_matches(['?', '.'])) && ideas(asked) != ideas(&filled);
    added.is_empty() && !goes_on && asked.contains(char::is_alphabetic)
}

pub fn answer_dialog(state: &State, dialog: &NativeDialog, may_dismiss: bool, moment: Moment) -> Decision {
    let cursor = state.progress.cursor;
    let values = state.values_at(cursor);
    let notice = Notice::of(&dialog.message);
    let is_alert = dialog.kind == "alert";
    let previous = cursor.step.checked_sub(1).map(|step| &state.plan.actions[step]);
    let is_step = match state.plan.actions.get(cursor.step) {
        Some(action) if action.action_type == ActionType::Dialog => match expected_dialog(state) {
            Some(expected) => {
                expected.kind == dialog.kind && is_as_expected(state, expected, &dialog.message, moment.page)
            }
            None => {
                !is_alert
                    || !matches!(notice, Some(Notice::Failure | Notice::NotFound))
                    || previous.is_some_and(|action| action.action_type == ActionType::Assert)
            }
        },
        Some(action) if action.action_type.is(Role::Checks) => {
            assertion::shows(&dialog.message, action.text(), &values)
        }
        _ => false,
    };
    if is_step {
        return Decision::Next(step_move(state, None, None, moment.page));
    }
    let step = state.progress.last.as_ref().map_or(0, |last| last.cursor.step);
    let opening = Action::new(ActionType::Navigate, None, None);
    let action = state.plan.actions.get(step).unwrap_or(&opening);
    if is_alert {
        let was_asked = state.progress.before_typing.is_some()
            && action.only_if.is_none()
            && was_answered_properly(state, moment.page);
        if let Some(done) = outcome_saying(state, &dialog.message)
            .or((notice == Some(Notice::NotFound) && was_asked).then(outcome::not_found))
        {
            return Decision::Next(done);
        }
        let greets = state.progress.last.is_none() || action.action_type == ActionType::Navigate;
        let reports = notice == Some(Notice::Success) && !List::Negations.occurs_in(&dialog.message);
        if (greets || reports) && may_dismiss {
            let dismiss = Action::new(ActionType::Dialog, None, Some("dismiss"));
            return Decision::Next(state.detour(Purpose::Closing, dismiss, None, overlay::CLOSING));
        }
    }
    let refuses_login = is_alert && action.only_if == Some(Condition::SignedOut) && notice == Some(Notice::Failure);
    let code = if refuses_login { ErrorCode::LoginRefused } else { ErrorCode::UnexpectedDialog };
    let message =
        format!("the page opened a {} dialog that was never demonstrated: \"{}\"", dialog.kind, dialog.message);
    Refusal::new(step, code, message).into()
}

/// A `dialog` step with no dialog open: the page may now ask in its own markup, or not at all.
pub fn do_without_dialog(state: &State, moment: Moment) -> Decision {
    let (cursor, page) = (state.progress.cursor, moment.page);
    let action = &state.plan.actions[cursor.step];
    if !moment.is_calm {
        return Decision::WAIT;
    }
    if let Some(node) = button_answering(state, action, page) {
        let click = Action {
            reasoning: action.reasoning.clone(),
            expect: action.expect.clone(),
            ..Action::new(ActionType::Click, None, None)
        };
        let found = Found { node, certainty: Certainty::Close, healed: true };
        return Decision::Next(Next::Act(Move::new(cursor.step, Purpose::Step, click, Some(found))));
    }
    let is_moot = state.progress.last.as_ref().is_some_and(|last| {
        let change = Change::between(&last.before, page);
        let verification = state.verification(last, &change);
        let was_a_report =
            expected_dialog(state).is_some_and(|expected| expected.kind == "alert") && reports_success(&verification);
        let has_done_it =
            page.activity.writes().any(|write| write.exchange.is_some_and(|(step, _)| step == cursor.step));
        was_a_report
            || (action.text() == "accept" && (has_done_it || Verification { action, ..verification }.is_proven()))
    });
    if is_moot {
        return Decision::SkipDialog;
    }
    if action.only_if.is_some() {
        return Decision::GoTo(state.plan.after(cursor));
    }
    moment
        .give_up(|| Refusal::new(cursor.step, ErrorCode::NoEffect, "no dialog opened, as one did in the demonstration"))
}

/// An alert reports, so a reworded one passes only if it cannot be bad news.
fn is_as_expected(state: &State, expected: &ExpectedDialog, message: &str, page: &Snapshot) -> bool {
    let (values, page) =
        (state.values_at(state.progress.cursor), state.progress.last.as_ref().map_or(page, |last| &last.before));
    let denies = |text: &str| List::Negations.occurs_in(text);
    let is_good_news = |text: &str| Notice::of(text) == Some(Notice::Success) && !denies(text);
    asks_no_more(&expected.message, message, &values, page)
        || (expected.kind == "alert" && is_good_news(&expected.message) && is_good_news(message))
}

fn expected_dialog(state: &State) -> Option<&ExpectedDialog> {
    state.plan.actions[state.progress.last.as_ref()?.cursor.step].expect.as_ref()?.dialog.as_ref()
}

/// In an overlay that asks what the native dialog did, the button that gives the demonstrated answer.
fn button_answering(state: &State, action: &Action, page: &Snapshot) -> Option<NodeId> {
    let expected = expected_dialog(state).filter(|expected| expected.kind == "confirm")?;
    let overlay = Change::between(&state.progress.last.as_ref()?.before, page).new_overlay()?;
    let question = overlay::text_in(page, overlay);
    if !asks_no_more(&expected.message, &question, &state.values_at(state.progress.cursor), page) {
        return None;
    }
    let verbs = Meaning::of(&question, Voice::Noun).verbs();
    let answers = |node: &&Node| {
        let said = Meaning::of(&node.element.name, Voice::Command);
        let declines = said.says("cancel") || List::Negations.names(&node.element.name);
        match action.text() {
            "dismiss" => declines,
            _ => !declines && !said.is_empty() && said.except(&["proceed", "next"]).is_within(&verbs),
        }
    };
    let index = Page::new(page);
    let buttons = index.within(overlay.id).filter(|node| node.element.family() == Family::Command);
    buttons.filter(answers).exactly_one().ok().map(|node| node.id)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::ActionValue;

    #[test]
    fn a_dialog_may_be_reworded_but_not_ask_for_more() {
        let is_asked = |demonstrated: &str, message: &str| {
            let values = Values::from([("key".to_owned(), ActionValue::Text("Ann Lee".to_owned()))]);
            asks_no_more(demonstrated, message, &values, &Snapshot::default())
        };
        assert!(is_asked("Delete {{key}}?", "Do you really want to remove Ann Lee?"));
        assert!(is_asked("Delete this order?", "Are you sure?"));
        assert!(is_asked("Are you sure?", "Are you sure?"));
        for message in ["Delete Ann Leeds?", "Archive Ann Lee?", "Delete Ann Lee and all orders?", "Are you sure?"] {
            assert!(!is_asked("Delete {{key}}?", message), "{message}");
        }
        assert!(!is_asked("Delete this order?", "Delete this account?"));
        assert!(!is_asked("Are you sure?", "This will charge your card. Continue?"));
    }
}
