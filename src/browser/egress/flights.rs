//! Keeps Chromium from sending a write twice.
//!
//! When a connection that it has used before ends without an answer, or answers 408, Chromium sends the request again
//! on another, whatever its method, and tells nobody. Under TLS the proxy cannot see which connection has the write. So
//! once any that may have it ends, no request that may be its copy begins until the write is answered. If no answer comes,
//! what waits is taken for the second copy, and is cut off.

use std::io::{self, ErrorKind};
use std::net::TcpStream;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures::future::BoxFuture;
use tokio::sync::watch;
use tokio::time::{Instant, timeout};
use url::{Host, Url};

use crate::browser::lock::lock;

/// How long requests wait for the write's answer, in case the connection that ended was another's.
const ANSWER_PATIENCE: Duration = Duration::from_secs(2);

/// Resolves once every event that Chromium had raised by the time of the call has been handled.
pub type CatchUp = Arc<dyn Fn() -> BoxFuture<'static, ()> + Send + Sync>;

/// The writes of one browser context that have left and have no answer yet.
#[derive(Clone, Default)]
pub struct Flights(watch::Sender<Vec<Flight>>);

struct Flight {
    /// The request's ids in the protocol's `Fetch` and `Network` domains. A worker's request has no second one.
    keys: [String; 2],
    target: Target,
    since: Instant,
    /// Chromium has handed it to a connection, or would not say so.
    is_sent: bool,
    /// Any bytes have gone to its server since it was let go.
    may_have_arrived: bool,
    /// The connections that may have it, and whose end would make Chromium send it again.
    carriers: Vec<Carrier>,
    is_cut_off: bool,
    /// Outlives the flight, for the connections that wait on it.
    is_answered: Arc<AtomicBool>,
}

struct Target {
    server: (Host, u16),
    /// The method and the path, as in `POST /pay`.
    line: String,
}

struct Carrier {
    link: usize,
    /// Chromium's end of the connection. `None` once the connection has ended.
    client: Option<TcpStream>,
}

/// A request that has yet to be let go.
pub struct Departure {
    flights: Flights,
    keys: [String; 2],
    target: Target,
}

#[derive(PartialEq)]
pub enum Landing {
    Sent,
    Unsent,
}

/// One connection through the proxy.
pub struct Link {
    id: usize,
    flights: Flights,
    server: (Host, u16),
    opened: Instant,
    /// The server has spoken last, so the client's next bytes begin a request.
    is_answered: AtomicBool,
    turns: AtomicUsize,
    /// The method and the path of its request, where those can be read.
    line: Mutex<Option<String>>,
}

impl Flights {
    pub fn departure(&self, keys: [String; 2], method: &str, url: &str) -> Option<Departure> {
        let url = Url::parse(url).ok()?;
        let server = (url.host()?.to_owned(), url.port_or_known_default()?);
        Some(Departure {
            flights: self.clone(),
            keys,
            target: Target { server, line: format!("{method} {}", url.path()) },
        })
    }

    pub fn note_sent(&self, id: &str) {
        self.change(|flights| flights.iter_mut().filter(|it| it.keys[1] == id).for_each(|it| it.is_sent = true));
    }

    /// The request has been answered, or has failed. `None` if it is no write.
    pub fn land(&self, id: &str, is_answered: bool) -> Option<Landing> {
        let is_it = |flight: &mut Flight| !id.is_empty() && flight.keys.iter().any(|key| key == id);
        let flight = self.change(|flights| {
            flights.extract_if(.., is_it).inspect(|it| it.is_answered.store(is_answered, Ordering::Relaxed)).last()
        })??;
        Some(if flight.may_have_arrived { Landing::Sent } else { Landing::Unsent })
    }

    pub(super) fn link(&self, host: Host, port: u16, opened: Instant) -> Link {
        static LINKS: AtomicUsize = AtomicUsize::new(0);
        Link {
            id: LINKS.fetch_add(1, Ordering::Relaxed),
            flights: self.clone(),
            server: (host, port),
            opened,
            is_answered: AtomicBool::new(true),
            turns: AtomicUsize::new(0),
            line: Mutex::default(),
        }
    }

    /// `None` while there is no flight, which is nearly always.
    fn change<T>(&self, change: impl FnOnce(&mut Vec<Flight>) -> T) -> Option<T> {
        let mut outcome = None;
        self.0.send_if_modified(|flights| {
            outcome = (!flights.is_empty()).then(|| change(flights));
            outcome.is_some()
        });
        outcome
    }
}

impl Departure {
    pub fn leave(self) {
        let Self { flights, keys, target } = self;
        let flight = Flight {
            is_sent: keys[1].is_empty(),
            keys,
            target,
            since: Instant::now(),
            may_have_arrived: false,
            carriers: Vec::new(),
            is_cut_off: false,
            is_answered: Arc::default(),
        };
        flights.0.send_modify(|flights| flights.push(flight));
    }
}

impl Flight {
    fn may_be_resent(&self) -> bool {
        self.carriers.iter().any(Carrier::has_ended)
    }

