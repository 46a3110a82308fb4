//! Going on before a page is at rest, where earlier runs have shown that its timers bring nothing.

use std::collections::HashMap;

use super::lulls::{After, Lulls};
use crate::format::{Action, ActionType, Role};
use crate::matching::Found;
use crate::page::{Node, NodeState, Snapshot};
use crate::proof::{self, Certainty, Exchange};
use crate::replay::decision::Moment;
use crate::replay::state::State;

/// Of one step, for each is a whole snapshot.
const MOST_LULLS: usize = 8;

#[derive(Default)]
pub struct Haste {
    known: Lulls,
    /// `None` unless the run is to learn from its waits.
    seen: Option<Lulls>,
    /// The pages from which the run could have gone on, each with other timers or another look than the one before.
    waited_through: Vec<(After, Snapshot)>,
    has_hurried: bool,
}

impl Haste {
    pub fn knowing(known: Lulls) -> Self {
        Self { known, seen: Some(Lulls::default()), ..Self::default() }
    }

    /// What this run has learned by waiting.
    pub fn take_seen(&mut self) -> Lulls {
        self.seen.take().unwrap_or_default()
    }

    pub fn has_hurried(&self) -> bool {
        self.has_hurried
    }

    /// Whether a step may be taken in a lull. A write never is: a timer may change what it sends and nothing on show.
    /// A value is read only if the portal's reply holds it, since a timer may correct it for some records alone.
    pub fn may_act_in_lull(&self, state: &State, found: Option<Found>, moment: Moment) -> bool {
        let is_sure = found.is_some_and(|found| !found.healed && found.certainty == Certainty::Same);
        let action = &state.plan.actions[state.progress.cursor.step];
        let writes = action.may_write();
        let is_in_a_reply = |node: &Node| !proof::members_holding(node, moment.page).is_empty();
        let is_settled = !action.action_type.is(Role::Reads)
            || found.and_then(|found| moment.page.node(found.node)).is_some_and(is_in_a_reply);
        is_sure
            && !writes
            && is_settled
            && has_changed_nothing(state)
            && self.lull_after(state, moment.page).is_some()
            && !moment.is_loading
    }

    /// Whether this lull is known to be as good as rest. If not, the run learns from waiting it out.
    /// Test: `a_timer_is_waited_for_unless_it_is_known_to_bring_nothing`.
    pub fn is_lull_final(&mut self, state: &State, page: &Snapshot) -> bool {
        let Some((after, timers)) = self.lull_after(state, page) else { return false };
        let is_final = self.known.is_final(after, timers, page.activity.caused().count());
        self.has_hurried |= is_final;
        let is_as_before = |(_, earlier): &(After, Snapshot)| {
            earlier.activity.lull == page.activity.lull && shows_nothing_new(earlier, page, true)
        };
        if !is_final && !self.waited_through.last().is_some_and(is_as_before) && self.waited_through.len() < MOST_LULLS
        {
            self.waited_through.push((after, page.clone()));
        }
        is_final
    }

    /// As the run goes on from `page`.
    pub fn note_wait(&mut self, state: &State, page: &Snapshot) {
        let Some(seen) = &mut self.seen else { return };
        let reads = state.plan.actions.get(state.progress.cursor.step).is_some_and(|it| it.action_type.is(Role::Reads));
        for (after, lull) in self.waited_through.drain(..) {
            let was_final = shows_nothing_new(&lull, page, reads);
            if !page.busy || !was_final {
                let timers = lull.activity.lull.as_deref().unwrap_or_default();
                seen.note(after, timers, lull.activity.caused().count(), was_final);
            }
        }
    }

    fn lull_after<'a>(&self, state: &State, page: &'a Snapshot) -> Option<(After, &'a [String])> {
        if self.seen.is_none() || !page.activity.is_answered() {
            return None;
        }
        let last = state.progress.last.as_ref().filter(|last| last.owns_the_traffic)?;
        let timers = page.activity.lull.as_deref()?;
        Some(((last.cursor.step, last.kind == ActionType::Navigate), timers))
    }
}

/// Whether the run could start over without repeating anything.
pub fn has_changed_nothing(state: &State) -> bool {
    let mut taken = state.plan.actions.iter().take(state.progress.cursor.step).skip(state.plan.first_own_step());
    let writes_unseen = |action: &Action| action.may_write() && keys_of(action).next().is_none();
    !state.writes.may_have_changed_something() && !taken.any(writes_unseen)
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
pub fn keys_of(action: &Action) -> impl Iterator<Item = &Exchange> {
    action.witness().into_iter().flat_map(|witness| &witness.requests).filter(|exchange| exchange.is_key)
}
