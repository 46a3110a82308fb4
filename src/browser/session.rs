//! One run's browser context, and how questions reach its documents.

use std::sync::Mutex;

use chromiumoxide::Command;
use chromiumoxide::cdp::browser_protocol::page::StopLoadingParams;
use chromiumoxide::cdp::js_protocol::runtime::{RemoteObject, RemoteObjectId};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use uuid::Uuid;

use super::authentication::HttpLogin;
use super::capture::Capture;
use super::cdp;
use super::context::Context;
use super::egress::ClientCertificate;
use super::error::{BrowserError, Result};
use super::locale::emulate;
use super::lock::lock;
use super::pool::Pool;
use super::reuse::Series;
use super::sight::{Place, Sight};
use super::state::{Document, State};
use super::traffic::Hold;
use super::troubles::Troubles;
use super::urls::origin_of;
use crate::error::ErrorCode;
use crate::workflow::extraction::Reading;
use crate::workflow::proof::Gate;
use crate::workflow::{Locale, NodeId};

/// Dropping it disposes of the context in the background.
pub struct Session {
    pub(super) context: Context,
    pub(super) pool: Pool,
    pub(super) sight: Mutex<Sight>,
    pub(super) last_capture: Mutex<Capture>,
    series: Option<Series>,
    _refill: Refill,
}

/// Spare contexts are made as a run ends, so as not to slow it down.
struct Refill(Pool);

/// A page script's reply; `page/commands.js` has the other side.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Answer<T> {
    Ready(T),
    /// Not yet, and why.
    Blocked(String),
    NoOption(String),
    NotTaken(String),
    /// The element shows once the pointer is over this one.
    Hover(NodeId),
    Invalid(String),
    Gone(()),
}

impl Session {
    pub async fn open(pool: &Pool, series: Option<Series>) -> Result<Self> {
        Ok(Self::new(pool.clone(), pool.context(series.as_ref()).await?, series))
    }

    /// Its pages report what a person does in them. Its context never serves another.
    pub async fn open_for_recording(pool: &Pool) -> Result<Self> {
        Ok(Self::new(pool.clone(), pool.recording_context().await?, None))
    }

    fn new(pool: Pool, context: Context, series: Option<Series>) -> Self {
        let (sight, last_capture) = Default::default();
        Self { context, _refill: Refill(pool.clone()), pool, sight, last_capture, series }
    }

    /// Ends the session, and leaves its context to the next one of its series: with its page open, if `open_page_of`
    /// names this run, and else scrubbed.
    pub fn hand_on(mut self, open_page_of: Option<Uuid>) {
        self.context.open_page_of = open_page_of;
        if let Some(series) = self.series {
            self.pool.keep(series, self.context);
        }
    }

    /// The run whose page this session has found open.
    pub fn open_page_of(&self) -> Option<Uuid> {
        self.context.open_page_of
    }

    /// Whether the portal has failed or limited a request in a way that may pass.
    pub fn has_passing_fault(&self) -> bool {
        self.state(|state| state.traffic.troubles.passing_fault(None).is_some())
    }

    /// Where the session may navigate and type. `None`: anywhere that the egress guard allows.
    pub fn set_origins(&self, origins: Option<Vec<String>>) {
        let origins = origins.map(|origins| origins.iter().map(|origin| origin_of(origin)).collect());
        self.context.state.send_modify(|state| state.origins = origins);
    }

    pub fn set_credentials(&self, logins: Vec<HttpLogin>, certificates: Vec<ClientCertificate>) {
        self.context.proxy.route.set_certificates(certificates);
        self.update(|state| state.http_logins.known = logins);
    }

    /// For the tabs and frames that it has, and those to come.
    pub fn set_locale(&self, locale: &Locale) {
        self.update(|state| {
            state.sessions.keys().for_each(|session| emulate(&self.context.cdp, session, locale));
            state.locale = locale.clone();
        });
    }

    /// The rules for the requests from now on.
    pub fn set_gate(&self, gate: Gate) {
        self.update(|state| state.traffic.set_gate(gate));
    }

    /// From now on each write waits until whoever listens releases it.
    pub fn hold_writes(&self, ledger: mpsc::UnboundedSender<Hold>) {
        self.update(|state| state.traffic.ledger = Some(ledger));
    }

    /// Lets no further request leave, and gives what went wrong with those that did.
    pub fn fall_silent(&self) -> Troubles {
        self.update(|state| state.traffic.close())
    }

    /// Takes the focus from a field.
    pub async fn leave(&self, node: NodeId) -> Result<()> {
        let place = self.place(node)?;
        self.call(&place.document, "leave", json!([place.id])).await
    }

    /// Every origin that a tab went to or through, or that was typed in: what a replay must be allowed.
    pub fn origins_used(&self) -> Vec<String> {
        self.state(|state| state.origins_used.iter().cloned().collect())
    }

