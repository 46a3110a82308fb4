//! A remembered text, with its slots filled, as a test on what a page shows now.

use itertools::Itertools;

use super::{Slot, is_deferred, slots};
use crate::format::Values;
use crate::text::{fold, stands_alone, tidy};

/// Compares without regard to case, spacing or quote style. A value always ends on a word boundary, so that "Ann"
/// never matches "Annabel". A slot without a value is a wildcard.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Pattern {
    /// The runs of known text; a wildcard lies between each two.
    runs: Vec<Run>,
    literal: String,
    is_bound: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Run {
    text: String,
    folded: String,
    /// It holds a date or time, where "09" and "9" are the same.
    loose_zeros: bool,
}

impl Pattern {
    pub fn new(remembered: &str, values: &Values) -> Self {
        let mut pattern = Self::default();
        let mut run = Run::default();
        let mut copied = 0;
        for slot in slots(remembered) {
            let words = &remembered[copied..slot.range.start];
            copied = slot.range.end;
            run.text.push_str(words);
            pattern.literal.extend([words, " "]);
            match spelled(&slot, values) {
                Some(value) => {
                    run.text.push_str(&value);
                    run.loose_zeros |= slot.format.is_some_and(|format| format.contains('%'));
                    pattern.is_bound = true;
                }
                None => pattern.runs.push(std::mem::take(&mut run)),
            }
        }
        run.text.push_str(&remembered[copied..]);
        pattern.runs.push(run);
        pattern.literal = tidy(&(pattern.literal + &remembered[copied..]));
        for run in &mut pattern.runs {
            run.text = tidy(&run.text);
            run.folded = run.text.to_lowercase();
        }
        pattern
    }

    /// Whether the whole text fits.
    pub fn matches(&self, text: &str) -> bool {
        self.fits_folded(text, true)
    }

    /// Whether the whole text fits, in the same case too.
    pub fn matches_case(&self, text: &str) -> bool {
        fits(&self.runs.iter().map(|run| run.text.as_str()).collect_vec(), &tidy(text), true)
    }

    /// Whether some words of the text fit.
    pub fn occurs_in(&self, text: &str) -> bool {
        self.fits_folded(text, false)
    }

    /// Whether it is nothing but wildcards and punctuation, and so says nothing about a text.
    pub fn is_open(&self) -> bool {
        self.runs.len() > 1 && !self.is_bound && !self.literal.contains(char::is_alphanumeric)
    }

    /// The fixed words, without values.
    pub fn literal(&self) -> &str {
        &self.literal
    }

    /// The fixed words and the values, without wildcards.
    pub fn text(&self) -> String {
        self.runs.iter().map(|run| &run.text).filter(|text| !text.is_empty()).join(" ")
    }

    fn fits_folded(&self, text: &str, whole: bool) -> bool {
        let text = fold(text);
        if self.runs.iter().any(|run| run.loose_zeros) {
            let runs = self.runs.iter().map(|run| without_leading_zeros(&run.folded)).collect_vec();
            return fits(&runs.iter().map(String::as_str).collect_vec(), &without_leading_zeros(&text), whole);
        }
        fits(&self.runs.iter().map(|run| run.folded.as_str()).collect_vec(), &text, whole)
    }
}

fn spelled(slot: &Slot, values: &Values) -> Option<String> {
    let value = values.get(slot.name)?;
    // A redacted page shows a secret as its slot. A value that does not take its format is still a condition.
    if !is_deferred(slot.name, value)
        && let Ok(formatted) = slot.spell(value)
    {
        return Some(formatted);
    }
    Some(value.texts().join(", "))
}

/// Taking each run at its earliest place leaves the most room for the rest, so nothing is tried twice.
fn fits(runs: &[&str], text: &str, whole: bool) -> bool {
    let mut from = 0;
    runs.iter().enumerate().all(|(index, run)| {
        let (is_first, is_last) = (whole && index == 0, whole && index + 1 == runs.len());
        if run.is_empty() {
            return !(is_first && is_last) || text.is_empty();
        }
        let stands_at = |start: &usize| {
            let end = start + run.len();
            text[*start..].starts_with(run)
                && (!is_last || end == text.len())
                && is_edge(text, *start)
                && is_edge(text, end)
        };
        let starts = text[from..].char_indices().map(|(at, _)| from + at);
        let found = starts.take(if is_first { 1 } else { usize::MAX }).find(stands_at);
        found.inspect(|start| from = start + run.len()).is_some()
    })
}

fn is_edge(text: &str, at: usize) -> bool {
    let in_word = |letter: char| letter.is_alphanumeric() && !stands_alone(letter);
    !(text[..at].ends_with(in_word) && text[at..].starts_with(in_word))
}

fn without_leading_zeros(text: &str) -> String {
    let letters = text.char_indices().filter(|(at, letter)| {
        let is_digit = |letter: char| letter.is_ascii_digit();
        *letter != '0' || text[..*at].ends_with(is_digit) || !text[at + 1..].starts_with(is_digit)
    });
    letters.map(|(_, letter)| letter).collect()
}
