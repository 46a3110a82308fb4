//! The most durable selector for a node, for an action that named it by its id.

use super::is_shown;
use crate::format::ActionValue;
use crate::format::template::{self, Place};
use crate::matching::{TEST_IDS, may_vary};
use crate::page::{Element, Node, NodeId, NodeKind, Snapshot};

/// An icon has no text, and takes its name from some attribute of its own or of its picture.
const SHOWING_OR_DRAWING: &str = r#"xpath/[normalize-space()="{{v0}}" or not(normalize-space()) and .//@*[contains(translate(., "-_", "  "), "{{v0}}")]]"#;
const MAX_TEXT_LENGTH: usize = 80;

/// Empty if the page has no such node.
pub fn selector_for(page: &Snapshot, node: NodeId) -> String {
    let Some(node) = page.node(node) else { return String::new() };
    let element = &node.element;
    let others = || page.nodes.iter().filter(|other| other.id != node.id && is_shown(other));
    let by_attribute = |name: &str| {
        let value = element.attribute(name);
        let is_own = !value.is_empty() && !others().any(|other| other.element.attribute(name) == value);
        let pattern = if name == "id" { "#{{v0}}".to_owned() } else { format!("[{name}=\"{{{{v0}}}}\"]") };
        (is_own && !may_vary(value)).then(|| filled(&pattern, &[value]))
    };
    let by_name = || {
        let is_named = node.kind == NodeKind::Control && !element.name.is_empty();
        let is_twin = |other: &Node| other.element.role == element.role && other.element.name == element.name;
        let role = if element.role == "clickable" { String::new() } else { format!("[role=\"{}\"]", element.role) };
        (is_named && !others().any(is_twin)).then(|| filled(&format!("aria/{{{{v0}}}}{role}"), &[&element.name]))
    };
    let by_class = || {
        let has_class = |other: &Node, class: &str| other.element.attribute("class").split(' ').any(|own| own == class);
        let mut classes = element.attribute("class").split(' ').filter(|class| !class.is_empty());
        let class = classes.find(|class| !may_vary(class) && !others().any(|other| has_class(other, class)))?;
        Some(filled("{{v0}}.{{v1}}", &[&element.tag, class]))
    };
    // The only button of a one-row table is still that row's button.
    let by_row = if node.kind == NodeKind::Control { in_row(element) } else { None };
    by_row
        .or_else(|| TEST_IDS.into_iter().chain(["id", "name"]).find_map(by_attribute))
        .or_else(by_name)
        .or_else(|| after_label(node))
        .or_else(by_class)
        .unwrap_or_else(|| by_identity(node))
}

/// The nearest such control around the row's first text.
fn in_row(element: &Element) -> Option<String> {
    let key = element.row.iter().find(|cell| cell.contains(char::is_alphabetic)).or(element.row.first())?;
    if *key == element.name || element.name.starts_with(key) {
        return None;
    }
    let own = ["aria-label", "title", "data-action", "type", "class"].into_iter().find(|name| {
        let is_told_by_text = matches!(*name, "type" | "class") && matches!(element.tag.as_str(), "a" | "button");
        !element.attribute(name).is_empty() && !is_told_by_text
    });
    let step = match own {
        Some(name) => filled(&format!("xpath/[@{name}=\"{{{{v0}}}}\"]"), &[element.attribute(name)]),
        None => filled(SHOWING_OR_DRAWING, &[&element.name]),
    };
    let step = format!("{}{}", tag_test(element), &step["xpath/".len()..]);
    let row = filled(r#"xpath///*[text()[normalize-space()="{{v0}}"]]"#, &[key]);
    Some(format!("{row}/ancestor-or-self::*[.//{step}][1]//{step}"))
}

fn after_label(node: &Node) -> Option<String> {
    let element = &node.element;
    if element.label.is_empty() {
        return None;
    }
    if node.kind == NodeKind::Control && element.name.is_empty() {
        return Some(filled("aria/{{v0}}", &[&element.label]));
    }
    let label = filled(r#"xpath///text()[normalize-space(translate(., ":*", ""))="{{v0}}"]"#, &[&element.label]);
    Some(match element.name.starts_with(&element.label) {
        true => filled(r#"xpath///*[text()[starts-with(normalize-space(), "{{v0}}:")]]"#, &[&element.label]),
        false => format!("{label}/following::{}[1]", tag_test(element)),
    })
}

/// Not sure to be the only match; the remembered element tells the matches apart.
fn by_identity(node: &Node) -> String {
    let element = &node.element;
    match node.kind {
        NodeKind::Control if !element.name.is_empty() => filled("aria/{{v0}}", &[&element.name]),
        NodeKind::Text if element.role != "img" && (1..=MAX_TEXT_LENGTH).contains(&element.name.len()) => {
            filled("text/{{v0}}", &[&element.name])
        }
        _ => filled("{{v0}}", &[&element.tag]),
    }
}

fn tag_test(element: &Element) -> &str {
    let is_plain =
        !element.tag.is_empty() && element.tag.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    if is_plain { &element.tag } else { "*" }
}

/// Puts page text where the pattern has `{{v0}}`, `{{v1}}`, escaped for the kind of selector.
fn filled(pattern: &str, texts: &[&str]) -> String {
    let values = texts.iter().enumerate().map(|(at, text)| (format!("v{at}"), ActionValue::Text((*text).to_owned())));
    template::fill(pattern, &values.collect(), Place::Selector).unwrap_or_default()
}
