//! One value for a group of fields, such as a date's day, month and year.

use chrono::NaiveDate;
use itertools::Itertools;
use serde::Deserialize;

use crate::browser::error::{BrowserError, Result};
use crate::error::ErrorCode;
use crate::workflow::NodeId;

#[derive(Deserialize)]
pub struct Part {
    pub id: NodeId,
    /// The largest number that it takes.
    most: Option<u32>,
    /// Its identifiers.
    hint: String,
}

impl Part {
    /// What its markup says that it is of a date.
    fn date_format(&self) -> Option<&'static str> {
        let by_range = self.most.and_then(|most| match most {
            12 => Some("%m"),
            28..=31 => Some("%d"),
            1000.. => Some("%Y"),
            _ => None,
        });
        let hint = self.hint.to_lowercase();
        let named = [("year", "%Y"), ("month", "%m"), ("day", "%d")].into_iter().find(|(name, _)| hint.contains(name));
        by_range.or(named.map(|(_, format)| format))
    }
}

/// The text for each part. It is taken in the order of the fields, except for an ISO date, whose order is its own.
pub fn split(text: &str, parts: &[Part]) -> Result<Vec<String>> {
    let unfit =
        |why: &str| BrowserError::new(ErrorCode::ValueNotTaken, format!("the field has {} parts, {why}", parts.len()));
    if let Ok(date) = NaiveDate::parse_from_str(text, "%Y-%m-%d") {
        let formats = parts.iter().filter_map(Part::date_format).unique().collect_vec();
        return match formats.len() == 3 && parts.len() == 3 {
            true => Ok(formats.iter().map(|format| date.format(format).to_string()).collect()),
            false => Err(unfit("which do not say which is the day; spell the date as the field shows it")),
        };
    }
    let pieces = text.split(|letter: char| !letter.is_alphanumeric()).filter(|piece| !piece.is_empty());
    let pieces = pieces.map(str::to_owned).collect_vec();
    if pieces.len() == parts.len() { Ok(pieces) } else { Err(unfit(&format!("and the value has {}", pieces.len()))) }
}
