//! What a workflow must be before it is saved, and what its parameters must be before it runs.

mod binding;
mod blocks;
mod slots;
#[cfg(test)]
mod tests;
mod unrolled_size;

use std::collections::HashSet;

use itertools::Itertools;
use regex::{Regex, RegexBuilder};
use url::Url;

pub use self::binding::{Binder, Declared, bind, pin_dates};
use super::outline::Outline;
use super::template::{self, format};
use super::{Action, ActionType, ActionValue, Definition, Parameter, ParameterType, Role, Takes, program};
use crate::error::{Error, ErrorCode, Result};

pub const MAX_ACTIONS: usize = 2_000;
pub const MAX_PARAMETERS: usize = 1_000;
pub const MAX_LIST_ITEMS: usize = 1_000;
/// Of one call, with its loops over lists unrolled.
const MAX_UNROLLED_ACTIONS: usize = 100_000;
/// Of origins, tags and outcomes; and of one action's targets and remembered elements.
pub const MAX_ENTRIES: usize = 100;
pub const MAX_NAME_LENGTH: usize = 64;
pub const MAX_LABEL_CHARS: usize = 200;
/// Of a description, an instruction or a selector.
pub const MAX_TEXT_CHARS: usize = 20_000;
pub const MAX_VALUE_CHARS: usize = 100_000;
pub const MAX_PATTERN_CHARS: usize = 1_000;
const MAX_COMPILED_PATTERN_BYTES: usize = 4 << 20;

/// Also fills in what may be left out: the origins, the portal and the steps' ids.
pub fn check_definition(definition: &mut Definition) -> Result<()> {
    check_texts(definition)?;
    definition.locale.iter().try_for_each(super::Locale::check)?;
    if definition.actions.is_empty() {
        return Err(fault("actions", "needs at least one action"));
    }
    for (index, action) in definition.actions.iter().enumerate() {
        check_action(action).and_then(|()| refuse_url_password(action)).map_err(|error| {
            let path = format!("actions[{index}].{}", error.field.as_deref().unwrap_or_default());
            Error::invalid(error.code, format!("actions[{index}].{}", error.message)).at(path)
        })?;
    }
    let ids = (0..definition.actions.len()).map(|index| program::id_of(&definition.actions, index)).collect_vec();
    program::assign_ids(&mut definition.actions, |index| Some(ids[index]));
    slots::check(definition, &outline(&definition.actions)?)?;
    check_parameters(&definition.parameters)?;
    Binder::new(definition).check_defaults()?;
    settle_origins(definition)
}

fn refuse_url_password(action: &Action) -> Result<()> {
    if action.action_type == ActionType::Navigate
        && let Some(login) = super::UrlLogin::of(action.text())
        && login.is_in_clear()
    {
        return Err(fault("value", "may hold no password; store that as a secret with a `username`, and leave it out"));
    }
    Ok(())
}

pub fn outline(actions: &[Action]) -> Result<Outline> {
    at_most("actions", actions.len(), MAX_ACTIONS, "actions")?;
    Outline::check(actions)
        .map_err(|(index, why)| fault(format!("actions[{index}]"), format!("`{}` {why}", actions[index].action_type)))
}

/// For an action that is taken by itself, in a run.
pub fn check_single_action(action: &Action) -> Result<()> {
    if action.action_type.is(Role::Steers) {
        return Err(fault("action_type", format!("`{}` is only for a workflow's steps", action.action_type)));
    }
    check_action(action)
}

pub fn check_action(action: &Action) -> Result<()> {
    let kind = action.action_type;
    let has_target = action.target.as_deref().is_some_and(|target| !target.trim().is_empty());
    if kind.needs_element() && !has_target && action.elements.is_empty() {
        return Err(fault("target", format!("`{kind}` needs a target")));
    }
    at_most("other_targets", action.other_targets.len(), MAX_ENTRIES, "selectors")?;
    at_most("elements", action.elements.len(), MAX_ENTRIES, "elements")?;
    for (field, text) in [("target", &action.target), ("reasoning", &action.reasoning)] {
        check_text(field, text.as_deref().unwrap_or_default(), MAX_TEXT_CHARS)?;
    }
    action.other_targets.iter().try_for_each(|target| check_text("other_targets", target, MAX_TEXT_CHARS))?;
    at_most("value", action.texts().len(), MAX_LIST_ITEMS, "items")?;
    action.texts().iter().try_for_each(|text| check_text("value", text, MAX_VALUE_CHARS))?;
    if action.max_pages == Some(0) {
        return Err(fault("max_pages", "must be at least 1"));
    }
    value_fault(action).map_or_else(|| blocks::check(action), |why| Err(fault("value", why)))
}

