//! Native dialogs: answered as demonstrated, and never accepted otherwise.

use itertools::Itertools;

use super::decide::{Decision, Moment};
use super::overlay::{self, MOST_CLOSINGS};
use super::vetoes::reports_success;
use super::{Next, Purpose, Replay, outcome};
use crate::workflow::lexicon::{Class, List, Meaning, Notice, Voice};
use crate::workflow::matching::Found;
use crate::workflow::proof::{Certainty, Change, Echo, ExpectedDialog, Trial, fits};
use crate::workflow::template::{Pattern, fold};
use crate::workflow::{
    Action, ActionType, Condition, Family, NativeDialog, Node, NodeId, Page, Role, Snapshot, Values,
};

/// The demonstrated question passes, and so does a rewording that adds nothing: no other deed, record, number or word.
/// Test: `a_dialog_may_be_reworded_but_not_ask_for_more`.
pub(super) fn asks_no_more(remembered: &str, asked: &str, values: &Values, page: &Snapshot) -> bool {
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
    // "Delete Ann Lee and her orders?" has the demonstrated words, and then more.
    let goes_on = fold(asked).starts_with(fold(&filled).trim_end_matches(['?', '.'])) && ideas(asked) != ideas(&filled);
    added.is_empty() && !goes_on && asked.contains(char::is_alphabetic)
}

impl Replay {
    pub(super) fn answer_dialog(&mut self, dialog: &NativeDialog, moment: Moment) -> Decision {
        let cursor = self.progress.cursor;
        let values = self.values_at(cursor);
        let notice = Notice::of(&dialog.message);
        let is_alert = dialog.kind == "alert";
        let previous = cursor.step.checked_sub(1).map(|step| &self.course.actions[step]);
        let is_step = match self.course.actions.get(cursor.step) {
            Some(action) if action.action_type == ActionType::Dialog => match self.expected_dialog() {
                Some(expected) => {
                    expected.kind == dialog.kind && self.is_as_expected(expected, &dialog.message, moment.page)
                }
                None => {
                    !is_alert
                        || !matches!(notice, Some(Notice::Failure | Notice::NotFound))
                        || previous.is_some_and(|action| action.action_type == ActionType::Assert)
                }
            },
            Some(action) if action.action_type.is(Role::Checks) => {
                super::assertion::shows(&dialog.message, action.text(), &values)
            }
            _ => false,
        };
        if is_step {
            return Some(self.step_move(None, None, moment.page));
        }
        let step = self.progress.last.as_ref().map_or(0, |last| last.cursor.step);
        let opening = Action::new(ActionType::Navigate, None, None);
        let action = self.course.actions.get(step).unwrap_or(&opening);
        if is_alert {
            let was_asked = self.progress.before_typing.is_some()
                && action.only_if.is_none()
                && self.was_answered_properly(moment.page);
            if let Some(done) = self
                .outcome_saying(&dialog.message)
                .or((notice == Some(Notice::NotFound) && was_asked).then(outcome::not_found))
            {
                return Some(done);
            }
            let greets = self.progress.last.is_none() || action.action_type == ActionType::Navigate;
            let reports = notice == Some(Notice::Success) && !List::Negations.occurs_in(&dialog.message);
            if (greets || reports) && self.progress.overlays_closed < MOST_CLOSINGS {
                let dismiss = Action::new(ActionType::Dialog, None, Some("dismiss"));
                return Some(self.detour(Purpose::Closing, dismiss, None, overlay::CLOSING, moment.page));
            }
        }
        let refuses_login = is_alert && action.only_if == Some(Condition::SignedOut) && notice == Some(Notice::Failure);
        let code = if refuses_login { "login_refused" } else { "unexpected_dialog" };
        let message =
            format!("the page opened a {} dialog that was never demonstrated: \"{}\"", dialog.kind, dialog.message);
        Some(self.refusal(step, code, message).into())
    }

    /// A `dialog` step with no dialog open: the page may now ask in its own markup, or not at all.
    pub(super) fn do_without_dialog(&mut self, moment: Moment) -> Decision {
        let (cursor, page) = (self.progress.cursor, moment.page);
        let action = &self.course.actions[cursor.step];
        if !moment.is_calm {
            return Some(Next::Wait);
        }
        if let Some(node) = self.button_answering(action, page) {
            let click = Action {
                reasoning: action.reasoning.clone(),
                expect: action.expect.clone(),
                ..Action::new(ActionType::Click, None, None)
            };
            let found = Found { node, certainty: Certainty::Close, healed: true };
            return Some(Next::Act(self.make_move(cursor.step, Purpose::Step, click, Some(found), page)));
        }
        let is_moot = self.progress.last.as_ref().is_some_and(|last| {
            let change = Change::between(&last.before, page);
            let trial = self.trial(last, &change);
            let was_a_report =
                self.expected_dialog().is_some_and(|expected| expected.kind == "alert") && reports_success(&trial);
            let has_done_it =
                page.activity.writes().any(|write| write.exchange.is_some_and(|(step, _)| step == cursor.step));
            was_a_report || (action.text() == "accept" && (has_done_it || Trial { action, ..trial }.is_proven()))
        });
        if is_moot || action.only_if.is_some() {
            if let Some(last) = self.progress.last.as_mut().filter(|_| is_moot) {
                (last.cursor, last.is_verified) = (cursor, false);
            }
            self.go_to(self.course.after(cursor));
            return None;
        }
        moment.give_up(|| self.refusal(cursor.step, "no_effect", "no dialog opened, as one did in the demonstration"))
    }

    /// An alert reports, so a reworded one passes only if it cannot be bad news.
    fn is_as_expected(&self, expected: &ExpectedDialog, message: &str, page: &Snapshot) -> bool {
        let (values, page) =
            (self.values_at(self.progress.cursor), self.progress.last.as_ref().map_or(page, |last| &last.before));
        let denies = |text: &str| List::Negations.occurs_in(text);
        let is_good_news = |text: &str| Notice::of(text) == Some(Notice::Success) && !denies(text);
        asks_no_more(&expected.message, message, &values, page)
            || (expected.kind == "alert" && is_good_news(&expected.message) && is_good_news(message))
    }

    fn expected_dialog(&self) -> Option<&ExpectedDialog> {
        self.course.actions[self.progress.last.as_ref()?.cursor.step].expect.as_ref()?.dialog.as_ref()
    }

    /// In an overlay that asks what the native dialog did, the button that gives the demonstrated answer.
    fn button_answering(&self, action: &Action, page: &Snapshot) -> Option<NodeId> {
        let expected = self.expected_dialog().filter(|expected| expected.kind == "confirm")?;
        let overlay = Change::between(&self.progress.last.as_ref()?.before, page).new_overlay()?;
        let question = overlay::text_in(page, overlay);
        if !asks_no_more(&expected.message, &question, &self.values_at(self.progress.cursor), page) {
            return None;
        }
        let deeds = Meaning::of(&question, Voice::Noun).verbs();
        let answers = |node: &&Node| {
            let said = Meaning::of(&node.element.name, Voice::Command);
            let declines = said.says("cancel") || List::Negations.names(&node.element.name);
            match action.text() {
                "dismiss" => declines,
                _ => !declines && !said.is_empty() && said.except(&["proceed", "next"]).is_within(&deeds),
            }
        };
        let index = Page::new(page);
        let buttons = index.within(overlay.id).filter(|node| node.element.family() == Family::Command);
        buttons.filter(answers).exactly_one().ok().map(|node| node.id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workflow::ActionValue;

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
