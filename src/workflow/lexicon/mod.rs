//! What Legwork knows of human languages, from one data file for each.
//!
//! A lexicon may propose, veto and name. It never makes an element `Same` or an effect `Confirmed`, and `proof` does
//! not import it.

mod language;
mod list;
mod meaning;
mod notice;
mod terms;
#[cfg(test)]
mod tests;
mod unspaced;

pub use self::language::{Language, is_foreign_interface_word};
pub use self::list::{List, yes_or_no};
pub use self::meaning::{Likeness, Meaning};
pub use self::notice::{Notice, is_complaint, spoken, trouble_in};
pub use self::terms::{Class, Voice, in_english, verb_in_english};
pub use self::unspaced::{spaced, word_at};

/// Every line of every file, with its language and the name of the `[part]` that it is in.
fn lines() -> impl Iterator<Item = (Language, &'static str, &'static str)> {
    let mut part = "";
    let lines = Language::all().flat_map(|language| language.file().lines().map(move |line| (language, line)));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    lines.filter_map(move |(language, line)| {
        let heading = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        part = heading.unwrap_or(part);
        heading.is_none().then_some((language, part, line))
    })
}

/// Every phrase of every part that lists phrases.
fn phrases() -> impl Iterator<Item = (Language, &'static str, &'static str)> {
    let lists = lines().filter(|(_, part, _)| part.parse::<Notice>().is_err());
    lists.flat_map(|(language, part, line)| {
        line.split(" | ").flat_map(|alternative| alternative.split(", ")).map(move |phrase| (language, part, phrase))
    })
}
