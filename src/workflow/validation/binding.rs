//! A caller's parameters, checked against those that a workflow declares.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

use itertools::Itertools;
use moka::sync::Cache;
use regex::Regex;
use serde_json::{Map, Value};

use super::extent::Extent;
use super::{MAX_LIST_ITEMS, MAX_VALUE_CHARS, compile};
use crate::error::{Error, Result};
use crate::workflow::template::{self, bad_value, format, missing_value};
use crate::workflow::{ActionValue, Definition, Parameter, ParameterType, Values};

static PATTERNS: LazyLock<Cache<String, Option<Regex>>> = LazyLock::new(|| Cache::new(64));

/// A secret that names a stored one may be absent. An optional parameter that is left out is empty where an action
/// needs it, and otherwise absent.
pub fn bind(definition: &Definition, params: &Map<String, Value>) -> Result<Values> {
    Binder::new(definition).bind(params)
}

/// Reads a workflow once, for any number of calls.
pub struct Binder<'a> {
    declared: Vec<Declared<'a>>,
    names: HashSet<&'a str>,
    extent: Extent,
}

pub struct Declared<'a> {
    pub parameter: &'a Parameter,
    pub pattern: Option<Regex>,
    /// The formats of the slots in which actions need it; `None` for a slot that has none.
    pub uses: BTreeSet<Option<&'a str>>,
}

impl<'a> Binder<'a> {
    pub fn new(definition: &'a Definition) -> Self {
        let mut uses: HashMap<&str, BTreeSet<_>> = HashMap::new();
        for action in &definition.actions {
            for slot in template::needed_slots(action) {
                let name = action.source_of(slot.name);
                uses.entry(name).or_default().insert(slot.format);
            }
        }
        let patterns = definition.parameters.iter().filter_map(|parameter| parameter.pattern.as_ref()).unique();
        let patterns: HashMap<_, _> =
            patterns.map(|pattern| (pattern, PATTERNS.get_with_by_ref(pattern, || compile(pattern).ok()))).collect();
        let declare = |parameter: &'a Parameter| Declared {
            parameter,
            pattern: parameter.pattern.as_ref().and_then(|pattern| patterns[pattern].clone()),
            uses: uses.remove(parameter.name.as_str()).unwrap_or_default(),
        };
        Self {
            declared: definition.parameters.iter().map(declare).collect(),
            names: definition.parameters.iter().map(|parameter| parameter.name.as_str()).collect(),
            extent: Extent::new(definition),
        }
    }

    pub fn declared(&self) -> &[Declared<'a>] {
        &self.declared
    }

    pub fn check_names(&self, params: &Map<String, Value>) -> Result<()> {
        let Some(name) = params.keys().find(|name| !self.names.contains(name.as_str())) else { return Ok(()) };
        let mut names = self.declared.iter().map(|declared| &declared.parameter.name);
        let takes = if self.declared.is_empty() { "none".to_owned() } else { names.join(", ") };
        let message = format!("the workflow has no parameter `{name}`; it takes {takes}");
        Err(Error::invalid("unknown_parameter", message).at(format!("params.{name}")))
    }

    pub fn bind(&self, params: &Map<String, Value>) -> Result<Values> {
        self.check_names(params)?;
        let mut values = Values::new();
        for declared @ Declared { parameter, uses, .. } in &self.declared {
            let is_blank =
                |value: &&Value| value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty());
            let value = match params.get(&parameter.name).filter(|value| !is_blank(value)) {
                Some(value) => read(declared, value).map_err(|why| bad_value(&parameter.name, &why))?,
                None if parameter.secret_name.is_some() => continue,
                None if parameter.required => return Err(missing_value(&parameter.name)),
                None if parameter.kind == ParameterType::List => ActionValue::List(Vec::new()),
                None if uses.is_empty() => continue,
                None => ActionValue::Text(String::new()),
            };
            values.insert(parameter.name.clone(), value);
        }
        self.extent.check(&values)?;
        self.check_uses(&values)?;
        Ok(values)
    }

    /// A value that a later step cannot spell must be refused now, not after the earlier steps have run.
    fn check_uses(&self, values: &Values) -> Result<()> {
        for Declared { parameter, uses, .. } in &self.declared {
            for format in uses.iter().flatten().filter(|format| **format != format::COUNT) {
                let texts = values.get(&parameter.name).into_iter().flat_map(ActionValue::texts);
                for text in texts.filter(|text| !text.is_empty()) {
                    format::apply(format, text).map_err(|why| bad_value(&parameter.name, &why))?;
                }
            }
        }
        Ok(())
    }
}

fn read(declared: &Declared, value: &Value) -> Result<ActionValue, String> {
    match (declared.parameter.kind, value) {
        (ParameterType::List, Value::Array(items)) if items.len() > MAX_LIST_ITEMS => {
            Err(format!("has {} items; the limit is {MAX_LIST_ITEMS}", items.len()))
        }
        (ParameterType::List, Value::Array(items)) => {
            items.iter().map(|item| read_text(declared, item)).try_collect().map(ActionValue::List)
        }
        (ParameterType::List, single) => Ok(ActionValue::List(vec![read_text(declared, single)?])),
        (_, single) => read_text(declared, single).map(ActionValue::Text),
    }
}

fn read_text(Declared { parameter, pattern, .. }: &Declared, value: &Value) -> Result<String, String> {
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
    let matches = || pattern.as_ref().is_some_and(|pattern| pattern.is_match(&text));
    match (wanted, &parameter.pattern) {
        (Some(wanted), _) => Err(format!("must be {wanted}")),
        (_, Some(pattern)) if !matches() => Err(format!("must match {pattern}")),
        _ => Ok(text),
    }
}
