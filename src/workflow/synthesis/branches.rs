//! From several demonstrations of one task to a workflow that branches where they part.

use std::collections::HashMap;

use itertools::Itertools;

use super::forks::{self, Arm};
use super::{Case, Teaching, learn_case};
use crate::error::{Error, ErrorCode, Result};
use crate::format::outline::Outline;
use crate::format::{
    Action, ActionType, Definition, Demonstration, Outcome, Parameter, ParameterType, StepId, Values, program, template,
};
use crate::instruction;
use crate::page::{Element, Snapshot};

pub const MAX_DEMONSTRATIONS: usize = 20;

/// A case, as far as it has been merged.
pub(super) struct Track<'a> {
    pub case: &'a Case<'a>,
    pub next: usize,
    /// What the ids of its steps have become.
    ids: HashMap<StepId, StepId>,
}

impl<'a> Track<'a> {
    pub fn new(case: &'a Case<'a>) -> Self {
        Self { case, next: 0, ids: HashMap::new() }
    }

    /// `None` once nothing is left to do.
    pub fn action(&self) -> Option<&'a Action> {
        let action = self.case.definition.actions.get(self.next);
        action.filter(|action| action.action_type != ActionType::Finish || action.value.is_some())
    }

    pub fn page(&self) -> Option<&'a Snapshot> {
        *self.case.pages.get(self.next)?
    }

    /// Its next step, as the merged list's step `id`.
    pub fn take(&mut self, id: StepId) -> Option<Action> {
        let mut action = Action { id: None, ..self.action()?.clone() };
        action.renumber_kept(&self.ids);
        self.ids.insert(program::id_of(&self.case.definition.actions, self.next), id);
        self.next += 1;
        Some(action)
    }
}

pub fn synthesize_cases(demonstrations: &[Demonstration], teaching: &Teaching) -> Result<Definition> {
    let mut cases: Vec<_> = demonstrations.iter().map(|shown| learn_case(shown, &shown.values)).try_collect()?;
    let definition = match cases.as_slice() {
        [only] => only.definition.clone(),
        _ => merge_cases(&mut cases, demonstrations)?,
    };
    teaching.apply(definition, &cases)
}

fn merge_cases<'a>(cases: &mut [Case<'a>], demonstrations: &'a [Demonstration]) -> Result<Definition> {
    // A case that uses few of the task's values takes their names from the one that uses most.
    let slots = |case: &Case| template::slots(case.definition.instruction.as_deref().unwrap_or_default()).len();
    let rank = |(case, shown): &(&Case, &Demonstration)| (shown.values.len(), slots(case));
    let fullest = cases.iter().zip(demonstrations).rev().max_by_key(rank).map(|(case, _)| case.definition.clone());
    let mut definition = fullest.ok_or_else(|| Error::invalid(ErrorCode::NothingToLearn, "there is no run"))?;
    let mut is_one_task = true;
    for (case, shown) in cases.iter_mut().zip(demonstrations) {
        match values_in_task(&definition, &shown.task) {
            Some(values) if values.iter().all(|(name, value)| case.values.get(name) == Some(value)) => {}
            Some(values) => *case = learn_named(shown, values)?,
            None => is_one_task &= case.definition.instruction == definition.instruction,
        }
    }

    let mut actions = Vec::new();
    merge(cases.iter().map(Track::new).collect(), &mut actions)?;
    // Cases with different tasks share no instruction: "Pay invoice 7" must not fit a workflow that may put it on hold.
    if !is_one_task {
        definition.instruction = None;
    }
    definition.actions = actions;
    cases.iter().for_each(|case| absorb(&mut definition, &case.definition));
    Ok(definition)
}

/// Gives a workflow what the steps of another case need.
pub(super) fn absorb(definition: &mut Definition, case: &Definition) {
    definition.parameters = merge_parameters(definition.parameters.iter().chain(&case.parameters));
    definition.origins = definition.origins.iter().chain(&case.origins).unique().cloned().collect();
    let is_new = |outcome: &&Outcome| definition.outcomes.iter().all(|known| known.name != outcome.name);
    definition.outcomes.extend(case.outcomes.iter().filter(is_new).cloned().collect_vec());
}

