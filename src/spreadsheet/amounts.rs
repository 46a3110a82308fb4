//! Numbers as the spreadsheets of different countries, and accountants, write them.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::workflow::template::format;

/// A currency sign with the padding of an accounting format, before a bracket, a minus or the digits.
static LEADING_SIGN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^(-?)\p{Sc} *").unwrap());
/// How an accounting format shows zero.
static NIL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^(\p{Sc} *-|- *\p{Sc})$").unwrap());
static LEADING_FRACTION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^(-?)([.,][0-9])").unwrap());
/// Thousands that spaces or apostrophes set apart.
static SPACED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[-+]?[1-9][0-9]{0,2}([ '’][0-9]{3})+([.,][0-9]+)? ?[\p{Sc}%]?$").unwrap());
/// Money whose sign and separator are at home together, as in `$1,250` and `1.250 €`.
static THOUSANDS_OF_MONEY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[$£¥₹][ (-]*[0-9]+,[0-9]{3}|[0-9]\.[0-9]{3} ?€").unwrap());
static CLEAR_AMOUNT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\p{Sc}|,[0-9]{3}\.|\.[0-9]{3},").unwrap());

/// The decimal marks that some amounts show, which say how to read one such as `1,250`.
#[derive(Default, Clone, Copy, PartialEq, Eq)]
pub struct Marks {
    point: bool,
    comma: bool,
}

impl Marks {
    pub fn of<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        texts.map(readings).fold(Self::default(), |marks, readings| match readings {
            (Some(_), None) => Self { point: true, ..marks },
            (None, Some(_)) => Self { comma: true, ..marks },
            _ => marks,
        })
    }

    /// The plain number, if the text is one. `is_whole` says that it has no fraction. The error completes "`name` ...".
    pub fn read(self, text: &str, is_whole: bool) -> Result<Option<String>, String> {
        let (by_point, by_comma) = match readings(text) {
            (Some(by_point), Some(by_comma)) if by_point != by_comma => (by_point, by_comma),
            (by_point, by_comma) => return Ok(by_point.or(by_comma)),
        };
        let (thousands, fraction) = if text.contains(',') { (&by_point, &by_comma) } else { (&by_comma, &by_point) };
        let is_thousands =
            THOUSANDS_OF_MONEY.is_match(text) || is_whole && without_zero_fraction(fraction).contains('.');
        let cause = match (self.point, self.comma) {
            (true, false) => return Ok(Some(by_point)),
            (false, true) => return Ok(Some(by_comma)),
            (false, false) if is_thousands => return Ok(Some(thousands.clone())),
            (false, false) => "no other amount in the file shows which",
            (true, true) => "the file has both",
        };
        Err(format!(
            "can be read with a decimal point or a decimal comma, and {cause}; write it with no separator for \
             thousands, or with other than three decimals"
        ))
    }
}

/// Whether its one mark may set off thousands or decimals.
pub fn is_ambiguous(text: &str) -> bool {
    matches!(readings(text), (Some(by_point), Some(by_comma)) if by_point != by_comma)
}

/// Whether it has a currency sign or both marks, as no version, time or list has.
pub fn is_clearly_an_amount(text: &str) -> bool {
    CLEAR_AMOUNT.is_match(text)
}

/// With a decimal point, and with a decimal comma.
fn readings(text: &str) -> (Option<String>, Option<String>) {
    let text: String = text.nfkc().map(|letter| if letter == '−' { '-' } else { letter }).collect();
    if NIL.is_match(&text) {
        return (Some("0".to_owned()), Some("0".to_owned()));
    }
    let text = LEADING_SIGN.replace(&text, "$1").into_owned();
    let owed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).or(text.strip_suffix('-'));
    let text = owed.map_or(text.clone(), |amount| format!("-{}", amount.trim()));
    let text = if SPACED.is_match(&text) { text.replace([' ', '\'', '’'], "") } else { text };
    let text = LEADING_FRACTION.replace(&text, "${1}0$2");
    let swap = |letter| match letter {
        ',' => '.',
        '.' => ',',
        other => other,
    };
    // No group of thousands starts with a zero.
    let read = |text: &str| format::number(text).filter(|_| !text.trim_start_matches(['-', '+']).starts_with("0,"));
    // A small debt is rounded to `(0.00)`.
    let read =
        |text: &str| read(text).map(|plain| if plain.parse() == Ok(0.0) { plain.replace('-', "") } else { plain });
    (read(&text), read(&text.chars().map(swap).collect::<String>()))
}

/// The plain number that a workbook's cell shows. Its value says which mark is the decimal one, in any language.
/// The error completes "`name` ...".
pub fn shown_amount(text: &str, value: f64) -> Result<String, String> {
    let other = || "is not shown as a plain amount; give it a format such as 0.00".to_owned();
    let is_digit = |letter: char| letter.is_ascii_digit();
    let (Some(first), Some(last)) = (text.find(is_digit), text.rfind(is_digit)) else {
        return if value == 0.0 && text.contains(['-', '–']) { Ok("0".to_owned()) } else { Err(other()) };
    };
    let (before, figure, after) = (&text[..first], &text[first..=last], &text[last + 1..]);
    if !figure.chars().all(|letter| is_digit(letter) || letter.is_whitespace() || ".,'’".contains(letter)) {
        return Err(other());
    }
    let digits = format::plain(figure);
    let decimals = figure.rfind(['.', ',']).map(|mark| format::plain(&figure[mark..]).len());
    // How many of the digits may be decimals: those after the last mark, all as in `.5`, or none as in `1,250`.
    let all = before.ends_with(['.', ',']).then_some(digits.len());
    let none = matches!(decimals, None | Some(3)).then_some(0);
    let scales: &[f64] = if text.contains('%') { &[100.0, 1.0] } else { &[1.0] };
    let reading = |places: usize| {
        let plain = match digits.split_at(digits.len() - places) {
            (whole, "") => whole.to_owned(),
            (whole, fraction) => format!("{whole:0>1}.{fraction}"),
        };
        let number: f64 = plain.parse().ok()?;
        let rounding = 0.5 * 0.1_f64.powf(places as f64) + number * 1e-14;
        scales.iter().any(|scale| (number - value.abs() * scale).abs() <= rounding).then_some((plain, number))
    };
    let (plain, number) = [decimals, all, none].into_iter().flatten().find_map(reading).ok_or_else(other)?;
    let is_owed = before.contains(['-', '−', '(']) || after.trim_start().starts_with(['-', '−']);
    match (is_owed, value < 0.0) {
        _ if number == 0.0 => Ok(plain),
        (false, false) => Ok(plain),
        (true, true) => Ok(format!("-{plain}")),
        _ => Err("has a format that hides its sign; give it one that shows a minus or brackets".to_owned()),
    }
}

/// `3.0`, as programs write a whole number in a column that has gaps.
pub fn without_zero_fraction(number: &str) -> &str {
    number.split_once('.').filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0')).map_or(number, |it| it.0)
}
