//! Whether what is about to be read answers this run's question, and not an earlier one.

use itertools::Itertools;

use super::value::is_same_value;
use super::{Change, Echo};
use crate::format::template::Pattern;
use crate::format::{Action, Role, Values};
use crate::page::{Node, NodeKind, Page, Snapshot};
use crate::text::fold;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Freshness {
    Fresh,
    /// It reads as it did before. That is the answer only once nothing more is coming.
    Unchanged,
    Stale,
}

/// What a run has asked the page.
pub struct Question<'a> {
    /// The page before the last value was typed, and before a value last chose or filled anything.
    pub before_typing: &'a Snapshot,
    pub before_choosing: &'a Snapshot,
    /// The step that was to bring the answer.
    pub asking: &'a Action,
    pub given: &'a Values,
}

/// Whether a node, or the rows in it, were changed or drawn since `earlier`.
pub fn has_changed(node: &Node, page: &Snapshot, earlier: &Snapshot) -> bool {
    let as_read = |node: &Node| (node.id, node.element.name.clone(), node.value.clone());
    earlier.node(node.id).is_none_or(|was| {
        content(was, earlier).into_iter().map(as_read).ne(content(node, page).into_iter().map(as_read))
    })
}

/// A heading or a sort arrow may change while the rows under it are still the last customer's.
fn content<'a>(node: &'a Node, page: &'a Snapshot) -> Vec<&'a Node> {
    if node.kind != NodeKind::Region {
        return vec![node];
    }
    let inside = Page::new(page).within(node.id).filter(|inner| inner.kind != NodeKind::Region).collect_vec();
    let is_cell = |inner: &&Node| {
        inner.element.role != "columnheader" && (inner.row_id.is_some() || !inner.element.column.is_empty())
    };
    let has_rows = inside.iter().any(|inner| is_cell(inner) || inner.element.role == "columnheader");
    inside.into_iter().filter(|inner| !has_rows || is_cell(inner)).collect()
}

impl Question<'_> {
    /// Tests: `the_last_customers_table_is_never_returned`, `a_lookup_reads_its_own_answer_by_label_or_nothing`.
    pub fn freshness(&self, reading: &Action, node: &Node, page: &Snapshot) -> Freshness {
        if has_changed(node, page, self.before_choosing) {
            // A table may be emptied at once, and filled by a timer.
            return if content(node, page).is_empty() { Freshness::Unchanged } else { Freshness::Fresh };
        }
        let updates = self.asking.expect.iter().flat_map(|expect| &expect.updates);
        let updates = updates.map(|label| Pattern::new(label, &Values::new())).collect_vec();
        let was_fresh = match reading.witness() {
            Some(witness) => witness.is_fresh,
            None => updates.iter().any(|label| label.matches(&node.element.label)),
        };
        if !was_fresh {
            let has_reacted = page.activity.loaded
                || page.activity.mutated
                || self.asking.expect.is_some()
                || !self.asking.action_type.is(Role::Commands);
            return match reading.witness() {
                Some(_) => Freshness::Fresh,
                None if has_reacted || Change::between(self.before_choosing, page).was_answered() => {
                    Freshness::Unchanged
                }
                None => Freshness::Stale,
            };
        }
        // Two records may have a value in common. Then the reply holds it, or the rest of the record has changed.
        let echoes = self.asking.expect.iter().flat_map(|expect| Echo::all(&expect.echoes, self.given)).collect_vec();
        let is_other_news = |(was, is): (&Node, &Node)| {
            was.element.name != is.element.name
                && updates.iter().any(|label| label.matches(&is.element.label))
                && !echoes.iter().any(|echo| echo.is_in(is))
        };
        let names_the_record = reading.expect.as_ref().is_some_and(|expect| !expect.states.is_empty());
        let is_shared = is_in_a_reply(node, page)
            || (node.kind != NodeKind::Region
                && Change::between(self.before_choosing, page).labelled_values().any(is_other_news))
            || (names_the_record && has_changed(node, page, self.before_typing));
        if is_shared { Freshness::Unchanged } else { Freshness::Stale }
    }
}

fn is_in_a_reply(node: &Node, page: &Snapshot) -> bool {
    let replies = page.activity.caused().flat_map(|request| &request.replies);
    let replied = replies.flat_map(|reply| reply.fields()).map(|(_, value)| value).collect_vec();
    let is_replied = |shown: &&Node| {
        let text = shown.value.as_ref().unwrap_or(&shown.element.name);
        replied.iter().any(|value| fold(value) == fold(text) || is_same_value(value, text))
    };
    let shown = content(node, page).into_iter().filter(|inner| inner.kind == NodeKind::Text || inner.value.is_some());
    let rows = shown.into_group_map_by(|inner| inner.row_id);
    !rows.is_empty()
        && rows.values().all(|cells| 2 * cells.iter().filter(|cell| is_replied(cell)).count() > cells.len())
}

/// The members of the last replies that hold what a node shows.
pub fn members_holding(node: &Node, page: &Snapshot) -> Vec<String> {
    let text = node.value.as_ref().unwrap_or(&node.element.name);
    let fields = page.activity.caused().flat_map(|request| &request.replies).flat_map(|reply| reply.fields());
    let holders = fields.filter(|(path, value)| !path.is_empty() && !value.is_empty() && is_same_value(value, text));
    holders.map(|(path, _)| path).unique().collect()
}
