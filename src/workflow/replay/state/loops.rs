//! Where each loop and branch stands.

use super::row_walk::RowWalk;
use crate::format::{Action, Values};

#[derive(Default)]
pub struct Loops {
    /// The written-out loops that are under way, outermost first.
    pub turns: Vec<Turn>,
    /// The `else` or `end` that a false condition has led to.
    pub asked_part: Option<usize>,
    /// The loop over a list's rows, if one is under way.
    pub rows: Option<RowWalk>,
}

/// Where a loop stands.
pub struct Turn {
    pub opener: usize,
    /// From 0.
    pub number: usize,
    pub values: Values,
}

impl Turn {
    /// Its item, or the fields of its record.
    pub fn item<'a>(&'a self, head: &'a Action) -> impl Iterator<Item = &'a String> {
        let own = self.values.iter().filter(|(name, _)| Some(*name) != head.counter.as_ref());
        own.flat_map(|(_, value)| value.texts())
    }
}

impl Loops {
    /// Gives the number of the turn that the loop is at.
    pub fn begin_turn(&mut self, opener: usize) -> usize {
        if self.turns.last().is_none_or(|turn| turn.opener != opener) {
            self.turns.push(Turn { opener, number: 0, values: Values::new() });
        }
        self.turns.last().map_or(0, |turn| turn.number)
    }

    /// Each open loop's first step and turn, outermost first.
    pub fn turn_ids(&self) -> Vec<(usize, usize)> {
        self.turns.iter().map(|turn| (turn.opener, turn.number)).collect()
    }
}
