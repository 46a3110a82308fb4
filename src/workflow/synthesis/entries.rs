//! Turns what a demonstration typed, selected and navigated to into slots.

use std::collections::HashMap;

use itertools::Itertools;

use super::generalizer::{ADDRESS_PART, decoded, has_parameter, is_weak};
use super::page_data::has_digit;
use super::parameters::Parameters;
use super::respelling::{Respelling, Respellings, recasing};
use super::step::Step;
use super::task::Span;
use super::{mentions, naming};
use crate::format::template::{self, Pattern, format};
use crate::format::tokens::{covered, tokens};
use crate::format::{ActionType, Parameter, ParameterType, Values, patterns, validation};
use crate::import::SecretKind;
use crate::personal::{self, words};
use crate::text::fold;

const MOST_WORDS_OF_A_DATE: usize = 4;

pub(super) struct Entries<'a, 'b> {
    pub parameters: &'b mut Parameters<'a>,
    pub respellings: &'b mut Respellings<'a>,
    /// For each value read so far, its name.
    pub extracted: HashMap<String, String>,
}

impl Entries<'_, '_> {
    pub fn replace_in(mut self, steps: &mut [Step]) {
        // Values of several words claim their place in the task first, so that "York" cannot take a part of "New York".
        let typed = steps.iter().filter(|step| step.kind().fills());
        let phrases =
            typed.flat_map(|step| step.action.texts()).map(|text| tokens(text)).filter(|phrase| phrase.len() > 1);
        let reserved: Vec<Span> = phrases.flat_map(|phrase| self.parameters.task.find(&phrase)).collect();
        let mut is_reserved = vec![false; self.parameters.task.tokens.len()];
        reserved.into_iter().for_each(|span| is_reserved[span].fill(true));
        for (index, step) in steps.iter_mut().enumerate() {
            let texts =
                step.action.texts().iter().map(|text| self.slotted(text, step, index, &is_reserved)).collect_vec();
            for (text, slotted) in step.action.value.iter_mut().flat_map(|value| value.texts_mut()).zip(texts) {
                *text = slotted;
            }
            if step.kind() == ActionType::Extract {
                self.remember_extract(step);
            } else {
                self.mark_entered(step, index);
            }
        }
    }

    fn remember_extract(&mut self, step: &Step) {
        let (name, Some(text)) = (step.action.text(), step.extracted) else { return };
        if let Some(number) = format::number(text) {
            self.extracted.insert(number, template::slot(name, Some("number")));
        }
        self.extracted.insert(fold(text), template::slot(name, None));
    }

    fn mark_entered(&mut self, step: &Step, index: usize) {
        let day_first = self.parameters.day_first;
        for slot in template::needed_slots(&step.action) {
            self.parameters.declare(validation::required_parameter(slot.name));
            let Some(found) = self.parameters.named_mut(slot.name) else { continue };
            found.entered_at.get_or_insert(index);
            if step.kind() == ActionType::ForEach {
                found.parameter.kind = ParameterType::List;
            }
            let is_moment = matches!(found.parameter.kind, ParameterType::Date | ParameterType::Time);
            if is_moment
                && slot.format.is_none()
                && step.secret.is_none()
                && let Some(value) = &found.value
            {
                let day_first = day_first || step.hints_at("dd/mm,dd-mm,ddmm,jj/mm");
                found.parameter.format = format::of(value, day_first);
            }
            let is_typed_as_given = step.kind() == ActionType::Type && slot.format.is_none() && step.secret.is_none();
            if is_typed_as_given && found.value.as_deref().is_some_and(is_an_amount_with_cents) {
                found.parameter.format = Some(format::DECIMAL_COMMA.to_owned());
            }
            if step.secret.is_some() {
                (found.parameter.secret, found.parameter.kind, found.parameter.pattern) =
                    (true, ParameterType::String, None);
            }
        }
    }

    fn slotted(&mut self, text: &str, step: &Step, index: usize, is_reserved: &[bool]) -> String {
        let phrase = tokens(text);
        let mut spans = self.parameters.task.find(&phrase);
        spans.sort_by_key(|span| phrase.len() == 1 && is_reserved[span.start]);
        let is_quoted = spans.first().is_some_and(|span| self.parameters.task.is_quoted(span));
        let is_command = matches!(phrase.as_slice(), [word] if words::is_command(&word.key)) || fold(text) == "dismiss";
        let slotted = match step.kind() {
            _ if phrase.is_empty() || template::only_slot(text).is_some() => None,
            ActionType::Navigate => Some(self.address(text, step, index == 0, &spans)),
            ActionType::Upload => Some(self.file(text, step)),
            ActionType::Press if is_quoted => self.given(text, step, &spans),
            ActionType::Scroll if self.parameters.task.has("scroll") => self.direction(text, &spans),
            ActionType::Type | ActionType::Select | ActionType::Dialog
                if is_quoted || !is_command || step.secret.is_some() =>
            {
                self.value(text, step, &spans)
            }
            _ => None,
        };
        slotted.unwrap_or_else(|| text.to_owned())
    }

