//! One remembered fingerprint of an element, with its parameters filled: what it demands, and what it fits unchanged.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::identifiers::{TEST_IDS, is_chosen};
use super::key::{Hold, Key, Layout};
use super::similarity::Rewording;
use super::wording::Wording;
use crate::format::template::{self, Pattern, WILDCARD};
use crate::format::{ActionType, Values};
use crate::lexicon::{Meaning, Voice};
use crate::page::{Element, Family, Node, NodeKind, Page};
use crate::text::fold;

const CELLS_OF_A_LONE_ROW: usize = 6;

pub struct Fingerprint<'a> {
    pub element: &'a Element,
    pub action_type: ActionType,
    pub family: Family,
    pub wording: Wording,
    pub name: Pattern,
    pub look_alikes: Vec<Fingerprint<'a>>,
    /// Which of its kind the task asks for, from 1; 0 when the value is no such number.
    pub nth: Option<usize>,
    pub follows: Vec<Meaning>,
    /// What a sentence model takes its label to have become.
    suggested_label: Option<&'a str>,
    label: Pattern,
    column: Pattern,
    sections: Vec<Pattern>,
    attributes: BTreeMap<&'a str, Pattern>,
    keys: Vec<(Key, Seat)>,
    key_columns: Vec<Meaning>,
}

/// Where the demonstration showed a key.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Seat {
    Own,
    Row,
    Section,
    Column,
    Attribute,
}

impl<'a> Fingerprint<'a> {
    pub fn new(element: &'a Element, action_type: ActionType, values: &Values) -> Self {
        let pattern = |text: &String| Pattern::new(text, values);
        let family = element.family();
        Self {
            element,
            action_type,
            family,
            wording: Wording::of(element, family, action_type, |text| {
                template::rewrite(text, |_| Some(" ".to_owned()))
            }),
            name: pattern(&element.name),
            look_alikes: element.unlike.iter().map(|other| Self::new(other, action_type, values)).collect(),
            nth: (!element.nth.is_empty()).then(|| pattern(&element.nth).text().parse().unwrap_or(0)),
            follows: element.follows.iter().map(|label| Meaning::of(pattern(label).literal(), Voice::Noun)).collect(),
            suggested_label: None,
            label: pattern(&element.label),
            column: pattern(&element.column),
            sections: element.section.iter().map(pattern).collect(),
            attributes: element.attributes.iter().map(|(name, text)| (name.as_str(), pattern(text))).collect(),
            keys: keys(element, values),
            key_columns: element.key_columns.iter().map(|header| Meaning::of(header, Voice::Noun)).collect(),
        }
    }

    pub fn reworded(mut self, rewordings: &'a [Rewording]) -> Self {
        let own = rewordings.iter().find(|rewording| rewording.was == self.element.caption());
        self.suggested_label = own.map(|rewording| rewording.now.as_str());
        self
    }

    pub fn is_suggested(&self, node: &Node) -> bool {
        self.suggested_label == Some(node.element.caption())
    }

    pub fn is_keyed(&self) -> bool {
        !self.keys.is_empty()
    }

    /// Whether the element was called by a parameter's value.
    pub fn is_named_by_key(&self) -> bool {
        self.keys.iter().any(|(_, seat)| *seat == Seat::Own)
    }

    /// The key that named the element, as opposed to its row.
    /// Test: `a_command_that_a_parameter_names_is_not_its_neighbour_that_names_the_row`.
    pub fn own_text_holds_key(&self, node: &Node, page: &Page) -> bool {
        self.keys.iter().any(|(key, seat)| *seat == Seat::Own && key.in_own_text(node, page).is_some())
    }

    /// Rules out most of a page before its words are compared.
    pub fn is_stranger(&self, node: &Node) -> bool {
        let element = &node.element;
        let texts = [&element.name, &element.label, &element.column]
            .map(String::as_str)
            .into_iter()
            .chain(["placeholder", "title"].map(|name| element.attribute(name)));
        let mut texts = texts.filter(|text| !text.is_empty()).dedup().peekable();
        let voice = Wording::voice(self.family, self.action_type);
        let resembles = |text: &str| {
            let meaning = Meaning::of(text, voice);
            meaning.is_empty() || self.wording.names().any(|name| name.may_resemble(&meaning))
        };
        !self.wording.name.is_empty()
            && !self.is_keyed()
            && !self.is_suggested(node)
            && !self.element.is_password()
            && !self.wording.name.says("username")
            && texts.peek().is_some()
            && !["id", "name", "href"].iter().chain(&TEST_IDS).any(|name| self.shares(name, node))
            && !texts.any(resembles)
    }

