//! Tells an unquoted value from a value followed by more of the task.

use crate::format::tokens::{QUOTE, Token};
use crate::lexicon::{Language, List};
use crate::personal::words;
use crate::text::stands_alone;

/// What a slot's value is used for, which decides how much an unquoted one may hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Latitude {
    /// Typed into a field for a name, a number or the like.
    Datum,
    /// Typed into a field for a title, a message or the like.
    Prose,
    /// Only ever chosen among what the page offers, so the page checks it too.
    Choice,
}

const JOINS: &str = "& , + / -";

/// English counts in every task, so that a wrong guess at its language lets no clause through.
fn is_listed(list: List, token: &Token, language: Option<Language>) -> bool {
    language.into_iter().chain([Language::English]).any(|language| language.lists(list, &token.key))
}

/// A single capital letter is an initial, never a conjunction: Spanish joins with "e", but not in "Vitamina E".
pub(super) fn is_conjunction(list: List, token: &Token, text: &str, language: Option<Language>) -> bool {
    let is_an_initial = token.key.len() == 1 && text[token.range.clone()] != token.key;
    is_listed(list, token, language) && !is_an_initial
}

pub(super) fn is_one_value(text: &str, tokens: &[Token], latitude: Latitude, language: Option<Language>) -> bool {
    let starts_with = |token: &Token, case: fn(char) -> bool| text[token.range.clone()].starts_with(case);
    // Without a lexicon, only capitals say where a name ends.
    if let ([first, .., last], None, Latitude::Datum) = (tokens, language, latitude)
        && !starts_with(first, char::is_lowercase)
        && starts_with(last, char::is_lowercase)
        && text[..last.range.start].ends_with(' ')
    {
        return false;
    }
    let says = |list: List, token: &Token| is_listed(list, token, language);
    let joins =
        |token: &Token| [List::And, List::Or].into_iter().any(|list| is_conjunction(list, token, text, language));
    let is_in = |list: &str, token: &Token| list.split(' ').any(|word| word == token.key);
    let is_capitalized = tokens.len() > 2 && tokens[..2].iter().all(|token| starts_with(token, char::is_uppercase));
    tokens.iter().enumerate().all(|(index, token)| {
        let (previous, next) = (index.checked_sub(1).map(|at| &tokens[at]), tokens.get(index + 1));
        let gap_after = next.map_or("", |next| &text[token.range.end..next.range.start]);
        let is_unspaced = token.key.starts_with(stands_alone);
        let starts_word = is_unspaced || previous.is_none_or(|previous| previous.range.end < token.range.start);
        let ends_word = is_unspaced || next.is_none() || !gap_after.is_empty();
        // A capital marks a word as part of a name, where it opens no clause: "After Hours Clinic", but "after lunch".
        let written = &text[token.range.clone()];
        let in_a_name = written.starts_with(char::is_uppercase) && (index == 0 || written.contains(char::is_lowercase));
        let verb_follows = next.is_some_and(|next| says(List::TaskVerbs, next) || says(List::OpensAClause, next));
        let goes_on = match token.key.as_str() {
            _ if gap_after.contains('\n') => true,
            QUOTE => starts_word,
            "。" => next.is_some(),
            ";" | ":" => ends_word && (latitude != Latitude::Prose || token.key == ";"),
            "." | "!" | "?" => {
                let abbreviates = |word: &Token| word.key.chars().count() <= 2 || List::Abbreviations.has(&word.key);
                !gap_after.is_empty() && (verb_follows || !previous.is_some_and(abbreviates))
            }
            "(" => starts_word && next.is_some_and(|next| words::is_common(&next.key) && latitude != Latitude::Choice),
            _ if joins(token) && token.is_word() && tokens.len() > 1 && latitude != Latitude::Choice => {
                starts_word && ends_word
            }
            _ if joins(token) || is_in(JOINS, token) => ends_word && verb_follows,
            _ if !starts_word || tokens.len() == 1 => false,
            "then" => true,
            _ if says(List::OpensAClause, token) => !in_a_name,
            _ if latitude != Latitude::Datum || index == 0 || !ends_word || in_a_name => false,
            // A name ends where its capitals do.
            _ => {
                says(List::Qualifies, token)
                    || is_capitalized
                        && !is_in("of the a", token)
                        && (language == Some(Language::English) || !says(List::NameFillers, token))
                        && words::is_ordinary(&token.key)
                        && written == token.key
            }
        };
        !goes_on
    })
}
