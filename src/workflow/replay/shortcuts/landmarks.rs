//! What a page shows apart from its data, kept as hashes, by which a shortcut knows that it has arrived.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::address::Texts;
use crate::page::{Node, NodeKind, NodeState, Snapshot};

/// The states by which a page shows a choice that was made in it.
const CHOICES: [NodeState; 3] = [NodeState::Checked, NodeState::Selected, NodeState::Covered];

#[derive(Debug, Clone, Default)]
pub struct Landmarks {
    /// What every run saw, each with the parameters that it showed.
    always: HashSet<(u64, Vec<String>)>,
    /// The filled fields, the choices and the columns with rows that any run saw.
    ever: HashSet<u64>,
    /// All that the first run saw outside of tables, until another run sees something else.
    constant_text: Option<u64>,
}

impl Landmarks {
    pub fn of(page: &Snapshot, entered: &Texts) -> Self {
        let fixtures = page.shown().filter(|node| !is_data(node));
        let outside_tables =
            page.shown().filter(|node| node.kind != NodeKind::Region && node.element.column.is_empty());
        Self {
            always: fixtures.map(|node| landmark(node, entered)).collect(),
            ever: page.shown().filter_map(outline).collect(),
            constant_text: Some(hash(outside_tables.map(|node| landmark(node, entered)).collect::<Vec<_>>())),
        }
    }

    /// Returns whether the other page differed.
    pub fn merge(&mut self, other: Self) -> bool {
        let sizes = (self.always.len(), self.ever.len());
        self.always.retain(|landmark| other.always.contains(landmark));
        self.ever.extend(other.ever);
        self.constant_text.take_if(|own| Some(*own) != other.constant_text);
        sizes != (self.always.len(), self.ever.len())
    }

    /// Whether every run saw the same here, but for the rows of tables.
    pub fn are_constant(&self) -> bool {
        self.constant_text.is_some()
    }

    /// Whether the page says which value of this parameter it is about.
    pub fn show(&self, name: &str) -> bool {
        self.always.iter().any(|(_, names)| names.iter().any(|own| own == name))
    }

    pub fn are_all_in(&self, page: &Snapshot, entered: &Texts) -> bool {
        !self.always.is_empty() && self.always.is_subset(&Self::of(page, entered).always)
    }

    /// Whether the page has a filled field, a choice or a list that no run saw here.
    pub fn are_exceeded_by(&self, page: &Snapshot) -> bool {
        page.shown().filter_map(outline).any(|outline| !self.ever.contains(&outline))
    }
}

fn is_data(node: &Node) -> bool {
    let element = &node.element;
    node.row_id.is_some() && element.role != "columnheader" && (!element.column.is_empty() || element.row.len() > 1)
}

fn landmark(node: &Node, entered: &Texts) -> (u64, Vec<String>) {
    let mut texts = [node.element.name.clone(), node.value.clone().unwrap_or_default()];
    let mut names = Vec::new();
    for (name, value) in entered {
        if texts.iter().any(|text| text.contains(value)) {
            texts = texts.map(|text| text.replace(value, name));
            names.push(name.clone());
        }
    }
    (hash((&node.element.role, texts, CHOICES.map(|state| node.is(state)))), names)
}

/// Of a field that is filled, a choice that is made, or a table's cell. Leaves out what it says.
fn outline(node: &Node) -> Option<u64> {
    let (element, choices) = (&node.element, CHOICES.map(|state| node.is(state)));
    let is_filled = node.kind == NodeKind::Control && node.value.as_ref().is_some_and(|value| !value.is_empty());
    let field = if is_filled { element.attribute("name").replace(char::is_numeric, "") } else { String::new() };
    let is_telling =
        is_filled || node.is(NodeState::Checked) || node.is(NodeState::Selected) || !element.column.is_empty();
    is_telling.then(|| hash((&element.role, &element.column, field, is_filled, choices)))
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
