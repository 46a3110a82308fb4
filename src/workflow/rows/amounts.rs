//! Numbers as the spreadsheets of different countries, and accountants, write them.

use unicode_normalization::UnicodeNormalization;

use crate::workflow::template::format;

/// The decimal marks that a column's amounts show, which say how to read one such as `1,250`.
#[derive(Default)]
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

    /// The plain number, if the text is one. The error completes "`name` ...".
    pub fn read(&self, text: &str) -> Result<Option<String>, String> {
        match readings(text) {
            (Some(by_point), Some(by_comma)) if by_point != by_comma && self.comma => match self.point {
                true => Err("can be read with a decimal point or a decimal comma, and its column has both".to_owned()),
                false => Ok(Some(by_comma)),
            },
            (by_point, by_comma) => Ok(by_point.or(by_comma)),
        }
    }
}

/// With a decimal point, and with a decimal comma.
fn readings(text: &str) -> (Option<String>, Option<String>) {
    let text: String = text.nfkc().map(|letter| if letter == '−' { '-' } else { letter }).collect();
    let owed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).or(text.strip_suffix('-'));
    let text = owed.map_or(text.clone(), |amount| format!("-{}", amount.trim()));
    let swap = |letter| match letter {
        ',' => '.',
        '.' => ',',
        other => other,
    };
    // No group of thousands starts with a zero.
    let read = |text: &str| format::number(text).filter(|_| !text.trim_start_matches(['-', '+']).starts_with("0,"));
    (read(&text), read(&text.chars().map(swap).collect::<String>()))
}

/// `3.0`, as programs write a whole number in a column that has gaps.
pub fn without_zero_fraction(number: &str) -> &str {
    number.split_once('.').filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0')).map_or(number, |it| it.0)
}
