//! What the host knows about one context, kept current by protocol events.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::input::DragData;
use chromiumoxide::cdp::js_protocol::runtime::{CallArgument, CallFunctionOnParams};
use serde_json::Value;
use tokio::time::Instant;

use super::authentication::HttpLogins;
use super::caching::CacheContents;
use super::cdp::Message;
use super::chromium::Mode;
use super::egress::Flights;
use super::error::{BrowserError, Result};
use super::residue::Residue;
use super::storage::{CookieWatch, Seed};
use super::traffic::Traffic;
use super::urls::origin_of;
use crate::error::ErrorCode;
use crate::workflow::{Content, Locale, NativeDialog, Prospect};

/// How long something that a page has asked for is waited for: to begin at all, and then to arrive.
const TO_BEGIN: Duration = Duration::from_secs(1);
const TO_ARRIVE: Duration = Duration::from_secs(5);
const TO_DOWNLOAD: Duration = Duration::from_secs(30);

pub type Tap = Box<dyn FnMut(&mut State, &Message) + Send + Sync>;

#[derive(Default)]
pub struct State {
    pub context: String,
    /// Where its downloads go.
    pub folder: PathBuf,
    pub mode: Mode,
    /// Its pages report what a person does in them.
    pub records: bool,
    pub locale: Locale,
    /// Sees each event before it is handled.
    pub tap: Option<Tap>,
    pub tabs: Vec<Tab>,
    /// The id of the tab that the run is in.
    pub current: String,
    /// The tab of each protocol session. A cross-site frame has a session of its own.
    pub sessions: HashMap<String, String>,
    /// The sessions of service workers and shared workers, whose requests pass the gate too.
    pub workers: BTreeSet<String>,
    /// By frame id.
    pub documents: HashMap<String, Document>,
    /// Navigations that have not yet produced a document, by frame id.
    pub loads: HashMap<String, Load>,
    pub effects: Effects,
    pub traffic: Traffic,
    pub flights: Flights,
    pub transfers: Vec<Transfer>,
    pub origins: Option<Vec<String>>,
    pub origins_used: BTreeSet<String>,
    pub http_logins: HttpLogins,
    pub seeds: Vec<Seed>,
    pub cookie_watch: Option<CookieWatch>,
    pub residue: Residue,
    pub cache: CacheContents,
    /// The page that the next `navigate` says it comes from.
    pub referrer: Option<String>,
    /// The text that this run last copied.
    pub clipboard: String,
    /// Goes up whenever the page may look different.
    pub version: u64,
    pub broken: Option<BrowserError>,
}

/// A tab's id is also that of its top frame.
#[derive(Default)]
pub struct Tab {
    pub id: String,
    pub session: String,
    pub opener: String,
    pub url: String,
    pub parsing: bool,
    pub dialog: Option<NativeDialog>,
    /// What an open prompt offers as its answer.
    pub default_answer: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Document {
    /// Unique across processes, unlike `context`.
    pub id: String,
    pub context: i64,
    pub session: String,
    pub frame: String,
    pub origin: String,
}

pub struct Load {
    pub since: Instant,
    /// Known once the browser has begun it. Until then the page has only asked, and nothing may come of it.
    pub loader: Option<String>,
}

/// What has happened since the last action began.
#[derive(Default)]
pub struct Effects {
    /// The action was input to the page, so a tab that opens is its doing.
    pub by_input: bool,
    /// When each unfinished script or style was asked for.
    pub resources: HashMap<String, Instant>,
    pub tab_announced: Option<Instant>,
    /// The announced tab is one that a pop-up blocker would stop.
    pub tab_is_unasked: bool,
    pub loaded: bool,
    pub navigated: bool,
    pub downloads: Vec<String>,
    pub contents: Vec<Content>,
    /// Downloads that the page has asked for, less those that have begun; and when it last asked.
    pub downloads_due: (i32, Option<Instant>),
    pub network_error: String,
    pub failure: Option<Failure>,
    pub file_chooser: Option<FileChooser>,
    pub drag: Option<DragData>,
}

pub enum Failure {
    Refused(BrowserError),
    Unreachable(String),
}

#[derive(Clone)]
pub struct FileChooser {
    pub session: String,
    pub input: i64,
    pub multiple: bool,
}

pub struct Transfer {
    pub guid: String,
    pub name: String,
    pub done: bool,
}

/// Whoever takes it removes the file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Download {
    pub name: String,
    pub path: PathBuf,
}

