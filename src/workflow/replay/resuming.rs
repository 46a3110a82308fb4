//! A retry passes over the turns whose writes an earlier attempt has finished.

use std::collections::HashMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::output::Output;
use super::plan::Cursor;
use super::state::State;
use super::state::row_walk::{is_same_row, row_of};
use crate::format::{ActionType, StepId, program};
use crate::page::{Node, Snapshot};

/// A turn of an outermost loop that wrote, and was verified to its end.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct FinishedTurn {
    /// Of the loop's first step.
    loop_id: StepId,
    /// Its item, its record's fields or its row's cells.
    values: Vec<String>,
    /// Of a row: the first cell that no other row of the list had.
    key: Option<String>,
    extracted: Map<String, Value>,
}

/// A loop's first step, and a turn's number from 0.
type TurnId = (usize, usize);

#[derive(Default)]
pub struct Resumption {
    earlier: Vec<FinishedTurn>,
    /// How many turns with these values are yet to be passed over.
    to_pass: HashMap<(StepId, Vec<String>), usize>,
    open: Option<OpenTurn>,
    unsaved: Vec<FinishedTurn>,
    /// The loop whose turns are being kept, and how many writes the run had sent as the last one ended.
    kept: Option<(usize, usize)>,
}

struct OpenTurn {
    id: TurnId,
    turn: FinishedTurn,
    writes_before: usize,
}

impl Resumption {
    pub fn resume_after(&mut self, earlier: Vec<FinishedTurn>) {
        self.to_pass = earlier.iter().map(|turn| (turn.loop_id, turn.values.clone())).counts();
        self.earlier = earlier;
    }

    /// To be stored before the next move is made.
    pub fn take_finished_turns(&mut self) -> Vec<FinishedTurn> {
        std::mem::take(&mut self.unsaved)
    }

    /// As a step is taken.
    pub fn open_turn(&mut self, state: &State) {
        let open = self.open.as_ref().map(|open| open.id);
        if let Some(id) = turn_id(state).filter(|id| Some(*id) != open) {
            self.open = Some(OpenTurn { id, turn: describe_turn(state, id.0), writes_before: state.writes.count() });
        }
    }

    /// Once the last step is verified.
    pub fn close_turn(&mut self, state: &State, output: &Output, page: &Snapshot) {
        let (current, writes) = (turn_id(state), state.writes.count());
        let has_ended = |open: &mut OpenTurn| Some(open.id) != current && page.activity.is_answered();
        let Some(OpenTurn { id, turn, writes_before }) = self.open.take_if(has_ended) else { return };
        // A retry repeats a write that came before the loop, such as a new order, and that needs every turn again.
        // Test: `a_retry_that_opens_a_new_order_gives_it_every_line`.
        let stands_alone = match self.kept {
            Some((start, kept)) => start == id.0 || kept == writes_before,
            None => writes_before == 0,
        };
        if stands_alone && writes > writes_before && !state.plan.read_only {
            self.kept = Some((id.0, writes));
            self.unsaved.push(FinishedTurn { extracted: output.of_turn(id), ..turn });
        }
    }

    /// The next turn of a list, if this one is finished already.
    pub fn pass_finished_turn(&mut self, state: &State) -> Option<Cursor> {
        let is_begun = |id: &TurnId| self.open.as_ref().is_some_and(|open| open.id == *id);
        if self.earlier.is_empty() {
            return None;
        }
        let id @ (start, lap) = turn_id(state)?;
        if is_begun(&id) || state.plan.starts_rows(start) {
            return None;
        }
        let turn = describe_turn(state, start);
        let left = self.to_pass.get_mut(&(turn.loop_id, turn.values.clone())).filter(|left| **left > 0)?;
        *left -= 1;
        self.open = Some(OpenTurn { id, turn, writes_before: state.writes.count() });
        Some(match state.plan.actions[start].action_type {
            ActionType::ForEach => Cursor::at(state.plan.outline.end_of(start)),
            _ => state.plan.after(Cursor { step: state.plan.after_loop(start).step - 1, lap }),
        })
    }

    /// Those of a loop's rows that no earlier attempt has finished. The error is a row of which that cannot be told.
    pub fn unfinished_rows<'a>(&self, state: &State, rows: &[&'a Node]) -> Result<Vec<&'a Node>, String> {
        let loop_id = program::id_of(&state.plan.actions, state.progress.cursor.step);
        let (cells, mut is_finished) = (rows.iter().map(|row| row_of(row)).collect_vec(), vec![false; rows.len()]);
        for turn in self.earlier.iter().filter(|turn| turn.loop_id == loop_id) {
            let has_key = |row: &Vec<String>| turn.key.as_ref().map_or(*row == turn.values, |key| row.contains(key));
            let candidates = cells.iter().positions(has_key).collect_vec();
            match candidates.iter().filter(|place| turn.is_row(&cells[**place])).exactly_one() {
                Ok(place) if turn.key.is_some() => is_finished[*place] = true,
                _ if candidates.is_empty() => {}
                _ => return Err(cells[candidates[0]].join(", ")),
            }
        }
        Ok(rows.iter().zip(is_finished).filter(|(_, is_finished)| !is_finished).map(|(row, _)| *row).collect())
    }

    /// What earlier attempts have read in the turns of a loop.
    pub fn records_of(&self, loop_id: StepId) -> Vec<Value> {
        let turns = self.earlier.iter().filter(|turn| turn.loop_id == loop_id && !turn.extracted.is_empty());
        turns.map(|turn| turn.extracted.clone().into()).collect()
    }
}

/// An `until` asks the page how far it has come, and so has no turns to keep.
fn turn_id(state: &State) -> Option<TurnId> {
    let cursor = state.progress.cursor;
    let start = state.plan.loops_around(cursor.step).last()?;
    match state.plan.actions[start].action_type {
        ActionType::Until => None,
        ActionType::ForEach => Some((start, state.loops.turns.first()?.number)),
        _ => Some((start, cursor.lap)),
    }
}

fn describe_turn(state: &State, start: usize) -> FinishedTurn {
    let head = &state.plan.actions[start];
    let rows = if state.plan.starts_rows(start) { state.loops.rows.as_ref() } else { None };
    let values = match (head.action_type, state.loops.turns.first()) {
        (ActionType::ForEach, Some(turn)) => turn.item(head).cloned().collect(),
        _ if let Some((_, item)) = state.plan.item_at(state.progress.cursor) => item.texts().to_vec(),
        _ => rows.and_then(|rows| rows.current_cells()).cloned().unwrap_or_default(),
    };
    let key = rows.and_then(|rows| rows.current_key()).cloned();
    FinishedTurn { loop_id: program::id_of(&state.plan.actions, start), values, key, extracted: Map::new() }
}

impl FinishedTurn {
    /// The turn may have changed a cell. Another number there is another record, unless the row begins with an id.
    fn is_row(&self, row: &Vec<String>) -> bool {
        let has_digit = |cell: &String| cell.contains(char::is_numeric);
        let begins_with_id = self.key.as_ref().is_some_and(|key| self.values.first() == Some(key) && has_digit(key));
        let has_new_number = row.iter().any(|cell| !self.values.contains(cell) && has_digit(cell));
        is_same_row(&self.values, row) && (begins_with_id || !has_new_number)
    }
}
