//! Navigations, requests and downloads.

use std::io::Read;

use chromiumoxide::cdp::browser_protocol::browser::CancelDownloadParams;
use chromiumoxide::cdp::browser_protocol::target::CloseTargetParams;
use tokio::time::Instant;

use super::Event;
use crate::browser::error::BrowserError;
use crate::browser::state::{Failure, Load, State, Transfer};
use crate::browser::traffic::Reply;
use crate::browser::urls::BLANK;
use crate::error::ErrorCode;
use crate::workflow::Content;

/// A run holds a file in memory to encrypt it.
const MAX_DOWNLOAD_MIB: f64 = 100.0;
const HEAD_BYTES: u64 = 512;

pub fn requested(state: &mut State, event: &Event) {
    let frame = event.text("/frameId");
    if event.text("/disposition") == "currentTab" && !state.is_loading(frame) {
        state.loads.insert(frame.to_owned(), Load { since: Instant::now(), loader: None });
    }
}

pub fn started(state: &mut State, event: &Event) {
    if !event.text("/navigationType").to_lowercase().contains("samedocument") {
        let load = Load { since: Instant::now(), loader: Some(event.text("/loaderId").to_owned()) };
        state.loads.insert(event.text("/frameId").to_owned(), load);
    }
}

pub fn committed(state: &mut State, event: &Event) {
    let (frame, url, unreachable) =
        (event.text("/frame/id"), event.text("/frame/url"), event.text("/frame/unreachableUrl"));
    // The old document may already have asked for the next one.
    let superseded = |load: &Load| load.loader.as_ref().is_some_and(|loader| loader != event.text("/frame/loaderId"));
    if !state.loads.get(frame).is_some_and(superseded) {
        state.loads.remove(frame);
    }
    state.effects.loaded = true;
    state.effects.navigated = true;
    state.version += 1;
    let Some(tab) = state.tab_mut(frame) else { return };
    tab.parsing = true;
    tab.url =
        if unreachable.is_empty() { format!("{url}{}", event.text("/frame/urlFragment")) } else { unreachable.into() };
    state.effects.resources.clear();
    if frame != state.current {
        return;
    }
    if !unreachable.is_empty() {
        state.effects.failure = Some(Failure::Unreachable(unreachable.to_owned()));
    } else if url.starts_with("http")
        && let Err(refusal) = state.admit(url)
    {
        // A service worker answered it, so the fence never saw a request.
        state.effects.failure = Some(Failure::Refused(refusal));
    }
}

pub fn moved_within_document(state: &mut State, event: &Event) {
    let frame = event.text("/frameId");
    if !state.is_loading(frame) {
        state.loads.remove(frame);
    }
    if let Some(tab) = state.tab_mut(frame) {
        tab.url = event.text("/url").to_owned();
    }
    state.effects.navigated = true;
    state.version += 1;
}

pub fn parsed(state: &mut State, event: &Event) {
    if let Some(tab) = state.tabs.iter_mut().find(|tab| tab.session == event.session) {
        tab.parsing = false;
    }
    state.version += 1;
}

pub fn stopped(state: &mut State, event: &Event) {
    let frame = event.text("/frameId");
    // A frame that moves to another process goes on loading there.
    if event.text("/reason") != "swap" {
        state.loads.remove(frame);
    }
    if let Some(tab) = state.tab_mut(frame) {
        tab.parsing = false;
    }
    state.version += 1;
}

/// Whether a document's request, or a redirect of one, may go. A tab's must stay within the run's origins.
pub fn admits(state: &mut State, event: &Event) -> bool {
    let frame = event.text("/frameId");
    let is_top = state.tab_mut(frame).is_some();
    let Some(Err(refusal)) = is_top.then(|| state.admit(event.text("/request/url"))) else { return true };
    if frame == state.current {
        state.effects.failure = Some(Failure::Refused(refusal));
    }
    close_if_blank(state, event, frame);
    false
}

pub fn request_sent(state: &mut State, event: &Event) {
    let (id, kind) = (event.text("/requestId").to_owned(), event.text("/type"));
    state.residue.request_sent(&id, kind, event.text("/request/url"));
    // A worker's script has no loader, and its end is reported to the worker.
    if matches!(kind, "Script" | "Stylesheet") && !event.text("/loaderId").is_empty() {
        state.traffic.troubles.note_file(&id, event.text("/request/url"));
        state.effects.resources.insert(id, Instant::now());
    }
}

