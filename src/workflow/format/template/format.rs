//! The formats of `{{name|format}}`: other spellings of one value. Several are chained with `|`.

use std::fmt::Write;
use std::sync::LazyLock;

use chrono::format::{Item, StrftimeItems};
use chrono::{Locale, NaiveDate, NaiveTime};
use regex::Regex;

use super::months;

/// The length of a list.
pub const COUNT: &str = "count";
/// A place in digits: `2nd` and `second` give `2`.
pub const ORDINAL: &str = "ordinal";
/// Reads `03/04/1990` as 3 April for the date format that follows it.
pub const DAY_FIRST: &str = "day_first";
/// `1234.5` gives `1234,5`.
pub const DECIMAL_COMMA: &str = "decimal_comma";
const DECIMAL_POINT: &str = "decimal_point";

/// Most likely first, since one demonstration may fit several.
const DATE_FORMATS: &[&str] = &[
    "%Y-%m-%d",
    "%m/%d/%Y",
    "%-m/%-d/%Y",
    "%m%d%Y",
    "%m-%d-%Y",
    "%d.%m.%Y",
    "%-d.%-m.%Y",
    "%d/%m/%Y",
    "%-d/%-m/%Y",
    "%d-%m-%Y",
    "%d%m%Y",
    "%Y%m%d",
    "%Y/%m/%d",
    "%m/%d/%y",
    "%-m/%-d/%y",
    "%d/%m/%y",
    "%m%d%y",
    "%B %-d, %Y",
    "%b %-d, %Y",
    "%b. %-d, %Y",
    "%B %d, %Y",
    "%b %d, %Y",
    "%-d %B %Y",
    "%-d %b %Y",
    "%d %B %Y",
    "%d %b %Y",
    "%d-%b-%Y",
    "%B %Y",
    "%b %Y",
    "%Y-%m",
    "%m/%Y",
    "%m/%y",
    "%d.%m.%y",
    "%Y年%-m月%-d日",
    "%Y年%m月%d日",
    "%Y年%-m月",
];
const TIME_FORMATS: &[&str] = &["%H:%M", "%-I:%M %p", "%I:%M %p", "%H:%M:%S", "%-H:%M", "%H%M", "%-I:%M", "%I:%M"];
const MASKS: &[&str] = &[
    "#####-####",
    "###-##-####",
    "(###) ###-####",
    "###-###-####",
    "###.###.####",
    "####-###-####",
    "#### #### #### ####",
    "####-####-####-####",
];

/// The error completes "parameter `name` ...".
pub fn apply(format: &str, value: &str) -> Result<String, String> {
    let (mut day_first, mut locale) = (false, Locale::POSIX);
    let mut text = value.to_owned();
    for step in format.split('|').map(str::trim) {
        text = match step {
            DAY_FIRST => {
                day_first = true;
                continue;
            }
            _ if let Some(chosen) = months::locale(step) => {
                locale = chosen;
                continue;
            }
            DECIMAL_COMMA => decimal(&text)?.replace('.', ","),
            DECIMAL_POINT => decimal(&text)?,
            "upper" => text.to_uppercase(),
            "lower" => text.to_lowercase(),
            "last_first" => {
                text.trim().rsplit_once(' ').map_or(text.clone(), |(first, last)| format!("{last}, {first}"))
            }
            "plain" => plain(&text),
            ORDINAL => ordinal(&text).ok_or("must be a place, such as 2, 2nd or second")?.to_string(),
            "number" => number(&text).ok_or("must be a number")?,
            _ if step.contains('%') => moment(step, &text, day_first, locale)?,
            _ if step.contains('#') => masked(step, &text)?,
            _ => {
                let (first, last) = span(step).ok_or_else(|| format!("has the unknown format `{step}`"))?;
                let part: String = plain(&text).chars().skip(first - 1).take(last + 1 - first).collect();
                let complete = part.chars().count() == last + 1 - first;
                complete.then_some(part).ok_or_else(|| format!("must have at least {last} letters or digits"))?
            }
        };
    }
    Ok(text)
}

/// As [`apply`], but a date that is laid out in the format already stays as it is, whichever of day and month is first.
pub fn respell(format: &str, value: &str) -> Result<String, String> {
    let layout = format.trim_start_matches("day_first|");
    let is_laid_out = date_readings(value).iter().any(|(_, date)| {
        let swapped = layout.replace('d', "\0").replace('m', "d").replace('\0', "m");
        apply(&swapped, &date.to_string()).is_ok_and(|spelled| spelled == value)
    });
    if is_laid_out && !layout.starts_with("%Y") { Ok(value.to_owned()) } else { apply(format, value) }
}

