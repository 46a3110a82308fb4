//! What Excel's number formats show of a value. `ssfmt` parses them, and writes dates and fractions.

use std::collections::HashMap;
use std::sync::LazyLock;

use chrono::{NaiveDate, NaiveDateTime, TimeDelta};
use regex::{Captures, Regex};
use ssfmt::ast::{Condition, DatePart, ElapsedPart, FormatPart};
use ssfmt::{DateSystem, FormatOptions, NumberFormat, Section};

use super::{digits, number_cell};
use crate::error::Result;
use crate::spreadsheet::cells::{Cell, Stored};
use crate::spreadsheet::too_large;

/// Excel's own bound.
const LONGEST_FORMAT: usize = 255;
/// Excel allows about 250.
const MAX_FORMATS: usize = 2000;
/// Every cell pays for each part of its format.
const MOST_PARTS: usize = 64;
/// The parser loses a `General` that follows a literal, so it gets this literal in its place.
const GENERAL: &str = "\u{e000}";
const DAY_SECONDS: f64 = 86_400.0;
/// The year 10000.
const LAST_DAY: f64 = 2_958_466.0;

/// Other numerals or another calendar. In a long language code, 00 and 01 stand for the usual ones.
static FOREIGN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)\[(dbnum|natnum|~)|\[\$[^\]-]*-([0-9a-f]{5,8})\]").unwrap());
/// Outside quotes and brackets: `General`, the letters of eras and other calendars, and one that no format has.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let passed = r#""[^"]*"|[\\_*].|\[[^\]]*\]|e[-+]"#;
    Regex::new(&format!("(?i){passed}|(?<general>general)|(?<foreign>[beg]|aaa)|(?<unknown>n)")).unwrap()
});
/// The language in which a format names months and days.
static LANGUAGE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\[\$-([^\]]+)\]").unwrap());

