//! A step's `target`. It must never lead to the demonstration's row, nor hold its data.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::entries::is_personal;
use super::generalizer::{Generalizer, has_parameter};
use super::parameters::Parameters;
use super::step::Step;
use super::targets;
use crate::workflow::template::{self, Place, WILDCARD};
use crate::workflow::{Action, ActionType, ActionValue, Element, Values, personal};

/// For a step that was recorded without its element: the texts in its selectors are all there is to bind.
pub(super) fn bind(step: &mut Step, index: usize, parameters: &mut Parameters) {
    let mut bound = Vec::new();
    for selector in take_selectors(&mut step.action) {
        let mut slots = Vec::new();
        for bytes in texts_in(&selector) {
            let text = &selector[bytes.clone()];
            let entered = parameters.with_value(text).filter(|_| !personal::is_interface_text(text));
            let mut element = Element { name: text.to_owned(), ..Element::default() };
            match entered {
                Some(found) => element.name = template::slot(&found.parameter.name, None),
                None if step.picks() && !is_markup(&selector, &bytes) || is_personal(text) => {
                    targets::bind_name(&mut element, step, index, parameters)
                }
                None => {}
            }
            slots.push((bytes, element.name));
        }
        bound.push(personal::replace_ranges(&selector, slots));
    }
    // A recorder also knows a field by the text that it holds.
    let is_by_content = |selector: &String| step.kind() == ActionType::Type && selector.starts_with("text/");
    let is_by_value = |selector: &String| has_parameter(selector) && !is_by_content(selector);
    let holds_data = |selector: &String| texts_in(selector).into_iter().any(|bytes| is_personal(&selector[bytes]));
    let is_plain = |selector: &String| !has_parameter(selector) && !holds_data(selector) && !is_by_content(selector);
    let has_data = bound.iter().any(holds_data) && step.picks();
    let mut kept = match bound.iter().any(is_by_value) {
        true => bound.iter().filter(|selector| is_by_value(selector)).cloned().collect_vec(),
        false => bound
            .iter()
            .filter(|selector| is_plain(selector) && !(has_data && is_positional(selector)))
            .cloned()
            .collect(),
    };
    if kept.is_empty() {
        kept.extend(bound.iter().find(|selector| holds_data(selector)).or(bound.first()).cloned());
    }
    for selector in &mut kept {
        let data = texts_in(selector)
            .into_iter()
            .filter(|bytes| is_personal(&selector[bytes.clone()]) && !has_parameter(&selector[bytes.clone()]));
        let slots = data
            .map(|bytes| (bytes.clone(), template::slot(&parameters.not_given(&selector[bytes], None, "item"), None)));
        *selector = personal::replace_ranges(selector, slots.collect_vec());
    }
    put_selectors(&mut step.action, kept);
}

/// For a step with its element, once that is generalized. Replay goes by the element; the target is for outside agents.
pub(super) fn settle(action: &mut Action, generalizer: &Generalizer) {
    let mut selectors = take_selectors(action);
    let look = &action.elements[0];
    let is_chosen = [&look.name, &look.label, &look.nth]
        .into_iter()
        .chain(&look.row)
        .chain(&look.section)
        .any(|text| has_parameter(text));
    let is_one_of_a_list = !look.row.is_empty() && look.position.is_none() && action.action_type != ActionType::Type;
    selectors.retain(|selector| {
        let is_by_place =
            is_one_of_a_list && (is_positional(selector) || selector.contains(|letter: char| letter.is_ascii_digit()));
        let is_by_content = action.action_type == ActionType::Extract
            && (selector.starts_with("text/") || selector.starts_with("aria/"));
        !is_chosen && !is_by_place && !is_by_content && generalizer.is_neutral_markup(selector)
    });
    if selectors.is_empty() {
        selectors.push(describing(look));
    }
    put_selectors(action, selectors);
    if let Some(drop) = &action.drop_element {
        let recorded = Some(action.text())
            .filter(|selector| !has_parameter(&drop.name) && generalizer.is_neutral_markup(selector));
        action.value = Some(ActionValue::Text(
            recorded.filter(|selector| !selector.is_empty()).map_or_else(|| describing(drop), str::to_owned),
        ));
    }
}

