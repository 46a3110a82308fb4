//! What a run with loops gives back: each loop's extracts as a list of records, one for each turn that read something.

use serde_json::{Map, Value};

use super::Replay;
use super::course::{Course, Cursor};
use crate::workflow::{ActionType, program};

/// What a loop's list is called, unless it has an `output`.
pub const RECORDS: &str = "records";

pub(super) struct Extracted {
    pub step: usize,
    /// The first step and the turn of each loop around it, outermost first.
    pub turns: Vec<(usize, usize)>,
    name: String,
    value: Value,
}

impl Replay {
    pub(super) fn add_to_output(&mut self, cursor: Cursor, name: &str, value: &Value) {
        if self.course.reading_loops().is_empty() {
            return;
        }
        let written = self.progress.turns.iter().map(|turn| (turn.opener, turn.number));
        let is_marked = self.course.actions[cursor.step].repeat.is_some();
        let marked =
            self.course.loops_around(cursor.step).next().filter(|_| is_marked).map(|start| (start, cursor.lap));
        let turns = written.chain(marked).collect();
        self.progress.extracted.push(Extracted {
            step: cursor.step,
            turns,
            name: name.to_owned(),
            value: value.clone(),
        });
    }

    /// The run's whole output so far, if a loop extracts. Otherwise it is each name's last value.
    pub fn output(&self) -> Option<Map<String, Value>> {
        let loops = self.course.reading_loops();
        let mut output = (!loops.is_empty()).then(|| record(&self.progress.extracted, None, 0, loops))?;
        for outermost in loops.iter().filter(|it| it.parent.is_none()) {
            let id = program::id_of(&self.course.actions, outermost.start);
            let earlier = self.resumption.earlier.iter().filter(|it| it.loop_id == id && !it.extracted.is_empty());
            if let Some(Value::Array(records)) = output.get_mut(&outermost.name) {
                records.splice(..0, earlier.map(|turn| turn.extracted.clone().into()));
            }
        }
        Some(output)
    }

    /// What the outermost loop has extracted in the turn that has just ended.
    pub(super) fn record_of_turn(&self, turn: (usize, usize)) -> Map<String, Value> {
        let all = &self.progress.extracted;
        let first = all.iter().rposition(|it| it.turns.first() != Some(&turn)).map_or(0, |other| other + 1);
        record(&all[first..], Some(turn.0), 1, self.course.reading_loops())
    }
}

/// A loop with an `extract` in it, at any depth.
pub(super) struct ReadingLoop {
    start: usize,
    /// The start of the loop around it.
    parent: Option<usize>,
    name: String,
}

impl Course {
    pub(super) fn find_reading_loops(&self) -> Vec<ReadingLoop> {
        let mut loops: Vec<ReadingLoop> = Vec::new();
        let extracts = || self.actions.iter().enumerate().filter(|(_, it)| it.action_type == ActionType::Extract);
        for (step, _) in extracts() {
            let around: Vec<_> = self.loops_around(step).collect();
            for (place, start) in around.iter().copied().enumerate().rev() {
                if loops.iter().any(|known| known.start == start) {
                    continue;
                }
                let (parent, wanted) = (around.get(place + 1).copied(), self.actions[start].output.as_deref());
                let wanted = wanted.unwrap_or(RECORDS);
                let is_free = |name: &String| {
                    loops.iter().all(|known| known.parent != parent || known.name != *name)
                        && extracts().all(|(_, extract)| extract.text() != name)
                };
                let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}_{number}")));
                let name = names.find(is_free).unwrap_or_default();
                loops.push(ReadingLoop { start, parent, name });
            }
        }
        loops
    }
}

/// The values of one turn of `parent`, or of the whole run. `depth` loops are around them.
fn record(extracted: &[Extracted], parent: Option<usize>, depth: usize, loops: &[ReadingLoop]) -> Map<String, Value> {
    let own = extracted.iter().filter(|it| it.turns.len() == depth).map(|it| (it.name.clone(), it.value.clone()));
    let turns = || extracted.chunk_by(|one, next| one.turns.get(depth) == next.turns.get(depth));
    let lists = loops.iter().filter(|inner| inner.parent == parent).map(|inner| {
        let own_turns = turns().filter(|turn| turn[0].turns.get(depth).is_some_and(|(start, _)| *start == inner.start));
        (inner.name.clone(), own_turns.map(|turn| record(turn, Some(inner.start), depth + 1, loops)).collect())
    });
    own.chain(lists).collect()
}
