//! Whether a field or a request holds the value that was entered.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::format::template::format;

/// What a mask may drop from between letters and digits, or put there, without changing the value.
const SEPARATORS: &str = " -()/.:";

/// Whether `held` is `entered`, give or take a mask's formatting. Test: `a_value_may_be_formatted_but_not_changed`.
pub fn is_same_value(entered: &str, held: &str) -> bool {
    let (entered, held) = (plain(entered), plain(held));
    if entered == held {
        return true;
    }
    let same_characters = alphanumerics(&entered) == alphanumerics(&held);
    // Dropping a point or a sign changes an amount, and so does adding one.
    match (amount(&entered), amount(&held)) {
        (Some(entered), Some(held)) => return entered == held,
        (Some(_), None) if entered.contains(['.', '-']) => return false,
        _ => {}
    }
    let mut remaining = held.chars();
    let keeps_marks = entered
        .chars()
        .filter(|mark| !mark.is_alphanumeric() && !SEPARATORS.contains(*mark))
        .all(|mark| remaining.contains(&mark));
    let without_country_code =
        held.strip_prefix('+').and_then(|rest| rest.split_once([' ', '(', '-'])).map(|(_, rest)| rest);
    // Underscores stand for the places that a mask still wants filled.
    let is_complete = held.matches('_').count() <= entered.matches('_').count() || entered.is_empty();
    let is_prose = entered.contains(char::is_alphabetic) && !entered.contains(char::is_numeric);
    let keeps_words = !is_prose || entered.split([' ', '.', '-']).count() <= held.split([' ', '.', '-']).count();
    keeps_marks
        && is_complete
        && keeps_words
        && (same_characters || without_country_code.is_some_and(|rest| alphanumerics(rest) == alphanumerics(&entered)))
}

/// For a field that has been left, which may have respelled a date, and whose long text a snapshot cuts short.
pub fn still_holds(entered: &str, shown: &str) -> bool {
    let is_same_date = || {
        let shown = format::date_readings(shown);
        format::date_readings(entered).iter().any(|(_, date)| shown.iter().any(|(_, other)| other == date))
    };
    let is_cut = || shown.strip_suffix('…').is_some_and(|start| plain(entered).starts_with(&plain(start)));
    is_same_value(entered, shown) || is_same_date() || is_cut()
}

pub fn is_amount(text: &str) -> bool {
    amount(&plain(text)).is_some()
}

pub fn has_decimal_comma(text: &str) -> bool {
    with_point(&plain(text)).is_none() && is_amount(text)
}

fn plain(text: &str) -> String {
    text.replace(['\u{200b}', '\u{feff}'], "").split_whitespace().join(" ").to_lowercase()
}

fn alphanumerics(text: &str) -> String {
    text.chars().filter(|character| character.is_alphanumeric()).collect()
}

/// Read with a decimal point if it can be, and else with a decimal comma.
fn amount(text: &str) -> Option<String> {
    match with_point(text) {
        None if text.contains(',') => with_point(&format::swap_separators(text)),
        read => read,
    }
}

/// A decimal number without its currency, unit, grouping or trailing zeros. Leading zeros stay: they matter in codes.
fn with_point(text: &str) -> Option<String> {
    static AMOUNT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(-?)(?:\p{Sc} ?)?(-?)([0-9]{1,3}(?:,[0-9]{3})+|[0-9]*)(?:\.([0-9]+))?(?: ?(?:\p{Sc}|%))?$")
            .expect("the pattern is valid")
    });
    if !text.contains(char::is_numeric) {
        return None;
    }
    let parts = AMOUNT.captures(text)?;
    let whole = if parts[3].is_empty() { "0".to_owned() } else { parts[3].replace(',', "") };
    let fraction = parts.get(4).map_or("", |digits| digits.as_str().trim_end_matches('0'));
    Some(format!("{}{}{whole}.{fraction}", &parts[1], &parts[2]))
}
