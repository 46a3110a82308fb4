//! What a run with loops gives back: each loop's extracts as a list of records, one for each turn that read something.

use serde_json::{Map, Value};

use super::plan::{Cursor, Plan};
use super::state::State;
use crate::format::ActionType;

/// What a loop's list is called, unless it has an `output`.
pub const RECORDS: &str = "records";

pub struct Output {
    loops: Vec<ReadingLoop>,
    /// Kept only where a loop extracts.
    extracted: Vec<Extracted>,
}

struct Extracted {
    step: usize,
    /// The first step and the turn of each loop around it, outermost first.
    turns: Vec<(usize, usize)>,
    name: String,
    value: Value,
}

impl Output {
    pub fn new(plan: &Plan) -> Self {
        Self { loops: reading_loops(plan), extracted: Vec::new() }
    }

    /// `cursor` is the step that extracted it.
    pub fn add(&mut self, state: &State, cursor: Cursor, name: &str, value: &Value) {
        if self.loops.is_empty() {
            return;
        }
        let mut turns = state.loops.turn_ids();
        if state.plan.actions[cursor.step].repeat.is_some() {
            turns.extend(state.plan.loops_around(cursor.step).next().map(|start| (start, cursor.lap)));
        }
        self.extracted.push(Extracted { step: cursor.step, turns, name: name.to_owned(), value: value.clone() });
    }

    /// The run has gone back to a step, and will read again what it has read since in the turns that it is in.
    pub fn forget_since(&mut self, state: &State, step: usize) {
        let turns = state.loops.turn_ids();
        self.extracted.retain(|extracted| extracted.step < step || !extracted.turns.starts_with(&turns));
    }

    /// `None` unless a loop extracts. `earlier` gives the records that other attempts read, by a loop's first step.
    pub fn whole(&self, earlier: impl Fn(usize) -> Vec<Value>) -> Option<Map<String, Value>> {
        if self.loops.is_empty() {
            return None;
        }
        let mut output = record(&self.extracted, None, 0, &self.loops);
        for outermost in self.loops.iter().filter(|it| it.parent.is_none()) {
            if let Some(Value::Array(records)) = output.get_mut(&outermost.name) {
                records.splice(..0, earlier(outermost.start));
            }
        }
        Some(output)
    }

    /// What the outermost loop has extracted in the turn that has just ended.
    pub fn of_turn(&self, turn: (usize, usize)) -> Map<String, Value> {
        let first = self.extracted.iter().rposition(|it| it.turns.first() != Some(&turn)).map_or(0, |other| other + 1);
        record(&self.extracted[first..], Some(turn.0), 1, &self.loops)
    }
}

/// A loop with an `extract` in it, at any depth.
struct ReadingLoop {
    start: usize,
    /// The start of the loop around it.
    parent: Option<usize>,
    name: String,
}

fn reading_loops(plan: &Plan) -> Vec<ReadingLoop> {
    let mut loops: Vec<ReadingLoop> = Vec::new();
    let extracts = || plan.actions.iter().enumerate().filter(|(_, it)| it.action_type == ActionType::Extract);
    for (step, _) in extracts() {
        let around: Vec<_> = plan.loops_around(step).collect();
        for (place, start) in around.iter().copied().enumerate().rev() {
            if loops.iter().any(|known| known.start == start) {
                continue;
            }
            let (parent, wanted) = (around.get(place + 1).copied(), plan.actions[start].output.as_deref());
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
