//! What kind of word a word is. Each function takes it in lower case.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::format::tokens::Token;
use crate::lexicon::{Language, List, is_foreign_interface_word};

type Words = LazyLock<HashSet<&'static str>>;

/// Words that interfaces are made of. It leaves out what people, places and goods are called.
static COMMON: Words = LazyLock::new(|| include_str!("vocabulary.txt").split_whitespace().collect());

/// Further words of business and daily life. A page may show them as data, but never as a person's name.
static ORDINARY: Words = LazyLock::new(|| include_str!("ordinary.txt").split_whitespace().collect());

/// The language of a task. `None` for one that has no lexicon.
pub fn language_of(tokens: &[Token]) -> Option<Language> {
    Language::of(tokens.iter().map(|token| token.key.as_str()), is_english)
}

/// Whether interfaces use the word, in any language.
pub fn is_common(word: &str) -> bool {
    is_foreign_interface_word(word) || is_common_in_english(word)
}

/// Whether it is an everyday word, and so no one's name.
pub fn is_ordinary(word: &str) -> bool {
    is_foreign_interface_word(word) || is_english(word)
}

fn is_common_in_english(word: &str) -> bool {
    let is_abstract =
        word.len() > 7 && ["tion", "tions", "ment", "ments", "ility"].iter().any(|end| word.ends_with(end));
    is_abstract || is_form_of(&COMMON, word)
}

/// Whether the word is everyday English, in any inflection.
pub fn is_english(word: &str) -> bool {
    let endings =
        ["ance", "ence", "ing", "ings", "ity", "ities", "ical", "ness", "ship", "able", "ive", "ures", "sion", "ics"];
    if matches!(word, "bill" | "mark" | "may" | "will") {
        return false;
    }
    is_common_in_english(word)
        || Language::English.lists(List::TaskVerbs, word)
        || is_form_of(&ORDINARY, word)
        || word.len() > 9 && endings.iter().any(|end| word.ends_with(end))
}

fn is_form_of(words: &HashSet<&str>, word: &str) -> bool {
    let endings = [("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e")];
    let has_stem = |(ending, tail): &(&str, &str)| {
        word.strip_suffix(ending).is_some_and(|stem| stem.len() > 2 && words.contains(format!("{stem}{tail}").as_str()))
    };
    words.contains(word) || endings.iter().any(has_stem)
}

/// Whether a command may start with the word.
pub fn is_verb(word: &str) -> bool {
    List::TaskVerbs.has(word)
}

/// Whether the word operates a form or answers a question, and so is no value of its own.
pub fn is_command(word: &str) -> bool {
    List::FormWords.has(word)
}

/// Whether the word starts a description of things, such as "all overdue invoices", instead of naming one.
pub fn is_quantifier(word: &str) -> bool {
    List::Quantifiers.has(word)
}

/// Whether a parameter of this name holds running text.
pub fn names_prose(name: &str) -> bool {
    name.split('_').any(|part| List::Prose.has(part.trim_end_matches('s')))
}
