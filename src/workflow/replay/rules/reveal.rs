//! Looking further for an element that is not rendered yet: down a list, on its next page, in a closed menu.

use itertools::Itertools;

use crate::extraction::Surroundings;
use crate::format::template::{self, WILDCARD};
use crate::format::{Action, ActionType};
use crate::lexicon::{Meaning, Voice};
use crate::matching::{Miss, MissKind, Wanted};
use crate::page::{Element, Node, NodeId, NodeKind, NodeState, Page, Snapshot};
use crate::replay::decision::Moment;
use crate::replay::moves::{Next, Purpose};
use crate::replay::state::State;
use crate::replay::state::search::is_scrolled;

const MOST_OPENED: usize = 3;

pub fn reveal(state: &State, miss: &Miss, moment: Moment) -> Option<Next> {
    let page = moment.page;
    let action = &state.plan.actions[state.progress.cursor.step];
    if let Some(opener) = action.elements.first().and_then(|fingerprint| opener_of(state, fingerprint, page)) {
        return Some(state.detour(
            Purpose::Searching,
            Action::new(ActionType::Click, None, None),
            Some(opener),
            "Open what now hides the element",
        ));
    }
    let list = match miss.kind {
        MissKind::RowAbsent => miss.list?,
        MissKind::Absent
            if action.elements.is_empty()
                || action.elements.iter().any(|fingerprint| fingerprint.name.contains("{{")) =>
        {
            page.nodes
                .iter()
                .filter(|node| {
                    node.is(NodeState::Scrollable) && !node.is(NodeState::Covered) && node.kind == NodeKind::Region
                })
                .exactly_one()
                .ok()?
                .id
        }
        _ => return None,
    };
    look_further(state, list, moment)
}

/// Scrolls a list or turns its page, until that brings nothing new.
pub fn look_further(state: &State, list: NodeId, moment: Moment) -> Option<Next> {
    let (page, search) = (moment.page, &state.search);
    if search.is_exhausted() {
        return None;
    }
    let (index, list) = (Page::new(page), page.node(list)?);
    let around = || [list].into_iter().chain(index.regions_of(list));
    let area = around().find(|region| region.is(NodeState::Scrollable));
    let window = area.map_or(page.viewport, |area| area.bounds);
    let rows_end = index
        .within(list.id)
        .filter(|node| node.kind != NodeKind::Region)
        .map(|node| node.bounds.bottom())
        .max()
        .unwrap_or(window.y);
    let is_at_end = area.map_or(list.bounds.bottom().max(rows_end) < window.bottom(), |area| is_scrolled(area, "100%"));
    let scroll = |direction| {
        let action = Action::new(ActionType::Scroll, None, Some(direction));
        Some(state.detour(
            Purpose::Searching,
            action,
            area.map(|area| area.id),
            "Scroll to rows that are not rendered yet",
        ))
    };
    if !is_at_end && !search.scrolled_in_vain(page) {
        let is_being_drawn =
            search.has_scrolled() && rows_end < window.y + window.height * 3 / 4 && !moment.out_of_time;
        // Rows that reach far past the window are all rendered, so only the end can bring more.
        let is_all_drawn = area.is_none() && rows_end >= list.bounds.bottom() - window.height / 4;
        return if is_being_drawn { Some(Next::Wait) } else { scroll(if is_all_drawn { "bottom" } else { "down" }) };
    }
    if !search.has_seen_top() && area.is_some_and(|area| !is_scrolled(area, "0%")) && state.loops.rows.is_none() {
        return scroll("top");
    }
    if search.paged_in_vain(page) {
        return None;
    }
    let rows = index.within(list.id).filter_map(|node| node.row_id).unique().count();
    let next_page = around().find_map(|region| search.way_on(&Surroundings::of(page, region.id)?, rows))?;
    let click = Action::new(ActionType::Click, None, None);
    Some(state.detour(Purpose::Paging, click, Some(next_page.id), "Look on the list's next page"))
}

/// A closed menu in the element's row, or a closed section or unselected tab with the title that it stood under.
fn opener_of(state: &State, fingerprint: &Element, page: &Snapshot) -> Option<NodeId> {
    let opened = state.search.opened();
    if opened.len() >= MOST_OPENED {
        return None;
    }
    let is_closed = |node: &&Node| {
        let is_other_tab = node.element.role == "tab" && !node.is(NodeState::Selected);
        let is_row_button = node.row_id.is_some() && !node.is(NodeState::Expanded) && node.element.role != "link";
        node.kind == NodeKind::Control
            && (node.is(NodeState::Collapsed) || is_other_tab || is_row_button)
            && !node.is(NodeState::Covered)
            && !opened.contains(&node.id)
    };
    let title = fingerprint.section.last().map(|title| Meaning::of(title, Voice::Noun)).unwrap_or_default();
    let values = state.values_at(state.progress.cursor);
    // A row counts only if some cell says something, since a bar of buttons may have been recorded as a row.
    let is_in_a_row = fingerprint.row.iter().any(|cell| cell != WILDCARD);
    let hides_it = |node: &&Node| {
        let is_menu = Meaning::of(&node.element.name, Voice::Command)
            .except(&["open", "advanced", "additional"])
            .says_only(&["menu"]);
        if !is_in_a_row {
            return node.row_id.is_none()
                && (is_menu || title.likeness(&Meaning::of(&node.element.name, Voice::Noun)).is_close());
        }
        let menu = Element {
            row: fingerprint.row.clone(),
            key_columns: fingerprint.key_columns.clone(),
            name: node.element.name.clone(),
            role: node.element.role.clone(),
            ..Element::default()
        };
        is_menu && Wanted::new(&[menu], ActionType::Click, &values).find(page).is_ok_and(|found| found.node == node.id)
    };
    let is_candidate = |node: &&Node| {
        !is_in_a_row
            || fingerprint
                .row
                .iter()
                .flat_map(|cell| template::slots(cell))
                .filter_map(|slot| values.get(slot.name))
                .any(|value| {
                    node.element
                        .row
                        .iter()
                        .any(|cell| value.texts().iter().any(|text| cell.to_lowercase().contains(&text.to_lowercase())))
                })
    };
    page.nodes.iter().filter(is_closed).filter(is_candidate).find(hides_it).map(|node| node.id)
}
