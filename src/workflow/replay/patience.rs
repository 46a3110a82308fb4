//! When waiting longer for a step cannot help.

use super::Replay;
use crate::workflow::lexicon::Notice;
use crate::workflow::matching::MissKind;
use crate::workflow::{Node, Prospect, Snapshot};

impl Replay {
    /// Whether the page is at rest, with nothing coming that the step could be waiting for.
    /// Test: `a_refusal_waits_only_for_what_may_still_come`.
    pub fn is_waiting_in_vain(&self, page: &Snapshot) -> bool {
        let cursor = self.progress.cursor;
        // A clock or a heartbeat adds no record to a list that has been answered.
        let lacks_a_record = || {
            let says_loading = |node: &Node| {
                node.element.role == "progressbar" || Notice::of(&node.element.name) == Some(Notice::Loading)
            };
            cursor.step < self.course.actions.len()
                && !self.writes.may_have_changed_something()
                && self.last_poll(page).is_none()
                && self
                    .locate(cursor, page)
                    .is_err_and(|miss| [MissKind::RowAbsent, MissKind::Ambiguous].contains(&miss.kind))
                && !page.shown().any(says_loading)
        };
        let is_at_rest = !page.busy && page.activity.is_answered();
        is_at_rest
            && match page.activity.prospect {
                Prospect::Timer => false,
                Prospect::Background => lacks_a_record(),
                Prospect::Nothing => true,
            }
    }
}
