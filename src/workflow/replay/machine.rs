//! A replay's parts, and how each move that the engine carries out changes them.

use std::sync::Arc;

use serde_json::{Map, Value};
use url::Url;

use super::entries::Entries;
use super::gating::Gating;
use super::learning::{self, Learned, Learner, Observation};
use super::login_steps::Login;
use super::moves::{Move, Purpose};
use super::obstacles::Obstacles;
use super::output::Output;
use super::plan::{Cursor, Plan, names_used_by};
use super::postponed::Postponed;
use super::refusal::Refusal;
use super::repointing::{check_repointing, with_new_element};
use super::resuming::{FinishedTurn, Resumption};
use super::shortcuts::haste::Haste;
use super::shortcuts::taken::{RowData, ShortcutTaken};
use super::shortcuts::trail::TrailRecorder;
use super::start::Start;
use super::state::row_walk::RowWalk;
use super::state::search::ListSearch;
use super::state::writes::Fate;
use super::state::{State, Taken};
use crate::format::{Action, ActionValue, Condition, Definition, Values, program, template};
use crate::matching::Found;
use crate::page::{Element, NodeId, Snapshot};
use crate::proof::{Certainty, Gate, Known, Settled};

pub struct Replay {
    pub(super) state: State,
    pub(super) gating: Gating,
    pub(super) entries: Entries,
    pub(super) login: Login,
    pub(super) obstacles: Obstacles,
    pub(super) postponed: Postponed,
    pub(super) output: Output,
    pub(super) resumption: Resumption,
    pub(super) shortcuts: Shortcuts,
    learner: Learner,
    /// The move that the engine is carrying out, and the page on which it was chosen.
    pub(super) offered: Option<(Move, Arc<Snapshot>)>,
    /// Why the run is stuck.
    pub(super) refusal: Option<Refusal>,
}

#[derive(Default)]
pub struct Shortcuts {
    pub taken: Option<ShortcutTaken>,
    pub trail: Option<TrailRecorder>,
    pub haste: Haste,
    pub row: RowData,
}

impl Replay {
    /// A secret is bound to its own `{{name}}`; the engine puts the real value in at the last moment.
    pub fn new(
        definition: &Definition,
        mut values: Values,
        start_url: Option<&Url>,
        rejected: Vec<Element>,
    ) -> crate::error::Result<Self> {
        for secret in definition.parameters.iter().filter(|parameter| parameter.secret) {
            values.insert(secret.name.clone(), ActionValue::Text(template::slot(&secret.name, None)));
        }
        let plan = Plan::new(definition, &values, Start::new(definition, start_url)?, rejected);
        Ok(Self {
            output: Output::new(&plan),
            state: State::new(plan, values),
            gating: Gating::default(),
            entries: Entries::default(),
            login: Login::default(),
            obstacles: Obstacles::default(),
            postponed: Postponed::default(),
            resumption: Resumption::default(),
            shortcuts: Shortcuts::default(),
            learner: Learner::default(),
            offered: None,
            refusal: None,
        })
    }

    /// The run stops at its first write, and shows that in place of sending it.
    pub fn into_trial(mut self) -> Self {
        self.state.plan.is_a_trial = !self.state.plan.read_only;
        self
    }

    /// A person is to show the element of the step with this number, from 1. The run learns its effect afresh.
    pub fn repointing(mut self, number: usize) -> crate::error::Result<Self> {
        let plan = &mut self.state.plan;
        let step = check_repointing(&plan.actions, number)?;
        plan.actions[step].expect = None;
        (plan.known, plan.repointed) = (Known::of(&plan.actions), Some(step));
        Ok(self)
    }

    /// Whether an earlier attempt can have left anything for [`Self::resume_after`].
    pub fn may_resume(&self) -> bool {
        !self.state.plan.read_only
            && (0..self.state.plan.actions.len()).any(|step| self.state.plan.loops_around(step).next().is_some())
    }

    pub fn resume_after(&mut self, earlier: Vec<FinishedTurn>) {
        self.resumption.resume_after(earlier);
    }

    /// To be stored before the next move is made.
    pub fn take_finished_turns(&mut self) -> Vec<FinishedTurn> {
        self.resumption.take_finished_turns()
    }

    /// Where the run may navigate and type.
    pub fn origins(&self) -> &[String] {
        &self.state.plan.start.origins
    }

    /// Whether the step gives the page a parameter or an extracted value, or picks its element by one.
    pub fn uses_values(&self, step: usize) -> bool {
        let mut names = self.state.plan.actions.get(step).into_iter().flat_map(names_used_by);
        names.any(|name| !self.state.plan.secrets.contains(&name))
    }

    /// For the ledger.
    pub fn settled(&self) -> Settled {
        self.state.writes.settled()
    }

    /// For an `extract` that was just carried out: its name and the value alone, where a redesign has run the label
    /// and the value into one text.
    pub fn without_label(&self, extracted: &Value) -> Option<(String, Value)> {
        let (chosen, page) = self.offered.as_ref()?;
        let label = &page.node(chosen.node?)?.element.label;
        let was_separate = chosen.action.elements.first()?.name == template::WILDCARD && !label.is_empty();
        if !was_separate {
            return None;
        }
        let value = extracted.as_str()?.strip_prefix(label)?.strip_prefix(':')?;
        Some((chosen.action.text().to_owned(), value.trim().into()))
    }

