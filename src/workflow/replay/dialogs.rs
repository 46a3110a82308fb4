//! Native dialogs: answered as demonstrated, and never accepted otherwise.

use itertools::Itertools;

use super::decide::{Decision, Moment};
use super::overlay::{self, MOST_CLOSINGS};
use super::{Move, Next, Refusal, Replay, outcome};
use crate::workflow::expectation::{Change, ExpectedDialog, Notice};
use crate::workflow::matching::{Family, Meaning, Page, Voice};
use crate::workflow::template::Pattern;
use crate::workflow::{Action, ActionType, NativeDialog, Node, NodeId, Snapshot};

impl Replay {
    pub(super) fn answer_dialog(&mut self, dialog: &NativeDialog, moment: Moment) -> Decision {
        let cursor = self.progress.cursor;
        let values = self.values_at(cursor);
        let notice = Notice::of(&dialog.message);
        let is_alert = dialog.kind == "alert";
        let previous = cursor.step.checked_sub(1).map(|step| &self.course.actions[step]);
        let is_step = match self.course.actions.get(cursor.step) {
            Some(action) if action.action_type == ActionType::Dialog => match self.expected_dialog() {
                Some(expected) => expected.kind == dialog.kind && expected.is_asked_by(&dialog.message, &values),
                None => {
                    !is_alert
                        || !matches!(notice, Some(Notice::Failure | Notice::NotFound))
                        || previous.is_some_and(|action| action.action_type == ActionType::Assert)
                }
            },
            Some(action) if matches!(action.action_type, ActionType::Assert | ActionType::Wait) => {
                Pattern::new(action.text(), &values).occurs_in(&dialog.message)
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
            let was_asked = self.progress.before_asking.is_some() && action.only_if.is_none();
            if let Some(done) = self
                .outcome_saying(&dialog.message)
                .or((notice == Some(Notice::NotFound) && was_asked).then(outcome::not_found))
            {
                return Some(done);
            }
            let greets = self.progress.last.is_none() || action.action_type == ActionType::Navigate;
            if (greets || notice == Some(Notice::Success)) && self.progress.overlays_closed < MOST_CLOSINGS {
                let dismiss = Action::new(ActionType::Dialog, None, Some("dismiss"));
                return Some(self.detour(dismiss, None, overlay::CLOSING));
            }
        }
        let refuses_login = is_alert
            && action.only_if == Some(crate::workflow::Condition::SignedOut)
            && notice == Some(Notice::Failure);
        let code = if refuses_login { "login_refused" } else { "unexpected_dialog" };
        let message =
            format!("the page opened a {} dialog that was never demonstrated: \"{}\"", dialog.kind, dialog.message);
        Some(Refusal::new(step, action, code, message).into())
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
            return Some(Next::Act(Move {
                step: cursor.step,
                action: click,
                node: Some(node),
                drop_node: None,
                healed: true,
                is_detour: false,
            }));
        }
        let is_moot = self.progress.last.as_ref().is_some_and(|last| {
            let change = Change::between(&last.before, page);
            let mut trial = self.trial(last, &change);
            trial.expectation = action.expect.as_ref();
            let was_a_report = self.expected_dialog().is_some_and(|expected| expected.kind == "alert")
                && change.messages().any(|message| Notice::of(&message.element.name) == Some(Notice::Success));
            was_a_report || (action.text() == "accept" && trial.is_proven())
        });
        if is_moot || action.only_if.is_some() {
            if let Some(last) = self.progress.last.as_mut().filter(|_| is_moot) {
                last.cursor = cursor;
            }
            self.go_to(self.course.after(cursor));
            return None;
        }
        moment.give_up(|| {
            Refusal::new(cursor.step, action, "no_effect", "no dialog opened, as one did in the demonstration")
        })
    }

    fn expected_dialog(&self) -> Option<&ExpectedDialog> {
        self.course.actions[self.progress.last.as_ref()?.cursor.step].expect.as_ref()?.dialog.as_ref()
    }

    /// In an overlay that asks what the native dialog did, the button that gives the demonstrated answer.
    fn button_answering(&self, action: &Action, page: &Snapshot) -> Option<NodeId> {
        let expected = self.expected_dialog().filter(|expected| expected.kind == "confirm")?;
        let overlay = Change::between(&self.progress.last.as_ref()?.before, page).new_overlay()?;
        let question = overlay::text_in(page, overlay);
        if !expected.is_asked_by(&question, &self.values_at(self.progress.cursor)) {
            return None;
        }
        let deeds = Meaning::of(&question, Voice::Noun).verbs();
        let answers = |node: &&Node| {
            let said = Meaning::of(&node.element.name, Voice::Command);
            let declines = said.says("cancel") || node.element.name.eq_ignore_ascii_case("no");
            match action.text() {
                "dismiss" => declines,
                _ => !declines && !said.is_empty() && said.except(&["proceed"]).is_within(&deeds),
            }
        };
        let index = Page::new(page);
        let buttons = index.within(overlay.id).filter(|node| Family::of(&node.element) == Family::Command);
        buttons.filter(answers).exactly_one().ok().map(|node| node.id)
    }
}
