//! `{{name}}` and `{{name|format}}` slots: finding them, and filling them so that a value stays text.

mod escape;
mod expansion;
pub mod format;
pub mod months;
mod pattern;
mod relative;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::escape::backslashed;
pub use self::expansion::expand;
pub use self::pattern::Pattern;
pub use self::relative::relative_date;
use super::{Action, ActionType, ActionValue, Values};
use crate::error::{Error, ErrorCode, Result};

/// Stands for data that the page showed.
pub const WILDCARD: &str = "{{*}}";

/// Of a workflow with its values filled in and its loops unrolled.
pub const MAX_FILLED_MIB: usize = 64;

/// Stands between the selectors of a chain.
pub const CHAIN: &str = " >>> ";

static SLOT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\{\{ *(\*|[\p{L}_][\p{L}\p{M}\p{N}_]*) *(?:\|([^{}]+))?\}\}").expect("a valid expression")
});

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slot<'a> {
    /// `*` for a wildcard.
    pub name: &'a str,
    pub format: Option<&'a str>,
    /// Where it stands in the text, braces included.
    pub range: Range<usize>,
}

impl Slot<'_> {
    pub fn is_wildcard(&self) -> bool {
        self.name == "*"
    }

    /// The slot's value in its format.
    pub fn spell(&self, value: &ActionValue) -> Result<String> {
        let texts = value.texts();
        let spelled = match self.format {
            None => return Ok(texts.join(", ")),
            Some(format::COUNT) => return Ok(value.count().to_string()),
            Some(format) => {
                let given = texts.iter().filter(|text| !text.is_empty());
                given.map(|text| format::apply(format, text)).collect::<Result<Vec<_>, _>>()
            }
        };
        spelled.map(|texts| texts.join(", ")).map_err(|why| bad_value(self.name, &why))
    }
}

/// Where a filled text goes, which decides how a value is escaped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Text,
    Url,
    Selector,
}

impl Place {
    pub fn of_value(action_type: ActionType) -> Self {
        match action_type {
            ActionType::Navigate => Self::Url,
            ActionType::Drag => Self::Selector,
            _ => Self::Text,
        }
    }
}

pub fn slots(text: &str) -> Vec<Slot<'_>> {
    if !text.contains("{{") {
        return Vec::new();
    }
    let found = SLOT.captures_iter(text).map(|found| Slot {
        name: found.get(1).map_or("", |name| name.as_str()),
        format: found.get(2).map(|format| format.as_str().trim()),
        range: found.get_match().range(),
    });
    found.collect()
}

/// The slot, when the text is one slot and nothing else.
pub fn only_slot(text: &str) -> Option<Slot<'_>> {
    slots(text).into_iter().find(|slot| slot.range.len() == text.len())
}

/// How a slot is written.
pub fn slot(name: &str, format: Option<&str>) -> String {
    match format {
        Some(format) => format!("{{{{{name}|{format}}}}}"),
        None => format!("{{{{{name}}}}}"),
    }
}

/// Puts other text in place of the slots for which `replacement` gives one.
pub fn rewrite(text: &str, mut replacement: impl FnMut(&Slot) -> Option<String>) -> String {
    let mut rewritten = String::with_capacity(text.len());
    let mut copied = 0;
    for slot in slots(text) {
        if let Some(replacement) = replacement(&slot) {
            rewritten.push_str(&text[copied..slot.range.start]);
            rewritten.push_str(&replacement);
            copied = slot.range.end;
        }
    }
    rewritten + &text[copied..]
}

/// As [`rewrite`], in every text of an action or any other part of a workflow.
pub fn rewrite_all<T: Serialize + DeserializeOwned>(
    part: &T,
    replacement: impl Fn(&Slot) -> Option<String>,
) -> Result<T> {
    fn walk(json: &mut Value, replacement: &impl Fn(&Slot) -> Option<String>) {
        match json {
            Value::String(text) => *text = rewrite(text, replacement),
            Value::Array(items) => items.iter_mut().for_each(|item| walk(item, replacement)),
            Value::Object(members) => members.values_mut().for_each(|member| walk(member, replacement)),
            _ => {}
        }
    }
    let mut json = serde_json::to_value(part).map_err(Error::internal)?;
    walk(&mut json, &replacement);
    serde_json::from_value(json).map_err(Error::internal)
}