/// With these names for its values, and those that its teacher gave.
pub(super) fn learn_named(shown: &Demonstration, values: Values) -> Result<Case<'_>> {
    let named = values.into_iter().map(|(name, value)| (name, value.texts().concat()));
    learn_case(shown, &named.chain(shown.values.clone()).collect())
}

/// The single values that a task gives in the words of another's instruction.
pub(super) fn values_in_task(definition: &Definition, task: &str) -> Option<Values> {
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
        program::continues_a_loop(actions, track.next) || Outline::of(actions).around(track.next).next().is_some()
    };
    let arms =
        if tracks.iter().any(is_in_a_loop) { Err("that is inside a loop".to_owned()) } else { forks::arms(&tracks) };
    let arms = arms.map_err(|why| unclear(format!("step {} of the first of them", tracks[0].next + 1), &why))?;
    // A write has one demonstrated answer: that of the case which no condition names.
    let usual = arms.iter().find(|arm| arm.head.condition.is_none()).and_then(|arm| last.get(*arm.tracks.first()?));
    if let Some((step, usual)) = merged.last_mut().zip(usual.and_then(Option::as_ref)).filter(|(_, it)| it.may_write())
    {
        step.expect.clone_from(&usual.expect);
    }
    let mut tracks = tracks.into_iter().map(Some).collect_vec();
    write_branches(arms, merged, |members, merged| {
        merge(members.iter().filter_map(|member| tracks[*member].take()).collect(), merged)
    })
}

pub(super) fn unclear(place: String, why: &str) -> Error {
    Error::invalid(ErrorCode::BranchUnclear, format!("the runs part at {place}, but {why}")).at("other_run_ids")
}

/// An `if` with a part for each arm, whose steps `add_body` writes for the arm's tracks.
pub(super) fn write_branches(
    arms: Vec<Arm>,
    actions: &mut Vec<Action>,
    mut add_body: impl FnMut(&[usize], &mut Vec<Action>) -> Result<()>,
) -> Result<()> {
    let is_complete = arms.iter().any(|arm| arm.head.condition.is_none());
    for (place, Arm { head, tracks }) in arms.into_iter().enumerate() {
        actions.push(Action { action_type: if place == 0 { ActionType::If } else { ActionType::Else }, ..head });
        add_body(&tracks, actions)?;
    }
    if !is_complete {
        actions.push(Action::new(ActionType::Else, None, None));
        actions.push(Action::new(ActionType::Fail, None, Some("the page shows a value that no demonstration did")));
    }
    actions.pop_if(|last| last.action_type == ActionType::Else && last.condition.is_none());
    actions.push(Action::new(ActionType::End, None, None));
    Ok(())
}

pub(super) fn is_same_step(one: &Action, other: &Action) -> bool {
    let identity = |fingerprint: &Element| {
        let keys = fingerprint.row.iter().filter(|cell| super::generalizer::has_parameter(cell)).cloned().collect_vec();
        // The label counts only for an element with no name, since a button's label is whatever text stands before it.
        let is_unnamed = fingerprint.name.is_empty() || fingerprint.name == template::WILDCARD;
        let label = is_unnamed.then(|| fingerprint.label.clone());
        (fingerprint.role.clone(), fingerprint.name.clone(), label, fingerprint.column.clone(), keys)
    };
    let mut pairs = one.elements.iter().cartesian_product(&other.elements);
    let is_on_one_element = pairs.any(|(own, other)| identity(own) == identity(other))
        || ((one.elements.is_empty() || other.elements.is_empty()) && one.target == other.target);
    (one.action_type, &one.value, one.only_if, one.repeat.is_some(), &one.condition)
        == (other.action_type, &other.value, other.only_if, other.repeat.is_some(), &other.condition)
        && is_on_one_element
        && (one.may_write() == other.may_write() || one.witness().is_none() || other.witness().is_none())
}

/// One step of two cases: it is known by the fingerprints of both, and must do what it did in both.
fn shared(mut one: Action, other: Action) -> Action {
    if one.only_if.is_none() {
        one.expect = one.expect.as_ref().zip(other.expect.as_ref()).map(|(own, other)| own.shared_with(other));
        one.elements = one.elements.into_iter().chain(other.elements).unique().collect();
    }
    one
}
