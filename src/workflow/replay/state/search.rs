//! The moves that were made in search of one step's element: down a list, to its next page, into a menu.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::extraction::Surroundings;
use crate::format::ActionType;
use crate::page::{Node, NodeId, Snapshot};
use crate::replay::moves::{Move, Purpose};

const MOST_MOVES: usize = 2000;

#[derive(Default)]
pub struct ListSearch {
    moves: usize,
    /// How the rows lay before the last scroll, and before the last turn of the page.
    scrolled_from: Option<u64>,
    paged_from: Option<u64>,
    /// How many pages have been turned.
    turns: u32,
    has_seen_top: bool,
    opened: Vec<NodeId>,
    /// A row that was left behind mentioned the key.
    may_have_passed_it: bool,
    /// The list is a search's proper answer, which the traffic no longer shows once the search has moved.
    is_among_hits: bool,
}

impl ListSearch {
    pub fn has_moved(&self) -> bool {
        self.moves > 0
    }

    pub fn has_paged(&self) -> bool {
        self.turns > 0
    }

    pub fn may_have_passed_it(&self) -> bool {
        self.may_have_passed_it
    }

    pub fn is_among_hits(&self) -> bool {
        self.is_among_hits
    }

    pub fn is_exhausted(&self) -> bool {
        self.moves >= MOST_MOVES
    }

    pub fn has_seen_top(&self) -> bool {
        self.has_seen_top
    }

    pub fn has_scrolled(&self) -> bool {
        self.scrolled_from.is_some()
    }

    /// Whether the last scroll has left the page as it was.
    pub fn scrolled_in_vain(&self, page: &Snapshot) -> bool {
        self.scrolled_from == Some(layout(page))
    }

    pub fn paged_in_vain(&self, page: &Snapshot) -> bool {
        self.paged_from == Some(layout(page))
    }

    /// The menus, sections and pagers that were clicked.
    pub fn opened(&self) -> &[NodeId] {
        &self.opened
    }

    /// What the rows that are about to be left behind have shown.
    pub fn leave_rows(&mut self, mention_the_key: bool, are_hits: bool) {
        self.may_have_passed_it |= mention_the_key;
        self.is_among_hits |= are_hits;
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
            self.turns += u32::from(detour.purpose == Purpose::Paging);
            (self.paged_from, self.scrolled_from) = (Some(layout(before)), None);
        }
    }
}

pub fn is_scrolled(area: &Node, share: &str) -> bool {
    area.value.as_deref() == Some(share)
}

/// Changes when a scroll or a turn of the page has moved anything.
fn layout(page: &Snapshot) -> u64 {
    let mut hasher = DefaultHasher::new();
    page.viewport.y.hash(&mut hasher);
    page.nodes
        .iter()
        .filter(|node| node.region.is_some())
        .for_each(|node| (&node.element.name, node.bounds.y).hash(&mut hasher));
    hasher.finish()
}
