//! One line for each element, or for the texts that belong side by side.

use std::collections::HashSet;
use std::fmt::Write;

use itertools::Itertools;

use super::{is_shown, name_of, quoted};
use crate::page::{Node, NodeKind, NodeState, Snapshot};

pub const MAX_NAME_LENGTH: usize = 100;
const MAX_TEXT_LENGTH: usize = 1500;
const MAX_CELL_LENGTH: usize = 200;
const MAX_TEXTS_ON_A_LINE: usize = 30;
const MAX_OPTIONS_LENGTH: usize = 600;
/// Cells are added to a control's "in row" until it is this long.
const ROW_KEY_LENGTH: usize = 24;
/// Kinds of input that want their text in a set form, or take no text.
const TOLD_TYPES: [&str; 8] = ["password", "file", "date", "time", "datetime-local", "month", "week", "color"];

pub struct Lines<'a> {
    pub lines: Vec<Vec<&'a Node>>,
    /// Roles and names that several controls share.
    repeated: HashSet<(&'a str, &'a str)>,
}

impl<'a> Lines<'a> {
    pub fn of(page: &'a Snapshot) -> Self {
        let shown: Vec<&Node> = page.nodes.iter().filter(|node| is_shown(node)).collect();
        let mut lines: Vec<Vec<&Node>> = Vec::new();
        for (index, &node) in shown.iter().enumerate() {
            match lines.last_mut() {
                _ if adds_nothing(node, &shown[index.saturating_sub(2)..shown.len().min(index + 2)]) => {}
                Some(line) if line.len() < MAX_TEXTS_ON_A_LINE && continues(line[line.len() - 1], node) => {
                    line.push(node);
                }
                _ => lines.push(vec![node]),
            }
        }
        let controls = shown.iter().filter(|node| node.kind == NodeKind::Control);
        let repeated = controls.map(|node| (node.element.role.as_str(), name_of(node))).duplicates().collect();
        Self { lines, repeated }
    }

    /// A cell names its column unless the cell in its place on `line_above` has the same one.
    pub fn write(&self, line: &[&Node], line_above: &[&Node]) -> String {
        let mut parts = line.iter().enumerate().map(|(place, node)| {
            let length = match node.kind {
                NodeKind::Text if line.len() == 1 => MAX_TEXT_LENGTH,
                NodeKind::Text => MAX_CELL_LENGTH,
                _ => MAX_NAME_LENGTH,
            };
            let mut text = format!("[{}] {} {}", node.id, role_of(node), quoted(name_of(node), length));
            write_value(&mut text, node);
            write_states(&mut text, node);
            let column = &node.element.column;
            let is_new_column = line_above.get(place).is_none_or(|above| above.element.column != *column);
            let needs_column = if node.kind == NodeKind::Text { is_new_column } else { name_of(node).is_empty() };
            if needs_column && !column.is_empty() {
                let _ = write!(text, " under {}", quoted(column, MAX_NAME_LENGTH));
            }
            if node.kind == NodeKind::Control {
                self.write_place(&mut text, node);
            }
            text
        });
        parts.join(" | ")
    }

    fn write_place(&self, text: &mut String, node: &Node) {
        let element = &node.element;
        let name = name_of(node);
        let hint = ["name", "id", "class"].into_iter().find(|hint| !element.attribute(hint).is_empty());
        let hint = hint.filter(|hint| name.is_empty() || (element.position.is_some() && *hint != "class"));
        for hint in (!element.attribute("looks").is_empty()).then_some("looks").into_iter().chain(hint) {
            let _ = write!(text, " {hint}={}", quoted(element.attribute(hint), MAX_NAME_LENGTH));
        }
        if !element.label.is_empty() && element.label != name {
            let _ = write!(text, " labelled {}", quoted(&element.label, MAX_NAME_LENGTH));
        }
        let is_repeated = self.repeated.contains(&(element.role.as_str(), name));
        let mut length = 0;
        let others = element.row.iter().filter(|cell| !name.contains(cell.as_str()));
        let key = others.take_while_inclusive(|cell| {
            length += cell.len();
            length < ROW_KEY_LENGTH
        });
        let key = key.map(String::as_str).join(" | ");
        if !key.is_empty() {
            let _ = write!(text, " in row {}", quoted(&key, MAX_NAME_LENGTH));
        } else if is_repeated && let Some(section) = element.section.last().or(element.frames.last()) {
            let _ = write!(text, " in {}", quoted(section, MAX_NAME_LENGTH));
        }
    }
}

