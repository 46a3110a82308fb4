//! Holds what a step did in a replay against what it did in its demonstration.

use itertools::Itertools;

use super::answer::Setting;
use super::message::fits;
use super::request::{carries_any, host_and_path};
use super::{Change, Echo, Exchange, Expectation, Extent, Witness};
use crate::error::ErrorCode;
use crate::format::template::WILDCARD;
use crate::format::{Action, Role, Values};
use crate::page::{Cause, Content, Element, Node, Passage, Request, SOCKET, Snapshot};

#[derive(Debug, Clone, PartialEq)]
pub enum Effect {
    Confirmed,
    /// Not there yet. When time is up it is unknown if a write has left, and else contradicted.
    Pending(Fault),
    /// A write has left, and the answer is not the demonstrated one.
    Unknown(Fault),
    /// It did not happen.
    Contradicted(Fault),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    pub code: ErrorCode,
    pub message: String,
}

impl Fault {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}

/// One step of a replay, after it was carried out.
pub struct Verification<'a> {
    pub step: usize,
    pub action: &'a Action,
    pub change: &'a Change<'a>,
    /// The values that the page has been given so far, and so can show back.
    pub given: &'a Values,
    /// Writes of this step that a timer sent while an earlier one was under way.
    pub sent_early: &'a [Request],
    /// What the page shows now is about to be extracted.
    pub is_read_next: bool,
    /// The step's element was already selected, open or checked.
    pub was_in_place: bool,
}

