//! An action that remembers nothing but a selector.

use itertools::Itertools;

use super::key::Key;
use super::miss::{Candidate, Miss, MissKind};
use super::verdict::Why;
use crate::format::{ActionType, Values};
use crate::page::{Family, Node, NodeId, NodeKind, NodeState, Page, Snapshot};
use crate::text::fold;

/// In pixels.
const WRAPPER_MARGIN: i32 = 16;

/// The selector's one usable match.
pub fn only_match(page: &Snapshot, selector: &str, action_type: ActionType) -> Result<NodeId, Miss> {
    match usable_matches(page, selector, action_type)?.as_slice() {
        [node] => Ok(node.id),
        several => Err(Miss::ambiguous(several)),
    }
}

/// The matches that a person could act on, in reading order; at least one.
pub fn usable_matches<'a>(page: &'a Snapshot, selector: &str, action_type: ActionType) -> Result<Vec<&'a Node>, Miss> {
    let ids: std::collections::HashSet<_> = page.matches.get(selector).into_iter().flatten().collect();
    let matches = page.nodes.iter().filter(|node| ids.contains(&node.id));
    let matches: Vec<_> =
        matches.map(|node| wrapped(node, page, action_type).unwrap_or(node)).unique_by(|node| node.id).collect();
    // A file input is usually hidden under a styled button.
    let mut shown: Vec<_> = matches.iter().copied().filter(|node| !node.is(NodeState::Hidden)).collect();
    if shown.is_empty() && action_type == ActionType::Upload {
        shown.clone_from(&matches);
    }
    if let Some(text) = selector.strip_prefix("text/").map(fold)
        && shown.iter().any(|node| fold(&node.element.name) == text)
    {
        shown.retain(|node| fold(&node.element.name) == text);
    }
    let only_looks = action_type.is_passive();
    match shown.first().copied() {
        None => {
            let candidates = matches.first().map(|node| Candidate::new(node, "it is not displayed"));
            Err(Miss::new(MissKind::Absent, candidates.into_iter().collect()))
        }
        Some(first) if shown.iter().all(|node| node.is(NodeState::Covered)) && !only_looks => Err(Miss::covered(first)),
        Some(_) if shown.iter().all(|node| node.is(NodeState::Covered)) => Ok(shown),
        Some(_) => Ok(shown.into_iter().filter(|node| !node.is(NodeState::Covered)).collect()),
    }
}

/// The control that a wrapper or a shadow host stands for: its only field, or, for a click, all that it shows.
fn wrapped<'a>(wrapper: &Node, page: &'a Snapshot, action_type: ActionType) -> Option<&'a Node> {
    if wrapper.kind != NodeKind::Region || wrapper.element.role != "group" {
        return None;
    }
    let inside = Page::new(page).within(wrapper.id).filter(|node| node.kind != NodeKind::Region).collect_vec();
    let only = |wanted: fn(&&Node) -> bool| inside.iter().copied().filter(wanted).exactly_one().ok();
    match action_type {
        ActionType::Type | ActionType::Select | ActionType::Press => {
            only(|node| node.element.family() == Family::Field)
        }
        ActionType::Check | ActionType::Uncheck => only(|node| node.element.family() == Family::Toggle),
        ActionType::Click => only(|node| node.kind == NodeKind::Control).filter(|control| {
            // A button stands in for its wrapper only if it fills it, since a click beside it may do something else.
            let fills_it = wrapper.bounds.width <= control.bounds.width + WRAPPER_MARGIN;
            (fills_it || control.element.family().takes_entries())
                && inside.iter().all(|node| node.id == control.id || node.element.name == control.element.caption())
        }),
        _ => None,
    }
}

/// A selector finds a text within longer ones, but a parameter in it means the whole of a name.
pub fn check_whole(selector: &str, values: &Values, node: NodeId, page: &Snapshot) -> Result<(), Miss> {
    let key = selector.strip_prefix("text/").and_then(|text| Key::bound(text, values));
    let (Some(key), Some(node)) = (key, page.node(node)) else { return Ok(()) };
    let page = Page::new(page);
    if key.in_own_text(node, &page).or_else(|| key.in_row(node, &page)).is_some() {
        return Ok(());
    }
    Err(Miss::absent(None, vec![(node, Why::LacksKey(key.text()))]))
}
