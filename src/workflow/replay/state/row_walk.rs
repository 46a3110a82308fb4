//! Which row of a list is next, while the rows change under the loop.

use std::collections::{HashSet, VecDeque};

use crate::page::{Node, NodeId, Snapshot};

/// Rows are known by their texts, since a page may reload or reuse its elements after each one.
pub type Row = Vec<String>;

#[derive(Default)]
pub struct RowWalk {
    waiting: VecDeque<Row>,
    /// As each read before it was done, and since.
    done: HashSet<Row>,
    in_view: Vec<Row>,
    /// Done rows that left the view without being seen to go, each with its place. They may come back changed.
    missing: Vec<(usize, Row)>,
    /// The row that the next move is for.
    offered: Option<(Row, Option<NodeId>)>,
    current: Option<(Row, Option<NodeId>)>,
    /// An element of the list, to find its scroll bar or pager by.
    anchor: Option<NodeId>,
}

impl RowWalk {
    pub fn begin_row(&mut self) {
        self.current = self.offered.take();
        self.done.extend(self.waiting.pop_front());
        self.done.extend(self.current.iter().map(|(row, _)| row.clone()));
    }

    pub fn current_cells(&self) -> Option<&Row> {
        self.current.as_ref().map(|(row, _)| row)
    }

    pub fn current_id(&self) -> Option<NodeId> {
        self.current.as_ref()?.1
    }

    pub fn anchor(&self) -> Option<NodeId> {
        self.anchor
    }

    /// Takes another element of the list as its anchor, if its own has left the page.
    pub fn renew_anchor(&mut self, page: &Snapshot, other: Option<NodeId>) {
        self.anchor = self.anchor.filter(|anchor| page.node(*anchor).is_some()).or(other);
    }

    /// The first cell of the current row that no other row in view has.
    pub fn current_key(&self) -> Option<&String> {
        let is_its_own = |cell: &&String| self.in_view.iter().filter(|row| row.contains(cell)).count() == 1;
        self.current_cells()?.iter().filter(|cell| !cell.is_empty()).find(is_its_own)
    }

    /// `Ok(None)` when every row on the page is done. `has_moved`: the list was scrolled or paged since the last row.
    pub fn next<'a>(&mut self, nodes: &[&'a Node], has_moved: bool) -> Result<Option<&'a Node>, ()> {
        self.recognize(nodes.iter().map(|node| row_of(node)).collect(), has_moved);
        if self.waiting.is_empty() {
            let is_done = |node: &Node| self.done.contains(&row_of(node));
            // New rows are queued only on another page, or once no finished row shows. Beside finished rows, the loop
            // itself may have made them.
            if has_moved || !nodes.iter().any(|node| is_done(node)) {
                self.waiting = nodes.iter().filter(|node| !is_done(node)).map(|node| row_of(node)).collect();
            }
        }
        let Some(row) = self.waiting.front() else { return Ok(None) };
        let mut equal: Vec<_> = nodes.iter().copied().filter(|node| row_of(node) == *row).collect();
        if equal.is_empty() {
            equal = nodes.iter().copied().filter(|node| is_same_row(row, &row_of(node))).collect();
        }
        let to_do = self.waiting.iter().filter(|other| *other == row).count();
        let node = *equal.get(equal.len().saturating_sub(to_do)).ok_or(())?;
        self.offered = Some((row_of(node), node.row_id));
        self.anchor = node.region;
        Ok(Some(node))
    }

    /// Notes what done rows have changed into. A row that only resembles one, on a later page, is still to do.
    fn recognize(&mut self, rows: Vec<Row>, has_moved: bool) {
        let before = std::mem::replace(&mut self.in_view, rows);
        let (was_there, is_there): (HashSet<_>, HashSet<_>) = (before.iter().collect(), self.in_view.iter().collect());
        let has_left = |(_, row): &(usize, Row)| !has_moved && self.done.contains(row) && !is_there.contains(row);
        self.missing.extend(before.iter().cloned().enumerate().filter(has_left));
        for (place, row) in self.in_view.iter().enumerate().filter(|(_, row)| !was_there.contains(row)) {
            // Another number in another place is another record; in the same place it is a count or a time.
            let has_new_number =
                |old: &Row| row.iter().any(|cell| !old.contains(cell) && cell.contains(char::is_numeric));
            let is_in_place = |at: usize| at == place && before.len() == self.in_view.len();
            let became_it =
                |(at, old): &(usize, Row)| is_same_row(old, row) && (is_in_place(*at) || !has_new_number(old));
            if let Some(index) = self.missing.iter().position(became_it) {
                self.missing.remove(index);
                self.done.insert(row.clone());
            }
        }
        // The list is still the same one, so what is missing from it has gone.
        if !has_moved && (is_there.is_empty() || !is_there.is_disjoint(&was_there)) {
            self.missing.clear();
        }
    }
}

pub fn row_of(node: &Node) -> Row {
    let element = &node.element;
    if element.row.is_empty() { vec![element.name.clone(), element.label.clone()] } else { element.row.clone() }
}

/// Acting on a row may change one of its cells, such as a status or a count, though hardly its first.
pub fn is_same_row(one: &Row, other: &Row) -> bool {
    let changed = one.iter().filter(|cell| !other.contains(cell)).count();
    one == other || (one.first() == other.first() && changed <= 1 && one.len() > 1)
}
