//! Following a workflow, one decision at a time.
//!
//! The engine shows `Replay` each snapshot and carries out the move that it gets back. Everything that decides whether
//! a run may go on is here, free of I/O.

mod absence;
mod assertion;
mod blocks;
mod calls;
mod conditions;
mod course;
mod decide;
mod dialogs;
mod entries;
mod lessons;
mod locate;
mod login;
mod lulls;
mod outcome;
mod output;
mod overlay;
mod patience;
pub mod polling;
mod preview;
mod reading;
mod refusal;
mod repointing;
mod resuming;
mod reveal;
mod rows;
mod shortcut;
mod start;
mod takeover;
mod trail;
mod verify;
mod vetoes;
mod writes;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value;
use url::Url;

pub use self::assertion::holds;
use self::blocks::Turn;
use self::course::{Course, Cursor};
use self::entries::Entries;
pub use self::lessons::Learned;
use self::lessons::{Lesson, Lessons};
use self::login::Login;
use self::lulls::Haste;
use self::output::Extracted;
pub use self::output::RECORDS;
pub use self::preview::Preview;
pub use self::refusal::{Refusal, UnknownAnswer};
pub use self::repointing::check_repointing;
pub use self::resuming::FinishedTurn;
use self::resuming::Resumption;
use self::reveal::Hunt;
use self::rows::RowWalk;
pub use self::shortcut::RowData;
use self::shortcut::ShortcutTaken;
use self::start::Start;
pub use self::start::starting_at;
use self::trail::TrailRecorder;
use self::writes::{Fate, Writes};
use super::proof::{Certainty, Extent, Fault, Gate, Known, Settled};
use super::{
    Action, ActionType, ActionValue, Condition, Definition, Element, NodeId, Outcome, Request, Role, Snapshot, Values,
    template,
};
use crate::error::Result;
use crate::workflow::matching::Rewording;

#[derive(Debug, Clone)]
#[expect(clippy::large_enum_variant, reason = "one is alive at a time")]
pub enum Next {
    Act(Move),
    /// Take the focus from this field, as the next click would, and ask again.
    Leave(NodeId),
    /// Ask again when the page has changed, or the step's time is up.
    Wait,
    /// Another step is next, so ask again at once, with its selectors.
    Look,
    Done {
        outcome: Option<String>,
        answer: Option<String>,
    },
    /// A trial has come to its first write.
    Previewed(Preview),
    Stuck(Box<Refusal>),
}

#[derive(Debug, Clone)]
pub struct Move {
    /// The index in the workflow's actions of the step that this is, or prepares.
    pub step: usize,
    /// With its slots filled.
    pub action: Action,
    pub node: Option<NodeId>,
    pub drop_node: Option<NodeId>,
    pub healed: bool,
    pub purpose: Purpose,
    pub certainty: Certainty,
    /// For the requests that it causes.
    pub gate: Gate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The workflow's next step.
    Step,
    /// A click that is left out, since its switch is already as it should be.
    InPlace,
    /// A conditional step whose element came late.
    LateStep,
    /// An earlier step again, whose value the page has dropped.
    Repeat,
    /// The start page, or the page that signing in leads to.
    Opening,
    /// It closes an overlay or a greeting.
    Closing,
    /// It looks further for an element: down a list, on its next page, in a menu.
    Searching,
}

impl Purpose {
    /// Whether the workflow has this move, as opposed to the run making its way.
    pub fn is_the_workflows(self) -> bool {
        ![Self::Opening, Self::Closing, Self::Searching].contains(&self)
    }
}

pub struct Replay {
    course: Course,
    start: Start,
    outcomes: Vec<Outcome>,
    read_only: bool,
    is_a_trial: bool,
    /// The step whose element a person is to show.
    repointed: Option<usize>,
    secrets: Vec<String>,
    rejected: Vec<Element>,
    known: Arc<Known>,
    progress: Progress,
    lessons: Lessons,
    writes: Writes,
    resumption: Resumption,
    trail: Option<TrailRecorder>,
    shortcut: Option<ShortcutTaken>,
    haste: Haste,
}

