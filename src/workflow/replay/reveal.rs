//! Looking further for an element that is not rendered yet: down a list, on its next page, in a closed menu.

use itertools::Itertools;

use super::decide::Moment;
use super::{Move, Next, Purpose, Replay};
use crate::workflow::extraction::Surroundings;
use crate::workflow::lexicon::{Meaning, Voice};
use crate::workflow::matching::{Miss, MissKind, Wanted};
use crate::workflow::template::WILDCARD;
use crate::workflow::{Action, ActionType, Element, Node, NodeId, NodeKind, NodeState, Page, Snapshot};

const MOST_MOVES: usize = 2000;
const TURNING: &str = "Look on the list's next page";

/// The moves made so far in search of one step's element.
#[derive(Default)]
pub(super) struct Hunt {
    moves: usize,
    /// How the rows lay before the last scroll, and before the last turn of the page.
    scrolled_from: Option<u64>,
    paged_from: Option<u64>,
    /// How many pages have been turned.
    turns: u32,
    has_seen_top: bool,
    opened: Vec<NodeId>,
    /// A row that was left behind mentioned the key.
    pub may_have_passed_it: bool,
    /// The list is a search's proper answer, which the traffic no longer shows once the hunt has moved.
    pub is_among_hits: bool,
}

impl Hunt {
    pub fn has_moved(&self) -> bool {
        self.moves > 0
    }

    pub fn has_paged(&self) -> bool {
        self.turns > 0
    }

    /// The way to more rows of a list that shows this many.
    pub fn way_on<'a>(&self, list: &Surroundings<'a>, rows: usize) -> Option<&'a Node> {
        list.next_control(rows).or_else(|| list.unmarked_page(self.turns + 2))
    }

    pub fn note(&mut self, detour: &Move, before: &Snapshot) {
        self.moves += 1;
        if detour.action.action_type == ActionType::Scroll {
            self.has_seen_top |= detour.action.text() == "top"
                || detour.node.and_then(|node| before.node(node)).is_none_or(|area| is_scrolled(area, "0%"));
            self.scrolled_from = Some(layout(before));
        } else {
            self.opened.extend(detour.node);
            self.turns += u32::from(detour.action.reasoning.as_deref() == Some(TURNING));
            (self.paged_from, self.scrolled_from) = (Some(layout(before)), None);
        }
    }
}

