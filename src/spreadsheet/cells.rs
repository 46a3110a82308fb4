//! From a cell to a parameter's value, undoing what spreadsheets do to ids and dates, or naming it.

use std::sync::LazyLock;

use chrono::NaiveDate;
use regex::Regex;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::amounts::{Marks, is_ambiguous, shown_amount, without_zero_fraction};
use super::spelling::{FileSpelling, Orders, written_text};
use crate::workflow::template::format;
use crate::workflow::validation::Declared;
use crate::workflow::{Parameter, ParameterType};

/// Excel keeps this many digits of a number, and makes zeros of the rest.
const EXACT_DIGITS: usize = 15;
const ZIP_DIGITS: usize = 5;
/// The lowest ZIP code, 00501, has two.
const MOST_LOST_ZEROS: usize = 2;

static SCIENTIFIC: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\d([.,]\d+)?E\+\d{2,3}$").unwrap());
/// What a failed formula leaves in a CSV export.
static ERROR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(#(N/A|NAME\?|(DIV/0|VALUE|REF|NUM|NULL|SPILL|CALC)!)|Err:5\d\d)$").unwrap());

#[derive(Default, Clone)]
pub struct Cell {
    pub text: String,
    pub stored: Stored,
}

/// What the file knows about a cell beyond its text.
#[derive(Default, Clone)]
pub enum Stored {
    #[default]
    Text,
    /// The text is its plain digits.
    Number,
    /// The text is what a format makes of this number, such as `$21.49`.
    Formatted(f64),
    Date(NaiveDate),
    /// A program wrote it, and meant it as it is.
    Json(Box<Value>),
    /// A formula that failed, such as `#N/A`.
    Error,
    /// A formula that was saved without its result.
    Uncalculated,
    /// What its format shows is not known. The text is the bare value.
    Unshown,
}

impl Cell {
    pub fn text(text: &str) -> Self {
        let text = trim(text);
        // Two ways in which people keep Excel from taking an id for a number.
        let guarded = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).map(trim);
        let guarded = guarded.or(text.strip_prefix('\'').filter(|rest| is_digits(rest)));
        let stored = if ERROR.is_match(text) { Stored::Error } else { Stored::Text };
        // A no-break space or a decomposed accent looks like the plain one, and a portal's search would miss it.
        let text = match guarded.unwrap_or(text) {
            text if text.is_ascii() => text.to_owned(),
            text => text.replace('\u{a0}', " ").nfc().collect(),
        };
        Self { text, stored }
    }

    /// Fails if the cell has no value to give. The error completes "`name` ...".
    pub fn check(&self) -> Result<(), String> {
        let digits = self.text.trim_start_matches('-');
        Err(match self.stored {
            Stored::Error => format!("holds the spreadsheet error {}", self.text),
            Stored::Uncalculated => {
                "is a formula without a saved result; open the file in a spreadsheet program and save it".to_owned()
            }
            Stored::Unshown => "has a format that cannot be read; give it a plain one, or save as CSV".to_owned(),
            Stored::Text | Stored::Formatted(_) if SCIENTIFIC.is_match(digits) => {
                format!(
                    "was saved as {}, which has lost digits; give the column another format, such as text",
                    self.text
                )
            }
            Stored::Number
                if is_digits(digits)
                    && digits.len() > EXACT_DIGITS
                    && digits[EXACT_DIGITS..].bytes().all(|digit| digit == b'0') =>
            {
                format!("was stored as a number, which keeps only {EXACT_DIGITS} digits; format the column as text")
            }
            _ => return Ok(()),
        })
    }
}

/// Without the spaces and the unseen marks that come along with a pasted value.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|letter: char| {
        letter.is_whitespace()
            || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
    })
}

fn trim_json(value: &Value) -> Value {
    match value {
        Value::String(text) => trim(text).into(),
        Value::Array(items) => items.iter().map(trim_json).collect(),
        other => other.clone(),
    }
}

/// A column that fills a parameter.
pub struct Column<'a> {
    pub index: usize,
    pub parameter: &'a Parameter,
    pattern: Option<&'a Regex>,
    /// The workflow spells a date itself, whatever spelling it is given.
    respells: bool,
    /// The workflow makes a plain number of a text itself, and would take any point for the decimal mark.
    strips_amount: bool,
    /// Those of the column's own cells, or else of the file's.
    orders: Orders,
    marks: Marks,
}

