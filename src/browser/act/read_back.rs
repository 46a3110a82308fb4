//! Whether a field took a value. Pure functions.

use std::sync::LazyLock;

use chrono::{NaiveDate, NaiveTime};
use itertools::Itertools;
use regex::Regex;

/// What a mask may drop from between letters and digits, or put there, without changing the value.
const SEPARATORS: &str = " -()/.:";

/// Whether `held` is `typed`, give or take a mask's formatting.
pub fn took(typed: &str, held: &str) -> bool {
    let (typed, held) = (plain(typed), plain(held));
    if typed == held {
        return true;
    }
    let same_characters = alphanumerics(&typed) == alphanumerics(&held);
    // Dropping a point or a sign changes an amount, and so does adding one.
    match (amount(&typed), amount(&held)) {
        (Some(typed), Some(held)) => return typed == held,
        (Some(_), None) if typed.contains(['.', '-']) => return false,
        _ => {}
    }
    let mut remaining = held.chars();
    let keeps_marks = typed
        .chars()
        .filter(|mark| !mark.is_alphanumeric() && !SEPARATORS.contains(*mark))
        .all(|mark| remaining.contains(&mark));
    let without_country_code =
        held.strip_prefix('+').and_then(|rest| rest.split_once([' ', '(', '-'])).map(|(_, rest)| rest);
    // Underscores stand for the places that a mask still wants filled.
    let is_complete = held.matches('_').count() <= typed.matches('_').count() || typed.is_empty();
    let is_prose = typed.contains(char::is_alphabetic) && !typed.contains(char::is_numeric);
    let keeps_words = !is_prose || typed.split([' ', '.', '-']).count() <= held.split([' ', '.', '-']).count();
    keeps_marks
        && is_complete
        && keeps_words
        && (same_characters || without_country_code.is_some_and(|rest| alphanumerics(rest) == alphanumerics(&typed)))
}

/// The form that a date or time input takes, from the one that it shows. Anything else is left for the input to judge.
pub fn iso_value(kind: &str, text: &str) -> String {
    let text = text.trim();
    let has_full_year = text.rsplit('/').next().is_some_and(|year| year.len() == 4);
    match kind {
        "date" if has_full_year => NaiveDate::parse_from_str(text, "%m/%d/%Y").ok().map(|date| date.to_string()),
        "time" => ["%I:%M %p", "%H:%M"]
            .iter()
            .find_map(|format| NaiveTime::parse_from_str(text, format).ok())
            .map(|time| time.format("%H:%M").to_string()),
        _ => None,
    }
    .unwrap_or_else(|| text.to_owned())
}

fn plain(text: &str) -> String {
    text.replace(['\u{200b}', '\u{feff}'], "").split_whitespace().join(" ").to_lowercase()
}

fn alphanumerics(text: &str) -> String {
    text.chars().filter(|character| character.is_alphanumeric()).collect()
}

/// A decimal number without its currency, unit, grouping or trailing zeros. Leading zeros stay: they matter in codes.
fn amount(text: &str) -> Option<String> {
    static AMOUNT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(-?)(?:\p{Sc} ?)?(-?)([0-9]{1,3}(?:,[0-9]{3})+|[0-9]*)(?:\.([0-9]+))?(?: ?(?:\p{Sc}|%))?$")
            .expect("the pattern is valid")
    });
    let parts = AMOUNT.captures(text).filter(|_| text.contains(char::is_numeric))?;
    let whole = if parts[3].is_empty() { "0".to_owned() } else { parts[3].replace(',', "") };
    let fraction = parts.get(4).map_or("", |digits| digits.as_str().trim_end_matches('0'));
    Some(format!("{}{}{whole}.{fraction}", &parts[1], &parts[2]))
}
