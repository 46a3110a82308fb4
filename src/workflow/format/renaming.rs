//! Giving a value another name, everywhere that a workflow uses it.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::validation::{check_name, fault};
use super::{Action, ActionType, ActionValue, Definition, Repeat, template};
use crate::error::Result;

/// Each parameter's new name, by its old one.
pub type NewNames = BTreeMap<String, String>;

/// Refuses a new name that another value has, since their slots could no longer be told apart.
pub fn check(definition: &Definition, new_names: &NewNames) -> Result<()> {
    let parameters = || definition.parameters.iter().map(|parameter| &parameter.name);
    let fields = definition.parameters.iter().flat_map(|list| &list.fields).map(|field| &field.name);
    let given = definition.actions.iter().flat_map(|action| {
        let item = action.repeat.iter().filter_map(|repeat| match repeat {
            Repeat::ForEach { item, .. } => Some(item),
            Repeat::EveryRow { .. } => None,
        });
        names_given_by(action).chain(item).chain(&action.output)
    });
    let mut taken = parameters().chain(fields).chain(given).collect_vec();
    for (old, new) in new_names.iter().filter(|(old, new)| old != new) {
        let field = format!("rename_parameters.{old}");
        if !parameters().contains(old) {
            return Err(fault(field, format!("the workflow has no parameter `{old}`")));
        }
        check_name(&field, new)?;
        if taken.contains(&new) {
            return Err(fault(field, format!("`{new}` is already a value's name")));
        }
        taken.push(new);
    }
    Ok(())
}

pub fn rename_parameters(definition: &Definition, new_names: &NewNames) -> Result<Definition> {
    if new_names.is_empty() {
        return Ok(definition.clone());
    }
    let rename = |name: &str| new_names.get(name).map_or(name, String::as_str).to_owned();
    let mut next = with_slots_renamed(&Definition { actions: Vec::new(), ..definition.clone() }, &rename)?;
    next.actions = definition.actions.iter().map(|action| renamed(action, &rename)).try_collect()?;
    for parameter in &mut next.parameters {
        parameter.name = rename(&parameter.name);
    }
    Ok(next)
}

/// Lets the schedules, files and programs that know a renamed parameter by its old name go on giving it.
pub fn keep_old_names(definition: &mut Definition, new_names: &NewNames) {
    for (old, new) in new_names {
        for parameter in definition.parameters.iter_mut().filter(|parameter| parameter.name == *new) {
            parameter.aliases =
                parameter.aliases.iter().chain([old]).filter(|it| *it != new).unique().cloned().collect();
        }
    }
}

/// The names of the values that a step adds.
pub(super) fn names_given_by(action: &Action) -> impl Iterator<Item = &String> {
    let extracted = if action.action_type == ActionType::Extract { action.texts() } else { &[] };
    extracted.iter().chain(&action.item).chain(&action.counter).chain(action.columns.keys())
}

pub(super) fn with_slots_renamed<T: Serialize + DeserializeOwned>(
    part: &T,
    rename: &impl Fn(&str) -> String,
) -> Result<T> {
    template::rewrite_all(part, |slot| (!slot.is_wildcard()).then(|| template::slot(&rename(slot.name), slot.format)))
}

pub(super) fn renamed(action: &Action, rename: &impl Fn(&str) -> String) -> Result<Action> {
    let mut action = with_slots_renamed(action, rename)?;
    action.columns = action.columns.into_iter().map(|(name, heading)| (rename(&name), heading)).collect();
    let mut names = action.item.iter_mut().chain(&mut action.counter).collect_vec();
    match action.action_type {
        ActionType::Extract => names.extend(action.value.iter_mut().flat_map(ActionValue::texts_mut)),
        ActionType::Finish => names.extend(&mut action.output),
        _ => {}
    }
    if let Some(Repeat::ForEach { list, item }) = &mut action.repeat {
        names.extend([list, item]);
    }
    if let Some(callee) = &mut action.callee {
        names.extend(callee.inputs.values_mut().map(|input| &mut input.name).chain(callee.shared.values_mut()));
    }
    names.into_iter().for_each(|name| *name = rename(name));
    Ok(action)
}
