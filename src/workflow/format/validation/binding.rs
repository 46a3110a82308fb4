//! A caller's parameters, checked against those that a workflow declares.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, LazyLock};

use chrono::{Local, NaiveDate};
use itertools::Itertools;
use moka::sync::Cache;
use regex::Regex;
use serde_json::{Map, Value, json};

use super::unrolled_size::UnrolledSize;
use super::{MAX_LIST_ITEMS, MAX_VALUE_CHARS, compile};
use crate::error::{Error, ErrorCode, Result};
use crate::format::outline::Outline;
use crate::format::template::{self, bad_value, format, missing_value, relative_date};
use crate::format::{ActionValue, Definition, Parameter, ParameterType, Records, Values, patterns};
use crate::lexicon::yes_or_no;

static PATTERNS: LazyLock<Cache<String, Option<Regex>>> = LazyLock::new(|| Cache::new(64));

/// A secret that names a stored one may be absent. An optional parameter that is left out is empty where an action
/// needs it, and otherwise absent.
pub fn bind(definition: &Definition, params: &Map<String, Value>) -> Result<Values> {
    Binder::new(definition).bind(params)
}

/// Settles relative dates, given or by default, for a caller whose day may not be the server's.
pub fn pin_dates(definition: &Definition, params: &mut Map<String, Value>, today: NaiveDate) {
    for parameter in definition.parameters.iter().filter(|parameter| parameter.kind == ParameterType::Date) {
        let default = parameter.default.as_ref().map(|default| json!(default));
        let name = parameter.names().find(|name| params.contains_key(*name)).unwrap_or(&parameter.name);
        let said = params.get(name).filter(|value| !is_blank(value)).or(default.as_ref());
        if let Some(date) = said.and_then(|said| relative_date(said.as_str()?, today)) {
            params.insert(name.clone(), date.to_string().into());
        }
    }
}

/// Reads a workflow once, for any number of calls.
pub struct Binder<'a> {
    declared: Vec<Declared<'a>>,
    /// Each parameter's name, by that name and by its aliases.
    names: HashMap<&'a str, &'a str>,
    unrolled_size: UnrolledSize,
}

pub struct Declared<'a> {
    pub parameter: Cow<'a, Parameter>,
    pub pattern: Option<Regex>,
    /// The formats of the slots in which actions need it; `None` for a slot that has none.
    pub uses: BTreeSet<Option<&'a str>>,
    /// Of a list of records.
    pub fields: Vec<Declared<'a>>,
}

impl<'a> Binder<'a> {
    pub fn new(definition: &'a Definition) -> Self {
        let mut uses: HashMap<&str, BTreeSet<_>> = HashMap::new();
        let outline = Outline::of(&definition.actions);
        for (step, action) in definition.actions.iter().enumerate() {
            for slot in template::needed_slots(action) {
                let name = outline.source_of(&definition.actions, step, slot.name);
                uses.entry(name).or_default().insert(slot.format);
            }
        }
        let mut patterns = HashMap::new();
        let mut prepare = |name: &str, pattern: &'a Option<String>| {
            let compiled = pattern.as_ref().and_then(|pattern| {
                let shared = || PATTERNS.get_with_by_ref(pattern, || compile(pattern).ok());
                patterns.entry(pattern).or_insert_with(shared).clone()
            });
            (compiled, uses.remove(name).unwrap_or_default())
        };
        let declare = |parameter: &'a Parameter| {
            let (pattern, uses) = prepare(&parameter.name, &parameter.pattern);
            let fields = parameter.fields.iter().map(|field| {
                let (pattern, uses) = prepare(&field.name, &field.pattern);
                Declared { parameter: Cow::Owned(field.into()), pattern, uses, fields: Vec::new() }
            });
            Declared { parameter: Cow::Borrowed(parameter), pattern, uses, fields: fields.collect() }
        };
        let names = |parameter: &'a Parameter| parameter.names().map(|name| (name.as_str(), parameter.name.as_str()));
        Self {
            declared: definition.parameters.iter().map(declare).collect(),
            names: definition.parameters.iter().flat_map(names).collect(),
            unrolled_size: UnrolledSize::new(&definition.actions, &outline),
        }
    }

    pub fn declared(&self) -> &[Declared<'a>] {
        &self.declared
    }

    /// The same values, each under its parameter's own name.
    pub fn without_aliases<'p>(&self, params: &'p Map<String, Value>) -> Result<Cow<'p, Map<String, Value>>> {
        let mut named = Cow::Borrowed(params);
        for (given, value) in params {
            let name = *self.names.get(given.as_str()).ok_or_else(|| self.unknown(given))?;
            if name == given {
                continue;
            }
            named.to_mut().remove(given);
            // A secret may be given as its own slot.
            let is_own_slot = *value == template::slot(given, None);
            let value = if is_own_slot { template::slot(name, None).into() } else { value.clone() };
            if named.to_mut().insert(name.to_owned(), value).is_some() {
                return Err(bad_value(name, &format!("is given twice, once as `{given}`")));
            }
        }
        Ok(named)
    }

    fn unknown(&self, name: &str) -> Error {
        let mut names = self.declared.iter().map(|declared| &declared.parameter.name);
        let takes = if self.declared.is_empty() { "none".to_owned() } else { names.join(", ") };
        let message = format!("the workflow has no parameter `{name}`; it takes {takes}");
        Error::invalid(ErrorCode::UnknownParameter, message).at(format!("params.{name}"))
    }

    pub fn bind(&self, params: &Map<String, Value>) -> Result<Values> {
        let params = self.without_aliases(params)?;
        let mut values = Values::new();
        for declared @ Declared { parameter, uses, .. } in &self.declared {
            let default = parameter.default.as_ref().map(|default| json!(default));
            let value = match params.get(&parameter.name).filter(|value| !is_blank(value)).or(default.as_ref()) {
                Some(value) => read(declared, value).map_err(|why| bad_value(&parameter.name, &why))?,
                None if parameter.secret_name.is_some() => continue,
                None if parameter.required => return Err(missing_value(&parameter.name)),
                None if parameter.kind == ParameterType::List => ActionValue::List(Vec::new()),
                None if parameter.kind == ParameterType::Records => ActionValue::Records(Arc::default()),
                None if uses.is_empty() => continue,
                None => ActionValue::Text(String::new()),
            };
            values.insert(parameter.name.clone(), value);
        }
        self.unrolled_size.check(&values)?;
        self.check_uses(&values)?;
        Ok(values)
    }

    pub(super) fn check_defaults(&self) -> Result<()> {
        for (index, declared) in self.declared.iter().enumerate() {
            if let Some(Err(why)) = declared.parameter.default.as_ref().map(|default| read(declared, &json!(default))) {
                return Err(super::fault(format!("parameters[{index}].default"), why));
            }
        }
        Ok(())
    }

    fn check_uses(&self, values: &Values) -> Result<()> {
        for Declared { parameter, uses, .. } in &self.declared {
            let mut texts = values.get(&parameter.name).into_iter().flat_map(ActionValue::texts);
            texts.try_for_each(|text| check_spellings(uses, text)).map_err(|why| bad_value(&parameter.name, &why))?;
        }
        Ok(())
    }
}