    /// The move was carried out.
    pub fn acted(&mut self, extracted: Option<&Value>) {
        let cursor = self.state.progress.cursor;
        if let Some((chosen, before)) = self.offered.take() {
            self.state.progress.has_started = true;
            match chosen.purpose {
                Purpose::Step => self.take_step(&chosen.action, chosen.node, chosen.healed, chosen.certainty, before),
                Purpose::InPlace => self.state.go_to(self.state.plan.after(cursor)),
                _ => self.note_detour(&chosen, &before),
            }
        }
        self.keep(cursor, extracted);
    }

    /// The browser could not reach the move's element. The next move clears the way, if there is a plain way to.
    pub fn obstructed(&mut self, why: String) {
        self.obstacles.note_obstruction(self.offered.take().map(|(_, before)| (why, before)));
    }

    /// The run's whole output so far, if a loop extracts. Otherwise it is each name's last value.
    pub fn output(&self) -> Option<Map<String, Value>> {
        self.output.whole(|start| self.resumption.records_of(program::id_of(&self.state.plan.actions, start)))
    }

    /// After `Done`: the heals, and the elements and effects of actions that had none.
    pub fn learned(&self) -> Option<Learned> {
        let learned = self.learner.apply_to(&self.state.plan.actions)?;
        match self.state.plan.repointed {
            Some(step) => with_new_element(step, learned),
            None => Some(learned),
        }
    }

    pub(super) fn gate(&self, step: usize, purpose: Purpose, found: Option<Found>, page: &Snapshot) -> Gate {
        let gate = self.gating.gate(&self.state, step, purpose, found, page);
        match &self.shortcuts.taken {
            Some(taken) => taken.narrow(gate),
            None => gate,
        }
    }

    /// `cursor` is the step that extracted it.
    pub(super) fn keep(&mut self, cursor: Cursor, extracted: Option<&Value>) {
        let Some((name, extracted)) = self.learner.last_extract.take().zip(extracted) else { return };
        self.output.add(&self.state, cursor, &name, extracted);
        let Ok(value) = serde_json::from_value::<ActionValue>(extracted.clone()) else { return };
        if !matches!(value, ActionValue::Records(_)) || self.state.plan.needs(&name) {
            self.learner.extracted.extend_from_slice(value.texts());
            self.state.progress.values.insert(name, value);
        }
    }

    /// `filled` is the action as it was carried out.
    pub(super) fn take_step(
        &mut self,
        filled: &Action,
        node: Option<NodeId>,
        healed: bool,
        certainty: Certainty,
        before: Arc<Snapshot>,
    ) {
        let cursor = self.state.progress.cursor;
        let (values, before_choosing) = (self.state.values_at(cursor), self.state.progress.before_choosing.clone());
        if self.state.plan.actions[cursor.step].only_if == Some(Condition::SignedOut) {
            self.login.note_step();
        } else {
            self.state.note_given(&before);
            self.entries.note(cursor, &self.state.plan.actions, filled, node.and_then(|node| before.node(node)));
        }
        let (progress, action) = (&self.state.progress, &self.state.plan.actions[cursor.step]);
        let own: Vec<_> =
            names_used_by(action).chain(action.elements.iter().flat_map(learning::parameters_in)).collect();
        let (known, others) =
            values.clone().into_iter().partition(|(name, _)| progress.given.contains(name) || own.contains(name));
        let given: Values = values.into_iter().filter(|(name, _)| progress.given.contains(name)).collect();
        let is_passive = action.action_type.is_passive();
        let before = match &progress.last {
            // A page cannot be read under a native dialog, so the answer is judged against the page that asked.
            Some(asking) if before.dialog.is_some() && !is_passive => asking.before.clone(),
            _ => before,
        };
        let observation = Observation {
            step: cursor.step,
            node,
            healed,
            values: known,
            others,
            given: given.clone(),
            entered: self.entries.all(),
            before_choosing,
            before: before.clone(),
            after: None,
            sequel: None,
        };
        self.learner.note(action, observation);
        if !is_passive {
            self.state.progress.last = Some(Taken {
                cursor,
                kind: if action.condition.is_some() { filled.action_type } else { action.action_type },
                before,
                node,
                given,
                is_verified: false,
                has_led_to_a_fork: false,
                owns_the_traffic: true,
                sent_early: self.gating.note_step(&self.state, certainty),
            });
        }
        self.state.search = ListSearch::default();
        self.obstacles.note_step();
        if self.state.plan.starts_rows(cursor.step) {
            self.state.loops.rows.iter_mut().for_each(RowWalk::begin_row);
        }
        self.resumption.open_turn(&self.state);
        self.state.go_to(self.state.plan.after(cursor));
    }

    fn note_detour(&mut self, detour: &Move, before: &Snapshot) {
        self.obstacles.note_detour(detour.purpose);
        self.state.progress.last.iter_mut().for_each(|last| last.owns_the_traffic = false);
        match detour.purpose {
            Purpose::Opening => self.login.note_opening(&self.state),
            Purpose::Searching | Purpose::Paging => self.state.search.note(detour, before),
            Purpose::LateStep => self.postponed.remove(detour.step),
            Purpose::Repeat => self.entries.note_repeat(detour.step),
            Purpose::Step | Purpose::InPlace | Purpose::Closing => {}
        }
    }

    /// Closes the books on the last step, with the page as it left it.
    pub(super) fn leave_last_step(&mut self, page: &Snapshot) -> Arc<Snapshot> {
        let page = Arc::new(page.clone());
        if let Some(last) = &mut self.state.progress.last {
            last.is_verified |= page.dialog.is_none();
            self.learner.conclude(last.cursor.step, &self.state.plan.actions[last.cursor.step], &page);
            self.gating.note_end_of_step(last.cursor.step, &page);
        }
        self.state.writes.close(&page, Fate::Answered);
        page
    }
}
