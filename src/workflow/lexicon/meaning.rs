//! Whether two wordings say the same thing.

use std::sync::LazyLock;

use heck::ToSnakeCase;
use regex::Regex;

use super::List;
use super::terms::{self, Class, Term, Voice};
use crate::text::fold;

/// A count that changes with the data, as in "Inbox (3)", or a hint at a format, as in "ZIP (5 digits)".
static ASIDE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\(\d+\)|\([^)]*\b(digits?|characters?|letters|e\.g|mm|dd|yyyy|hh)\b[^)]*\)")
        .expect("a valid expression")
});

/// The ideas in a wording, without the words that carry none.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Meaning(Vec<Term>);

/// From the least alike to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// A veto: they name different things, whatever else agrees.
    Opposed,
    Unrelated,
    /// Each has a word that the other lacks.
    Overlapping,
    /// Could be the same; needs other evidence.
    Partial,
    /// A neighbouring verb, or a word more or less that keeps the sense: "Go" for "Search".
    Near,
    /// The same ideas in other words.
    Reworded,
    Identical,
}

impl Likeness {
    pub fn is_close(self) -> bool {
        self >= Self::Near
    }
}

impl Meaning {
    pub fn of(text: &str, voice: Voice) -> Self {
        let terms = terms::terms(&ASIDE.replace_all(text, ""), voice);
        // At the start of a label "To" names one end of something; elsewhere it only joins words.
        let is_destination = voice == Voice::Noun
            && terms.first().is_some_and(|term| term.class == Class::Filler)
            && text
                .split(|letter: char| !letter.is_alphanumeric())
                .next()
                .is_some_and(|word| word.eq_ignore_ascii_case("to"));
        let implied = if is_destination { terms::terms("destination", voice) } else { Vec::new() };
        terms.into_iter().chain(implied).collect()
    }

    /// For a label that has nothing but words that usually carry no idea.
    pub fn of_fillers(text: &str) -> Self {
        let fillers = terms::terms(text, Voice::Noun).into_iter().filter(|term| term.class == Class::Filler);
        let label = Term { idea: fold(text).into(), class: Class::Unknown };
        fillers.take(1).map(|_| label.clone()).collect()
    }

