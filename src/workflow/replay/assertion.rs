//! `assert` and `wait`: steps that hold once the page shows a text.

use itertools::Itertools;

use super::course::Cursor;
use super::decide::{Decision, Moment};
use super::locate::filled_targets;
use super::{Next, Replay};
use crate::workflow::lexicon::{self, List, Notice};
use crate::workflow::matching::{self, Found};
use crate::workflow::proof::Change;
use crate::workflow::template::{Pattern, fold};
use crate::workflow::{Action, Condition, Element, Node, NodeId, NodeKind, NodeState, Page, Role, Snapshot, Values};

const LONGEST_QUOTE: usize = 200;

impl Replay {
    pub(super) fn check_assertion(&mut self, moment: Moment) -> Decision {
        let (cursor, page) = (self.progress.cursor, moment.page);
        if !moment.is_calm {
            return Some(Next::Wait);
        }
        let action = &self.course.actions[cursor.step];
        let message = match self.assertion_holder(cursor, page) {
            Ok(node) => return Some(self.step_move(node.map(Found::named), None, page)),
            Err(message) => message,
        };
        if action.only_if == Some(Condition::Shown) {
            self.go_to(self.course.after(cursor));
            return None;
        }
        if let Some(decision) = self.handle_login_page(moment).or_else(|| self.said_not_found(moment).map(Some)) {
            return decision;
        }
        moment.give_up(|| self.refusal(cursor.step, "assertion_failed", message))
    }

    pub(super) fn assertion_holder(&self, cursor: Cursor, page: &Snapshot) -> Result<Option<NodeId>, String> {
        let (action, values) = (&self.course.actions[cursor.step], self.values_at(cursor));
        let by_selector = filled_targets(action, &values)
            .find_map(|(_, selector)| matching::usable_matches(page, &selector, action.action_type).ok());
        let by_looks = || self.locate(cursor, page).ok().flatten().and_then(|found| page.node(found.node));
        let targets = by_selector.into_iter().flatten().chain(std::iter::once_with(by_looks).flatten());
        holder(action, targets, &values, page)
    }

    /// Whether a step up to the next action checks for a message that has just appeared.
    pub(super) fn asserts_what_appeared(&self, change: &Change) -> bool {
        let Some(last) = &self.progress.last else { return false };
        let checks =
            self.course.actions[last.cursor.step + 1..].iter().take_while(|action| action.action_type.is(Role::Checks));
        let is_complaint = |node: &&Node| {
            node.is(NodeState::Error) || Notice::of(&node.element.name).is_some_and(|notice| notice != Notice::Success)
        };
        checks.filter(|action| !action.text().is_empty()).any(|action| {
            lexicon::spoken(&change.appeared)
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
            format!(
                "its element shows \"{}\", not \"{spelled}\"",
                text.replace('\n', " ").chars().take(LONGEST_QUOTE).collect::<String>()
            )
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

/// As [`text_of`], without a container's own name.
pub(super) fn content_of(node: &Node, page: &Snapshot) -> String {
    match node.kind {
        NodeKind::Region => joined(Page::new(page).within(node.id).filter(|inner| inner.kind != NodeKind::Region)),
        _ => node.element.name.clone(),
    }
}

fn text_of_page(page: &Snapshot) -> String {
    let captions = page.shown().filter_map(|node| node.element.attributes.get(Element::SHOWS)).join("\n");
    format!("{}\n{}\n{captions}", page.title, joined(page.nodes.iter().filter(|node| node.kind != NodeKind::Region)))
}

fn joined<'a>(nodes: impl Iterator<Item = &'a Node>) -> String {
    let texts = nodes
        .filter(|node| !node.is(NodeState::Hidden))
        .flat_map(|node| [Some(&node.element.name), node.value.as_ref()]);
    texts.flatten().filter(|text| !text.is_empty()).join("\n")
}

/// As whole words, and not straight after a negation. The text has a line for each node, and the words may span several.
/// Test: `an_assertion_holds_on_whole_words_only`.
pub(super) fn shows(text: &str, wanted: &str, values: &Values) -> bool {
    let pattern = Pattern::new(wanted, values);
    if !pattern.occurs_in(text) {
        return false;
    }
    let opening = fold(&pattern.text());
    let opening = opening.split(' ').next().unwrap_or_default();
    let is_affirmed = |line: &str| {
        let line = fold(line);
        line.match_indices(opening).any(|(at, _)| {
            !List::negates_what_follows(&line[..at])
                && !line[..at].ends_with(char::is_alphanumeric)
                && pattern.occurs_in(&line[at..])
        }) || !List::Negations.occurs_in(&line)
    };
    let mut lines = text.lines().filter(|line| pattern.occurs_in(line)).peekable();
    opening.is_empty() || if lines.peek().is_none() { is_affirmed(text) } else { lines.any(is_affirmed) }
}
