//! Why no element was chosen, in words for a refusal.

use std::fmt;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fingerprint::Fingerprint;
use super::verdict::Why;
use crate::page::{Element, Node, NodeId};

const CANDIDATES_LISTED: usize = 5;
const LONGEST_QUOTE: usize = 80;

#[derive(Debug, Clone, PartialEq)]
pub struct Miss {
    pub kind: MissKind,
    /// Some row shows the key, but under another heading.
    pub has_misplaced_key: bool,
    /// The list whose rows have such elements for other keys.
    pub list: Option<NodeId>,
    /// The nearest first.
    pub candidates: Vec<Candidate>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MissKind {
    Absent,
    /// Other rows have the element, but no row holds the key.
    RowAbsent,
    Ambiguous,
    /// It is there, under an overlay.
    Covered,
}

/// An element that was considered for a step and not taken.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Candidate {
    /// Its id in the run's observation.
    pub element_id: NodeId,
    pub description: String,
    /// Why it fell short.
    pub why: String,
}

impl Candidate {
    pub(super) fn new(node: &Node, why: impl Into<String>) -> Self {
        Self { element_id: node.id, description: describe(&node.element), why: why.into() }
    }
}

impl Miss {
    pub fn new(kind: MissKind, candidates: Vec<Candidate>) -> Self {
        Self { kind, candidates, has_misplaced_key: false, list: None }
    }

    /// `fingerprint` decides only the order of the candidates.
    pub(super) fn absent(fingerprint: Option<&Fingerprint>, others: Vec<(&Node, Why)>) -> Self {
        let lacks_key =
            |(node, why): &(&Node, Why)| node.row_id.is_some() && matches!(why, Why::LacksKey(_) | Why::OtherColumn(_));
        let kind = if others.iter().any(lacks_key) { MissKind::RowAbsent } else { MissKind::Absent };
        let has_misplaced_key = others.iter().any(|(_, why)| matches!(why, Why::OtherColumn(_)));
        let is_its_kind = |node: &Node| {
            fingerprint.is_some_and(|fingerprint| {
                fingerprint.element.role == node.element.role && fingerprint.element.column == node.element.column
            })
        };
        let in_rows = others.iter().filter(|other| lacks_key(other)).map(|(node, _)| (is_its_kind(node), node.region));
        let sizes = in_rows.counts().into_iter().map(|((is_its_kind, list), size)| (is_its_kind, size, list));
        let list = sizes.max().and_then(|(.., list)| list);
        let nearness = |(node, why): &(&Node, Why)| {
            let element = &node.element;
            let is_alike = fingerprint.map(|fingerprint| {
                (
                    fingerprint.name.matches(&element.name),
                    fingerprint.shares_identifier(node),
                    is_its_kind(node),
                    fingerprint.element.role == element.role,
                )
            });
            let holds_part = matches!(why, Why::LacksKey(key) if element.row.iter().chain([&element.name]).any(|text| text.contains(key)));
            (*why > Why::Opposed, holds_part, is_alike, why.clone())
        };
        let others = others.into_iter().filter(|(_, why)| *why != Why::OtherKind);
        let nearest = others.sorted_by_cached_key(|other| std::cmp::Reverse(nearness(other))).take(CANDIDATES_LISTED);
        Self {
            kind,
            has_misplaced_key,
            list,
            candidates: nearest.map(|(node, why)| Candidate::new(node, explain(&why))).collect(),
        }
    }

    pub(super) fn ambiguous(nodes: &[&Node]) -> Self {
        let why = match nodes {
            [_] => "it had twins in the demonstration, and nothing says which of them is left",
            _ => "another element fits as well",
        };
        let candidates = nodes.iter().take(CANDIDATES_LISTED).map(|node| Candidate::new(node, why));
        Self::new(MissKind::Ambiguous, candidates.collect())
    }

    pub(super) fn covered(node: &Node) -> Self {
        Self::new(MissKind::Covered, vec![Candidate::new(node, "an overlay covers it")])
    }
}

impl fmt::Display for Miss {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let listed =
            self.candidates.iter().map(|near| format!("[{}] {}: {}", near.element_id, near.description, near.why));
        let lead = match self.kind {
            MissKind::Absent | MissKind::RowAbsent => "no usable element matches",
            MissKind::Ambiguous => "more than one element matches",
            MissKind::Covered => "the element is covered",
        };
        write!(formatter, "{}", [lead.to_owned()].into_iter().chain(listed).join("; "))
    }
}

fn explain(why: &Why) -> String {
    match why {
        Why::LacksKey(key) => return format!("it does not hold \"{key}\" as a whole"),
        Why::OtherColumn(key) => return format!("its row shows \"{key}\" only in another column"),
        Why::OtherKind => "it is another kind of element",
        Why::Opposed => "its wording means something else",
        Why::Unprovable => "it may be the same, but no request would prove that",
        Why::OtherPlace => "it belongs to another part of the page",
        Why::LookAlike => "it was a different element in the demonstration",
        Why::TooLittle => "it has too little in common with what was demonstrated",
        Why::RolledBack => "a heal that chose it was rolled back",
    }
    .to_owned()
}

/// Such as `button "Delete" in the row "Ann Lee | Gold" under "Customers"`.
pub fn describe(element: &Element) -> String {
    let quote = |text: &str| {
        let kept: String = text.chars().take(LONGEST_QUOTE).collect();
        format!("\"{kept}{}\"", if kept.len() < text.len() { "…" } else { "" })
    };
    let is_telling = |text: &&String| !text.is_empty() && *text != crate::format::template::WILDCARD;
    let row = element.row.iter().filter(is_telling).join(" | ");
    let parts = [
        ("", Some(&element.name)),
        ("labelled ", Some(&element.label).filter(|label| **label != element.name)),
        ("in the column ", Some(&element.column)),
        ("in the row ", Some(&row).filter(|row| **row != element.name)),
        ("under ", element.section.last()),
    ];
    let parts = parts.into_iter().filter_map(|(lead, text)| Some(format!("{lead}{}", quote(text.filter(is_telling)?))));
    [element.role.clone()].into_iter().chain(parts).join(" ")
}
