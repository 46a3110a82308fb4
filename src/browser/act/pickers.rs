//! Dates and times as the browser's own pickers take them.

use chrono::{NaiveDate, NaiveTime};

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