impl Verification<'_> {
    pub fn effect(&self) -> Effect {
        let by_traffic = self.by_traffic();
        if by_traffic != Effect::Confirmed {
            return by_traffic;
        }
        let Some(expectation) = &self.action.expect else { return Effect::Confirmed };
        if self.was_in_place && !self.wrote() {
            return Effect::Confirmed;
        }
        if let Some(effect) = self.missing_download(expectation) {
            return effect;
        }
        if let Some(fault) = self.missing_write(expectation) {
            return Effect::Pending(fault);
        }
        match &expectation.witness {
            // The server has said all that there is to say, so the page may word it as it likes.
            Some(_) if self.has_telling_answer() => Effect::Confirmed,
            Some(witness) if self.wrote() => self.by_page(expectation, witness),
            _ => self.lack(expectation).map_or(Effect::Confirmed, Effect::Pending),
        }
    }

    /// All that can be said without reading the page, as under a native dialog.
    pub fn by_traffic(&self) -> Effect {
        let activity = &self.change.after.activity;
        if let Some(fault) = Self::stopped(self.change.after) {
            return Effect::Contradicted(fault);
        }
        let was_retried = |request: &Request| {
            let mut later = activity.caused().skip_while(|other| !std::ptr::eq(*other, request));
            later.any(|other| other.url == request.url && other.command() == request.command() && other.has_succeeded())
        };
        for request in
            self.requests().filter(|request| self.matters(request) && !(request.has_failed() && was_retried(request)))
        {
            if let Some(effect) = self.by_answer(request) {
                return effect;
            }
        }
        Effect::Confirmed
    }

    pub fn stopped(page: &Snapshot) -> Option<Fault> {
        page.activity.requests.iter().find_map(|request| match &request.passage {
            Passage::Stopped(why) => Some(Fault::new(ErrorCode::WriteBlocked, why)),
            _ => None,
        })
    }

    fn by_answer(&self, request: &Request) -> Option<Effect> {
        let (exchange, what) = (self.exchange_of(request), request.describe());
        let writes = request.passage == Passage::Write;
        let Some(status) = request.status else {
            let is_awaited = request.method != SOCKET || exchange.is_some_and(|it| it.is_key && it.answer.status != 0);
            let is_needed = writes || (self.is_read_next && self.change.after.busy);
            return (is_awaited && is_needed)
                .then(|| Effect::Pending(Fault::new(ErrorCode::NoAnswer, format!("{what} has not been answered"))));
        };
        let failed_before =
            exchange.is_some_and(|exchange| status != 0 && exchange.answer.status == status / 100 * 100);
        if request.has_failed() && !failed_before {
            let answer =
                if status == 0 { "got no answer".to_owned() } else { format!("was answered with status {status}") };
            let fault = Fault::new(ErrorCode::RequestFailed, format!("{what} {answer}"));
            return Some(if writes && !request.was_refused() {
                Effect::Unknown(fault)
            } else {
                Effect::Contradicted(fault)
            });
        }
        if !writes {
            return None;
        }
        let setting = Setting { values: self.given, before: self.change.before, after: self.change.after };
        let difference = setting.difference(exchange?, request)?;
        let fault = Fault::new(
            ErrorCode::UnknownAnswer,
            format!("{what} was not answered as in the demonstration: {difference}"),
        );
        // The next message on a socket may be the reply.
        Some(if request.method == SOCKET { Effect::Pending(fault) } else { Effect::Unknown(fault) })
    }

    /// Whether a request is one of the step's own, and was answered in the demonstrated form.
    pub fn is_answered_alike(&self, request: &Request) -> bool {
        let setting = Setting { values: self.given, before: self.change.before, after: self.change.after };
        match self.exchange_of(request) {
            Some(exchange) => setting.difference(exchange, request).is_none(),
            None => self.action.witness().is_none(),
        }
    }

    /// Whether the step's success hangs on this request. A page may ask for things that it can do without.
    fn matters(&self, request: &Request) -> bool {
        let (page, exchange) = (self.change.after, self.exchange_of(request));
        let carries = || carries_any(request, self.given);
        let is_own_host = || {
            [self.change.before, page].iter().any(|page| host_and_path(&page.url).0 == host_and_path(&request.url).0)
        };
        let has_witness = self.action.witness().is_some();
        let is_tolerated = !has_witness && self.action.expect.as_ref().is_some_and(|expect| expect.has_failing_request);
        let commands = self.action.action_type.is(Role::Commands);
        if request.passage == Passage::Write {
            return match exchange {
                Some(exchange) => exchange.is_key || exchange.host.is_none() || self.keys().next().is_none(),
                None if is_tolerated => carries(),
                None => self.action.may_write() && (is_own_host() || carries() || self.is_read_next),
            };
        }
        let landing = request.leads_to.as_ref().unwrap_or(&request.url);
        let is_the_page = landing.split('#').next() == page.url.split('#').next() && request.status != Some(0);
        // A read matters if it loads the page, sends the run's values, or may bring what the step waits for.
        let is_the_question = (commands || self.is_read_next) && carries() && (exchange.is_some() || is_own_host());
        let may_be_the_answer = request.cause == Cause::Action
            && !page.activity.loaded
            && (self.is_read_next || (commands && is_own_host() && request.status >= Some(500)))
            && (request.status.is_none() || !self.is_proven());
        !is_tolerated && (is_the_page || is_the_question || may_be_the_answer)
    }

    fn requests(&self) -> impl Iterator<Item = &Request> + Clone {
        let of_a_later_step = |request: &&Request| {
            request.passage == Passage::Write && request.exchange.is_some_and(|(step, _)| step > self.step)
        };
        self.change.after.activity.caused().filter(move |request| !of_a_later_step(request)).chain(self.sent_early)
    }

    fn exchange_of(&self, request: &Request) -> Option<&Exchange> {
        let (_, index) = request.exchange.filter(|(step, _)| *step == self.step)?;
        self.action.witness()?.requests.get(index)
    }

    fn keys(&self) -> impl Iterator<Item = (usize, &Exchange)> {
        let exchanges = self.action.witness().into_iter().flat_map(|witness| witness.requests.iter().enumerate());
        exchanges.filter(|(_, exchange)| exchange.is_key)
    }

    /// The request whose answer is the step's: the write itself, or else its first.
    pub fn main_write(&self) -> Option<&Request> {
        let writes = self.requests().filter(|request| request.passage == Passage::Write);
        writes.min_by_key(|request| self.exchange_of(request).is_none_or(|exchange| !exchange.is_key))
    }

    /// Whether a step that counts as a write has sent one.
    pub fn wrote(&self) -> bool {
        self.action.may_write() && self.main_write().is_some()
    }

    /// The step's writes were answered in JSON or plain text, as demonstrated, and no new page has followed.
    pub fn has_telling_answer(&self) -> bool {
        let exchange = self.main_write().and_then(|request| self.exchange_of(request));
        exchange.is_some_and(|exchange| !exchange.answer.is_page() && !exchange.answer.reply.is_empty())
            && !self.change.after.activity.loaded
    }

    /// Test: `a_write_that_came_late_is_waited_for`.
    fn missing_write(&self, expectation: &Expectation) -> Option<Fault> {
        let was_sent = |index| self.requests().any(|request| request.exchange == Some((self.step, index)));
        let is_missing = match &expectation.witness {
            _ if !expectation.writes => false,
            Some(witness) if self.keys().next().is_none() => {
                !witness.requests.is_empty() && !self.change.was_answered()
            }
            Some(_) => self.keys().any(|(index, _)| !was_sent(index)),
            // A lookup may change from POST to GET, but then it must prove itself.
            None => {
                self.action.action_type.traits().may_write
                    && !self.wrote()
                    && !(self.is_proven() && self.change.was_answered())
            }
        };
        is_missing
            .then(|| Fault::new(ErrorCode::NoEffect, "nothing was sent to the server, as it was in the demonstration"))
    }

    /// Test: `a_download_must_be_of_the_demonstrated_kind`.
    fn missing_download(&self, expectation: &Expectation) -> Option<Effect> {
        let activity = &self.change.after.activity;
        if expectation.downloads && activity.contents.is_empty() {
            return Some(Effect::Pending(Fault::new(
                ErrorCode::NoEffect,
                "no file was downloaded, as one was in the demonstration",
            )));
        }
        let wanted = expectation.witness.as_ref()?.download?;
        let other = activity.contents.iter().find(|content| ![wanted, Content::Binary].contains(content))?;
        let message = format!("the downloaded file holds {other}, where the demonstration's held {wanted} data");
        Some(Effect::Contradicted(Fault::new(ErrorCode::WrongDownload, message)))
    }

    /// Where the answer is a page, the text that appeared must fit, or else the record must show as it did.
    /// Test: `a_page_that_says_something_else_needs_review`.
    fn by_page(&self, expectation: &Expectation, witness: &Witness) -> Effect {
        let strange = self.unexplained();
        let missing = self.missing_announcement(witness);
        let is_announced = |text: &&&str| self.change.notices().contains(text);
        // A list whose last row went, as this one's was to, may say that it is empty.
        let is_emptied = !expectation.removes.is_empty()
            && self.is_proven()
            && self.change.after.shown().all(|node| node.row_id.is_none() || node.element.role == "columnheader");
        let says_more = witness.messages.is_some_and(|most| self.change.messages().count() > most as usize);
        let counts =
            missing.is_some() || ((witness.announces.is_empty() || says_more) && self.change.is_small() && !is_emptied);
        let plain = if counts { strange.first() } else { None };
        match (strange.iter().find(is_announced).or(plain), missing) {
            (Some(text), _) => Effect::Unknown(Fault::new(
                ErrorCode::UnknownAnswer,
                format!("the page says \"{text}\", which the demonstration's did not"),
            )),
            (None, Some(fault)) => Effect::Pending(fault),
            (None, None) if !witness.announces.is_empty() => Effect::Confirmed,
            (None, None) => self.lack(expectation).map_or(Effect::Confirmed, Effect::Pending),
        }
    }

    fn missing_announcement(&self, witness: &Witness) -> Option<Fault> {
        // A message may stay from the turn before, but a cell must be new.
        let standing = self.change.after.shown().filter(|node| node.element.row.len() <= 1);
        let texts = standing.chain(self.change.appeared.iter().copied()).map(|node| node.element.name.as_str());
        let texts = self.change.notices().into_iter().chain(texts).collect_vec();
        let missing = witness.announces.iter().find(|wanted| !texts.iter().any(|text| self.fits(wanted, text)))?;
        Some(Fault::new(
            ErrorCode::NoEffect,
            format!("the page does not say \"{missing}\", as it did in the demonstration"),
        ))
    }

    /// New messages that the demonstration did not show, and that are more than data.
    pub fn unexplained(&self) -> Vec<&str> {
        let usual = self.action.expect.iter().flat_map(|expect| expect.usual_messages.iter().chain(&expect.echoes));
        let announced = self.action.witness().into_iter().flat_map(|witness| &witness.announces);
        let known = usual.chain(announced).map(String::as_str).chain([WILDCARD]).collect_vec();
        let messages = self.change.messages().take(Change::MOST_MESSAGES_READ).map(|node| node.element.name.as_str());
        let texts = self.change.notices().into_iter().chain(messages).unique();
        texts.filter(|text| !known.iter().any(|known| self.fits(known, text))).collect()
    }

    pub fn fits(&self, remembered: &str, text: &str) -> bool {
        fits(remembered, text, self.given, &[self.change.before, self.change.after])
    }

    /// What the demonstration's page did, and this one has not done.
    fn lack(&self, expectation: &Expectation) -> Option<Fault> {
        let change = self.change;
        let lacks = |message: &str| Some(Fault::new(ErrorCode::NoEffect, message));
        let needed = if change.was_answered() { Extent::Nothing } else { expectation.changes };
        if self.action.action_type.is(Role::Commands) && change.extent() < needed && !self.is_proven() {
            return lacks("the page did not change, as it did in the demonstration");
        }
        if let Some(fault) = expectation.missing_echo(change.after, self.given)
            && !self.fills_a_form(expectation)
        {
            return Some(fault);
        }
        let stays = |row: &Echo| (1..=row.rows_in(change.after)).contains(&row.rows_in(change.before));
        if let Some(row) = Echo::all(&expectation.removes, self.given).into_iter().find(stays) {
            return lacks(&format!("the row of `{}` is still there", row.parameter));
        }
        if expectation.leaves_form
            && !self.is_proven()
            && change.is_same_place()
            && change.keeps_the_form()
            && change.notices().is_empty()
        {
            return lacks("the form is still there, filled, and nothing says that it was accepted");
        }
        self.missing_announcement(expectation.witness.as_ref()?)
    }

    /// Whether the page shows something that only this step explains, so that the next need not wait for it to rest.
    pub fn is_proven(&self) -> bool {
        let (Some(expectation), change) = (&self.action.expect, self.change) else { return false };
        let echoes = Echo::all(&expectation.echoes, self.given);
        let removals = Echo::all(&expectation.removes, self.given);
        let announces = expectation.witness.iter().flat_map(|witness| &witness.announces).collect_vec();
        let is_said = |wanted: &&String| change.appeared.iter().any(|node| self.fits(wanted, &node.element.name));
        echoes.iter().any(|echo| change.appeared.iter().any(|node| !node.is_error() && echo.is_in(node)))
            || (!removals.is_empty()
                && removals.iter().all(|row| row.rows_in(change.after) < row.rows_in(change.before)))
            || (!announces.is_empty() && announces.iter().all(is_said))
            || (expectation.downloads && !change.after.activity.contents.is_empty())
    }

    /// Whether the step opened a record from its row, and a form now shows what was to be shown back.
    pub fn opened_as_a_form(&self, expectation: &Expectation) -> bool {
        self.opens_a_row() && self.fills_a_form(expectation)
    }

    fn opens_a_row(&self) -> bool {
        let is_keyed = |fingerprint: &Element| fingerprint.row.iter().any(|cell| cell != WILDCARD);
        self.action.action_type.is(Role::Commands) && self.action.elements.first().is_some_and(is_keyed)
    }

    /// A record that used to be shown as text may now open in fields.
    fn fills_a_form(&self, expectation: &Expectation) -> bool {
        // A search shows its question again in some field. A record that was opened from its row has fields of its own.
        let opens_a_row = self.opens_a_row();
        let was_typed = |field: &&Node| {
            let is_the_same = |earlier: &Node| !opens_a_row || earlier.element.caption() == field.element.caption();
            self.change.before.shown().any(|earlier| earlier.value == field.value && is_the_same(earlier))
        };
        let filled = self.change.after.shown().filter(|node| node.value.is_some() && !was_typed(node));
        let filled = filled.filter_map(|field| field.value.as_ref()).collect_vec();
        Echo::all(&expectation.echoes, self.given).iter().all(|echo| filled.iter().any(|value| echo.is_in_text(value)))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::page::NodeKind;

    fn page(texts: &[&str], requests: impl IntoIterator<Item = Request>) -> Snapshot {
        let text = |(id, text): (u32, &&str)| {
            let element = Element { role: "text".into(), name: (*text).into(), ..Element::default() };
            Node { id, kind: NodeKind::Text, element, ..Node::default() }
        };
        let nodes = (1..).zip(texts).map(text).collect();
        let mut page = Snapshot { url: "https://portal.test/orders".into(), nodes, ..Snapshot::default() };
        page.activity.requests.extend(requests);
        page
    }

    /// The demonstrated write, as the gate lets it through.
    fn write(status: Option<u16>) -> Request {
        let (method, url) = ("POST".into(), "https://portal.test/orders".into());
        Request { method, url, status, passage: Passage::Write, exchange: Some((0, 0)), ..Request::default() }
    }

    /// A click whose demonstration sent one write, after which the page said "Order saved".
    fn saving() -> Value {
        let exchange = json!({"method": "POST", "path": "/orders", "is_key": true, "answer": {"status": 200}});
        json!({"writes": true, "witness": {"requests": [exchange], "announces": ["Order saved"]}})
    }

    #[track_caller]
    fn check(expect: Value, before: &[&str], after: Snapshot, expected: &str) {
        let action = serde_json::from_value(json!({"action_type": "click", "expect": expect})).unwrap();
        let before = page(before, []);
        let verification = Verification {
            step: 0,
            action: &action,
            change: &Change::between(&before, &after),
            given: &Values::new(),
            sent_early: &[],
            is_read_next: false,
            was_in_place: false,
        };
        let effect = match verification.effect() {
            Effect::Confirmed => "confirmed".to_owned(),
            Effect::Pending(fault) => format!("pending: {:?}", fault.code),
            Effect::Unknown(fault) => format!("unknown: {:?}", fault.code),
            Effect::Contradicted(fault) => format!("contradicted: {:?}", fault.code),
        };
        assert_eq!(effect, expected);
    }

    #[test]
    fn the_demonstrated_write_and_message_confirm_a_step() {
        check(saving(), &["New order"], page(&["Order saved"], [write(Some(200))]), "confirmed");
    }

    #[test]
    fn neither_the_message_nor_the_write_confirms_alone() {
        check(saving(), &["New order"], page(&["Order saved"], []), "pending: NoEffect");
        check(saving(), &["New order"], page(&["New order"], [write(Some(200))]), "pending: NoEffect");
    }

    #[test]
    fn an_unanswered_write_is_waited_for() {
        check(saving(), &["New order"], page(&["Order saved"], [write(None)]), "pending: NoAnswer");
    }

    #[test]
    fn another_message_leaves_a_write_unknown() {
        check(saving(), &["New order"], page(&["Order not saved"], [write(Some(200))]), "unknown: UnknownAnswer");
    }

    #[test]
    fn a_failed_write_may_have_happened_unless_it_was_refused() {
        check(saving(), &[], page(&["Order saved"], [write(Some(500))]), "unknown: RequestFailed");
        check(saving(), &[], page(&["Order saved"], [write(Some(403))]), "contradicted: RequestFailed");
    }

    #[test]
    fn a_write_that_the_gate_stopped_contradicts_the_step() {
        let stopped = Request { passage: Passage::Stopped("another record".into()), ..write(None) };
        check(saving(), &[], page(&["Order saved"], [stopped]), "contradicted: WriteBlocked");
    }

    #[test]
    fn a_click_that_changed_the_page_must_change_it_again() {
        let opening = || json!({"changes": "content", "witness": {}});
        check(opening(), &["Orders"], page(&["Orders", "Filters"], []), "confirmed");
        check(opening(), &["Orders"], page(&["Orders"], []), "pending: NoEffect");
    }
}