impl<'a> Column<'a> {
    pub fn new(index: usize, Declared { parameter, pattern, uses, .. }: &'a Declared, file: &FileSpelling) -> Self {
        let is_date = parameter.kind == ParameterType::Date;
        let spelled_in_slots = uses.iter().all(|format| format.is_some_and(|it| it.contains('%')));
        let respells = parameter.format.is_some() || spelled_in_slots && (is_date || !uses.is_empty());
        let mut formats = uses.iter().flatten().copied().chain(parameter.format.as_deref());
        let strips_amount = formats.any(|format| format.split('|').any(|step| step.trim() == "number"));
        let texts = || file.lines.iter().filter_map(|line| written_text(line.cells.get(index)?));
        let mut orders = if is_date { Orders::of(texts()) } else { Orders::default() };
        if is_date && orders == Orders::default() && texts().any(|text| format::date_readings(text).len() > 1) {
            orders = file.orders();
        }
        let reads_amounts = strips_amount || is_number(parameter);
        let mut marks = if reads_amounts { Marks::of(texts()) } else { Marks::default() };
        if reads_amounts && marks == Marks::default() && texts().any(is_ambiguous) {
            marks = file.marks();
        }
        Self { index, parameter, pattern: pattern.as_ref(), respells, strips_amount, orders, marks }
    }

    /// The error completes "`name` ...".
    pub fn value(&self, cell: &Cell) -> Result<Value, String> {
        cell.check()?;
        let text = cell.text.as_str();
        let value = match &cell.stored {
            Stored::Json(value) if self.parameter.secret => return Ok(Value::clone(value)),
            Stored::Json(value) => return Ok(trim_json(value)),
            Stored::Date(date) if self.takes_as_shown(text, *date) => text.to_owned(),
            Stored::Date(date) => self.spell(*date),
            _ if self.parameter.kind == ParameterType::Boolean => text.to_lowercase(),
            _ if self.parameter.kind == ParameterType::List => {
                return Ok(text.split([';', '\n']).map(trim).filter(|item| !item.is_empty()).collect());
            }
            _ if self.parameter.kind == ParameterType::Date => self.date(text)?,
            // Without the currency sign and the separators that a cell's format added.
            Stored::Text if is_number(self.parameter) => {
                let is_whole = self.parameter.kind == ParameterType::Integer;
                self.marks.read(text, is_whole)?.filter(|plain| self.fits(plain)).unwrap_or(text.to_owned())
            }
            Stored::Text if self.strips_amount && is_ambiguous(text) => {
                let plain = self.marks.read(text, false)?;
                plain.filter(|plain| format::number(text).as_ref() != Some(plain)).unwrap_or(text.to_owned())
            }
            Stored::Formatted(value) if is_number(self.parameter) || self.strips_amount => {
                let plain = shown_amount(text, *value)?;
                let wants_text = !is_number(self.parameter) || !self.fits(&plain);
                if wants_text && format::number(text).as_ref() == Some(&plain) { text.to_owned() } else { plain }
            }
            // A number cannot have had its zeros. In a text, they may as well never have been there.
            Stored::Number | Stored::Formatted(_) => self.with_lost_zeros(text).unwrap_or(text.to_owned()),
            _ => match self.with_lost_zeros(text) {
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

    /// Whether a workbook's date goes on in the sheet's own spelling.
    fn takes_as_shown(&self, text: &str, date: NaiveDate) -> bool {
        let names_it = || format::date_readings(text).iter().any(|(_, reading)| *reading == date);
        match self.parameter.kind {
            _ if self.respells => false,
            ParameterType::Date => self.pattern.is_none() && names_it(),
            _ => self.fits(text),
        }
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

    /// Other dates say how to read one such as 03/04/1990. The workflow's own order is the portal's, and says nothing
    /// about the file's.
    fn date(&self, text: &str) -> Result<String, String> {
        let readings = format::date_readings(text);
        let date = match (readings.as_slice(), self.orders.month_first, self.orders.day_first) {
            _ if !self.respells && self.fits(text) => None,
            ([_, _], month_first, day_first) if month_first == day_first => {
                let cause = if day_first { "the file has both" } else { "no other date in the file shows which" };
                return Err(format!("can be read day first or month first, and {cause}; write dates as YYYY-MM-DD"));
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

fn is_number(parameter: &Parameter) -> bool {
    matches!(parameter.kind, ParameterType::Number | ParameterType::Integer)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
