//! A parameter that the page shows back, which proves that it answers this run's question.

use itertools::Itertools;

use crate::workflow::personal::words::is_common;
use crate::workflow::template::{self, Pattern, WILDCARD, fold, format};
use crate::workflow::{Node, Values};

/// Shorter identifiers occur by chance once their punctuation is ignored.
const SHORTEST_IDENTIFIER: usize = 5;
const SHORTEST_ABRIDGEMENT: usize = 10;

pub struct Echo {
    pub parameter: String,
    /// The whole text in which the demonstration showed it.
    demonstrated: Pattern,
    /// It was a part of other data even then, as a surname is of a name.
    was_partial: bool,
    spellings: Vec<String>,
    /// The run's other values, which may stand right beside it.
    companions: String,
}

impl Echo {
    /// One for each slot of the remembered texts that has a value.
    pub fn all(remembered: &[String], values: &Values) -> Vec<Self> {
        let slots = remembered.iter().flat_map(|text| template::slots(text).into_iter().map(move |slot| (text, slot)));
        let echoes = slots.unique_by(|(_, slot)| slot.name).filter_map(|(text, slot)| {
            let value =
                values.get(slot.name)?.texts().iter().exactly_one().ok().filter(|value| !value.trim().is_empty())?;
            let as_shown = Pattern::new(&text[slot.range.clone()], values).text();
            let others = format::spellings(value)
                .into_iter()
                .map(|(_, spelling)| spelling)
                .filter(|spelling| spelling.len() > value.len() / 2 + 1);
            Some(Self {
                parameter: slot.name.to_owned(),
                demonstrated: Pattern::new(text, values),
                was_partial: text[..slot.range.start].trim_end().ends_with(WILDCARD)
                    || text[slot.range.end..].trim_start().starts_with(WILDCARD),
                companions: fold(&values.values().flat_map(|value| value.texts()).join(" ")),
                spellings: [as_shown, value.clone()]
                    .into_iter()
                    .chain(others)
                    .map(|text| fold(&text))
                    .unique()
                    .collect(),
            })
        });
        echoes.collect()
    }

    pub fn is_in(&self, node: &Node) -> bool {
        let element = &node.element;
        let is_split = || {
            let is_first_cell = element.row.first() == Some(&element.name);
            is_first_cell
                && element
                    .row
                    .iter()
                    .tuple_windows()
                    .any(|(one, next)| self.spellings.contains(&fold(&format!("{one} {next}"))))
        };
        self.is_in_text(&element.name) || is_split()
    }

    pub fn is_in_text(&self, text: &str) -> bool {
        let folded = fold(text);
        self.spellings.iter().any(|spelling| {
            let is_abridged = || {
                let kept = folded.strip_suffix("...").map(str::trim_end);
                kept.is_some_and(|kept| kept.len() >= SHORTEST_ABRIDGEMENT && spelling.starts_with(kept))
            };
            if folded.contains(spelling) {
                self.demonstrated.matches(text) || self.stands_apart(text, &folded, spelling)
            } else {
                is_repunctuated(&folded, spelling) || is_abridged()
            }
        })
    }

    /// "Ann Lee" stands apart in "Saved Ann Lee.", and not in "Ann Leeds", "Mary Ann Lee" or "Ann Lee-Smith".
    fn stands_apart(&self, text: &str, folded: &str, spelling: &str) -> bool {
        let is_name = |word: &str| {
            let is_capitalized =
                text.split_whitespace().any(|own| own.starts_with(char::is_uppercase) && fold(own) == word);
            is_capitalized
                && !self.companions.split(' ').any(|given| given == word)
                && !self.was_partial
                && !is_common(word)
                && word.chars().all(char::is_alphabetic)
                && super::Notice::of(word).is_none()
        };
        folded.match_indices(spelling).any(|(at, _)| {
            let (before, after) = (&folded[..at], &folded[at + spelling.len()..]);
            let joins = |letter: char| letter.is_alphanumeric() && letter.len_utf8() < 3;
            let is_joined = before.ends_with(joins)
                || after.starts_with(joins)
                || (!self.was_partial && after.strip_prefix('-').is_some_and(|rest| rest.starts_with(joins)))
                || (!self.was_partial
                    && before.strip_suffix('-').is_some_and(|rest| rest.ends_with(char::is_alphabetic))
                    && spelling.starts_with(char::is_alphabetic));
            let neighbours = [
                before.strip_suffix(' ').and_then(|text| text.rsplit(' ').next()),
                after.strip_prefix(' ').and_then(|text| text.split(' ').next()),
            ];
            let is_a_name_itself = spelling.chars().all(|letter| !letter.is_numeric() && letter != '@');
            let is_part_of_a_name = is_a_name_itself && neighbours.into_iter().flatten().any(is_name);
            !is_joined && !is_part_of_a_name
        })
    }
}

/// "(555) 010-2030" for "5550102030".
fn is_repunctuated(text: &str, identifier: &str) -> bool {
    let bare: String = identifier.chars().filter(|letter| letter.is_alphanumeric()).collect();
    if bare.len() < SHORTEST_IDENTIFIER || !bare.contains(char::is_numeric) || identifier.contains('.') {
        return false;
    }
    let parts = text
        .split(|letter: char| !letter.is_alphanumeric() && letter != '.')
        .map(|part| part.trim_end_matches('.'))
        .filter(|part| !part.is_empty())
        .collect_vec();
    (0..parts.len()).any(|first| {
        let mut rests = parts[first..].iter().scan(bare.as_str(), |rest, part| {
            *rest = rest.strip_prefix(part)?;
            Some(*rest)
        });
        rests.any(str::is_empty)
    })
}