/// The format that a date or a time is written in.
pub fn of(value: &str, day_first: bool) -> Option<String> {
    let formats =
        DATE_FORMATS.iter().chain(TIME_FORMATS).map(|form| match form.starts_with("%d") || form.starts_with("%-d") {
            true => format!("{DAY_FIRST}|{form}"),
            false => (*form).to_owned(),
        });
    let fitting =
        formats.chain(foreign_formats()).filter(|format| apply(format, value).is_ok_and(|spelled| spelled == value));
    fitting.min_by_key(|format| format.starts_with(DAY_FIRST) != day_first)
}

fn foreign_formats() -> impl Iterator<Item = String> {
    months::LANGUAGES.iter().flat_map(|(code, _, forms)| forms.iter().map(move |form| format!("{code}|{form}")))
}

pub fn is_known(format: &str) -> bool {
    let is_step = |step: &str| match step {
        DAY_FIRST | ORDINAL | "upper" | "lower" | "last_first" | "plain" | "number" | DECIMAL_COMMA | DECIMAL_POINT => {
            true
        }
        _ if step.contains('%') => StrftimeItems::new(step).all(|item| item != Item::Error),
        _ => step.contains('#') || span(step).is_some() || months::locale(step).is_some(),
    };
    format == COUNT || format.split('|').map(str::trim).all(is_step)
}

/// The usual other spellings of a whole value, each as its format and its text, most likely first.
pub fn spellings(value: &str) -> Vec<(String, String)> {
    if value.len() > 40 {
        return Vec::new();
    }
    if !value.contains(|letter: char| letter.is_ascii_digit()) {
        let may_be_a_name = (1..=2).contains(&value.matches(' ').count()) && !value.contains(',');
        if may_be_a_name && let Ok(text) = apply("last_first", value) {
            return vec![("last_first".to_owned(), text)];
        }
        return Vec::new();
    }
    let mut spellings = Vec::new();
    for (prefix, date) in date_readings(value) {
        spellings.extend(DATE_FORMATS.iter().map(|form| (format!("{prefix}{form}"), date.format(form).to_string())));
        for (code, locale, forms) in months::LANGUAGES {
            let spelled =
                |form: &&str| (format!("{prefix}{code}|{form}"), date.format_localized(form, locale).to_string());
            spellings.extend(forms.iter().map(spelled));
        }
    }
    if let Some(time) = parse_time(value) {
        spellings.extend(TIME_FORMATS.iter().map(|form| ((*form).to_owned(), time.format(form).to_string())));
    }
    if spellings.is_empty() {
        let others = ["number", "plain", DECIMAL_COMMA, DECIMAL_POINT].into_iter().chain(MASKS.iter().copied());
        spellings.extend(others.filter_map(|form| Some((form.to_owned(), apply(form, value).ok()?))));
    }
    spellings.retain(|(_, text)| text != value);
    spellings
}

/// Each date that the text may mean, with the prefix that makes a format read it so.
pub fn date_readings(text: &str) -> Vec<(&'static str, NaiveDate)> {
    let month_first = parse_date(text, false);
    let day_first = parse_date(text, true).filter(|date| Some(*date) != month_first);
    month_first.map(|date| ("", date)).into_iter().chain(day_first.map(|date| ("day_first|", date))).collect()
}

pub fn parse_date(text: &str, day_first: bool) -> Option<NaiveDate> {
    static SUFFIX: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)([0-9])(st|nd|rd|th|er)\b").expect("a valid expression"));
    let text = text.trim();
    if !(8..=36).contains(&text.len()) {
        return None;
    }
    let spaced = match text.bytes().all(|byte| byte.is_ascii_digit()) {
        true if text.len() != 8 => return None,
        true if text.starts_with("19") && !day_first || parse_year(&text[4..]).is_none() => {
            format!("{} {} {}", &text[..4], &text[4..6], &text[6..])
        }
        true => format!("{} {} {}", &text[..2], &text[2..4], &text[4..]),
        false => SUFFIX.replace(text, "$1").replace(['/', '-', '.', ',', '年', '月', '日'], " "),
    };
    let parts: Vec<_> = spaced.split_whitespace().filter(|part| *part != "de").collect();
    let &[first, second, third] = parts.as_slice() else { return None };
    let is_name = |part: &str| part.starts_with(char::is_alphabetic);
    let (year, month, day) = match parse_year(first) {
        Some(year) => (year, second, third),
        None if is_name(second) || !is_name(first) && (day_first || text.matches('.').count() == 2) => {
            (parse_year(third)?, second, first)
        }
        None => (parse_year(third)?, first, second),
    };
    NaiveDate::from_ymd_opt(year, month.parse().ok().or_else(|| months::number(month))?, day.parse().ok()?)
}

