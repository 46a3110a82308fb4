//! Tabs, frames and documents coming and going, and what they ask of the user.

use chromiumoxide::cdp::browser_protocol::{emulation, network, page, target};
use chromiumoxide::cdp::js_protocol::runtime;
use futures::FutureExt;
use serde::Deserialize;
use tokio::time::Instant;

use super::{Event, traffic};
use crate::browser::cdp;
use crate::browser::chromium::Mode;
use crate::browser::error::BrowserError;
use crate::browser::page::{REPORT_BINDING, script};
use crate::browser::settings::{VIEWPORT_HEIGHT, VIEWPORT_WIDTH};
use crate::browser::state::{Document, FileChooser, Load, State, Tab};
use crate::browser::storage::Seed;
use crate::browser::urls::BLANK;
use crate::error::ErrorCode;
use crate::workflow::{Cause, NativeDialog};

/// A page that opens more has them closed.
const MAX_TABS: usize = 20;

/// Holds each new target of these types, or of any if none is named, until its scripts and its fence are in place.
pub fn auto_attach(kinds: &[&str]) -> target::SetAutoAttachParams {
    let entries = kinds.iter().map(|kind| target::FilterEntry { exclude: None, r#type: Some((*kind).into()) });
    target::SetAutoAttachParams {
        flatten: Some(true),
        filter: (!kinds.is_empty()).then(|| target::TargetFilter::new(entries.collect::<Vec<_>>())),
        ..target::SetAutoAttachParams::new(true, true)
    }
}

pub fn attached(state: &mut State, event: &Event) {
    let (cdp, session, id) = (event.cdp, event.text("/sessionId"), event.text("/targetInfo/targetId"));
    let kind = event.text("/targetInfo/type");
    let is_tab = event.session.is_empty() && kind == "page";
    if is_tab && state.tabs.len() >= MAX_TABS {
        return cdp.post("", target::CloseTargetParams::new(id.to_owned()));
    }
    // A worker waits to be resumed even when a filter leaves it out.
    if !is_tab && kind != "iframe" {
        // A dedicated worker's requests go through its page. The others make their own.
        if ["service_worker", "shared_worker"].contains(&kind) {
            state.residue.lasting |= kind == "service_worker";
            state.workers.insert(session.to_owned());
            cdp.post(session, traffic::interception());
            return cdp.post(session, runtime::RunIfWaitingForDebuggerParams::default());
        }
        let resumed = cdp.send(session, runtime::RunIfWaitingForDebuggerParams::default());
        let (cdp, parent) = (cdp.clone(), event.session.to_owned());
        let detach = target::DetachFromTargetParams { session_id: Some(session.to_owned().into()) };
        return drop(tokio::spawn(resumed.map(move |_| cdp.post(&parent, detach))));
    }
    let tab = if is_tab { id.to_owned() } else { event.tab(state) };
    state.sessions.insert(session.to_owned(), tab);

    cdp.post(session, page::EnableParams::default());
    cdp.post(session, runtime::AddBindingParams::new(REPORT_BINDING));
    cdp.post(session, runtime::EnableParams::default());
    let script = page::AddScriptToEvaluateOnNewDocumentParams::new(script(state.records, state.mode));
    cdp.post(session, page::AddScriptToEvaluateOnNewDocumentParams { run_immediately: Some(true), ..script });
    let no_bodies =
        network::EnableParams { max_total_buffer_size: Some(0), max_post_data_size: Some(1), ..Default::default() };
    cdp.post(session, no_bodies);
    cdp.post(session, page::SetInterceptFileChooserDialogParams::new(state.mode == Mode::Headless));
    cdp.post(session, auto_attach(&[]));
    cdp.post(session, traffic::interception());
    crate::browser::locale::emulate(cdp, session, &state.locale);
    if is_tab {
        if state.mode == Mode::Headless {
            cdp.post(session, emulation::SetFocusEmulationEnabledParams::new(true));
            cdp.post(
                session,
                emulation::SetDeviceMetricsOverrideParams::new(VIEWPORT_WIDTH, VIEWPORT_HEIGHT, 1.0, false),
            );
        }
        add_tab(state, event);
    }
    cdp.post(session, runtime::RunIfWaitingForDebuggerParams::default());
}

fn add_tab(state: &mut State, event: &Event) {
    let id = event.text("/targetInfo/targetId").to_owned();
    if state.effects.tab_announced.take().is_some() {
        state.loads.insert(id.clone(), Load { since: Instant::now(), loader: None });
    }
    let opener = state.current.clone();
    if state.tabs.is_empty() || state.effects.by_input && !state.effects.tab_is_unasked {
        state.current.clone_from(&id);
    }
    let session = event.text("/sessionId").to_owned();
    state.residue.lasting |= !state.tabs.is_empty();
    state.tabs.push(Tab { id, session, opener, url: BLANK.to_owned(), ..Tab::default() });
    state.version += 1;
}

pub fn tab_announced(state: &mut State, event: &Event) {
    state.effects.tab_is_unasked = event.params["userGesture"] == false;
    state.effects.tab_announced = Some(Instant::now());
}

pub fn detached(state: &mut State, event: &Event) {
    let session = event.text("/sessionId");
    state.sessions.remove(session);
    state.workers.remove(session);
    state.documents.retain(|_, document| document.session != session);
    state.version += 1;
    let Some(index) = state.tabs.iter().position(|tab| tab.session == session) else { return };
    let closed = state.tabs.remove(index);
    state.loads.remove(&closed.id);
    for (frame_session, _) in state.sessions.extract_if(|_, tab| *tab == closed.id) {
        event.cdp.abandon(&frame_session);
        state.documents.retain(|_, document| document.session != frame_session);
    }
    match state.tabs.iter().find(|tab| tab.id == closed.opener).or(state.tabs.last()) {
        Some(opener) if state.current == closed.id => state.current = opener.id.clone(),
        Some(_) => {}
        None => state.broken = Some(BrowserError::new(ErrorCode::PageCrashed, "the page closed its last tab")),
    }
}

pub fn crashed(state: &mut State, event: &Event) {
    documents_cleared(state, event);
    if state.tabs.iter().any(|tab| tab.session == event.session) {
        state.broken = Some(BrowserError::new(
            ErrorCode::PageCrashed,
            "the page crashed, or took more memory than LEGWORK_PAGE_MEMORY allows",
        ));
    } else {
        event.cdp.abandon(event.session);
    }
}

pub fn document_created(state: &mut State, event: &Event) {
    if event.text("/context/auxData/type") != "default" {
        return;
    }
    let document = Document {
        id: event.text("/context/uniqueId").to_owned(),
        context: event.number("/context/id"),
        session: event.session.to_owned(),
        frame: event.text("/context/auxData/frameId").to_owned(),
        origin: event.text("/context/origin").to_owned(),
    };
    // A frame that needs no request may have moved to its own process, and loaded, before it was attached.
    if !state.tabs.iter().any(|tab| tab.session == document.session) {
        state.loads.remove(&document.frame);
    }
    // Seeding again would undo what the page has stored or removed since.
    let spent = |seed: &&mut Seed| seed.origin == document.origin && seed.session == document.session;
    state.seeds.iter_mut().filter(spent).for_each(|seed| seed.retire(event.cdp));
    state.documents.insert(document.frame.clone(), document);
    state.version += 1;
}

pub fn document_destroyed(state: &mut State, event: &Event) {
    state.documents.retain(|_, document| document.id != event.text("/executionContextUniqueId"));
    state.version += 1;
}

pub fn documents_cleared(state: &mut State, event: &Event) {
    state.documents.retain(|_, document| document.session != event.session);
    state.version += 1;
}

/// The page's side of these is in `page/activity.js` and `page/requests.js`.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Report {
    Changed,
    Copied(String),
    Download,
    Sends(String, String, Cause),
    Holds(u32, String, Option<String>, Cause),
    Heard(String, Option<String>),
}

pub fn page_reported(state: &mut State, event: &Event) {
    match cdp::parse(event.text("/payload")) {
        Ok(Report::Sends(method, url, cause)) => traffic::announced(state, method, url, cause),
        Ok(Report::Holds(number, url, text, cause)) => traffic::message_held(state, event, number, url, text, cause),
        Ok(Report::Heard(url, text)) => traffic::message_came(state, &url, text),
        Ok(Report::Copied(text)) => state.clipboard = text,
        Ok(Report::Download) => state.expect_download(),
        Ok(Report::Changed) | Err(_) => state.version += 1,
    }
}

pub fn dialog_opened(state: &mut State, event: &Event) {
    if let Some(tab) = state.tab_mut(&event.tab(state)) {
        tab.dialog = Some(NativeDialog { kind: event.text("/type").into(), message: event.text("/message").into() });
        tab.default_answer = event.text("/defaultPrompt").into();
    }
    state.version += 1;
}

pub fn dialog_closed(state: &mut State, event: &Event) {
    let id = event.tab(state);
    let dialog = state.tab_mut(&id).and_then(|tab| tab.dialog.take());
    if dialog.is_some_and(|dialog| dialog.kind == "beforeunload") && event.params["result"] == false {
        state.loads.remove(&id);
    }
    state.version += 1;
}

pub fn file_chooser_opened(state: &mut State, event: &Event) {
    state.effects.file_chooser = Some(FileChooser {
        session: event.session.to_owned(),
        input: event.number("/backendNodeId"),
        multiple: event.text("/mode") == "selectMultiple",
    });
}

pub fn drag_began(state: &mut State, event: &Event) {
    state.effects.drag = serde_json::from_value(event.params["data"].clone()).ok();
}
