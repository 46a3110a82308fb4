//! Beginning further on. Whatever is not as the long way showed it is a refusal, and the engine then starts over.

use std::sync::Arc;

use itertools::Itertools;

use super::address::Texts;
use super::haste::{has_changed_nothing, keys_of};
use super::route::{Shortcut, Way};
use super::trail::texts_of;
use crate::error::ErrorCode;
use crate::format::{Action, ActionType, Role, Values, template};
use crate::page::{Node, NodeState, Page, Snapshot};
use crate::proof::{self, Certainty, Echo, Exchange, Gate};
use crate::replay::moves::{Move, Next, Purpose};
use crate::replay::plan::{Cursor, names_used_by};
use crate::replay::refusal::Refusal;
use crate::replay::rules::assertion::text_of;
use crate::replay::rules::locate::finds_surely;
use crate::replay::state::{State, Taken};

/// What a row gave its page and read from it, by which the next row knows what is not its own.
#[derive(Clone, Default)]
pub struct RowData {
    values: Values,
    readings: Vec<String>,
}

pub struct ShortcutTaken {
    shortcut: Shortcut,
    /// This run's values for the steps that are passed over.
    entered: Texts,
    /// Without the values that this row has too.
    last_row: RowData,
    has_arrived: bool,
}

impl ShortcutTaken {
    /// `None` if this run's values do not allow it. `last_row` is the one whose page is open.
    pub fn new(state: &State, shortcut: Shortcut, mut last_row: RowData) -> Option<Self> {
        let (entered, own) = (texts_of(state, shortcut.goal.entered.keys().cloned())?, state.plain_values());
        let fits = match shortcut.way {
            Way::InPlace => last_row.values.keys().eq(own.keys()),
            Way::ByAddress => shortcut.goal.link.as_ref()?.to.fill(&entered).is_some(),
        };
        last_row.values.retain(|_, value| !own.values().contains(value));
        fits.then_some(Self { shortcut, entered, last_row, has_arrived: false })
    }

    pub fn is_in_place(&self) -> bool {
        self.shortcut.way == Way::InPlace
    }

    /// In a page that the last row has used, a write may hold nothing of that row's.
    pub fn narrow(&self, gate: Gate) -> Gate {
        if self.is_in_place() {
            gate.in_used_page(self.last_row.values.clone(), self.shortcut.sent.clone())
        } else {
            gate
        }
    }

    /// The page that the shortcut's address is reached from, while that is yet to be loaded.
    pub fn referrer(&self, state: &State) -> Option<String> {
        if self.is_in_place() || state.progress.has_started {
            return None;
        }
        self.shortcut.goal.link.as_ref()?.from.fill(&self.entered)
    }

    /// Decides until the run is at the shortcut's goal.
    pub fn follow(&mut self, state: &mut State, page: &Snapshot, out_of_time: bool) -> Option<Next> {
        if self.has_arrived {
            return None;
        }
        if !self.is_in_place() && !state.progress.has_started {
            return self.load_goal(state);
        }
        let (goal, may_yet_come) = (self.shortcut.goal.step, page.busy && !out_of_time);
        let wait_or_miss = |state: &State| Some(if may_yet_come { Next::Wait } else { missed_goal(state) });
        if state.progress.cursor.step == 0 {
            match first_step_in_place(state, goal, page) {
                Some(step) if !may_yet_come || page.activity.lull.is_some() => state.go_to(Cursor::at(step)),
                _ => return wait_or_miss(state),
            }
        }
        if state.progress.cursor.step < goal {
            return None;
        }
        if !page.activity.is_answered() || !self.is_at_goal(state, page) {
            return wait_or_miss(state);
        }
        self.arrive(state);
        None
    }

    /// The first step in an open page need not wait for timers that the last row had no need of.
    pub fn follows_the_last_row(&self, state: &State, page: &Snapshot) -> bool {
        let progress = &state.progress;
        progress.cursor.step < self.shortcut.goal.step && !progress.has_started && page.activity.lull.is_some()
    }

    /// Turns a move or a wait into a refusal, where the shortcut must not go on.
    pub fn guard(&self, state: &State, next: Next, page: &Snapshot) -> Next {
        if !has_changed_nothing(state) {
            return next;
        }
        let is_astray = match &next {
            Next::Wait => !self.has_arrived && !page.busy,
            Next::Act(chosen) if chosen.purpose == Purpose::Opening => state.progress.has_started,
            Next::Act(chosen) if self.shortcut.way == Way::InPlace => {
                let is_guess = chosen.healed || chosen.certainty != Certainty::Same;
                let is_decisive = chosen.action.action_type.is(Role::Reads) || chosen.action.may_write();
                let shows_the_last_row = || self.last_row.is_on(page) || self.last_row.is_read_by(chosen, page);
                is_guess || chosen.step < state.plan.first_own_step() || (is_decisive && shows_the_last_row())
            }
            _ => false,
        };
        if is_astray { missed_goal(state) } else { next }
    }

    fn load_goal(&self, state: &mut State) -> Option<Next> {
        let (step, address) = (self.shortcut.goal.step, self.shortcut.goal.link.as_ref()?.to.fill(&self.entered)?);
        state.progress.given = self.entered.keys().cloned().collect();
        state.go_to(Cursor::at(step));
        let (load, why) =
            (Action::new(ActionType::Navigate, None, Some(&address)), format!("Go straight to step {}", step + 1));
        Some(state.detour(Purpose::Opening, load, None, &why))
    }

