//! Following a workflow, one decision at a time.
//!
//! The engine shows `Replay` each snapshot and carries out the move that it gets back. Everything that decides whether
//! a run may go on is here, free of I/O.

mod assertion;
mod course;
mod decide;
mod dialogs;
mod lessons;
mod locate;
mod login;
mod outcome;
mod overlay;
mod reading;
mod refusal;
mod reveal;
mod rows;
mod start;
mod takeover;
mod verify;

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::Value;
use url::Url;

pub use self::assertion::holds;
use self::course::{Course, Cursor};
pub use self::lessons::Learned;
use self::lessons::{Lesson, Lessons};
use self::login::Login;
pub use self::refusal::Refusal;
use self::reveal::Hunt;
use self::rows::RowWalk;
use self::start::Start;
pub use self::start::starting_at;
use super::template;
use super::{Action, ActionType, ActionValue, Condition, Definition, Element, NodeId, Outcome, Snapshot, Values};
use crate::error::Result;

#[derive(Debug, Clone, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "one is alive at a time")]
pub enum Next {
    Act(Move),
    /// Ask again when the page has changed, or the step's time is up.
    Wait,
    Done {
        outcome: Option<String>,
        answer: Option<String>,
    },
    Stuck(Box<Refusal>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Move {
    /// The index in the workflow's actions of the step that this is, or prepares.
    pub step: usize,
    /// With its slots filled.
    pub action: Action,
    pub node: Option<NodeId>,
    pub drop_node: Option<NodeId>,
    pub healed: bool,
    /// Not the next step: it opens the start page, closes an overlay, looks further down a list, or makes up for a
    /// conditional step.
    pub is_detour: bool,
}

pub struct Replay {
    course: Course,
    start: Start,
    outcomes: Vec<Outcome>,
    read_only: bool,
    secrets: Vec<String>,
    parameters: Values,
    rejected: Vec<Element>,
    progress: Progress,
    lessons: Lessons,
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
    /// The page just before it was last given a value.
    before_asking: Option<Arc<Snapshot>>,
    /// The move that the engine is carrying out.
    offered: Option<(Move, Arc<Snapshot>)>,
    last: Option<Taken>,
    /// Conditional steps that were skipped because their element had not shown yet.
    postponed: Vec<usize>,
    login: Login,
    rows: Option<RowWalk>,
    hunt: Hunt,
    overlays_closed: usize,
    has_written: bool,
    /// Why the browser could not carry out the last move, and the page on which that was chosen.
    obstruction: Option<(String, Arc<Snapshot>)>,
    refusal: Option<Refusal>,
}

/// The last step that acted on the page.
struct Taken {
    cursor: Cursor,
    before: Arc<Snapshot>,
    node: Option<NodeId>,
    given: Values,
    /// Its effect has been seen, and need not last.
    is_verified: bool,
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
            secrets,
            parameters: values,
            rejected,
            progress: Progress::default(),
            lessons: Lessons::default(),
        };
        replay.restart();
        Ok(replay)
    }

    /// Where the run may navigate and type.
    pub fn origins(&self) -> &[String] {
        &self.start.origins
    }

    /// Goes back to the first step.
    pub fn restart(&mut self) {
        self.progress = Progress { values: self.parameters.clone(), ..Progress::default() };
        self.lessons = Lessons::default();
        self.go_to(Cursor::default());
    }

    /// Checks the last step's effect, then picks the next move. `out_of_time`: the step's timeout has passed.
    pub fn next(&mut self, page: &Snapshot, out_of_time: bool) -> Next {
        (self.progress.offered, self.progress.refusal) = (None, None);
        let next = self.decide(page, out_of_time);
        match &next {
            Next::Act(chosen) => {
                let page = self.leave_last_step(page);
                self.progress.offered = Some((chosen.clone(), page));
            }
            Next::Done { .. } => drop(self.leave_last_step(page)),
            Next::Stuck(refusal) => self.progress.refusal = Some((**refusal).clone()),
            Next::Wait => {}
        }
        next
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
        if let Some((chosen, before)) = self.progress.offered.take() {
            self.progress.has_started = true;
            if chosen.is_detour {
                self.note_detour(&chosen, &before);
            } else {
                self.take_step(chosen.node, chosen.healed, before);
            }
        }
        self.keep(extracted);
    }

    /// The browser could not reach the move's element. The next move clears the way, if there is a plain way to.
    pub fn obstructed(&mut self, why: String) {
        self.progress.obstruction = self.progress.offered.take().map(|(_, before)| (why, before));
    }

    fn keep(&mut self, extracted: Option<&Value>) {
        if let (Some(name), Some(value)) = (self.lessons.last_extract.take(), extracted.and_then(as_value)) {
            self.lessons.extracted.extend_from_slice(value.texts());
            self.progress.values.insert(name, value);
        }
    }

    /// After `Done`: the heals, and the elements and effects of actions that had none.
    pub fn learned(&self) -> Option<Learned> {
        self.lessons.apply_to(&self.course.actions)
    }

    fn take_step(&mut self, node: Option<NodeId>, healed: bool, before: Arc<Snapshot>) {
        let cursor = self.progress.cursor;
        let action = &self.course.actions[cursor.step];
        let values = self.values_at(cursor);
        let progress = &mut self.progress;

        if action.only_if == Some(Condition::SignedOut) {
            progress.login.has_run = true;
        } else {
            let names: Vec<_> = course::names_used_by(action).filter(|name| !self.secrets.contains(name)).collect();
            let asks = template::needed_slots(action).next().is_some() || progress.before_asking.is_none();
            if !names.is_empty() && asks && !is_passive(action.action_type) {
                progress.before_asking = Some(before.clone());
            }
            progress.given.extend(names);
        }
        let own = course::names_used_by(action)
            .chain(action.elements.iter().flat_map(lessons::parameters_in))
            .collect::<Vec<_>>();
        let (known, others) =
            values.clone().into_iter().partition(|(name, _)| progress.given.contains(name) || own.contains(name));
        self.lessons.note(
            action,
            Lesson { step: cursor.step, node, healed, values: known, others, before: before.clone(), after: None },
        );
        if !is_passive(action.action_type) {
            // A page cannot be read under a native dialog, so the answer is judged against the page that asked.
            let before =
                progress.last.take().filter(|_| before.dialog.is_some()).map_or(before, |asking| asking.before);
            let given = values.into_iter().filter(|(name, _)| progress.given.contains(name)).collect();
            progress.last = Some(Taken { cursor, before, node, given, is_verified: false });
        }
        (progress.hunt, progress.overlays_closed) = Default::default();
        if let Some(rows) = progress.rows.as_mut().filter(|_| self.course.starts_rows(cursor.step)) {
            rows.begin_row();
        }
        self.go_to(self.course.after(cursor));
    }

    /// Closes the books on the last step, with the page as it left it.
    fn leave_last_step(&mut self, page: &Snapshot) -> Arc<Snapshot> {
        let page = Arc::new(page.clone());
        if let Some(last) = &mut self.progress.last {
            last.is_verified |= page.dialog.is_none();
            self.lessons.conclude(last.cursor.step, &page);
        }
        self.note_writes(&page);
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

/// Steps that leave the page as it is.
fn is_passive(action_type: ActionType) -> bool {
    matches!(action_type, ActionType::Extract | ActionType::Assert | ActionType::Wait)
}

fn as_value(extracted: &Value) -> Option<ActionValue> {
    serde_json::from_value(extracted.clone()).ok()
}
