//! Going on before a page is at rest, where earlier runs have shown that its timers bring nothing.

use std::collections::HashMap;

use super::Replay;
use super::decide::Moment;
use crate::workflow::matching::Found;
use crate::workflow::proof::Certainty;
use crate::workflow::shortcuts::{After, Lulls};
use crate::workflow::{ActionType, Node, NodeState, Role, Snapshot};

/// Of one step, for each is a whole snapshot.
const MOST_LULLS: usize = 8;

#[derive(Default)]
pub(super) struct Haste {
    known: Lulls,
    /// `None` unless the run is to learn from its waits.
    seen: Option<Lulls>,
    /// The pages from which the run could have gone on, each with other timers or another look than the one before.
    waited_through: Vec<(After, Snapshot)>,
    has_hurried: bool,
}

impl Replay {
    pub fn use_lulls(&mut self, known: Lulls) {
        self.haste = Haste { known, seen: Some(Lulls::default()), ..Haste::default() };
    }

    /// After `Done`.
    pub fn take_lulls(&mut self) -> Lulls {
        self.haste.seen.take().unwrap_or_default()
    }

    pub fn has_hurried(&self) -> bool {
        self.haste.has_hurried
    }

    /// Whether a step may be taken in a lull. A write never is: a timer may change what it sends and nothing on show.
    pub(super) fn may_act_in_lull(&self, found: Option<Found>, moment: Moment) -> bool {
        let is_sure = found.is_some_and(|found| !found.healed && found.certainty == Certainty::Same);
        let writes = self.course.actions[self.progress.cursor.step].may_write();
        is_sure && !writes && self.has_changed_nothing() && self.lull_after(moment.page).is_some() && !moment.is_loading
    }

    /// Whether this lull is known to be as good as rest. If not, the run learns from waiting it out.
    /// Test: `a_timer_is_waited_for_unless_it_is_known_to_bring_nothing`.
    pub(super) fn is_lull_final(&mut self, page: &Snapshot) -> bool {
        let Some((after, timers)) = self.lull_after(page) else { return false };
        let haste = &mut self.haste;
        let is_final = haste.known.is_final(after, timers);
        haste.has_hurried |= is_final;
        let is_as_before = |(_, earlier): &(After, Snapshot)| {
            earlier.activity.lull == page.activity.lull && shows_nothing_new(earlier, page, true)
        };
        if !is_final
            && !haste.waited_through.last().is_some_and(is_as_before)
            && haste.waited_through.len() < MOST_LULLS
        {
            haste.waited_through.push((after, page.clone()));
        }
        is_final
    }

    /// As the run goes on from `page`.
    pub(super) fn note_wait(&mut self, page: &Snapshot) {
        let Some(seen) = &mut self.haste.seen else { return };
        let reads = self.course.actions.get(self.progress.cursor.step).is_some_and(|it| it.action_type.is(Role::Reads));
        for (after, lull) in self.haste.waited_through.drain(..) {
            let was_final = shows_nothing_new(&lull, page, reads);
            if !page.busy || !was_final {
                seen.note(after, lull.activity.lull.as_deref().unwrap_or_default(), was_final);
            }
        }
    }

    fn lull_after<'a>(&self, page: &'a Snapshot) -> Option<(After, &'a [String])> {
        let last = self.progress.last.as_ref().filter(|last| last.owns_the_traffic && self.haste.seen.is_some())?;
        let timers = page.activity.lull.as_deref().filter(|_| page.activity.is_answered())?;
        Some(((last.cursor.step, last.kind == ActionType::Navigate), timers))
    }
}

/// A menu or a message may have gone meanwhile, but no row, and nothing before a read.
fn shows_nothing_new(lull: &Snapshot, rest: &Snapshot, reads: bool) -> bool {
    fn shown(page: &Snapshot) -> HashMap<u32, &Node> {
        page.shown().map(|node| (node.id, node)).collect()
    }
    let (earlier, later) = (shown(lull), shown(rest));
    let states = |node: &Node| [NodeState::Checked, NodeState::Selected, NodeState::Error].map(|state| node.is(state));
    let is_as_it_was = |node: &&Node| {
        earlier.get(&node.id).is_some_and(|was| {
            (&was.element.name, &was.value, &was.options, states(was))
                == (&node.element.name, &node.value, &node.options, states(node))
        })
    };
    let may_go = |node: &Node| !reads && (node.row_id.is_none() || node.element.role == "option");
    (&lull.url, lull.activity.caused().count()) == (&rest.url, rest.activity.caused().count())
        && rest.dialog.is_none()
        && later.values().all(is_as_it_was)
        && earlier.values().all(|node| later.contains_key(&node.id) || may_go(node))
}
