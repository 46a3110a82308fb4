//! A number's digits, rounded and laid out as Excel does it.
//!
//! `ssfmt` rounds the binary form, which makes 1.00 of 1.005, and it drops digits past the tenth decimal.

use itertools::Itertools;
use ssfmt::ast::{DigitPlaceholder, FormatPart};

/// Excel keeps 15 digits; the rest is noise of the binary form.
pub fn plain(value: f64) -> String {
    (format!("{value:.14e}").parse::<f64>().unwrap_or(value) + 0.0).to_string()
}

/// The digits of `value` × 10 ^ `power`, rounded half up to a whole number. None of zero.
pub fn rounded(value: f64, power: i32) -> String {
    let scientific = format!("{:.14e}", value.abs()).replace('.', "");
    let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
    let (digits, shift) = (digits.parse::<u64>().unwrap_or(0), exponent.parse().unwrap_or(0) - 14 + power);
    let unit = 10_u64.pow(shift.clamp(-18, 0).unsigned_abs());
    match (digits + unit / 2) / unit {
        0 => String::new(),
        kept => kept.to_string() + &"0".repeat(shift.max(0) as usize),
    }
}

/// The value without its sign, in a format of digits, a point, commas, percent signs and literals.
pub fn lay_out(value: f64, parts: &[FormatPart]) -> Option<String> {
    let is_digit = |part: &&FormatPart| matches!(part, FormatPart::Digit(_));
    let count = |parts: &[FormatPart], wanted: FormatPart| parts.iter().filter(|part| **part == wanted).count() as i32;
    let point = parts.iter().position(|part| *part == FormatPart::DecimalPoint).unwrap_or(parts.len());
    let (before, after) = parts.split_at(point);
    let places = after.iter().filter(is_digit).count();
    // A comma between digits groups the thousands. One after the last digit divides by a thousand.
    let first = parts.iter().position(|part| is_digit(&part))?;
    let last = parts.iter().rposition(|part| is_digit(&part))?;
    let commas = |parts: &[FormatPart]| count(parts, FormatPart::ThousandsSeparator);
    let last_whole = before.iter().rposition(|part| is_digit(&part)).unwrap_or(first);
    let scale = parts[last + 1..].iter().take_while(|part| **part == FormatPart::ThousandsSeparator).count() as i32;
    let grouping = commas(&parts[first..last_whole]);
    let percent = count(parts, FormatPart::Percent);
    if commas(parts) != grouping + scale || percent > 1 || count(parts, FormatPart::DecimalPoint) > 1 {
        return None;
    }
    let digits = format!("{:0>places$}", rounded(value, places as i32 + 2 * percent - 3 * scale));
    let (whole, fraction) = digits.split_at(digits.len() - places);
    Some(whole_part(whole, before, grouping > 0)? + &fraction_part(fraction, after)?)
}

/// From the right. The first placeholder takes all the digits that are left.
fn whole_part(digits: &str, parts: &[FormatPart], grouped: bool) -> Option<String> {
    let first = parts.iter().position(|part| matches!(part, FormatPart::Digit(_)));
    let (mut digits, mut reversed, mut written) = (digits.chars().rev(), String::new(), 0);
    for (place, part) in parts.iter().enumerate().rev() {
        let FormatPart::Digit(placeholder) = part else {
            reversed.extend(literal(part)?.chars().rev());
            continue;
        };
        let own = digits.next().or(placeholder.empty_char());
        for digit in own.into_iter().chain(digits.by_ref().take(if first == Some(place) { usize::MAX } else { 0 })) {
            reversed.extend((grouped && written > 0 && written % 3 == 0 && digit != ' ').then_some(','));
            reversed.push(digit);
            written += 1;
        }
    }
    Some(reversed.chars().rev().chain(digits.rev()).collect())
}

fn fraction_part(digits: &str, parts: &[FormatPart]) -> Option<String> {
    let mut digits = digits.trim_end_matches('0').chars();
    let pieces = parts.iter().map(|part| match part {
        FormatPart::Digit(placeholder) => Some(digits.next().or(placeholder.empty_char()).into_iter().collect()),
        other => literal(other).map(str::to_owned),
    });
    pieces.collect()
}

fn literal(part: &FormatPart) -> Option<&str> {
    match part {
        FormatPart::Literal(text) => Some(text),
        FormatPart::DecimalPoint => Some("."),
        FormatPart::Percent => Some("%"),
        FormatPart::ThousandsSeparator => Some(""),
        _ => None,
    }
}

/// The value without its sign, in a format such as `0.00E+00` or `##0.0E+0`.
pub fn scientific(value: f64, parts: &[FormatPart]) -> Option<String> {
    let (place, mark) = parts.iter().find_position(|part| matches!(part, FormatPart::Scientific { .. }))?;
    let FormatPart::Scientific { upper, show_plus } = *mark else { return None };
    let (mantissa, exponent) = (&parts[..place], &parts[place + 1..]);
    let placeholders = |parts: &[FormatPart]| parts.iter().filter(|part| matches!(part, FormatPart::Digit(_))).count();
    let whole = mantissa.split(|part| *part == FormatPart::DecimalPoint).next()?;
    let (step, places) = (placeholders(whole), placeholders(mantissa) - placeholders(whole));
    if step == 0 || step > 1 && !whole.contains(&FormatPart::Digit(DigitPlaceholder::Hash)) {
        return None;
    }
    let mut power =
        format!("{value:.14e}").split_once('e')?.1.parse::<i32>().ok()?.div_euclid(step as i32) * step as i32;
    // 9.999 is rounded to 1.00E+01.
    if rounded(value, places as i32 - power).len() > step + places {
        power += step as i32;
    }
    let scaled = format!("0{}e-{places}", rounded(value, places as i32 - power)).parse().ok()?;
    let sign = if power < 0 {
        "-"
    } else if show_plus {
        "+"
    } else {
        ""
    };
    let letter = if upper { 'E' } else { 'e' };
    Some(format!("{}{letter}{sign}{}", lay_out(scaled, mantissa)?, lay_out(power.into(), exponent)?))
}
