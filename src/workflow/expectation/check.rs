//! Holds what a step did in a replay against what it did in its demonstration.

use itertools::Itertools;

use super::change::{Change, heading_of, shown};
use super::echo::Echo;
use super::trouble::{describe, has_failed, trouble_in};
use super::{Expectation, Extent, Notice};
use crate::workflow::matching::{Family, Meaning, Voice};
use crate::workflow::template::{Pattern, fold};
use crate::workflow::{ActionType, Node, NodeState, Snapshot, Values};

#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    /// Proven, so the next step need not wait for the page to rest.
    Shown,
    /// Nothing speaks against it.
    Plausible,
    /// The page says that it is still loading, as some do for ever.
    Loading,
    /// More may be coming; if it does not, what there is will do.
    Unfinished,
    /// Not there yet.
    Missing(Fault),
    /// The page or the server said no.
    Failed(Fault),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    pub code: &'static str,
    pub message: String,
}

/// One step of a replay, after it was carried out.
pub struct Trial<'a> {
    pub action_type: ActionType,
    /// `None` for a step that has not been learned yet.
    pub expectation: Option<&'a Expectation>,
    pub change: &'a Change<'a>,
    /// The values that the page has been given so far, and so can show back.
    pub given: &'a Values,
    /// What the page shows now is about to be extracted.
    pub is_read_next: bool,
    /// The step's element was already selected, open or checked.
    pub was_in_place: bool,
}

impl Expectation {
    /// The parameter that the page should show and does not.
    pub fn missing_echo(&self, page: &Snapshot, given: &Values) -> Option<Fault> {
        let is_shown = |echo: &Echo| {
            let is_stated = |node: &Node| {
                node.is(NodeState::ReadOnly) && node.value.as_ref().is_some_and(|value| echo.is_in_text(value))
            };
            // What a dialog is about is said in the dialog, not under it.
            shown(page)
                .filter(|node| !(self.opens_overlay && node.is(NodeState::Covered)))
                .any(|node| echo.is_in(node) || is_stated(node))
        };
        let contradicted = self.states.iter().flat_map(|stated| {
            let label = Meaning::of(&stated.label, Voice::Noun);
            let is_alike = |heading: &String| Meaning::of(heading, Voice::Noun) == label;
            let values = shown(page).filter(|node| heading_of(node).is_some_and(is_alike)).collect_vec();
            let echoes = Echo::all(std::slice::from_ref(&stated.value), given).into_iter();
            echoes.filter(move |echo| !values.is_empty() && !values.iter().any(|node| echo.is_in(node)))
        });
        let echo =
            Echo::all(&self.echoes, given).into_iter().filter(|echo| !is_shown(echo)).chain(contradicted).next()?;
        Some(fault(
            "echo_missing",
            format!("the page does not show `{}`, as it did in the demonstration", echo.parameter),
        ))
    }
}