/// Where a run stands.
#[derive(Default)]
struct Progress {
    cursor: Cursor,
    has_started: bool,
    /// Parameters and extracted values.
    values: Values,
    /// The names of the values that the page has been given.
    given: BTreeSet<String>,
    /// The page just before a value was last typed, and before one last chose or filled anything.
    before_typing: Option<Arc<Snapshot>>,
    before_choosing: Option<Arc<Snapshot>>,
    /// Requests that asked for a value or a page and failed, by their addresses, until one succeeds.
    failed_questions: BTreeMap<String, Fault>,
    entries: Entries,
    /// A step since the last write was a guess, or had no effect that a page shows.
    is_unsure: bool,
    /// Writes of later steps that a timer has sent already.
    sent_early: Vec<Request>,
    /// The move that the engine is carrying out.
    offered: Option<(Move, Arc<Snapshot>)>,
    last: Option<Taken>,
    /// Conditional steps that were skipped because their element had not shown yet.
    postponed: Vec<usize>,
    login: Login,
    rows: Option<RowWalk>,
    /// The written-out loops that are under way, outermost first.
    turns: Vec<Turn>,
    /// The `else` or `end` that a false condition has led to.
    asked_part: Option<usize>,
    /// Kept only where a loop extracts.
    extracted: Vec<Extracted>,
    hunt: Hunt,
    rewordings: Vec<Rewording>,
    overlays_closed: usize,
    /// Why the browser could not carry out the last move, and the page on which that was chosen.
    obstruction: Option<(String, Arc<Snapshot>)>,
    refusal: Option<Refusal>,
    /// What each `extract` found on the page.
    readings: Vec<String>,
}

/// The last step that acted on the page.
struct Taken {
    cursor: Cursor,
    /// As it was carried out.
    kind: ActionType,
    before: Arc<Snapshot>,
    node: Option<NodeId>,
    given: Values,
    /// Its effect has been seen, and need not last.
    is_verified: bool,
    has_led_to_a_fork: bool,
    /// No other move has followed, so the snapshots' activity is this step's.
    owns_the_traffic: bool,
    sent_early: Vec<Request>,
}

impl Replay {
    /// A secret is bound to its own `{{name}}`; the engine puts the real value in at the last moment.
    pub fn new(
        definition: &Definition,
        mut values: Values,
        start_url: Option<&Url>,
        rejected: Vec<Element>,
    ) -> Result<Self> {
        let secrets: Vec<_> = definition
            .parameters
            .iter()
            .filter(|parameter| parameter.secret)
            .map(|secret| secret.name.clone())
            .collect();
        for name in &secrets {
            values.insert(name.clone(), ActionValue::Text(template::slot(name, None)));
        }
        let mut replay = Self {
            course: Course::new(definition, &values),
            start: Start::new(definition, start_url)?,
            outcomes: definition.outcomes.clone(),
            read_only: definition.read_only,
            is_a_trial: false,
            repointed: None,
            resumption: Resumption::default(),
            trail: None,
            shortcut: None,
            haste: Haste::default(),
            secrets,
            rejected,
            known: Known::of(&definition.actions),
            progress: Progress { values, ..Progress::default() },
            writes: Writes::default(),
            lessons: Lessons::default(),
        };
        replay.go_to(Cursor::default());
        Ok(replay)
    }

    /// Where the run may navigate and type.
    pub fn origins(&self) -> &[String] {
        &self.start.origins
    }

    /// Whether the step gives the page a parameter or an extracted value, or picks its element by one.
    pub fn uses_values(&self, step: usize) -> bool {
        let mut names = self.course.actions.get(step).into_iter().flat_map(course::names_used_by);
        names.any(|name| !self.secrets.contains(&name))
    }

    /// Checks the last step's effect, then picks the next move. `out_of_time`: the step's timeout has passed.
    pub fn next(&mut self, page: &Snapshot, out_of_time: bool) -> Next {
        (self.progress.offered, self.progress.refusal) = (None, None);
        self.writes.note(page);
        self.note_questions(page);
        let next = match self.decide(page, out_of_time) {
            // The later turns are still to do. Test: `an_outcome_inside_a_loop_is_no_success`.
            Next::Done { outcome: Some(outcome), .. } if self.is_inside_a_list() => {
                self.refusal(self.progress.cursor.step, "turn_failed", format!("the turn ended as `{outcome}`")).into()
            }
            Next::Act(chosen) => self.preview_of_move(&chosen).unwrap_or(Next::Act(chosen)),
            next => next,
        };
        let next = self.guard_shortcut(next, page);
        match &next {
            Next::Act(chosen) => {
                self.extend_trail(Some(chosen), page);
                self.note_wait(page);
                self.note_reading(chosen, page);
                let page = self.leave_last_step(page);
                self.progress.offered = Some((chosen.clone(), page));
            }
            Next::Done { .. } => {
                self.extend_trail(None, page);
                self.note_wait(page);
                self.leave_last_step(page);
            }
            Next::Stuck(refusal) => self.progress.refusal = Some((**refusal).clone()),
            Next::Leave(_) | Next::Wait | Next::Look | Next::Previewed(_) => {}
        }
        next
    }

