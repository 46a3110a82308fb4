//! Whether a new task is a workflow's instruction with other values. A wrong fit is a wrong action, so any doubt is
//! no fit.

mod clause;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;
use serde_json::{Map, Value, json};

use self::clause::{Latitude, is_conjunction, is_one_value};
use crate::format::outline::Outline;
use crate::format::template::{self, format};
use crate::format::tokens::{QUOTE, Token, covered, quotations, tokens};
use crate::format::{ActionValue, Definition, Parameter, ParameterType, Values, validation};
use crate::lexicon::{Language, List};
use crate::personal::words;
use crate::text::fold;

/// A longer value must be put in quotation marks.
const MAX_UNQUOTED_TOKENS: usize = 60;
/// The search gives up, as no fit, after trying this many values.
const MAX_TRIES: usize = 20_000;
/// It also gives up once the values that it has looked at come to this many tokens or quoted items.
const MAX_TOKENS_READ: usize = 1_000_000;
/// More readings than this, even ill-formed ones, are taken as ambiguity.
const MAX_READINGS: usize = 16;

/// The parameters that the task gives, if the whole of it is in the instruction's words and can be read only one way.
pub fn fit(definition: &Definition, task: &str) -> Option<Values> {
    let instruction = definition.instruction.as_deref()?;
    let parts = parts(definition, instruction)?;
    // Slots alone would fit any task.
    parts.iter().find(|part| matches!(part, Part::Word { key, .. } if key.contains(char::is_alphabetic)))?;
    only_reading(definition, &parts, task, words::language_of(&tokens(instruction)))
}

/// One record of a list, in the words of the list's `phrase`.
fn fit_record(list: &Parameter, text: &str, language: Option<Language>) -> Option<Values> {
    let fields = Definition { parameters: list.fields.iter().map(Parameter::from).collect(), ..Definition::default() };
    only_reading(&fields, &parts(&fields, list.phrase.as_deref()?)?, text, language)
}

fn only_reading(definition: &Definition, parts: &[Part], task: &str, language: Option<Language>) -> Option<Values> {
    let tokens = tokens(task);
    let closers = quotations(task, &tokens);
    let mut search = Search { task, tokens: &tokens, closers, parts, language, ..Search::default() };
    search.read_from(0, 0);
    if search.gave_up() {
        return None;
    }
    search.readings.iter().filter_map(|reading| bind(definition, parts, reading, language)).dedup().exactly_one().ok()
}

/// Rules instructions out by their words alone, which is far cheaper than reading their workflows to [`fit`] them.
pub fn might_fit(task: &str) -> impl Fn(&str) -> bool + use<> {
    let said: HashSet<String> = tokens(task).iter().map(|token| singular(&token.key).to_owned()).collect();
    move |instruction| {
        tokens(instruction).iter().filter(|token| token.is_word()).all(|word| said.contains(singular(&word.key)))
    }
}

fn singular(word: &str) -> &str {
    word.trim_end_matches('s')
}

/// The number that a word or digits name.
pub fn count_of(word: &str) -> Option<usize> {
    const WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve";
    word.parse().ok().or_else(|| WORDS.split(' ').position(|known| known == word))
}