    fn value(&mut self, text: &str, step: &Step, spans: &[Span]) -> Option<String> {
        let explained = self
            .given(text, step, spans)
            .or_else(|| self.extracted.get(&fold(text)).cloned())
            .or_else(|| self.respellings.whole(text).and_then(|found| respelled(self.parameters, &found, Some(step))))
            .or_else(|| self.respellings.part(text, step).and_then(|found| respelled(self.parameters, &found, None)))
            .or_else(|| self.date_and_time(text))
            .or_else(|| self.composed(text, step));
        // An option that the task leaves open is part of the way there, unless it names someone or something.
        let is_fixed_option = step.kind() == ActionType::Select
            && !self.parameters.task.tokens.is_empty()
            && !self.parameters.is_seeded(text)
            && !is_personal(text);
        if explained.is_some() || is_fixed_option {
            return explained;
        }
        let fallback = if step.secret == Some(SecretKind::Password) { "password" } else { "" };
        Some(template::slot(&self.parameters.not_given(text, Some(step), fallback), None))
    }

    /// Words that no other value has taken come first: in "1 adult and 1 child", each field has its own.
    fn given(&mut self, text: &str, step: &Step, spans: &[Span]) -> Option<String> {
        let task = self.parameters.task;
        let is_like_first = |span: &&Span| task.is_quoted(span) == task.is_quoted(&spans[0]);
        let free = spans.iter().filter(is_like_first).find(|span| self.parameters.is_free(span));
        let span = free.or_else(|| spans.iter().find(|span| self.parameters.at(span).is_some()))?;
        let case = if step.kind() == ActionType::Select { None } else { recasing(task.text_of(span), text) };
        Some(template::slot(&self.parameters.given(span, Some(step))?, case))
    }

    /// The task's date in any spelling, and then a time, which stays fixed unless the task gives that too.
    fn date_and_time(&mut self, text: &str) -> Option<String> {
        let (task, mut cuts) = (self.parameters.task, text.match_indices([' ', 'T']).take(MOST_WORDS_OF_A_DATE));
        let (at, separator) = cuts.find(|(at, _)| format::parse_time(&text[at + 1..]).is_some())?;
        let (date, time) = (&text[..at], &text[at + 1..]);
        let as_given = || {
            Some(Respelling {
                span: task.find(&tokens(date)).pop()?,
                format: format::of(date, self.parameters.day_first)?,
            })
        };
        let found = as_given()
            .or_else(|| self.respellings.whole(date))
            .filter(|found| found.parameter_type() == Some(ParameterType::Date))?;
        let date = respelled(self.parameters, &found, None)?;
        let as_given = || Some(Respelling { span: task.find(&tokens(time)).pop()?, format: format::of(time, false)? });
        let given = as_given()
            .or_else(|| self.respellings.whole(time))
            .and_then(|found| respelled(self.parameters, &found, None));
        Some(format!("{date}{separator}{}", given.as_deref().unwrap_or(time)))
    }

    /// A text made of the task's values and interface words, such as "Smith, Ann" or "Refund for order 1042".
    fn composed(&mut self, text: &str, step: &Step) -> Option<String> {
        let (task, phrase) = (self.parameters.task, tokens(text));
        let runs = task.shared_runs(&phrase).into_iter().filter_map(|run| mentions::telling_part(&phrase, run));
        let runs = runs.filter(|run| !is_weak(&phrase[run.clone()]) && !phrase[run.start].is_slot());
        let runs =
            runs.filter_map(|run| Some((task.find(&phrase[run.clone()]).into_iter().next()?, run))).collect_vec();
        let bytes = |run: &Span| phrase[run.start].range.start..phrase[run.end - 1].range.end;
        let rest = personal::replace_ranges(text, runs.iter().map(|(_, run)| (bytes(run), " ")));
        let is_explained = personal::is_interface_text(&rest) || step.kind() == ActionType::Select;
        if !is_explained || runs.is_empty() && !has_parameter(text) {
            return None;
        }
        let mut slots = Vec::new();
        for (span, run) in runs {
            let case = recasing(task.text_of(&span), covered(text, &phrase[run.clone()]));
            slots.push((bytes(&run), template::slot(&self.parameters.given(&span, None)?, case)));
        }
        // The rest of an option's label belongs to the demonstration's choice.
        match step.kind() {
            ActionType::Select if !personal::is_interface_text(&rest) => slots.into_iter().next().map(|(_, slot)| slot),
            _ => Some(personal::replace_ranges(text, slots)),
        }
    }