    /// Tests: `a_shortcut_that_lands_elsewhere_gives_way_to_the_long_way`, `what_a_row_leaves_in_the_page_reaches_no_write`.
    fn is_at_goal(&self, state: &State, page: &Snapshot) -> bool {
        let Self { shortcut: Shortcut { way, goal, .. }, entered, last_row, .. } = self;
        let is_the_place = match way {
            Way::ByAddress => goal.link.as_ref().is_some_and(|link| link.to.is(&page.url, entered)),
            Way::InPlace => {
                // The last row's message could pass for this one's, unless the server's reply says it all.
                let is_telling = |key: &Exchange| !key.answer.is_page() && !key.answer.reply.is_empty();
                let may_keep_messages = state.plan.actions[goal.step..].iter().flat_map(keys_of).all(is_telling);
                let announced =
                    state.plan.actions[goal.step..].iter().filter_map(Action::witness).flat_map(|it| &it.announces);
                let is_announced = |text: &String| {
                    page.shown().any(|node| proof::fits(text, &node.element.name, &last_row.values, &[page]))
                };
                (may_keep_messages || !announced.into_iter().any(is_announced)) && !goal.landmarks.are_exceeded_by(page)
            }
        };
        is_the_place && page.dialog.is_none() && goal.landmarks.are_all_in(page, entered)
    }

    /// A page that was loaded is then checked as if the step before had brought it.
    fn arrive(&mut self, state: &mut State) {
        self.has_arrived = true;
        let (way, step) = (self.shortcut.way, self.shortcut.goal.step);
        state.go_to(Cursor::at(step));
        if way == Way::ByAddress {
            let (before, given) = (Arc::<Snapshot>::default(), state.given_with(step - 1));
            let asked_from = (!given.is_empty()).then(|| before.clone());
            (state.progress.before_typing, state.progress.before_choosing) = (asked_from.clone(), asked_from);
            state.progress.last = Some(Taken {
                cursor: Cursor::at(step - 1),
                kind: ActionType::Navigate,
                before,
                node: None,
                given,
                is_verified: false,
                has_led_to_a_fork: false,
                owns_the_traffic: true,
                sent_early: Vec::new(),
            });
        }
    }
}

/// The last step that can be taken before anything is entered. That a form is on show is not enough, if a step
/// opens it: it may be the last row's record.
fn first_step_in_place(state: &State, goal: usize, page: &Snapshot) -> Option<usize> {
    let (first, actions) = (state.plan.first_own_step(), &state.plan.actions);
    let enters =
        |step: &usize| actions[*step].action_type.is(Role::Enters) || names_used_by(&actions[*step]).next().is_some();
    match (first..goal).find(enters).unwrap_or(goal) {
        entry if entry == first => Some(first),
        entry => (first..entry).rfind(|step| finds_surely(state, *step, page)),
    }
}

fn missed_goal(state: &State) -> Next {
    Refusal::new(state.progress.cursor.step, ErrorCode::ElementNotFound, "the page is not as earlier runs found it")
        .into()
}

impl RowData {
    pub(in crate::replay) fn note_reading(&mut self, state: &State, chosen: &Move, page: &Snapshot) {
        if chosen.action.action_type.is(Role::Reads) && !state.is_inside_a_list() {
            self.readings.extend(chosen.node.and_then(|node| page.node(node)).map(|node| text_of(node, page)));
        }
    }

    /// With the values that the run was given.
    pub(in crate::replay) fn completed(&self, state: &State) -> Self {
        let mut values = state.plain_values();
        for read in state.plan.actions.iter().filter(|action| action.action_type.is(Role::Reads)) {
            values.remove(read.text());
        }
        Self { values, readings: self.readings.clone() }
    }

    /// Whether one of its values shows, other than in a table of records, in a message or under a dialog.
    fn is_on(&self, page: &Snapshot) -> bool {
        let slots = self.values.keys().map(|name| template::slot(name, None)).collect_vec();
        let (echoes, index) = (Echo::all(&slots, &self.values), Page::new(page));
        let shows = |node: &Node| {
            let is_listed = node.is(NodeState::Covered) || (node.value.is_none() && !node.element.column.is_empty());
            let texts = || [&node.element.name].into_iter().chain(&node.value);
            !is_listed && texts().any(|text| echoes.iter().any(|echo| echo.is_in_text(text))) && !index.announces(node)
        };
        !echoes.is_empty() && page.shown().any(shows)
    }

    /// Whether a read would give what this row read, or a list that holds it, though no reply has just said so.
    /// Test: `a_row_never_reads_what_the_last_one_left_on_the_page`.
    fn is_read_by(&self, chosen: &Move, page: &Snapshot) -> bool {
        if !chosen.action.action_type.is(Role::Reads) {
            return false;
        }
        let Some(node) = chosen.node.and_then(|node| page.node(node)) else { return false };
        let text = text_of(node, page);
        let repeats = |old: &String| old.lines().all(|line| text.lines().contains(&line));
        self.readings.iter().any(repeats) && proof::members_holding(node, page).is_empty()
    }
}
