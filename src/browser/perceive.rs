//! Reads every frame of the current tab into one snapshot.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::dom::DescribeNodeParams;
use futures::FutureExt;
use futures::future::{BoxFuture, join_all};
use serde::Deserialize;
use serde_json::json;
use tokio::time::{Instant, timeout};
use url::Url;

use super::error::{BrowserError, Result};
use super::lock;
use super::navigate::BLANK;
use super::page::perceive::Perceived;
use super::screenshot::{VIEWPORT_HEIGHT, VIEWPORT_WIDTH};
use super::session::{Place, Session};
use super::settle::Pulse;
use super::state::{Document, State};
use crate::workflow::{Bounds, Node, NodeId, NodeState, Page, Snapshot, Tab};

const MAX_FRAME_DEPTH: usize = 8;
const MAX_NOTICES: usize = 20;
/// A frame that takes longer is left out, so that a hung advert does not hang the run.
pub const FRAME_PATIENCE: Duration = Duration::from_secs(5);

/// What the session has seen. Each document numbers its own nodes; here they get ids that are unique and short.
#[derive(Default)]
pub struct Sight {
    documents: HashMap<String, Numbering>,
    last_id: NodeId,
    /// The element that holds each frame, by frame id.
    owners: HashMap<String, Place>,
    /// The state's version when the last snapshot began.
    pub version: u64,
    url: String,
    title: String,
    /// The alerts, statuses and toasts that were seen since the last action began.
    notices: Vec<String>,
}

struct Numbering {
    document: Document,
    ids: HashMap<NodeId, NodeId>,
    revision: u64,
    revision_at_action: u64,
}

#[derive(Clone, Deserialize)]
pub struct Frame {
    pub page: Perceived,
    pub pulse: Pulse,
}

#[derive(Clone)]
pub struct FrameTree {
    pub document: Document,
    pub frame: Frame,
    pub children: HashMap<NodeId, FrameTree>,
}