    /// For the ledger.
    pub fn settled(&self) -> Settled {
        self.writes.settled()
    }

    /// Seconds that the last step may take beyond its timeout, because a timer sent its write in the demonstration.
    pub fn extra_patience(&self) -> u32 {
        let last = self.progress.last.as_ref().filter(|last| !last.is_verified);
        let witness = last.and_then(|last| self.course.actions[last.cursor.step].witness());
        witness
            .iter()
            .flat_map(|witness| &witness.requests)
            .filter(|it| it.is_key)
            .filter_map(|it| it.delay)
            .max()
            .unwrap_or(0)
    }

    /// The latest request by which the page has asked for the result that the run waits for.
    pub fn last_poll(&self, page: &Snapshot) -> Option<u32> {
        let step = self.course.actions.get(self.progress.cursor.step);
        let is_told_to_wait = step.is_some_and(|step| step.action_type == ActionType::Wait);
        polling::last_poll(&self.progress.last.as_ref()?.before, page, is_told_to_wait)
    }

    /// For an `extract` that was just carried out: its name and the value alone, where a redesign has run the label
    /// and the value into one text.
    pub fn without_label(&self, extracted: &Value) -> Option<(String, Value)> {
        let (chosen, page) = self.progress.offered.as_ref()?;
        let label = &page.node(chosen.node?)?.element.label;
        let was_apart = chosen.action.elements.first()?.name == template::WILDCARD && !label.is_empty();
        let value = extracted.as_str()?.strip_prefix(label)?.strip_prefix(':').filter(|_| was_apart)?;
        Some((chosen.action.text().to_owned(), value.trim().into()))
    }

    /// The move was carried out.
    pub fn acted(&mut self, extracted: Option<&Value>) {
        let cursor = self.progress.cursor;
        if let Some((chosen, before)) = self.progress.offered.take() {
            self.progress.has_started = true;
            match chosen.purpose {
                Purpose::Step => self.take_step(&chosen.action, chosen.node, chosen.healed, chosen.certainty, before),
                Purpose::InPlace => self.go_to(self.course.after(self.progress.cursor)),
                _ => self.note_detour(&chosen, &before),
            }
        }
        self.keep(cursor, extracted);
    }

    /// The browser could not reach the move's element. The next move clears the way, if there is a plain way to.
    pub fn obstructed(&mut self, why: String) {
        self.progress.obstruction = self.progress.offered.take().map(|(_, before)| (why, before));
    }

    /// `cursor` is the step that extracted it.
    fn keep(&mut self, cursor: Cursor, extracted: Option<&Value>) {
        let Some((name, extracted)) = self.lessons.last_extract.take().zip(extracted) else { return };
        self.add_to_output(cursor, &name, extracted);
        let is_needed = |value: &ActionValue| !matches!(value, ActionValue::Records(_)) || self.course.needs(&name);
        if let Some(value) = as_value(extracted).filter(is_needed) {
            self.lessons.extracted.extend_from_slice(value.texts());
            self.progress.values.insert(name, value);
        }
    }

    /// After `Done`: the heals, and the elements and effects of actions that had none.
    pub fn learned(&self) -> Option<Learned> {
        let learned = self.lessons.apply_to(&self.course.actions)?;
        match self.repointed {
            Some(step) => self.with_new_element(step, learned),
            None => Some(learned),
        }
    }