enum Part<'a> {
    Word { key: String, any_number: bool },
    Value { parameter: &'a Parameter, latitude: Latitude, quoted: bool },
    Count { list: &'a str },
}

fn parts<'a>(definition: &'a Definition, instruction: &'a str) -> Option<Vec<Part<'a>>> {
    let mut tokens = tokens(instruction);
    while tokens.pop_if(|token| is_final_mark(token)).is_some() {}
    let typed = typed_parameters(definition);
    let mut parts = Vec::new();
    let mut rest = tokens.as_slice();
    let mut after_count = false;
    while let [first, ..] = rest {
        let quoted =
            matches!(rest, [open, slot, close, ..] if open.key == QUOTE && slot.is_slot() && close.key == QUOTE);
        let part = match template::only_slot(&instruction[rest[usize::from(quoted)].range.clone()]) {
            None => Part::Word { key: first.key.clone(), any_number: after_count },
            Some(slot) if slot.format == Some(format::COUNT) => Part::Count { list: slot.name },
            Some(slot) => {
                let parameter = definition.parameters.iter().find(|parameter| parameter.name == slot.name)?;
                let latitude = match typed.contains(slot.name) {
                    false => Latitude::Choice,
                    true if words::names_prose(slot.name) => Latitude::Prose,
                    true => Latitude::Datum,
                };
                Part::Value { parameter, latitude, quoted }
            }
        };
        after_count = matches!(part, Part::Count { .. }) || after_count && first.is_word();
        parts.push(part);
        rest = &rest[if quoted { 3 } else { 1 }..];
    }
    Some(parts)
}

/// The parameters whose values no page checks: all but those that only pick an option or an element.
fn typed_parameters(definition: &Definition) -> HashSet<&str> {
    let mut chosen = HashSet::new();
    let mut typed = HashSet::new();
    let outline = Outline::of(&definition.actions);
    for (step, action) in definition.actions.iter().enumerate() {
        for slot in template::needed_slots(action) {
            let name = outline.source_of(&definition.actions, step, slot.name);
            let is_typed = action.action_type.is_typed();
            if is_typed { &mut typed } else { &mut chosen }.insert(name);
        }
    }
    let names = definition.parameters.iter().map(|parameter| parameter.name.as_str());
    names.filter(|name| typed.contains(name) || !chosen.contains(name)).collect()
}

fn is_final_mark(token: &Token) -> bool {
    matches!(token.key.as_str(), "." | "!" | "?" | "。")
}

/// What the task says for each slot, by the index of its part.
type Reading<'a> = Vec<(usize, Vec<&'a str>)>;

#[derive(Default)]
struct Search<'a> {
    task: &'a str,
    tokens: &'a [Token],
    closers: Vec<Option<usize>>,
    parts: &'a [Part<'a>],
    /// The instruction's.
    language: Option<Language>,
    current: Reading<'a>,
    readings: Vec<Reading<'a>>,
    tries: usize,
    tokens_read: usize,
}

impl<'a> Search<'a> {
    fn gave_up(&self) -> bool {
        self.tries > MAX_TRIES || self.tokens_read > MAX_TOKENS_READ || self.readings.len() > MAX_READINGS
    }

    fn read_from(&mut self, mut part: usize, mut at: usize) {
        while let Some(Part::Word { key, any_number }) = self.parts.get(part) {
            let same = |token: &Token| token.key == *key || *any_number && singular(&token.key) == singular(key);
            if !self.tokens.get(at).is_some_and(same) {
                return;
            }
            (part, at) = (part + 1, at + 1);
        }
        let options = match self.parts.get(part) {
            None if self.tokens[at..].iter().all(is_final_mark) => return self.readings.push(self.current.clone()),
            Some(Part::Count { .. }) if at < self.tokens.len() => vec![(vec![self.tokens[at].key.as_str()], at + 1)],
            Some(&Part::Value { parameter, latitude, quoted }) => self.options(part, at, parameter, latitude, quoted),
            _ => return,
        };
        for (texts, end) in options {
            self.tries += 1;
            if self.gave_up() {
                return;
            }
            self.current.push((part, texts));
            self.read_from(part + 1, end);
            self.current.pop();
        }
    }

