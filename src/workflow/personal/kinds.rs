//! Personal values that can be told by their shape. Detection is looser than each format, since people make mistakes.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::words;
use crate::format::template::format;
use crate::format::tokens::{Token, tokens};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum PersonalKind {
    Email,
    CardNumber,
    Ssn,
    Date,
    Phone,
    Mbi,
    Zip,
    Name,
}

/// In the order in which they claim a text: a phone number before an MBI, which needs both letters and digits.
static SHAPES: LazyLock<Vec<(PersonalKind, Regex)>> = LazyLock::new(|| {
    use PersonalKind::*;
    let month = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*";
    let day = r"\d{1,2}(?:st|nd|rd|th)?";
    let foreign = r"\b\d{1,2}(?:\.|er)? (?:de )?(?u:\p{L}){3,10}\.? (?:de )?\d{4}\b";
    let unspaced = r"\d{4}(?u:年)\d{1,2}(?u:月)\d{1,2}(?u:日)";
    let date = format!(
        r"\b(?:\d{{1,4}}[-/.]\d{{1,2}}[-/.]\d{{1,4}}|\d{{8}}|{month}\.? {day},? \d{{4}}|{day}[ -]{month},?[ -]\d{{4}})\b|{unspaced}"
    );
    let shapes = [
        (Email, r"[\w.+%-]+@[\w-]+(?:\.[\w-]+)+"),
        (CardNumber, r"\b\d{4}(?:[ -]?\d){9,15}\b"),
        (Ssn, r"\b\d{3}[- ]\d\d[- ]\d{4}\b|\b\d{9}\b"),
        (Date, &date),
        (Date, foreign),
        (
            Phone,
            r"\+\d(?:[ .()-]{0,2}\d){7,14}\b|(?:\b1[ .-]?)?(?:\(\d{3}\) ?|\b\d{3}[ .-]?)\d{3}[ .-]?\d{4}\b|\b1\d{10}\b",
        ),
        (Mbi, r"\b[a-z\d]{4}-?[a-z\d]{3}-?[a-z\d]{4}\b|\b\d[a-z][a-z\d]\d [a-z][a-z\d]\d [a-z]{2}\d\d\b"),
        (Zip, r"\b\d{5}(?:-\d{4})?\b"),
    ];
    shapes.map(|(kind, shape)| (kind, Regex::new(&format!("(?i-u){shape}")).expect("a valid expression"))).into()
});

/// The personal values that a text's shapes give away, in order. Names have no shape: see [`names`].
pub fn shaped(text: &str) -> Vec<(Range<usize>, PersonalKind)> {
    if !text.contains('@') && text.bytes().filter(u8::is_ascii_digit).count() < 3 {
        return Vec::new();
    }
    let mut found = Vec::new();
    let mut claimed = vec![false; text.len()];
    for (kind, shape) in SHAPES.iter() {
        for hit in shape.find_iter(text).filter(|hit| is_plausible(*kind, text, hit.range())) {
            if !claimed[hit.range()].contains(&true) {
                claimed[hit.range()].fill(true);
                found.push((hit.range(), *kind));
            }
        }
    }
    found.sort_by_key(|(range, _)| range.start);
    found
}

fn is_plausible(kind: PersonalKind, text: &str, range: Range<usize>) -> bool {
    let (before, hit) = (&text[..range.start], &text[range]);
    match kind {
        PersonalKind::Date => !format::date_readings(hit).is_empty(),
        PersonalKind::Mbi => {
            let changes = hit.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit());
            hit.contains(char::is_alphabetic)
                && hit.bytes().filter(u8::is_ascii_digit).count() >= 3
                && changes.count() >= 3
        }
        // Not a port or a fraction.
        PersonalKind::Zip => !(before.ends_with('.') || before.ends_with(':') && before.contains("//")),
        _ => true,
    }
}

/// Runs of two or more capitalized words that are no everyday words: what people and firms are called.
pub fn names(text: &str, tokens: &[Token]) -> Vec<Range<usize>> {
    let is_name = |token: &Token| {
        text[token.range.clone()].starts_with(char::is_uppercase)
            && !token.key.contains(|letter: char| letter.is_ascii_digit())
            && !words::is_ordinary(&token.key)
    };
    let mut runs: Vec<(Range<usize>, usize)> = Vec::new();
    for token in tokens.iter().filter(|token| is_name(token)) {
        let is_word = usize::from(token.key.chars().count() > 1);
        match runs.last_mut() {
            Some((run, count)) if matches!(&text[run.end..token.range.start], " " | ", " | "-" | "'" | "’" | ". ") => {
                (run.end, *count) = (token.range.end, *count + is_word);
            }
            _ => runs.push((token.range.clone(), is_word)),
        }
    }
    runs.into_iter().filter(|(_, count)| *count > 1).map(|(run, _)| run).collect()
}

/// The kind of a text that is one personal value.
pub fn kind_of(value: &str) -> Option<PersonalKind> {
    let value = value.trim();
    let named = || names(value, &tokens(value)).into_iter().map(|range| (range, PersonalKind::Name));
    shaped(value).into_iter().chain(named()).find(|(range, _)| range.len() == value.len()).map(|(_, kind)| kind)
}
