//! Ends that are answers, not breakage.

use super::decide::Moment;
use super::{Next, Refusal, Replay};
use crate::workflow::expectation::{Change, Notice};
use crate::workflow::template::Pattern;
use crate::workflow::{ActionType, Condition, Node, NodeKind, Snapshot};

const NOT_FOUND: &str = "not_found";

impl Replay {
    /// An outcome whose text the last step brought up.
    pub(super) fn declared_outcome(&self, moment: Moment) -> Option<Next> {
        let last =
            self.progress.last.as_ref().filter(|_| self.outcomes.iter().any(|outcome| outcome.text.is_some()))?;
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
            Pattern::new(wording, &self.progress.values).occurs_in(text) && !wording.trim().is_empty()
        };
        let outcome = self.outcomes.iter().find(|outcome| outcome.text.as_ref().is_some_and(says))?;
        Some(Next::Done { outcome: Some(outcome.name.clone()), answer: None })
    }

    /// The page's own word that what it was asked for does not exist.
    pub(super) fn not_found(&self, moment: Moment) -> Option<Next> {
        let (last, before_asking) = (self.progress.last.as_ref()?, self.progress.before_asking.as_ref()?);
        let action = &self.course.actions[last.cursor.step];
        let since_last = Change::between(&last.before, moment.page);
        let trial = self.trial(last, &since_last);
        let has_read =
            self.course.actions[..self.progress.cursor.step.min(self.course.actions.len())].last().is_some_and(
                |previous| super::is_passive(previous.action_type) && previous.action_type != ActionType::Wait,
            );
        let is_done = trial.is_proven()
            && action.expect.as_ref().is_some_and(|expect| expect.confirms || !expect.removes.is_empty());
        if action.only_if == Some(Condition::SignedOut) || has_read || is_done {
            return None;
        }
        let is_lookup = self.outcomes.iter().any(|outcome| outcome.name == NOT_FOUND);
        let has_failed = moment
            .page
            .activity
            .requests
            .iter()
            .any(|request| request.status.is_none_or(|status| status == 0 || status >= 400));
        // A table may stand empty while it loads, so only time tells that it is the answer.
        if is_lookup
            && moment.out_of_time
            && since_last.was_answered()
            && !has_failed
            && shows_an_empty_table(moment.page)
        {
            return Some(not_found());
        }
        let blank = Snapshot::default();
        let baseline = if moment.out_of_time && since_last.was_answered() { &blank } else { before_asking.as_ref() };
        let since_asking = Change::between(baseline, moment.page);
        let asking = self.trial(last, &since_asking);
        let message =
            asking.unusual(Notice::NotFound).find(|message| self.is_about_the_question(message, action.action_type))?;
        let states_a_fact = |node: &&&Node| {
            let element = &node.element;
            node.kind == NodeKind::Text
                && !element.label.is_empty()
                && element.name.contains(char::is_alphanumeric)
                && Notice::of(&element.name).is_none()
        };
        let is_server_failure = moment.page.activity.requests.iter().any(|request| request.status >= Some(500));
        let shows_a_record = since_last.appeared.iter().filter(states_a_fact).count() >= 2;
        if shows_a_record || is_server_failure || asking.unusual(Notice::Loading).next().is_some() {
            return None;
        }
        let writes = moment.page.activity.requests.iter().any(|request| request.may_write());
        let is_last_word =
            self.course.actions.iter().skip(last.cursor.step + 1).all(|later| !later.action_type.needs_element());
        if writes && is_last_word && !self.read_only && !self.outcomes.iter().any(|outcome| outcome.name == NOT_FOUND) {
            // Without a demonstration to go by, an emptied list is no sign that a write failed.
            let is_error = action.expect.is_some() || message.is(crate::workflow::NodeState::Error);
            return is_error.then(|| {
                Refusal::new(
                    last.cursor.step,
                    action,
                    "page_error",
                    format!("the page says \"{}\"", message.element.name),
                )
                .into()
            });
        }
        Some(not_found())
    }

    /// A missing page is breakage, unless a parameter chose its address.
    fn is_about_the_question(&self, message: &Node, action_type: ActionType) -> bool {
        let text = message.element.name.to_lowercase();
        let is_about_a_page = ["page", "url", "404"].iter().any(|word| text.contains(word));
        let chose_the_address = self.progress.last.as_ref().is_some_and(|last| {
            action_type == ActionType::Navigate
                && crate::workflow::template::needed_slots(&self.course.actions[last.cursor.step]).next().is_some()
        });
        chose_the_address || !(is_about_a_page || (text == "not found" && message.element.role == "heading"))
    }
}

fn shows_an_empty_table(page: &Snapshot) -> bool {
    let has_headers = page.nodes.iter().any(|node| node.element.role == "columnheader");
    has_headers
        && page.nodes.iter().all(|node| {
            node.element.role == "columnheader" || (node.element.column.is_empty() && node.row_id.is_none())
        })
}

pub(super) fn not_found() -> Next {
    Next::Done { outcome: Some(NOT_FOUND.to_owned()), answer: None }
}
