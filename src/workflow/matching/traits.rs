//! What an element's markup and words say about it, read the same way for a look and for a candidate.

use std::sync::LazyLock;

use regex::Regex;

use super::meaning::Meaning;
use super::vocabulary::Voice;
use crate::workflow::{ActionType, Element};

/// Attributes that a developer chose to name this one element.
pub const TEST_IDS: [&str; 5] = ["data-testid", "data-test-id", "data-test", "data-qa", "data-cy"];
const DESCRIPTIVE: [&str; 6] = ["id", "name", "autocomplete", "data-action", "src", "icon"];

/// On a checkbox these say no more than ticking it does.
const OPT_INS: [&str; 6] = ["send", "enable", "subscribe", "open", "select", "toggle"];

/// In a field's label these only invite an answer.
const PROMPTS: [&str; 2] = ["select", "help"];

/// An identifier that a framework made up, and will make up anew.
static GENERATED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\d{3}|\d[a-zA-Z]+\d|^[:«_]r|^(ember|mui|radix|headlessui|react|mat|cdk|ext|yui)[-_:\w]*\d")
        .expect("a valid expression")
});

/// Roles that a redesign swaps for each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Field,
    Toggle,
    Command,
    Text,
    Collection,
}

impl Family {
    pub fn of(element: &Element) -> Self {
        match element.role.as_str() {
            "textbox" | "searchbox" | "combobox" | "spinbutton" | "slider" | "listbox" => Self::Field,
            "checkbox" | "radio" | "switch" | "menuitemcheckbox" | "menuitemradio" => Self::Toggle,
            "button" | "link" | "clickable" | "menuitem" | "tab" | "option" | "treeitem" => Self::Command,
            "table" | "grid" | "treegrid" | "list" => Self::Collection,
            _ if matches!(element.tag.as_str(), "input" | "select" | "textarea") => Self::Field,
            _ => Self::Text,
        }
    }

    /// Whether a candidate of the other family can take the action that was demonstrated on this one.
    pub fn admits(self, other: Self, action_type: ActionType) -> bool {
        match (self, other) {
            _ if self == other => true,
            (Self::Text, Self::Field | Self::Command) | (Self::Field | Self::Command, Self::Text)
                if action_type == ActionType::Extract =>
            {
                true
            }
            (Self::Text, Self::Command) => true,
            (Self::Toggle, Self::Command) | (Self::Command | Self::Text, Self::Toggle) => {
                action_type == ActionType::Click
            }
            (Self::Field, Self::Command) | (Self::Command, Self::Field) => action_type == ActionType::Upload,
            _ => false,
        }
    }
}

pub struct Traits {
    /// What it is called; empty for a bare icon or an unlabelled field.
    pub wording: Meaning,
    /// Other things that it is called: placeholder, tooltip.
    pub aliases: Vec<Meaning>,
    /// What its identifiers and icon classes suggest.
    pub hints: Meaning,
    /// The label beside a button or the header above it.
    pub beside: Meaning,
    /// The titles around it, outermost first.
    pub sections: Vec<Meaning>,
    pub surroundings: Meaning,
}

impl Traits {
    /// `words_of` takes values and slots out of a text. `family` is the look's, so that both are read in one voice.
    pub fn of(element: &Element, family: Family, action_type: ActionType, words_of: impl Fn(&str) -> String) -> Self {
        let voice = Self::voice(family, action_type);
        let idle_verbs = match family {
            Family::Toggle => &OPT_INS[..],
            Family::Field => &PROMPTS[..],
            _ => &[],
        };
        let read = |text: &str| {
            if text.is_empty() { Meaning::default() } else { Meaning::of(&words_of(text), voice).except(idle_verbs) }
        };
        let Element { name, label, column, .. } = element;
        let (placeholder, title) = (element.attribute("placeholder"), element.attribute("title"));
        let (names, beside): (Vec<&str>, &str) = match Family::of(element) {
            // What is read is known by its label, never by its content.
            Family::Text | Family::Command if action_type == ActionType::Extract => (vec![label, column], ""),
            Family::Field => (vec![caption(element), name, placeholder, title, column], ""),
            Family::Toggle if name.is_empty() => (vec![label, title], column),
            _ if label.is_empty() || label == name => (vec![name, title], column),
            _ => (vec![name, title], label),
        };
        let mut aliases: Vec<_> = names.into_iter().map(read).filter(|meaning| !meaning.is_empty()).collect();
        // An icon is named after its classes, of which only the verb says what it does.
        let is_named_by_classes = family == Family::Command
            && name.contains(' ')
            && name.split(' ').all(|word| element.attribute("class").contains(word));
        if let Some(first) = aliases.first_mut().filter(|first| is_named_by_classes && !first.verbs().is_empty()) {
            *first = first.verbs();
        }
        aliases.dedup();
        let wording = if aliases.is_empty() { Meaning::default() } else { aliases.remove(0) };

        let identifiers = DESCRIPTIVE.iter().chain(&TEST_IDS).map(|name| element.attribute(name));
        let classes = element.attribute("class").split(' ').filter(|_| wording.is_empty());
        let hints = Meaning::of_identifiers(identifiers.chain(classes).filter(|text| is_chosen(text)), voice);
        let beside = Meaning::of(&words_of(beside), Voice::Noun);
        let sections: Vec<_> = element.section.iter().map(|title| Meaning::of(&words_of(title), Voice::Noun)).collect();
        let key_columns = Meaning::of(&element.key_columns.join(" "), Voice::Noun);
        let surroundings = sections.iter().fold(beside.and(&hints).and(&key_columns), |all, section| all.and(section));
        Self { wording, aliases, hints, beside, sections, surroundings }
    }

    pub fn voice(family: Family, action_type: ActionType) -> Voice {
        let commands = matches!(family, Family::Command | Family::Toggle) && action_type != ActionType::Extract;
        if commands { Voice::Command } else { Voice::Noun }
    }

    pub fn names(&self) -> impl Iterator<Item = &Meaning> {
        [&self.wording].into_iter().chain(&self.aliases)
    }
}

/// What a field is called. A title that happens to stand above it is no label of its own.
pub fn caption(element: &Element) -> &str {
    let is_title = element.section.contains(&element.label) && !element.name.is_empty();
    if element.label.is_empty() || is_title { &element.name } else { &element.label }
}

/// Whether a person chose this identifier, so that it will be the same on the next visit.
pub fn is_chosen(identifier: &str) -> bool {
    !identifier.is_empty() && !GENERATED.is_match(identifier)
}

/// Where a link leads, unless a script decides that.
pub fn destination(element: &Element) -> Option<&str> {
    Some(element.attribute("href"))
        .filter(|href| href.len() > 1 && !href.ends_with('#') && !href.starts_with("javascript:"))
}
