//! `if`, `for_each` and `until`: which step comes next.

use std::ops::ControlFlow::{self, Break, Continue};

use itertools::Itertools;

use super::calls::{enter_call, finish_call, leave_call};
use super::decision::{Decision, Moment};
use super::moves::Next;
use super::plan::Cursor;
use super::refusal::Refusal;
use super::rules::conditions::condition_holds;
use super::state::State;
use crate::error::ErrorCode;
use crate::format::template::{self, Place};
use crate::format::{Action, ActionType, ActionValue, Role, outline};

const USUAL_MAX_TURNS: u32 = 100;

pub fn steer(state: &mut State, moment: Moment) -> Decision {
    let step = state.progress.cursor.step;
    let next = match step_after(state, step, moment) {
        Continue(next) => next,
        Break(decision) => return decision,
    };
    state.search = Default::default();
    state.go_to(Cursor::at(next));
    // Every decision that follows needs a snapshot with its own selectors, and a time of its own.
    let is_plain = |action: &Action| action.action_type.is(Role::Steers) && action.condition.is_none();
    let is_at_hand = next > step && state.plan.actions.get(state.progress.cursor.step).is_some_and(is_plain);
    if is_at_hand { Decision::Again } else { Decision::Next(Next::Perceive) }
}

fn step_after(state: &mut State, step: usize, moment: Moment) -> ControlFlow<Decision, usize> {
    let (action, outline) = (&state.plan.actions[step], &state.plan.outline);
    let opener = outline.around(step).next().unwrap_or(step);
    match action.action_type {
        ActionType::Fail => {
            let why = template::fill(action.text(), &state.progress.values, Place::Text);
            Break(Refusal::new(step, ErrorCode::Stopped, why.as_deref().unwrap_or(action.text())).into())
        }
        ActionType::ForEach => next_item(state, step),
        ActionType::Until => next_try(state, step, moment),
        ActionType::Call => enter_call(state, step),
        ActionType::Finish if let Some(call) = outline.call_around(&state.plan.actions, step) => {
            finish_call(state, call, moment)
        }
        ActionType::End if state.plan.actions[opener].action_type == ActionType::Call => {
            leave_call(state, opener, moment)
        }
        ActionType::End if state.plan.actions[opener].action_type == ActionType::If => Continue(step + 1),
        ActionType::End => {
            state.loops.turns.last_mut().into_iter().for_each(|turn| turn.number += 1);
            Continue(opener)
        }
        // An `else` that no failed condition led to follows a branch that was taken, so the block is over.
        ActionType::Else if state.loops.asked_part != Some(step) => Continue(outline.end_of(step) + 1),
        _ => {
            let holds = action.condition.is_none() || condition_holds(state, moment)?;
            let next = if holds { step + 1 } else { state.plan.outline.next_part(step) };
            state.loops.asked_part = (!holds).then_some(next);
            Continue(next)
        }
    }
}

fn next_item(state: &mut State, opener: usize) -> ControlFlow<Decision, usize> {
    let (number, end) = (state.loops.begin_turn(opener), state.plan.outline.end_of(opener));
    forget_turn(state, opener, end);
    let head = &state.plan.actions[opener];
    let list = outline::list_of(head).and_then(|list| state.progress.values.get(list));
    let values = match list {
        Some(list) if number >= list.count() => {
            state.loops.turns.pop();
            return Continue(end + 1);
        }
        Some(ActionValue::Text(_)) | None => Err(format!("{} is no list or table", head.text())),
        Some(list) => outline::values_of_turn(head, list, number),
    };
    match values {
        Ok(values) => {
            state.progress.values.extend(values.clone());
            state.loops.turns.last_mut().into_iter().for_each(|turn| turn.values.clone_from(&values));
            Continue(opener + 1)
        }
        Err(why) => Break(Refusal::new(opener, ErrorCode::NotAList, why).into()),
    }
}

fn next_try(state: &mut State, opener: usize, moment: Moment) -> ControlFlow<Decision, usize> {
    let number = state.loops.begin_turn(opener);
    if condition_holds(state, moment)? {
        state.loops.turns.pop();
        return Continue(state.plan.outline.end_of(opener) + 1);
    }
    let most = state.plan.actions[opener].max_turns.unwrap_or(USUAL_MAX_TURNS);
    if number >= most as usize {
        let message = format!("its condition does not hold after {most} turns");
        return Break(Refusal::new(opener, ErrorCode::TooManyTurns, message).into());
    }
    Continue(opener + 1)
}

/// No value of one turn may stand in for the next one's. Test: `a_turn_never_has_the_last_ones_values`.
fn forget_turn(state: &mut State, opener: usize, end: usize) {
    let defined = |step: usize| Some((step, state.plan.actions[step].defines()?.to_owned()));
    let outer = (0..opener).filter_map(defined).filter(|(step, _)| is_in_scope(state, *step, opener)).collect_vec();
    let own = (opener..end).filter_map(defined).map(|(_, name)| name);
    let own = own.filter(|name| outer.iter().all(|(_, other)| other != name)).collect_vec();
    let items = state.loops.turns.last_mut().map(|turn| std::mem::take(&mut turn.values)).unwrap_or_default();
    for name in items.into_keys().chain(own) {
        state.progress.values.remove(&name);
        state.progress.given.remove(&name);
    }
}

/// Whether what an earlier step extracts is still known at a later one.
fn is_in_scope(state: &State, earlier: usize, later: usize) -> bool {
    let plan = &state.plan;
    let is_over = |opener: usize| plan.outline.end_of(opener) < later;
    !plan.outline.around(earlier).any(|it| plan.actions[it].action_type == ActionType::ForEach && is_over(it))
}
