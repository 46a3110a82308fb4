//! Beginning further on. Whatever is not as the long way showed it is a refusal, and the engine then starts over.

use std::sync::Arc;

use itertools::Itertools;

use super::assertion::text_of;
use super::course::{self, Cursor};
use super::{Move, Next, Purpose, Replay, Taken};
use crate::workflow::proof::{self, Certainty, Echo, Exchange, Gate};
use crate::workflow::shortcuts::{Shortcut, Texts, Way};
use crate::workflow::{Action, ActionType, Node, NodeState, Page, Role, Snapshot, Values, template};

/// What a row gave its page and read from it, by which the next row knows what is not its own.
#[derive(Clone, Default)]
pub struct RowData {
    values: Values,
    readings: Vec<String>,
}

pub(super) struct ShortcutTaken {
    shortcut: Shortcut,
    /// This run's values for the steps that are passed over.
    entered: Texts,
    /// Without the values that this row has too.
    last_row: RowData,
    has_arrived: bool,
}

impl Replay {
    /// False if this run's values do not allow it. `last_row` is the one whose page is open.
    pub fn take_shortcut(&mut self, shortcut: Shortcut, mut last_row: RowData) -> bool {
        let Some(entered) = self.texts_of(shortcut.goal.entered.keys().cloned()) else { return false };
        let own = self.plain_values();
        let fits = match (shortcut.way, &shortcut.goal.link) {
            (Way::InPlace, _) => last_row.values.keys().eq(own.keys()),
            (Way::ByAddress, link) => link.as_ref().is_some_and(|link| link.to.fill(&entered).is_some()),
        };
        if fits {
            last_row.values.retain(|_, value| !own.values().contains(value));
            (self.trail, self.shortcut) =
                (None, Some(ShortcutTaken { shortcut, entered, last_row, has_arrived: false }));
        }
        fits
    }

    /// After `Done`.
    pub fn row_data(&self) -> RowData {
        let mut values = self.plain_values();
        let reads = self.course.actions.iter().filter(|action| action.action_type.is(Role::Reads));
        reads.for_each(|action| drop(values.remove(action.text())));
        RowData { values, readings: self.progress.readings.clone() }
    }

    pub(super) fn note_reading(&mut self, chosen: &Move, page: &Snapshot) {
        let node = chosen.node.filter(|_| chosen.action.action_type.is(Role::Reads) && !self.is_inside_a_list());
        self.progress.readings.extend(node.and_then(|node| page.node(node)).map(|node| text_of(node, page)));
    }

    pub(super) fn on_shortcut(&self, gate: Gate) -> Gate {
        match self.shortcut.as_ref().filter(|taken| taken.shortcut.way == Way::InPlace) {
            Some(taken) => gate.in_used_page(taken.last_row.values.clone(), taken.shortcut.sent.clone()),
            None => gate,
        }
    }

    /// The page that the shortcut's address is reached from, while that is yet to be loaded.
    pub fn referrer(&self) -> Option<String> {
        let taken =
            self.shortcut.as_ref().filter(|it| it.shortcut.way == Way::ByAddress && !self.progress.has_started)?;
        taken.shortcut.goal.link.as_ref()?.from.fill(&taken.entered)
    }

    /// Whether the run has cut its way short, and has done nothing that the long way would do again.
    pub fn may_start_over(&self) -> bool {
        (self.shortcut.is_some() || self.has_hurried()) && self.has_changed_nothing()
    }

    pub(super) fn has_changed_nothing(&self) -> bool {
        let mut taken = self.course.actions.iter().take(self.progress.cursor.step).skip(self.first_own_step());
        let writes_unseen = |action: &Action| action.may_write() && keys_of(action).next().is_none();
        !self.writes.may_have_changed_something() && !taken.any(writes_unseen)
    }

    /// A page that was used before may hold an old list, and one that was hurried may have missed the question.
    pub fn doubts_outcomes(&self, page: &Snapshot) -> bool {
        let is_in_place = self.shortcut.as_ref().is_some_and(|taken| taken.shortcut.way == Way::InPlace);
        let has_asked = page.activity.caused().any(|request| self.is_question(request));
        self.may_start_over() && (is_in_place || (self.has_hurried() && !has_asked))
    }

    /// Decides until the run is at the shortcut's goal.
    pub(super) fn follow_shortcut(&mut self, page: &Snapshot, out_of_time: bool) -> Option<Next> {
        let taken = self.shortcut.as_ref().filter(|taken| !taken.has_arrived)?;
        let (way, goal) = (taken.shortcut.way, taken.shortcut.goal.step);
        let may_yet_come = page.busy && !out_of_time;
        if way == Way::ByAddress && !self.progress.has_started {
            return self.load_goal(page);
        }
        if self.progress.cursor.step == 0 {
            match self.first_step_in_place(goal, page) {
                Some(step) if !may_yet_come || page.activity.lull.is_some() => self.go_to(Cursor::at(step)),
                _ => return Some(if may_yet_come { Next::Wait } else { self.missed_goal() }),
            }
        }
        if self.progress.cursor.step < goal {
            return None;
        }
        if page.activity.is_answered() && self.is_at_goal(page) {
            self.arrive();
            return None;
        }
        Some(if may_yet_come { Next::Wait } else { self.missed_goal() })
    }

    /// The first step in an open page need not wait for timers that the last row had no need of.
    pub(super) fn follows_the_last_row(&self, page: &Snapshot) -> bool {
        let is_on_its_way =
            self.shortcut.as_ref().is_some_and(|taken| self.progress.cursor.step < taken.shortcut.goal.step);
        is_on_its_way && !self.progress.has_started && page.activity.lull.is_some()
    }