fn parse_year(text: &str) -> Option<i32> {
    text.parse().ok().filter(|year| (1800..2200).contains(year))
}

pub fn parse_time(text: &str) -> Option<NaiveTime> {
    let mut compact = text.replace([' ', '.', '\u{202f}'], "").to_uppercase();
    if !compact.contains(':') && compact.len() <= 4 {
        compact = compact.replace("AM", ":00AM").replace("PM", ":00PM");
    }
    ["%H:%M", "%H:%M:%S", "%I:%M%p", "%I:%M:%S%p"]
        .iter()
        .find_map(|form| NaiveTime::parse_from_str(&compact, form).ok())
}

pub fn ordinal(text: &str) -> Option<usize> {
    let text = text.trim().to_lowercase();
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(&text);
    let words = "first second third fourth fifth sixth seventh eighth ninth tenth";
    digits.parse().ok().filter(|place| *place > 0).or_else(|| Some(words.split(' ').position(|word| word == text)? + 1))
}

/// Letters and digits only.
pub fn plain(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// An amount without its currency sign and thousands separators.
pub fn number(text: &str) -> Option<String> {
    static AMOUNT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^[-+]?\p{Sc}? ?([0-9]{1,3}(,[0-9]{3})+|[0-9]+)(\.[0-9]+)? ?[\p{Sc}%]?$")
            .expect("a valid expression")
    });
    let digits = || text.chars().filter(|letter| matches!(letter, '0'..='9' | '.' | '-')).collect();
    AMOUNT.is_match(text.trim()).then(digits)
}

/// Whether it is an amount that only a decimal comma explains.
pub fn has_decimal_comma(text: &str) -> bool {
    text.contains(',') && number(text).is_none() && decimal(text).is_ok()
}

/// Turns an amount with a decimal comma into one with a decimal point, and the reverse.
pub fn swap_separators(amount: &str) -> String {
    amount.replace('.', "\0").replace(',', ".").replace('\0', ",")
}

/// An amount in either convention, with a decimal point and no groups.
fn decimal(text: &str) -> Result<String, String> {
    let swapped = swap_separators(text);
    match (number(text), number(&swapped)) {
        (Some(one), Some(other)) if one != other => Err(format!(
            "may mean {one} or {other}; write it with no separator for thousands, or with other than three decimals"
        )),
        (one, other) => one.or(other).ok_or_else(|| "must be a number".to_owned()),
    }
}

fn moment(format: &str, text: &str, day_first: bool, locale: Locale) -> Result<String, String> {
    let mut spelled = String::new();
    let written = match (parse_date(text, day_first), parse_time(text)) {
        (Some(date), _) => write!(spelled, "{}", date.format_localized(format, locale)),
        (_, Some(time)) => write!(spelled, "{}", time.format(format)),
        _ => Err(std::fmt::Error),
    };
    written.map(|()| spelled).map_err(|_| match day_first {
        _ if format.contains(['H', 'I', 'M', 'p']) => "must be a time, such as 15:15 or 3:15 PM".to_owned(),
        true => "must be a date, as YYYY-MM-DD or DD/MM/YYYY".to_owned(),
        false => "must be a date, as YYYY-MM-DD or MM/DD/YYYY".to_owned(),
    })
}

fn masked(mask: &str, text: &str) -> Result<String, String> {
    let (characters, wanted) = (plain(text), mask.matches('#').count());
    if characters.chars().count() != wanted {
        return Err(format!("must have {wanted} letters or digits"));
    }
    let mut characters = characters.chars();
    Ok(mask.chars().filter_map(|mark| if mark == '#' { characters.next() } else { Some(mark) }).collect())
}

/// `4-5`: the fourth to the fifth letter or digit.
fn span(step: &str) -> Option<(usize, usize)> {
    let (first, last) = step.split_once('-')?;
    let (first, last) = (first.parse::<u16>().ok()?, last.parse::<u16>().ok()?);
    (1 <= first && first <= last).then_some((first.into(), last.into()))
}
