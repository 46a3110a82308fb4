//! The ideas that words stand for.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use itertools::Itertools;

use super::unspaced::spaced;
use super::{List, is_foreign_interface_word, lines};
use crate::text::fold;

const LONGEST_PHRASE: usize = 4;

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::read);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Verb,
    Subject,
    Field,
    /// With the number of its set of alternatives.
    Qualifier(usize),
    Filler,
    Number,
    Unknown,
}

impl Class {
    pub fn is_qualifier(self) -> bool {
        matches!(self, Self::Qualifier(_))
    }
}

/// One idea, however it was worded.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Term {
    pub idea: Cow<'static, str>,
    pub class: Class,
}

/// Whether a text is read as a command or as a label. That decides a word's class: "New" is a verb on a button and a
/// qualifier on a field.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Voice {
    Command,
    Noun,
}

#[derive(Default)]
struct Vocabulary {
    verbs: HashMap<&'static str, Term>,
    others: HashMap<&'static str, Term>,
    /// Words that a phrase of several begins with.
    openers: HashSet<&'static str>,
    /// Pairs of verbs, and whether they are only loosely near.
    near: HashMap<(&'static str, &'static str), bool>,
}

impl Vocabulary {
    fn read() -> Self {
        let mut vocabulary = Self::default();
        for (number, (_, part, line)) in lines().enumerate() {
            for alternative in line.split(" | ") {
                let phrases: Vec<_> = alternative.split(", ").collect();
                let (table, class) = match part {
                    "near" | "loosely_near" => {
                        let pairs = phrases[1..].iter().flat_map(|other| [(phrases[0], *other), (*other, phrases[0])]);
                        vocabulary.near.extend(pairs.map(|pair| (pair, part != "near")));
                        continue;
                    }
                    "verbs" => (&mut vocabulary.verbs, Class::Verb),
                    "subjects" => (&mut vocabulary.others, Class::Subject),
                    "fields" => (&mut vocabulary.others, Class::Field),
                    "qualifiers" => (&mut vocabulary.others, Class::Qualifier(number)),
                    "fillers" => (&mut vocabulary.others, Class::Filler),
                    _ => continue,
                };
                let term = table.get(phrases[0]).cloned().unwrap_or(Term { idea: phrases[0].into(), class });
                for phrase in &phrases {
                    table.entry(phrase).or_insert_with(|| term.clone());
                }
                vocabulary.openers.extend(phrases.iter().filter_map(|phrase| Some(phrase.split_once(' ')?.0)));
            }
        }
        vocabulary
    }

    fn term(&self, phrase: &str, voice: Voice) -> Option<&Term> {
        let (verb, other) = (self.verbs.get(phrase), self.others.get(phrase));
        match voice {
            Voice::Command => verb.or(other),
            Voice::Noun => other.or(verb),
        }
    }
}

/// `Some(true)` for verbs that are only loosely near.
pub fn nearness(verb: &str, other: &str) -> Option<bool> {
    VOCABULARY.near.get(&(verb, other)).copied()
}

/// The ideas in a text, in order, taking the longest known phrase at each place.
pub fn terms(text: &str, voice: Voice) -> Vec<Term> {
    let text = fold(text).replace('\'', "");
    let text = spaced(&text);
    let words = words(&text);
    let mut terms = Vec::new();
    let mut rest = words.as_slice();
    while let Some(word) = rest.first() {
        // Only the first verb of a command says what it does: "Save record", "Send update".
        let has_verb = terms.iter().any(|term: &Term| term.class == Class::Verb);
        let voice = if has_verb { Voice::Noun } else { voice };
        let longest = if VOCABULARY.openers.contains(word) { LONGEST_PHRASE } else { 1 };
        let known = (1..=rest.len().min(longest))
            .rev()
            .find_map(|length| Some((length, VOCABULARY.term(&rest[..length].join(" "), voice)?.clone())));
        // "No" is a number in "Order no", and a negation at the head of a command.
        let is_number_sign = *word == "no" && (voice == Voice::Noun || rest.len() == 1);
        let negation = (!is_number_sign && List::Negations.has(word)).then(|| VOCABULARY.others["not"].clone());
        let (length, term) = match (known, negation) {
            (Some((length, term)), _) if length > 1 => (length, term),
            (_, Some(negation)) => (1, negation),
            (known, None) => known.unwrap_or_else(|| (1, unlisted(word))),
        };
        rest = &rest[length..];
        if term.class != Class::Unknown || term.idea.contains(char::is_alphanumeric) {
            terms.push(term);
        }
    }
    terms
}

/// A label by the names of its ideas, if all of its words are known.
pub fn in_english(label: &str) -> Option<String> {
    let terms = terms(label, Voice::Noun).into_iter().filter(|term| term.class != Class::Filler).collect_vec();
    let is_known = !terms.is_empty() && terms.iter().all(|term| term.class != Class::Unknown);
    is_known.then(|| terms.iter().map(|term| &term.idea).join(" "))
}

/// The idea of another language's verb, be it an infinitive or a command.
pub fn verb_in_english(word: &str) -> Option<&'static str> {
    let stem = word.trim_end_matches(['a', 'e']);
    let forms = [word.to_owned()].into_iter().chain(["en", "ar", "er", "ir"].map(|ending| format!("{stem}{ending}")));
    let mut forms = forms.filter(|form| is_foreign_interface_word(word) && is_foreign_interface_word(form));
    forms.find_map(|form| Some(VOCABULARY.verbs.get(form.as_str())?.idea.as_ref()))
}

fn unlisted(word: &str) -> Term {
    if word.chars().all(char::is_numeric) {
        return Term { idea: word.to_owned().into(), class: Class::Number };
    }
    let singular = match (word.strip_suffix("ies"), word.strip_suffix('s')) {
        (Some(stem), _) => format!("{stem}y"),
        (None, Some(stem)) if stem.len() > 2 && !stem.ends_with('s') => stem.to_owned(),
        _ => word.to_owned(),
    };
    // A destructive verb counts as a participle too, since a confirmation may warn that "it will be deleted".
    let participle = || ["d", "ed"].iter().find_map(|ending| VOCABULARY.verbs.get(word.strip_suffix(ending)?));
    let destructive = || participle().filter(|verb| List::DestructiveVerbs.has(&verb.idea));
    let known = VOCABULARY.others.get(singular.as_str()).or_else(destructive).cloned();
    known.unwrap_or(Term { idea: singular.into(), class: Class::Unknown })
}

/// Runs of letters, and runs of digits. A symbol is a word only where it stands alone, as on an icon button.
fn words(text: &str) -> Vec<&str> {
    if !text.contains(char::is_alphanumeric) {
        return text.split_inclusive(|_| true).take(1).collect();
    }
    let mut words = Vec::new();
    for mut run in text.split(|letter: char| !letter.is_alphanumeric() && letter != '#') {
        while let Some(first) = run.chars().next() {
            let kind = |letter: char| (letter.is_numeric(), letter == '#');
            let (word, rest) = run.split_at(run.find(|letter| kind(letter) != kind(first)).unwrap_or(run.len()));
            words.push(word);
            run = rest;
        }
    }
    words
}