fn value_fault(action: &Action) -> Option<String> {
    use ActionType::*;
    let (kind, text) = (action.action_type, action.text().trim());
    let takes = kind.traits().takes;
    let may_be_blank = [Takes::Text, Takes::Options].contains(&takes) || kind == Press && !action.text().is_empty();
    let drops_on_element = kind == Drag && action.drop_element.is_some();
    let wanted = match kind {
        _ if matches!(action.value, Some(ActionValue::Records(_))) => "a text or a list of texts",
        _ if kind.needs_value()
            && !drops_on_element
            && (action.value.is_none() || text.is_empty() && !may_be_blank) =>
        {
            "a value"
        }
        _ if matches!(action.value, Some(ActionValue::List(_))) && ![Takes::Options, Takes::Files].contains(&takes) => {
            "one text, not a list"
        }
        Extract if !is_slot_name(text) => "a name of letters, digits and underscores",
        _ if template::slots(text).first().is_some_and(|slot| slot.range.start == 0) => return None,
        Navigate if !is_web_address(text) => "an http or https URL",
        Scroll if !["up", "down", "top", "bottom"].contains(&text.to_lowercase().as_str()) => "up, down, top or bottom",
        SwitchTab if text.parse::<u16>().is_err() => "a tab number, from 0",
        _ => return None,
    };
    Some(format!("`{kind}` needs {wanted}"))
}

pub fn is_slot_name(name: &str) -> bool {
    name != "*" && template::only_slot(&template::slot(name, None)).is_some_and(|slot| slot.name == name)
}

fn is_web_address(text: &str) -> bool {
    origin_of(&template::rewrite(text, |_| Some("1".to_owned()))).is_some()
        || origin_of(&template::rewrite(text, |_| Some("a".to_owned()))).is_some()
}

/// The origin of an http or https URL, unless a slot stands in it.
pub fn origin_of(address: &str) -> Option<String> {
    let url = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    Some(url.origin().ascii_serialization()).filter(|origin| !origin.contains("{{"))
}

fn check_texts(definition: &Definition) -> Result<()> {
    let name = &definition.name;
    let is_snake = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '_';
    if !name.starts_with(|first: char| first.is_ascii_alphanumeric()) || !name.chars().all(is_snake) {
        return Err(fault("name", "must be in snake_case, such as `look_up_customer`"));
    }
    check_text("name", name, MAX_NAME_LENGTH)?;
    for (field, text, limit) in [
        ("display_name", &definition.display_name, MAX_LABEL_CHARS),
        ("portal", &definition.portal, MAX_LABEL_CHARS),
        ("description", &definition.description, MAX_TEXT_CHARS),
        ("skill_prompt", &definition.skill_prompt, MAX_TEXT_CHARS),
        ("instruction", &definition.instruction, MAX_TEXT_CHARS),
    ] {
        check_text(field, text.as_deref().unwrap_or_default(), limit)?;
    }
    at_most("actions", definition.actions.len(), MAX_ACTIONS, "actions")?;
    at_most("origins", definition.origins.len(), MAX_ENTRIES, "origins")?;
    at_most("tags", definition.tags.len(), MAX_ENTRIES, "tags")?;
    at_most("outcomes", definition.outcomes.len(), MAX_ENTRIES, "outcomes")?;
    for (index, tag) in definition.tags.iter().enumerate() {
        check_text(&format!("tags[{index}]"), tag, MAX_LABEL_CHARS)?;
    }
    for (index, outcome) in definition.outcomes.iter().enumerate() {
        check_name(&format!("outcomes[{index}].name"), &outcome.name)?;
        check_text(&format!("outcomes[{index}].text"), outcome.text.as_deref().unwrap_or_default(), MAX_TEXT_CHARS)?;
    }
    Ok(())
}

fn check_format(field: &str, format: &str) -> Result<()> {
    at_most(field, format.chars().count(), MAX_LABEL_CHARS, "characters in a format")?;
    if format::is_known(format) { Ok(()) } else { Err(fault(field, format!("`{format}` is not a known format"))) }
}

pub fn required_parameter(name: &str) -> Parameter {
    Parameter { name: name.to_owned(), required: true, ..Parameter::default() }
}

