//! Sends each protocol event to the context that it concerns.
//!
//! Events are read as plain JSON: the generated types reject a whole event when a newer Chromium drops a field.

mod loading;
mod targets;
mod traffic;

use std::collections::HashMap;

use serde_json::Value;
use tokio::sync::watch;

pub use self::targets::auto_attach;
use super::cdp::{self, Cdp, Message};
use super::error::BrowserError;
use super::state::State;

#[derive(Default)]
pub struct Router {
    contexts: HashMap<String, watch::Sender<State>>,
}

struct Event<'a> {
    cdp: &'a Cdp,
    session: &'a str,
    params: &'a Value,
    /// For what is finished later.
    states: &'a watch::Sender<State>,
}

impl Router {
    pub fn add(&mut self, context: &str, state: watch::Sender<State>) {
        self.contexts.insert(context.to_owned(), state);
    }

    pub fn remove(&mut self, context: &str) {
        self.contexts.remove(context);
    }

    pub fn route(&self, cdp: &Cdp, message: &Message) {
        if message.method == "Target.detachedFromTarget" {
            cdp.abandon(cdp::text(&message.params, "/sessionId"));
        }
        let Some(handle) = handler(&message.method) else { return };
        let mut events = self
            .contexts
            .iter()
            .map(|(id, states)| (id, Event { cdp, session: &message.session_id, params: &message.params, states }));
        if let Some((_, event)) = events.find(|(id, event)| event.concerns(id, &event.states.borrow())) {
            event.states.send_modify(|state| {
                if let Some(mut tap) = state.tap.take() {
                    tap(state, message);
                    state.tap = Some(tap);
                }
                handle(state, &event);
            });
        }
    }

    pub fn browser_exited(&self) {
        for state in self.contexts.values() {
            state.send_modify(|state| state.broken = Some(BrowserError::unavailable("Chromium exited")));
        }
    }
}

fn handler(method: &str) -> Option<fn(&mut State, &Event)> {
    Some(match method {
        "Target.attachedToTarget" => targets::attached,
        "Target.detachedFromTarget" => targets::detached,
        "Inspector.targetCrashed" => targets::crashed,
        "Runtime.executionContextCreated" => targets::document_created,
        "Runtime.executionContextDestroyed" => targets::document_destroyed,
        "Runtime.executionContextsCleared" => targets::documents_cleared,
        "Runtime.bindingCalled" => targets::page_reported,
        "Page.windowOpen" => targets::tab_announced,
        "Page.javascriptDialogOpening" => targets::dialog_opened,
        "Page.javascriptDialogClosed" => targets::dialog_closed,
        "Page.fileChooserOpened" => targets::file_chooser_opened,
        "Input.dragIntercepted" => targets::drag_began,
        "Page.frameRequestedNavigation" => loading::requested,
        "Page.frameStartedNavigating" => loading::started,
        "Page.frameNavigated" => loading::committed,
        "Page.navigatedWithinDocument" => loading::moved_within_document,
        "Page.domContentEventFired" => loading::parsed,
        "Page.frameStoppedLoading" | "Page.frameDetached" => loading::stopped,
        "Fetch.requestPaused" => traffic::paused,
        "Fetch.authRequired" => traffic::challenged,
        "Network.requestWillBeSent" => loading::request_sent,
        "Network.requestWillBeSentExtraInfo" => loading::request_left,
        "Network.responseReceived" => loading::request_answered,
        "Network.loadingFinished" => loading::request_finished,
        "Network.loadingFailed" => loading::request_failed,
        "Browser.downloadWillBegin" => loading::download_began,
        "Browser.downloadProgress" => loading::download_progressed,
        _ => return None,
    })
}

impl Event<'_> {
    fn text(&self, pointer: &str) -> &str {
        cdp::text(self.params, pointer)
    }

    fn number<T: TryFrom<i64> + Default>(&self, pointer: &str) -> T {
        self.params.pointer(pointer).and_then(|number| number.as_i64()?.try_into().ok()).unwrap_or_default()
    }

    /// The browser's own events carry no session, and name their subject in one of several ways.
    fn concerns(&self, context: &str, state: &State) -> bool {
        if !self.session.is_empty() {
            return state.sessions.contains_key(self.session) || state.workers.contains(self.session);
        }
        let frame = self.text("/frameId");
        self.text("/targetInfo/browserContextId") == context
            || state.sessions.contains_key(self.text("/sessionId"))
            || state.workers.contains(self.text("/sessionId"))
            || state.documents.contains_key(frame)
            || state.loads.contains_key(frame)
            || state.tabs.iter().any(|tab| tab.id == frame)
            || state.transfers.iter().any(|transfer| transfer.guid == self.text("/guid"))
    }

    fn tab(&self, state: &State) -> String {
        state.sessions.get(self.session).cloned().unwrap_or_default()
    }
}
