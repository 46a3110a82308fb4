//! Words that a text of the page shares with the task.

use std::ops::Range;

use itertools::Itertools;

use super::generalizer::is_weak;
use super::page_data::has_digit;
use super::parameters::{Found, Parameters};
use super::step::Step;
use super::task::Span;
use crate::format::template;
use crate::format::tokens::{Token, covered, tokens};
use crate::lexicon::{Language, List};
use crate::personal::{self, words};
use crate::text::stands_alone;

pub(super) struct Mention {
    pub words: String,
    /// Where they stand in the page's text.
    pub bytes: Range<usize>,
    /// Where they stand in the task, the likeliest place first. Never empty.
    pub spans: Vec<Span>,
    /// The page's text says nothing that the task does not.
    pub is_whole: bool,
    pub is_weak: bool,
    pub is_quoted: bool,
}

impl Mention {
    /// The parameter that these words already are.
    pub fn parameter<'p>(&self, parameters: &'p Parameters) -> Option<&'p Found> {
        parameters.at(&self.spans[0])
    }

    pub fn is_interface(&self) -> bool {
        personal::is_interface_text(&self.words)
    }

    pub fn is_command(&self) -> bool {
        words::is_command(&self.words.to_lowercase())
    }

    /// Whether the task uses the word for a kind of thing, as in "delete the redirect". A caption that shares such a
    /// word is interface, not a value.
    pub fn is_a_common_noun(&self, parameters: &Parameters) -> bool {
        let (task, span) = (parameters.task, &self.spans[0]);
        let follows_an_article =
            task.language.is_some_and(|it| it.lists(List::Articles, task.key(span.start.checked_sub(1))));
        let is_plain = task.text_of(span).chars().all(char::is_lowercase) || task.language == Some(Language::German);
        follows_an_article && is_plain && span.len() == 1 && !self.is_whole && !has_digit(&self.words)
    }

    pub fn is_spelled_alike(&self, parameters: &Parameters) -> bool {
        parameters.task.text_of(&self.spans[0]) == self.words
    }
}

/// Quotations and known values first; else the whole text; else its telling words. `is_button` says that the text
/// starts with a command, as "Edit Ann Lee" does.
pub(super) fn find(text: &str, is_button: bool, parameters: &Parameters) -> Vec<Mention> {
    let phrase = tokens(text);
    let at = |run: Range<usize>| mention(text, &phrase, run, parameters);
    let is_known = |mention: &Mention| mention.parameter(parameters).is_some();
    let mut mentions = Vec::new();
    for run in parameters.task.shared_runs(&phrase) {
        if phrase[run.clone()].iter().any(Token::is_slot) {
            continue;
        }
        let worded =
            trimmed(&phrase, run.clone(), |token| !token.is_word() && !matches!(token.key.as_str(), "@" | ")"));
        let telling = telling_part(&phrase, run.clone());
        // Where a word with digits stands beside a caption, as in "Invoice 1042", only that word is the value.
        let is_number = |part: &str| has_digit(part) && !part.contains(' ');
        let is_captioned = telling.as_ref().is_some_and(|part| {
            let words = covered(text, &phrase[part.clone()]);
            is_button
                || is_number(words)
                || parameters.task.key(Some(0)) == phrase[run.start].key && personal::kind_of(words).is_some()
        });
        let is_whole = is_whole(&phrase, &run);
        let mut settled = [Some(run.clone()), worded.clone(), telling.clone()].into_iter().flatten().filter_map(at);
        let best = settled.find(|mention| mention.is_quoted || is_known(mention));
        let best = best.or_else(|| if is_whole && !is_captioned { at(worded?) } else { None }).or_else(|| at(telling?));
        match best {
            Some(best) => mentions.push(Mention { is_whole, ..best }),
            // The words may be several parameters, as a first and a last name are.
            None => {
                let parts = run.filter_map(|index| at(index..index + 1)).filter(|part| is_known(part) || !part.is_weak);
                mentions.extend(parts.map(|part| Mention { is_whole, ..part }));
            }
        }
    }
    mentions
}

