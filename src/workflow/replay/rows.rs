//! A loop over every row that has an element, while the rows change under it.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

use super::decision::{Decision, Moment};
use super::refusal::Refusal;
use super::resuming::Resumption;
use super::rules::locate::{locate, locate_in_rows};
use super::rules::login::unexpected_login;
use super::rules::reveal::look_further;
use super::state::State;
use super::state::row_walk::{is_same_row, row_of};
use crate::error::ErrorCode;
use crate::lexicon::Notice;
use crate::matching::{Found, Miss, MissKind};
use crate::page::{Node, Snapshot};

/// A list that keeps growing as it is worked on is never finished.
const MOST_ROWS: usize = 10_000;

/// The element of a step in an `every_row` loop. `Break` when there is something else to do first.
pub fn locate_in_walk(
    state: &mut State,
    resumption: &Resumption,
    moment: Moment,
) -> ControlFlow<Decision, Result<Option<Found>, Miss>> {
    let (cursor, page) = (state.progress.cursor, moment.page);
    if !state.plan.starts_rows(cursor.step) {
        return Continue(
            in_current_row(state, page).map_or_else(|| locate(state, cursor, page), |found| Ok(Some(found))),
        );
    }
    if !moment.is_calm || moment.is_loading {
        return Break(Decision::WAIT);
    }
    let all = match locate_in_rows(state, cursor, page) {
        Ok(all) => all,
        // The key shows, but under another heading. That heading may be misread, so skipping the loop would be a guess.
        Err(miss) if cursor.lap == 0 && miss.has_misplaced_key => return Continue(Err(miss)),
        Err(miss)
            if miss.kind == MissKind::RowAbsent
                || (miss.kind == MissKind::Absent && (cursor.lap > 0 || is_empty_list(page))) =>
        {
            let anchor = miss.candidates.first().and_then(|near| page.node(near.element_id)?.region);
            state.loops.rows.get_or_insert_default().renew_anchor(page, anchor);
            Vec::new()
        }
        Err(miss) => return Continue(Err(miss)),
    };
    let ids: HashSet<_> = all.iter().map(|found| found.node).collect();
    let nodes: Vec<_> = page.nodes.iter().filter(|node| ids.contains(&node.id)).collect();
    let unfinished = match resumption.unfinished_rows(state, &nodes) {
        Ok(unfinished) => unfinished,
        Err(row) => {
            let message = format!("it cannot be told whether an earlier attempt has finished the row \"{row}\"");
            return Break(Refusal::new(cursor.step, ErrorCode::Undecided, message).into());
        }
    };
    let walk = state.loops.rows.get_or_insert_default();
    match walk.next(&unfinished, state.search.has_moved()) {
        Ok(Some(_)) if cursor.lap >= MOST_ROWS => Break(
            Refusal::new(cursor.step, ErrorCode::TooManyRows, format!("the list has more than {MOST_ROWS} rows"))
                .into(),
        ),
        Ok(Some(node)) => Continue(Ok(all.into_iter().find(|found| found.node == node.id))),
        Ok(None) => {
            let list = nodes.first().and_then(|node| node.region).or(walk.anchor());
            if let Some(next) = list.and_then(|list| look_further(state, list, moment)) {
                return Break(Decision::Next(next));
            }
            if let Some(fault) = state.questions.failure() {
                return Break(Refusal::of_fault(cursor.step, fault).into());
            }
            if let Some(decision) = unexpected_login(state, moment) {
                return Break(decision);
            }
            (state.loops.rows, state.search) = Default::default();
            Break(Decision::GoTo(state.plan.after_loop(cursor.step)))
        }
        Err(()) => {
            // The row may be on a later page, since the way back from a record may lead to the list's first one.
            let list = nodes.first().and_then(|node| node.region).or(walk.anchor());
            if let Some(next) = list.and_then(|list| look_further(state, list, moment)) {
                return Break(Decision::Next(next));
            }
            let refusal =
                Refusal::new(cursor.step, ErrorCode::ElementNotFound, "a row that was still to do has left the list");
            Break(unexpected_login(state, moment).unwrap_or_else(|| moment.give_up(|| refusal)))
        }
    }
}

fn in_current_row(state: &State, page: &Snapshot) -> Option<Found> {
    let walk = state.loops.rows.as_ref()?;
    let (row, row_id) = (walk.current_cells()?, walk.current_id());
    let all = locate_in_rows(state, state.progress.cursor, page).ok()?;
    let with =
        |is_it: &dyn Fn(&Node) -> bool| all.iter().copied().find(|found| page.node(found.node).is_some_and(is_it));
    with(&|node| row_id.is_some() && node.row_id == row_id).or_else(|| with(&|node| is_same_row(row, &row_of(node))))
}

fn is_empty_list(page: &Snapshot) -> bool {
    page.nodes.iter().any(|node| Notice::of(&node.element.name) == Some(Notice::NotFound))
}
