//! `if`, `for_each` and `until`: which step comes next.

use std::ops::ControlFlow::{self, Break, Continue};

use itertools::Itertools;

use super::course::Cursor;
use super::decide::{Decision, Moment};
use super::{Next, Replay};
use crate::workflow::template::{self, Place};
use crate::workflow::{Action, ActionType, ActionValue, Role, Values, outline};

const USUAL_MAX_TURNS: u32 = 100;
const LONGEST_TURN_NAME: usize = 80;

/// Where a loop stands.
pub(super) struct Turn {
    pub opener: usize,
    /// From 0.
    pub number: usize,
    values: Values,
}

impl Turn {
    /// Its item, or the fields of its record.
    pub fn item<'a>(&'a self, head: &'a Action) -> impl Iterator<Item = &'a String> {
        let own = self.values.iter().filter(|(name, _)| Some(*name) != head.counter.as_ref());
        own.flat_map(|(_, value)| value.texts())
    }
}

impl Replay {
    pub(super) fn steer(&mut self, moment: Moment) -> Decision {
        let step = self.progress.cursor.step;
        let next = match self.step_after(step, moment) {
            Continue(next) => next,
            Break(decision) => return decision,
        };
        self.progress.hunt = Default::default();
        self.go_to(Cursor::at(next));
        // Every decision that follows needs a snapshot with its own selectors, and a time of its own.
        let is_plain = |action: &Action| action.action_type.is(Role::Steers) && action.condition.is_none();
        let is_at_hand = next > step && self.course.actions.get(self.progress.cursor.step).is_some_and(is_plain);
        (!is_at_hand).then_some(Next::Look)
    }

    fn step_after(&mut self, step: usize, moment: Moment) -> ControlFlow<Decision, usize> {
        let (action, outline) = (&self.course.actions[step], &self.course.outline);
        let opener = outline.around(step).next().unwrap_or(step);
        match action.action_type {
            ActionType::Fail => {
                let why = template::fill(action.text(), &self.progress.values, Place::Text);
                Break(Some(self.refusal(step, "stopped", why.as_deref().unwrap_or(action.text())).into()))
            }
            ActionType::ForEach => self.next_item(step),
            ActionType::Until => self.next_try(step, moment),
            ActionType::Call => self.enter_call(step),
            ActionType::Finish if let Some(call) = outline.call_around(&self.course.actions, step) => {
                self.finish_call(call, moment)
            }
            ActionType::End if self.course.actions[opener].action_type == ActionType::Call => {
                self.leave_call(opener, moment)
            }
            ActionType::End if self.course.actions[opener].action_type == ActionType::If => Continue(step + 1),
            ActionType::End => {
                self.progress.turns.last_mut().into_iter().for_each(|turn| turn.number += 1);
                Continue(opener)
            }
            // The branch before it has been taken.
            ActionType::Else if self.progress.asked_part != Some(step) => Continue(outline.end_of(step) + 1),
            _ => {
                let holds = action.condition.is_none() || self.condition_holds(moment)?;
                let next = if holds { step + 1 } else { self.course.outline.next_part(step) };
                self.progress.asked_part = (!holds).then_some(next);
                Continue(next)
            }
        }
    }

    fn next_item(&mut self, opener: usize) -> ControlFlow<Decision, usize> {
        let (number, end) = (self.begin_turn(opener), self.course.outline.end_of(opener));
        self.forget_turn(opener, end);
        let head = &self.course.actions[opener];
        let list = outline::list_of(head).and_then(|list| self.progress.values.get(list));
        let values = match list {
            Some(list) if number >= list.count() => {
                self.progress.turns.pop();
                return Continue(end + 1);
            }
            Some(ActionValue::Text(_)) | None => Err(format!("{} is no list or table", head.text())),
            Some(list) => outline::values_of_turn(head, list, number),
        };
        match values {
            Ok(values) => {
                self.progress.values.extend(values.clone());
                self.progress.turns.last_mut().into_iter().for_each(|turn| turn.values.clone_from(&values));
                Continue(opener + 1)
            }
            Err(why) => Break(Some(self.refusal(opener, "not_a_list", why).into())),
        }
    }

