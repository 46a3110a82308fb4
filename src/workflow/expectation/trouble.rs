//! Signs that a step went wrong: a request that failed, or a message that says so.

use itertools::Itertools;
use url::{Host, Url};

use super::Notice;
use super::check::{Fault, Trial, fault};
use crate::workflow::matching::Page;
use crate::workflow::{ActionType, Node, NodeState, Request, Snapshot};

/// When more than this appears at once, it is content, which may speak of errors without being one.
const LARGEST_REACTION: usize = 8;

impl Trial<'_> {
    pub(super) fn failed_request(&self, is_proven: bool) -> Option<Fault> {
        let requests = &self.change.after.activity.requests;
        let was_retried =
            |at: usize| requests[at + 1..].iter().any(|later| later.url == requests[at].url && has_succeeded(later));
        let mut failed = requests.iter().enumerate().filter(|(at, request)| has_failed(request) && !was_retried(*at));
        let (_, request) = failed.find(|(_, request)| {
            if request.may_write() { self.needs_write(request) } else { self.needs_read(request, is_proven) }
        })?;
        let answer = match request.status {
            Some(status @ 1..) => format!("was answered with status {status}"),
            _ => "got no answer".to_owned(),
        };
        let said =
            self.unusual(Notice::Failure).next().map(|message| format!("; the page says \"{}\"", message.element.name));
        Some(fault("request_failed", format!("{} {answer}{}", describe(request), said.unwrap_or_default())))
    }

    pub(super) fn error_message(&self, is_proven: bool) -> Option<Fault> {
        // A field may complain while its form is half filled, and a page may open with an old complaint.
        let submits = self.commits() || (self.action_type != ActionType::Type && self.sent_a_write());
        if self.moves() || !(submits || self.is_read_next) {
            return None;
        }
        let page = Page::new(self.change.after);
        let is_reaction = self.change.appeared.len() <= LARGEST_REACTION;
        let is_about_the_step =
            |message: &&Node| match (message.is(NodeState::Error), Notice::of(&message.element.name).is_some()) {
                (true, true) => true,
                (true, false) => {
                    !is_proven
                        && page.dialog_of(message).is_none()
                        && (self.change.is_same_place() || self.sent_a_write())
                }
                (false, _) if is_proven => is_reaction && !self.reports_success(),
                (false, _) => is_reaction || self.sent_a_write(),
            };
        let message = self.unusual(Notice::Failure).find(is_about_the_step)?;
        Some(fault("page_error", format!("the page says \"{}\"", message.element.name)))
    }

    /// Whether the step's success hangs on this request. Analytics and a field's suggestions may fail.
    fn needs_write(&self, request: &Request) -> bool {
        let requests = &self.change.after.activity.requests;
        match self.expectation.filter(|expectation| expectation.has_failing_request) {
            Some(expectation) => expectation.writes && !self.sent_a_write(),
            None if self.action_type == ActionType::Type || self.moves() => false,
            None => self.is_own(request) || (self.is_read_next && !requests.iter().any(has_succeeded)),
        }
    }

    /// A script may ask for something that the page can do without, or give up on an outdated question.
    fn needs_read(&self, request: &Request, is_proven: bool) -> bool {
        let page = self.change.after;
        let is_the_page = request.url.split('#').next() == page.url.split('#').next() && request.status != Some(0);
        let is_answer = !page.activity.loaded
            && (self.is_read_next || (self.is_own(request) && self.commits() && request.status >= Some(500)));
        let is_tolerated = self.expectation.is_some_and(|expectation| expectation.has_failing_request);
        !is_tolerated && (is_the_page || (is_answer && !is_proven))
    }

    fn is_own(&self, request: &Request) -> bool {
        is_to_site_of(request, self.change.before) || is_to_site_of(request, self.change.after)
    }
}

fn has_succeeded(request: &Request) -> bool {
    request.status.is_some() && !has_failed(request)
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
pub(super) fn describe(request: &Request) -> String {
    format!("{} {}", request.method, request.url.split(['?', '#']).next().unwrap_or_default())
}
