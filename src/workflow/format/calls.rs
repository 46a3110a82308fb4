//! A `call` carries a copy of the steps that it calls, so a workflow runs, heals and is shared as one whole.

use std::collections::{BTreeMap, HashMap, HashSet};

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use uuid::Uuid;

use super::renaming::{names_given_by, renamed, with_slots_renamed};
use super::template::{self, format};
use super::validation::{self, fault};
use super::{
    Action, ActionType, ActionValue, Condition, Definition, Parameter, ParameterType, StepId, Values, program,
};
use crate::error::Result;
use crate::json::is_default;

/// Keeps the names that only the called steps use apart from the caller's.
const LOCAL: &str = "_";
const ANSWER: &str = "answer";

/// What the steps of a `call` were copied from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Callee {
    pub workflow_id: Uuid,
    pub name: String,
    pub version: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub output: Option<String>,
    /// Its parameters that get their values as the call begins, each as the steps know it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inputs: BTreeMap<String, Parameter>,
    /// Its parameters that a run needs from its start, each with the caller's parameter that stands in for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shared: BTreeMap<String, String>,
}

/// A version of a workflow.
pub struct Called {
    pub id: Uuid,
    pub version: i32,
    pub definition: Definition,
}

impl Callee {
    /// What the steps are given, from a call whose `params` are filled in.
    pub fn bind(&self, params: &Values) -> Result<Values> {
        let declared = self.inputs.iter().map(|(name, input)| Parameter { name: name.clone(), ..input.clone() });
        let given = params.iter().filter(|(name, _)| self.inputs.contains_key(*name));
        let mut bound = validation::bind(
            &Definition { parameters: declared.collect(), ..Definition::default() },
            &given.map(|(name, value)| (name.clone(), json!(value))).collect(),
        )?;
        let mut value_of = |name| bound.remove(name).unwrap_or(ActionValue::Text(String::new()));
        Ok(self.inputs.iter().map(|(name, input)| (input.name.clone(), value_of(name))).collect())
    }

    /// Whether the steps are still those that the call asks for.
    fn suits(&self, call: &Action) -> bool {
        let is_passed = |(name, own): (&String, &String)| passed_as_it_is(call, name) == Some(own);
        (call.text(), call.version, &call.output) == (&self.name, Some(self.version), &self.output)
            && self.shared.iter().all(is_passed)
    }
}

/// The first call that lacks its steps, or has those of another workflow or version.
pub fn first_to_copy(actions: &[Action]) -> Option<usize> {
    let is_copied = |call: &Action| call.callee.as_ref().is_some_and(|callee| callee.suits(call));
    actions.iter().position(|action| action.action_type == ActionType::Call && !is_copied(action))
}

/// Test: `a_cycle_of_calls_is_refused`.
pub fn refuse_cycle(actions: &[Action], own_id: Uuid) -> Result<()> {
    let is_its_own = |action: &Action| action.callee.as_ref().is_some_and(|callee| callee.workflow_id == own_id);
    let Some(step) = actions.iter().position(is_its_own) else { return Ok(()) };
    let outermost = super::outline::Outline::of(actions).around(step).filter(|it| actions[*it].callee.is_some()).last();
    let why = outermost.map_or("a workflow cannot call itself".to_owned(), |call| {
        format!("`{}` calls this workflow, which would make a cycle", actions[call].text())
    });
    Err(fault(format!("actions[{}]", outermost.unwrap_or(step)), why))
}

/// Gives the call at `step` its steps, and the caller the parameters, origins and outcomes that those need.
pub fn copy_into(caller: &mut Definition, step: usize, called: Called) -> Result<()> {
    let Called { id, version, definition: source } = called;
    let end = validation::outline(&caller.actions)?.end_of(step);
    let mut call = Action { version: Some(version), ..caller.actions[step].clone() };
    call.value = Some(ActionValue::Text(source.name.clone()));
    let (name, output, inputs, shared) = (source.name.clone(), call.output.clone(), BTreeMap::new(), BTreeMap::new());
    let mut callee = Callee { workflow_id: id, name, version, output, inputs, shared };
    let refuse = |field: &str, why: String| fault(format!("actions[{step}].{field}"), why);

    let own_steps = caller.actions[..step].iter().chain(&caller.actions[end + 1..]);
    let own_values: HashSet<String> = own_steps.flat_map(names_given_by).cloned().collect();
    for parameter in &source.parameters {
        pass(parameter, &source, caller, &own_values, &mut call, &mut callee).map_err(|why| refuse("params", why))?;
    }

    let exported = |name: &str| call.output.as_ref().map_or(name.to_owned(), |output| format!("{output}_{name}"));
    let outputs: HashSet<_> = source.actions.iter().filter_map(Action::defines).collect();
    let fields: HashSet<_> = source.parameters.iter().flat_map(|it| &it.fields).map(|it| it.name.as_str()).collect();
    let rename = |name: &str| match callee.shared.get(name) {
        Some(own) => own.clone(),
        None if fields.contains(name) => name.to_owned(),
        None if outputs.contains(name) && source.parameters.iter().all(|it| it.name != name) => exported(name),
        None => format!("{LOCAL}{name}"),
    };
    let mut steps: Vec<_> = source.actions.iter().map(|action| renamed(action, &rename)).try_collect()?;
    steps.pop_if(|last| last.action_type == ActionType::Finish && last.value.is_none());
    for finish in steps.iter_mut().filter(|step| step.action_type == ActionType::Finish && step.value.is_some()) {
        finish.output.get_or_insert_with(|| exported(ANSWER));
    }
    let is_taken = |name: &&str| caller.parameters.iter().any(|own| own.name == *name) || is_own_extract(caller, name);
    if let Some(taken) = steps.iter().filter_map(Action::defines).find(is_taken) {
        return Err(refuse("output", format!("both workflows have a `{taken}`; give the call an `output`")));
    }
    give_new_ids(&mut steps, &caller.actions);

    for outcome in &source.outcomes {
        let outcome = with_slots_renamed(outcome, &rename)?;
        if !caller.outcomes.contains(&outcome) {
            caller.outcomes.push(outcome);
        }
    }
    if caller.origins.is_empty() {
        caller.origins = validation::origins_visited(&caller.actions).collect();
    }
    caller.origins.extend(source.origins.iter().cloned());
    let call = Action { callee: Some(Box::new(callee)), ..call };
    caller
        .actions
        .splice(step..=end, [call].into_iter().chain(steps).chain([Action::new(ActionType::End, None, None)]));
    Ok(())
}