    fn next_try(&mut self, opener: usize, moment: Moment) -> ControlFlow<Decision, usize> {
        let number = self.begin_turn(opener);
        if self.condition_holds(moment)? {
            self.progress.turns.pop();
            return Continue(self.course.outline.end_of(opener) + 1);
        }
        let most = self.course.actions[opener].max_turns.unwrap_or(USUAL_MAX_TURNS);
        if number >= most as usize {
            let message = format!("its condition does not hold after {most} turns");
            return Break(Some(self.refusal(opener, "too_many_turns", message).into()));
        }
        Continue(opener + 1)
    }

    /// Gives the number of the turn that the loop is at.
    fn begin_turn(&mut self, opener: usize) -> usize {
        let turns = &mut self.progress.turns;
        if turns.last().is_none_or(|turn| turn.opener != opener) {
            turns.push(Turn { opener, number: 0, values: Values::new() });
        }
        turns.last().map_or(0, |turn| turn.number)
    }

    /// No value of one turn may stand in for the next one's. Test: `a_turn_never_has_the_last_ones_values`.
    fn forget_turn(&mut self, opener: usize, end: usize) {
        let defined = |step: usize| Some((step, self.course.actions[step].defines()?.to_owned()));
        let outer = (0..opener).filter_map(defined).filter(|(step, _)| self.is_in_scope(*step, opener)).collect_vec();
        let own = (opener..end).filter_map(defined).map(|(_, name)| name);
        let own = own.filter(|name| outer.iter().all(|(_, other)| other != name)).collect_vec();
        let items = self.progress.turns.last_mut().map(|turn| std::mem::take(&mut turn.values)).unwrap_or_default();
        for name in items.into_keys().chain(own) {
            self.progress.values.remove(&name);
            self.progress.given.remove(&name);
        }
    }

    /// Whether what an earlier step extracts is still known at a later one.
    fn is_in_scope(&self, earlier: usize, later: usize) -> bool {
        let Self { course, .. } = self;
        let is_over = |opener: usize| course.outline.end_of(opener) < later;
        !course.outline.around(earlier).any(|it| course.actions[it].action_type == ActionType::ForEach && is_over(it))
    }

    /// The run goes back to this step, in the turns that it is in.
    pub(super) fn start_blocks_over(&mut self, step: usize) {
        let Self { course, progress, .. } = self;
        progress.turns.retain(|turn| course.outline.around(step).contains(&turn.opener));
        progress.asked_part = None;
        let turns = progress.turns.iter().map(|turn| (turn.opener, turn.number)).collect_vec();
        progress.extracted.retain(|extracted| extracted.step < step || !extracted.turns.starts_with(&turns));
    }

    pub(super) fn is_inside_a_list(&self) -> bool {
        let is_reading_rows = !self.course.reading_loops().is_empty()
            && self.progress.rows.as_ref().is_some_and(|rows| rows.current_cells().is_some());
        is_reading_rows || self.progress.turns.iter().any(|turn| !turn.values.is_empty())
    }

    /// For a refusal, such as ` in turn 3 (Cams, 14)`.
    pub(super) fn turn_name(&self, step: usize) -> String {
        // A step is verified when the run has moved on, perhaps to the next turn.
        let last = self.progress.last.as_ref().filter(|last| last.cursor.step == step && !last.is_verified);
        let cursor = last.map_or(self.progress.cursor, |last| last.cursor);
        let of_rows = self.progress.rows.as_ref().and_then(|rows| rows.current_cells());
        let (number, cells) = match (of_rows, self.progress.turns.iter().rfind(|turn| !turn.values.is_empty())) {
            (Some(cells), _) if last.is_some() || !self.course.starts_rows(cursor.step) => {
                (cursor.lap, cells.join(", "))
            }
            _ if let Some((_, item)) = self.course.item_at(cursor) => (cursor.lap, item.texts().concat()),
            (_, Some(turn)) => (turn.number, turn.item(&self.course.actions[turn.opener]).join(", ")),
            _ => return String::new(),
        };
        format!(" in turn {} ({cells:.LONGEST_TURN_NAME$})", number + 1)
    }
}
