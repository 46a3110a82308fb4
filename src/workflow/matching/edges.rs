//! Where a value ends inside a longer text.

use super::page::Page;
use super::vocabulary::{self, Class, Voice};
use crate::workflow::Node;
use crate::workflow::template::fold;

const NAME_SUFFIXES: [&str; 6] = ["jr", "sr", "ii", "iii", "iv", "copy"];
const DIVIDERS: [&str; 7] = ["|", "·", "•", "—", "–", " - ", " / "];
/// May touch a value without being part of it.
const ENCLOSING: &str = " \"'()[]«».,:;?!#×✕";

/// Whose text is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// A control's name or a heading, which may wrap a value in interface words.
    Caption,
    Cell,
}

/// Decides whether the words beside a value belong to the layout, or make it another value.
pub struct Edges<'a, 'p> {
    /// What the demonstration showed around the value.
    pub fixed_words: &'a str,
    pub value: &'a str,
    pub source: Source,
    pub node: &'a Node,
    pub page: &'a Page<'p>,
}

impl Edges<'_, '_> {
    pub fn begins_after(&self, before: &str) -> bool {
        let words = before.trim_end_matches(|letter| ENCLOSING.contains(letter));
        let gap = &before[words.len()..];
        if words.is_empty() || gap.contains([':', '#']) {
            return true;
        }
        if !gap.contains(' ') || gap.contains(',') {
            return false;
        }
        let word = words.rsplit(' ').next().unwrap_or_default();
        let initials: String = self.value.split(' ').filter_map(|part| part.chars().next()).collect();
        match DIVIDERS.iter().find(|divider| divider.trim() == word) {
            Some(divider) => self.page.other_rows_show(divider, self.node),
            None if gap.contains(['(', '[', '"']) => true,
            None if word.ends_with(char::is_numeric) && (word.starts_with('#') || gap.starts_with('.')) => true,
            None => {
                (words == initials && initials.chars().count() > 1) || is_picture(word) || self.is_layout_word(word)
            }
        }
    }

    pub fn ends_before(&self, after: &str) -> bool {
        let after = after.strip_prefix("'s").filter(|_| self.source == Source::Caption).unwrap_or(after);
        let words = after.trim_start_matches(|letter| ENCLOSING.contains(letter));
        let gap = &after[..after.len() - words.len()];
        let word = words.split(' ').next().unwrap_or_default();
        let bare_word = word.trim_matches(|letter: char| !letter.is_alphanumeric());
        if words.is_empty() {
            return true;
        }
        if !gap.contains(' ') || NAME_SUFFIXES.contains(&bare_word) {
            return false;
        }
        let is_detail = word.contains(['@', '$', '€', '£']) || (bare_word.len() > 2 && word.contains(char::is_numeric));
        match DIVIDERS.iter().find(|divider| divider.trim() == word) {
            Some(divider) => self.page.other_rows_show(divider, self.node),
            None if gap.contains([':', '#', '"', ')', ']']) || word.contains('@') || is_picture(word) => true,
            None => match gap.chars().find(|mark| ",([".contains(*mark)) {
                Some(mark) if self.page.has_other_rows(self.node) => {
                    self.page.other_rows_show(&mark.to_string(), self.node)
                }
                Some(_) => is_detail,
                None => self.is_layout_word(word) && self.source == Source::Caption,
            },
        }
    }

    fn is_layout_word(&self, word: &str) -> bool {
        let is_interface = |class: Class| match self.source {
            Source::Caption => matches!(class, Class::Verb | Class::Subject | Class::Field | Class::Filler),
            Source::Cell => {
                matches!(class, Class::Subject | Class::Field) && self.page.other_rows_show(word, self.node)
            }
        };
        fold(self.fixed_words).split(' ').any(|fixed| fixed == word)
            || vocabulary::terms(word, Voice::Command).first().is_some_and(|term| is_interface(term.class))
    }
}

fn is_picture(word: &str) -> bool {
    !word.is_ascii() && !word.contains(char::is_alphanumeric)
}
