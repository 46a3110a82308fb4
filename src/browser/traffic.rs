//! The requests since the last action began, and the gate that they pass.

use tokio::sync::mpsc;
use tokio::time::Instant;

use crate::workflow::proof::Gate;
use crate::workflow::{Cause, Passage, Payload, Request, SOCKET};

/// Reads past this many in one action are not listed.
const MAX_READS: usize = 200;
const MAX_SOCKET_REPLIES: usize = 8;

/// A request that waits in the browser. Dropping it means that it is never sent.
pub struct Hold(Option<Box<dyn FnOnce(bool) + Send + Sync>>);

impl Hold {
    /// `end` is told whether the request may go.
    pub(super) fn new(end: impl FnOnce(bool) + Send + Sync + 'static) -> Self {
        Self(Some(Box::new(end)))
    }

    pub fn release(mut self) {
        self.0.take().into_iter().for_each(|end| end(true));
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(|end| end(false));
    }
}

/// A page's word on why it sends a request.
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
}

#[derive(Default)]
pub struct Traffic {
    pub gate: Gate,
    /// Takes each write, to note it durably and then release it. Without one, as in a recording, writes go at once.
    pub ledger: Option<mpsc::UnboundedSender<Hold>>,
    listed: Vec<Listed>,
    announcements: Vec<Announcement>,
    began: Option<Instant>,
    serial: u32,
}

impl Traffic {
    pub fn begin_action(&mut self) {
        self.listed.clear();
        self.announcements.clear();
        self.began = Some(Instant::now());
    }

    pub fn requests(&self) -> Vec<Request> {
        self.listed.iter().map(|listed| listed.request.clone()).collect()
    }

    /// `cause` is `None` for a read that the page has yet to announce.
    pub fn admit(&mut self, mut request: Request, cause: Option<Cause>, keys: [String; 2], hold: Hold) {
        self.serial += 1;
        (request.cause, request.serial) = (cause.unwrap_or(Cause::Background), self.serial);
        request.delay = self.began.map_or(0, |began| began.elapsed().as_secs() as u32);
        self.gate.judge(&mut request, self.listed.iter().map(|listed| &listed.request));
        match (&request.passage, &self.ledger) {
            (Passage::Write, Some(ledger)) => drop(ledger.send(hold)),
            (Passage::Write | Passage::Read, _) => hold.release(),
            (Passage::Dropped | Passage::Stopped(_), _) => drop(hold),
        }
        if self.listed.len() < MAX_READS || matches!(request.passage, Passage::Write | Passage::Stopped(_)) {
            self.listed.push(Listed { keys, request, is_announced: cause.is_some() });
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

    /// Whether the request is a redirect, which goes where the server sends it.
    pub fn follow_redirect(&mut self, earlier: &str, id: &str, url: &str) -> bool {
        if let Some(listed) = self.find(earlier) {
            (listed.keys[0], listed.request.leads_to) = (id.to_owned(), Some(url.to_owned()));
        }
        !earlier.is_empty()
    }

    /// A poll's answer is of no use, and may never end.
    pub fn wants_reply(&mut self, id: &str) -> bool {
        self.find(id).is_some_and(|Listed { request, is_announced, .. }| {
            !request.is_page && (request.cause != Cause::Background || !*is_announced || !request.is_safe())
        })
    }

    /// Returns whether that is news. Status 0 stands for no answer.
    pub fn answer(&mut self, id: &str, status: u16, reply: Option<Payload>) -> bool {
        let Some(Listed { request, .. }) = self.find(id).filter(|listed| listed.request.status.is_none()) else {
            return false;
        };
        request.status = Some(status);
        request.replies.extend(reply);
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
        self.listed.iter_mut().rfind(|listed| !id.is_empty() && listed.keys.iter().any(|key| key == id))
    }
}

impl Announcement {
    fn is_for(&self, request: &Request) -> bool {
        self.method == request.method && self.url.split('#').next() == Some(&request.url)
    }
}
