//! The DevTools protocol over Chromium's pipe, with flat sessions.
//!
//! chromiumoxide's own `Connection` needs a debugging port, which any local user can open, and leaves Nagle's
//! algorithm on, which makes a pipelined click take a whole frame. Its protocol and wire types are used as they are.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use chromiumoxide::Command;
use chromiumoxide::types::{CallId, MethodCall};
use regex::{Captures, Regex};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::sync::{mpsc, oneshot};

use super::error::{BrowserError, Result};
use super::lock::lock;

const READ_BUFFER_BYTES: usize = 256 * 1024;
/// How Chromium words the end of a document, frame or tab that a call was meant for.
const GONE: [&str; 9] = [
    "Cannot find context",
    "Cannot find default execution context",
    "uniqueContextId not found",
    "Execution context was destroyed",
    "Failed to find browser context",
    "navigated or closed",
    "Not attached",
    "given id",
    "Promise was collected",
];

/// A response has an `id`, an event a `method`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Message {
    id: Option<CallId>,
    result: Value,
    error: Option<chromiumoxide::types::Error>,
    pub method: String,
    pub session_id: String,
    pub params: Value,
}

/// The text at a JSON pointer into an event's parameters; empty if there is none.
pub fn text<'a>(params: &'a Value, pointer: &str) -> &'a str {
    params.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
}

#[derive(Clone)]
pub struct Cdp {
    outgoing: mpsc::UnboundedSender<Vec<u8>>,
    calls: Arc<Mutex<Calls>>,
}

#[derive(Default)]
struct Calls {
    sent: usize,
    waiting: HashMap<CallId, (String, oneshot::Sender<Result<Value>>)>,
    closed: bool,
}

impl Cdp {
    pub fn new(mut pipe: impl AsyncWrite + Send + Unpin + 'static) -> Self {
        let (outgoing, mut queued) = mpsc::unbounded_channel::<Vec<u8>>();
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queued.recv_many(&mut batch, usize::MAX).await > 0 && pipe.write_all(&batch.concat()).await.is_ok() {
                batch.clear();
            }
        });
        Self { outgoing, calls: Arc::default() }
    }

    /// Sends at once and in order, whether or not the reply is awaited. An empty session is the browser's own.
    pub fn send<C: Command>(&self, session: &str, command: C) -> impl Future<Output = Result<C::Response>> + use<C> {
        let (reply, replied) = oneshot::channel();
        let params = serde_json::to_value(&command).expect("protocol types serialize");
        let mut calls = lock(&self.calls);
        if !calls.closed {
            calls.sent += 1;
            let id = CallId::new(calls.sent);
            let session_id = (!session.is_empty()).then(|| session.to_owned());
            let call = MethodCall { id, method: command.identifier(), session_id, params };
            let mut bytes = serde_json::to_vec(&call).expect("JSON values serialize");
            bytes.push(0);
            calls.waiting.insert(id, (session.to_owned(), reply));
            self.outgoing.send(bytes).ok();
        }
        async move {
            let value = replied.await.map_err(|_| BrowserError::unavailable("Chromium exited"))??;
            C::response_from_value(value).map_err(BrowserError::unavailable)
        }
    }

    pub fn post<C: Command>(&self, session: &str, command: C) {
        drop(self.send(session, command));
    }

    /// Chromium never answers the calls of a session that has ended.
    pub fn abandon(&self, session: &str) {
        for (_, (_, reply)) in lock(&self.calls).waiting.extract_if(|_, (owner, _)| owner == session) {
            reply.send(Err(BrowserError::gone())).ok();
        }
    }

    /// Reads until Chromium exits. An event is handled before any response that follows it is delivered.
    pub async fn listen(&self, pipe: impl AsyncRead + Unpin, mut on_event: impl FnMut(&Message)) {
        let mut pipe = BufReader::with_capacity(READ_BUFFER_BYTES, pipe);
        loop {
            let mut bytes = Vec::new();
            if pipe.read_until(0, &mut bytes).await.is_err() || bytes.pop() != Some(0) {
                break;
            }
            match parse::<Message>(&String::from_utf8_lossy(&bytes)) {
                Ok(message) if message.id.is_none() => on_event(&message),
                Ok(message) => self.deliver(message),
                Err(error) => tracing::warn!(%error, "Chromium sent an unreadable message"),
            }
        }
        *lock(&self.calls) = Calls { closed: true, ..Calls::default() };
    }

    fn deliver(&self, message: Message) {
        let Some((_, reply)) = message.id.and_then(|id| lock(&self.calls).waiting.remove(&id)) else { return };
        let outcome = match message.error {
            None => Ok(message.result),
            Some(error) if GONE.iter().any(|words| error.message.contains(words)) => Err(BrowserError::gone()),
            Some(error) => Err(BrowserError::invalid(format!("the browser refused: {}", error.message))),
        };
        reply.send(outcome).ok();
    }
}

/// Parses JSON that holds a page's strings, which may end in half of a surrogate pair.
pub fn parse<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    static ESCAPES: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)\\\\|\\ud[89ab]..\\ud[c-f]..|(?<lone>\\ud[89a-f]..)").expect("the pattern is valid")
    });
    serde_json::from_str(json).or_else(|_| {
        let mend =
            |found: &Captures| found.name("lone").map_or_else(|| Cow::from(found[0].to_owned()), |_| "\u{fffd}".into());
        serde_json::from_str(&ESCAPES.replace_all(json, mend))
    })
}