    /// Each way to read a value at `at`, with the token after it.
    fn options(
        &mut self,
        part: usize,
        at: usize,
        parameter: &Parameter,
        latitude: Latitude,
        quoted: bool,
    ) -> Vec<(Vec<&'a str>, usize)> {
        let is_list = parameter.kind == ParameterType::List;
        if parameter.kind == ParameterType::Records {
            let last = self.tokens.len().min(at + 10 * MAX_UNQUOTED_TOKENS);
            let ends = (at + 1..=last).filter(|end| self.may_end_at(part, *end)).collect_vec();
            self.tokens_read += ends.iter().map(|end| end - at).sum::<usize>();
            return ends.into_iter().filter_map(|end| Some((self.records(at..end)?, end))).collect();
        }
        if self.quotation_at(at).is_some() {
            let (mut items, mut options, mut next) = (Vec::new(), Vec::new(), Some(at));
            while let Some((text, end)) = next.and_then(|at| self.quotation_at(at)) {
                items.push(text);
                next =
                    if is_list && items.len() <= validation::MAX_LIST_ITEMS { self.after_separator(end) } else { None };
                self.tokens_read += items.len();
                options.push((items.clone(), end));
            }
            return options;
        }
        // Where the demonstration had quotation marks, they are what tells a value from a description of one.
        let latitude = if quoted { Latitude::Datum } else { latitude };
        let last = self.tokens.len().min(at + if is_list { 10 * MAX_UNQUOTED_TOKENS } else { MAX_UNQUOTED_TOKENS });
        let ends = (at + 1..=last).filter(|end| self.may_end_at(part, *end)).collect_vec();
        self.tokens_read += ends.iter().map(|end| end - at).sum::<usize>();
        let read = |end| match &self.tokens[at..end] {
            [only] if is_list && List::EmptyList.has(&only.key) => Some(Vec::new()),
            _ if is_list => self.unquoted_list(at..end, latitude, quoted),
            _ if self.is_listed(part) && self.has_comma(at..end) => None,
            _ => Some(vec![self.unquoted_value(at..end, latitude, quoted)?]),
        };
        ends.into_iter().filter_map(|end| Some((read(end)?, end))).collect()
    }

    /// Whether only "and" or a comma parts this value from another. A comma in it may then begin a third, for which
    /// the instruction has no slot. Test: `a_longer_list_than_the_instruction_has_does_not_fit`.
    fn is_listed(&self, part: usize) -> bool {
        let joins = |three: &[Part]| matches!(three, [Part::Value { .. }, Part::Word { key, .. }, Part::Value { .. }] if key == "," || List::And.has(key));
        self.parts[part.saturating_sub(2)..self.parts.len().min(part + 3)].windows(3).any(joins)
    }

    /// Other than inside a number or a date.
    fn has_comma(&self, range: Range<usize>) -> bool {
        let text = covered(self.task, &self.tokens[range]);
        text.contains(", ") && format::date_readings(text).is_empty()
    }

