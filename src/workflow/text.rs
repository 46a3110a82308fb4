//! How texts are compared, in any language.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

/// The form in which two texts are compared: lower case, single spaces, plain quotes.
pub fn fold(text: &str) -> String {
    tidy(text).to_lowercase()
}

/// As [`fold`], but keeps the case.
pub fn tidy(text: &str) -> String {
    if text.is_ascii() {
        return text.split_whitespace().join(" ");
    }
    let plain = text.nfkc().filter_map(|letter| match letter {
        '‘' | '’' => Some('\''),
        '“' | '”' | '„' => Some('"'),
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' => None,
        other => Some(other),
    });
    plain.collect::<String>().split_whitespace().join(" ")
}

/// Whether a letter is of a script that is written without spaces, where any place may be a word's edge.
pub fn stands_alone(letter: char) -> bool {
    matches!(letter, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}
