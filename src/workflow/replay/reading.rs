//! An `extract` reads only this run's answer.

use super::assertion::text_of;
use super::decide::{Decision, Moment};
use super::{Next, Replay, Taken};
use crate::workflow::lexicon::{List, Notice};
use crate::workflow::proof::{self, Freshness, Question};
use crate::workflow::{Family, Node, NodeKind};

impl Replay {
    /// Reasons not to read yet, or at all.
    pub(super) fn hold_reading(&self, node: &Node, moment: Moment) -> Option<Decision> {
        let (cursor, page) = (self.progress.cursor, moment.page);
        let (action, values) = (&self.course.actions[cursor.step], self.values_at(cursor));
        let give_up = |code, message: String| Some(moment.give_up(|| self.refusal(cursor.step, code, message)));
        // A record may well say that it has no notes or no orders.
        let element = &node.element;
        let was_there =
            |last: &Taken| last.before.node(node.id).is_some_and(|earlier| earlier.element.name == element.name);
        let is_new_value = proof::heading_of(node).is_some()
            && element.name.contains(char::is_alphanumeric)
            && Notice::of(&element.name) != Some(Notice::NotFound)
            && !List::NoValue.names(&element.name)
            && !self.progress.last.as_ref().is_some_and(was_there);
        if !is_new_value && let Some(done) = self.said_not_found(moment) {
            return Some(Some(done));
        }
        if let Some(fault) = self.progress.failed_questions.values().next() {
            return Some(Some(self.refusal(cursor.step, fault.code, &fault.message).into()));
        }
        let given = self.given_with(cursor.step);
        let is_in_the_form = |expect: &proof::Expectation| {
            let opened =
                |last: &Taken| self.trial(last, &proof::Change::between(&last.before, page)).opened_as_a_form(expect);
            element.family() == Family::Field && self.progress.last.as_ref().is_some_and(opened)
        };
        let unshown = action.expect.as_ref().and_then(|expect| {
            let unshown = expect.missing_echo(page, &given).filter(|_| !is_in_the_form(expect));
            unshown.or_else(|| expect.contradiction(page, &given, true))
        });
        if let Some(fault) = unshown {
            return give_up(fault.code, fault.message);
        }
        // Test: `a_value_under_another_label_needs_other_proof`.
        let wanted = self.wanted(action, &values);
        let is_from_its_source = || {
            action
                .witness()
                .and_then(|witness| witness.source.as_ref())
                .is_some_and(|source| proof::members_holding(node, page).contains(source))
        };
        if node.kind != NodeKind::Region && !wanted.is_labelled_as_demonstrated(node) && !is_from_its_source() {
            let heading = proof::heading_of(node).map_or(element.caption(), String::as_str);
            return give_up(
                "element_not_found",
                format!("the nearest value is under \"{heading}\", and nothing proves that it is the demonstrated one"),
            );
        }
        let text = text_of(node, page);
        if Notice::of(&text) == Some(Notice::Loading) {
            return give_up("no_answer", format!("its element still says \"{text}\""));
        }
        // Where no server was asked, a timer may be what brings the answer.
        let is_coming = page.activity.is_deferring && !moment.out_of_time;
        let wait_if = |must_wait: bool| must_wait.then_some(Some(Next::Wait));
        match self
            .question(&given)
            .filter(|_| !wanted.is_in_a_keyed_row())
            .map(|question| question.freshness(action, node, page))
        {
            Some(Freshness::Stale) => {
                give_up("stale_answer", "the page still shows what it showed before it was asked".to_owned())
            }
            Some(Freshness::Unchanged) => wait_if(is_coming),
            Some(Freshness::Fresh) if is_coming && !page.activity.loaded && page.activity.caused().next().is_none() => {
                wait_if(true)
            }
            Some(Freshness::Fresh) | None => wait_if(text.is_empty() && !moment.out_of_time),
        }
    }

    fn question<'a>(&'a self, given: &'a crate::workflow::Values) -> Option<Question<'a>> {
        let progress = &self.progress;
        Some(Question {
            before_typing: progress.before_typing.as_ref()?,
            before_choosing: progress.before_choosing.as_ref()?,
            asking: &self.course.actions[progress.last.as_ref()?.cursor.step],
            given,
        })
    }
}
