//! A retry passes over the turns whose writes an earlier attempt has finished.

use std::collections::HashMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Replay;
use super::course::Cursor;
use super::rows::{is_same_row, row_of};
use crate::workflow::{ActionType, Node, Snapshot, StepId, program};

/// A turn of an outermost loop that wrote, and was verified to its end.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct FinishedTurn {
    /// Of the loop's first step.
    pub(super) loop_id: StepId,
    /// Its item, its record's fields or its row's cells.
    values: Vec<String>,
    /// Of a row: the first cell that no other row of the list had.
    key: Option<String>,
    pub(super) extracted: Map<String, Value>,
}

/// A loop's first step, and a turn's number from 0.
type TurnId = (usize, usize);

#[derive(Default)]
pub(super) struct Resumption {
    pub earlier: Vec<FinishedTurn>,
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

impl Replay {
    /// Whether an earlier attempt can have left anything for [`Self::resume_after`].
    pub fn may_resume(&self) -> bool {
        !self.read_only && (0..self.course.actions.len()).any(|step| self.course.loops_around(step).next().is_some())
    }

    pub fn resume_after(&mut self, earlier: Vec<FinishedTurn>) {
        self.resumption.to_pass = earlier.iter().map(|turn| (turn.loop_id, turn.values.clone())).counts();
        self.resumption.earlier = earlier;
    }

    /// To be stored before the next move is made.
    pub fn take_finished_turns(&mut self) -> Vec<FinishedTurn> {
        std::mem::take(&mut self.resumption.unsaved)
    }

    /// An `until` asks the page how far it has come, and so has no turns to keep.
    fn turn_id(&self) -> Option<TurnId> {
        let cursor = self.progress.cursor;
        let start = self.course.loops_around(cursor.step).last()?;
        match self.course.actions[start].action_type {
            ActionType::Until => None,
            ActionType::ForEach => Some((start, self.progress.turns.first()?.number)),
            _ => Some((start, cursor.lap)),
        }
    }

    fn describe_turn(&self, start: usize) -> FinishedTurn {
        let (head, rows) = (&self.course.actions[start], self.progress.rows.as_ref());
        let rows = rows.filter(|_| self.course.starts_rows(start));
        let values = match (head.action_type, self.progress.turns.first()) {
            (ActionType::ForEach, Some(turn)) => turn.item(head).cloned().collect(),
            _ if let Some((_, item)) = self.course.item_at(self.progress.cursor) => item.texts().to_vec(),
            _ => rows.and_then(|rows| rows.current_cells()).cloned().unwrap_or_default(),
        };
        let key = rows.and_then(|rows| rows.current_key()).cloned();
        FinishedTurn { loop_id: program::id_of(&self.course.actions, start), values, key, extracted: Map::new() }
    }

    /// As a step is taken.
    pub(super) fn open_turn(&mut self) {
        let open = self.resumption.open.as_ref().map(|open| open.id);
        if let Some(id) = self.turn_id().filter(|id| Some(*id) != open) {
            self.resumption.open =
                Some(OpenTurn { id, turn: self.describe_turn(id.0), writes_before: self.writes.count() });
        }
    }

    /// Once the last step is verified.
    pub(super) fn close_turn(&mut self, page: &Snapshot) {
        let (current, writes) = (self.turn_id(), self.writes.count());
        let has_ended = |open: &mut OpenTurn| Some(open.id) != current && page.activity.is_answered();
        let Some(OpenTurn { id, turn, writes_before }) = self.resumption.open.take_if(has_ended) else { return };
        // A retry repeats a write that came before the loop, such as a new order, and that needs every turn again.
        // Test: `a_retry_that_opens_a_new_order_gives_it_every_line`.
        let stands_alone = match self.resumption.kept {
            Some((start, kept)) => start == id.0 || kept == writes_before,
            None => writes_before == 0,
        };
        if stands_alone && writes > writes_before && !self.read_only {
            self.resumption.kept = Some((id.0, writes));
            self.resumption.unsaved.push(FinishedTurn { extracted: self.record_of_turn(id), ..turn });
        }
    }

    /// Goes on to the next turn of a list, if this one is finished already.
    pub(super) fn pass_finished_turn(&mut self) -> bool {
        let is_begun = |id: &TurnId| self.resumption.open.as_ref().is_some_and(|open| open.id == *id);
        let Some(id @ (start, lap)) = self.turn_id().filter(|_| !self.resumption.earlier.is_empty()) else {
            return false;
        };
        if is_begun(&id) || self.course.starts_rows(start) {
            return false;
        }
        let turn = self.describe_turn(start);
        let left = self.resumption.to_pass.get_mut(&(turn.loop_id, turn.values.clone())).filter(|left| **left > 0);
        let Some(left) = left else { return false };
        *left -= 1;
        self.resumption.open = Some(OpenTurn { id, turn, writes_before: self.writes.count() });
        self.go_to(match self.course.actions[start].action_type {
            ActionType::ForEach => Cursor::at(self.course.outline.end_of(start)),
            _ => self.course.after(Cursor { step: self.course.after_loop(start).step - 1, lap }),
        });
        true
    }

    /// Those of a loop's rows that no earlier attempt has finished. The error is a row of which that cannot be told.
    pub(super) fn unfinished_rows<'a>(&self, rows: &[&'a Node]) -> Result<Vec<&'a Node>, String> {
        let loop_id = program::id_of(&self.course.actions, self.progress.cursor.step);
        let (cells, mut is_finished) = (rows.iter().map(|row| row_of(row)).collect_vec(), vec![false; rows.len()]);
        for turn in self.resumption.earlier.iter().filter(|turn| turn.loop_id == loop_id) {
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
