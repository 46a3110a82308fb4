//! What Legwork knows of human languages, from one data file for each.
//!
//! A lexicon may propose, veto and name. It never makes an element `Same` or an effect `Confirmed`, and `proof` does
//! not import it.

mod list;
mod meaning;
mod notice;
mod terms;
#[cfg(test)]
mod tests;

pub use self::list::List;
pub use self::meaning::{Likeness, Meaning};
pub use self::notice::{Notice, spoken, trouble_in};
pub use self::terms::{Class, Voice};

const FILES: [&str; 9] = [
    include_str!("en.txt"),
    include_str!("de.txt"),
    include_str!("es.txt"),
    include_str!("fr.txt"),
    include_str!("it.txt"),
    include_str!("ja.txt"),
    include_str!("nl.txt"),
    include_str!("pt.txt"),
    include_str!("zh.txt"),
];

/// Every line of every file, with the name of the `[part]` that it is in.
fn lines() -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut part = "";
    let lines = FILES.iter().flat_map(|file| file.lines()).filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.filter_map(move |line| {
        let heading = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        part = heading.unwrap_or(part);
        heading.is_none().then_some((part, line))
    })
}
