//! The languages that have a lexicon, and which of them a task is in.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;
use strum::VariantArray;

use super::{List, phrases};
use crate::text::stands_alone;

/// The parts whose words say what an interface does and shows, and never whose data it is.
const INTERFACE_PARTS: [&str; 8] =
    ["verbs", "subjects", "fields", "qualifiers", "fillers", "name_fillers", "task_verbs", "paging"];

/// Each interface word of another language than English, with the languages that have it.
static FOREIGN_WORDS: LazyLock<HashMap<&str, Vec<Language>>> = LazyLock::new(|| {
    let foreign =
        phrases().filter(|(language, part, _)| *language != Language::English && INTERFACE_PARTS.contains(part));
    let words = foreign.flat_map(|(language, _, phrase)| phrase.split(' ').map(move |word| (word, language)));
    // A line's first phrase is the English name of its idea.
    let english = phrases().filter(|(language, ..)| *language == Language::English);
    let english = english.flat_map(|(.., phrase)| phrase.split(' ')).counts();
    words.filter(|(word, _)| !english.contains_key(word)).unique().into_group_map()
});

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, VariantArray)]
pub enum Language {
    English,
    German,
    Spanish,
    French,
    Italian,
    Japanese,
    Dutch,
    Portuguese,
    Chinese,
}

impl Language {
    /// English comes first, so it names each idea and keeps a word that two languages share.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    pub(super) fn file(self) -> &'static str {
        match self {
            Self::English => include_str!("en.txt"),
            Self::German => include_str!("de.txt"),
            Self::Spanish => include_str!("es.txt"),
            Self::French => include_str!("fr.txt"),
            Self::Italian => include_str!("it.txt"),
            Self::Japanese => include_str!("ja.txt"),
            Self::Dutch => include_str!("nl.txt"),
            Self::Portuguese => include_str!("pt.txt"),
            Self::Chinese => include_str!("zh.txt"),
        }
    }

    /// The one that has most of these lower-case words. `None` if no lexicon has any; the shortest say too little.
    /// English loses a tie, since every language borrows from it.
    pub fn of<'a>(words: impl IntoIterator<Item = &'a str>, is_english: impl Fn(&str) -> bool) -> Option<Self> {
        let telling = words.into_iter().filter(|word| word.chars().count() > 2 || word.starts_with(stands_alone));
        let speakers = telling.flat_map(|word| {
            let foreign = FOREIGN_WORDS.get(word).into_iter().flatten().copied();
            foreign.chain(is_english(word).then_some(Self::English))
        });
        let counts = speakers.counts();
        Self::all().filter(|language| counts.contains_key(language)).max_by_key(|language| counts[language])
    }

    /// Whether its own part of a list has the lower-case phrase.
    pub fn lists(self, list: List, phrase: &str) -> bool {
        list.languages_of(phrase).contains(&self)
    }

    pub fn puts_the_day_first(self) -> bool {
        !matches!(self, Self::English | Self::Japanese | Self::Chinese)
    }
}

pub fn is_foreign_interface_word(word: &str) -> bool {
    FOREIGN_WORDS.contains_key(word)
}
