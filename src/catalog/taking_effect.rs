//! A save must not hold a step that could never work. What an earlier version held already is let through, so that
//! it stands in the way of no other edit.

use crate::error::Result;
use crate::workflow::validation::{fault, origins_visited};
use crate::workflow::{Action, ActionType, Definition};

pub(super) fn refuse_unreachable_steps(before: &[Action], after: &[Action]) -> Result<()> {
    let is_new = |step: &usize| !steps_after_a_finish(before).any(|old| is_same(&before[old], &after[*step]));
    match steps_after_a_finish(after).find(is_new) {
        Some(step) => {
            Err(fault(format!("actions[{step}]"), "would never run, since a `finish` comes before it").into())
        }
        None => Ok(()),
    }
}

pub(super) fn refuse_foreign_pages(before: &Definition, after: &Definition) -> Result<()> {
    let was_foreign = |origin: &String| {
        !before.origins.contains(origin) && origins_visited(&before.actions).any(|visited| visited == *origin)
    };
    for (step, action) in after.actions.iter().enumerate() {
        let mut visited = origins_visited(std::slice::from_ref(action));
        if let Some(origin) = visited.find(|origin| !after.origins.contains(origin) && !was_foreign(origin)) {
            let why = format!("{origin} is not among the workflow's origins, so every run would stop there; add it");
            return Err(fault(format!("actions[{step}].value"), why).into());
        }
    }
    Ok(())
}

fn is_same(one: &Action, other: &Action) -> bool {
    (one.action_type, &one.target, &one.value) == (other.action_type, &other.target, &other.value)
}

/// Each step that directly follows a `finish` that always runs, in the same part of the same block.
fn steps_after_a_finish(actions: &[Action]) -> impl Iterator<Item = usize> {
    use ActionType::*;
    (1..actions.len()).filter(|step| {
        let previous = &actions[step - 1];
        let always_ends = previous.action_type == Finish && previous.only_if.is_none() && previous.repeat.is_none();
        always_ends && ![Else, End].contains(&actions[*step].action_type)
    })
}
