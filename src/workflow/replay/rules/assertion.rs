//! Whether a page, or an element of it, shows a text.

use itertools::Itertools;

use super::locate::{filled_targets, locate};
use crate::format::template::Pattern;
use crate::format::{Action, Role, Values};
use crate::lexicon::{self, List, Notice};
use crate::matching;
use crate::page::{Element, Node, NodeId, NodeKind, NodeState, Page, Snapshot};
use crate::proof::Change;
use crate::replay::plan::Cursor;
use crate::replay::state::State;
use crate::text::fold;

const LONGEST_QUOTE: usize = 200;

pub fn assertion_holder(state: &State, cursor: Cursor, page: &Snapshot) -> Result<Option<NodeId>, String> {
    let (action, values) = (&state.plan.actions[cursor.step], state.values_at(cursor));
    let by_selector = filled_targets(action, &values)
        .find_map(|(_, selector)| matching::usable_matches(page, &selector, action.action_type).ok());
    let by_fingerprints = || locate(state, cursor, page).ok().flatten().and_then(|found| page.node(found.node));
    let targets = by_selector.into_iter().flatten().chain(std::iter::once_with(by_fingerprints).flatten());
    holder(action, targets, &values, page)
}

/// Whether a step up to the next action checks for a message that has just appeared.
pub fn asserts_what_appeared(state: &State, change: &Change) -> bool {
    let Some(last) = &state.progress.last else { return false };
    let checks =
        state.plan.actions[last.cursor.step + 1..].iter().take_while(|action| action.action_type.is(Role::Checks));
    let is_complaint = |node: &&Node| {
        node.is(NodeState::Error) || Notice::of(&node.element.name).is_some_and(|notice| notice != Notice::Success)
    };
    checks.filter(|action| !action.text().is_empty()).any(|action| {
        lexicon::spoken(&change.appeared)
            .filter(is_complaint)
            .any(|message| shows(&message.element.name, action.text(), &state.progress.values))
    })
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
        let is_enough = !action.whole_text || is_all_of(&text, wanted, values);
        return if is_enough && shows(&text, wanted, values) {
            Ok(None)
        } else {
            Err(format!("the page does not show \"{spelled}\""))
        };
    }
    let mut why_not = None;
    for node in targets {
        let text = text_of(node, page);
        // A field's text has its label too, and a container's may have its heading twice.
        let readings = || [text.clone(), content_of(node, page)].into_iter().chain(node.value.clone());
        let is_enough = !action.whole_text || readings().any(|own| is_all_of(&own, wanted, values));
        if is_enough && shows(&text, wanted, values) {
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

/// Spaces do not count, since markup may cut a text anywhere. Test: `a_whole_text_leaves_room_for_no_other_word`.
fn is_all_of(text: &str, wanted: &str, values: &Values) -> bool {
    let pattern = Pattern::new(wanted, values);
    pattern.matches(text) || fold(text).replace(' ', "") == fold(&pattern.text()).replace(' ', "")
}

/// What a node and everything inside it show.
pub fn text_of(node: &Node, page: &Snapshot) -> String {
    if node.kind != NodeKind::Region {
        return joined([node].into_iter());
    }
    let index = Page::new(page);
    joined([node].into_iter().chain(index.within(node.id)))
}

/// As [`text_of`], without a container's own name.
pub fn content_of(node: &Node, page: &Snapshot) -> String {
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
pub fn shows(text: &str, wanted: &str, values: &Values) -> bool {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::ActionType;

    #[test]
    fn a_whole_text_leaves_room_for_no_other_word() {
        let holds = |whole_text: bool, name: &str, value: Option<&str>| {
            let action = Action { whole_text, ..Action::new(ActionType::Assert, Some("#state"), Some("Paid")) };
            let element = Element { name: name.to_owned(), ..Element::default() };
            let node = Node { element, value: value.map(str::to_owned), ..Node::default() };
            holder(&action, [&node].into_iter(), &Values::new(), &Snapshot::default()).is_ok()
        };
        assert!(holds(false, "Paid in part", None) && !holds(true, "Paid in part", None));
        assert!(holds(true, " PAID ", None));
        assert!(holds(true, "Status", Some("Paid")) && !holds(true, "Status", Some("Paid in part")));
    }
}