    fn is_carried_by(&self, link: &Link) -> bool {
        self.carriers.iter().any(|carrier| carrier.link == link.id)
    }
}

impl Carrier {
    /// Asks the socket, since Chromium closes one connection and writes to the next sooner than a task wakes.
    fn has_ended(&self) -> bool {
        self.client.as_ref().is_none_or(|client| match client.peek(&mut [0]) {
            Ok(waiting) => waiting == 0,
            Err(error) => error.kind() != ErrorKind::WouldBlock,
        })
    }
}

impl Link {
    /// Call it before passing on bytes of the client's. On an error they must not go.
    pub async fn admit(&self, bytes: &[u8], client: impl Fn() -> io::Result<TcpStream>) -> io::Result<()> {
        let begins_a_turn = self.is_answered.swap(false, Ordering::Relaxed);
        let turns = self.turns.fetch_add(begins_a_turn.into(), Ordering::Relaxed) + usize::from(begins_a_turn);
        if begins_a_turn {
            *lock(&self.line) = request_line(bytes);
        }
        // An upload that is under way is no second copy.
        let holds_back = |flight: &Flight| {
            self.may_carry(flight) && (begins_a_turn || !flight.is_carried_by(self)) && flight.may_be_resent()
        };
        let mut changes = self.flights.0.subscribe();
        let awaited: Vec<_> =
            changes.borrow().iter().filter(|it| holds_back(it)).map(|it| it.is_answered.clone()).collect();
        let is_decided = |flights: &Vec<Flight>| flights.iter().filter(|it| holds_back(it)).all(|it| it.is_cut_off);
        drop(timeout(ANSWER_PATIENCE, changes.wait_for(is_decided)).await);
        // A write that the page has given up on may still have its second copy here.
        let is_flying = |flag| changes.borrow().iter().any(|flight| Arc::ptr_eq(&flight.is_answered, flag));
        if awaited.iter().any(|is_answered| !is_flying(is_answered) && !is_answered.load(Ordering::Relaxed)) {
            return Err(ErrorKind::ConnectionAborted.into());
        }

        let admitted = self.flights.change(|flights| {
            if let Some(flight) = flights.iter_mut().find(|flight| holds_back(flight)) {
                flight.is_cut_off = true;
                return Err(ErrorKind::ConnectionAborted.into());
            }
            for flight in flights.iter_mut().filter(|flight| self.may_carry(flight)) {
                flight.may_have_arrived = true;
                // Chromium does not resend what it sent first on a connection that it had just opened.
                if (turns > 1 || self.opened < flight.since) && !flight.is_carried_by(self) {
                    flight.carriers.push(Carrier { link: self.id, client: Some(client()?) });
                }
            }
            Ok(())
        });
        admitted.unwrap_or(Ok(()))
    }

    fn may_carry(&self, Flight { target, .. }: &Flight) -> bool {
        target.server == self.server && lock(&self.line).as_ref().is_none_or(|line| *line == target.line)
    }

    /// Call it before passing on bytes of the server's.
    pub fn note_answer(&self, bytes: &[u8]) {
        self.is_answered.store(true, Ordering::Relaxed);
        // What has been answered is not sent again, so this connection's end no longer holds up a like request.
        if is_final_answer(bytes) {
            let drop_link = |flight: &mut Flight| flight.carriers.retain(|carrier| carrier.link != self.id);
            self.flights.change(|flights| flights.iter_mut().for_each(drop_link));
        }
    }

    /// Call it before the client learns that the connection has ended.
    pub async fn end(&self, catch_up: &CatchUp) {
        let is_in_doubt = self.flights.change(|flights| {
            let carriers = flights.iter_mut().flat_map(|flight| &mut flight.carriers);
            carriers.filter(|carrier| carrier.link == self.id).for_each(|carrier| carrier.client = None);
            flights.iter().any(|flight| !flight.is_sent && flight.is_carried_by(self))
        });
        // A write that still waits for a connection was not on this one, and must not be held back for it.
        if is_in_doubt == Some(true) {
            catch_up().await;
            self.flights.change(|flights| {
                let unsent = flights.iter_mut().filter(|flight| !flight.is_sent);
                unsent.for_each(|flight| flight.carriers.retain(|carrier| carrier.link != self.id));
            });
        }
    }
}

/// `None` for anything but the start of a request in plain HTTP.
fn request_line(bytes: &[u8]) -> Option<String> {
    let line = bytes.split(|byte| *byte == b'\r').next()?.strip_suffix(b" HTTP/1.1")?;
    Some(str::from_utf8(line).ok()?.split('?').next()?.to_owned())
}

/// The start of an answer in plain HTTP, other than those after which Chromium waits on or tries again.
fn is_final_answer(bytes: &[u8]) -> bool {
    let status = bytes.strip_prefix(b"HTTP/1.").and_then(|rest| rest.get(2..5));
    status.is_some_and(|status| !matches!(status, b"408" | b"421" | [b'1', ..]))
}
