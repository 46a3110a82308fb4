//! What a run knows so far. The rules read it; `Replay` and the steps that steer change it.

pub mod loops;
pub mod questions;
pub mod row_walk;
pub mod search;
pub mod writes;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use self::loops::Loops;
use self::questions::FailedQuestions;
use self::search::ListSearch;
use self::writes::Writes;
use super::moves::{Move, Next, Purpose};
use super::plan::{Cursor, Plan, names_used_by};
use crate::format::{Action, ActionType, Role, Values, template};
use crate::matching::{Found, Rewording};
use crate::page::{Cause, NodeId, NodeState, Request, Snapshot};
use crate::proof::{self, Change, Verification};

const LONGEST_TURN_NAME: usize = 80;

pub struct State {
    pub plan: Plan,
    pub progress: Progress,
    pub loops: Loops,
    pub search: ListSearch,
    pub questions: FailedQuestions,
    pub writes: Writes,
}

/// Where a run stands among its steps, and what it has given the page.
#[derive(Default)]
pub struct Progress {
    pub cursor: Cursor,
    pub has_started: bool,
    /// Parameters and extracted values.
    pub values: Values,
    /// The names of the values that the page has been given.
    pub given: BTreeSet<String>,
    /// The page just before a value was last typed, and before one last chose or filled anything.
    pub before_typing: Option<Arc<Snapshot>>,
    pub before_choosing: Option<Arc<Snapshot>>,
    pub last: Option<Taken>,
    /// What a sentence model has taken labels to have become.
    pub rewordings: Vec<Rewording>,
}

/// The last step that acted on the page.
pub struct Taken {
    pub cursor: Cursor,
    /// As it was carried out.
    pub kind: ActionType,
    pub before: Arc<Snapshot>,
    pub node: Option<NodeId>,
    pub given: Values,
    /// Its effect has been seen, and need not last.
    pub is_verified: bool,
    pub has_led_to_a_fork: bool,
    /// No other move has followed, so the snapshots' activity is this step's.
    pub owns_the_traffic: bool,
    pub sent_early: Vec<Request>,
}

impl State {
    pub fn new(plan: Plan, values: Values) -> Self {
        let (loops, search, questions, writes) = Default::default();
        let progress = Progress { values, cursor: plan.first_runnable(Cursor::default()), ..Progress::default() };
        Self { plan, progress, loops, search, questions, writes }
    }

    pub fn note_traffic(&mut self, page: &Snapshot) {
        self.writes.note(page);
        let mut questions = std::mem::take(&mut self.questions);
        page.activity.caused().for_each(|request| questions.note(request, || self.is_question(request)));
        self.questions = questions;
    }

    /// The current step has given the page its values. `before` is the page on which it did.
    pub fn note_given(&mut self, before: &Arc<Snapshot>) {
        let Self { plan, progress, .. } = self;
        let (step, action) = (progress.cursor.step, &plan.actions[progress.cursor.step]);
        let names = names_used_by(action).filter(|name| !plan.secrets.contains(name)).collect_vec();
        if (!names.is_empty() || plan.starts_rows(step)) && !action.action_type.is_passive() {
            if progress.before_typing.is_none() || template::needed_slots(action).next().is_some() {
                progress.before_typing = Some(before.clone());
            }
            progress.before_choosing = Some(before.clone());
        }
        progress.given.extend(names);
    }

    /// Forgets what the page was given, and goes back to a step in the turns that the run is in.
    pub fn start_over_at(&mut self, step: usize) {
        let Self { plan, progress, loops, .. } = self;
        (progress.last, progress.before_typing, progress.before_choosing, progress.given) = Default::default();
        (loops.rows, loops.asked_part, self.questions) = Default::default();
        loops.turns.retain(|turn| plan.outline.around(step).contains(&turn.opener));
        self.go_to(Cursor::at(step));
    }

    /// A move that the workflow does not have.
    pub fn detour(&self, purpose: Purpose, action: Action, node: Option<NodeId>, why: &str) -> Next {
        let step = self.progress.cursor.step.min(self.plan.actions.len().saturating_sub(1));
        let action = Action { reasoning: Some(why.to_owned()), ..action };
        Next::Act(Move::new(step, purpose, action, node.map(Found::named)))
    }

    pub fn go_to(&mut self, cursor: Cursor) {
        let cursor = self.plan.first_runnable(cursor);
        if cursor.lap != self.progress.cursor.lap && cursor.lap > 0 {
            for name in self.plan.extracted_in_loop(cursor.step) {
                self.progress.values.remove(name);
            }
        }
        self.progress.cursor = cursor;
    }

