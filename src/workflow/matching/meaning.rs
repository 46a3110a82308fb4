//! Whether two wordings say the same thing.

use std::sync::LazyLock;

use heck::ToSnakeCase;
use regex::Regex;

use super::vocabulary::{self, Class, Term, Voice};

/// The same ideas in other words.
pub const REWORDED: f32 = 0.9;
/// The same, with a word more or less that does not change the sense.
const ELABORATED: f32 = 0.78;
/// A vaguer or neighbouring verb: "Go" for "Search".
pub const NEIGHBOURING: f32 = 0.72;
/// Could be the same; needs other evidence.
const PARTIAL: f32 = 0.55;
const OVERLAPPING: f32 = 0.3;

/// What these are done to may not change by a word: "Delete" is not "Delete account".
const GRAVE_VERBS: [&str; 5] = ["delete", "cancel", "close", "disable", "revoke"];

/// Qualifiers that a label may gain or lose and still name the same field, if its markup agrees.
const SETTINGS: [&str; 3] = ["home", "work", "mobile"];

/// A count that changes with the data, as in "Inbox (3)", or a hint at a format, as in "ZIP (5 digits)".
static ASIDE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\(\d+\)|\([^)]*\b(digits?|characters?|letters|e\.g|mm|dd|yyyy|hh)\b[^)]*\)")
        .expect("a valid expression")
});

/// The ideas in a wording, without the words that carry none.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Meaning(Vec<Term>);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Likeness {
    /// They name different things, whatever else agrees.
    Opposed,
    /// From 0, nothing in common, to `REWORDED`.
    Alike(f32),
}

impl Likeness {
    pub fn degree(self) -> f32 {
        match self {
            Self::Opposed => 0.0,
            Self::Alike(degree) => degree,
        }
    }

    pub fn is_same(self) -> bool {
        self.degree() >= NEIGHBOURING
    }
}

impl Meaning {
    pub fn of(text: &str, voice: Voice) -> Self {
        let terms = vocabulary::terms(&ASIDE.replace_all(text, ""), voice);
        // At the start of a label "To" names one end of something; elsewhere it only joins words.
        let is_destination = voice == Voice::Noun
            && terms.first().is_some_and(|term| term.class == Class::Filler)
            && text
                .split(|letter: char| !letter.is_alphanumeric())
                .next()
                .is_some_and(|word| word.eq_ignore_ascii_case("to"));
        terms
            .into_iter()
            .chain(is_destination.then(|| vocabulary::terms("destination", voice)).into_iter().flatten())
            .collect()
    }