impl Trial<'_> {
    pub fn effect(&self) -> Effect {
        let is_proven = self.is_proven();
        if let Some(fault) = self.failed_request(is_proven).or_else(|| self.error_message(is_proven)) {
            return Effect::Failed(fault);
        }
        let page = self.change.after;
        let unanswered = page.activity.requests.iter().find(|request| request.status.is_none()).filter(|_| page.busy);
        if let Some(request) = unanswered.filter(|request| request.may_write() || self.is_read_next) {
            return Effect::Missing(fault("no_answer", format!("{} has not been answered", describe(request))));
        }
        if let Some(fault) = self.expectation.and_then(|expectation| self.lack(expectation, is_proven)) {
            return Effect::Missing(fault);
        }
        let is_loading = self.unusual(Notice::Loading).next().is_some();
        let has_arrived = self.moves() || page.activity.loaded;
        if self.is_read_next
            && let Some(effect) = self.staleness(is_loading && !has_arrived)
        {
            return effect;
        }
        let is_quiet = |expectation: &Expectation| {
            expectation.changes == Extent::Nothing && !expectation.writes && expectation.updates.is_empty()
        };
        match self.expectation {
            _ if is_loading && !is_proven && has_arrived => Effect::Loading,
            _ if is_loading && !is_proven => Effect::Unfinished,
            Some(expectation) if unanswered.is_none() && (is_proven || (is_quiet(expectation) && !self.moves())) => {
                Effect::Shown
            }
            _ => Effect::Plausible,
        }
    }

    /// New messages of one kind that the demonstration did not show.
    pub fn unusual(&self, notice: Notice) -> impl Iterator<Item = &Node> {
        let usual = self.expectation.iter().flat_map(|expectation| &expectation.usual_messages);
        let usual = usual.map(|text| Pattern::new(text, &Values::new())).collect_vec();
        // A value such as "Payment failed" is the user's own word, whatever it sounds like.
        let values = self
            .given
            .values()
            .flat_map(|value| value.texts())
            .map(|text| fold(text))
            .filter(|text| Notice::of(text).is_some())
            .collect_vec();
        self.change.messages().filter(move |message| {
            let text = &message.element.name;
            trouble_in(message) == Some(notice)
                && !usual.iter().any(|usual| usual.matches(text))
                && !values.iter().any(|value| fold(text).contains(value))
        })
    }

    /// Whether the page shows something that only this step's success explains.
    pub fn is_proven(&self) -> bool {
        let Some(expectation) = self.expectation else { return false };
        let echoes = Echo::all(&expectation.echoes, self.given);
        let is_news = |node: &&&Node| trouble_in(node).is_none();
        let removals = Echo::all(&expectation.removes, self.given);
        echoes.iter().any(|echo| self.change.appeared.iter().filter(is_news).any(|node| echo.is_in(node)))
            || (!removals.is_empty()
                && removals
                    .iter()
                    .all(|row| self.rows_with(row, self.change.after) < self.rows_with(row, self.change.before)))
            || (expectation.confirms && self.reports_success())
            || (expectation.downloads && !self.change.after.activity.downloads.is_empty())
    }

    pub(super) fn reports_success(&self) -> bool {
        self.change.messages().any(|message| {
            let values =
                self.given.values().flat_map(|value| value.texts()).filter(|value| Notice::of(value).is_some());
            let own_words = values.fold(message.element.name.clone(), |text, value| text.replace(value, ""));
            Notice::of(&own_words) == Some(Notice::Success) || message.element.attribute("class").contains("success")
        })
    }

    pub(super) fn moves(&self) -> bool {
        matches!(self.action_type, ActionType::Navigate | ActionType::Back | ActionType::SwitchTab | ActionType::Scroll)
    }

    pub(super) fn commits(&self) -> bool {
        use ActionType::*;
        matches!(self.action_type, Click | DoubleClick | RightClick | Press | Drag | Dialog)
    }

    fn rows_with(&self, echo: &Echo, page: &Snapshot) -> usize {
        shown(page).filter(|node| node.row_id.is_some() && echo.is_in(node)).map(|node| node.row_id).unique().count()
    }

    pub(super) fn sent_a_write(&self) -> bool {
        self.change
            .after
            .activity
            .requests
            .iter()
            .any(|request| request.may_write() && request.status.is_some() && !has_failed(request))
    }

    fn lack(&self, expectation: &Expectation, is_proven: bool) -> Option<Fault> {
        let (change, activity) = (self.change, &self.change.after.activity);
        let lacks = |message: &str| Some(fault("no_effect", message));
        let is_entry = matches!(self.action_type, ActionType::Type | ActionType::Hover) || self.moves();
        if self.was_in_place && expectation.ends_checked.is_some() {
            return None;
        }
        if expectation.downloads && activity.downloads.is_empty() {
            return lacks("no file was downloaded, as one was in the demonstration");
        }
        // A lookup may change from POST to GET, but then it must prove itself.
        let was_sent = self.sent_a_write() || (is_proven && change.was_answered());
        if expectation.writes && !(is_entry || self.was_in_place || was_sent) {
            return lacks("nothing was sent to the server, as it was in the demonstration");
        }
        let extent = change.extent();
        let needed = if change.was_answered() { Extent::Nothing } else { expectation.changes };
        if self.commits() && extent < needed && !self.was_in_place && !is_proven {
            return lacks("the page did not change, as it did in the demonstration");
        }
        if let Some(fault) =
            expectation.missing_echo(change.after, self.given).filter(|_| !self.fills_a_form(expectation))
        {
            return Some(fault);
        }
        let stays = |row: &Echo| (1..=self.rows_with(row, change.after)).contains(&self.rows_with(row, change.before));
        if let Some(row) = Echo::all(&expectation.removes, self.given).into_iter().find(stays) {
            return lacks(&format!("the row of `{}` is still there", row.parameter));
        }
        let question = change.messages().find(|message| Notice::of(&message.element.name) == Some(Notice::Question));
        if let Some(question) =
            question.filter(|_| expectation.writes && expectation.confirms && !self.reports_success())
        {
            return lacks(&format!("the page asks \"{}\" instead of reporting success", question.element.name));
        }
        let has_answered = is_proven || self.reports_success();
        if expectation.leaves_form
            && !has_answered
            && change.is_same_place()
            && change.filled_fields().map(|now| now.is_some()).all_equal_value() == Ok(true)
        {
            return lacks("the form is still there, filled, and nothing says that it was accepted");
        }
        // A server answers a form that it has accepted by sending the browser on.
        let was_sent_on = self.sent_a_write()
            && !change.is_same_place()
            && !activity.requests.iter().any(|request| request.may_write() && request.url == change.after.url)
            && !change.appeared.iter().any(|node| node.element.is_password());
        if expectation.confirms && !has_answered && !was_sent_on && (expectation.writes || change.appeared.len() <= 3) {
            return lacks("the page did not report success, as it did in the demonstration");
        }
        None
    }

    /// A record that used to be shown as text may now open in fields.
    fn fills_a_form(&self, expectation: &Expectation) -> bool {
        let was_typed = |field: &Node| shown(self.change.before).any(|earlier| earlier.value == field.value);
        let filled = shown(self.change.after)
            .filter(|node| Family::of(&node.element) == Family::Field && !was_typed(node))
            .collect_vec();
        Echo::all(&expectation.echoes, self.given)
            .iter()
            .all(|echo| filled.iter().any(|field| field.value.as_ref().is_some_and(|value| echo.is_in_text(value))))
    }

    /// Whether what is about to be read may still be the answer to an earlier question.
    fn staleness(&self, is_loading: bool) -> Option<Effect> {
        let change = self.change;
        if is_loading {
            return Some(Effect::Missing(fault("no_answer", "the page is still loading")));
        }
        let Some(expectation) = self.expectation else {
            let activity = &change.after.activity;
            let is_idle = self.commits()
                && !self.given.is_empty()
                && !activity.loaded
                && !activity.mutated
                && change.extent() == Extent::Nothing;
            let unanswered =
                || Effect::Missing(fault("no_effect", "the page did not react, so what it shows is no answer"));
            return is_idle.then(|| if change.was_answered() { Effect::Unfinished } else { unanswered() });
        };
        let labels = expectation.updates.iter().map(|label| Pattern::new(label, &Values::new())).collect_vec();
        let echoes = Echo::all(&expectation.echoes, self.given);
        let answers = change.labelled_values().filter(|(_, value)| {
            labels.iter().any(|label| label.matches(&value.element.label))
                && !echoes.iter().any(|echo| echo.is_in(value))
        });
        let is_untouched =
            answers.map(|(was, is)| was.id == is.id && was.element.name == is.element.name).all_equal_value()
                == Ok(true);
        match is_untouched {
            false => None,
            true if change.was_answered() && change.after.activity.mutated && self.is_proven() => {
                Some(Effect::Unfinished)
            }
            true => {
                Some(Effect::Missing(fault("stale_answer", "the page still shows the details that it showed before")))
            }
        }
    }
}

pub(super) fn fault(code: &'static str, message: impl Into<String>) -> Fault {
    Fault { code, message: message.into() }
}
