//! A text as words and marks, so that it can be compared whatever its case, spacing and quote style.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use crate::format::template;
use crate::lexicon::word_at;
use crate::text::{fold, stands_alone};

/// The key of every quotation mark.
pub const QUOTE: &str = "\"";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    /// What it is compared by.
    pub key: String,
    pub range: Range<usize>,
}

impl Token {
    pub fn is_word(&self) -> bool {
        self.key.starts_with(char::is_alphanumeric)
    }

    pub fn is_slot(&self) -> bool {
        self.key.starts_with("{{")
    }
}

/// A token is a run of letters and digits, a `{{slot}}`, a known word of a script without spaces, or any other single
/// character but a space.
pub fn tokens(text: &str) -> Vec<Token> {
    let mut slots = template::slots(text).into_iter().peekable();
    let mut tokens: Vec<Token> = Vec::new();
    let in_word = |letter: char| letter.is_alphanumeric() && !stands_alone(letter) || is_combining_mark(letter);
    let mut start = 0;
    while let Some(letter) = text[start..].chars().next() {
        let rest = &text[start..];
        let length = match slots.next_if(|slot| slot.range.start == start) {
            Some(slot) => slot.range.len(),
            None if in_word(letter) => rest.find(|letter| !in_word(letter)).unwrap_or(rest.len()),
            None => word_at(rest).map_or(letter.len_utf8(), str::len),
        };
        let key = match letter {
            _ if letter.is_whitespace() => String::new(),
            '"' | '\'' | '`' | '‘' | '’' | '“' | '”' | '„' | '«' | '»' | '「' | '」' | '『' | '』' => {
                QUOTE.to_owned()
            }
            '、' => ",".to_owned(),
            _ if rest[..length].is_ascii() => rest[..length].to_ascii_lowercase(),
            _ => fold(&rest[..length]),
        };
        if !key.is_empty() {
            tokens.push(Token { key, range: start..start + length });
        }
        start += length;
    }
    tokens
}

/// For each token that opens a quotation, the index of the one that closes it. An apostrophe does neither.
pub fn quotations(text: &str, tokens: &[Token]) -> Vec<Option<usize>> {
    let in_word = |letter: char| letter.is_alphanumeric() && !stands_alone(letter);
    let is_single = |token: &Token| matches!(&text[token.range.clone()], "'" | "‘" | "’");
    let mut closers = vec![None; tokens.len()];
    let mut open: Option<usize> = None;
    for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.key == QUOTE) {
        let (before, after) = (&text[..token.range.start], &text[token.range.end..]);
        match open {
            None if !before.ends_with(in_word) => open = Some(index),
            Some(opener) if is_single(&tokens[opener]) == is_single(token) && !after.starts_with(in_word) => {
                closers[opener] = Some(index);
                open = None;
            }
            _ => {}
        }
    }
    closers
}

/// The text from the first token to the last.
pub fn covered<'a>(text: &'a str, tokens: &[Token]) -> &'a str {
    tokens.first().zip(tokens.last()).map_or("", |(first, last)| &text[first.range.start..last.range.end])
}
