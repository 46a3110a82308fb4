//! What the engine tells a replay of shortcuts, and asks it.

use super::machine::Replay;
use super::shortcuts::haste::{Haste, has_changed_nothing};
use super::shortcuts::lulls::Lulls;
use super::shortcuts::route::{Shortcut, Trail, Waypoint};
use super::shortcuts::taken::{RowData, ShortcutTaken};
use super::shortcuts::trail::TrailRecorder;
use crate::page::Snapshot;

impl Replay {
    /// The run is to learn from the long way, and may pass over the timers in `lulls`.
    pub fn learn_shortcuts(&mut self, lulls: Lulls) {
        (self.shortcuts.trail, self.shortcuts.haste) =
            (TrailRecorder::for_plan(&self.state.plan), Haste::knowing(lulls));
    }

    /// False if this run's values do not allow it. `last_row` is the one whose page is open.
    pub fn take_shortcut(&mut self, shortcut: Shortcut, last_row: RowData) -> bool {
        let Some(taken) = ShortcutTaken::new(&self.state, shortcut, last_row) else { return false };
        (self.shortcuts.trail, self.shortcuts.taken) = (None, Some(taken));
        true
    }

    /// The page that the shortcut's address is reached from, while that is yet to be loaded.
    pub fn referrer(&self) -> Option<String> {
        self.shortcuts.taken.as_ref()?.referrer(&self.state)
    }

    /// The waypoint that was noted for the move on offer.
    pub fn waypoint_at(&self, step: usize) -> Option<&Waypoint> {
        self.shortcuts.trail.as_ref()?.waypoint_at(step)
    }

    /// The steps so far have stored something in the browser, which loading an address would not.
    pub fn forget_link(&mut self) {
        self.shortcuts.trail.iter_mut().for_each(TrailRecorder::forget_link);
    }

    pub fn has_hurried(&self) -> bool {
        self.shortcuts.haste.has_hurried()
    }

    /// Whether the run has cut its way short, and has done nothing that the long way would do again.
    pub fn may_start_over(&self) -> bool {
        (self.shortcuts.taken.is_some() || self.has_hurried()) && has_changed_nothing(&self.state)
    }

    /// A page that was used before may hold an old list, and one that was hurried may have missed the question.
    pub fn doubts_outcomes(&self, page: &Snapshot) -> bool {
        let is_in_place = self.shortcuts.taken.as_ref().is_some_and(ShortcutTaken::is_in_place);
        let has_asked = page.activity.caused().any(|request| self.state.is_question(request));
        self.may_start_over() && (is_in_place || (self.has_hurried() && !has_asked))
    }

    /// After `Done`: the way that the run came unless it hurried, what it saw by waiting, and its own data.
    pub fn take_experience(&mut self) -> (Option<Trail>, Lulls, RowData) {
        let recorder = if self.has_hurried() { None } else { self.shortcuts.trail.take() };
        let trail = recorder.and_then(|recorder| recorder.into_trail(&self.state));
        (trail, self.shortcuts.haste.take_seen(), self.shortcuts.row.completed(&self.state))
    }
}