/// What a frame's nodes take on from the frames around it.
#[derive(Default)]
struct Setting {
    x: i32,
    y: i32,
    frames: Vec<String>,
    region: Option<NodeId>,
    covered: bool,
}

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
                    return Err(BrowserError::new("timeout", "the page never stayed to be read"));
                }
                Err(error) => return Err(error),
            }
            self.state(|state| complete(&mut snapshot, state));
            return Ok(snapshot);
        }
    }

    /// The current tab's document, once any load in progress has replaced it.
    pub(super) async fn top_document(&self) -> Result<Document> {
        let loaded = |state: &State| state.top_document().filter(|_| !state.is_loading(&state.current));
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
            let owners = frame.page.frames.iter().filter(|_| depth < MAX_FRAME_DEPTH).map(|&id| {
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
        let document_in =
            |frame: &str| self.state(|state| state.documents.get(frame).filter(|_| !state.is_loading(frame)).cloned());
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

impl Sight {
    pub fn place(&self, node: NodeId) -> Option<Place> {
        self.documents.values().find_map(|numbering| {
            let (&id, _) = numbering.ids.iter().find(|(_, known)| **known == node)?;
            Some(Place { document: numbering.document.clone(), id })
        })
    }

    /// The frame elements around a document, innermost first.
    pub fn owners_of(&self, document: &Document) -> Vec<Place> {
        let owner = |document: &Document| self.owners.get(&document.frame).cloned();
        std::iter::successors(owner(document), |place| owner(&place.document)).collect()
    }

    pub fn action_began(&mut self) {
        self.notices.clear();
        self.documents.values_mut().for_each(|numbering| numbering.revision_at_action = numbering.revision);
    }

    pub fn absorb(&mut self, tree: FrameTree, state: &State, snapshot: &mut Snapshot) {
        self.documents.retain(|_, known| state.documents.get(&known.document.frame) == Some(&known.document));
        self.owners.retain(|frame, _| state.documents.contains_key(frame));
        let page = &tree.frame.page;
        (self.url, self.title) = (page.url.clone(), page.title.clone());
        (snapshot.url, snapshot.title, snapshot.viewport) = (page.url.clone(), page.title.clone(), page.viewport);
        snapshot.activity.prospect = state.prospect();
        snapshot.activity.lull = (!snapshot.busy && !state.is_busy()).then(Vec::new);
        self.splice(tree, &Setting::default(), snapshot);
        let page = Page::new(snapshot);
        let notices = snapshot.nodes.iter().filter(|node| node.region.is_some() && page.announces(node));
        for text in notices.map(|node| &node.element.name).take(MAX_NOTICES) {
            if self.notices.len() < MAX_NOTICES && !self.notices.contains(text) {
                self.notices.push(text.clone());
            }
        }
        snapshot.activity.notices.clone_from(&self.notices);
    }

    fn splice(&mut self, tree: FrameTree, setting: &Setting, snapshot: &mut Snapshot) {
        let FrameTree { document, frame: Frame { page, pulse }, mut children } = tree;
        let key = document.id.clone();
        let fresh = || Numbering { document, ids: HashMap::new(), revision: 0, revision_at_action: 0 };
        let numbering = self.documents.entry(key.clone()).or_insert_with(fresh);
        numbering.revision = pulse.revision;
        snapshot.activity.mutated |= pulse.revision != numbering.revision_at_action;
        snapshot.busy |= pulse.busy;
        snapshot.activity.is_deferring |= pulse.deferring;
        snapshot.activity.prospect = snapshot.activity.prospect.min(pulse.prospect);
        if pulse.busy {
            snapshot.activity.lull =
                snapshot.activity.lull.take().zip(pulse.lull).map(|(own, more)| [own, more].concat());
        }
        snapshot.truncated |= page.truncated;

        for mut node in page.nodes {
            let own_id = node.id;
            node.id = self.number(&key, own_id);
            node.region = node.region.map(|id| self.number(&key, id)).or(setting.region);
            node.row_id = node.row_id.map(|id| self.number(&key, id));
            node.bounds.x = node.bounds.x.saturating_add(setting.x);
            node.bounds.y = node.bounds.y.saturating_add(setting.y);
            node.element.frames.clone_from(&setting.frames);
            if setting.covered && !node.is(NodeState::Covered) {
                node.states.push(NodeState::Covered);
            }
            let inner = children.remove(&own_id).map(|child| (Setting::inside(&node, &child.frame.page), child));
            snapshot.nodes.push(node);
            if let Some((setting, child)) = inner {
                self.splice(child, &setting, snapshot);
            }
        }
        for (selector, ids) in page.matches {
            snapshot.matches.entry(selector).or_default().extend(ids.into_iter().map(|id| self.number(&key, id)));
        }
    }

    fn number(&mut self, document: &str, own_id: NodeId) -> NodeId {
        let ids = &mut self.documents.get_mut(document).expect("the document is being spliced").ids;
        *ids.entry(own_id).or_insert_with(|| {
            self.last_id += 1;
            self.last_id
        })
    }
}

impl Setting {
    fn inside(owner: &Node, content: &Perceived) -> Self {
        let path = Url::parse(&content.url).map(|url| url.path().to_owned()).unwrap_or_default();
        let names = [owner.element.attribute("title"), owner.element.attribute("name")];
        let name = names.into_iter().find(|name| !name.is_empty()).map_or(path, str::to_owned);
        let border = (owner.bounds.width.saturating_sub(content.viewport.width) / 2).max(0);
        Self {
            x: owner.bounds.x.saturating_add(border).saturating_sub(content.viewport.x),
            y: owner.bounds.y.saturating_add(border).saturating_sub(content.viewport.y),
            frames: owner.element.frames.iter().cloned().chain([name]).collect(),
            region: Some(owner.id),
            covered: owner.is(NodeState::Covered),
        }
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
    if let Some(tab) = state.tab().filter(|_| snapshot.dialog.is_some() || snapshot.url.starts_with("chrome-error:")) {
        snapshot.url.clone_from(&tab.url);
    }
}
