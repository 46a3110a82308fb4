//! What the browser and the portal said to each other.

use std::collections::HashSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::{Url, form_urlencoded};

use crate::json::is_default;

/// The method of a message on a WebSocket.
pub const SOCKET: &str = "SOCKET";
/// Of a reply, which is kept for its shape and its first values.
const REPLY_VALUES_KEPT: usize = 500;
const REPLY_TEXT_KEPT: usize = 300;

/// What the browser has done since the last action began.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Activity {
    /// Documents, script requests and socket messages; no images or styles.
    pub requests: Vec<Request>,
    /// The requests have their causes, bodies and replies, which runs of format 1 did not record.
    pub is_complete: bool,
    /// A frame of the tab got a new document.
    pub loaded: bool,
    /// The DOM changed, even if it reads the same again.
    pub mutated: bool,
    /// The action has set a timer that is too long to wait for as a rule, and it has not fired.
    pub is_deferring: bool,
    /// Set while only timers keep the page busy, and nothing has changed for two frames. It names those timers.
    #[serde(skip)]
    pub lull: Option<Vec<String>>,
    #[serde(skip)]
    pub prospect: Prospect,
    /// Every alert, status and toast that was seen, since they may go by themselves.
    pub notices: Vec<String>,
    /// Names of the files downloaded.
    pub downloads: Vec<String>,
    /// What those that have arrived hold.
    pub contents: Vec<Content>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    pub method: String,
    pub url: String,
    /// After any redirects. `None` while unanswered; 0 when it failed without an answer.
    pub status: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub cause: Cause,
    /// Seconds since the action began.
    #[serde(skip_serializing_if = "is_default")]
    pub delay: u32,
    /// It asks for a document.
    #[serde(skip_serializing_if = "is_default")]
    pub is_page: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub body: Payload,
    /// Where its redirects ended.
    #[serde(skip_serializing_if = "is_default")]
    pub leads_to: Option<String>,
    /// None for a document, and one for a script's request. On a socket, any of the next messages may be the reply.
    #[serde(skip_serializing_if = "is_default")]
    pub replies: Vec<Payload>,
    #[serde(skip)]
    pub redirects: u8,
    /// It failed before a byte of it had left.
    #[serde(skip)]
    pub is_unsent: bool,
    /// Tells it from every other request of its run.
    #[serde(skip)]
    pub serial: u32,
    #[serde(skip)]
    pub passage: Passage,
    /// The step and the demonstrated request that the gate took it for.
    #[serde(skip)]
    pub exchange: Option<(usize, usize)>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    #[default]
    Action,
    /// A long timer that the action set, as for an autosave.
    Timer,
    /// A new document, as it set itself up.
    Load,
    /// A poll, a heartbeat or a beacon.
    Background,
}

/// What could still change a page that is at rest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prospect {
    /// A timer that input or a load has set.
    #[default]
    Timer,
    /// Only a clock, a poll, a socket or the like.
    Background,
    Nothing,
}

/// What the gate did with a request.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Passage {
    #[default]
    Read,
    /// Noted in the ledger, and then sent.
    Write,
    /// Not sent, and no reason to stop.
    Dropped,
    /// Not sent, for this reason, which ends the run.
    Stopped(String),
    /// A write that was not sent, since the run is a trial.
    Withheld,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Payload {
    #[default]
    Empty,
    Json(Value),
    Form(Vec<(String, String)>),
    Text(String),
    /// Bytes, or a reply in markup.
    Opaque,
}

/// What a file holds, by its first bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Content {
    Nothing,
    Markup,
    Json,
    Text,
    Binary,
}

/// Status 0 stands for no answer. From 520 on, a content network reports that it cannot reach the portal.
pub fn is_passing_fault(status: u16) -> bool {
    matches!(status, 0 | 408 | 429 | 502..=504 | 520..=524)
}

impl Prospect {
    /// Time for what a page's scripts cannot tell of, such as a database's answer.
    pub const GRACE: Duration = Duration::from_millis(600);
}