/// Chromium has handed the request to a connection.
pub fn request_left(state: &mut State, event: &Event) {
    state.flights.note_sent(event.text("/requestId"));
}

pub fn request_answered(state: &mut State, event: &Event) {
    let id = event.text("/requestId");
    state.residue.unanswered.remove(id);
    let header = |name: &str| {
        let mut headers = event.params["response"]["headers"].as_object().into_iter().flatten();
        headers.find(|(own, _)| own.eq_ignore_ascii_case(name))?.1.as_str()
    };
    state.traffic.troubles.note_file_answer(id, event.number("/response/status"), header("retry-after"));
    if !matches!(event.text("/type"), "Document" | "XHR" | "Fetch" | "Preflight") {
        state.cache.note_file(header);
    }
}

pub fn request_finished(state: &mut State, event: &Event) {
    if state.effects.resources.remove(event.text("/requestId")).is_some() && state.effects.resources.is_empty() {
        state.version += 1;
    }
}

pub fn request_failed(state: &mut State, event: &Event) {
    let id = event.text("/requestId");
    state.residue.unanswered.remove(id);
    request_finished(state, event);
    state.flights.land(id, false);
    let is_aborted = event.text("/errorText") == "net::ERR_ABORTED";
    if !is_aborted {
        state.traffic.troubles.note_file_answer(id, 0, None);
    }
    state.version += u64::from(state.traffic.answer(id, Reply { is_aborted, ..Reply::default() }));
    if event.text("/type") == "Document" {
        state.effects.network_error = event.text("/errorText").to_owned();
    }
    // Any other failure goes on to commit an error page.
    if is_aborted {
        // The browser drops a navigation whose answer is a file, a moment before it announces the download.
        let is_file = state.traffic.status_of(id) == Some(200);
        if state.loads.extract_if(|_, load| load.loader.as_deref() == Some(id)).count() > 0 && is_file {
            state.expect_download();
        }
        state.version += 1;
    }
}

pub fn download_began(state: &mut State, event: &Event) {
    let (guid, name) = (event.text("/guid").to_owned(), event.text("/suggestedFilename").to_owned());
    state.effects.downloads_due.0 -= 1;
    state.residue.downloads_due -= 1;
    state.version += 1;
    state.effects.downloads.push(name.clone());
    state.transfers.push(Transfer { guid, name, done: false });
    close_if_blank(state, event, event.text("/frameId"));
}

pub fn download_progressed(state: &mut State, event: &Event) {
    let guid = event.text("/guid");
    let Some(index) = state.transfers.iter().position(|transfer| transfer.guid == guid) else { return };
    let too_big = event.params["receivedBytes"].as_f64() > Some(MAX_DOWNLOAD_MIB * 1024.0 * 1024.0);
    match event.text("/state") {
        "inProgress" if !too_big => return,
        "completed" if !too_big => {
            // The file is local and was just written, so its first bytes are at hand.
            let mut head = Vec::new();
            std::fs::File::open(state.folder.join(guid))
                .and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head))
                .ok();
            state.effects.contents.push(Content::of(&head));
            state.transfers[index].done = true;
        }
        _ => {
            let browser_context_id = Some(state.context.clone().into());
            event.cdp.post("", CancelDownloadParams { guid: guid.to_owned(), browser_context_id });
            let why = if too_big { &format!("is larger than {MAX_DOWNLOAD_MIB} MiB") } else { "failed or broke off" };
            let message = format!("the download of {} {why}", state.transfers.remove(index).name);
            state.effects.failure = Some(Failure::Refused(BrowserError::new(ErrorCode::DownloadFailed, message)));
        }
    }
    state.version += 1;
}

/// A tab that was opened for a download or a refused page will never show anything.
fn close_if_blank(state: &mut State, event: &Event, frame: &str) {
    let is_blank = state.tabs.iter().skip(1).find(|tab| tab.id == frame && tab.url == BLANK);
    if let Some(tab) = is_blank {
        event.cdp.post("", CloseTargetParams::new(frame.to_owned()));
        if state.current == frame {
            state.current = tab.opener.clone();
        }
    }
}
