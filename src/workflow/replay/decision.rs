//! What the rules of a replay are given, and what they answer.

use super::moves::Next;
use super::plan::Cursor;
use super::refusal::Refusal;
use crate::matching::Miss;
use crate::page::Snapshot;

/// The page, and how far it can be trusted.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub page: &'a Snapshot,
    /// The page has come to rest, or has had all the time that it gets.
    pub is_calm: bool,
    /// It is at rest, but says that more is coming: what is there can be used, and what is not may yet turn up.
    pub is_loading: bool,
    pub out_of_time: bool,
}

/// Only `Next` reaches the engine. After any other, the replay decides again on the same page.
#[expect(clippy::large_enum_variant, reason = "one is alive at a time")]
pub enum Decision {
    Next(Next),
    GoTo(Cursor),
    /// The cursor has been moved already.
    Again,
    /// The portal shows the login screen that begins at this step.
    SignIn(usize),
    /// The step's element is not on the page.
    Missing(Miss),
    /// The page has done without asking what the `dialog` step would have confirmed.
    SkipDialog,
}

impl Decision {
    pub const WAIT: Self = Self::Next(Next::Wait);
}

impl From<Refusal> for Decision {
    fn from(refusal: Refusal) -> Self {
        Self::Next(refusal.into())
    }
}

impl Moment<'_> {
    /// Waits while there is time.
    pub fn give_up(self, refusal: impl FnOnce() -> Refusal) -> Decision {
        if self.out_of_time { refusal().into() } else { Decision::WAIT }
    }
}
