//! The instruction of a demonstration, indexed so that values can be found in it.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::format::template::format;
use crate::format::tokens::{QUOTE, Token, covered, quotations, tokens};
use crate::lexicon::{Language, List};
use crate::personal::{self, words};

/// A word that the task repeats more often than this is no way to find a value in it.
const MAX_REPEATS: usize = 64;

/// A run of the task's tokens.
pub(super) type Span = Range<usize>;

pub(super) struct Task<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
    pub language: Option<Language>,
    /// Dates, amounts, addresses and the like: values that are never taken in part.
    pub units: Vec<Span>,
    /// What stands between quotation marks.
    pub quoted: Vec<Span>,
    /// "2nd" and "third". "First" is left out: it is how a task says "whichever comes first".
    pub ordinals: Vec<Span>,
    places: HashMap<String, Vec<usize>>,
    /// For each token, whether it continues a unit.
    inside_unit: Vec<bool>,
}

impl<'a> Task<'a> {
    pub fn new(text: &'a str) -> Self {
        static ADDRESS: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"https?://[^\s"']*[^\s"'.,]"#).expect("a valid expression"));
        static FIGURE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i-u)\b\d{1,2}(:\d\d){0,2} ?[ap](m\b|\.m\.)|\b\d+([,.:]\d+)+\b").expect("a valid expression")
        });
        let tokens = tokens(text);
        let closers = quotations(text, &tokens).into_iter().enumerate();
        let quoted =
            closers.filter_map(|(open, close)| Some(open + 1..close?)).filter(|span| !span.is_empty()).collect();
        let places = tokens.iter().enumerate().map(|(index, token)| (token.key.clone(), index)).into_group_map();
        let is_ordinal =
            |word: &str| word != "first" && word.ends_with(char::is_alphabetic) && format::ordinal(word).is_some();
        let ordinals = tokens.iter().positions(|token| is_ordinal(&token.key)).map(|at| at..at + 1).collect();
        let mut task = Self {
            text,
            language: words::language_of(&tokens),
            inside_unit: vec![false; tokens.len() + 1],
            tokens,
            units: Vec::new(),
            quoted,
            ordinals,
            places,
        };
        let shaped = personal::shaped(text).into_iter().map(|(range, _)| range);
        let found = |shape: &Regex| shape.find_iter(text).map(|hit| hit.range()).collect_vec();
        for bytes in found(&ADDRESS).into_iter().chain(shaped).chain(found(&FIGURE)) {
            let span = task.span_of(&bytes);
            if !task.inside_unit[span.start..=span.end].contains(&true) {
                task.inside_unit[span.start + 1..span.end].fill(true);
                task.units.push(span);
            }
        }
        task.units = task.units.iter().cloned().sorted_by_key(|span| span.start).dedup().collect();
        task
    }

    pub fn span_of(&self, bytes: &Range<usize>) -> Span {
        self.tokens.partition_point(|token| token.range.end <= bytes.start)
            ..self.tokens.partition_point(|token| token.range.start < bytes.end)
    }

    pub fn bytes(&self, span: &Span) -> Range<usize> {
        self.tokens[span.start].range.start..self.tokens[span.end - 1].range.end
    }

    pub fn text_of(&self, span: &Span) -> &'a str {
        covered(self.text, &self.tokens[span.clone()])
    }

    /// The key of the token at an index; empty outside the task.
    pub fn key(&self, index: Option<usize>) -> &str {
        index.and_then(|index| self.tokens.get(index)).map_or("", |token| &token.key)
    }

    pub fn has(&self, word: &str) -> bool {
        self.places.contains_key(word)
    }

    pub fn has_any(&self, words: List) -> bool {
        words.phrases().any(|word| self.has(word))
    }

    /// The names of people and firms. Capitals tell them only where a lexicon knows the other words.
    pub fn names(&self) -> Vec<Span> {
        if self.language.is_none() {
            return Vec::new();
        }
        personal::names(self.text, &self.tokens).into_iter().map(|bytes| self.span_of(&bytes)).collect()
    }

    pub fn is_quoted(&self, span: &Span) -> bool {
        self.quoted.binary_search_by_key(&span.start, |quoted| quoted.start).is_ok_and(|at| self.quoted[at] == *span)
    }

    /// The span with its quotation marks, if it has any.
    pub fn with_quotes(&self, span: &Span) -> Span {
        if self.is_quoted(span) { span.start - 1..span.end + 1 } else { span.clone() }
    }

    /// Whether a label such as `ZIP:` stands before it.
    pub fn is_labelled(&self, span: &Span) -> bool {
        matches!(self.key(self.with_quotes(span).start.checked_sub(1)), ":" | "=")
    }

    /// Whether only a comma or "and" lies between two values.
    pub fn are_listed(&self, one: &Span, next: &Span) -> bool {
        let between = self.tokens.get(one.end..next.start).filter(|between| between.len() <= 4).unwrap_or_default();
        let keys = between.iter().map(|token| token.key.as_str()).filter(|key| *key != QUOTE).collect_vec();
        matches!(keys.as_slice(), [word] | [",", word] if *word == "," || List::And.has(word))
    }

    /// Every place where the whole phrase stands, the quoted ones first.
    pub fn find(&self, phrase: &[Token]) -> Vec<Span> {
        let places = |token: &Token| self.places.get(&token.key).map_or(&[][..], Vec::as_slice);
        let Some((offset, rarest)) = phrase.iter().enumerate().min_by_key(|(_, token)| places(token).len()) else {
            return Vec::new();
        };
        let starts = places(rarest).iter().take(MAX_REPEATS).filter_map(|place| place.checked_sub(offset));
        let spans = starts.filter(|start| self.shared_length(*start, phrase) == phrase.len());
        let spans = spans.map(|start| start..start + phrase.len()).filter(|span| self.is_whole(span));
        spans.sorted_by_key(|span| !self.is_quoted(span)).collect()
    }

    /// The longest runs of the phrase that the task has too, as ranges of the phrase.
    pub fn shared_runs(&self, phrase: &[Token]) -> Vec<Range<usize>> {
        let (mut runs, mut at) = (Vec::new(), 0);
        while let Some(token) = phrase.get(at) {
            let places = self.places.get(&token.key).into_iter().flatten().take(MAX_REPEATS);
            let length = places.map(|place| self.shared_length(*place, &phrase[at..])).max().unwrap_or(0);
            runs.extend((length > 0).then_some(at..at + length));
            at += length.max(1);
        }
        runs
    }

    fn shared_length(&self, start: usize, phrase: &[Token]) -> usize {
        self.tokens[start..].iter().zip(phrase).take_while(|(own, other)| own.key == other.key).count()
    }

    fn is_whole(&self, span: &Span) -> bool {
        !self.inside_unit[span.start] && !self.inside_unit[span.end]
    }
}