    pub fn wording_of(&self, node: &Node) -> Wording {
        let without_keys = |text: &str| self.keys.iter().fold(text.to_owned(), |text, (key, _)| key.taken_from(&text));
        Wording::of(&node.element, self.family, self.action_type, without_keys)
    }

    /// Whether the node stands in the very row that the fingerprint asks for, be it the element or not.
    pub fn asks_for_row_of(&self, node: &Node, page: &Page) -> bool {
        let mut keys = self.keys.iter().filter(|(_, seat)| *seat == Seat::Row).peekable();
        keys.peek().is_some()
            && keys.all(|(key, _)| key.in_row(node, page).is_some() && !key.is_misplaced(&self.key_columns, node, page))
    }

    /// The weakest hold that the node has on any key, or a key that it lacks.
    pub fn hold(&self, node: &Node, page: &Page) -> Result<Hold, &Key> {
        let element = &node.element;
        let mut weakest = Hold::WholeInSameCase;
        for (key, seat) in &self.keys {
            let own = key.in_own_text(node, page);
            let in_any_cell = key.in_row(node, page);
            let is_misplaced = || key.is_misplaced(&self.key_columns, node, page);
            let in_row = if in_any_cell.is_some() && is_misplaced() { None } else { in_any_cell };
            let in_title = || {
                // Every row of a list stands under the list's heading, which therefore names none of them.
                if *seat != Seat::Section && !element.row.is_empty() {
                    return None;
                }
                element.section.iter().filter_map(|title| key.in_title(title)).max()
            };
            let hold = match seat {
                Seat::Own if element.row.is_empty() || (own.is_some() && element.family() == Family::Field) => own,
                Seat::Own if own.is_some() && is_misplaced() => None,
                // Its name may be cut short, where its row has all of it.
                Seat::Own if self.element.row.contains(&self.element.name) && in_row.is_none() => {
                    if element.row.iter().any(|cell| key.is_somewhere_in(cell)) { None } else { own }
                }
                Seat::Own => own.max(in_row),
                Seat::Row if self.action_type == ActionType::Extract && element.row.is_empty() => {
                    in_title().or_else(|| shown_elsewhere(key, node, page))
                }
                Seat::Row => {
                    // A key that the row has in the wrong column is not made up for by the element's own text.
                    let nearby = if in_any_cell.is_some() { in_row } else { own };
                    nearby.or_else(in_title).or_else(|| in_preceding_text(key, node, page))
                }
                Seat::Section => in_title().max(in_row).or(own).or_else(|| shown_elsewhere(key, node, page)),
                Seat::Column => key.in_text(&element.column, node, page).or(own),
                Seat::Attribute if element.attributes.values().any(|text| key.in_attribute(text)) => {
                    Some(Hold::WholeInSameCase)
                }
                Seat::Attribute => own.or(in_row),
            };
            weakest = weakest.min(hold.ok_or(key)?);
        }
        Ok(weakest)
    }

    /// Whether the node reads as remembered, whatever its markup.
    pub fn reads_as(&self, node: &Node, page: &Page) -> bool {
        let (own, other) = (self.element, &node.element);
        own.role == other.role
            && own.row.is_empty() == other.row.is_empty()
            && own.section.len() == other.section.len()
            && self.name.matches(&other.name)
            && self.label.matches(&other.label)
            && self.column.matches(&other.column)
            && self.sections.iter().zip(&other.section).all(|(title, shown)| title.matches(shown))
            && (!own.in_dialog || page.dialog_of(node).is_some())
    }

