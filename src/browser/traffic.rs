//! The requests since the last action began, and the gate that they pass.

use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::Instant;

use super::egress::Departure;
use super::troubles::{Troubles, delay_of};
use crate::workflow::proof::Gate;
use crate::workflow::{Cause, Passage, Payload, Request, SOCKET, is_passing_fault};

/// Reads past this many in one action are not listed.
const MAX_READS: usize = 200;
const MAX_SOCKET_REPLIES: usize = 8;
/// For how long one request is repeated. It leaves half of the usual time for a page load.
const REPEAT_PATIENCE: Duration = Duration::from_secs(15);

/// A request that waits in the browser. Dropping it means that it is never sent.
pub struct Hold {
    end: Option<Box<dyn FnOnce(bool) + Send + Sync>>,
    departure: Option<Departure>,
}

impl Hold {
    /// `end` is told whether the request may go.
    pub(super) fn new(end: impl FnOnce(bool) + Send + Sync + 'static) -> Self {
        Self { end: Some(Box::new(end)), departure: None }
    }

    pub(super) fn guarded_by(mut self, departure: Option<Departure>) -> Self {
        self.departure = departure;
        self
    }

    pub(super) fn release(mut self) {
        self.end.take().into_iter().for_each(|end| end(true));
    }

    /// Lets a write go, which Chromium is then kept from sending a second time.
    pub fn release_once(mut self) {
        self.departure.take().into_iter().for_each(Departure::leave);
        self.release();
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.end.take().into_iter().for_each(|end| end(false));
    }
}

#[derive(Default)]
pub struct Reply {
    /// 0 stands for no answer.
    pub status: u16,
    pub retry_after: Option<String>,
    /// The page or the gate called it off.
    pub is_aborted: bool,
    /// No connection took a byte of it.
    pub is_unsent: bool,
    pub body: Option<Payload>,
}

/// Why a page says that it sends a request.
pub struct Announcement {
    pub method: String,
    pub url: String,
    pub cause: Cause,
}

struct Listed {
    /// The ids that the protocol knows it by; for a socket's message, the socket's address.
    keys: [String; 2],
    request: Request,
    is_announced: bool,
    /// How long it has been held back to be repeated, and whether its next redirect is such a repeat.
    waited: Duration,
    is_repeating: bool,
}

#[derive(Default)]
pub struct Traffic {
    gate: Gate,
    /// Takes each write, to note it durably and then release it. Without one, as in a recording, writes go at once.
    pub ledger: Option<mpsc::UnboundedSender<Hold>>,
    pub troubles: Troubles,
    is_closed: bool,
    /// The page has lost a request since the traffic was closed.
    pub has_dropped: bool,
    writes: usize,
    listed: Vec<Listed>,
    announcements: Vec<Announcement>,
    began: Option<Instant>,
    serial: u32,
}

impl Traffic {
    /// For a page that outlives its run. Nothing leaves until the next run sets its rules.
    pub fn closed() -> Self {
        Self { is_closed: true, ..Self::default() }
    }

    pub fn set_gate(&mut self, gate: Gate) {
        (self.gate, self.is_closed) = (gate, false);
    }

    pub fn begin_action(&mut self) {
        self.troubles.note_writes(self.listed.iter().map(|listed| &listed.request));
        self.listed.clear();
        self.announcements.clear();
        self.began = Some(Instant::now());
    }

    pub fn close(&mut self) -> Troubles {
        self.is_closed = true;
        self.troubles.note_end(self.listed.iter().map(|listed| &listed.request));
        std::mem::take(&mut self.troubles)
    }

    pub fn requests(&self) -> Vec<Request> {
        self.listed.iter().map(|listed| listed.request.clone()).collect()
    }

    /// `cause` is `None` for a read that the page has yet to announce.
    pub fn admit(&mut self, mut request: Request, cause: Option<Cause>, keys: [String; 2], hold: Hold) {
        if self.is_closed {
            self.has_dropped = true;
            return;
        }
        self.serial += 1;
        (request.cause, request.serial) = (cause.unwrap_or(Cause::Background), self.serial);
        request.delay = self.began.map_or(0, |began| began.elapsed().as_secs() as u32);
        self.gate.judge(&mut request, self.listed.iter().map(|listed| &listed.request));
        self.writes += usize::from(request.passage == Passage::Write);
        match (&request.passage, &self.ledger) {
            (Passage::Write, Some(ledger)) => drop(ledger.send(hold)),
            // A one-time code that arrives twice is refused.
            (Passage::Read, _) if self.gate.is_harmless() && !request.is_safe() => hold.release_once(),
            (Passage::Write | Passage::Read, _) => hold.release(),
            (Passage::Dropped | Passage::Stopped(_) | Passage::Withheld, _) => drop(hold),
        }
        // A long poll must not fill the list. Its first request stays, to tell what began it.
        let is_spent = |Listed { request, .. }: &Listed| !request.is_caused() && request.passage == Passage::Read;
        if self.listed.len() >= MAX_READS
            && let Some(spent) = self.listed.iter().skip(MAX_READS / 2).position(is_spent)
        {
            self.listed.remove(MAX_READS / 2 + spent);
        }
        if self.listed.len() < MAX_READS || !matches!(request.passage, Passage::Read | Passage::Dropped) {
            self.listed.push(Listed {
                keys,
                request,
                is_announced: cause.is_some(),
                waited: Duration::ZERO,
                is_repeating: false,
            });
        }
    }