    /// The texts between the separators that stand outside quotation marks.
    fn records(&self, range: Range<usize>) -> Option<Vec<&'a str>> {
        let (mut records, mut start, mut at) = (Vec::new(), range.start, range.start);
        while at < range.end {
            let is_inside_a_word =
                self.tokens.get(at + 1).is_some_and(|next| next.range.start == self.tokens[at].range.end);
            match (self.quotation_at(at), self.after_separator(at)) {
                (Some((_, end)), _) => at = end,
                (None, Some(next)) if !is_inside_a_word => {
                    records.push(start..at);
                    (start, at) = (next, next);
                }
                (None, _) => at += 1,
            }
        }
        records.push(start..range.end);
        let text = |record: Range<usize>| {
            (!record.is_empty() && at == range.end).then(|| covered(self.task, &self.tokens[record]))
        };
        records.into_iter().map(text).collect()
    }

    fn may_end_at(&self, part: usize, end: usize) -> bool {
        let (last, next) = (&self.tokens[end - 1], self.tokens.get(end));
        match self.parts.get(part + 1) {
            None => !is_final_mark(last) && self.tokens[end..].iter().all(is_final_mark),
            Some(Part::Word { key, .. }) => next.is_some_and(|next| next.key == *key),
            Some(_) => next.is_some_and(|next| last.range.end < next.range.start),
        }
    }

    fn quotation_at(&self, at: usize) -> Option<(&'a str, usize)> {
        let close = (*self.closers.get(at)?)?;
        Some((&self.task[self.tokens[at].range.end..self.tokens[close].range.start], close + 1))
    }

    fn after_separator(&self, at: usize) -> Option<usize> {
        let after_comma = at + usize::from(self.tokens.get(at).is_some_and(|token| token.key == ","));
        let joins =
            self.tokens.get(after_comma).is_some_and(|word| is_conjunction(List::And, word, self.task, self.language));
        Some(after_comma + usize::from(joins)).filter(|next| *next > at)
    }

    fn unquoted_value(&self, range: Range<usize>, latitude: Latitude, expects_quotes: bool) -> Option<&'a str> {
        let tokens = &self.tokens[range];
        let text = covered(self.task, tokens);
        let describes = words::is_quantifier(&tokens.first()?.key) && text.starts_with(char::is_lowercase);
        let is_description = describes && (expects_quotes || latitude != Latitude::Prose);
        (!is_description && is_one_value(self.task, tokens, latitude, self.language)).then_some(text)
    }

    /// Reads a list such as "A, B and C". An item that starts with a verb is the task going on, not an item.
    fn unquoted_list(&self, range: Range<usize>, latitude: Latitude, expects_quotes: bool) -> Option<Vec<&'a str>> {
        let (mut items, mut start, mut at) = (Vec::new(), range.start, range.start);
        let last_comma = range.clone().rfind(|at| self.tokens[*at].key == ",").unwrap_or(0);
        let mut conjunctions = 0;
        while at < range.end {
            let is_inside_number = at + 1 < range.end
                && self.tokens[at].range.end == self.tokens[at + 1].range.start
                && self.tokens[at + 1].key.starts_with(|first: char| first.is_ascii_digit());
            let is_inside_item = at < last_comma && self.tokens[at].key != ",";
            let next = match self.after_separator(at) {
                Some(next) if !is_inside_number && !is_inside_item => next,
                _ => {
                    at += 1;
                    continue;
                }
            };
            // A list does not end in a separator, and only its last item follows a conjunction.
            if next >= range.end || conjunctions > 0 {
                return None;
            }
            let following = self.tokens.get(next)?;
            if words::is_verb(&following.key) && self.task[following.range.clone()].starts_with(char::is_lowercase) {
                return None;
            }
            conjunctions += usize::from(self.tokens[next - 1].key != ",");
            items.push(self.unquoted_value(start..at, latitude, expects_quotes)?);
            (start, at) = (next, next);
        }
        items.push(self.unquoted_value(start..range.end, latitude, expects_quotes)?);
        Some(items)
    }
}

/// The reading as checked parameters, unless it contradicts itself.
fn bind(definition: &Definition, parts: &[Part], reading: &Reading, language: Option<Language>) -> Option<Values> {
    let mut params = Map::new();
    let mut counts = Vec::new();
    for (part, texts) in reading {
        match &parts[*part] {
            Part::Value { parameter, .. } => {
                let stored = parameter.secret_name.as_ref().is_some_and(|name| texts == &[&template::slot(name, None)]);
                let value = match parameter.kind {
                    _ if stored => Value::Null,
                    ParameterType::List => texts.as_slice().into(),
                    ParameterType::Records => texts
                        .iter()
                        .map(|text| Some(json!(fit_record(parameter, text, language)?)))
                        .collect::<Option<_>>()?,
                    _ => texts[0].into(),
                };
                let first = params.entry(&parameter.name).or_insert_with(|| value.clone());
                (fold(&first.to_string()) == fold(&value.to_string())).then_some(())?;
            }
            Part::Count { list } => counts.push((*list, count_of(texts[0])?)),
            Part::Word { .. } => {}
        }
    }
    let values = validation::bind(definition, &params).ok()?;
    let length = |list: &str| values.get(list).map(ActionValue::count);
    counts.iter().all(|(list, count)| length(list) == Some(*count)).then_some(values)
}
