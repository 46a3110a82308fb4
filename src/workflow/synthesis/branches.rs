//! From several demonstrations of one task to a workflow that branches where they part.

use std::collections::HashMap;

use itertools::Itertools;

use super::forks::{self, Arm};
use super::{Case, learn_case, summary};
use crate::error::{Error, Result};
use crate::workflow::outline::Outline;
use crate::workflow::{
    Action, ActionType, Definition, Demonstration, Parameter, ParameterType, Snapshot, StepId, Values, instruction,
    program, template, validation,
};

pub const MAX_DEMONSTRATIONS: usize = 20;

/// A case, as far as it has been merged.
pub(super) struct Track<'a> {
    pub case: &'a Case<'a>,
    next: usize,
    /// What the ids of its steps have become.
    ids: HashMap<StepId, StepId>,
}

impl<'a> Track<'a> {
    /// `None` once nothing is left to do.
    pub fn action(&self) -> Option<&'a Action> {
        let action = self.case.definition.actions.get(self.next);
        action.filter(|action| action.action_type != ActionType::Finish || action.value.is_some())
    }

    pub fn page(&self) -> Option<&'a Snapshot> {
        *self.case.pages.get(self.next)?
    }

    /// Its next step, as the merged list's step `id`.
    fn take(&mut self, id: StepId) -> Option<Action> {
        let mut action = Action { id: None, ..self.action()?.clone() };
        action.renumber_kept(&self.ids);
        self.ids.insert(program::id_of(&self.case.definition.actions, self.next), id);
        self.next += 1;
        Some(action)
    }
}

pub fn synthesize_cases(demonstrations: &[Demonstration]) -> Result<Definition> {
    let mut cases: Vec<_> = demonstrations.iter().map(|shown| learn_case(shown, &shown.seed_data)).try_collect()?;
    if cases.len() == 1 {
        return Ok(cases.remove(0).definition);
    }
    // A case that uses few of the task's values takes their names from the one that uses most.
    let slots = |case: &Case| template::slots(case.definition.instruction.as_deref().unwrap_or_default()).len();
    let fullest = cases.iter().rev().max_by_key(|case| slots(case)).map(|case| case.definition.clone());
    let mut definition = fullest.ok_or_else(|| Error::invalid("nothing_to_learn", "there is no run"))?;
    let mut is_one_task = true;
    for (case, shown) in cases.iter_mut().zip(demonstrations) {
        match values_in_task(&definition, &shown.task) {
            Some(values) if values.iter().all(|(name, value)| case.values.get(name) == Some(value)) => {}
            Some(values) => {
                let named = values.into_iter().map(|(name, value)| (name, value.texts().concat()));
                *case = learn_case(shown, &shown.seed_data.clone().into_iter().chain(named).collect())?;
            }
            None => is_one_task &= case.definition.instruction == definition.instruction,
        }
    }

    let mut actions = Vec::new();
    merge(cases.iter().map(|case| Track { case, next: 0, ids: HashMap::new() }).collect(), &mut actions)?;
    let all = || cases.iter().map(|case| &case.definition);
    definition = Definition {
        // "Pay invoice 7" must not fit a workflow that may put it on hold.
        instruction: definition.instruction.filter(|_| is_one_task),
        parameters: merge_parameters(definition.parameters.iter().chain(all().flat_map(|it| &it.parameters))),
        origins: all().flat_map(|it| it.origins.clone()).unique().collect(),
        outcomes: all().flat_map(|it| it.outcomes.clone()).unique_by(|outcome| outcome.name.clone()).collect(),
        actions,
        ..definition
    };
    validation::check_definition(&mut definition)?;
    summary::describe(&mut definition);
    Ok(definition)
}

/// The single values that a task gives in the words of another's instruction.
fn values_in_task(definition: &Definition, task: &str) -> Option<Values> {
    let mut lenient = definition.clone();
    for parameter in &mut lenient.parameters {
        (parameter.required, parameter.pattern) = (false, None);
    }
    let mut values = instruction::fit(&lenient, task)?;
    let is_plain = |name: &String| {
        lenient.parameters.iter().any(|it| {
            it.name == *name
                && !it.secret
                && ![ParameterType::List, ParameterType::Records, ParameterType::Boolean].contains(&it.kind)
        })
    };
    values.retain(|name, value| is_plain(name) && !value.texts().concat().is_empty());
    Some(values)
}