    pub fn announce(&mut self, announcement: Announcement) {
        match self.listed.iter_mut().find(|listed| !listed.is_announced && announcement.is_for(&listed.request)) {
            Some(listed) => (listed.request.cause, listed.is_announced) = (announcement.cause, true),
            None if self.announcements.len() < MAX_READS => self.announcements.push(announcement),
            None => {}
        }
    }

    pub fn is_announced(&self, request: &Request) -> bool {
        self.announcements.iter().any(|announcement| announcement.is_for(request))
    }

    pub fn claim_announcement(&mut self, request: &Request) -> Option<Cause> {
        let at = self.announcements.iter().position(|announcement| announcement.is_for(request))?;
        Some(self.announcements.remove(at).cause)
    }

    /// A redirect goes where the server sends it. One that keeps its method may be the write itself.
    pub fn follow_redirect(&mut self, earlier: &str, id: &str, method: &str, url: &str, hold: Hold) {
        let Some(Listed { keys, request, is_repeating, .. }) = self.find(earlier) else { return hold.release() };
        keys[0] = id.to_owned();
        if !std::mem::take(is_repeating) {
            (request.leads_to, request.redirects) = (Some(url.to_owned()), request.redirects.saturating_add(1));
        }
        if request.passage == Passage::Write && (method != "GET" || request.redirects == 0) {
            hold.release_once()
        } else {
            hold.release()
        }
    }

    /// A replay that has written cannot start over, so a request that meets a passing fault is made again where it
    /// stands, if that can do no harm. Gives the wait before that.
    pub fn repeat(&mut self, id: &str, method: &str, reply: &Reply) -> Option<Duration> {
        let (is_witnessed, standing_writes) = (!self.gate.is_blind(), self.writes - self.troubles.refused_writes);
        let Listed { request, waited, is_repeating, .. } = self.find(id)?;
        let is_the_write = request.passage == Passage::Write && (method != "GET" || request.redirects == 0);
        let is_harmless = if is_the_write { reply.status == 429 || reply.is_unsent } else { method == "GET" };
        let has_written = standing_writes > usize::from(is_the_write);
        let wait =
            reply.retry_after.as_deref().and_then(delay_of).unwrap_or_default().max(*waited + Duration::from_secs(1));
        let is_passing = is_passing_fault(reply.status) && !reply.is_aborted && wait <= REPEAT_PATIENCE - *waited;
        *is_repeating = is_witnessed && has_written && is_harmless && is_passing && request.is_caused();
        *waited += if *is_repeating { wait } else { Duration::ZERO };
        is_repeating.then_some(wait)
    }

    /// A poll's answer is of no use, and may never end.
    pub fn wants_reply(&mut self, id: &str) -> bool {
        self.find(id).is_some_and(|Listed { request, is_announced, .. }| {
            !request.is_page && (request.cause != Cause::Background || !*is_announced || !request.is_safe())
        })
    }

    /// Returns whether that changed anything.
    pub fn answer(&mut self, id: &str, reply: Reply) -> bool {
        let Some(listed) = self.listed.iter_mut().rfind(|listed| listed.has_key(id)) else { return false };
        let request = &mut listed.request;
        if request.status.is_some() {
            return false;
        }
        (request.status, request.is_unsent) = (Some(reply.status), reply.is_unsent);
        request.replies.extend(reply.body);
        if request.is_caused() && !reply.is_aborted {
            self.troubles.note_answer(&request.url, reply.status, reply.retry_after.as_deref());
        }
        request.cause != Cause::Background || request.passage == Passage::Write
    }

    pub fn status_of(&mut self, id: &str) -> Option<u16> {
        self.find(id)?.request.status
    }

    /// Nothing ties a socket's message to the one that it answers, so it counts for each that was sent before it.
    pub fn hear(&mut self, socket: &str, reply: Payload) -> bool {
        let sent = self.listed.iter_mut().filter(|listed| listed.request.method == SOCKET && listed.keys[0] == socket);
        let mut is_news = false;
        for Listed { request, .. } in sent.filter(|listed| listed.request.replies.len() < MAX_SOCKET_REPLIES) {
            request.status = Some(200);
            request.replies.push(reply.clone());
            is_news |= request.passage == Passage::Write;
        }
        is_news
    }

    fn find(&mut self, id: &str) -> Option<&mut Listed> {
        self.listed.iter_mut().rfind(|listed| listed.has_key(id))
    }
}

impl Listed {
    fn has_key(&self, id: &str) -> bool {
        !id.is_empty() && self.keys.iter().any(|key| key == id)
    }
}

impl Announcement {
    fn is_for(&self, request: &Request) -> bool {
        self.method == request.method && self.url.split('#').next() == Some(&request.url)
    }
}
