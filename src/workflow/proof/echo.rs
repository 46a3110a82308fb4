//! A parameter that the page shows back, which proves that it answers this run's question.

use itertools::Itertools;

use crate::format::Values;
use crate::format::template::{self, Pattern, WILDCARD, format};
use crate::page::{Node, Snapshot};
use crate::text::{fold, stands_alone};

/// Shorter identifiers occur by chance once their punctuation is ignored.
const SHORTEST_IDENTIFIER: usize = 5;
const SHORTEST_ABRIDGEMENT: usize = 10;

#[derive(Debug, Clone)]
pub struct Echo {
    pub parameter: String,
    /// What stood before it and after it in the demonstration.
    sides: [Side; 2],
    fixed_words: String,
    spellings: Vec<String>,
    /// The run's other values, which may stand right beside it.
    companions: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Side {
    /// The text's edge, or a mark.
    Nothing,
    Word,
    /// Other data, as a first name stands before a surname.
    Data,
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
                sides: [
                    side(
                        text[..slot.range.start].trim_end(),
                        |text, wildcard| text.ends_with(wildcard),
                        |text| text.chars().next_back(),
                    ),
                    side(
                        text[slot.range.end..].trim_start(),
                        |text, wildcard| text.starts_with(wildcard),
                        |text| text.chars().next(),
                    ),
                ],
                fixed_words: fold(Pattern::new(text, values).literal()),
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

    pub fn rows_in(&self, page: &Snapshot) -> usize {
        page.shown().filter(|node| node.row_id.is_some() && self.is_in(node)).map(|node| node.row_id).unique().count()
    }

    pub fn is_in_text(&self, text: &str) -> bool {
        let folded = fold(text);
        self.spellings.iter().any(|spelling| {
            let is_abridged = || {
                let kept = folded.strip_suffix("...").map(str::trim_end);
                kept.is_some_and(|kept| kept.len() >= SHORTEST_ABRIDGEMENT && spelling.starts_with(kept))
            };
            if folded.contains(spelling) {
                self.stands_as_a_whole(text, &folded, spelling)
            } else {
                is_repunctuated(&folded, spelling) || is_abridged()
            }
        })
    }

    /// A value that stood alone may get no word beside it, and one in a sentence no name: "Printer jam" is not in
    /// "Printer jam in accounting", nor "Ann Lee" in "Mary Ann Lee". Test: `an_echo_may_be_respelled_but_not_extended`.
    fn stands_as_a_whole(&self, text: &str, folded: &str, spelling: &str) -> bool {
        let is_an_id = spelling.contains(|letter: char| letter.is_numeric() || letter == '@');
        let extends = |word: &str, side: Side| {
            let word = word.trim_matches(|letter: char| !letter.is_alphanumeric());
            let is_known = [&self.companions, &self.fixed_words]
                .iter()
                .any(|words| words.split(|letter: char| !letter.is_alphanumeric()).any(|known| known == word));
            let is_capitalized = || {
                text.split_whitespace().any(|own| own.starts_with(char::is_uppercase) && fold(own).starts_with(word))
            };
            let is_plain = !word.is_empty() && word.chars().all(char::is_alphabetic);
            is_plain && !is_known && !is_an_id && (side == Side::Nothing || (side == Side::Word && is_capitalized()))
        };
        let joins = |letter: char| letter.is_alphanumeric() && !stands_alone(letter);
        let [was_before, was_after] = self.sides;
        folded.match_indices(spelling).any(|(at, _)| {
            let (before, after) = (&folded[..at], &folded[at + spelling.len()..]);
            // A reworded sentence may open with the value that it used to end on.
            let has_moved = was_before == Side::Word && before.is_empty() && after.ends_with(['.', '?', '!']);
            let was_after = if has_moved && was_after == Side::Nothing { Side::Word } else { was_after };
            let is_hyphenated = (was_after != Side::Data
                && after.strip_prefix('-').is_some_and(|rest| rest.starts_with(joins)))
                || (was_before != Side::Data
                    && before.strip_suffix('-').is_some_and(|rest| rest.ends_with(char::is_alphabetic))
                    && spelling.starts_with(char::is_alphabetic));
            let previous =
                before.strip_suffix(' ').and_then(|text| text.rsplit(' ').next()).filter(|word| word.ends_with(joins));
            let next =
                after.strip_prefix(' ').and_then(|text| text.split(' ').next()).filter(|word| word.starts_with(joins));
            !(before.ends_with(joins)
                || after.starts_with(joins)
                || is_hyphenated
                || previous.is_some_and(|word| extends(word, was_before))
                || next.is_some_and(|word| extends(word, was_after)))
        })
    }
}

/// `adjoins` and `nearest` look at the end of the text that touches the value.
fn side(text: &str, adjoins: fn(&str, &str) -> bool, nearest: fn(&str) -> Option<char>) -> Side {
    match nearest(text) {
        _ if adjoins(text.trim_matches('-'), WILDCARD) => Side::Data,
        Some(letter) if letter.is_alphanumeric() || "{}".contains(letter) => Side::Word,
        _ => Side::Nothing,
    }
}

/// Whether the text shows the identifier with other punctuation, as "(555) 010-2030" shows "5550102030".
fn is_repunctuated(text: &str, identifier: &str) -> bool {
    let stripped: String = identifier.chars().filter(|letter| letter.is_alphanumeric()).collect();
    if stripped.len() < SHORTEST_IDENTIFIER || !stripped.contains(char::is_numeric) || identifier.contains('.') {
        return false;
    }
    let parts = text
        .split(|letter: char| !letter.is_alphanumeric() && letter != '.')
        .map(|part| part.trim_end_matches('.'))
        .filter(|part| !part.is_empty())
        .collect_vec();
    (0..parts.len()).any(|first| {
        let mut rests = parts[first..].iter().scan(stripped.as_str(), |rest, part| {
            *rest = rest.strip_prefix(part)?;
            Some(*rest)
        });
        rests.any(str::is_empty)
    })
}
