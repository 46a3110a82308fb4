//! Ends that are answers, not breakage.

use super::decide::Moment;
use super::vetoes::{error_in_reply, reports_success, unusual};
use super::{Next, Replay};
use crate::workflow::lexicon::{List, Notice};
use crate::workflow::proof::{self, Change, Fault};
use crate::workflow::template;
use crate::workflow::{ActionType, Condition, Node, NodeKind, Request, Snapshot};

const NOT_FOUND: &str = "not_found";

impl Replay {
    /// An outcome whose text the last step brought up.
    pub(super) fn declared_outcome(&self, moment: Moment) -> Option<Next> {
        let last =
            self.progress.last.as_ref().filter(|_| self.outcomes.iter().any(|outcome| outcome.text.is_some()))?;
        // A limited or broken request says nothing about a record, whatever text it leaves on the page.
        if moment
            .page
            .activity
            .caused()
            .any(|request| matches!(request.status, Some(0 | 408 | 429 | 500..)) && self.is_question(request))
        {
            return None;
        }
        let is_arrival =
            self.course.actions[last.cursor.step].action_type == ActionType::Navigate && last.given.is_empty();
        let change = Change::between(&last.before, moment.page);
        // The text may have stood there all along, as "No results" does in an empty list.
        let texts: Vec<&Node> = match moment.out_of_time && change.was_answered() {
            true => moment.page.nodes.iter().filter(|node| node.kind == NodeKind::Text).collect(),
            false => change.appeared,
        };
        texts.iter().filter(|_| !is_arrival).find_map(|node| self.outcome_saying(&node.element.name))
    }

    pub(super) fn outcome_saying(&self, text: &str) -> Option<Next> {
        let says = |wording: &String| {
            super::assertion::shows(text, wording, &self.progress.values) && !wording.trim().is_empty()
        };
        let outcome = self.outcomes.iter().find(|outcome| outcome.text.as_ref().is_some_and(says))?;
        Some(Next::Done { outcome: Some(outcome.name.clone()), answer: None })
    }

    /// Keeps track of the requests that asked for a value or a page and failed.
    pub(super) fn note_questions(&mut self, page: &Snapshot) {
        for request in page.activity.caused().filter(|request| request.status.is_some()) {
            // A 404 is a proper answer to an address that names a record.
            if request.has_failed() && !matches!(request.status, Some(404 | 410)) && self.is_question(request) {
                let message =
                    format!("{} was answered with status {}", request.describe(), request.status.unwrap_or(0));
                self.progress.failed_questions.insert(request.describe(), Fault::new("request_failed", message));
            } else if request.has_succeeded() {
                self.progress.failed_questions.remove(&request.describe());
            }
        }
    }

    pub(super) fn is_question(&self, request: &Request) -> bool {
        let is_for_more_rows = self.progress.hunt.has_moved() && request.cause == crate::workflow::Cause::Action;
        is_for_more_rows || self.progress.last.as_ref().is_some_and(|last| proof::carries_any(request, &last.given))
    }

    /// A failed or limited request is never "not found". Test: `a_lookup_that_was_turned_away_is_never_not_found`.
    pub(super) fn was_answered_properly(&self, page: &Snapshot) -> bool {
        let is_proper = |request: &Request| match request.status {
            None => request.method == crate::workflow::SOCKET,
            Some(404 | 410) => self.is_question(request) || request.cause != crate::workflow::Cause::Action,
            Some(_) => request.has_succeeded() && error_in_reply(request).is_none_or(|_| says_not_found(request)),
        };
        self.progress.failed_questions.is_empty() && page.activity.caused().all(is_proper)
    }

    /// The page's own word that what it was asked for does not exist, after a proper answer.
    pub(super) fn said_not_found(&self, moment: Moment) -> Option<Next> {
        let (last, before_typing) = (self.progress.last.as_ref()?, self.progress.before_typing.as_ref()?);
        let action = &self.course.actions[last.cursor.step];
        let since_last = Change::between(&last.before, moment.page);
        let trial = self.trial(last, &since_last);
        let has_read = self.course.actions[..self.progress.cursor.step.min(self.course.actions.len())]
            .last()
            .is_some_and(|previous| previous.action_type.is_passive() && previous.action_type != ActionType::Wait);
        let has_changed_something =
            action.expect.as_ref().is_some_and(|expect| expect.writes || !expect.removes.is_empty());
        let is_done = (has_changed_something
            && (trial.is_proven() || trial.has_telling_answer() && trial.effect() == proof::Effect::Confirmed))
            || reports_success(&trial);
        if action.only_if == Some(Condition::SignedOut)
            || has_read
            || self.is_at_a_fork()
            || is_done
            || !self.was_answered_properly(moment.page)
        {
            return None;
        }
        let blank = Snapshot::default();
        let baseline = if moment.out_of_time && since_last.was_answered() { &blank } else { before_typing.as_ref() };
        let since_asking = Change::between(baseline, moment.page);
        let asking = self.trial(last, &since_asking);
        let message = unusual(&asking, Notice::NotFound)
            .find(|message| self.is_about_the_question(message, action.action_type))?;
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
        let is_last_word =
            self.course.actions.iter().skip(last.cursor.step + 1).all(|later| !later.action_type.needs_element());
        if trial.wrote()
            && is_last_word
            && !self.read_only
            && !self.outcomes.iter().any(|outcome| outcome.name == NOT_FOUND)
        {
            // Without a demonstration to go by, an emptied list is no sign that a write failed.
            let is_error = action.expect.is_some() || message.is_error();
            let refusal =
                || self.refusal(last.cursor.step, "page_error", format!("the page says \"{}\"", message.element.name));
            return (is_error && action.witness().is_none()).then(|| refusal().into());
        }
        Some(not_found())
    }

    /// A missing page is breakage, unless a parameter chose its address.
    fn is_about_the_question(&self, message: &Node, action_type: ActionType) -> bool {
        let text = message.element.name.to_lowercase();
        let is_about_a_page = List::MissingPage.occurs_in(&text);
        let chose_the_address = self.progress.last.as_ref().is_some_and(|last| {
            action_type == ActionType::Navigate
                && template::needed_slots(&self.course.actions[last.cursor.step]).next().is_some()
        });
        chose_the_address || !(is_about_a_page || (text == "not found" && message.element.role == "heading"))
    }
}

fn says_not_found(request: &Request) -> bool {
    request
        .replies
        .iter()
        .flat_map(|reply| reply.fields())
        .any(|(_, text)| Notice::of(&text.replace('_', " ")) == Some(Notice::NotFound))
}

pub(super) fn not_found() -> Next {
    Next::Done { outcome: Some(NOT_FOUND.to_owned()), answer: None }
}