impl Content {
    pub fn of(head: &[u8]) -> Self {
        let text = String::from_utf8_lossy(head);
        match text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}').chars().next() {
            None => Self::Nothing,
            _ if head.starts_with(b"%PDF") || head.iter().any(|byte| *byte < b'\t') => Self::Binary,
            Some('<') => Self::Markup,
            Some('{' | '[') => Self::Json,
            Some(_) => Self::Text,
        }
    }
}

impl Activity {
    /// The requests that were sent, and that the action or its new page caused.
    pub fn caused(&self) -> impl DoubleEndedIterator<Item = &Request> + Clone {
        self.requests.iter().filter(|request| request.is_caused())
    }

    pub fn writes(&self) -> impl Iterator<Item = &Request> + Clone {
        self.requests.iter().filter(|request| request.passage == Passage::Write)
    }

    pub fn is_answered(&self) -> bool {
        self.caused().all(|request| request.status.is_some() || request.method == SOCKET)
    }
}

impl Request {
    pub fn is_caused(&self) -> bool {
        self.passage == Passage::Write || (self.passage == Passage::Read && self.cause != Cause::Background)
    }

    /// Whether its protocol promises that it changes nothing.
    pub fn is_safe(&self) -> bool {
        let is_query = |text: &str| text.starts_with('{') || (text.starts_with("query") && !text.contains("mutation"));
        matches!(self.method.as_str(), "GET" | "HEAD" | "OPTIONS") || self.graphql().is_some_and(is_query)
    }

    pub fn has_failed(&self) -> bool {
        self.status.is_some_and(|status| status == 0 || status >= 400)
    }

    pub fn has_succeeded(&self) -> bool {
        self.status.is_some() && !self.has_failed()
    }

    /// The server said that it did not do it, or never got it. A timeout says no such thing.
    pub fn was_refused(&self) -> bool {
        let is_declined = self.status.is_some_and(|status| (400..500).contains(&status) && status != 408);
        (is_declined || self.is_unsent) && self.leads_to.is_none()
    }

    /// It failed in a way that says nothing against the request itself, and may pass.
    pub fn met_a_passing_fault(&self) -> bool {
        self.status.is_some_and(is_passing_fault)
    }

    /// Without the query, which may hold personal values.
    pub fn describe(&self) -> String {
        format!("{} {}", self.method, self.url.split(['?', '#']).next().unwrap_or_default())
    }

    /// What one address is asked to do, in the protocols that say so in the body: JSON-RPC, GraphQL, and `_method`.
    pub fn command(&self) -> Option<String> {
        match &self.body {
            Payload::Form(fields) => fields.iter().find(|(name, _)| name == "_method").map(|(_, verb)| verb.clone()),
            Payload::Json(body) if body.get("params").is_some() => Some(body.get("method")?.as_str()?.to_owned()),
            Payload::Json(body) => {
                let selection = self.graphql().and_then(|query| query.split_once('{')).map(|(_, fields)| fields);
                let text = selection.or_else(|| body.get("operationName")?.as_str())?.trim_start();
                text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().map(str::to_owned)
            }
            _ => None,
        }
    }

    fn graphql(&self) -> Option<&str> {
        let Payload::Json(body) = &self.body else { return None };
        body.get("query")?.as_str().map(str::trim).filter(|query| query.ends_with('}'))
    }

    /// The fields of a query that a redirect may only have handed on: the page's, the request's, and the numbers that
    /// its form sent, such as a place in a list.
    pub fn names_handed_on(&self, page_url: &str) -> HashSet<String> {
        let numbers = self.body.fields().into_iter().filter(|(_, value)| value.parse::<u64>().is_ok());
        let of_queries = [page_url, &self.url].into_iter().flat_map(query_fields).map(|(name, _)| name);
        numbers.map(|(name, _)| format!("?{name}")).chain(of_queries).collect()
    }

    /// The query's fields, each after a `?`, and the body's. Names lose their digits, which count rows or name records.
    pub fn fields(&self) -> Vec<(String, String)> {
        let mut fields = query_fields(&self.url);
        fields.extend(self.body.fields());
        fields.iter_mut().for_each(|(name, _)| name.retain(|letter| !letter.is_ascii_digit()));
        fields
    }
}

pub fn query_fields(url: &str) -> Vec<(String, String)> {
    let Ok(url) = Url::parse(url) else { return Vec::new() };
    url.query_pairs().map(|(name, value)| (format!("?{name}"), value.into_owned())).collect()
}

