//! The names of months in other languages than English.

use std::collections::HashMap;
use std::sync::LazyLock;

use chrono::{Locale, NaiveDate};

/// By the step of a format that chooses it, with the ways in which it spells a whole date.
pub(super) const LANGUAGES: [(&str, Locale, &[&str]); 6] = [
    ("de", Locale::de_DE, &["%-d. %B %Y", "%-d. %b %Y", "%B %Y"]),
    ("es", Locale::es_ES, &["%-d de %B de %Y", "%-d %b %Y", "%B de %Y", "%B %Y"]),
    ("fr", Locale::fr_FR, &["%-d %B %Y", "%-d %b %Y", "%B %Y"]),
    ("it", Locale::it_IT, &["%-d %B %Y", "%B %Y"]),
    ("nl", Locale::nl_NL, &["%-d %B %Y", "%B %Y"]),
    ("pt", Locale::pt_BR, &["%-d de %B de %Y", "%B de %Y", "%B %Y"]),
];

static NUMBERS: LazyLock<HashMap<String, u32>> = LazyLock::new(|| {
    let mut numbers = HashMap::new();
    for (month, first) in (1..=12).filter_map(|month| Some((month, NaiveDate::from_ymd_opt(2000, month, 1)?))) {
        for (locale, form) in LANGUAGES.iter().flat_map(|(_, locale, _)| [(*locale, "%B"), (*locale, "%b")]) {
            let name = first.format_localized(form, locale).to_string();
            numbers.insert(name.trim_end_matches('.').to_lowercase(), month);
        }
    }
    numbers
});

pub(super) fn locale(step: &str) -> Option<Locale> {
    LANGUAGES.iter().find(|(code, ..)| *code == step).map(|(_, locale, _)| *locale)
}

/// From 1, in English too.
pub fn number(name: &str) -> Option<u32> {
    let english = name.parse::<chrono::Month>().ok().map(|month| month.number_from_month());
    english.or_else(|| NUMBERS.get(&name.to_lowercase()).copied())
}

/// What a format starts with to name months in each language, English first.
pub fn prefixes() -> impl Iterator<Item = String> {
    std::iter::once(String::new()).chain(LANGUAGES.iter().map(|(code, ..)| format!("{code}|")))
}
