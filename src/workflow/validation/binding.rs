//! A caller's parameters, checked against those that a workflow declares.

use std::sync::LazyLock;

use itertools::Itertools;
use moka::sync::Cache;
use regex::Regex;
use serde_json::{Map, Value};

use super::{MAX_LIST_ITEMS, MAX_VALUE_CHARS, compile};
use crate::error::{Error, Result};
use crate::workflow::template::{self, bad_value, format, missing_value};
use crate::workflow::{ActionValue, Definition, Parameter, ParameterType, Repeat, Values};

/// A batch binds thousands of rows against the same few patterns.
static PATTERNS: LazyLock<Cache<String, Option<Regex>>> = LazyLock::new(|| Cache::new(64));

/// A secret that names a stored one may be absent. An optional parameter that is left out is empty where an action
/// needs it, and otherwise absent.
pub fn bind(definition: &Definition, params: &Map<String, Value>) -> Result<Values> {
    let declared = || definition.parameters.iter().map(|parameter| &parameter.name);
    if let Some(name) = params.keys().find(|name| !declared().contains(name)) {
        let takes = if definition.parameters.is_empty() { "none".to_owned() } else { declared().join(", ") };
        let message = format!("the workflow has no parameter `{name}`; it takes {takes}");
        return Err(Error::invalid("unknown_parameter", message).at(format!("params.{name}")));
    }
    let mut values = Values::new();
    for parameter in &definition.parameters {
        let is_blank = |value: &&Value| value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty());
        match params.get(&parameter.name).filter(|value| !is_blank(value)) {
            Some(value) => {
                let value = read(parameter, value).map_err(|why| bad_value(&parameter.name, &why))?;
                values.insert(parameter.name.clone(), value);
            }
            None if parameter.secret_name.is_some() => {}
            None if parameter.required => return Err(missing_value(&parameter.name)),
            None if parameter.kind == ParameterType::List => {
                values.insert(parameter.name.clone(), ActionValue::List(Vec::new()));
            }
            None => {}
        }
    }
    check_uses(definition, &mut values)?;
    Ok(values)
}

/// A value that a later step cannot spell must be refused now, not after the earlier steps have run.
fn check_uses(definition: &Definition, values: &mut Values) -> Result<()> {
    for action in &definition.actions {
        for slot in template::needed_slots(action) {
            let name = match &action.repeat {
                Some(Repeat::ForEach { list, item }) if item == slot.name => list,
                _ => slot.name,
            };
            if let Some(value) = values.get(name) {
                let Some(format) = slot.format.filter(|format| *format != format::COUNT) else { continue };
                for text in value.texts().iter().filter(|text| !text.is_empty()) {
                    format::apply(format, text).map_err(|why| bad_value(name, &why))?;
                }
            } else if definition.parameters.iter().any(|known| known.name == name && known.secret_name.is_none()) {
                values.insert(name.to_owned(), ActionValue::Text(String::new()));
            }
        }
    }
    Ok(())
}

fn read(parameter: &Parameter, value: &Value) -> Result<ActionValue, String> {
    match (parameter.kind, value) {
        (ParameterType::List, Value::Array(items)) if items.len() > MAX_LIST_ITEMS => {
            Err(format!("has {} items; the limit is {MAX_LIST_ITEMS}", items.len()))
        }
        (ParameterType::List, Value::Array(items)) => {
            items.iter().map(|item| read_text(parameter, item)).try_collect().map(ActionValue::List)
        }
        (ParameterType::List, single) => Ok(ActionValue::List(vec![read_text(parameter, single)?])),
        (_, single) => read_text(parameter, single).map(ActionValue::Text),
    }
}

fn read_text(parameter: &Parameter, value: &Value) -> Result<String, String> {
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        _ if parameter.kind == ParameterType::List => return Err("must be a list of texts".to_owned()),
        _ => return Err("must be a single value".to_owned()),
    };
    if text.chars().count() > MAX_VALUE_CHARS {
        return Err(format!("is longer than {MAX_VALUE_CHARS} characters"));
    }
    let text = parameter.format.as_ref().map_or(Ok(text.clone()), |format| format::respell(format, &text))?;
    let wanted = match parameter.kind {
        _ if text.contains('\0') => Some("text without a NUL character"),
        ParameterType::Number if format::number(&text).is_none() => Some("a number"),
        ParameterType::Integer if text.trim().parse::<i128>().is_err() => Some("a whole number"),
        ParameterType::Boolean if text.to_lowercase().parse::<bool>().is_err() => Some("true or false"),
        ParameterType::Date if format::date_readings(&text).is_empty() => Some("a date, such as 1990-12-31"),
        ParameterType::Time if format::parse_time(&text).is_none() => Some("a time, such as 15:15 or 3:15 PM"),
        _ => None,
    };
    let matches = |pattern: &String| {
        PATTERNS.get_with_by_ref(pattern, || compile(pattern).ok()).is_some_and(|pattern| pattern.is_match(&text))
    };
    match (wanted, &parameter.pattern) {
        (Some(wanted), _) => Err(format!("must be {wanted}")),
        (_, Some(pattern)) if !matches(pattern) => Err(format!("must match {pattern}")),
        _ => Ok(text),
    }
}
