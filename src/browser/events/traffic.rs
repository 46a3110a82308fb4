//! Holds each request until the gate has judged it, and notes its answer.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chromiumoxide::cdp::browser_protocol::fetch::{
    ContinueRequestParams, ContinueWithAuthParams, EnableParams, FailRequestParams, FulfillRequestParams,
    GetResponseBodyParams, HeaderEntry, RequestPattern, RequestStage,
};
use chromiumoxide::cdp::browser_protocol::network::{ErrorReason, ResourceType};
use futures::FutureExt;
use serde_json::Value;

use super::{Event, loading};
use crate::browser::authentication::answer_challenge;
use crate::browser::egress::Landing;
use crate::browser::state::{State, page_command};
use crate::browser::traffic::{Announcement, Hold, Reply};
use crate::browser::urls::origin_of;
use crate::workflow::{Cause, Payload, Request, SOCKET};

/// A page reports why it sent a request in an event of its own, which may come just after the request.
const ANNOUNCEMENT_PATIENCE: Duration = Duration::from_millis(50);
/// A larger body is opaque.
const MAX_BODY_BYTES: usize = 4 << 20;

/// Everything that can carry a body, before it leaves and as its answer comes.
pub fn interception() -> EnableParams {
    use ResourceType::*;
    let stages = [Document, Xhr, Fetch, Ping].into_iter().flat_map(|kind| {
        [RequestStage::Request, RequestStage::Response].map(|stage| RequestPattern {
            resource_type: Some(kind.clone()),
            request_stage: Some(stage),
            ..RequestPattern::default()
        })
    });
    EnableParams { patterns: Some(stages.collect()), handle_auth_requests: Some(true) }
}

pub fn challenged(state: &mut State, event: &Event) {
    let id = event.text("/requestId");
    let answer =
        answer_challenge(&mut state.http_logins, state.mode, id, &origin_of(event.text("/authChallenge/origin")));
    event.cdp.post(event.session, ContinueWithAuthParams::new(id.to_owned(), answer));
}

pub fn paused(state: &mut State, event: &Event) {
    let id = event.text("/requestId").to_owned();
    if event.params.get("responseStatusCode").or(event.params.get("responseErrorReason")).is_some() {
        return answered(state, event, id);
    }
    let (url, is_page) = (event.text("/request/url"), event.text("/resourceType") == "Document");
    let keys = [id.clone(), event.text("/networkId").to_owned()];
    let (cdp, session) = (event.cdp.clone(), event.session.to_owned());
    let headers = state.cache.holds_data_of(url).then(|| revalidating_headers(&event.params["request"]));
    let hold = Hold::new(move |goes| match goes {
        true => cdp.post(&session, ContinueRequestParams { headers, ..ContinueRequestParams::new(id) }),
        false => cdp.post(&session, FailRequestParams::new(id, ErrorReason::Aborted)),
    })
    .guarded_by(state.flights.departure(keys.clone(), event.text("/request/method"), url));
    if is_page && !loading::admits(state, event) {
        return;
    }
    if is_page
        && event.text("/frameId") == state.current
        && let Some(watch) = &mut state.cookie_watch
    {
        watch.page_asked_for(event.cdp, &state.context, url);
    }
    let (method, earlier) = (event.text("/request/method"), event.text("/redirectedRequestId"));
    if method == "OPTIONS" {
        return hold.release();
    }
    if !earlier.is_empty() {
        return state.traffic.follow_redirect(earlier, &keys[0], method, url, hold);
    }
    let request = Request {
        method: method.into(),
        url: url.into(),
        is_page,
        body: body_of(&event.params["request"]),
        ..Request::default()
    };
    let cause = match event.text("/resourceType") {
        // A frame that comes with a page is that page's own doing.
        "Document" if state.effects.loaded && state.tab_mut(event.text("/frameId")).is_none() => Some(Cause::Load),
        "Document" => Some(Cause::Action),
        "Ping" => Some(Cause::Background),
        _ => state.traffic.claim_announcement(&request),
    };
    if cause.is_some() || request.is_safe() {
        return state.traffic.admit(request, cause, keys, hold);
    }
    let states = event.states.clone();
    tokio::spawn(async move {
        let mut watcher = states.subscribe();
        let announced = watcher.wait_for(|state| state.traffic.is_announced(&request));
        drop(tokio::time::timeout(ANNOUNCEMENT_PATIENCE, announced).await);
        // No page reports the cause of a worker's request. A request of unknown cause counts as the action's.
        states.send_modify(|state| {
            let cause = state.traffic.claim_announcement(&request).or(Some(Cause::Action));
            state.traffic.admit(request, cause, keys, hold);
            state.version += 1;
        });
    });
}

/// The request's own headers, and the one that a reload adds. The browser sets cookies later.
fn revalidating_headers(request: &Value) -> Vec<HeaderEntry> {
    let own = request["headers"].as_object().into_iter().flatten();
    own.filter(|(name, _)| !["cookie", "cache-control"].contains(&name.to_lowercase().as_str()))
        .filter_map(|(name, value)| Some(HeaderEntry::new(name, value.as_str()?)))
        .chain([HeaderEntry::new("Cache-Control", "max-age=0")])
        .collect()
}