impl Payload {
    /// Goes by the bytes, since pages often send JSON and forms as `text/plain`.
    pub fn of_body(content_type: &str, bytes: &[u8]) -> Self {
        if let Some((_, boundary)) = content_type.split_once("boundary=") {
            let boundary = boundary.split(';').next().unwrap_or_default().trim();
            return Self::Form(parts(&String::from_utf8_lossy(bytes), boundary.trim_matches('"')));
        }
        let Ok(text) = str::from_utf8(bytes) else { return Self::Opaque };
        let is_pair = |pair: &str| pair.split_once('=').is_some_and(|(name, _)| !name.is_empty());
        let is_form =
            content_type.contains("urlencoded") || (!text.contains([' ', '\n']) && text.split('&').all(is_pair));
        // Socket.IO puts a number before its JSON.
        match serde_json::from_str(text.trim_start_matches(|letter: char| letter.is_ascii_digit())) {
            _ if text.is_empty() => Self::Empty,
            Ok(json @ (Value::Object(_) | Value::Array(_))) => Self::Json(json),
            _ if is_form => Self::Form(form_urlencoded::parse(bytes).into_owned().collect()),
            _ => Self::Text(text.to_owned()),
        }
    }

    pub fn of_reply(bytes: &[u8]) -> Self {
        match Self::of_body("", bytes) {
            Self::Json(mut json) => {
                shorten(&mut json, &mut { REPLY_VALUES_KEPT });
                Self::Json(json)
            }
            Self::Empty => Self::Empty,
            _ => match str::from_utf8(bytes) {
                Ok(text) if text.len() <= REPLY_TEXT_KEPT && !text.contains('<') => Self::Text(text.trim().to_owned()),
                _ => Self::Opaque,
            },
        }
    }

    /// Each value by its name; in JSON, by its path without the places in lists. A plain text has no name.
    pub fn fields(&self) -> Vec<(String, String)> {
        let mut fields = Vec::new();
        match self {
            Self::Json(json) => flatten(json, "", &mut fields),
            Self::Form(pairs) => fields.clone_from(pairs),
            Self::Text(text) => fields.push((String::new(), text.clone())),
            Self::Empty | Self::Opaque => {}
        }
        fields
    }
}

/// The fields of a multipart form, with a file's name for its content.
fn parts(body: &str, boundary: &str) -> Vec<(String, String)> {
    let quoted = |head: &str, key: &str| Some(head.split_once(key)?.1.split_once('"')?.0.to_owned());
    let field = |part: &str| {
        let (head, content) = part.split_once("\r\n\r\n")?;
        let value = quoted(head, "filename=\"").unwrap_or_else(|| content.trim_end_matches("\r\n").to_owned());
        Some((quoted(head, " name=\"")?, value))
    };
    body.split(&format!("--{boundary}")).filter_map(field).collect()
}

fn flatten(json: &Value, path: &str, fields: &mut Vec<(String, String)>) {
    match json {
        Value::Object(members) => {
            let dot = if path.is_empty() { "" } else { "." };
            members.iter().for_each(|(name, member)| flatten(member, &format!("{path}{dot}{name}"), fields));
        }
        Value::Array(items) => items.iter().for_each(|item| flatten(item, &format!("{path}[]"), fields)),
        Value::String(text) => fields.push((path.to_owned(), text.clone())),
        Value::Null => fields.push((path.to_owned(), String::new())),
        scalar => fields.push((path.to_owned(), scalar.to_string())),
    }
}

/// Cuts lists short once `room` values have been kept. A list keeps its first item, so that it stays filled.
fn shorten(json: &mut Value, room: &mut usize) {
    match json {
        Value::Object(members) => members.values_mut().for_each(|member| shorten(member, room)),
        Value::Array(items) => {
            let kept = items.iter_mut().position(|item| {
                shorten(item, room);
                *room == 0
            });
            items.truncate(kept.map_or(usize::MAX, |last| last + 1));
        }
        scalar => {
            *room = room.saturating_sub(1);
            if let Value::String(text) = scalar {
                text.truncate(text.floor_char_boundary(REPLY_TEXT_KEPT));
            }
        }
    }
}