    /// What identifiers such as `billingZip` or `icon-trash` say.
    pub fn of_identifiers<'a>(identifiers: impl IntoIterator<Item = &'a str>, voice: Voice) -> Self {
        let terms = identifiers.into_iter().flat_map(|identifier| terms::terms(&identifier.to_snake_case(), voice));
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
        own.0.iter().filter(picks).any(|term| others.0.iter().any(|other| other.class == term.class))
    }

    /// For titles, where any word in common counts.
    pub fn overlap(&self, other: &Self) -> Likeness {
        match self.without(other) {
            rest if rest == *self || self.contrasts(other) => Likeness::Unrelated,
            _ if self == other => Likeness::Reworded,
            _ => Likeness::Overlapping,
        }
    }

    pub fn says_any(&self, ideas: List) -> bool {
        self.0.iter().any(|term| ideas.has(&term.idea))
    }

    /// What it says that the other does not.
    pub fn without(&self, other: &Self) -> Self {
        Self(self.0.iter().filter(|term| !other.says(&term.idea)).cloned().collect())
    }

    /// Whether a command has gained or lost a word that no lexicon explains, which may be a negation or an "all", or
    /// has come to pay or bind. Test: `opposites_and_strangers_never_do`.
    pub fn vetoes_command(&self, now: &Self) -> bool {
        let (dropped, added) = (self.without(now), now.without(self));
        let is_grave = |words: &Self| words.says_any(List::GraveVerbs) || words.says_any(List::Paying);
        let only_differs = dropped != *self && dropped.and(&added).has(Class::Unknown);
        only_differs || (is_grave(&added) && !is_grave(self))
    }

    /// Whether the two could be alike at all, which is much quicker to tell than how alike.
    pub fn may_resemble(&self, other: &Self) -> bool {
        (self.has(Class::Verb) && other.has(Class::Verb)) || self.0.iter().any(|term| other.says(&term.idea))
    }

    pub fn likeness(&self, other: &Self) -> Likeness {
        self.likeness_in(other, &Self::default(), &Self::default())
    }

    /// A word that one wording lacks is no difference when its surroundings say it: "Billing street" is "Street" under
    /// "Billing". Tests: `rewordings_stand_in_for_each_other`, `opposites_and_strangers_never_do`.
    pub fn likeness_in(&self, other: &Self, surroundings: &Self, other_surroundings: &Self) -> Likeness {
        if self.is_empty() || other.is_empty() {
            return Likeness::Unrelated;
        }
        let by_verbs = self.verbs().verb_likeness(&other.verbs());
        let (own, others) = (self.only(|class| class != Class::Verb), other.only(|class| class != Class::Verb));
        let (all_dropped, all_added) = (own.without(&others), others.without(&own));
        let (dropped, added) = (all_dropped.without(other_surroundings), all_added.without(surroundings));
        // An "id" on one side is no sign of another field, since many different labels name some kind of id.
        let both_differ_in = |class| [&all_dropped, &all_added].iter().all(|words| words.except(&["id"]).has(class));
        let narrows = |words: &Self| words.narrows() && !words.only(Class::is_qualifier).all_among(List::Settings);
        let acts = self.has(Class::Verb) && other.has(Class::Verb);
        // A destructive command may neither gain nor lose a word, since that may change what it destroys: "Delete"
        // is not "Delete account".
        let destroys_more = self.says_any(List::DestructiveVerbs) && !dropped.and(&added).is_empty();
        if all_dropped.contrasts(&all_added)
            || narrows(&dropped)
            || narrows(&added)
            || both_differ_in(Class::Field)
            || (acts && both_differ_in(Class::Subject))
            || destroys_more
        {
            return Likeness::Opposed;
        }
        let is_slight = |words: &Self| {
            words.except(&["name", "id"]).only(|class| !matches!(class, Class::Subject | Class::Number)).is_empty()
        };
        // A shared word that the lexicon lacks is rarer than "name" or "date", and so says more.
        let is_specific = own.without(&all_dropped).has(Class::Unknown);
        let by_nouns = match (dropped.is_empty(), added.is_empty()) {
            // They share no noun and no verb ties them, or they are about different things.
            _ if (!acts && all_dropped == own) || both_differ_in(Class::Subject) => Likeness::Unrelated,
            _ if all_dropped.is_empty() && all_added.is_empty() => Likeness::Reworded,
            // Each has a word of its own that the other's surroundings do not explain.
            (false, false) => Likeness::Overlapping,
            // From here on, at most one side has extra words. A subject, a number, "name" or "id" adds little.
            _ if is_slight(&dropped) && is_slight(&added) => Likeness::Near,
            _ if dropped.narrows() || added.narrows() => Likeness::Overlapping,
            // Between two commands, the verbs decide.
            _ if acts => Likeness::Near,
            // A label may be shortened, as long as it keeps the word for what the field holds.
            (false, true) if !dropped.has(Class::Field) => Likeness::Near,
            // It may grow only around a rare word: many fields are some kind of name, but few some kind of genre.
            (true, false) if is_specific && !added.has(Class::Field) => Likeness::Near,
            _ => Likeness::Partial,
        };
        by_nouns.min(by_verbs)
    }

    fn verb_likeness(&self, other: &Self) -> Likeness {
        let (dropped, added) = (self.without(other), other.without(self));
        let differing = dropped.and(&added);
        let nearness = |one: &str, another: &str| match terms::nearness(one, another) {
            Some(false) => Likeness::Near,
            Some(true) => Likeness::Partial,
            None => Likeness::Opposed,
        };
        let shares_a_verb = dropped != *self && added != *other;
        match (dropped.0.as_slice(), added.0.as_slice()) {
            ([], []) => Likeness::Reworded,
            // Verbs that only say "do it" add nothing to one that says what: "Save and close", "Complete purchase".
            _ if shares_a_verb && differing.says_only(&["proceed", "next", "run", "complete", "close"]) => {
                Likeness::Near
            }
            // These verbs only lead to a thing, which a caption without them does too.
            _ if differing.says_only(&["open", "select"]) => Likeness::Near,
            ([one], [another]) => nearness(&one.idea, &another.idea),
            ([], [one]) | ([one], []) if self.says("proceed") && other.says("proceed") => {
                nearness("proceed", &one.idea)
            }
            ([], _) | (_, []) if differing.says_only(&["proceed"]) => Likeness::Near,
            ([], _) | (_, []) if differing.says_only(&["search", "filter"]) => Likeness::Partial,
            // Any other difference in verbs may be another action, so it is never healed.
            _ => Likeness::Opposed,
        }
    }

    fn all_among(&self, ideas: List) -> bool {
        !self.is_empty() && self.0.iter().all(|term| ideas.has(&term.idea))
    }

    /// Whether these words pick out one of several: "all", "backup", the 2 of "line 2".
    fn narrows(&self) -> bool {
        self.0.iter().any(|term| match term.class {
            Class::Qualifier(_) => true,
            Class::Number => term.idea != "1",
            _ => false,
        })
    }

    pub fn has(&self, class: Class) -> bool {
        self.0.iter().any(|term| term.class == class)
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
