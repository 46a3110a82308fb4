//! A step's `target`. It must never lead to the demonstration's row, nor hold its data.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::generalizer::{Generalizer, has_parameter};
use crate::format::template::{self, Place, WILDCARD};
use crate::format::{Action, ActionType, ActionValue, Values};
use crate::page::Element;

/// For a step with its element, once that is generalized. Replay goes by the element; the target is for outside agents.
pub(super) fn settle(action: &mut Action, generalizer: &Generalizer) {
    let mut selectors = take_selectors(action);
    let fingerprint = &action.elements[0];
    let is_chosen = [&fingerprint.name, &fingerprint.label, &fingerprint.nth]
        .into_iter()
        .chain(&fingerprint.row)
        .chain(&fingerprint.section)
        .any(|text| has_parameter(text));
    let is_one_of_a_list =
        !fingerprint.row.is_empty() && fingerprint.position.is_none() && action.action_type != ActionType::Type;
    selectors.retain(|selector| {
        let is_by_place =
            is_one_of_a_list && (is_positional(selector) || selector.contains(|letter: char| letter.is_ascii_digit()));
        let is_by_content = action.action_type == ActionType::Extract
            && (selector.starts_with("text/") || selector.starts_with("aria/"));
        !is_chosen && !is_by_place && !is_by_content && generalizer.is_neutral_markup(selector)
    });
    if selectors.is_empty() {
        selectors.push(selector_of(fingerprint));
    }
    put_selectors(action, selectors);
    if let Some(drop) = &action.drop_element {
        let recorded = Some(action.text())
            .filter(|selector| !has_parameter(&drop.name) && generalizer.is_neutral_markup(selector));
        action.value = Some(ActionValue::Text(
            recorded.filter(|selector| !selector.is_empty()).map_or_else(|| selector_of(drop), str::to_owned),
        ));
    }
}

/// A selector from the fingerprint alone: by the element's text or an attribute, within the row or after the label that names it.
pub fn selector_of(fingerprint: &Element) -> String {
    let key = fingerprint
        .row
        .iter()
        .chain(&fingerprint.section)
        .find(|text| has_parameter(text) && **text != fingerprint.name);
    let key = key.or_else(|| fingerprint.row.iter().find(|cell| is_exact(cell) && **cell != fingerprint.name));
    let key = key.or(Some(&fingerprint.label).filter(|label| fingerprint.role == "group" && has_parameter(label)));
    // An icon takes its name from its class.
    let is_named = is_exact(&fingerprint.name)
        && !fingerprint.attribute("class").contains(&fingerprint.name)
        && fingerprint.attribute("id") != fingerprint.name.replace(' ', "-");
    if key.is_none() && fingerprint.nth.is_empty() && is_named {
        let by = if matches!(fingerprint.role.as_str(), "text" | "clickable") { "text" } else { "aria" };
        return format!("{by}/{}", fingerprint.name.replace('[', r"\["));
    }
    let mut attributes =
        ["data-testid", "id", "name", "class", "type"].into_iter().map(|name| (name, fingerprint.attribute(name)));
    let tag = if fingerprint.tag.is_empty() { "*" } else { &fingerprint.tag };
    let own = match attributes.find(|(_, value)| is_exact(value)) {
        _ if is_named && tag != "input" => {
            format!("{tag}[normalize-space()={0} or @aria-label={0}]", string(&fingerprint.name))
        }
        Some((name, value)) => format!("{tag}[@{name}={}]", string(value)),
        None if tag == "td" && is_exact(&fingerprint.column) => {
            format!(
                "td[count(ancestor::table[1]//th[normalize-space()={}]/preceding-sibling::*)+1]",
                string(&fingerprint.column)
            )
        }
        None => tag.to_owned(),
    };
    match key {
        _ if !fingerprint.nth.is_empty() => format!("xpath/(//{own})[{}]", fingerprint.nth),
        Some(key) => {
            let row = format!("ancestor::*[self::tr or self::li or descendant-or-self::{own}][1]");
            format!("xpath///text()[{}]/{row}/descendant-or-self::{own}", holding(key))
        }
        None if is_exact(&fingerprint.label) && !own.contains("@id") => {
            format!(
                "xpath///text()[normalize-space(translate(., ':*', ''))={}]/following::{own}[1]",
                string(&fingerprint.label)
            )
        }
        None => format!("xpath///{own}"),
    }
}

fn is_exact(text: &str) -> bool {
    !text.is_empty() && !text.contains(WILDCARD)
}

/// The XPath test for a text that holds a key.
fn holding(key: &str) -> String {
    match key.split(WILDCARD).find(|part| has_parameter(part)) {
        Some(part) if part != key => format!("contains(., {})", string(part.trim())),
        _ => format!("normalize-space()={}", string(key)),
    }
}

/// The text as an XPath string; its slots stay.
fn string(text: &str) -> String {
    let values = Values::from([("text".to_owned(), ActionValue::Text(text.to_owned()))]);
    let filled = template::fill("xpath/\"{{text}}\"", &values, Place::Selector).unwrap_or_default();
    filled.trim_start_matches("xpath/").to_owned()
}

pub(super) fn is_positional(selector: &str) -> bool {
    static PLACE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r":(nth|first|last)-|\[\d+\]|last\(\)").expect("a valid expression"));
    PLACE.is_match(selector)
}

pub(super) fn take_selectors(action: &mut Action) -> Vec<String> {
    action.target.take().into_iter().chain(std::mem::take(&mut action.other_targets)).collect()
}

pub(super) fn put_selectors(action: &mut Action, selectors: Vec<String>) {
    let mut selectors = selectors.into_iter().unique();
    action.target = selectors.next();
    action.other_targets = selectors.collect();
}