    /// The last step that can be taken before anything is entered. That a form is on show is not enough, if a step
    /// opens it: it may be the last row's record.
    fn first_step_in_place(&self, goal: usize, page: &Snapshot) -> Option<usize> {
        let (first, actions) = (self.first_own_step(), &self.course.actions);
        let enters = |step: &usize| {
            actions[*step].action_type.is(Role::Enters) || course::names_used_by(&actions[*step]).next().is_some()
        };
        match (first..goal).find(enters).unwrap_or(goal) {
            entry if entry == first => Some(first),
            entry => (first..entry).rfind(|step| self.finds_surely(*step, page)),
        }
    }

    /// Turns a move or a wait into a refusal, where the shortcut must not go on.
    pub(super) fn guard_shortcut(&self, next: Next, page: &Snapshot) -> Next {
        let Some(taken) = self.shortcut.as_ref().filter(|_| self.may_start_over()) else { return next };
        let is_astray = match &next {
            Next::Wait => !taken.has_arrived && !page.busy,
            Next::Act(chosen) if chosen.purpose == Purpose::Opening => self.progress.has_started,
            Next::Act(chosen) if taken.shortcut.way == Way::InPlace => {
                let is_guess = chosen.healed || chosen.certainty != Certainty::Same;
                let is_decisive = chosen.action.action_type.is(Role::Reads) || chosen.action.may_write();
                let shows_the_last_row = || taken.last_row.is_on(page) || taken.last_row.is_read_by(chosen, page);
                is_guess || chosen.step < self.first_own_step() || (is_decisive && shows_the_last_row())
            }
            _ => false,
        };
        if is_astray { self.missed_goal() } else { next }
    }

    fn load_goal(&mut self, page: &Snapshot) -> Option<Next> {
        let taken = self.shortcut.as_ref()?;
        let (step, address) = (taken.shortcut.goal.step, taken.shortcut.goal.link.as_ref()?.to.fill(&taken.entered)?);
        self.progress.given = taken.entered.keys().cloned().collect();
        self.go_to(Cursor::at(step));
        let (load, why) =
            (Action::new(ActionType::Navigate, None, Some(&address)), format!("Go straight to step {}", step + 1));
        Some(self.detour(Purpose::Opening, load, None, &why, page))
    }

    /// Tests: `a_shortcut_that_lands_elsewhere_gives_way_to_the_long_way`, `what_a_row_leaves_in_the_page_reaches_no_write`.
    fn is_at_goal(&self, page: &Snapshot) -> bool {
        let Some(ShortcutTaken { shortcut: Shortcut { way, goal, .. }, entered, last_row, .. }) = &self.shortcut else {
            return false;
        };
        let is_the_place = match way {
            Way::ByAddress => goal.link.as_ref().is_some_and(|link| link.to.is(&page.url, entered)),
            Way::InPlace => {
                // The last row's message could pass for this one's, unless the server's reply says it all.
                let is_telling = |key: &Exchange| !key.answer.is_page() && !key.answer.reply.is_empty();
                let may_keep_messages = self.course.actions[goal.step..].iter().flat_map(keys_of).all(is_telling);
                let announced =
                    self.course.actions[goal.step..].iter().filter_map(Action::witness).flat_map(|it| &it.announces);
                let is_announced = |text: &String| {
                    page.shown().any(|node| proof::fits(text, &node.element.name, &last_row.values, &[page]))
                };
                (may_keep_messages || !announced.into_iter().any(is_announced)) && !goal.landmarks.are_exceeded_by(page)
            }
        };
        is_the_place && page.dialog.is_none() && goal.landmarks.are_all_in(page, entered)
    }

    /// A page that was loaded is then checked as if the step before had brought it.
    fn arrive(&mut self) {
        let Some(taken) = &mut self.shortcut else { return };
        taken.has_arrived = true;
        let (way, step) = (taken.shortcut.way, taken.shortcut.goal.step);
        self.go_to(Cursor::at(step));
        if way == Way::ByAddress {
            let (before, given) = (Arc::<Snapshot>::default(), self.given_with(step - 1));
            let asked_from = (!given.is_empty()).then(|| before.clone());
            (self.progress.before_typing, self.progress.before_choosing) = (asked_from.clone(), asked_from);
            self.progress.last = Some(Taken {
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

    pub(super) fn finds_surely(&self, step: usize, page: &Snapshot) -> bool {
        let found =
            (step < self.course.actions.len()).then(|| self.locate(Cursor::at(step), page).ok().flatten()).flatten();
        found.is_some_and(|found| !found.healed && found.certainty == Certainty::Same)
    }

    fn missed_goal(&self) -> Next {
        self.refusal(self.progress.cursor.step, "element_not_found", "the page is not as earlier runs found it").into()
    }
}

fn keys_of(action: &Action) -> impl Iterator<Item = &Exchange> {
    action.witness().into_iter().flat_map(|witness| &witness.requests).filter(|exchange| exchange.is_key)
}

impl RowData {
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
        let node = chosen.node.filter(|_| chosen.action.action_type.is(Role::Reads)).and_then(|node| page.node(node));
        node.is_some_and(|node| {
            let text = text_of(node, page);
            let repeats = |old: &String| old.lines().all(|line| text.lines().contains(&line));
            self.readings.iter().any(repeats) && proof::members_holding(node, page).is_empty()
        })
    }
}