    /// What identifiers such as `billingZip` or `icon-trash` say.
    pub fn of_identifiers<'a>(identifiers: impl IntoIterator<Item = &'a str>, voice: Voice) -> Self {
        let terms =
            identifiers.into_iter().flat_map(|identifier| vocabulary::terms(&identifier.to_snake_case(), voice));
        terms.filter(|term| term.class != Class::Number).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn and(&self, other: &Self) -> Self {
        self.0.iter().chain(&other.0).cloned().collect()
    }

    pub fn only(&self, wanted: impl Fn(Class) -> bool) -> Self {
        self.0.iter().filter(|term| wanted(term.class)).cloned().collect()
    }

    pub fn except(&self, ideas: &[&str]) -> Self {
        self.0.iter().filter(|term| !ideas.contains(&term.idea.as_ref())).cloned().collect()
    }

    pub fn verbs(&self) -> Self {
        self.only(|class| class == Class::Verb)
    }

    pub fn says(&self, idea: &str) -> bool {
        self.0.iter().any(|term| term.idea == idea)
    }

    /// Whether it has ideas, and all of them are among these.
    pub fn says_only(&self, ideas: &[&str]) -> bool {
        !self.is_empty() && self.0.iter().all(|term| ideas.contains(&term.idea.as_ref()))
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.0.iter().all(|term| other.says(&term.idea))
    }

    /// Whether each names a different one of a set of alternatives, as "Billing" and "Delivery address" do.
    pub fn contrasts(&self, other: &Self) -> bool {
        let (own, others) = (self.without(other), other.without(self));
        let picks = |term: &&Term| matches!(term.class, Class::Qualifier(_) | Class::Number);
        own.0.iter().filter(picks).any(|term| others.0.iter().any(|rival| rival.class == term.class))
    }

    /// For titles, where any word in common counts: from 0 to 1.
    pub fn overlap(&self, other: &Self) -> f32 {
        let shared = self.0.len() - self.without(other).0.len();
        if shared == 0 || self.contrasts(other) {
            0.0
        } else {
            0.5 + shared as f32 / (self.0.len() + other.0.len()) as f32
        }
    }

    /// Whether the two could be alike at all, which is much quicker to tell than how alike.
    pub fn may_resemble(&self, other: &Self) -> bool {
        (self.has(Class::Verb) && other.has(Class::Verb)) || self.0.iter().any(|term| other.says(&term.idea))
    }

    pub fn likeness(&self, other: &Self) -> Likeness {
        self.likeness_in(other, &Self::default(), &Self::default())
    }

    /// A word that one wording lacks is no difference when its surroundings say it: "Billing street" is "Street" under
    /// "Billing".
    pub fn likeness_in(&self, other: &Self, surroundings: &Self, other_surroundings: &Self) -> Likeness {
        if self.is_empty() || other.is_empty() {
            return Likeness::Alike(0.0);
        }
        let Some(by_verbs) = self.verbs().verb_likeness(&other.verbs()) else { return Likeness::Opposed };
        let (own, others) = (self.only(|class| class != Class::Verb), other.only(|class| class != Class::Verb));
        let (all_dropped, all_added) = (own.without(&others), others.without(&own));
        let (dropped, added) = (all_dropped.without(other_surroundings), all_added.without(surroundings));
        // Many things are some kind of id.
        let both_differ_in = |class| [&all_dropped, &all_added].iter().all(|words| words.except(&["id"]).has(class));
        if all_dropped.contrasts(&all_added)
            || dropped.except(&SETTINGS).narrows()
            || added.except(&SETTINGS).narrows()
            || both_differ_in(Class::Field)
        {
            return Likeness::Opposed;
        }
        let acts = self.has(Class::Verb) && other.has(Class::Verb);
        let is_grave = GRAVE_VERBS.iter().any(|verb| self.says(verb));
        if (acts && both_differ_in(Class::Subject)) || (is_grave && !dropped.and(&added).is_empty()) {
            return Likeness::Opposed;
        }
        if (!acts && all_dropped == own) || both_differ_in(Class::Subject) {
            return Likeness::Alike(0.0);
        }
        let is_slight = |words: &Self| {
            words.except(&["name", "id"]).only(|class| !matches!(class, Class::Subject | Class::Number)).is_empty()
        };
        // Many fields are some kind of name or date, but few are some kind of genre.
        let is_specific = own.without(&all_dropped).has(Class::Unknown);
        let by_nouns = match (dropped.is_empty(), added.is_empty()) {
            _ if all_dropped.is_empty() && all_added.is_empty() => REWORDED,
            _ if is_slight(&dropped) && is_slight(&added) && (dropped.is_empty() || added.is_empty()) => ELABORATED,
            _ if dropped.narrows() || added.narrows() => OVERLAPPING,
            (false, false) => OVERLAPPING,
            _ if acts => ELABORATED,
            (false, true) if !dropped.has(Class::Field) => NEIGHBOURING,
            (true, false) if is_specific && !added.has(Class::Field) => NEIGHBOURING,
            _ => PARTIAL,
        };
        Likeness::Alike(by_nouns.min(by_verbs))
    }

    /// `None` when they do different things.
    fn verb_likeness(&self, other: &Self) -> Option<f32> {
        let (dropped, added) = (self.without(other), other.without(self));
        let differing = dropped.and(&added);
        match (dropped.0.as_slice(), added.0.as_slice()) {
            ([], []) => Some(REWORDED),
            ([one], [another]) if vocabulary::are_near(&one.idea, &another.idea) => Some(NEIGHBOURING),
            _ if dropped != *self
                && added != *other
                && differing.says_only(&["proceed", "run", "complete", "close"]) =>
            {
                Some(NEIGHBOURING)
            }
            ([], [one]) | ([one], [])
                if self.says("proceed")
                    && other.says("proceed")
                    && self.0.len() + other.0.len() == 3
                    && vocabulary::are_near("proceed", &one.idea) =>
            {
                Some(NEIGHBOURING)
            }
            _ if differing.says_only(&["open", "select"]) => Some(ELABORATED),
            ([], _) | (_, []) if differing.says_only(&["proceed"]) => Some(NEIGHBOURING),
            ([], _) | (_, []) if differing.says_only(&["search", "filter"]) => Some(PARTIAL),
            _ => None,
        }
    }

    /// Whether these words pick out one of several: "all", "backup", the 2 of "line 2".
    fn narrows(&self) -> bool {
        self.0.iter().any(|term| match term.class {
            Class::Qualifier(_) => true,
            Class::Number => term.idea != "1",
            _ => false,
        })
    }

    fn has(&self, class: Class) -> bool {
        self.0.iter().any(|term| term.class == class)
    }

    fn without(&self, other: &Self) -> Self {
        Self(self.0.iter().filter(|term| !other.says(&term.idea)).cloned().collect())
    }
}

impl FromIterator<Term> for Meaning {
    fn from_iter<I: IntoIterator<Item = Term>>(terms: I) -> Self {
        let mut terms: Vec<_> = terms.into_iter().filter(|term| term.class != Class::Filler).collect();
        terms.sort();
        terms.dedup();
        Self(terms)
    }
}
