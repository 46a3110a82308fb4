//! Puts values into a URL or a selector without changing its structure.

use std::fmt::Write;

use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Place, Slot, bad_value};
use crate::error::Result;

const RESERVED_IN_URLS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// Values, each with the slot that it fills, in the order of the text.
type Fillings<'a> = [(String, Slot<'a>)];

pub(super) fn splice(text: &str, fillings: &Fillings, place: Place) -> Result<String> {
    match place {
        Place::Text => Ok(splice_with(text, fillings, |_, value| value.to_owned())),
        Place::Url => url(text, fillings),
        Place::Selector => Ok(selector(text, fillings)),
    }
}

fn selector(text: &str, fillings: &Fillings) -> String {
    if text.starts_with("xpath/") || text.trim_start_matches(['(', '.']).starts_with('/') {
        xpath(text, fillings)
    } else if text.starts_with("aria/") || text.starts_with("text/") {
        let special: &[char] = if text.contains("[name") { &['\\', '[', '>', '"', '\''] } else { &['\\', '[', '>'] };
        splice_with(text, fillings, |_, value| backslashed(value, special))
    } else {
        let mut quoting = CssQuoting::default();
        splice_with(text, fillings, |before, value| css(before, value, quoting.is_open_after(before)))
    }
}

/// `escape` gets what has been written so far, and the value.
fn splice_with(text: &str, fillings: &Fillings, mut escape: impl FnMut(&str, &str) -> String) -> String {
    let mut filled = String::with_capacity(text.len());
    let mut copied = 0;
    for (value, slot) in fillings {
        filled.push_str(&text[copied..slot.range.start]);
        let escaped = escape(&filled, value);
        filled.push_str(&escaped);
        copied = slot.range.end;
    }
    filled + &text[copied..]
}

fn url(text: &str, fillings: &Fillings) -> Result<String> {
    let path_end = text.find(['?', '#']).unwrap_or(text.len());
    // Browsers resolve these as "here" and "up", however they are encoded.
    let climbs = |(value, slot): &&(String, Slot)| slot.range.start < path_end && matches!(value.as_str(), "." | "..");
    if let Some((_, slot)) = fillings.iter().find(climbs) {
        return Err(bad_value(slot.name, "cannot be only dots, as it goes into a URL's path"));
    }
    // A slot that opens the text holds the address itself.
    Ok(splice_with(text, fillings, |before, value| match before {
        "" => value.to_owned(),
        _ => utf8_percent_encode(value, RESERVED_IN_URLS).to_string(),
    }))
}

pub fn backslashed(value: &str, special: &[char]) -> String {
    value.chars().flat_map(|letter| special.contains(&letter).then_some('\\').into_iter().chain([letter])).collect()
}

fn css(before: &str, value: &str, quoted: bool) -> String {
    let opens_a_name = before.strip_suffix('-').unwrap_or(before).ends_with(['#', '.', '=']);
    let mut escaped = String::new();
    for (at, letter) in value.char_indices() {
        let leading_digit = !quoted && opens_a_name && letter.is_ascii_digit() && matches!(&value[..at], "" | "-");
        if letter.is_control() || leading_digit {
            let _ = write!(escaped, "\\{:x} ", u32::from(letter));
            continue;
        }
        let special = match quoted {
            true => matches!(letter, '"' | '\'' | '\\' | '>'),
            // A hyphen alone is no name.
            false if value == "-" => opens_a_name,
            false => letter.is_ascii() && !letter.is_ascii_alphanumeric() && !matches!(letter, '-' | '_'),
        };
        escaped.extend(special.then_some('\\').into_iter().chain([letter]));
    }
    escaped
}

/// Follows a growing selector, reading each part of it once.
#[derive(Default)]
struct CssQuoting {
    read: usize,
    quote: Option<char>,
}

impl CssQuoting {
    fn is_open_after(&mut self, selector: &str) -> bool {
        let mut letters = selector[self.read..].chars();
        while let Some(letter) = letters.next() {
            match letter {
                '\\' => drop(letters.next()),
                '"' | '\'' if self.quote.is_none() => self.quote = Some(letter),
                _ if self.quote == Some(letter) => self.quote = None,
                _ => {}
            }
        }
        self.read = selector.len();
        self.quote.is_some()
    }
}

/// XPath has no escapes, so a string that holds a slot is written anew as a whole.
fn xpath(text: &str, fillings: &Fillings) -> String {
    let mut filled = String::new();
    let mut open: Option<(char, String)> = None;
    let mut fillings = fillings.iter().peekable();
    let mut resume_at = 0;
    for (at, letter) in text.char_indices() {
        if at < resume_at {
            continue;
        }
        if let Some((value, slot)) = fillings.next_if(|(_, slot)| slot.range.start == at) {
            resume_at = slot.range.end;
            match &mut open {
                Some((_, content)) => content.push_str(value),
                None if !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit()) => filled.push_str(value),
                None => filled.push_str(&xpath_string('"', value)),
            }
            continue;
        }
        match &mut open {
            Some((quote, content)) if *quote == letter => {
                filled.push_str(&xpath_string(letter, content));
                open = None;
            }
            Some((_, content)) => content.push(letter),
            None if matches!(letter, '"' | '\'') => open = Some((letter, String::new())),
            None => filled.push(letter),
        }
    }
    filled + &open.map(|(quote, content)| format!("{quote}{content}")).unwrap_or_default()
}

fn xpath_string(preferred_quote: char, content: &str) -> String {
    // Even in a string, this would chain two selectors.
    if content.contains(">>>") {
        return format!(
            "concat({})",
            content.split_inclusive('>').map(|part| xpath_string(preferred_quote, part)).join(", ")
        );
    }
    match [preferred_quote, '"', '\''].into_iter().find(|quote| !content.contains(*quote)) {
        Some(quote) => format!("{quote}{content}{quote}"),
        None => format!("concat({})", content.split('"').map(|part| format!("\"{part}\"")).join(", '\"', ")),
    }
}
