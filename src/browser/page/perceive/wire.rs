//! The compact form in which `perceive.js` sends a document: nodes as arrays, and what they share once.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::workflow::{Bounds, Element, Node, NodeId, NodeKind, NodeState, Position};

const KINDS: [NodeKind; 3] = [NodeKind::Control, NodeKind::Text, NodeKind::Region];

/// By bit, in the order of `STATE_NAMES` in `states.js`.
const STATES: [NodeState; 15] = {
    use NodeState::*;
    [
        Checked, Selected, Expanded, Collapsed, Disabled, ReadOnly, Required, Invalid, Focused, Modal, Covered,
        OnHover, Hidden, Scrollable, Error,
    ]
};

const ONE_TEXT: u32 = 1 << STATES.len();

/// One document, without the frames inside it.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(from = "WireDocument")]
pub struct Perceived {
    pub url: String,
    pub title: String,
    pub viewport: Bounds,
    /// The document is past the size limit, so nodes far from the viewport are missing.
    pub truncated: bool,
    pub nodes: Vec<Node>,
    pub matches: BTreeMap<String, Vec<NodeId>>,
    /// The region of each frame, after which its own nodes belong.
    pub frames: Vec<NodeId>,
}

#[derive(Deserialize)]
struct WireDocument {
    url: String,
    title: String,
    viewport: Bounds,
    truncated: bool,
    lists: Vec<Vec<String>>,
    words: Vec<String>,
    nodes: Vec<WireNode>,
    frames: Vec<NodeId>,
    matches: Vec<(String, Vec<NodeId>)>,
}

/// Read from an array, so the order of the fields is the format. `section`, `row` and `options` index `lists`;
/// `role`, `label`, `tag` and `column` index `words`. An id of 0 is none.
#[derive(Deserialize)]
struct WireNode {
    id: NodeId,
    kind: usize,
    role: usize,
    name: String,
    label: usize,
    tag: usize,
    attributes: Option<BTreeMap<String, String>>,
    section: usize,
    row: usize,
    column: usize,
    position: Option<Position>,
    value: Option<String>,
    options: usize,
    states: u32,
    region: NodeId,
    row_id: NodeId,
    bounds: Bounds,
}

impl From<WireDocument> for Perceived {
    fn from(document: WireDocument) -> Self {
        let WireDocument { url, title, viewport, truncated, lists, words, nodes, frames, matches } = document;
        let nodes = nodes.into_iter().map(|node| node.decode(&lists, &words)).collect();
        Self { url, title, viewport, truncated, nodes, matches: matches.into_iter().collect(), frames }
    }
}

impl WireNode {
    fn decode(self, lists: &[Vec<String>], words: &[String]) -> Node {
        let list = |index: usize| lists.get(index).cloned().unwrap_or_default();
        let word = |index: usize| words.get(index).cloned().unwrap_or_default();
        let id = |id: NodeId| (id != 0).then_some(id);
        let states = STATES.into_iter().enumerate().filter(|(bit, _)| self.states >> bit & 1 == 1);
        Node {
            id: self.id,
            kind: KINDS.get(self.kind).copied().unwrap_or_default(),
            states: states.map(|(_, state)| state).collect(),
            element: Element {
                role: word(self.role),
                name: self.name,
                label: word(self.label),
                tag: word(self.tag),
                attributes: self.attributes.unwrap_or_default(),
                section: list(self.section),
                row: list(self.row),
                column: word(self.column),
                position: self.position,
                ..Element::default()
            },
            is_one_text: self.states & ONE_TEXT != 0,
            value: self.value,
            options: list(self.options),
            region: id(self.region),
            row_id: id(self.row_id),
            bounds: self.bounds,
        }
    }
}
