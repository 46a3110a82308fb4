//! Personal data: telling it from interface words, and finding it in a workflow before that is shared.

mod kinds;
pub mod known;
#[cfg(test)]
mod tests;
pub mod words;

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub use self::kinds::{PersonalKind, kind_of, names, shaped};
use crate::format::template::{self, WILDCARD};
use crate::format::tokens::tokens;
use crate::format::{ActionType, Definition, UrlLogin};

/// Fields that hold one of our own words, never a user's.
const KEYWORD_FIELDS: [&str; 8] =
    ["action_type", "compare_as", "only_if", "operator", "role", "tag", "type", "workflow_id"];

/// A text that a workflow holds as it is, beside any slots.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Literal {
    /// Such as `actions[2].value`.
    pub path: String,
    pub text: String,
}

/// A place in a workflow that seems to hold a personal value.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Finding {
    pub path: String,
    /// `email`, `phone`, `ssn`, `card_number`, `mbi`, `zip`, `date`, `name` or `password` by its shape; or
    /// what the organization holds: a stored `secret`, a login's `user_name`, or a `run_value`.
    pub kind: String,
}

/// Every text of the workflow that is more than slots.
pub fn literals(definition: &Definition) -> Vec<Literal> {
    let mut literals = Vec::new();
    collect(String::new(), serde_json::to_value(definition).unwrap_or_default(), &mut literals);
    literals
}

fn collect(path: String, value: Value, literals: &mut Vec<Literal>) {
    match value {
        Value::String(text) if !without_slots(&text).trim().is_empty() => literals.push(Literal { path, text }),
        Value::Array(items) => {
            for (index, item) in items.into_iter().enumerate() {
                collect(format!("{path}[{index}]"), item, literals);
            }
        }
        Value::Object(fields) => {
            for (name, field) in fields.into_iter().filter(|(name, _)| !KEYWORD_FIELDS.contains(&name.as_str())) {
                collect(if path.is_empty() { name } else { format!("{path}.{name}") }, field, literals);
            }
        }
        _ => {}
    }
}

pub fn findings(definition: &Definition) -> Vec<Finding> {
    let mut findings = Vec::new();
    for Literal { path, text } in literals(definition).into_iter().filter(|literal| literal.path != "portal") {
        let kinds = shaped(&without_slots(&text)).into_iter().map(|(_, kind)| kind.to_string());
        findings.extend(kinds.map(|kind| Finding { path: path.clone(), kind }));
    }
    // A name or a password has no shape, but shows by being typed.
    for (index, action) in definition.actions.iter().enumerate() {
        let is_a_name = |text: &String| kind_of(&without_slots(text)) == Some(PersonalKind::Name);
        let passed = action.params.iter().filter(|(_, value)| value.texts().iter().any(is_a_name));
        let paths = passed.map(|(name, _)| format!("actions[{index}].params.{name}"));
        findings.extend(paths.map(|path| Finding { path, kind: "name".to_owned() }));
        let typed = without_slots(action.text());
        let has_url_password = UrlLogin::of(action.text()).is_some_and(|login| login.is_in_clear());
        let into_password = action.elements.iter().any(|element| element.is_password())
            || action.target.as_ref().is_some_and(|target| target.to_lowercase().contains("password"));
        let kind = match action.action_type {
            ActionType::Navigate if has_url_password => "password",
            ActionType::Type if into_password && !typed.trim().is_empty() => "password",
            ActionType::Type if kind_of(&typed) == Some(PersonalKind::Name) => "name",
            _ => continue,
        };
        findings.push(Finding { path: format!("actions[{index}].value"), kind: kind.to_owned() });
    }
    findings.dedup();
    findings
}

/// The text with a wildcard in place of each value that has a personal shape.
pub fn scrub(text: &str) -> String {
    replace_ranges(text, shaped(text).into_iter().map(|(range, _)| (range, WILDCARD)))
}

/// Whether every word of a text is one that interfaces use.
pub fn is_interface_text(text: &str) -> bool {
    tokens(text).iter().all(|token| !token.is_word() || words::is_common(&token.key))
}

/// The ranges are in order; one that overlaps the last is skipped.
pub fn replace_ranges(text: &str, replacements: impl IntoIterator<Item = (Range<usize>, impl AsRef<str>)>) -> String {
    let (mut replaced, mut copied) = (String::with_capacity(text.len()), 0);
    for (range, replacement) in replacements {
        if range.start >= copied {
            replaced.extend([&text[copied..range.start], replacement.as_ref()]);
            copied = range.end;
        }
    }
    replaced + &text[copied..]
}

fn without_slots(text: &str) -> String {
    template::rewrite(text, |_| Some(" ".to_owned()))
}
