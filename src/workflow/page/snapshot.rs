//! One state of the browser, as data.

use std::collections::BTreeMap;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Activity, Element};
use crate::json::is_default;

/// Names one element for as long as its document lives. Never reused within a run.
pub type NodeId = u32;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Snapshot {
    pub url: String,
    pub title: String,
    /// The part of the page that is scrolled into view.
    pub viewport: Bounds,
    /// What every frame of the current tab shows, in reading order.
    pub nodes: Vec<Node>,
    /// The page is past the size limit, so nodes far from the viewport are missing.
    pub truncated: bool,
    /// For each selector that was asked for, the nodes that it matches.
    pub matches: BTreeMap<String, Vec<NodeId>>,
    /// An open `alert`, `confirm` or `prompt`. The page cannot be read until it is answered.
    pub dialog: Option<NativeDialog>,
    pub tabs: Vec<Tab>,
    /// The page is still loading, or still reacting to the last action.
    pub busy: bool,
    pub activity: Activity,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Node {
    pub id: NodeId,
    pub kind: NodeKind,
    pub element: Element,
    /// Its name is a single run of text, with no badge or other part.
    #[serde(skip_serializing_if = "is_default")]
    pub is_one_text: bool,
    /// What a field holds or a select has chosen. Never a password's characters.
    #[serde(skip_serializing_if = "is_default")]
    pub value: Option<String>,
    /// A select's option labels.
    #[serde(skip_serializing_if = "is_default")]
    pub options: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub states: Vec<NodeState>,
    /// The nearest region that holds it.
    #[serde(skip_serializing_if = "is_default")]
    pub region: Option<NodeId>,
    /// Equal for all nodes of one repeated item.
    #[serde(skip_serializing_if = "is_default")]
    pub row_id: Option<NodeId>,
    pub bounds: Bounds,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NodeKind {
    /// Takes input.
    #[default]
    Control,
    /// A run of text: a heading, a cell, a paragraph, a message.
    Text,
    /// Holds other nodes: a dialog or overlay, an alert, a table, a list, a scrolling area, a frame.
    Region,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NodeState {
    Checked,
    Selected,
    Expanded,
    Collapsed,
    Disabled,
    ReadOnly,
    Required,
    Invalid,
    Focused,
    /// A region that blocks the rest of the page.
    Modal,
    /// Lies under a modal.
    Covered,
    /// Shows only while the pointer is over its row or menu.
    OnHover,
    /// Not displayed; listed only because a selector matched it.
    Hidden,
    /// A region with more to scroll to.
    Scrollable,
    /// A text that the page presents as an error.
    Error,
}

/// In CSS pixels of the full-page screenshot.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Bounds {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct NativeDialog {
    /// `alert`, `confirm`, `prompt` or `beforeunload`.
    pub kind: String,
    pub message: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tab {
    pub url: String,
    pub current: bool,
}

impl Snapshot {
    pub fn node(&self, id: NodeId) -> Option<&Node> {
        self.nodes.iter().find(|node| node.id == id)
    }

    /// Texts and controls, without those that are listed only because a selector asked for them.
    pub fn shown(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| !node.is(NodeState::Hidden) && node.kind != NodeKind::Region)
    }

    /// A node of an earlier snapshot, or the only one that the page has drawn in its place.
    pub fn counterpart(&self, earlier: &Node) -> Option<&Node> {
        fn marks(node: &Node) -> [&str; 4] {
            let element = &node.element;
            [&element.role, element.caption(), element.attribute("name"), element.attribute("id")]
        }
        let is_alike = |node: &&Node| marks(node) == marks(earlier) && node.element.section == earlier.element.section;
        self.node(earlier.id).or_else(|| self.shown().filter(is_alike).exactly_one().ok())
    }

    pub fn asks_for_password(&self) -> bool {
        self.shown().any(|node| node.element.is_password())
    }
}

impl Bounds {
    pub fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }
}

impl Node {
    pub fn is(&self, state: NodeState) -> bool {
        self.states.contains(&state)
    }

    /// Whether it is a text outside any row of several cells. Such a cell is a record's data, whatever it says.
    pub fn may_be_a_message(&self) -> bool {
        self.kind == NodeKind::Text && self.element.row.len() <= 1
    }

    pub fn is_error(&self) -> bool {
        self.is(NodeState::Error)
    }
}
