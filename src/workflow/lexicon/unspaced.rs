//! Scripts that are written without spaces. Only a lexicon says where one of their words ends.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::LazyLock;

use super::phrases;
use crate::text::stands_alone;

const LONGEST_WORD: usize = 8;

static WORDS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| phrases().map(|(.., phrase)| phrase).filter(|phrase| phrase.starts_with(stands_alone)).collect());

/// The longest known word that the text starts with.
pub fn word_at(text: &str) -> Option<&str> {
    let letters = text.char_indices().take(LONGEST_WORD).take_while(|(_, letter)| stands_alone(*letter));
    letters.map(|(at, letter)| &text[..at + letter.len_utf8()]).filter(|word| WORDS.contains(word)).last()
}

/// With a space on each side of every known word.
pub fn spaced(text: &str) -> Cow<'_, str> {
    if !text.contains(stands_alone) {
        return text.into();
    }
    let (mut spaced, mut rest) = (String::new(), text);
    while let Some(letter) = rest.chars().next() {
        let word = word_at(rest);
        match word {
            Some(word) => spaced.extend([" ", word, " "]),
            None => spaced.push(letter),
        }
        rest = &rest[word.map_or(letter.len_utf8(), str::len)..];
    }
    spaced.into()
}
