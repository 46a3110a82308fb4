//! What differs between two states of a page, in plain sentences.

use std::collections::HashMap;

use itertools::Itertools;

use super::lines::{role_of, state_word};
use super::{address, is_shown, name_of, quoted};
use crate::page::{Node, NodeKind, NodeState, Snapshot};

const MAX_NAMED: usize = 4;
const MAX_NAME_LENGTH: usize = 80;
const TOLD_STATES: [NodeState; 5] =
    [NodeState::Checked, NodeState::Selected, NodeState::Expanded, NodeState::Disabled, NodeState::Invalid];

pub fn changes(before: &Snapshot, after: &Snapshot) -> Vec<String> {
    sentences(before, after, listing)
}

/// For the view, which counts what is gone: named there, it would seem to be still on the page.
pub fn summary(before: &Snapshot, after: &Snapshot) -> String {
    let count = |gone: &[&Node]| format!("{} element{}", gone.len(), if gone.len() == 1 { "" } else { "s" });
    let sentences = sentences(before, after, count);
    if sentences.is_empty() { "nothing that the page shows.".to_owned() } else { sentences.join(" ") }
}

fn sentences(before: &Snapshot, after: &Snapshot, tell_gone: impl Fn(&[&Node]) -> String) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(dialog) = &after.dialog {
        return vec![format!("The browser asks {}.", quoted(&dialog.message, MAX_NAME_LENGTH))];
    }
    if after.tabs.len() != before.tabs.len() && !before.tabs.is_empty() {
        sentences.push(format!("A tab {}.", if after.tabs.len() > before.tabs.len() { "opened" } else { "closed" }));
    }
    if before.url != after.url {
        sentences.push(format!("Went to {}.", address(&after.url)));
    }
    if before.dialog.is_some() {
        sentences.push("The browser's dialog was answered.".to_owned());
        return sentences;
    }
    let appeared = only_in(after, before);
    let gone = only_in(before, after);
    let (errors, appeared): (Vec<&Node>, Vec<&Node>) = appeared.iter().partition(|node| node.is(NodeState::Error));
    if !errors.is_empty() {
        sentences.push(format!("Error shown: {}.", listing(&errors)));
    }
    if let Some(dialog) = appeared.iter().find(|node| is_dialog(node)) {
        sentences.push(format!("Opened {}.", mention(dialog)));
        return sentences;
    }
    if gone.iter().any(|node| is_dialog(node)) {
        sentences.push("A dialog closed.".to_owned());
    }
    sentences.extend(altered(before, after).take(MAX_NAMED));
    let is_another_page = before.url != after.url && after.activity.loaded;
    let [appeared, gone] = [appeared, gone].map(|mut nodes| {
        nodes.retain(|node| !is_another_page && node.kind != NodeKind::Region && !name_of(node).is_empty());
        // A message says more than the controls that came with it.
        nodes.sort_by_key(|node| node.kind != NodeKind::Text);
        nodes
    });
    if !appeared.is_empty() {
        sentences.push(format!("New: {}.", listing(&appeared)));
    }
    if !gone.is_empty() {
        sentences.push(format!("Gone: {}.", tell_gone(&gone)));
    }
    sentences
}

fn is_dialog(node: &Node) -> bool {
    node.kind == NodeKind::Region && node.element.role.ends_with("dialog")
}

/// Compared by what they show, since a page that draws itself again gives its nodes new ids.
fn only_in<'a>(page: &'a Snapshot, other: &'a Snapshot) -> Vec<&'a Node> {
    let identity = |node: &'a Node| (node.element.role.as_str(), name_of(node));
    let mut counts = other.nodes.iter().filter(|node| !node.is(NodeState::Hidden)).map(identity).counts();
    let is_unmatched = |node: &&'a Node| match counts.get_mut(&identity(node)) {
        Some(count) if *count > 0 => {
            *count -= 1;
            false
        }
        _ => true,
    };
    page.nodes
        .iter()
        .filter(|node| !node.is(NodeState::Hidden))
        .filter(is_unmatched)
        .filter(|node| is_shown(node))
        .collect()
}

fn altered<'a>(before: &'a Snapshot, after: &'a Snapshot) -> impl Iterator<Item = String> {
    let is_control = |node: &&Node| node.kind == NodeKind::Control;
    let old: HashMap<_, _> = before.nodes.iter().filter(is_control).map(|node| (node.id, node)).collect();
    after.nodes.iter().filter(is_control).filter(|node| is_shown(node)).filter_map(move |node| {
        let old = old.get(&node.id)?;
        let change = match node.value.as_deref().unwrap_or_default() {
            value if value == old.value.as_deref().unwrap_or_default() => {
                let state = TOLD_STATES.into_iter().find(|&state| node.is(state) != old.is(state))?;
                format!("is {} {}", if node.is(state) { "now" } else { "no longer" }, state_word(state))
            }
            "" => "is now empty".to_owned(),
            value => format!("now holds {}", quoted(value, MAX_NAME_LENGTH)),
        };
        Some(format!("The {} {change}.", mention(node)))
    })
}

fn mention(node: &Node) -> String {
    format!("{} {}", role_of(node), quoted(name_of(node), MAX_NAME_LENGTH))
}

fn listing(nodes: &[&Node]) -> String {
    let named = nodes.iter().take(MAX_NAMED).map(|node| mention(node)).join(", ");
    if nodes.len() > MAX_NAMED { format!("{named} and {} more", nodes.len() - MAX_NAMED) } else { named }
}