/// A value that a later step cannot spell must be refused now, not after the earlier steps have run.
fn check_spellings(uses: &BTreeSet<Option<&str>>, text: &str) -> Result<(), String> {
    let mut formats = uses.iter().flatten().filter(|format| **format != format::COUNT && !text.is_empty());
    formats.try_for_each(|format| format::apply(format, text).map(drop))
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
}

fn read(declared: &Declared, value: &Value) -> Result<ActionValue, String> {
    let Declared { parameter, pattern, fields, .. } = declared;
    let text = |value| read_text(parameter, pattern.as_ref(), value);
    match (parameter.kind, value) {
        (ParameterType::List | ParameterType::Records, Value::Array(items)) if items.len() > MAX_LIST_ITEMS => {
            Err(format!("has {} items; the limit is {MAX_LIST_ITEMS}", items.len()))
        }
        (ParameterType::List, Value::Array(items)) => items.iter().map(text).try_collect().map(ActionValue::List),
        (ParameterType::List, single) => Ok(ActionValue::List(vec![text(single)?])),
        (ParameterType::Records, Value::Array(items)) => {
            let names = fields.iter().map(|field| field.parameter.name.clone()).collect();
            let read = |(number, item)| read_record(fields, item).map_err(|why| format!("in record {number}: {why}"));
            let cells = (1..).zip(items).map(read).flatten_ok().try_collect()?;
            Ok(ActionValue::Records(Arc::new(Records { names, cells })))
        }
        // As a command line or a form gives it.
        (ParameterType::Records, Value::String(json)) if let Ok(items) = serde_json::from_str(json) => {
            read(declared, &Value::Array(items))
        }
        (ParameterType::Records, _) => Err("must be an array of objects".to_owned()),
        (_, single) => text(single).map(ActionValue::Text),
    }
}

fn read_record(fields: &[Declared], record: &Value) -> Result<Vec<String>, String> {
    let names = || fields.iter().map(|field| &field.parameter.name);
    let record = record.as_object().ok_or_else(|| format!("an object with {} is needed", names().join(", ")))?;
    if let Some(unknown) = record.keys().find(|name| !names().contains(name)) {
        return Err(format!("there is no field `{unknown}`; it takes {}", names().join(", ")));
    }
    let read = |Declared { parameter, pattern, uses, .. }: &Declared| {
        let text = match record.get(&parameter.name).filter(|value| !is_blank(value)) {
            Some(value) => read_text(parameter, pattern.as_ref(), value),
            None if parameter.required => Err("is required".to_owned()),
            None => Ok(String::new()),
        };
        let checked = text.and_then(|text| check_spellings(uses, &text).map(|()| text));
        checked.map_err(|why| format!("`{}` {why}", parameter.name))
    };
    fields.iter().map(read).collect()
}

fn read_text(parameter: &Parameter, pattern: Option<&Regex>, value: &Value) -> Result<String, String> {
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        _ if parameter.kind == ParameterType::List => return Err("must be a list of texts".to_owned()),
        _ => return Err("must be a single value".to_owned()),
    };
    if text.chars().count() > MAX_VALUE_CHARS {
        return Err(format!("is longer than {MAX_VALUE_CHARS} characters"));
    }
    let text = match parameter.kind {
        ParameterType::Date if let Some(date) = relative_date(&text, Local::now().date_naive()) => date.to_string(),
        ParameterType::Boolean
            if let Some(answer) = yes_or_no(&text)
                && !text.eq_ignore_ascii_case(&answer.to_string()) =>
        {
            answer.to_string()
        }
        _ => text,
    };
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
    let matches = || pattern.is_some_and(|pattern| pattern.is_match(&text));
    match (wanted, &parameter.pattern) {
        (Some(wanted), _) => Err(format!("must be {wanted}")),
        (_, Some(pattern)) if !matches() => Err(patterns::in_words(pattern)
            .map_or_else(|| format!("must match {pattern}"), |words| format!("must be {words}"))),
        _ => Ok(text),
    }
}
