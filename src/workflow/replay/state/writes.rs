//! What became of each write that the gate let go.

use std::collections::BTreeMap;

use crate::page::{SOCKET, Snapshot};
use crate::proof::Settled;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Open,
    Answered,
    Refused,
}

/// By each request's serial.
#[derive(Default)]
pub struct Writes(BTreeMap<u32, Fate>);

impl Writes {
    pub fn note(&mut self, page: &Snapshot) {
        for write in page.activity.writes() {
            let fate = self.0.entry(write.serial).or_insert(Fate::Open);
            *fate = if write.was_refused() { Fate::Refused } else { *fate };
        }
    }

    /// Settles the writes on this page that have had an answer.
    pub fn close(&mut self, page: &Snapshot, fate: Fate) {
        for write in page.activity.writes().filter(|write| write.has_succeeded() || write.method == SOCKET) {
            let known = self.0.entry(write.serial).or_insert(fate);
            *known = if *known == Fate::Refused { Fate::Refused } else { fate };
        }
    }

    pub fn refuse(&mut self, serials: Vec<u32>) {
        self.0.extend(serials.into_iter().map(|serial| (serial, Fate::Refused)));
    }

    pub fn may_have_changed_something(&self) -> bool {
        self.count() > 0
    }

    /// How many have left that the portal did not refuse.
    pub fn count(&self) -> usize {
        self.0.values().filter(|fate| **fate != Fate::Refused).count()
    }

    pub fn settled(&self) -> Settled {
        let count = |wanted| self.0.values().filter(|fate| **fate == wanted).count();
        Settled { answered: count(Fate::Answered), refused: count(Fate::Refused) }
    }
}