fn body_of(request: &Value) -> Payload {
    let Some(entries) = request["postDataEntries"].as_array() else {
        return if request["hasPostData"] == true { Payload::Opaque } else { Payload::Empty };
    };
    // A file's content comes as an entry of its own, and is of no use here.
    let encoded =
        entries.iter().filter_map(|entry| entry["bytes"].as_str()).filter(|bytes| bytes.len() <= MAX_BODY_BYTES);
    let bytes: Vec<u8> = encoded.flat_map(|bytes| BASE64_STANDARD.decode(bytes).unwrap_or_default()).collect();
    let mut headers = request["headers"].as_object().into_iter().flatten();
    let content_type =
        headers.find(|(name, _)| name.eq_ignore_ascii_case("content-type")).and_then(|(_, value)| value.as_str());
    if bytes.is_empty() && !entries.is_empty() {
        Payload::Opaque
    } else {
        Payload::of_body(content_type.unwrap_or_default(), &bytes)
    }
}

/// The page gets its reply only once that has been noted, so no snapshot shows an effect without its answer.
fn answered(state: &mut State, event: &Event, id: String) {
    let (cdp, session, status) =
        (event.cdp.clone(), event.session.to_owned(), event.number::<u16>("/responseStatusCode"));
    let header = |name: &str| {
        let mut headers = event.params["responseHeaders"].as_array().into_iter().flatten();
        headers.find(|header| header["name"].as_str().is_some_and(|own| own.eq_ignore_ascii_case(name)))?["value"]
            .as_str()
    };
    let url = event.text("/request/url");
    let page_url = match state.documents.get(event.text("/frameId")) {
        Some(document) if event.text("/resourceType") != "Document" => &document.origin,
        _ => url,
    };
    state.cache.note_data(url, page_url, status, header);
    let is_redirect = (300..400).contains(&status) && header("location").is_some();
    let content_type = header("content-type").unwrap_or_default();
    let is_whole = !["stream", "ndjson", "multipart"].iter().any(|kind| content_type.contains(kind))
        && header("content-length")
            .and_then(|length| length.parse::<usize>().ok())
            .is_none_or(|length| length <= MAX_BODY_BYTES);
    let is_text = content_type.is_empty() || content_type.contains("json") || content_type.starts_with("text/");
    let reply = Reply {
        status,
        retry_after: header("retry-after").map(str::to_owned),
        is_aborted: event.text("/responseErrorReason") == "Aborted",
        is_unsent: state.flights.land(&id, status != 0) == Some(Landing::Unsent) && status == 0,
        body: None,
    };
    if let Some(wait) = state.traffic.repeat(&id, event.text("/request/method"), &reply) {
        // A redirect to its own address has the browser send it again as it was.
        let response_headers = Some(vec![HeaderEntry::new("location", url)]);
        let again = FulfillRequestParams {
            response_headers,
            body: Some(String::new().into()),
            ..FulfillRequestParams::new(id, 307)
        };
        return drop(tokio::spawn(tokio::time::sleep(wait).map(move |()| cdp.post(&session, again))));
    }
    if is_redirect || status == 0 || !is_whole || !is_text || !state.traffic.wants_reply(&id) {
        state.version += u64::from(!is_redirect && state.traffic.answer(&id, reply));
        return cdp.post(&session, ContinueRequestParams::new(id));
    }
    let (states, body) = (event.states.clone(), cdp.send(&session, GetResponseBodyParams::new(id.clone())));
    tokio::spawn(async move {
        let body = body.await.map_or(Payload::Opaque, |read| match read.base64_encoded {
            _ if read.body.len() > MAX_BODY_BYTES => Payload::Opaque,
            true => Payload::of_reply(&BASE64_STANDARD.decode(read.body).unwrap_or_default()),
            false => Payload::of_reply(read.body.as_bytes()),
        });
        let reply = Reply { body: Some(body), ..reply };
        states.send_modify(|state| state.version += u64::from(state.traffic.answer(&id, reply)));
        cdp.post(&session, ContinueRequestParams::new(id));
    });
}

pub fn announced(state: &mut State, method: String, url: String, cause: Cause) {
    state.traffic.announce(Announcement { method, url, cause });
}

/// A socket's message waits in the page, which `requests.js` sends on when it is told to. `text` is `None` for bytes.
pub fn message_held(state: &mut State, event: &Event, number: u32, url: String, text: Option<String>, cause: Cause) {
    let context = event.number::<i64>("/executionContextId");
    let mut documents = state.documents.values();
    let Some(document) = documents.find(|it| it.session == event.session && it.context == context).cloned() else {
        return;
    };
    let cdp = event.cdp.clone();
    let hold = Hold::new(move |goes| {
        cdp.post(&document.session, page_command(&document, "releaseMessage", serde_json::json!([number, goes])))
    });
    let body = text.map_or(Payload::Opaque, |text| Payload::of_body("", text.as_bytes()));
    let request = Request { method: SOCKET.into(), url: url.replacen("ws", "http", 1), body, ..Request::default() };
    state.traffic.admit(request, Some(cause), [url, String::new()], hold);
}

pub fn message_came(state: &mut State, url: &str, text: Option<String>) {
    let reply = text.map_or(Payload::Opaque, |text| Payload::of_reply(text.as_bytes()));
    state.version += u64::from(state.traffic.hear(url, reply));
}
