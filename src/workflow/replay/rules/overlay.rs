//! What an overlay asks, and the plainest way out of it.

use itertools::Itertools;

use crate::error::ErrorCode;
use crate::lexicon::{List, Meaning, Notice, Voice};
use crate::page::{Family, Node, NodeId, NodeKind, NodeState, Page, Snapshot};
use crate::proof::Change;
use crate::replay::refusal::Refusal;
use crate::replay::state::State;
use crate::text::fold;

pub const CLOSING: &str = "Close something that the demonstration did not have";
const LONGEST_NAME: usize = 120;

/// The last step opened a dialog that wants it confirmed. Closing that would quietly undo the step.
pub fn unanswered_question(state: &State, page: &Snapshot) -> Option<Refusal> {
    let last = state.progress.last.as_ref()?;
    let action = &state.plan.actions[last.cursor.step];
    let change = Change::between(&last.before, page);
    let overlay = change.new_overlay()?;
    let is_demonstrated = action.expect.as_ref().is_none_or(|expect| expect.opens_overlay);
    if is_demonstrated
        || !action.action_type.traits().may_write
        || page.activity.loaded
        || state.verification(last, &change).is_proven()
    {
        return None;
    }
    let pressed = last.node.and_then(|node| last.before.node(node));
    let verbs = pressed.map(|node| Meaning::of(&node.element.name, Voice::Command).verbs()).unwrap_or_default();
    let index = Page::new(page);
    let confirms = |node: &Node| match node.kind {
        NodeKind::Control => {
            List::Confirming.occurs_in(&node.element.name)
                || (!verbs.is_empty() && verbs.is_within(&Meaning::of(&node.element.name, Voice::Command)))
        }
        _ => Notice::of(&node.element.name) == Some(Notice::Question) && List::Confirming.occurs_in(&node.element.name),
    };
    let message = format!("it opened {}, which asks for a confirmation that was never demonstrated", name(page)?);
    index.within(overlay.id).any(confirms).then(|| Refusal::new(last.cursor.step, ErrorCode::UnexpectedDialog, message))
}

/// Such as `the dialog "Try our newsletter"`.
pub fn name(page: &Snapshot) -> Option<String> {
    let overlay = topmost(page)?;
    let title = Some(overlay.element.name.clone()).filter(|title| !title.is_empty());
    let text: String = title.unwrap_or_else(|| text_in(page, overlay)).chars().take(LONGEST_NAME).collect();
    let id = overlay.element.attribute("id");
    Some(match (text.is_empty(), id.is_empty()) {
        (false, _) => format!("the dialog \"{text}\""),
        (true, false) => format!("the overlay #{id}"),
        (true, true) => "an overlay with no text".to_owned(),
    })
}

/// Whether a node is a way out of the overlay on top.
pub fn closes(page: &Snapshot, node: Option<NodeId>) -> bool {
    topmost(page).and_then(|overlay| way_out(page, overlay)).is_some_and(|way| Some(way.id) == node)
}

pub fn topmost(page: &Snapshot) -> Option<&Node> {
    page.nodes.iter().rfind(|node| node.is(NodeState::Modal) && !node.is(NodeState::Covered))
}

pub fn text_in(page: &Snapshot, overlay: &Node) -> String {
    Page::new(page)
        .within(overlay.id)
        .filter(|node| node.kind == NodeKind::Text)
        .map(|node| &node.element.name)
        .join(" ")
}

pub fn way_out<'a>(page: &'a Snapshot, overlay: &Node) -> Option<&'a Node> {
    plainest_way_out(&Page::new(page).within(overlay.id).collect_vec())
}

/// Among the nodes of one overlay.
pub fn plainest_way_out<'a>(nodes: &[&'a Node]) -> Option<&'a Node> {
    let text = fold(&nodes.iter().filter(|node| node.kind == NodeKind::Text).map(|node| &node.element.name).join(" "));
    let asks_consent = List::Consent.occurs_in(&text);
    let closing_agrees = asks_consent && List::ClosingAgrees.occurs_in(&text);
    let rank = |node: &Node| {
        let name = plain_name(node);
        let meaning = match name.is_empty() {
            true => Meaning::of_identifiers(
                ["id", "class"].map(|attribute| node.element.attribute(attribute)),
                Voice::Command,
            )
            .verbs(),
            false => Meaning::of(&name, Voice::Command).except(&List::OverlayNames.phrases().collect_vec()),
        };
        match name.as_str() {
            _ if meaning.says_only(&["close", "cross"]) => (!closing_agrees).then_some(0),
            name if List::Declines.has(name) => Some(1),
            _ if meaning.says_only(&["reject"]) && List::Cookies.occurs_in(&text) => Some(1),
            name => (List::Acknowledgements.has(name) && !asks_consent).then_some(2),
        }
    };
    let controls = nodes.iter().filter(|node| {
        node.element.family() == Family::Command && !node.is(NodeState::Disabled) && !node.is(NodeState::Hidden)
    });
    controls.filter_map(|node| Some((rank(node)?, *node))).min_by_key(|(rank, _)| *rank).map(|(_, node)| node)
}

pub fn plain_name(node: &Node) -> String {
    fold(&node.element.name).replace([',', '.', '!'], "").split(' ').filter(|word| !List::Cookies.has(word)).join(" ")
}
