//! Joins the frames of a tab into one snapshot, and remembers where each node came from.

use std::collections::HashMap;
use std::time::Duration;

use serde::Deserialize;
use url::Url;

use super::page::perceive::Perceived;
use super::state::{Document, State};
use crate::workflow::{Node, NodeId, NodeState, Page, Prospect, Snapshot};

const MAX_NOTICES: usize = 20;
/// A frame that takes longer is left out, so that a hung advert does not hang the run.
pub const FRAME_PATIENCE: Duration = Duration::from_secs(5);

/// An element, by the id that its own document knows it by.
#[derive(Debug, Clone)]
pub struct Place {
    pub document: Document,
    pub id: NodeId,
}

#[derive(Clone, Deserialize)]
pub struct Pulse {
    pub busy: bool,
    /// The action has set a long timer, which has not fired.
    pub deferring: bool,
    pub lull: Option<Vec<String>>,
    pub prospect: Prospect,
    /// Goes up with every change to the DOM.
    pub revision: u64,
}

/// What the session has seen. Each document numbers its own nodes; here they get ids that are unique and short.
#[derive(Default)]
pub struct Sight {
    documents: HashMap<String, Numbering>,
    last_id: NodeId,
    /// The element that holds each frame, by frame id.
    pub owners: HashMap<String, Place>,
    /// The state's version when the last snapshot began.
    pub version: u64,
    pub url: String,
    pub title: String,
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
