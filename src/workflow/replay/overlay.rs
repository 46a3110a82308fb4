//! Overlays that the demonstration did not have.

use itertools::Itertools;

use super::decide::Moment;
use super::{Next, Purpose, Refusal, Replay};
use crate::workflow::lexicon::{List, Meaning, Notice, Voice};
use crate::workflow::matching::{Miss, MissKind};
use crate::workflow::proof::Change;
use crate::workflow::template::fold;
use crate::workflow::{Action, ActionType, Family, Node, NodeId, NodeKind, NodeState, Page, Snapshot};

/// For one step; an overlay that keeps coming back is named instead.
pub(super) const MOST_CLOSINGS: usize = 4;
pub(super) const CLOSING: &str = "Close something that the demonstration did not have";
const LONGEST_NAME: usize = 120;
const LARGEST_POPUP: usize = 10;

impl Replay {
    pub(super) fn close_overlay(&self, miss: &Miss, moment: Moment) -> Option<Next> {
        let page = moment.page;
        let overlay = topmost(page).filter(|_| self.progress.overlays_closed < MOST_CLOSINGS)?;
        let action = &self.course.actions[self.progress.cursor.step];
        let is_demonstrated = action.elements.iter().any(|look| look.in_dialog)
            || self.progress.last.as_ref().is_some_and(|last| {
                self.course.actions[last.cursor.step].expect.as_ref().is_some_and(|expect| expect.opens_overlay)
            });
        if miss.kind != MissKind::Covered && (is_demonstrated || action.elements.is_empty()) {
            return None;
        }
        if let Some(refusal) = self.unanswered_question(page) {
            return Some(refusal.into());
        }
        let node = way_out(page, overlay)?;
        Some(self.detour(Purpose::Closing, Action::new(ActionType::Click, None, None), Some(node.id), CLOSING, page))
    }

    /// Something in the way that does not block the whole page: a banner, or a popup that disables a form.
    pub(super) fn close_banner(&self, page: &Snapshot, before_trying: Option<&Snapshot>) -> Option<Next> {
        let index = Page::new(page);
        let is_banner = |node: &&Node| {
            node.element.role.ends_with("dialog") && node.kind == NodeKind::Region && !node.is(NodeState::Modal)
        };
        let in_dialog = || page.nodes.iter().filter(is_banner).find_map(|banner| way_out(page, banner));
        let in_popup = || {
            let mut earlier = before_trying.into_iter().chain(self.progress.last.as_ref().map(|last| &*last.before));
            earlier.find_map(|before| {
                let appeared = Change::between(before, page).appeared;
                let asks = appeared.iter().any(|node| Notice::of(&node.element.name) == Some(Notice::Question));
                plainest_way_out(&appeared).filter(|_| asks && appeared.len() <= LARGEST_POPUP)
            })
        };
        let declines = || {
            let is_plain = |node: &&Node| {
                node.kind == NodeKind::Control && node.row_id.is_none() && index.dialog_of(node).is_none()
            };
            let mentions_cookies = page.nodes.iter().any(|node| List::Cookies.occurs_in(&node.element.name));
            // Outside any overlay, a "Skip" or a "Later" may be the form's own.
            let refuses = |node: &&Node| {
                let (name, meaning) = (plain_name(node), Meaning::of(&node.element.name, Voice::Command));
                List::Declines.has(&name)
                    && !meaning.says("skip")
                    && (mentions_cookies || List::Negations.occurs_in(&name))
            };
            page.nodes.iter().filter(is_plain).find(refuses)
        };
        let is_demonstrated = self.course.actions[self.progress.cursor.step].elements.iter().any(|look| look.in_dialog);
        if is_demonstrated || self.progress.overlays_closed >= MOST_CLOSINGS {
            return None;
        }
        let node = in_dialog().or_else(in_popup).or_else(declines)?;
        Some(self.detour(Purpose::Closing, Action::new(ActionType::Click, None, None), Some(node.id), CLOSING, page))
    }

    /// The last step opened a dialog that wants it confirmed. Closing that would quietly undo the step.
    pub(super) fn unanswered_question(&self, page: &Snapshot) -> Option<Refusal> {
        let last = self.progress.last.as_ref()?;
        let action = &self.course.actions[last.cursor.step];
        let change = Change::between(&last.before, page);
        let overlay = change.new_overlay()?;
        let is_demonstrated = action.expect.as_ref().is_none_or(|expect| expect.opens_overlay);
        if is_demonstrated
            || !action.action_type.traits().may_write
            || page.activity.loaded
            || self.trial(last, &change).is_proven()
        {
            return None;
        }
        let pressed = last.node.and_then(|node| last.before.node(node));
        let deed = pressed.map(|node| Meaning::of(&node.element.name, Voice::Command).verbs()).unwrap_or_default();
        let index = Page::new(page);
        let confirms = |node: &Node| match node.kind {
            NodeKind::Control => {
                List::Confirming.occurs_in(&node.element.name)
                    || (!deed.is_empty() && deed.is_within(&Meaning::of(&node.element.name, Voice::Command)))
            }
            _ => {
                Notice::of(&node.element.name) == Some(Notice::Question)
                    && List::Confirming.occurs_in(&node.element.name)
            }
        };
        let message = format!("it opened {}, which asks for a confirmation that was never demonstrated", name(page)?);
        index.within(overlay.id).any(confirms).then(|| self.refusal(last.cursor.step, "unexpected_dialog", message))
    }
}

/// Such as `the dialog "Try our newsletter"`.
pub(super) fn name(page: &Snapshot) -> Option<String> {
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
pub(super) fn closes(page: &Snapshot, node: Option<NodeId>) -> bool {
    topmost(page).and_then(|overlay| way_out(page, overlay)).is_some_and(|way| Some(way.id) == node)
}

pub(super) fn topmost(page: &Snapshot) -> Option<&Node> {
    page.nodes.iter().rfind(|node| node.is(NodeState::Modal) && !node.is(NodeState::Covered))
}

pub(super) fn text_in(page: &Snapshot, overlay: &Node) -> String {
    Page::new(page)
        .within(overlay.id)
        .filter(|node| node.kind == NodeKind::Text)
        .map(|node| &node.element.name)
        .join(" ")
}

fn way_out<'a>(page: &'a Snapshot, overlay: &Node) -> Option<&'a Node> {
    plainest_way_out(&Page::new(page).within(overlay.id).collect_vec())
}

/// Among the nodes of one overlay.
fn plainest_way_out<'a>(nodes: &[&'a Node]) -> Option<&'a Node> {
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

fn plain_name(node: &Node) -> String {
    fold(&node.element.name).replace([',', '.', '!'], "").split(' ').filter(|word| !List::Cookies.has(word)).join(" ")
}
