//! The control that turns a table's page. A wizard's "Next" may write, so it must not be taken for one.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::workflow::{Node, NodeId, NodeKind, NodeState, Snapshot};

/// How many nodes before and after a table its pager may be.
const REACH: usize = 30;
/// A "Next" with no other sign of a pager counts only this near the table's end.
const BARE_REACH: usize = 3;

fn pattern(source: &str) -> Regex {
    Regex::new(&format!("(?i){source}")).expect("a valid pattern")
}

static NEXT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(go to )?(next( page| \d+| results)?|older|weiter|nächste( seite)?|(page )?suivante?|siguiente|próxim[oa]|successiv[oa]|volgende|次へ|下一页|(chevron|angle|arrow)[ _]right|navigate_next)\W*$|^[›>→❯]$",
    )
});
static PAGING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\bpag(e|es|er|ing|inat\w*)\b|pagin|[?&]p=|\d\s+of\s+\d|^\W*prev(ious)?\W*$|^[‹«<←❮]$"));
static WIZARD: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bstep \d|wizard|stepper|^\W*back\W*$"));

/// The table's enabled "next" control, if it has a pager.
pub fn next_page(page: &Snapshot, table: NodeId) -> Option<NodeId> {
    let start = page.nodes.iter().position(|node| node.id == table)?;
    let mut inside = HashSet::from([table]);
    let is_inside = |node: &&Node| node.region.is_some_and(|region| inside.contains(&region)) && inside.insert(node.id);
    let length = page.nodes[start + 1..].iter().take_while(is_inside).count();
    // "Next" beside a text or one record's fields leads to another record or step, not to more of the same.
    if !page.nodes[start..=start + length].iter().any(|node| matches!(node.element.role.as_str(), "table" | "list")) {
        return None;
    }
    // A pager may be in the table's footer, or in the wrapper that was asked for.
    let last_row = page.nodes[start..=start + length].iter().rposition(|node| !node.element.column.is_empty());
    let end = start + last_row.unwrap_or(length) + 1;

    let is_apart = |node: &&Node| node.element.role != "table" && node.element.column.is_empty();
    let after: Vec<&Node> = page.nodes[end..].iter().take_while(is_apart).take(REACH).collect();
    let mut before: Vec<&Node> = page.nodes[..start].iter().rev().take_while(is_apart).take(REACH).collect();
    // What stands between two tables is the upper one's pager.
    if before.len() < start.min(REACH) {
        before.clear();
    }
    before.reverse();
    let next = forward_control(&after, BARE_REACH).or_else(|| forward_control(&before, 0))?;
    (!next.is(NodeState::Disabled) && !next.is(NodeState::Covered)).then_some(next.id)
}

fn forward_control<'a>(nodes: &[&'a Node], bare_reach: usize) -> Option<&'a Node> {
    let nodes: Vec<&Node> = nodes.iter().copied().filter(|node| !node.is(NodeState::Hidden)).collect();
    let says = |words: &Regex, node: &Node| {
        let element = &node.element;
        let attributes = ["class", "id", "href"].map(|name| element.attribute(name));
        words.is_match(&element.name)
            || attributes.into_iter().chain(element.section.iter().map(String::as_str)).any(|text| words.is_match(text))
    };
    let is_next = |node: &&Node| node.element.attribute("rel") == "next" || NEXT.is_match(&node.element.name);
    let is_double_arrow = |node: &&Node| matches!(node.element.name.as_str(), "»" | ">>");
    let find =
        |test: &dyn Fn(&&Node) -> bool| nodes.iter().position(|node| node.kind == NodeKind::Control && test(node));
    let Some(at) = find(&is_next) else {
        // Beside numbers, a double arrow may lead to the last page.
        return following_number(&nodes).or_else(|| {
            let at = find(&is_double_arrow)?;
            nodes[..at].iter().all(|node| number(node).is_none()).then_some(nodes[at])
        });
    };
    let next = nodes[at];
    let beside = &nodes[at.saturating_sub(3)..nodes.len().min(at + 3)];
    let is_sure = next.element.attribute("rel") == "next" || says(&PAGING, next);
    let has_pager_signs =
        beside.iter().any(|node| says(&PAGING, node) || (node.kind == NodeKind::Control && number(node).is_some()));
    let is_bare_pager = at < bare_reach && next.element.attribute("type") != "submit";
    let is_wizard = nodes.iter().any(|node| says(&WIZARD, node));
    (is_sure || (!is_wizard && (has_pager_signs || is_bare_pager))).then_some(next)
}

/// In a pager of numbers alone, the one after the current page's.
fn following_number<'a>(nodes: &[&'a Node]) -> Option<&'a Node> {
    let is_current =
        |node: &Node| node.kind == NodeKind::Text || node.is(NodeState::Selected) || node.is(NodeState::Disabled);
    nodes.windows(2).find_map(|pair| {
        let follows = is_current(pair[0]) && number(pair[0])?.checked_add(1) == number(pair[1]);
        (follows && pair[1].kind == NodeKind::Control).then_some(pair[1])
    })
}

/// "3", "Page 3" or "Go to page 3".
fn number(node: &Node) -> Option<u32> {
    let name = node.element.name.to_lowercase();
    name.rsplit("page ").next()?.parse().ok()
}
