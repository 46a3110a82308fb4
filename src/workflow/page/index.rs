//! A snapshot, indexed for the questions that are asked of it.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::iter::successors;

use super::{Node, NodeId, NodeKind, NodeState, Snapshot};
use crate::text::fold;

/// How many rows are read to learn what a list's layout puts around its data.
const ROWS_SAMPLED: usize = 12;

const MOST_TEXTS_OF_A_QUESTION: usize = 4;

pub struct Page<'a> {
    pub nodes: &'a [Node],
    regions: HashMap<NodeId, &'a Node>,
    rows: OnceCell<BTreeMap<NodeId, Vec<&'a Node>>>,
    sections: OnceCell<HashSet<&'a str>>,
    places: OnceCell<HashMap<NodeId, usize>>,
}

impl<'a> Page<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        let regions = snapshot.nodes.iter().filter(|node| node.kind == NodeKind::Region);
        Self {
            nodes: &snapshot.nodes,
            regions: regions.map(|region| (region.id, region)).collect(),
            rows: OnceCell::new(),
            sections: OnceCell::new(),
            places: OnceCell::new(),
        }
    }

    /// The regions around a node, innermost first.
    pub fn regions_of(&self, node: &Node) -> impl Iterator<Item = &'a Node> + use<'a, '_> {
        let region = |id: Option<NodeId>| self.regions.get(&id?).copied();
        successors(region(node.region), move |inner| region(inner.region)).take(self.regions.len())
    }

    pub fn dialog_of(&self, node: &Node) -> Option<&'a Node> {
        self.regions_of(node).find(|region| region.is(NodeState::Modal) || region.element.role.ends_with("dialog"))
    }

    /// What the dialog around a node asks, if it is no more than a question.
    pub fn question_around(&self, node: &Node) -> Option<String> {
        let parts: Vec<_> = self.within(self.dialog_of(node)?.id).collect();
        let texts: Vec<_> =
            parts.iter().filter(|part| part.kind == NodeKind::Text).map(|part| part.element.name.as_str()).collect();
        let is_plain = |part: &&Node| !part.element.family().takes_entries() && part.element.row.len() <= 1;
        ((1..=MOST_TEXTS_OF_A_QUESTION).contains(&texts.len()) && parts.iter().all(is_plain)).then(|| texts.join(" "))
    }

    /// Whether the markup presents a text as a message: in an alert, a status or a toast.
    pub fn announces(&self, node: &Node) -> bool {
        node.kind == NodeKind::Text
            && self.regions_of(node).take(2).any(|region| ["alert", "status"].contains(&region.element.role.as_str()))
    }

    pub fn within(&self, region: NodeId) -> impl Iterator<Item = &'a Node> {
        self.nodes.iter().filter(move |node| self.regions_of(node).any(|around| around.id == region))
    }

    /// Every node of the repeated item that holds this one.
    pub fn row_of(&self, node: &Node) -> &[&'a Node] {
        node.row_id.and_then(|id| self.rows().get(&id)).map_or(&[], Vec::as_slice)
    }

    /// What precedes a node, nearest first.
    pub fn before(&self, node: &Node) -> impl Iterator<Item = &'a Node> + use<'a> {
        let places =
            self.places.get_or_init(|| self.nodes.iter().enumerate().map(|(at, node)| (node.id, at)).collect());
        self.nodes[..places.get(&node.id).copied().unwrap_or(0)].iter().rev()
    }

    pub fn has_section(&self, title: &str) -> bool {
        let titles = || self.nodes.iter().flat_map(|node| &node.element.section).map(String::as_str).collect();
        self.sections.get_or_init(titles).contains(title)
    }

    pub fn has_other_rows(&self, node: &Node) -> bool {
        self.other_rows(node).next().is_some()
    }

    /// Whether there are rows beside this node's and all show the mark as well, which makes it layout and not data.
    pub fn other_rows_show(&self, mark: &str, node: &Node) -> bool {
        let shows =
            |other: &Node| other.element.row.iter().chain([&other.element.name]).any(|text| fold(text).contains(mark));
        self.has_other_rows(node) && self.other_rows(node).take(ROWS_SAMPLED).all(shows)
    }

    /// The node's counterpart in each other row of its list.
    fn other_rows(&self, node: &Node) -> impl Iterator<Item = &'a Node> {
        let is_counterpart = move |other: &&Node| {
            other.row_id != node.row_id && other.region == node.region && other.element.role == node.element.role
        };
        let rows = self.rows().values().take(if node.row_id.is_some() { usize::MAX } else { 0 });
        rows.filter_map(move |row| row.iter().copied().find(is_counterpart))
    }

    fn rows(&self) -> &BTreeMap<NodeId, Vec<&'a Node>> {
        self.rows.get_or_init(|| {
            let mut rows = BTreeMap::<_, Vec<_>>::new();
            for (id, node) in self.nodes.iter().filter_map(|node| Some((node.row_id?, node))) {
                rows.entry(id).or_default().push(node);
            }
            rows
        })
    }
}