    /// The origin of the frame that holds a node, as the browser reports it.
    pub fn url_of(&self, node: NodeId) -> Option<String> {
        self.place(node).ok().map(|place| place.document.origin)
    }

    pub async fn read(&self, node: NodeId) -> Result<Reading> {
        let place = self.place(node)?;
        self.call(&place.document, "read", json!([place.id])).await
    }

    pub(super) fn place(&self, node: NodeId) -> Result<Place> {
        lock(&self.sight).place(node).ok_or_else(BrowserError::gone)
    }

    pub(super) fn state<T>(&self, read: impl FnOnce(&State) -> T) -> T {
        read(&self.context.state.borrow())
    }

    pub(super) fn update<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut outcome = None;
        self.context.state.send_modify(|state| outcome = Some(change(state)));
        outcome.expect("the change has run")
    }

    /// Sends a command to the current tab at once.
    pub(super) fn send<C: Command>(&self, command: C) -> impl Future<Output = Result<C::Response>> + use<C> {
        let session = self.state(|state| state.tab().map_or_else(|| "closed".to_owned(), |tab| tab.session.clone()));
        self.context.cdp.send(&session, command)
    }

    /// Awaits a reply, unless a native dialog, a crash or a hang means that none will come.
    pub(super) async fn answered<T>(&self, reply: impl Future<Output = Result<T>>) -> Result<T> {
        let asking = |state: &State| state.asking_tab()?.dialog.clone();
        tokio::select! {
            biased;
            dialog = self.context.until(asking) => {
                let message = format!("a {} dialog is open; answer it with the dialog action", dialog?.kind);
                Err(BrowserError::new(ErrorCode::DialogOpen, message))
            }
            outcome = reply => outcome,
            () = tokio::time::sleep(self.pool.settings().load_timeout) => Err(self.give_up()),
        }
    }

    fn give_up(&self) -> BrowserError {
        let seconds = self.pool.settings().load_timeout.as_secs_f32();
        if self.state(|state| state.is_loading(&state.current) || state.tab().is_some_and(|tab| tab.parsing)) {
            drop(self.send(StopLoadingParams::default()));
            self.update(|state| {
                let current = state.current.clone();
                state.loads.remove(&current);
                state.tab_mut(&current).map(|tab| tab.parsing = false)
            });
            return BrowserError::new(
                ErrorCode::Timeout,
                format!("the page did not load within {seconds} s (LEGWORK_LOAD_TIMEOUT)"),
            );
        }
        let hung =
            BrowserError::new(ErrorCode::PageCrashed, format!("the page hung: it did not respond for {seconds} s"));
        self.update(|state| state.broken.insert(hung).clone())
    }

    /// Sends a command to a document without waiting for its answer.
    pub(super) fn tell(&self, document: &Document, command: &str) {
        drop(self.context.evaluate(document, command, json!([])));
    }

    pub(super) async fn ask<T: DeserializeOwned>(
        &self,
        document: &Document,
        command: &str,
        arguments: Value,
    ) -> Result<Answer<T>> {
        Answer::parse(&self.answered(self.context.evaluate(document, command, arguments)).await?)
    }

    /// Asks a question whose answer is not worth waiting for.
    pub(super) async fn call<T: DeserializeOwned>(
        &self,
        document: &Document,
        command: &str,
        arguments: Value,
    ) -> Result<T> {
        self.ask(document, command, arguments).await?.into_result()
    }

    /// A protocol handle for an element.
    pub(super) async fn handle(&self, place: &Place) -> Result<RemoteObjectId> {
        let element = self.answered(self.context.evaluate(&place.document, "element", json!([place.id]))).await?;
        element.object_id.ok_or_else(BrowserError::gone)
    }
}

impl<T: DeserializeOwned> Answer<T> {
    pub fn parse(reply: &RemoteObject) -> Result<Self> {
        let json = reply.value.as_ref().and_then(Value::as_str).unwrap_or_default();
        cdp::parse(json).map_err(|error| BrowserError::invalid(format!("the page gave an unreadable answer: {error}")))
    }

    pub fn into_result(self) -> Result<T> {
        Err(match self {
            Self::Ready(value) => return Ok(value),
            Self::Blocked(why) => BrowserError::new(ErrorCode::NotActionable, why),
            Self::Hover(_) => BrowserError::new(ErrorCode::NotActionable, "the element stays hidden under the pointer"),
            Self::NoOption(why) => BrowserError::new(ErrorCode::OptionNotFound, why),
            Self::NotTaken(why) => BrowserError::new(ErrorCode::ValueNotTaken, why),
            Self::Invalid(why) => BrowserError::invalid(why),
            Self::Gone(()) => BrowserError::gone(),
        })
    }
}

impl Drop for Refill {
    fn drop(&mut self) {
        self.0.warm();
    }
}
