//! Lists of words and phrases, each the union of one part of every language's file.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;

use super::unspaced::spaced;
use super::{Language, phrases};
use crate::text::fold;

const LONGEST_PHRASE: usize = 4;
/// How many words a negation reaches. Three cover "not yet fully paid".
const REACH_OF_A_NEGATION: usize = 3;

/// The phrases of each list, with the languages that have them.
static LISTS: LazyLock<HashMap<List, HashMap<&str, Vec<Language>>>> = LazyLock::new(|| {
    let listed = phrases().filter_map(|(language, part, phrase)| Some((part.parse().ok()?, (phrase, language))));
    listed.into_group_map().into_iter().map(|(list, own)| (list, own.into_iter().into_group_map())).collect()
});

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum List {
    /// Ideas that a command may not gain.
    GraveVerbs,
    Paying,
    DestructiveVerbs,
    /// Ideas by which a request counts as a write, whatever followed it.
    WritingVerbs,
    Negations,
    /// Qualifiers that a label may gain or lose and still name the same field, if its markup agrees.
    Settings,
    /// What a task may call a close button.
    Crosses,

    /// Ways out of an overlay that agree to nothing.
    Declines,
    /// Ways out of a notice that asks for nothing.
    Acknowledgements,
    Dismissals,
    OverlayNames,
    /// An overlay with one of these asks for something.
    Consent,
    ClosingAgrees,
    Cookies,
    Privacy,
    ConsentAnswers,
    Confirming,

    /// What stands where a record has no value.
    NoValue,
    MissingPage,
    /// Labels whose value is a message.
    StatusLabels,
    /// Members of a JSON reply that report trouble when they are filled, and when they are false.
    ErrorKeys,
    SuccessKeys,
    /// Labels of a value that says how a record stands.
    StateLabels,
    /// Members of a reply that say how it went.
    VerdictKeys,
    /// Fields of a request that say what to do.
    OperationKeys,

    NextPage,
    MoreRows,
    /// Signs of a pager, and of a form in steps, whose "Next" may write.
    Paging,
    Wizards,

    WaysIn,
    SigningUp,
    GoingOn,
    Searching,
    WaysBack,
    StockAnswers,

    /// The rest are words of tasks.
    AsksToGoBack,
    Reading,
    Every,
    First,
    Last,
    Toggling,
    Birth,
    Yes,
    No,
    Yesterday,
    Today,
    Tomorrow,
    And,
    Or,
    EmptyList,
    OpensAClause,
    Qualifies,
    Abbreviations,
    Articles,
    /// Words that end a parameter's name, begin one, and are left out of one.
    SecondWords,
    NameQualifiers,
    NameFillers,
    TaskVerbs,
    /// Words that operate a form or answer a question, and so are no value of their own.
    FormWords,
    /// Words that start a description of things, such as "all overdue invoices", instead of naming one.
    Quantifiers,
    /// Names of parameters that hold running text.
    Prose,
}

impl List {
    pub fn phrases(self) -> impl Iterator<Item = &'static str> {
        LISTS[&self].keys().copied()
    }

    pub(super) fn languages_of(self, phrase: &str) -> &'static [Language] {
        LISTS[&self].get(phrase).map_or(&[], Vec::as_slice)
    }

    /// Takes the phrase in lower case.
    pub fn has(self, phrase: &str) -> bool {
        LISTS[&self].contains_key(phrase)
    }

    /// Whether the whole text is one of its phrases, whatever its case and marks.
    pub fn names(self, text: &str) -> bool {
        let text = fold(text);
        self.has(&text) || self.has(&words(&text).join(" "))
    }

    /// Whether one of its phrases is among the words of the text.
    pub fn occurs_in(self, text: &str) -> bool {
        let text = fold(text);
        let spaced = spaced(&text);
        let words = words(&spaced);
        let mut phrases = (1..=LONGEST_PHRASE).flat_map(|length| words.windows(length));
        self.has(&text) || phrases.any(|phrase| self.has(&phrase.join(" ")))
    }

    /// Whether the last clause of a text ends with a negation, or nearly so.
    pub fn negates_what_follows(text: &str) -> bool {
        let text = fold(text);
        let clause = text.rsplit([',', ';', ':', '.', '!', '?', '(', '|', '·']).next().unwrap_or_default();
        words(&spaced(clause)).iter().rev().take(REACH_OF_A_NEGATION).any(|word| Self::Negations.has(word))
    }
}

pub fn yes_or_no(text: &str) -> Option<bool> {
    let answer = fold(text);
    [(List::Yes, true), (List::No, false)].into_iter().find(|(list, _)| list.has(&answer)).map(|(_, says)| says)
}

fn words(text: &str) -> Vec<&str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '\'').filter(|word| !word.is_empty()).collect()
}