    fn direction(&mut self, text: &str, spans: &[Span]) -> Option<String> {
        let span = spans.iter().find(|span| self.parameters.is_free(span) || self.parameters.at(span).is_some())?;
        let name = match self.parameters.at(span) {
            Some(found) => found.parameter.name.clone(),
            None => {
                let pattern = Some(patterns::DIRECTION.to_owned());
                let direction = Parameter { pattern, ..validation::required_parameter("direction") };
                self.parameters.add_as(direction, text, Some(span.clone()))
            }
        };
        Some(template::slot(&name, None))
    }

    fn file(&mut self, id: &str, step: &Step) -> String {
        let given =
            self.parameters.task.find(&tokens(id)).first().and_then(|span| self.parameters.given(span, Some(step)));
        let name = given.unwrap_or_else(|| self.parameters.not_given(id, Some(step), "file"));
        if let Some(found) = self.parameters.named_mut(&name) {
            found.parameter.kind = ParameterType::File;
        }
        template::slot(&name, None)
    }

    /// The start page keeps the ids that it does not show, which name no record; any later id is a parameter.
    fn address(&mut self, url: &str, step: &Step, is_start: bool, spans: &[Span]) -> String {
        if !is_start && let Some(whole) = self.given(url, step, spans) {
            return whole;
        }
        let mut previous = String::new();
        let slotted = ADDRESS_PART.replace_all(url, |part: &regex::Captures| {
            let Some(text) = decoded(part) else {
                // Credentials are no part of a page's address.
                if part[0].contains('@')
                    && let Some(origin) = validation::origin_of(&part[0])
                {
                    return origin;
                }
                return part[0].to_owned();
            };
            let is_query = part.name("value").is_some();
            let name = naming::identifier(naming::singular(&previous)).unwrap_or_else(|| "id".to_owned());
            let slot = self.address_part(&text, &name, step, is_query, is_start);
            previous = text;
            slot.map_or(part[0].to_owned(), |slot| format!("{}{slot}", if is_query { "=" } else { "" }))
        });
        slotted.into_owned()
    }

    fn address_part(&mut self, text: &str, name: &str, step: &Step, is_query: bool, is_start: bool) -> Option<String> {
        let (task, phrase) = (self.parameters.task, tokens(text));
        // A small number is the task's only where both call it the same: "order 7" and `/orders/7`.
        let is_called_so =
            |span: &Span| task.tokens[span.start.saturating_sub(2)..span.start].iter().any(|word| word.key == name);
        let is_marked = |span: &Span| task.is_quoted(span) || self.parameters.at(span).is_some() || is_personal(text);
        let is_value = |span: &Span| match is_weak(&phrase) {
            true => is_called_so(span) && (is_query || has_digit(text)),
            false => is_query || has_digit(text) || !is_start && is_marked(span),
        };
        let span = task.find(&phrase).into_iter().find(is_value);
        if let Some(given) = span.and_then(|span| self.parameters.given(&span, None)) {
            return Some(template::slot(&given, None));
        }
        let explained = self
            .extracted
            .get(&fold(text))
            .cloned()
            .or_else(|| self.respellings.whole(text).and_then(|found| respelled(self.parameters, &found, None)));
        let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let is_data = match is_start {
            true => match personal::kind_of(text) {
                Some(kind) if kind != personal::PersonalKind::Name && (is_query || !is_number) => true,
                kind => {
                    (is_query || kind != Some(personal::PersonalKind::Name))
                        && is_personal(text)
                        && is_shown(text, step)
                }
            },
            false => {
                is_number && !is_query
                    || is_personal(text)
                    || self.parameters.with_value(text).is_some() && !is_weak(&phrase)
            }
        };
        explained.or_else(|| {
            (is_data && !has_parameter(text))
                .then(|| template::slot(&self.parameters.not_given(text, None, name), None))
        })
    }
}

pub(super) fn respelled(parameters: &mut Parameters, found: &Respelling, step: Option<&Step>) -> Option<String> {
    let name = parameters.given(&found.span, step)?;
    if let Some(kind) = found.parameter_type() {
        parameters.named_mut(&name)?.parameter.kind = kind;
    }
    Some(template::slot(&name, Some(&found.format)))
}

/// Whether a text holds a name, a personal value or an id.
pub(super) fn is_personal(text: &str) -> bool {
    let phrase = tokens(text);
    !personal::shaped(text).is_empty()
        || !personal::names(text, &phrase).is_empty()
        || phrase.iter().any(|token| token.key.bytes().filter(u8::is_ascii_digit).count() > 3)
}

/// Whether it has a decimal comma and two decimals, as "12,50" has. With one, it may as well be a list of two numbers.
fn is_an_amount_with_cents(text: &str) -> bool {
    format::has_decimal_comma(text)
        && text.rsplit(',').next().is_some_and(|cents| cents.len() == 2 && cents.parse::<u8>().is_ok())
}

fn is_shown(text: &str, step: &Step) -> bool {
    let text = Pattern::new(text, &Values::new());
    let nodes = step.after.iter().flat_map(|page| &page.nodes);
    nodes.flat_map(|node| node.value.iter().chain([&node.element.name])).any(|shown| text.occurs_in(shown))
}