/// Fills every slot in one pass, so that braces inside a value are never read as a slot. Wildcards stay, and so does
/// a slot whose value is the slot itself: that is how a secret or a value not yet extracted is left for later.
pub fn fill(text: &str, values: &Values, place: Place) -> Result<String> {
    // Each selector of a chain has its own syntax.
    if place == Place::Selector && text.contains(CHAIN) {
        return text.split(CHAIN).map(|link| fill(link, values, place)).process_results(|mut links| links.join(CHAIN));
    }
    let (mut fillings, mut bytes) = (Vec::new(), 0);
    for found in slots(text).into_iter().filter(|found| !found.is_wildcard()) {
        let value = values.get(found.name).ok_or_else(|| missing_value(found.name))?;
        if !is_deferred(found.name, value) {
            let spelled = found.spell(value)?;
            bytes += spelled.len();
            check_filled_size(bytes)?;
            fillings.push((spelled, found));
        }
    }
    escape::splice(text, &fillings, place)
}

/// Fills the value and the targets. Remembered elements and effects keep their slots, which are conditions.
pub fn fill_action(action: &Action, values: &Values) -> Result<Action> {
    let mut filled = action.clone();
    for target in filled.target.iter_mut().chain(&mut filled.other_targets) {
        *target = fill(target, values, Place::Selector)?;
    }
    if let Some(condition) = &mut filled.condition {
        for side in condition.left.iter_mut().chain(&mut condition.right) {
            *side = fill(side, values, Place::Text)?;
        }
    }
    for text in filled.params.values_mut().flat_map(ActionValue::texts_mut) {
        *text = fill(text, values, Place::Text)?;
    }
    let is_settled = |name: &str| values.get(name).is_some_and(|value| !is_deferred(name, value));
    if action.action_type == ActionType::Check
        && needed_slots(action).all(|slot| is_settled(slot.name))
        && let Some(condition) = filled.condition.take()
    {
        let [left, right] = [&condition.left, &condition.right].map(|side| side.as_deref().unwrap_or_default());
        if !condition.compare(left, right).map_err(|why| Error::invalid(ErrorCode::Undecided, why))? {
            filled.action_type = ActionType::Uncheck;
        }
    }
    if let Some(value) = &mut filled.value {
        let mut texts = Vec::new();
        let mut is_list = matches!(value, ActionValue::List(_));
        for text in value.texts() {
            match only_slot(text).filter(|slot| slot.format.is_none()).and_then(|slot| values.get(slot.name)) {
                Some(ActionValue::List(options)) if action.action_type == ActionType::Select => {
                    is_list = true;
                    texts.extend(options.iter().cloned());
                }
                _ => texts.push(fill(text, values, Place::of_value(action.action_type))?),
            }
        }
        *value = if is_list { ActionValue::List(texts) } else { ActionValue::Text(texts.concat()) };
    }
    Ok(filled)
}

/// The slots that an action cannot be carried out without.
pub fn needed_slots(action: &Action) -> impl Iterator<Item = Slot<'_>> {
    let texts = action.selectors().chain(action.texts()).chain(action.operands());
    texts.flat_map(|text| slots(text)).filter(|slot| !slot.is_wildcard()).unique_by(|slot| (slot.name, slot.format))
}

/// Whether a value is only its own slot.
pub fn is_deferred(name: &str, value: &ActionValue) -> bool {
    matches!(value, ActionValue::Text(text) if only_slot(text).is_some_and(|slot| slot.name == name))
}

pub(super) fn check_filled_size(bytes: usize) -> Result<()> {
    if bytes > MAX_FILLED_MIB << 20 {
        let message =
            format!("with these values filled in, the workflow is too long; the limit is {MAX_FILLED_MIB} MiB");
        return Err(Error::invalid(ErrorCode::InvalidParameter, message).at("params"));
    }
    Ok(())
}

pub(super) fn missing_value(name: &str) -> Error {
    Error::invalid(ErrorCode::MissingParameter, format!("parameter `{name}` is required")).at(format!("params.{name}"))
}

/// Never quotes the value, which may be personal.
pub(super) fn bad_value(name: &str, why: &str) -> Error {
    Error::invalid(ErrorCode::InvalidParameter, format!("parameter `{name}` {why}")).at(format!("params.{name}"))
}
