//! Holds what a step did in a replay against what it did in its demonstration.

use itertools::Itertools;
use url::{Host, Url};

use super::change::{Change, shown};
use super::echo::Echo;
use super::{Expectation, Extent, Notice};
use crate::workflow::matching::{Family, Page};
use crate::workflow::template::{Pattern, fold};
use crate::workflow::{ActionType, Node, NodeState, Request, Snapshot, Values};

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
            shown(page).any(|node| echo.is_in(node) || is_stated(node))
        };
        let echo = Echo::all(&self.echoes, given).into_iter().find(|echo| !is_shown(echo))?;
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

    fn reports_success(&self) -> bool {
        self.change.messages().any(|message| Notice::of(&message.element.name) == Some(Notice::Success))
    }

    fn moves(&self) -> bool {
        matches!(self.action_type, ActionType::Navigate | ActionType::Back | ActionType::SwitchTab | ActionType::Scroll)
    }

    fn commits(&self) -> bool {
        use ActionType::*;
        matches!(self.action_type, Click | DoubleClick | RightClick | Press | Drag | Dialog)
    }

    fn rows_with(&self, echo: &Echo, page: &Snapshot) -> usize {
        shown(page).filter(|node| node.row_id.is_some() && echo.is_in(node)).map(|node| node.row_id).unique().count()
    }

    fn failed_request(&self, is_proven: bool) -> Option<Fault> {
        let (before, after) = (self.change.before, self.change.after);
        let requests = &after.activity.requests;
        let succeeded = |request: &Request| request.status.is_some() && !has_failed(request);
        let is_tolerated = self.expectation.is_some_and(|expectation| expectation.has_failing_request);
        let matters = |(at, request): &(usize, &Request)| {
            let was_retried = requests[at + 1..].iter().any(|later| later.url == request.url && succeeded(later));
            let is_the_page = request.url.split('#').next() == after.url.split('#').next() && request.status != Some(0);
            let is_own = is_to_site_of(request, before) || is_to_site_of(request, after);
            let is_essential = match request.may_write() {
                true if is_tolerated => {
                    self.expectation.is_some_and(|expectation| expectation.writes)
                        && !requests.iter().any(|other| other.may_write() && succeeded(other))
                }
                true => {
                    self.action_type != ActionType::Type
                        && !self.moves()
                        && (is_own || !requests.iter().any(succeeded) && self.is_read_next)
                }
                // A script may ask for something that the page can do without, or give up on an outdated question.
                false => {
                    !is_tolerated
                        && (is_the_page
                            || (!is_proven
                                && (self.is_read_next
                                    || (is_own
                                        && self.commits()
                                        && !after.activity.loaded
                                        && request.status >= Some(500)))))
                }
            };
            has_failed(request) && !was_retried && is_essential
        };
        let (_, request) = requests.iter().enumerate().find(matters)?;
        let answer = request
            .status
            .filter(|status| *status > 0)
            .map_or("got no answer".to_owned(), |status| format!("was answered with status {status}"));
        let said =
            self.unusual(Notice::Failure).next().map(|message| format!("; the page says \"{}\"", message.element.name));
        Some(fault("request_failed", format!("{} {answer}{}", describe(request), said.unwrap_or_default())))
    }

    fn error_message(&self, is_proven: bool) -> Option<Fault> {
        if !self.commits() && !self.is_read_next && !self.change.after.activity.requests.iter().any(Request::may_write)
            || self.moves()
            || self.action_type == ActionType::Type && !self.is_read_next
        {
            return None;
        }
        let page = Page::new(self.change.after);
        let message = self.unusual(Notice::Failure).find(|message| {
            let is_worded = Notice::of(&message.element.name).is_some();
            match (message.is(NodeState::Error), is_worded) {
                (true, true) => true,
                (true, false) => {
                    !is_proven
                        && page.dialog_of(message).is_none()
                        && (self.change.is_same_place() || self.sent_a_write())
                }
                (false, _) => {
                    (self.change.appeared.len() <= 8 || self.sent_a_write())
                        && !(is_proven && self.reports_success())
                        && (!is_proven || self.change.appeared.len() <= 8)
                }
            }
        })?;
        Some(fault("page_error", format!("the page says \"{}\"", message.element.name)))
    }

    fn sent_a_write(&self) -> bool {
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
        let has_answered = is_proven || self.reports_success();
        if expectation.leaves_form
            && !has_answered
            && change.is_same_place()
            && change.filled_fields().map(|now| now.is_some()).all_equal_value() == Ok(true)
        {
            return lacks("the form is still there, filled, and nothing says that it was accepted");
        }
        let says_something = self.sent_a_write() && (!change.is_same_place() || change.messages().next().is_some());
        if expectation.confirms
            && !has_answered
            && !says_something
            && (expectation.writes || change.appeared.len() <= 3)
        {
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

/// What a message means, if it is anything that holds a run up.
pub(super) fn trouble_in(message: &Node) -> Option<Notice> {
    match Notice::of(&message.element.name) {
        _ if message.element.role == "progressbar" => message.value.is_none().then_some(Notice::Loading),
        notice @ Some(Notice::NotFound | Notice::Failure | Notice::Loading) => notice,
        _ => message.is(NodeState::Error).then_some(Notice::Failure),
    }
}

pub(super) fn has_failed(request: &Request) -> bool {
    request.status.is_some_and(|status| status == 0 || status >= 400)
}

/// Tells a portal's own API from analytics, by the last two labels of the host.
pub(super) fn is_to_site_of(request: &Request, page: &Snapshot) -> bool {
    let site = |url: &str| match Url::parse(url).ok()?.host()? {
        Host::Domain(name) => Some(name.rsplit('.').take(2).join(".")),
        address => Some(address.to_string()),
    };
    site(&request.url) == site(&page.url)
}

/// Without the query, which may hold personal values.
fn describe(request: &Request) -> String {
    format!("{} {}", request.method, request.url.split(['?', '#']).next().unwrap_or_default())
}

fn fault(code: &'static str, message: impl Into<String>) -> Fault {
    Fault { code, message: message.into() }
}
