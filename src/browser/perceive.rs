//! Reads every frame of the current tab into one snapshot.

use std::collections::{BTreeMap, HashMap};

use chromiumoxide::cdp::browser_protocol::dom::DescribeNodeParams;
use futures::FutureExt;
use futures::future::{BoxFuture, join_all};
use serde_json::json;
use tokio::time::{Instant, timeout};

use super::error::{BrowserError, Result};
use super::lock::lock;
use super::session::Session;
use super::settings::{VIEWPORT_HEIGHT, VIEWPORT_WIDTH};
use super::sight::{FRAME_PATIENCE, Frame, FrameTree, Place};
use super::state::{Document, State};
use super::urls::BLANK;
use crate::error::ErrorCode;
use crate::workflow::{Bounds, NodeId, Snapshot, Tab};

const MAX_FRAME_DEPTH: usize = 8;

impl Session {
    /// The page as it is now. A failure that the last action led to after it returned is reported here, once.
    pub async fn perceive(&self, selectors: &[String]) -> Result<Snapshot> {
        let deadline = Instant::now() + self.pool.settings().load_timeout;
        loop {
            self.report_failure().await?;
            let (version, busy) = self.state(|state| (state.version, state.is_busy()));
            lock(&self.sight).version = version;
            if self.state(State::is_unused) {
                let viewport = Bounds { x: 0, y: 0, width: VIEWPORT_WIDTH as i32, height: VIEWPORT_HEIGHT as i32 };
                let mut blank =
                    Snapshot { url: BLANK.into(), viewport, matches: no_matches(selectors), ..Snapshot::default() };
                self.state(|state| complete(&mut blank, state));
                return Ok(blank);
            }
            let tree = async { self.read_frames(self.top_document().await?, selectors, 0).await }.await;
            let mut snapshot = Snapshot { matches: no_matches(selectors), busy, ..Snapshot::default() };
            match tree {
                Ok(tree) => {
                    self.report_failure().await?;
                    self.state(|state| lock(&self.sight).absorb(tree, state, &mut snapshot));
                }
                Err(error) if error.is_dialog() => {
                    let sight = lock(&self.sight);
                    (snapshot.url, snapshot.title) = (sight.url.clone(), sight.title.clone());
                    drop(sight);
                    snapshot.dialog = self.state(|state| state.asking_tab()?.dialog.clone());
                }
                Err(error) if error.is_gone() && Instant::now() < deadline => {
                    self.changed(deadline).await;
                    continue;
                }
                Err(error) if error.is_gone() => {
                    return Err(BrowserError::new(ErrorCode::Timeout, "the page never stayed to be read"));
                }
                Err(error) => return Err(error),
            }
            self.state(|state| complete(&mut snapshot, state));
            return Ok(snapshot);
        }
    }

    /// The current tab's document, once any load in progress has replaced it.
    pub(super) async fn top_document(&self) -> Result<Document> {
        let loaded = |state: &State| if state.is_loading(&state.current) { None } else { state.top_document() };
        self.answered(self.context.until(loaded)).await
    }

    pub(super) fn read_frames<'a>(
        &'a self,
        document: Document,
        selectors: &'a [String],
        depth: usize,
    ) -> BoxFuture<'a, Result<FrameTree>> {
        async move {
            let mut frame: Frame = self.call(&document, "perceive", json!([selectors])).await?;
            let inner_frames = if depth < MAX_FRAME_DEPTH { frame.page.frames.as_slice() } else { &[] };
            let owners = inner_frames.iter().map(|&id| {
                let owner = Place { document: document.clone(), id };
                let child = async { self.read_frames(self.content_of(owner).await?, selectors, depth + 1).await };
                timeout(FRAME_PATIENCE, child).map(move |child| (id, child))
            });
            let mut children = HashMap::new();
            for (id, child) in join_all(owners).await {
                match child {
                    Ok(Ok(child)) => drop(children.insert(id, child)),
                    Ok(Err(error)) if !error.is_gone() => return Err(error),
                    Ok(Err(_)) => {}
                    Err(_) => (frame.pulse.busy, frame.pulse.lull) = (true, None),
                }
            }
            Ok(FrameTree { document, frame, children })
        }
        .boxed()
    }

    async fn content_of(&self, owner: Place) -> Result<Document> {
        let document_in = |frame: &str| {
            self.state(|state| if state.is_loading(frame) { None } else { state.documents.get(frame).cloned() })
        };
        let holds = |known: &Place| known.id == owner.id && known.document == owner.document;
        let known = lock(&self.sight).owners.iter().find(|(_, known)| holds(known)).map(|(frame, _)| frame.clone());
        if let Some(document) = known.and_then(|frame| document_in(&frame)) {
            return Ok(document);
        }
        let describe = DescribeNodeParams { object_id: Some(self.handle(&owner).await?), ..Default::default() };
        let node = self.answered(self.context.cdp.send(&owner.document.session, describe)).await?.node;
        let document = node.frame_id.and_then(|frame| document_in(frame.as_ref())).ok_or_else(BrowserError::gone)?;
        lock(&self.sight).owners.insert(document.frame.clone(), owner);
        Ok(document)
    }
}

fn no_matches(selectors: &[String]) -> BTreeMap<String, Vec<NodeId>> {
    selectors.iter().map(|selector| (selector.clone(), Vec::new())).collect()
}

pub fn complete(snapshot: &mut Snapshot, state: &State) {
    snapshot.busy = snapshot.dialog.is_none() && (snapshot.busy || state.is_busy());
    let (activity, effects) = (&mut snapshot.activity, &state.effects);
    (activity.requests, activity.is_complete, activity.loaded) = (state.traffic.requests(), true, effects.loaded);
    (activity.downloads, activity.contents) = (effects.downloads.clone(), effects.contents.clone());
    snapshot.tabs =
        state.tabs.iter().map(|tab| Tab { url: tab.url.clone(), current: tab.id == state.current }).collect();
    // An error page has an internal URL of its own, and a page that opens a dialog as it loads has not been read yet.
    if (snapshot.dialog.is_some() || snapshot.url.starts_with("chrome-error:"))
        && let Some(tab) = state.tab()
    {
        snapshot.url.clone_from(&tab.url);
    }
}