/// A label that its field's line repeats, or punctuation between links.
fn adds_nothing(node: &Node, neighbours: &[&Node]) -> bool {
    if node.kind != NodeKind::Text || node.element.role != "text" || node.row_id.is_some() {
        return false;
    }
    let words = node.element.name.trim_matches([' ', ':', '*', '|', '·', '•', ',', '.', '/', '›']);
    words.is_empty() || neighbours.iter().any(|other| other.kind == NodeKind::Control && other.element.label == words)
}

fn continues(last: &Node, next: &Node) -> bool {
    let are_texts = last.kind == NodeKind::Text && next.kind == NodeKind::Text;
    let are_headers = last.element.role == "columnheader" && next.element.role == "columnheader";
    let is_its_value = !next.element.label.is_empty() && last.element.name.starts_with(&next.element.label);
    are_texts && (are_headers || is_its_value || (last.row_id.is_some() && last.row_id == next.row_id))
}

/// A page may declare any text as a role.
pub fn role_of(node: &Node) -> &str {
    let role = &node.element.role;
    if !role.is_empty() && role.bytes().all(|byte| byte.is_ascii_lowercase()) { role } else { "element" }
}

fn write_value(text: &mut String, node: &Node) {
    let kind = node.element.attribute("type");
    if node.element.tag == "input" && TOLD_TYPES.contains(&kind) {
        let _ = write!(text, " type={kind}");
    }
    if let Some(value) = node.value.as_deref().filter(|value| !value.is_empty() && node.kind != NodeKind::Region) {
        let _ = write!(text, " value={}", quoted(value, MAX_TEXT_LENGTH));
    }
    if !node.element.attribute("max").is_empty() {
        let [min, max] = ["min", "max"].map(|name| quoted(node.element.attribute(name), MAX_NAME_LENGTH));
        let _ = write!(text, " from {min} to {max}");
    }
    let mut length = 0;
    let options = node.options.iter().map(|option| quoted(option, MAX_NAME_LENGTH)).take_while(|option| {
        length += option.len();
        length <= MAX_OPTIONS_LENGTH
    });
    let options: Vec<String> = options.collect();
    if !options.is_empty() {
        let _ = write!(text, " options: {}", options.join(", "));
    }
    if options.len() < node.options.len() {
        let _ = write!(text, " and {} more", node.options.len() - options.len());
    }
}

fn write_states(text: &mut String, node: &Node) {
    let words = node.states.iter().map(|&state| match (state, &node.value) {
        (NodeState::Scrollable, Some(share)) => format!("scrolls, at {share}"),
        _ => state_word(state).to_owned(),
    });
    let is_unchecked = matches!(role_of(node), "checkbox" | "switch") && !node.is(NodeState::Checked);
    let words = is_unchecked.then(|| "unchecked".to_owned()).into_iter().chain(words).join(", ");
    if !words.is_empty() {
        let _ = write!(text, " ({words})");
    }
}

pub fn state_word(state: NodeState) -> &'static str {
    match state {
        NodeState::Checked => "checked",
        NodeState::Selected => "selected",
        NodeState::Expanded => "expanded",
        NodeState::Collapsed => "collapsed",
        NodeState::Disabled => "disabled",
        NodeState::ReadOnly => "read-only",
        NodeState::Required => "required",
        NodeState::Invalid => "invalid",
        NodeState::Focused => "focused",
        NodeState::Modal => "modal",
        NodeState::Covered => "covered",
        NodeState::OnHover => "shows on hover",
        NodeState::Hidden => "hidden",
        NodeState::Scrollable => "scrolls",
        NodeState::Error => "error",
    }
}