fn merge_parameters<'a>(all: impl Iterator<Item = &'a Parameter>) -> Vec<Parameter> {
    let mut merged: Vec<Parameter> = Vec::new();
    for parameter in all {
        match merged.iter_mut().find(|known| known.name == parameter.name) {
            // Only a case that uses a value knows what it must be like.
            Some(known) if parameter.required && !known.required => known.clone_from(parameter),
            Some(known) if parameter.required && known.pattern != parameter.pattern => known.pattern = None,
            Some(_) => {}
            None => merged.push(parameter.clone()),
        }
    }
    merged
}

/// Adds the steps that the tracks have in common, and then a branch for each way that they go on.
fn merge(mut tracks: Vec<Track>, merged: &mut Vec<Action>) -> Result<()> {
    // Each track's own version of the last common step.
    let mut last = Vec::new();
    loop {
        // A banner or a login that only some runs met is no parting of ways.
        let conditional = tracks.iter().filter_map(Track::action).find(|action| action.only_if.is_some());
        let Some(action) = conditional.or(tracks[0].action()) else { break };
        let has_it = |track: &Track| track.action().is_some_and(|own| is_same_step(own, action));
        if conditional.is_none() && !tracks.iter().all(has_it) {
            break;
        }
        let id = merged.len() as StepId + 1;
        last = tracks.iter_mut().map(|track| if has_it(track) { track.take(id) } else { None }).collect();
        merged.extend(last.iter().flatten().cloned().reduce(shared));
    }
    if tracks.iter().all(|track| track.action().is_none()) {
        return Ok(());
    }
    let is_in_a_loop = |track: &Track| {
        let actions = &track.case.definition.actions;
        let goes_round = track.action().and_then(|action| action.repeat.as_ref()).is_some_and(|own| {
            track.next.checked_sub(1).is_some_and(|previous| actions[previous].repeat.as_ref() == Some(own))
        });
        goes_round || Outline::of(actions).around(track.next).next().is_some()
    };
    let arms =
        if tracks.iter().any(is_in_a_loop) { Err("that is inside a loop".to_owned()) } else { forks::arms(&tracks) };
    let arms = arms.map_err(|why| {
        let message = format!("the runs part at step {} of the first of them, but {why}", tracks[0].next + 1);
        Error::invalid("branch_unclear", message).at("other_run_ids")
    })?;
    // A write has one demonstrated answer: that of the case which no condition names.
    let usual = arms.iter().find(|arm| arm.head.condition.is_none()).and_then(|arm| last.get(*arm.tracks.first()?));
    if let Some((step, usual)) = merged.last_mut().zip(usual.and_then(Option::as_ref)).filter(|(_, it)| it.may_write())
    {
        step.expect.clone_from(&usual.expect);
    }
    let is_complete = arms.iter().any(|arm| arm.head.condition.is_none());
    let mut tracks = tracks.into_iter().map(Some).collect_vec();
    for (place, Arm { head, tracks: members }) in arms.into_iter().enumerate() {
        merged.push(Action { action_type: if place == 0 { ActionType::If } else { ActionType::Else }, ..head });
        merge(members.into_iter().filter_map(|member| tracks[member].take()).collect(), merged)?;
    }
    if !is_complete {
        merged.push(Action::new(ActionType::Else, None, None));
        merged.push(Action::new(ActionType::Fail, None, Some("the page shows a value that no demonstration did")));
    }
    merged.pop_if(|last| last.action_type == ActionType::Else && last.condition.is_none());
    merged.push(Action::new(ActionType::End, None, None));
    Ok(())
}

pub(super) fn is_same_step(one: &Action, other: &Action) -> bool {
    let identity = |action: &Action| {
        action.elements.first().map(|look| {
            let keys = look.row.iter().filter(|cell| super::generalizer::has_parameter(cell)).cloned().collect_vec();
            // A button's label is whatever text stands before it.
            let label = Some(look.label.clone()).filter(|_| look.name.is_empty() || look.name == template::WILDCARD);
            (look.role.clone(), look.name.clone(), label, look.column.clone(), keys)
        })
    };
    (one.action_type, &one.value, one.only_if, one.repeat.is_some(), identity(one))
        == (other.action_type, &other.value, other.only_if, other.repeat.is_some(), identity(other))
        && (!one.elements.is_empty() || one.target == other.target)
        && one.may_write() == other.may_write()
}

/// One step of two cases: it is known by the looks of both, and must do what it did in both.
fn shared(mut one: Action, other: Action) -> Action {
    if one.only_if.is_none() {
        one.expect = one.expect.as_ref().zip(other.expect.as_ref()).map(|(own, other)| own.shared_with(other));
        one.elements = one.elements.into_iter().chain(other.elements).unique().collect();
    }
    one
}
