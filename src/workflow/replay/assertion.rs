//! `assert` and `wait`: steps that hold once the page shows a text.

use itertools::Itertools;

use super::decide::{Decision, Moment};
use super::locate::filled_targets;
use super::{Next, Refusal, Replay};
use crate::workflow::expectation::{Change, Notice};
use crate::workflow::matching::{self, Found, Page};
use crate::workflow::template::{self, Pattern, fold};
use crate::workflow::{Action, ActionType, Condition, Node, NodeId, NodeKind, NodeState, Snapshot, Values};

const LONGEST_QUOTE: usize = 200;

impl Replay {
    pub(super) fn check_assertion(&mut self, moment: Moment) -> Decision {
        let (cursor, page) = (self.progress.cursor, moment.page);
        if !moment.is_calm {
            return Some(Next::Wait);
        }
        let (action, values) = (&self.course.actions[cursor.step], self.values_at(cursor));
        let by_selector = filled_targets(action, &values)
            .find_map(|(_, selector)| matching::usable_matches(page, &selector, action.action_type).ok());
        let by_looks = || self.locate(cursor, page).ok().flatten().and_then(|found| page.node(found.node));
        let targets = by_selector.into_iter().flatten().chain(std::iter::once_with(by_looks).flatten());
        let message = match holder(action, targets, &values, page) {
            Ok(node) => return Some(self.step_move(node.map(|node| Found { node, healed: false }), None, page)),
            Err(message) => message,
        };
        if action.only_if == Some(Condition::Shown) {
            self.go_to(self.course.after(cursor));
            return None;
        }
        if let Some(decision) = self.handle_login_page(moment).or_else(|| self.not_found(moment).map(Some)) {
            return decision;
        }
        let action = &self.course.actions[cursor.step];
        moment.give_up(|| Refusal::new(cursor.step, action, "assertion_failed", message))
    }

    /// Whether a step up to the next action checks for a message that has just appeared.
    pub(super) fn asserts_what_appeared(&self, change: &Change) -> bool {
        let Some(last) = &self.progress.last else { return false };
        let checks = self.course.actions[last.cursor.step + 1..]
            .iter()
            .take_while(|action| matches!(action.action_type, ActionType::Assert | ActionType::Wait));
        let is_complaint = |node: &&Node| {
            node.is(NodeState::Error) || Notice::of(&node.element.name).is_some_and(|notice| notice != Notice::Success)
        };
        checks.filter(|action| !action.text().is_empty()).any(|action| {
            change
                .messages()
                .filter(is_complaint)
                .any(|message| shows(&message.element.name, action.text(), &self.progress.values))
        })
    }
}

/// Whether a filled `assert` or `wait` holds on a page where its target was resolved, or why not.
pub fn holds(action: &Action, page: &Snapshot) -> Result<(), String> {
    let targets =
        action.target.iter().filter_map(|selector| matching::usable_matches(page, selector, action.action_type).ok());
    holder(action, targets.flatten(), &Values::new(), page).map(drop)
}

/// The target that shows the action's text; `None` when it has no target and the page does.
fn holder<'a>(
    action: &Action,
    targets: impl Iterator<Item = &'a Node>,
    values: &Values,
    page: &Snapshot,
) -> Result<Option<NodeId>, String> {
    let wanted = action.text();
    let spelled = Pattern::new(wanted, values).text();
    if action.target.is_none() && action.elements.is_empty() {
        let text = page.dialog.as_ref().map_or_else(|| text_of_page(page), |dialog| dialog.message.clone());
        return if shows(&text, wanted, values) {
            Ok(None)
        } else {
            Err(format!("the page does not show \"{spelled}\""))
        };
    }
    let mut why_not = None;
    for node in targets {
        let text = text_of(node, page);
        if shows(&text, wanted, values) {
            return Ok(Some(node.id));
        }
        why_not.get_or_insert_with(|| {
            format!("its element shows \"{}\", not \"{spelled}\"", text.chars().take(LONGEST_QUOTE).collect::<String>())
        });
    }
    Err(why_not.unwrap_or_else(|| "its element is not on the page".to_owned()))
}

/// What a node and everything inside it show.
pub(super) fn text_of(node: &Node, page: &Snapshot) -> String {
    let index = Page::new(page);
    let inside = (node.kind == NodeKind::Region).then(|| index.within(node.id)).into_iter().flatten();
    joined([node].into_iter().chain(inside))
}

fn text_of_page(page: &Snapshot) -> String {
    format!("{} {}", page.title, joined(page.nodes.iter().filter(|node| node.kind != NodeKind::Region)))
}

fn joined<'a>(nodes: impl Iterator<Item = &'a Node>) -> String {
    let texts = nodes
        .filter(|node| !node.is(NodeState::Hidden))
        .flat_map(|node| [Some(&node.element.name), node.value.as_ref()]);
    texts.flatten().filter(|text| !text.is_empty()).join(" ")
}

/// Fixed words may be part of longer ones; a value may not.
fn shows(text: &str, wanted: &str, values: &Values) -> bool {
    if template::slots(wanted).is_empty() && !wanted.contains(char::is_numeric) {
        let packed = |text: &str| fold(text).replace(' ', "");
        return packed(text).contains(&packed(wanted));
    }
    Pattern::new(wanted, values).occurs_in(text)
}