    /// The identifiers that the fingerprint has and the node does not share.
    pub fn lost_identifiers(&self, node: &Node) -> Vec<&'static str> {
        let is_mute = self.wording.name.is_empty() && !self.is_named_by_key();
        let others = if is_mute { &["id", "name", "class", "tag"][..] } else { &["id", "name"] };
        let is_lost = |name: &&str| match *name {
            "tag" => self.element.tag != node.element.tag,
            "class" => !self.shares_classes(node),
            _ => is_chosen(self.element.attribute(name)) && !self.shares(name, node),
        };
        others.iter().chain(&TEST_IDS).copied().filter(is_lost).collect()
    }

    /// Whether both have this attribute, with one value that says something.
    pub fn shares(&self, name: &str, node: &Node) -> bool {
        let shown = node.element.attribute(name);
        !shown.is_empty() && self.attributes.get(name).is_some_and(|text| !text.is_open() && text.matches(shown))
    }

    /// A wildcard in an attribute makes it common to many elements.
    pub fn shares_exactly(&self, name: &str, node: &Node) -> bool {
        self.shares(name, node) && !self.element.attribute(name).contains(WILDCARD)
    }

    /// All the radio buttons of a group have one `name`.
    pub fn shares_identifier(&self, node: &Node) -> bool {
        let name = (node.element.role != "radio").then_some(&"name");
        let mut identifiers = ["id"].iter().chain(name).chain(&TEST_IDS);
        identifiers.any(|name| self.shares_exactly(name, node) && is_chosen(self.element.attribute(name)))
    }

    pub fn shares_classes(&self, node: &Node) -> bool {
        let mut own = self.element.classes().filter(|class| is_chosen(class) && !class.contains("{{"));
        own.all(|class| node.element.classes().contains(&class))
    }

    /// For a value that is read: whether its label or its column is the demonstrated one.
    pub fn has_heading_of(&self, node: &Node) -> bool {
        let own = [(&self.element.label, &self.label), (&self.element.column, &self.column)];
        let mut own = own.into_iter().filter(|(text, _)| !text.is_empty()).peekable();
        let shown = [&node.element.label, &node.element.column];
        own.peek().is_none() || own.any(|(_, heading)| shown.iter().any(|text| heading.matches(text)))
    }
}

fn keys(element: &Element, values: &Values) -> Vec<(Key, Seat)> {
    let seats = [(&element.name, Seat::Own), (&element.label, Seat::Own), (&element.column, Seat::Column)]
        .into_iter()
        .chain(element.row.iter().map(|cell| (cell, Seat::Row)))
        .chain(element.section.iter().map(|title| (title, Seat::Section)));
    let mut keys = seats.filter_map(|(text, seat)| Some((Key::bound(text, values)?, seat))).collect_vec();
    let first = element.row.first().and_then(|cell| Key::bound(cell, values)).map(|key| key.text());
    let all = keys.iter().map(|(key, _)| fold(&key.text())).collect_vec();
    for (key, _) in &mut keys {
        key.layout = Layout {
            leads_row: Some(key.text()) == first,
            ends: element.key_ends,
            cells: element.row.len(),
            has_column: !element.column.is_empty(),
            keys: all.clone(),
        };
    }
    if keys.is_empty() {
        keys.extend(element.attributes.values().filter_map(|text| Some((Key::bound(text, values)?, Seat::Attribute))));
    }
    let names_the_row = |cell: &&String| {
        template::slots(cell).is_empty()
            && cell.contains(char::is_alphanumeric)
            && ![&element.name, &element.label].iter().any(|own| !own.is_empty() && cell.contains(*own))
    };
    keys.extend(element.row.iter().filter(names_the_row).map(|cell| (Key::fixed(cell), Seat::Row)));
    // Of a value that shows in several places, the plainest is the key.
    keys.into_iter()
        .sorted_by_key(|(key, seat)| key.has_wildcard && *seat == Seat::Row)
        .unique_by(|(key, _)| key.text())
        .collect()
}

/// Finds the key in the texts just before a control. A list with one item has no repeated structure, so the page
/// reports no row for it, and those texts take the row's place.
fn in_preceding_text(key: &Key, node: &Node, page: &Page) -> Option<Hold> {
    if node.row_id.is_some() || node.kind != NodeKind::Control {
        return None;
    }
    let mut texts = page.before(node).take_while(|other| other.kind == NodeKind::Text).take(CELLS_OF_A_LONE_ROW);
    let names_it =
        |text: &Node| text.element.label.is_empty() && key.in_text(&text.element.name, text, page) >= Some(Hold::Whole);
    (texts.any(names_it) && !has_twin(node, page)).then_some(Hold::Elsewhere)
}

fn has_twin(node: &Node, page: &Page) -> bool {
    page.nodes
        .iter()
        .any(|other| other.id != node.id && other.kind == node.kind && other.element.name == node.element.name)
}

/// A page about one record may name it anywhere. A page with a section for each record may not.
fn shown_elsewhere(key: &Key, node: &Node, page: &Page) -> Option<Hold> {
    let names_it = |other: &Node| {
        let text = if other.kind == NodeKind::Control { other.value.as_ref() } else { Some(&other.element.name) };
        other.row_id.is_none() && text.is_some_and(|text| key.in_title(text).is_some())
    };
    let titles_another = |other: &Node| other.element.section.last().is_some_and(|title| key.in_title(title).is_some());
    let is_alone = node.row_id.is_none() && !has_twin(node, page);
    (is_alone
        && (node.element.section.is_empty() || !page.nodes.iter().any(titles_another))
        && page.nodes.iter().any(names_it))
    .then_some(Hold::Elsewhere)
}