impl State {
    pub fn tab(&self) -> Option<&Tab> {
        self.tabs.iter().find(|tab| tab.id == self.current)
    }

    /// No page has been asked for yet.
    pub fn is_unused(&self) -> bool {
        self.origins_used.is_empty()
    }

    pub fn tab_mut(&mut self, id: &str) -> Option<&mut Tab> {
        self.tabs.iter_mut().find(|tab| tab.id == id)
    }

    /// A dialog in any tab can block the others, which may share its process.
    pub fn asking_tab(&self) -> Option<&Tab> {
        self.tabs.iter().find(|tab| tab.dialog.is_some())
    }

    pub fn top_document(&self) -> Option<Document> {
        self.documents.get(&self.current).cloned()
    }

    /// The documents of the current tab that can answer: one that is being replaced does not.
    pub fn tab_documents(&self) -> Vec<Document> {
        let in_tab = |document: &&Document| self.sessions.get(&document.session) == Some(&self.current);
        self.documents.values().filter(in_tab).filter(|document| !self.is_loading(&document.frame)).cloned().collect()
    }

    pub fn is_loading(&self, frame: &str) -> bool {
        self.loads.get(frame).is_some_and(|load| load.loader.is_some())
    }

    /// Whether a load, a new tab, a file or a script that the page asked for is still on its way.
    pub fn is_busy(&self) -> bool {
        let awaited = |load: &Load| load.since.elapsed() < if load.loader.is_some() { TO_ARRIVE } else { TO_BEGIN };
        self.is_loading(&self.current)
            || self.loads.values().any(awaited)
            || self.effects.tab_announced.is_some_and(|since| since.elapsed() < TO_BEGIN)
            || self.effects.awaits_download()
            || self.transfers.iter().any(|transfer| !transfer.done && self.effects.downloads.contains(&transfer.name))
            || self.effects.resources.values().any(|since| since.elapsed() < TO_ARRIVE)
    }

    /// What could change the page, beyond what its own scripts know of.
    pub fn prospect(&self) -> Prospect {
        match self.is_busy() || !self.effects.resources.is_empty() || !self.loads.is_empty() {
            true => Prospect::Timer,
            false if self.tabs.len() > 1 => Prospect::Background,
            false => Prospect::Nothing,
        }
    }

    pub fn begin_action(&mut self, by_input: bool) {
        self.effects = Effects { by_input, ..Effects::default() };
        self.traffic.begin_action();
    }

    pub fn expect_download(&mut self) {
        self.effects.downloads_due = (self.effects.downloads_due.0 + 1, Some(Instant::now()));
        self.residue.downloads_due += 1;
    }

    /// Checks `url` against the session's origins, and notes its origin as used.
    pub fn admit(&mut self, url: &str) -> Result<()> {
        let origin = origin_of(url);
        if self.origins.as_ref().is_some_and(|origins| !origins.contains(&origin)) {
            return Err(BrowserError::new(
                ErrorCode::OriginNotAllowed,
                format!("{origin} is not among the workflow's origins"),
            ));
        }
        if origin.starts_with("http") {
            self.origins_used.insert(origin);
        }
        Ok(())
    }
}

impl Effects {
    pub fn awaits_download(&self) -> bool {
        matches!(self.downloads_due, (1.., Some(since)) if since.elapsed() < TO_DOWNLOAD)
    }
}

pub fn page_command(document: &Document, command: &str, arguments: Value) -> CallFunctionOnParams {
    let argument = |value| CallArgument { value: Some(value), ..CallArgument::default() };
    CallFunctionOnParams {
        unique_context_id: Some(document.id.clone()),
        arguments: Some(vec![argument(command.into()), argument(arguments)]),
        await_promise: Some(true),
        ..CallFunctionOnParams::new("(command, values) => __legwork(command, values)")
    }
}
