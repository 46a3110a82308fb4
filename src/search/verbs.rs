//! The kind of action that a text asks for.
//!
//! A sentence model puts "add an invoice" nearer to "delete an invoice" than to "bill a client", and a catalog is full
//! of such neighbours. `verbs.txt` lists the words that tell them apart.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;

use crate::workflow::lexicon::{spaced, verb_in_english};

const CLEAR: f32 = 1.0;
const HINT: f32 = 0.5;
/// In "cancelled orders" the verb describes more than it asks.
const INFLECTED: f32 = 0.6;
/// An instruction's verb comes early, so each word counts this much of the one before.
const DECAY: f32 = 0.97;
const WORDS_READ: usize = 60;
const LONGEST_GAP: usize = 4;

/// A kind of action goes by the first word of its line.
type Kind = &'static str;

struct Phrase {
    kind: Kind,
    weight: f32,
    rest: Vec<&'static str>,
}

/// By first word.
static PHRASES: LazyLock<HashMap<String, Vec<Phrase>>> = LazyLock::new(|| {
    let lines = include_str!("verbs.txt").lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(phrases_of).into_group_map()
});

fn phrases_of(line: &'static str) -> Vec<(String, Phrase)> {
    let kind = line.split([',', ' ']).next().unwrap_or_default();
    let mut phrases = Vec::new();
    for (list, weight) in line.split('|').zip([CLEAR, HINT]) {
        for mut words in list.split(',').map(str::split_whitespace) {
            let Some(first) = words.next() else { continue };
            let phrase = |weight| Phrase { kind, weight, rest: words.clone().collect() };
            let root = first.trim_end_matches('e');
            let forms = ["ed", "ing", "ion", "al"].map(|ending| format!("{root}{ending}"));
            phrases.push((first.to_owned(), phrase(weight)));
            phrases
                .extend(forms.into_iter().chain([format!("{first}s")]).map(|form| (form, phrase(weight * INFLECTED))));
        }
    }
    phrases
}

/// How surely a text names each kind of action, from 0 to 1.
pub struct Verbs(HashMap<Kind, f32>);

impl Verbs {
    pub fn of_query(query: &str) -> Self {
        let words = words_of(query);
        let mut verbs = Self::read(&words);
        // In "find the invoice and delete it", finding is only the way there.
        let has_sequel = words.iter().any(|word| word == "and" || word == "then");
        if has_sequel && verbs.0.iter().any(|(kind, weight)| *kind != "find" && *weight > HINT / 2.0) {
            verbs.0.remove("find");
        }
        let surest = verbs.surest().max(INFLECTED);
        verbs.0.values_mut().for_each(|weight| *weight /= surest);
        verbs
    }

    /// How surely the query asks for what a workflow does, which its name says, or else its summary.
    pub fn agreement(&self, name: &str, summary: &str) -> f32 {
        let mut done = [name, summary].into_iter().map(|text| Self::read(&words_of(text)));
        let Some(done) = done.find(|verbs| !verbs.0.is_empty()) else { return 0.0 };
        let main = done.0.iter().filter(|(_, weight)| **weight >= done.surest());
        main.filter_map(|(kind, _)| self.0.get(kind).copied()).fold(0.0, f32::max)
    }

    fn read(words: &[String]) -> Self {
        let mut kinds = HashMap::<Kind, f32>::new();
        let mut standing = 1.0;
        for (at, word) in words.iter().enumerate() {
            for phrase in
                PHRASES.get(word).into_iter().flatten().filter(|phrase| begins(&words[at + 1..], &phrase.rest))
            {
                let weight = kinds.entry(phrase.kind).or_default();
                *weight = weight.max(phrase.weight * standing);
            }
            standing *= DECAY;
        }
        Self(kinds)
    }

    fn surest(&self) -> f32 {
        self.0.values().copied().fold(0.0, f32::max)
    }
}

/// The query less its verbs: what it is about.
pub fn subject(query: &str) -> String {
    let is_verb = |word: &String| {
        PHRASES.get(word).into_iter().flatten().any(|phrase| phrase.weight >= CLEAR && phrase.rest.is_empty())
    };
    words_of(query).iter().filter(|word| !is_verb(word)).join(" ")
}

/// With the verbs of other languages in English.
fn words_of(text: &str) -> Vec<String> {
    let text = spaced(text);
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '\'').filter(|word| !word.is_empty());
    words
        .take(WORDS_READ)
        .map(str::to_lowercase)
        .map(|word| verb_in_english(&word).map_or(word, str::to_owned))
        .collect()
}

fn begins(words: &[String], pattern: &[&str]) -> bool {
    match pattern {
        [] => true,
        ["*", rest @ ..] => (0..=LONGEST_GAP.min(words.len())).any(|gap| begins(&words[gap..], rest)),
        [expected, rest @ ..] => words.first().is_some_and(|word| word == expected) && begins(&words[1..], rest),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn best(query: &str) -> Option<&'static str> {
        let verbs = Verbs::of_query(query);
        let workflows = [
            ("create_invoice", ""),
            ("invoice_deletion", ""),
            ("invoice_lookup", ""),
            ("invoices", "Downloads them all"),
            ("disable_invoice", ""),
        ];
        let scored = workflows.map(|(name, summary)| (verbs.agreement(name, summary), name));
        scored.into_iter().filter(|(score, _)| *score > 0.0).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
    }

    #[test]
    fn other_words_for_an_action_agree_with_it() {
        assert_eq!(best("Get rid of invoice 7"), Some("invoice_deletion"));
        assert_eq!(best("I need a new one"), Some("create_invoice"));
        assert_eq!(best("switch that old thing off"), Some("disable_invoice"));
        assert_eq!(best("invoices as CSV"), Some("invoices"));
        assert_eq!(best("invoices"), None);
    }

    #[test]
    fn a_verb_that_only_leads_the_way_or_describes_gives_way() {
        assert_eq!(best("find invoice 7 and remove it"), Some("invoice_deletion"));
        assert_eq!(best("look up removed invoices"), Some("invoice_lookup"));
    }

    #[test]
    fn the_subject_is_what_remains() {
        assert_eq!(subject("Delete the W-9 file"), "the w 9 file");
    }
}