/// The formats that a file may use without spelling them out. Those that depend on the country are the US ones.
pub fn built_in(id: u32) -> Option<&'static str> {
    match id {
        5 | 6 => Some("$#,##0;($#,##0)"),
        7 | 8 => Some("$#,##0.00;($#,##0.00)"),
        14 => Some("m/d/yyyy"),
        22 => Some("m/d/yyyy h:mm"),
        // East Asian dates, which each of those countries spells in its own way.
        27..=31 | 36 | 50..=54 | 57 | 58 => Some("yyyy-mm-dd"),
        41 => Some(r#"#,##0;(#,##0);"-""#),
        42 => Some(r#"$#,##0;$(#,##0);$"-""#),
        43 => Some(r#"#,##0.00;(#,##0.00);"-""#),
        44 => Some(r#"$#,##0.00;$(#,##0.00);$"-""#),
        47 => Some("mm:ss.0"),
        _ => ssfmt::format_code_from_id(id),
    }
}

/// A workbook's formats by their codes, each parsed once. A code of `None` is one that is not known.
pub struct Formats {
    parsed: HashMap<String, Option<Format>>,
    options: FormatOptions,
}

impl Formats {
    pub fn new(from_1904: bool) -> Self {
        let date_system = if from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
        Self { parsed: HashMap::new(), options: FormatOptions { date_system, ..FormatOptions::default() } }
    }

    pub fn number(&mut self, value: f64, code: Option<&str>) -> Result<Cell> {
        if !value.is_finite() {
            return Ok(Cell::text("#NUM!"));
        }
        let format = parsed(&mut self.parsed, code)?;
        let cell = format.and_then(|format| format.number(value, &self.options));
        Ok(cell.unwrap_or_else(|| Cell { text: digits::plain(value), stored: Stored::Unshown }))
    }

    /// A date that the file gives by the calendar, and not as a count of days.
    pub fn moment(&mut self, moment: NaiveDateTime, code: Option<&str>) -> Result<Cell> {
        let is_date = parsed(&mut self.parsed, code)?.is_some_and(|format| format.numbers[0].has_date_parts());
        let days = (moment - NaiveDateTime::from(epoch(&self.options))).as_seconds_f64() / DAY_SECONDS;
        if is_date && days >= 61.0 { self.number(days, code) } else { Ok(standard_date(moment)) }
    }

    /// A format such as `"No. "@` adds to a text.
    pub fn text(&mut self, text: &str, code: Option<&str>) -> Result<Cell> {
        let format = parsed(&mut self.parsed, code.filter(|code| code.contains('@') && !text.is_empty()))?;
        Ok(match format.map(|format| &format.around_text) {
            Some((before, after)) => Cell::text(&format!("{before}{text}{after}")),
            None => Cell::text(text),
        })
    }
}

fn parsed<'a>(known: &'a mut HashMap<String, Option<Format>>, code: Option<&str>) -> Result<Option<&'a Format>> {
    let Some(code) = code.filter(|code| code.len() <= LONGEST_FORMAT) else { return Ok(None) };
    if !known.contains_key(code) {
        if known.len() == MAX_FORMATS {
            return Err(too_large(format!("{MAX_FORMATS} number formats")));
        }
        known.insert(code.to_owned(), Format::parse(code));
    }
    Ok(known[code].as_ref())
}

struct Format {
    /// One to three sections: without conditions, for positive numbers, negative ones and zero.
    numbers: Vec<Section>,
    around_text: (String, String),
    is_foreign: bool,
    is_english: bool,
}

impl Format {
    fn parse(code: &str) -> Option<Self> {
        let language = LANGUAGE.captures(code).map(|found| found[1].to_lowercase());
        let (code, is_english) = match language.as_deref() {
            // These two stand for the computer's own long date and time.
            Some("f800" | "x-sysdate") => ("dddd, mmmm d, yyyy", true),
            Some("f400" | "x-systime") => ("h:mm:ss AM/PM", true),
            Some(language) => (code, language.ends_with("09") || language.starts_with("en")),
            None => (if code.is_empty() { "General" } else { code }, true),
        };
        let is_usual = |id: regex::Match| u32::from_str_radix(id.as_str(), 16).is_ok_and(|id| id & 0xFEFE_0000 == 0);
        let mut is_foreign = FOREIGN.captures_iter(code).any(|found| !found.get(2).is_some_and(is_usual));
        let mut is_known = true;
        let code = TOKEN.replace_all(code, |token: &Captures| {
            is_foreign |= token.name("foreign").is_some();
            is_known &= token.name("unknown").is_none();
            if token.name("general").is_some() { format!("\"{GENERAL}\"") } else { token[0].to_owned() }
        });
        let mut numbers = NumberFormat::parse(&code).ok().filter(|_| is_known)?.sections().to_vec();
        for section in &mut numbers {
            section.parts = section.parts.drain(..).filter_map(simplified).collect();
        }
        let has_text = numbers.len() == 4 || numbers.last()?.has_text_placeholder();
        let text = numbers.pop_if(|_| has_text);
        if numbers.is_empty() {
            numbers.push(Section { parts: vec![FormatPart::GeneralNumber], ..text.clone()? });
        }
        let parts = text.map(|section| section.parts).unwrap_or_default();
        let mut sides = parts.split(|part| *part == FormatPart::TextPlaceholder).map(|side| spell(side, ""));
        let around_text = (sides.next().flatten().unwrap_or_default(), sides.next().flatten().unwrap_or_default());
        let is_short = numbers.iter().all(|section| section.parts.len() <= MOST_PARTS);
        is_short.then_some(Self { numbers, around_text, is_foreign, is_english })
    }

    fn number(&self, value: f64, options: &FormatOptions) -> Option<Cell> {
        let (section, signed) = self.section(value)?;
        if section.has_date_parts() {
            return self.date_or_time(value, section, signed, options);
        }
        let has = |wanted: fn(&FormatPart) -> bool| section.parts.iter().any(wanted);
        let text = if self.is_foreign {
            return None;
        } else if has(|part| matches!(part, FormatPart::Fraction { .. })) {
            fraction(value.abs(), section)?
        } else if has(|part| matches!(part, FormatPart::Scientific { .. })) {
            digits::scientific(value, &section.parts)?
        } else if has(|part| matches!(part, FormatPart::Digit(_))) {
            digits::lay_out(value, &section.parts)?
        } else {
            spell(&section.parts, &digits::plain(value.abs()))?
        };
        let sign = if signed && text.contains(|digit| matches!(digit, '1'..='9')) { "-" } else { "" };
        Some(number_cell(value, &format!("{sign}{}", text.trim_start())))
    }

    /// The section for a value, and whether it gets a minus in front. One for negative numbers alone brings its own.
    fn section(&self, value: f64) -> Option<(&Section, bool)> {
        let implied = match self.numbers.len() {
            1 => [None, None],
            2 => [Some(Condition::GreaterOrEqual(0.0)), None],
            _ => [Some(Condition::GreaterThan(0.0)), Some(Condition::LessThan(0.0))],
        };
        let condition = |place: usize| self.numbers[place].condition.or(*implied.get(place)?);
        let place = (0..self.numbers.len()).find(|place| condition(*place).is_none_or(|it| it.evaluate(value)))?;
        let only_negative = match (condition(place), condition(0)) {
            (Some(Condition::LessThan(bound)), _) => bound <= 0.0,
            (Some(Condition::LessOrEqual(bound) | Condition::Equal(bound)), _) => bound < 0.0,
            (None, Some(Condition::GreaterOrEqual(bound) | Condition::GreaterThan(bound))) => {
                place == 1 && bound <= 0.0
            }
            _ => false,
        };
        Some((&self.numbers[place], value < 0.0 && !only_negative))
    }

    fn date_or_time(&self, value: f64, section: &Section, signed: bool, options: &FormatOptions) -> Option<Cell> {
        use DatePart::*;
        let dates = || {
            section.parts.iter().filter_map(|part| if let FormatPart::DatePart(it) = part { Some(it) } else { None })
        };
        let places = section.metadata.max_subsecond_precision.unwrap_or(0);
        if value.abs() >= LAST_DAY || places > 3 {
            return None;
        }
        // Rounded once, so that hours, minutes and seconds agree.
        let unit = 10_f64.powi(places.into());
        let seconds = (value.abs() * DAY_SECONDS * unit).round() / unit;
        let mut shown = section.clone();
        shown.parts.iter_mut().for_each(|part| count_elapsed(part, seconds as u64));
        let show =
            |seconds: f64| NumberFormat::from_sections(vec![shown]).try_format(seconds / DAY_SECONDS, options).ok();

        if dates().all(|part| matches!(part, Hour | Hour2 | Minute | Minute2 | Second | Second2 | SubSecond(_))) {
            let may_be_negative = section.metadata.has_elapsed_time || options.date_system == DateSystem::Date1904;
            let text = show(seconds % DAY_SECONDS).filter(|_| !self.is_foreign && (value >= 0.0 || may_be_negative))?;
            return Some(Cell::text(&format!("{}{text}", if signed && seconds > 0.0 { "-" } else { "" })));
        }
        let mut moment = NaiveDateTime::from(epoch(options)) + TimeDelta::seconds(seconds as i64);
        match (options.date_system, (seconds / DAY_SECONDS) as u32) {
            _ if value < 0.0 => return None,
            // Excel counts a 0 January and a 29 February in 1900.
            (DateSystem::Date1900, 0 | 60) => return None,
            (DateSystem::Date1900, 1..60) => moment += TimeDelta::days(1),
            _ => {}
        }
        let is_known = |part: &DatePart| match part {
            MonthAbbr | MonthFull | MonthLetter | DayAbbr | DayFull => self.is_english,
            other => *other != Year3,
        };
        let can_show = !self.is_foreign && dates().all(is_known) && seconds >= DAY_SECONDS;
        Some(match show(seconds).filter(|text| can_show && !text.is_empty()) {
            Some(text) => Cell { stored: Stored::Date(moment.date()), ..Cell::text(&text) },
            None => standard_date(moment),
        })
    }
}

/// The day from which a workbook counts.
fn epoch(options: &FormatOptions) -> NaiveDate {
    let (year, month, day) = if options.date_system == DateSystem::Date1904 { (1904, 1, 1) } else { (1899, 12, 30) };
    NaiveDate::from_ymd_opt(year, month, day).unwrap_or_default()
}

pub fn standard_date(moment: NaiveDateTime) -> Cell {
    Cell { text: moment.to_string().replace(" 00:00:00", ""), stored: Stored::Date(moment.date()) }
}

/// Whatever shows a fixed text, as a literal. Padding to the column's width is left out, as in an export.
fn simplified(part: FormatPart) -> Option<FormatPart> {
    match part {
        FormatPart::Fill(_) => None,
        FormatPart::Literal(text) | FormatPart::EscapedLiteral(text) if text == GENERAL => {
            Some(FormatPart::GeneralNumber)
        }
        FormatPart::Skip(_) => Some(FormatPart::Literal(" ".to_owned())),
        FormatPart::EscapedLiteral(text) => Some(FormatPart::Literal(text)),
        FormatPart::Locale(locale) => locale.currency.map(FormatPart::Literal),
        other => Some(other),
    }
}

/// A section of literals, which may have one place for the number.
fn spell(parts: &[FormatPart], number: &str) -> Option<String> {
    let pieces = parts.iter().map(|part| match part {
        FormatPart::Literal(text) => Some(text.as_str()),
        FormatPart::GeneralNumber | FormatPart::Fraction { .. } => Some(number),
        _ => None,
    });
    pieces.collect()
}

fn fraction(value: f64, section: &Section) -> Option<String> {
    let is_mixed =
        |part: &FormatPart| matches!(part, FormatPart::Fraction { integer_digits, .. } if !integer_digits.is_empty());
    // The library holds a numerator in 32 bits.
    if value >= 400.0 && !section.parts.iter().any(is_mixed) {
        return None;
    }
    let stripped = NumberFormat::from_sections(vec![Section { condition: None, ..section.clone() }]);
    spell(&section.parts, &stripped.try_format(value, &FormatOptions::default()).ok()?)
}

/// `[h]` counts on past a day.
fn count_elapsed(part: &mut FormatPart, seconds: u64) {
    let FormatPart::Elapsed(elapsed) = part else { return };
    let (unit, width) = match elapsed {
        ElapsedPart::Hours => (3600, 1),
        ElapsedPart::Hours2 => (3600, 2),
        ElapsedPart::Minutes => (60, 1),
        ElapsedPart::Minutes2 => (60, 2),
        ElapsedPart::Seconds => (1, 1),
        ElapsedPart::Seconds2 => (1, 2),
    };
    *part = FormatPart::Literal(format!("{:0width$}", seconds / unit));
}
