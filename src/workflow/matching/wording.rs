//! What an element's markup and words say about it, read the same way for a fingerprint and for a candidate.

use super::identifiers::{TEST_IDS, is_chosen};
use crate::format::ActionType;
use crate::format::tokens::tokens;
use crate::lexicon::{Meaning, Voice};
use crate::page::{Element, Family};
use crate::personal;

const DESCRIPTIVE: [&str; 6] = ["id", "name", "autocomplete", "data-action", "src", "icon"];

/// On a checkbox these say no more than ticking it does.
const OPT_INS: [&str; 6] = ["send", "enable", "subscribe", "open", "select", "toggle"];

/// In a field's label these only invite an answer.
const PROMPTS: [&str; 2] = ["select", "help"];

pub struct Wording {
    /// What it is called; empty for a bare icon or an unlabelled field.
    pub name: Meaning,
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

impl Wording {
    /// `words_of` takes values and slots out of a text. `family` is the fingerprint's, so that both are read in one voice.
    pub fn of(element: &Element, family: Family, action_type: ActionType, words_of: impl Fn(&str) -> String) -> Self {
        let voice = Self::voice(family, action_type);
        let idle_verbs = match family {
            Family::Toggle => &OPT_INS[..],
            Family::Field => &PROMPTS[..],
            _ => &[],
        };
        let read = |text: &str| {
            let plain = Meaning::of(&words_of(text), voice).except(idle_verbs);
            // "To" and "From" are whole labels in some languages, where any other sentence would pass them over.
            if plain.is_empty() && family == Family::Field && words_of(text) == text {
                return Meaning::of_fillers(text);
            }
            let has_verb = family == Family::Command && !plain.verbs().is_empty();
            if has_verb { Meaning::of(&words_of(&without_names(text)), voice) } else { plain }
        };
        let Element { name, label, column, .. } = element;
        let (placeholder, title) = (element.attribute("placeholder"), element.attribute("title"));
        let (names, beside): (Vec<&str>, &str) = match element.family() {
            // What is read is known by its label, never by its content.
            Family::Text | Family::Command if action_type == ActionType::Extract => (vec![label, column], ""),
            Family::Field => (vec![element.caption(), name, placeholder, title, column], ""),
            Family::Toggle if name.is_empty() => (vec![label, title], column),
            _ if label.is_empty() || label == name => (vec![name, title], column),
            _ => (vec![name, title], label),
        };
        let mut aliases: Vec<_> =
            names.into_iter().filter(|text| !text.is_empty()).map(read).filter(|meaning| !meaning.is_empty()).collect();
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
        let classes = if wording.is_empty() { element.attribute("class").split(' ').collect() } else { Vec::new() };
        let hints = Meaning::of_identifiers(identifiers.chain(classes).filter(|text| is_chosen(text)), voice);
        let beside = Meaning::of(&words_of(beside), Voice::Noun);
        let sections: Vec<_> = element.section.iter().map(|title| Meaning::of(&words_of(title), Voice::Noun)).collect();
        let key_columns = Meaning::of(&element.key_columns.join(" "), Voice::Noun);
        let surroundings = sections.iter().fold(beside.and(&hints).and(&key_columns), |all, section| all.and(section));
        Self { name: wording, aliases, hints, beside, sections, surroundings }
    }

    pub fn voice(family: Family, action_type: ActionType) -> Voice {
        let commands = matches!(family, Family::Command | Family::Toggle) && action_type != ActionType::Extract;
        if commands { Voice::Command } else { Voice::Noun }
    }

    pub fn names(&self) -> impl Iterator<Item = &Meaning> {
        [&self.name].into_iter().chain(&self.aliases)
    }
}

/// A caption may have gained someone's name, as in "Continue as Ann Lee", and still be the same command.
fn without_names(caption: &str) -> String {
    let names = personal::names(caption, &tokens(caption)).into_iter().filter(|name| name.start > 0);
    personal::replace_ranges(caption, names.map(|name| (name, "")))
}
