//! The one account of whether a run may have written.

/// Of the writes that the gate let go, those whose result is known.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Settled {
    /// The portal took them, or showed an error that may have followed a change.
    pub answered: usize,
    /// The portal is known to have changed nothing.
    pub refused: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Ledger {
    /// The last step, from 1, that was noted as one that may write.
    step: Option<i32>,
    first_step: Option<i32>,
    /// A step without a witness was carried out, whose GET may have written.
    is_blind: bool,
    sent: usize,
    settled: Settled,
}

impl Ledger {
    /// Before a step whose traffic cannot tell. True if the step is yet to be noted durably.
    pub fn presume(&mut self, step: i32) -> bool {
        self.is_blind = true;
        self.enter(step)
    }

    /// Before a write is let go. True if the step is yet to be noted durably.
    pub fn send(&mut self, step: i32) -> bool {
        self.sent += 1;
        self.enter(step)
    }

    fn enter(&mut self, step: i32) -> bool {
        self.first_step.get_or_insert(step);
        self.step.replace(step) != Some(step)
    }

    pub fn settle(&mut self, settled: Settled) {
        self.settled = settled;
    }

    /// The browser has seen this many refused, some perhaps after the replay's last look.
    pub fn note_refused(&mut self, refused: usize) {
        self.settled.refused = self.settled.refused.max(refused);
    }

    /// A write has left that the portal did not refuse.
    pub fn has_sent(&self) -> bool {
        self.sent > self.settled.refused
    }

    /// The step after which the run must not simply be done again.
    pub fn may_have_written(&self) -> Option<i32> {
        if self.is_blind || self.has_sent() { self.step } else { None }
    }

    /// A write has left, and its result is not known.
    pub fn is_open(&self) -> bool {
        self.sent > self.settled.answered + self.settled.refused
    }

    /// Something may have changed even if the open write turns out to have been refused.
    pub fn wrote_earlier(&self) -> bool {
        self.first_step != self.step || self.settled.answered > 0
    }

    /// A step was noted, and all that it sent was refused.
    pub fn is_void(&self) -> bool {
        self.step.is_some() && self.may_have_written().is_none()
    }
}