fn check_parameters<'a>(parameters: impl IntoIterator<Item = &'a Parameter>) -> Result<()> {
    let mut all = Vec::new();
    for (index, parameter) in parameters.into_iter().enumerate() {
        let path = format!("parameters[{index}]");
        if parameter.fields.is_empty() == (parameter.kind == ParameterType::Records) {
            return Err(fault(format!("{path}.fields"), "are needed by type `records`, and taken by no other"));
        }
        if parameter.secret && (parameter.default.is_some() || parameter.kind == ParameterType::Records) {
            return Err(fault(format!("{path}.secret"), "a secret is never a list of records, and has no default"));
        }
        for (place, field) in parameter.fields.iter().enumerate() {
            let path = format!("{path}.fields[{place}]");
            if [ParameterType::List, ParameterType::Records].contains(&field.kind) {
                return Err(fault(format!("{path}.type"), "a field holds a single value"));
            }
            all.push((path, Parameter::from(field)));
        }
        all.push((path, parameter.clone()));
    }
    at_most("parameters", all.len(), MAX_PARAMETERS, "parameters")?;
    let (mut names, mut patterns) = (HashSet::new(), HashSet::new());
    for (path, parameter) in &all {
        let field = |name: &str| format!("{path}.{name}");
        at_most(&field("aliases"), parameter.aliases.len(), MAX_ENTRIES, "names")?;
        for (place, name) in parameter.names().enumerate() {
            let field = field(if place == 0 { "name" } else { "aliases" });
            check_name(&field, name)?;
            if !names.insert(name) {
                return Err(fault(field, format!("`{name}` is declared twice")));
            }
        }
        if let Some(pattern) = parameter.pattern.as_ref().filter(|pattern| patterns.insert(*pattern)) {
            check_text(&field("pattern"), pattern, MAX_PATTERN_CHARS)?;
            at_most("parameters", patterns.len(), MAX_ENTRIES, "different patterns")?;
            compile(pattern)
                .map_err(|cause| fault(field("pattern"), format!("is not a usable expression: {cause}")))?;
        }
        if let Some(format) = &parameter.format {
            check_format(&field("format"), format)?;
        }
        if let Some(secret_name) = &parameter.secret_name {
            check_text(&field("secret_name"), secret_name, MAX_LABEL_CHARS)?;
            if !parameter.secret {
                return Err(fault(field("secret_name"), "is only for a parameter with `secret: true`"));
            }
        }
    }
    Ok(())
}

fn compile(pattern: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(pattern).size_limit(MAX_COMPILED_PATTERN_BYTES).build()
}

pub fn origins_visited(actions: &[Action]) -> impl Iterator<Item = String> {
    let visits = actions.iter().filter(|action| action.action_type == ActionType::Navigate);
    visits.filter_map(|action| origin_of(action.text()))
}

fn settle_origins(definition: &mut Definition) -> Result<()> {
    let mut origins = Vec::new();
    for (index, origin) in definition.origins.iter().enumerate() {
        let why = "must be an http or https origin, such as `https://portal.example.com`";
        origins.push(origin_of(origin).ok_or_else(|| fault(format!("origins[{index}]"), why))?);
    }
    if origins.is_empty() {
        origins.extend(origins_visited(&definition.actions));
    }
    definition.origins = origins.into_iter().unique().collect();
    if definition.portal.is_none() {
        let first = definition.origins.first().and_then(|origin| Url::parse(origin).ok());
        let host = first.and_then(|url| Some(url.host_str()?.trim_start_matches("www.").to_owned()));
        definition.portal = host.filter(|host| host.len() <= MAX_LABEL_CHARS);
    }
    at_most("origins", definition.origins.len(), MAX_ENTRIES, "origins")
}

pub fn check_name(field: &str, name: &str) -> Result<()> {
    check_text(field, name, MAX_NAME_LENGTH)?;
    let why = "must be letters, digits and underscores, and not start with a digit";
    if is_slot_name(name) { Ok(()) } else { Err(fault(field, why)) }
}

fn check_text(field: &str, text: &str, limit: usize) -> Result<()> {
    if text.contains('\0') {
        return Err(fault(field, "may not hold a NUL character"));
    }
    at_most(field, text.chars().count(), limit, "characters")
}

fn at_most(field: &str, count: usize, limit: usize, unit: &str) -> Result<()> {
    if count > limit { Err(fault(field, format!("has {count} {unit}; the limit is {limit}"))) } else { Ok(()) }
}

pub fn fault(field: impl Into<String>, why: impl std::fmt::Display) -> Error {
    let field = field.into();
    Error::invalid(ErrorCode::InvalidRequest, format!("{field}: {why}")).at(field)
}