/// A selector from the look alone: by the element's text or an attribute, within the row or after the label that names it.
fn describing(look: &Element) -> String {
    let key = look.row.iter().chain(&look.section).find(|text| has_parameter(text) && **text != look.name);
    let key = key.or_else(|| look.row.iter().find(|cell| is_exact(cell) && **cell != look.name));
    let key = key.or(Some(&look.label).filter(|label| look.role == "group" && has_parameter(label)));
    // An icon takes its name from its class.
    let is_named = is_exact(&look.name)
        && !look.attribute("class").contains(&look.name)
        && look.attribute("id") != look.name.replace(' ', "-");
    if key.is_none() && look.nth.is_empty() && is_named {
        let by = if matches!(look.role.as_str(), "text" | "clickable") { "text" } else { "aria" };
        return format!("{by}/{}", look.name.replace('[', r"\["));
    }
    let mut attributes =
        ["data-testid", "id", "name", "class", "type"].into_iter().map(|name| (name, look.attribute(name)));
    let tag = if look.tag.is_empty() { "*" } else { &look.tag };
    let own = match attributes.find(|(_, value)| is_exact(value)) {
        _ if is_named && tag != "input" => {
            format!("{tag}[normalize-space()={0} or @aria-label={0}]", string(&look.name))
        }
        Some((name, value)) => format!("{tag}[@{name}={}]", string(value)),
        None if tag == "td" && is_exact(&look.column) => {
            format!(
                "td[count(ancestor::table[1]//th[normalize-space()={}]/preceding-sibling::*)+1]",
                string(&look.column)
            )
        }
        None => tag.to_owned(),
    };
    match key {
        _ if !look.nth.is_empty() => format!("xpath/(//{own})[{}]", look.nth),
        Some(key) => {
            let row = format!("ancestor::*[self::tr or self::li or descendant-or-self::{own}][1]");
            format!("xpath///text()[{}]/{row}/descendant-or-self::{own}", holding(key))
        }
        None if is_exact(&look.label) && !own.contains("@id") => {
            format!(
                "xpath///text()[normalize-space(translate(., ':*', ''))={}]/following::{own}[1]",
                string(&look.label)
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

/// Where a selector holds a text of the page, or an id with a long number in it.
fn texts_in(selector: &str) -> Vec<Range<usize>> {
    static TEXT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"^(?:aria|text)/([^\[]+)|"([^"]+)"|'([^']+)'|[-_]([0-9]{4,})\b"#).expect("a valid expression")
    });
    TEXT.captures_iter(selector)
        .filter_map(|found| found.iter().skip(1).flatten().next().map(|text| text.range()))
        .collect()
}

/// Whether the text is the value of an attribute that pages do not show.
fn is_markup(selector: &str, bytes: &Range<usize>) -> bool {
    let before = selector[..bytes.start].trim_end_matches(['"', '\'', '=']);
    ["id", "class", "type", "role", "[name", "@name", "test"].iter().any(|attribute| before.ends_with(attribute))
}

fn is_positional(selector: &str) -> bool {
    static PLACE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r":(nth|first|last)-|\[\d+\]|last\(\)").expect("a valid expression"));
    PLACE.is_match(selector)
}

fn take_selectors(action: &mut Action) -> Vec<String> {
    action.target.take().into_iter().chain(std::mem::take(&mut action.other_targets)).collect()
}

fn put_selectors(action: &mut Action, selectors: Vec<String>) {
    let mut selectors = selectors.into_iter().unique();
    action.target = selectors.next();
    action.other_targets = selectors.collect();
}