    pub fn values_at(&self, cursor: Cursor) -> Values {
        let mut values = self.progress.values.clone();
        values.extend(self.plan.item_at(cursor));
        // An `extract` must not look for its element by the value that it read last time, so that value is left out.
        if let Some(action) =
            self.plan.actions.get(cursor.step).filter(|action| action.action_type == ActionType::Extract)
        {
            values.remove(action.text());
        }
        values
    }

    /// The values that the page has been given, once this step is taken.
    pub fn given_with(&self, step: usize) -> Values {
        let own = self.plan.actions.get(step).into_iter().flat_map(names_used_by).collect_vec();
        let mut values = self.values_at(self.progress.cursor);
        values.retain(|name, _| {
            (self.progress.given.contains(name) || own.contains(name)) && !self.plan.secrets.contains(name)
        });
        values
    }

    /// What the slots of the stuck step stand for, but for secrets.
    pub fn plain_values(&self) -> Values {
        self.values_at(self.progress.cursor).into_iter().filter(|(name, _)| !self.plan.secrets.contains(name)).collect()
    }

    pub fn login_steps(&self) -> Range<usize> {
        self.plan.login_for(self.progress.cursor.step)
    }

    pub fn step_that_owns_the_traffic(&self) -> usize {
        let last = self.progress.last.as_ref().filter(|last| last.owns_the_traffic);
        last.map_or(self.progress.cursor, |last| last.cursor).step
    }

    pub fn is_question(&self, request: &Request) -> bool {
        let is_for_more_rows = self.search.has_moved() && request.cause == Cause::Action;
        is_for_more_rows || self.progress.last.as_ref().is_some_and(|last| proof::carries_any(request, &last.given))
    }

    pub fn verification<'a>(&'a self, last: &'a Taken, change: &'a Change<'a>) -> Verification<'a> {
        let action = &self.plan.actions[last.cursor.step];
        let later = &self.plan.actions[self.progress.cursor.step.min(self.plan.actions.len())..];
        let upcoming =
            later.iter().find(|action| !action.action_type.is(Role::Checks) && action.action_type != ActionType::End);
        let was = |state| last.node.and_then(|node| last.before.node(node)).is_some_and(|node| node.is(state));
        let was_in_place = match last.kind {
            ActionType::Check => was(NodeState::Checked),
            ActionType::Uncheck => !was(NodeState::Checked),
            ActionType::Click => {
                !action.expect.as_ref().is_some_and(|expect| expect.writes) && was(NodeState::Selected)
            }
            kind if kind.fills() => {
                last.node.and_then(|node| Some(last.before.node(node)?.value == change.after.node(node)?.value))
                    == Some(true)
            }
            _ => false,
        };
        Verification {
            step: last.cursor.step,
            action,
            change,
            given: &last.given,
            sent_early: &last.sent_early,
            is_read_next: upcoming.is_some_and(|action| {
                action.action_type.is(Role::Reads) || action.condition.as_ref().is_some_and(|it| it.needs_the_page())
            }),
            was_in_place,
        }
    }

    pub fn is_inside_a_list(&self) -> bool {
        let is_reading_rows =
            self.plan.reads_in_a_loop() && self.loops.rows.as_ref().is_some_and(|rows| rows.current_cells().is_some());
        is_reading_rows || self.loops.turns.iter().any(|turn| !turn.values.is_empty())
    }

    /// For a refusal, such as ` in turn 3 (Cams, 14)`.
    pub fn turn_name(&self, step: usize) -> String {
        // A step is verified when the run has moved on, perhaps to the next turn.
        let last = self.progress.last.as_ref().filter(|last| last.cursor.step == step && !last.is_verified);
        let cursor = last.map_or(self.progress.cursor, |last| last.cursor);
        let of_rows = self.loops.rows.as_ref().and_then(|rows| rows.current_cells());
        let (number, cells) = match (of_rows, self.loops.turns.iter().rfind(|turn| !turn.values.is_empty())) {
            (Some(cells), _) if last.is_some() || !self.plan.starts_rows(cursor.step) => (cursor.lap, cells.join(", ")),
            _ if let Some((_, item)) = self.plan.item_at(cursor) => (cursor.lap, item.texts().concat()),
            (_, Some(turn)) => (turn.number, turn.item(&self.plan.actions[turn.opener]).join(", ")),
            _ => return String::new(),
        };
        format!(" in turn {} ({cells:.LONGEST_TURN_NAME$})", number + 1)
    }
}
