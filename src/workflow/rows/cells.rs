//! From a cell to a parameter's value, undoing what spreadsheets do to ids and dates, or naming it.

use std::sync::LazyLock;

use chrono::NaiveDate;
use regex::Regex;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::amounts::{Marks, without_zero_fraction};
use super::sheets::Line;
use crate::workflow::template::format;
use crate::workflow::validation::Declared;
use crate::workflow::{Parameter, ParameterType};

/// Excel keeps this many digits of a number, and makes zeros of the rest.
const EXACT_DIGITS: usize = 15;
const ZIP_DIGITS: usize = 5;
/// The lowest ZIP code, 00501, has two.
const MOST_LOST_ZEROS: usize = 2;

static SCIENTIFIC: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\d([.,]\d+)?E\+\d\d$").unwrap());

pub struct Cell {
    pub text: String,
    pub stored: Stored,
}

/// What the file knows about a cell beyond its text.
pub enum Stored {
    Text,
    Number,
    Date(NaiveDate),
    /// A program wrote it, and meant it as it is.
    Json(Box<Value>),
    /// A formula that failed, such as `#N/A`.
    Error,
}

impl Cell {
    pub fn text(text: &str) -> Self {
        let text =
            text.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}'));
        // Two ways in which people keep Excel from taking an id for a number.
        let guarded = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
        let guarded = guarded.or(text.strip_prefix('\'').filter(|rest| is_digits(rest)));
        // A no-break space or a decomposed accent looks like the plain one, and a portal's search would miss it.
        Self { text: guarded.unwrap_or(text).replace('\u{a0}', " ").nfc().collect(), stored: Stored::Text }
    }
}

/// A column that fills a parameter.
pub struct Column<'a> {
    pub index: usize,
    pub parameter: &'a Parameter,
    pattern: Option<&'a Regex>,
    /// The workflow spells a date itself, whatever spelling it is given.
    respells: bool,
    /// Whether some date of the column can only be read month first, and whether some only day first.
    month_first: bool,
    day_first: bool,
    /// For a column of amounts.
    marks: Option<Marks>,
}

impl<'a> Column<'a> {
    pub fn new(index: usize, Declared { parameter, pattern, uses }: &'a Declared, lines: &[Line]) -> Self {
        let respells =
            parameter.format.is_some() || uses.iter().all(|format| format.is_some_and(|it| it.contains('%')));
        let texts =
            lines.iter().filter_map(|line| line.cells.get(index)).filter(|cell| matches!(cell.stored, Stored::Text));
        let only = |day_first| {
            let reads = |text: &str, day_first| format::parse_date(text, day_first).is_some();
            parameter.kind == ParameterType::Date
                && texts.clone().any(|cell| reads(&cell.text, day_first) && !reads(&cell.text, !day_first))
        };
        let is_amount = matches!(parameter.kind, ParameterType::Number | ParameterType::Integer);
        let marks = is_amount.then(|| Marks::of(texts.clone().map(|cell| cell.text.as_str())));
        Self {
            index,
            parameter,
            pattern: pattern.as_ref(),
            respells,
            month_first: only(false),
            day_first: only(true),
            marks,
        }
    }

    /// The error completes "`name` ...".
    pub fn value(&self, cell: &Cell) -> Result<Value, String> {
        let text = cell.text.as_str();
        let value = match &cell.stored {
            Stored::Json(value) => return Ok(Value::clone(value)),
            Stored::Error => return Err(format!("holds the spreadsheet error {text}")),
            Stored::Date(date) if self.respells || self.pattern.is_some() => self.spell(*date),
            Stored::Date(_) => text.to_owned(),
            _ if self.parameter.kind == ParameterType::List => {
                return Ok(text.split([';', '\n']).map(str::trim).filter(|item| !item.is_empty()).collect());
            }
            _ if self.parameter.kind == ParameterType::Date => self.date(text)?,
            Stored::Number
                if is_digits(text)
                    && text.len() > EXACT_DIGITS
                    && text[EXACT_DIGITS..].bytes().all(|digit| digit == b'0') =>
            {
                return Err(format!(
                    "was stored as a number, which keeps only {EXACT_DIGITS} digits; format the column as text"
                ));
            }
            Stored::Text if SCIENTIFIC.is_match(text) && self.marks.is_none() => {
                return Err(format!("was saved as {text}, which has lost digits; format the column as text"));
            }
            // Without the currency sign and the separators that a cell's format added.
            Stored::Text if let Some(marks) = &self.marks => {
                marks.read(text)?.filter(|plain| self.fits(plain)).unwrap_or(text.to_owned())
            }
            // A number cannot have had its zeros. In a text, they may as well never have been there.
            Stored::Number => self.with_lost_zeros(text).unwrap_or(text.to_owned()),
            Stored::Text => match self.with_lost_zeros(text) {
                Some(_) => {
                    return Err(
                        "is too short, as if it had lost its leading zeros; format the column as text".to_owned()
                    );
                }
                None => text.to_owned(),
            },
        };
        Ok(if self.parameter.kind == ParameterType::Integer { without_zero_fraction(&value) } else { &value }.into())
    }

    fn fits(&self, text: &str) -> bool {
        self.pattern.is_none_or(|pattern| pattern.is_match(text))
    }

    fn with_lost_zeros(&self, text: &str) -> Option<String> {
        let fits = |text: &str| match &self.pattern {
            Some(pattern) => pattern.is_match(text),
            None => {
                !self.parameter.name.split('_').any(|word| matches!(word, "zip" | "zipcode"))
                    || text.len() >= ZIP_DIGITS
            }
        };
        let padded = (1..=MOST_LOST_ZEROS).map(|zeros| "0".repeat(zeros) + text);
        padded.filter(|_| is_digits(text) && !fits(text)).find(|padded| fits(padded))
    }

    /// The column's other dates say how to read one such as 03/04/1990.
    fn date(&self, text: &str) -> Result<String, String> {
        let readings = format::date_readings(text);
        let date = match (readings.as_slice(), self.month_first, self.day_first) {
            _ if !self.respells && self.fits(text) => None,
            ([_, _], true, true) => {
                return Err("can be read day first or month first, and its column has both; write dates as YYYY-MM-DD"
                    .to_owned());
            }
            ([(_, only)], ..) | ([(_, only), _], true, false) | ([_, (_, only)], false, true) => Some(*only),
            _ => None,
        };
        Ok(date.map_or(text.to_owned(), |date| self.spell(date)))
    }

    fn spell(&self, date: NaiveDate) -> String {
        let standard = date.to_string();
        if self.parameter.format.is_some() || self.fits(&standard) {
            return standard;
        }
        format::spellings(&standard).into_iter().map(|(_, text)| text).find(|text| self.fits(text)).unwrap_or(standard)
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
