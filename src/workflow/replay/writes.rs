//! What became of each write that the gate let go, and the gate for the next move.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Purpose, Replay};
use crate::workflow::matching::Found;
use crate::workflow::proof::{Answer, Certainty, Change, Gate, Settled, Trial, host_and_path};
use crate::workflow::synthesis::{self, Generalizer};
use crate::workflow::{Action, Condition, NodeId, Request, Snapshot, Values};

const MOST_TEXTS_OF_AN_ANSWER: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Open,
    Answered,
    Refused,
}

/// By each request's serial.
#[derive(Default)]
pub(super) struct Writes(BTreeMap<u32, Fate>);

impl Writes {
    pub fn note(&mut self, page: &Snapshot) {
        for write in page.activity.writes() {
            let fate = self.0.entry(write.serial).or_insert(Fate::Open);
            *fate = if write.was_refused() { Fate::Refused } else { *fate };
        }
    }

    /// Settles the writes on this page that have had an answer.
    pub fn close(&mut self, page: &Snapshot, fate: Fate) {
        for write in
            page.activity.writes().filter(|write| write.has_succeeded() || write.method == crate::workflow::SOCKET)
        {
            let known = self.0.entry(write.serial).or_insert(fate);
            *known = if *known == Fate::Refused { Fate::Refused } else { fate };
        }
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

impl Replay {
    /// The page asks to sign in. A write that was sent straight there, and not where the demonstration's went, never got
    /// past the portal's door. Test: `a_write_that_met_the_login_is_sent_again`.
    pub(super) fn note_turned_away(&mut self, page: &Snapshot) {
        let Some(last) = self.progress.last.as_ref().filter(|last| last.owns_the_traffic && !last.is_verified) else {
            return;
        };
        let change = Change::between(&last.before, page);
        let trial = self.trial(last, &change);
        let is_turned_away = |write: &&Request| {
            let is_the_page =
                write.leads_to.as_ref().unwrap_or(&write.url) == page.url.split('#').next().unwrap_or_default();
            let is_direct = match write.redirects {
                0 => write.is_page,
                1 => host_and_path(&page.url) != host_and_path(&last.before.url),
                _ => false,
            };
            write.has_succeeded() && is_the_page && is_direct && !trial.is_answered_alike(write)
        };
        let refused =
            page.activity.writes().filter(is_turned_away).map(|write| (write.serial, Fate::Refused)).collect_vec();
        self.writes.0.extend(refused);
    }

    pub(super) fn gate(&self, step: usize, purpose: Purpose, found: Option<Found>, page: &Snapshot) -> Gate {
        let gate =
            Gate::new(&self.known, self.given_with(step), page).unsure(self.progress.is_unsure).trial(self.is_a_trial);
        let gate = self.on_shortcut(gate);
        let is_of_the_task =
            |action: &&Action| purpose != Purpose::Opening && action.only_if != Some(Condition::SignedOut);
        let Some(action) = self.course.actions.get(step).filter(is_of_the_task) else { return gate.harmless() };
        let node = found.and_then(|found| page.node(found.node));
        match purpose {
            Purpose::Closing => gate.for_detour(false),
            Purpose::Searching => gate.for_detour(true),
            // An `extract` may turn its table's pages.
            _ if action.action_type.is_passive() => gate.for_detour(true),
            _ => gate.for_step(step, action, node, found.map_or(Certainty::Same, |found| found.certainty)),
        }
    }

    /// The gate for an element that a model picked for the stuck step, which is a guess like any other.
    pub fn gate_for_a_pick(&self, node: NodeId, page: &Snapshot) -> Gate {
        self.gate(
            self.progress.cursor.step,
            Purpose::Step,
            Some(Found { node, certainty: Certainty::Close, healed: true }),
            page,
        )
    }

    /// The gate for whoever takes over. It stops nothing, and still tells which of the step's requests were sent.
    pub fn gate_for_a_person(&self, page: &Snapshot) -> Gate {
        let step = self.progress.refusal.as_ref().map_or(self.progress.cursor.step, |refusal| refusal.step - 1);
        self.gate(step, Purpose::Step, None, page).by_hand()
    }

    /// The values that the page has been given, once this step is taken.
    pub(super) fn given_with(&self, step: usize) -> Values {
        let own = self.course.actions.get(step).into_iter().flat_map(super::course::names_used_by).collect_vec();
        let mut values = self.values_at(self.progress.cursor);
        values.retain(|name, _| {
            (self.progress.given.contains(name) || own.contains(name)) && !self.secrets.contains(name)
        });
        values
    }

    /// The answer to a step's write, without its data, so that the same answer to another run is equal to it. `None`
    /// where the server gave no verdict, since no one can say once what a timeout means.
    pub(super) fn answer_of(&self, trial: &Trial) -> Option<Answer> {
        let write = trial.main_write().filter(|write: &&Request| write.has_succeeded())?;
        let pages = [trial.change.before, trial.change.after];
        let mut generalizer = Generalizer::new(trial.given, pages);
        let others = self.progress.values.iter().filter(|(name, _)| !trial.given.contains_key(*name));
        others.flat_map(|(_, value)| value.texts()).for_each(|text| generalizer.forget(text));
        let messages =
            trial.unexplained().into_iter().take(MOST_TEXTS_OF_AN_ANSWER).map(|text| generalizer.announcement(text));
        // "Pending" and "Rejected" under one label are two answers.
        let states = synthesis::state_shown(trial.change, &generalizer).filter(|_| !trial.has_telling_answer());
        let says = messages.chain(states);
        Some(Answer { says: says.collect(), ..synthesis::answer(write, trial.given, pages, &generalizer) })
    }
}