/// Settles where one parameter gets its value. One that the call leaves out is the caller's value of that name.
fn pass(
    parameter: &Parameter,
    source: &Definition,
    caller: &mut Definition,
    own_values: &HashSet<String>,
    call: &mut Action,
    callee: &mut Callee,
) -> Result<(), String> {
    let name = &parameter.name;
    if !call.params.contains_key(name) {
        let is_declared = |own: &Parameter| own.name == *name || own.fields.iter().any(|field| field.name == *name);
        if !own_values.contains(name) && !caller.parameters.iter().any(is_declared) {
            caller.parameters.push(Parameter { aliases: Vec::new(), ..parameter.clone() });
        }
        call.params.insert(name.clone(), ActionValue::Text(template::slot(name, None)));
    }
    let passed = passed_as_it_is(call, name);
    let mut declared = caller.parameters.iter().flat_map(|own| own.fields.iter().map(Parameter::from));
    let own = caller.parameters.iter().find(|own| Some(&*own.name) == passed);
    if is_needed_from_the_start(parameter, source) {
        let is_alike = |own: &&Parameter| (own.secret, own.kind) == (parameter.secret, parameter.kind);
        let own = own.filter(is_alike).ok_or_else(|| {
            format!("`{name}` is a secret, a list or part of a login, so it takes the slot of a parameter like it")
        })?;
        callee.shared.insert(name.clone(), own.name.clone());
        return Ok(());
    }
    // 03/04 must stay one day, although the two portals spell it in different orders.
    if let Some(own) = own.cloned().or_else(|| declared.find(|field| Some(&*field.name) == passed))
        && own.kind == ParameterType::Date
        && let Some(own_format) = own.format.filter(|own| Some(own) != parameter.format.as_ref())
        && parameter.format.is_some()
    {
        let order = if own_format.starts_with(format::DAY_FIRST) { "day_first|" } else { "" };
        call.params
            .insert(name.clone(), ActionValue::Text(template::slot(&own.name, Some(&format!("{order}%Y-%m-%d")))));
    }
    let input = Parameter { name: format!("{LOCAL}{name}"), aliases: Vec::new(), ..parameter.clone() };
    callee.inputs.insert(name.clone(), input);
    Ok(())
}

/// The name of the caller's value, if the parameter gets nothing but that.
fn passed_as_it_is<'a>(call: &'a Action, parameter: &str) -> Option<&'a str> {
    let ActionValue::Text(text) = call.params.get(parameter)? else { return None };
    template::only_slot(text).filter(|slot| slot.format.is_none()).map(|slot| slot.name)
}

/// Before its first step, a run loads its secrets, counts its turns, and picks its saved login by the credentials.
fn is_needed_from_the_start(parameter: &Parameter, definition: &Definition) -> bool {
    let login = definition.actions.iter().filter(|action| action.only_if == Some(Condition::SignedOut));
    parameter.secret
        || [ParameterType::List, ParameterType::Records].contains(&parameter.kind)
        || login.flat_map(template::needed_slots).any(|slot| slot.name == parameter.name)
}

fn is_own_extract(caller: &Definition, name: &str) -> bool {
    let outline = super::outline::Outline::of(&caller.actions);
    let mut steps = caller.actions.iter().positions(|action| action.defines() == Some(name));
    steps.any(|step| outline.call_around(&caller.actions, step).is_none())
}

fn give_new_ids(steps: &mut [Action], others: &[Action]) {
    let first = program::first_unused_id(others);
    let ids: HashMap<StepId, StepId> = (0..steps.len()).map(|step| program::id_of(steps, step)).zip(first..).collect();
    for (step, id) in steps.iter_mut().zip(first..) {
        step.id = Some(id);
        step.renumber_kept(&ids);
    }
}
