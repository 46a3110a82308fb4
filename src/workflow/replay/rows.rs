//! A loop over every row that has an element, while the rows change under it.

use std::collections::{HashSet, VecDeque};
use std::ops::ControlFlow::{self, Break, Continue};

use super::decide::{Decision, Moment};
use super::{Next, Replay};
use crate::workflow::lexicon::Notice;
use crate::workflow::matching::{Found, Miss, MissKind};
use crate::workflow::{Node, NodeId, Snapshot};

/// A list that keeps growing as it is worked on is never finished.
const MOST_ROWS: usize = 10_000;

/// Rows are known by their texts, since a page may reload or reuse its elements after each one.
type Row = Vec<String>;

#[derive(Default)]
pub(super) struct RowWalk {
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

    /// The first cell of the current row that no other row in view has.
    pub fn current_key(&self) -> Option<&String> {
        let is_its_own = |cell: &&String| self.in_view.iter().filter(|row| row.contains(cell)).count() == 1;
        self.current_cells()?.iter().filter(|cell| !cell.is_empty()).find(is_its_own)
    }

    /// `Ok(None)` when every row on the page is done. `has_moved`: the list was scrolled or paged since the last row.
    fn next<'a>(&mut self, nodes: &[&'a Node], has_moved: bool) -> Result<Option<&'a Node>, ()> {
        self.recognize(nodes.iter().map(|node| row_of(node)).collect(), has_moved);
        if self.waiting.is_empty() {
            let is_done = |node: &Node| self.done.contains(&row_of(node));
            // Rows that turn up beside finished ones may be the loop's own doing.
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

impl Replay {
    /// The element of a step in an `every_row` loop. `Break` when there is something else to do first.
    pub(super) fn locate_in_walk(&mut self, moment: Moment) -> ControlFlow<Decision, Result<Option<Found>, Miss>> {
        let (cursor, page) = (self.progress.cursor, moment.page);
        if !self.course.starts_rows(cursor.step) {
            return Continue(
                self.in_current_row(page).map_or_else(|| self.locate(cursor, page), |found| Ok(Some(found))),
            );
        }
        if !moment.is_calm || moment.is_loading {
            return Break(Some(Next::Wait));
        }
        let all = match self.locate_in_rows(cursor, page) {
            Ok(all) => all,
            // The heading may have been misread, so doing nothing would be a guess.
            Err(miss) if cursor.lap == 0 && miss.has_misplaced_key => return Continue(Err(miss)),
            Err(miss)
                if miss.kind == MissKind::RowAbsent
                    || (miss.kind == MissKind::Absent && (cursor.lap > 0 || is_empty_list(page))) =>
            {
                let anchor = miss.candidates.first().and_then(|near| page.node(near.element_id)?.region);
                let walk = self.progress.rows.get_or_insert_default();
                walk.anchor = walk.anchor.filter(|anchor| page.node(*anchor).is_some()).or(anchor);
                Vec::new()
            }
            Err(miss) => return Continue(Err(miss)),
        };
        let ids: HashSet<_> = all.iter().map(|found| found.node).collect();
        let nodes: Vec<_> = page.nodes.iter().filter(|node| ids.contains(&node.id)).collect();
        let unfinished = match self.unfinished_rows(&nodes) {
            Ok(unfinished) => unfinished,
            Err(row) => {
                let message = format!("it cannot be told whether an earlier attempt has finished the row \"{row}\"");
                return Break(Some(self.refusal(cursor.step, "undecided", message).into()));
            }
        };
        let walk = self.progress.rows.get_or_insert_default();
        match walk.next(&unfinished, self.progress.hunt.has_moved()) {
            Ok(Some(_)) if cursor.lap >= MOST_ROWS => Break(Some(
                self.refusal(cursor.step, "too_many_rows", format!("the list has more than {MOST_ROWS} rows")).into(),
            )),
            Ok(Some(node)) => Continue(Ok(all.into_iter().find(|found| found.node == node.id))),
            Ok(None) => {
                let list = nodes.first().and_then(|node| node.region).or(walk.anchor);
                if let Some(next) = list.and_then(|list| self.look_further(list, moment)) {
                    return Break(Some(next));
                }
                if let Some(fault) = self.progress.failed_questions.values().next() {
                    return Break(Some(self.refusal(cursor.step, fault.code, &fault.message).into()));
                }
                if let Some(decision) = self.handle_login_page(moment) {
                    return Break(decision);
                }
                (self.progress.rows, self.progress.hunt) = Default::default();
                self.go_to(self.course.after_loop(cursor.step));
                Break(None)
            }
            Err(()) => {
                // The way back from a record may lead to the list's first page.
                let list = nodes.first().and_then(|node| node.region).or(walk.anchor);
                if let Some(next) = list.and_then(|list| self.look_further(list, moment)) {
                    return Break(Some(next));
                }
                let refusal =
                    self.refusal(cursor.step, "element_not_found", "a row that was still to do has left the list");
                Break(self.handle_login_page(moment).unwrap_or_else(|| moment.give_up(|| refusal)))
            }
        }
    }

    fn in_current_row(&self, page: &Snapshot) -> Option<Found> {
        let (row, row_id) = self.progress.rows.as_ref()?.current.as_ref()?;
        let all = self.locate_in_rows(self.progress.cursor, page).ok()?;
        let with =
            |is_it: &dyn Fn(&Node) -> bool| all.iter().copied().find(|found| page.node(found.node).is_some_and(is_it));
        with(&|node| row_id.is_some() && node.row_id == *row_id)
            .or_else(|| with(&|node| is_same_row(row, &row_of(node))))
    }
}

pub(super) fn row_of(node: &Node) -> Row {
    let element = &node.element;
    if element.row.is_empty() { vec![element.name.clone(), element.label.clone()] } else { element.row.clone() }
}

/// Acting on a row may change one of its cells, such as a status or a count, though hardly its first.
pub(super) fn is_same_row(one: &Row, other: &Row) -> bool {
    let changed = one.iter().filter(|cell| !other.contains(cell)).count();
    one == other || (one.first() == other.first() && changed <= 1 && one.len() > 1)
}

fn is_empty_list(page: &Snapshot) -> bool {
    page.nodes.iter().any(|node| Notice::of(&node.element.name) == Some(Notice::NotFound))
}