impl Replay {
    pub(super) fn reveal(&self, miss: &Miss, moment: Moment) -> Option<Next> {
        let page = moment.page;
        let action = &self.course.actions[self.progress.cursor.step];
        if let Some(opener) = action.elements.first().and_then(|look| self.opener_of(look, page)) {
            return Some(self.detour(
                Purpose::Searching,
                Action::new(ActionType::Click, None, None),
                Some(opener),
                "Open what now hides the element",
                page,
            ));
        }
        let list = match miss.kind {
            MissKind::RowAbsent => miss.list?,
            MissKind::Absent
                if action.elements.is_empty() || action.elements.iter().any(|look| look.name.contains("{{")) =>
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
        self.look_further(list, moment)
    }

    /// Scrolls a list or turns its page, until that brings nothing new.
    pub(super) fn look_further(&self, list: NodeId, moment: Moment) -> Option<Next> {
        let (page, hunt) = (moment.page, &self.progress.hunt);
        let (index, list) = (Page::new(page), page.node(list).filter(|_| hunt.moves < MOST_MOVES)?);
        let around = || [list].into_iter().chain(index.regions_of(list));
        let area = around().find(|region| region.is(NodeState::Scrollable));
        let window = area.map_or(page.viewport, |area| area.bounds);
        let rows_end = index
            .within(list.id)
            .filter(|node| node.kind != NodeKind::Region)
            .map(|node| node.bounds.bottom())
            .max()
            .unwrap_or(window.y);
        let is_at_end =
            area.map_or(list.bounds.bottom().max(rows_end) < window.bottom(), |area| is_scrolled(area, "100%"));
        let scroll = |direction| {
            let action = Action::new(ActionType::Scroll, None, Some(direction));
            Some(self.detour(
                Purpose::Searching,
                action,
                area.map(|area| area.id),
                "Scroll to rows that are not rendered yet",
                page,
            ))
        };
        if !is_at_end && hunt.scrolled_from != Some(layout(page)) {
            let is_being_drawn =
                hunt.scrolled_from.is_some() && rows_end < window.y + window.height * 3 / 4 && !moment.out_of_time;
            // Rows that reach far past the window are all rendered, so only the end can bring more.
            let is_all_drawn = area.is_none() && rows_end >= list.bounds.bottom() - window.height / 4;
            return if is_being_drawn {
                Some(Next::Wait)
            } else {
                scroll(if is_all_drawn { "bottom" } else { "down" })
            };
        }
        if !hunt.has_seen_top && area.is_some_and(|area| !is_scrolled(area, "0%")) && self.progress.rows.is_none() {
            return scroll("top");
        }
        let rows = index.within(list.id).filter_map(|node| node.row_id).unique().count();
        let next_page = around()
            .find_map(|region| hunt.way_on(&Surroundings::of(page, region.id)?, rows))
            .filter(|_| hunt.paged_from != Some(layout(page)))?;
        let click = Action::new(ActionType::Click, None, None);
        Some(self.detour(Purpose::Searching, click, Some(next_page.id), TURNING, page))
    }

    /// A closed menu in the element's row, or a closed section or unselected tab with the title that it stood under.
    fn opener_of(&self, look: &Element, page: &Snapshot) -> Option<NodeId> {
        let opened = &self.progress.hunt.opened;
        let is_closed = |node: &&Node| {
            let is_other_tab = node.element.role == "tab" && !node.is(NodeState::Selected);
            let is_row_button = node.row_id.is_some() && !node.is(NodeState::Expanded) && node.element.role != "link";
            node.kind == NodeKind::Control
                && (node.is(NodeState::Collapsed) || is_other_tab || is_row_button)
                && !node.is(NodeState::Covered)
                && !opened.contains(&node.id)
        };
        let title = look.section.last().map(|title| Meaning::of(title, Voice::Noun)).unwrap_or_default();
        let values = self.values_at(self.progress.cursor);
        // A bar of buttons may have passed for a row.
        let is_in_a_row = look.row.iter().any(|cell| cell != WILDCARD);
        let hides_it = |node: &&Node| {
            let is_menu = Meaning::of(&node.element.name, Voice::Command)
                .except(&["open", "advanced", "additional"])
                .says_only(&["menu"]);
            if !is_in_a_row {
                return node.row_id.is_none()
                    && (is_menu || title.likeness(&Meaning::of(&node.element.name, Voice::Noun)).is_close());
            }
            let menu = Element {
                row: look.row.clone(),
                key_columns: look.key_columns.clone(),
                name: node.element.name.clone(),
                role: node.element.role.clone(),
                ..Element::default()
            };
            is_menu
                && Wanted::new(&[menu], ActionType::Click, &values).find(page).is_ok_and(|found| found.node == node.id)
        };
        let is_candidate = |node: &&Node| {
            !is_in_a_row
                || look
                    .row
                    .iter()
                    .flat_map(|cell| crate::workflow::template::slots(cell))
                    .filter_map(|slot| values.get(slot.name))
                    .any(|value| {
                        node.element.row.iter().any(|cell| {
                            value.texts().iter().any(|text| cell.to_lowercase().contains(&text.to_lowercase()))
                        })
                    })
        };
        page.nodes
            .iter()
            .filter(is_closed)
            .filter(is_candidate)
            .find(hides_it)
            .filter(|_| opened.len() < 3)
            .map(|node| node.id)
    }
}

fn is_scrolled(area: &Node, share: &str) -> bool {
    area.value.as_deref() == Some(share)
}

/// Changes when a scroll or a turn of the page has moved anything.
fn layout(page: &Snapshot) -> u64 {
    use std::hash::{DefaultHasher, Hash, Hasher};
    let mut hasher = DefaultHasher::new();
    page.viewport.y.hash(&mut hasher);
    page.nodes
        .iter()
        .filter(|node| node.region.is_some())
        .for_each(|node| (&node.element.name, node.bounds.y).hash(&mut hasher));
    hasher.finish()
}