    /// `filled` is the action as it was carried out.
    fn take_step(
        &mut self,
        filled: &Action,
        node: Option<NodeId>,
        healed: bool,
        certainty: Certainty,
        before: Arc<Snapshot>,
    ) {
        let cursor = self.progress.cursor;
        let action = &self.course.actions[cursor.step];
        let (values, kind) = (self.values_at(cursor), action.action_type);
        let progress = &mut self.progress;

        let before_choosing = progress.before_choosing.clone();
        if action.only_if == Some(Condition::SignedOut) {
            progress.login.has_run = true;
        } else {
            let names: Vec<_> = course::names_used_by(action).filter(|name| !self.secrets.contains(name)).collect();
            if (!names.is_empty() || self.course.starts_rows(cursor.step)) && !kind.is_passive() {
                let types = template::needed_slots(action).next().is_some();
                progress.before_typing = progress.before_typing.take().filter(|_| !types).or(Some(before.clone()));
                progress.before_choosing = Some(before.clone());
            }
            progress.given.extend(names);
            progress.entries.note(cursor, &self.course.actions, filled, node.and_then(|node| before.node(node)));
        }
        let own = course::names_used_by(action)
            .chain(action.elements.iter().flat_map(lessons::parameters_in))
            .collect::<Vec<_>>();
        let (known, others) =
            values.clone().into_iter().partition(|(name, _)| progress.given.contains(name) || own.contains(name));
        let given: Values = values.into_iter().filter(|(name, _)| progress.given.contains(name)).collect();
        // A page cannot be read under a native dialog, so the answer is judged against the page that asked.
        let asking = progress.last.as_ref().filter(|_| before.dialog.is_some() && !kind.is_passive());
        let before = asking.map_or(before, |asking| asking.before.clone());
        self.lessons.note(
            action,
            Lesson {
                step: cursor.step,
                node,
                healed,
                values: known,
                others,
                given: given.clone(),
                entered: progress.entries.all(),
                before_choosing,
                before: before.clone(),
                after: None,
                sequel: None,
            },
        );
        if !kind.is_passive() {
            let has_written = progress.last.as_ref().is_some_and(|last| {
                self.course.actions[last.cursor.step].expect.as_ref().is_some_and(|expect| expect.writes)
            });
            progress.is_unsure =
                (progress.is_unsure && !has_written) || certainty != Certainty::Same || is_mute(action);
            let is_its = |request: &mut Request| request.exchange.is_some_and(|(step, _)| step == cursor.step);
            let sent_early = progress.sent_early.extract_if(.., is_its).collect();
            progress.last = Some(Taken {
                cursor,
                kind: if action.condition.is_some() { filled.action_type } else { kind },
                before,
                node,
                given,
                is_verified: false,
                has_led_to_a_fork: false,
                owns_the_traffic: true,
                sent_early,
            });
        }
        (progress.hunt, progress.overlays_closed) = Default::default();
        if let Some(rows) = progress.rows.as_mut().filter(|_| self.course.starts_rows(cursor.step)) {
            rows.begin_row();
        }
        self.open_turn();
        self.go_to(self.course.after(cursor));
    }

    /// Closes the books on the last step, with the page as it left it.
    fn leave_last_step(&mut self, page: &Snapshot) -> Arc<Snapshot> {
        let page = Arc::new(page.clone());
        if let Some(last) = &mut self.progress.last {
            last.is_verified |= page.dialog.is_none();
            self.lessons.conclude(last.cursor.step, &self.course.actions[last.cursor.step], &page);
            let is_early = |write: &&Request| write.exchange.is_some_and(|(step, _)| step > last.cursor.step);
            self.progress.sent_early.extend(page.activity.writes().filter(is_early).cloned());
        }
        self.writes.close(&page, Fate::Answered);
        page
    }

    fn go_to(&mut self, cursor: Cursor) {
        let cursor = self.course.first_runnable(cursor);
        if cursor.lap != self.progress.cursor.lap && cursor.lap > 0 {
            for name in self.course.extracted_in_loop(cursor.step) {
                self.progress.values.remove(name);
            }
        }
        self.progress.cursor = cursor;
    }

    fn values_at(&self, cursor: Cursor) -> Values {
        let mut values = self.progress.values.clone();
        values.extend(self.course.item_at(cursor));
        // What is about to be read is never found by what it said last time.
        if let Some(action) =
            self.course.actions.get(cursor.step).filter(|action| action.action_type == ActionType::Extract)
        {
            values.remove(action.text());
        }
        values
    }
}

/// A click whose effect no snapshot showed, such as on a switch that only a style draws. The next write must prove it.
fn is_mute(action: &Action) -> bool {
    let is_on_a_field = action.elements.first().is_some_and(|look| look.family().takes_entries());
    let did_nothing = |expect: &super::proof::Expectation| {
        let is_silent = expect.witness.as_ref().is_some_and(|witness| witness.requests.is_empty());
        is_silent && expect.changes == Extent::Nothing && expect.dialog.is_none() && !expect.downloads
    };
    action.action_type.is(Role::Commands)
        && action.action_type.picks()
        && !is_on_a_field
        && action.expect.as_ref().is_some_and(did_nothing)
}

fn as_value(extracted: &Value) -> Option<ActionValue> {
    serde_json::from_value(extracted.clone()).ok()
}