fn mention(text: &str, phrase: &[Token], run: Range<usize>, parameters: &Parameters) -> Option<Mention> {
    let mut spans = parameters.task.find(&phrase[run.clone()]);
    spans.retain(|span| parameters.is_free(span) || parameters.at(span).is_some());
    if is_inside_a_word(phrase, run.start) || is_inside_a_word(phrase, run.end) {
        spans.retain(|span| parameters.task.is_quoted(span) || parameters.at(span).is_some());
    }
    let bytes = phrase[run.start].range.start..phrase[run.end - 1].range.end;
    Some(Mention {
        is_quoted: parameters.task.is_quoted(spans.first()?),
        is_whole: is_whole(phrase, &run),
        is_weak: is_weak(&phrase[run]),
        words: text[bytes.clone()].to_owned(),
        bytes,
        spans,
    })
}

/// Whether a cut before this token would part two letters of a script without spaces, which no known word explains.
fn is_inside_a_word(phrase: &[Token], at: usize) -> bool {
    let is_letter = |token: &Token| token.key.starts_with(stands_alone) && !words::is_common(&token.key);
    let pair = at.checked_sub(1).and_then(|before| phrase.get(before..=at));
    pair.is_some_and(|pair| pair.iter().all(is_letter) && pair[0].range.end == pair[1].range.start)
}

fn is_whole(phrase: &[Token], run: &Range<usize>) -> bool {
    phrase[..run.start].iter().chain(&phrase[run.end..]).all(|token| !token.is_word())
}

/// The text with a parameter's slot in place of each mention.
pub(super) fn slotted(text: &str, mentions: &[Mention], step: &Step, parameters: &mut Parameters) -> String {
    let (task, mut slots) = (parameters.task, Vec::new());
    for Mention { words, bytes, spans, .. } in mentions {
        // In "add A and B, then delete A", the second A need not be one of the list.
        let known = spans.iter().find(|span| parameters.at(span).is_some() && !parameters.is_listed(span));
        let free = spans.iter().filter(|span| parameters.is_free(span));
        let free = free.sorted_by_key(|span| (!task.is_quoted(span), task.text_of(span) != words)).next();
        let name = parameters.given(known.or(free).unwrap_or(&spans[0]), Some(step).filter(|step| step.picks()));
        slots.extend(name.map(|name| (bytes.clone(), template::slot(&name, None))));
    }
    personal::replace_ranges(text, slots)
}

/// The run without the marks and interface words at its ends. An id such as "A-102" stays whole.
pub(super) fn telling_part(phrase: &[Token], run: Range<usize>) -> Option<Range<usize>> {
    let is_plain = |token: &Token| if token.is_word() { words::is_common(&token.key) } else { token.key != "@" };
    let mut part = trimmed(phrase, run.clone(), is_plain)?;
    let joins = |at: usize| {
        let is_tight = |left: usize| phrase[left].range.end == phrase[left + 1].range.start;
        matches!(phrase[at].key.as_str(), "-" | "_" | "/" | ".") && is_tight(at - 1) && is_tight(at)
    };
    while part.start >= run.start + 2 && joins(part.start - 1) {
        part.start -= 2;
    }
    while part.end + 2 <= run.end && joins(part.end) {
        part.end += 2;
    }
    Some(part)
}

fn trimmed(phrase: &[Token], run: Range<usize>, is_trimmed: impl Fn(&Token) -> bool) -> Option<Range<usize>> {
    let mut kept = run.filter(|at| !is_trimmed(&phrase[*at]));
    let first = kept.next()?;
    Some(first..kept.next_back().unwrap_or(first) + 1).filter(|run| phrase[run.clone()].iter().any(Token::is_word))
}
