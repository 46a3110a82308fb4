//! The parameters found so far, and where the task gives each.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::generalizer::is_weak;
use super::naming;
use super::page_data::has_digit;
use super::step::Step;
use super::task::{Span, Task};
use crate::format::template::{self, format};
use crate::format::tokens::tokens;
use crate::format::{ActionType, Demonstration, Locale, Parameter, ParameterType, patterns, validation};
use crate::lexicon::{Language, List};
use crate::personal::{self, PersonalKind};
use crate::text::fold;

pub(super) struct Found {
    pub parameter: Parameter,
    /// What the demonstration gave it; `None` for a secret that was redacted, and for a list.
    pub value: Option<String>,
    /// Where the task gives it.
    pub span: Option<Span>,
    /// The first step that types or selects it.
    pub entered_at: Option<usize>,
}

pub(super) struct Parameters<'a> {
    pub task: &'a Task<'a>,
    pub found: Vec<Found>,
    /// How the teacher reads 03/04/2031.
    pub day_first: bool,
    /// What stands in the instruction in place of the task's words, by the first of them.
    pub slots: BTreeMap<usize, (Span, String)>,
    /// Every name in use, with its place in `found` if it is a parameter's.
    names: HashMap<String, Option<usize>>,
    /// The last number that made a name unique.
    suffixes: HashMap<String, usize>,
    by_value: HashMap<String, usize>,
    seed_names: HashMap<String, &'a str>,
    /// The names that nothing in the task or on the page overrules, by their values.
    settled_names: HashMap<String, &'a str>,
}

impl<'a> Parameters<'a> {
    pub fn new(
        demonstration: &'a Demonstration,
        named: &'a BTreeMap<String, String>,
        task: &'a Task<'a>,
        steps: &[Step],
    ) -> Self {
        let extracts = steps.iter().filter(|step| step.kind() == ActionType::Extract);
        let of_loops = steps.iter().filter_map(|step| step.action.item.as_deref());
        let by_value = |(name, value): (&'a String, &'a String)| (fold(value), name.as_str());
        let mut parameters = Self {
            task,
            found: Vec::new(),
            day_first: task.language.is_some_and(Language::puts_the_day_first)
                || demonstration.locale.as_ref().is_some_and(Locale::puts_the_day_first),
            slots: BTreeMap::new(),
            names: extracts
                .map(|step| step.action.text())
                .chain(of_loops)
                .map(|name| (name.to_owned(), None))
                .collect(),
            suffixes: HashMap::new(),
            by_value: HashMap::new(),
            seed_names: demonstration.seed_data.iter().chain(named).map(by_value).collect(),
            settled_names: named.iter().map(by_value).collect(),
        };
        for secret in &demonstration.secrets {
            let secret_name = secret.stored.then(|| secret.name.clone());
            parameters.declare(Parameter { secret: true, secret_name, ..validation::required_parameter(&secret.name) });
        }
        parameters
    }

    /// Adds a parameter whose name is settled, unless that name is in use.
    pub fn declare(&mut self, parameter: Parameter) {
        if !self.names.contains_key(&parameter.name) {
            self.push(Found { parameter, value: None, span: None, entered_at: None });
        }
    }

    pub fn named(&self, name: &str) -> Option<&Found> {
        Some(&self.found[(*self.names.get(name)?)?])
    }

    pub fn named_mut(&mut self, name: &str) -> Option<&mut Found> {
        Some(&mut self.found[(*self.names.get(name)?)?])
    }

    pub fn with_value(&self, value: &str) -> Option<&Found> {
        self.by_value.get(&fold(value)).map(|index| &self.found[*index])
    }

    pub fn is_seeded(&self, value: &str) -> bool {
        self.seed_names.contains_key(&fold(value))
    }

    /// The parameter that these very words of the task give.
    pub fn at(&self, span: &Span) -> Option<&Found> {
        let (_, slot) = self.slots.get(&span.start).filter(|(claimed, _)| claimed == span)?;
        self.named(template::only_slot(slot)?.name)
    }

    /// Whether no parameter has any of these words.
    pub fn is_free(&self, span: &Span) -> bool {
        self.slots.range(..span.end).next_back().is_none_or(|(_, (claimed, _))| claimed.end <= span.start)
    }

    /// Whether the task gives this value in a list of them.
    pub fn is_listed(&self, span: &Span) -> bool {
        let previous = self.slots.range(..span.start).next_back();
        let next = self.slots.range(span.end..).next();
        previous.is_some_and(|(_, (previous, _))| self.task.are_listed(previous, span))
            || next.is_some_and(|(_, (next, _))| self.task.are_listed(span, next))
    }

    /// The name of the parameter that these words give; it is made if they are free.
    pub fn given(&mut self, span: &Span, step: Option<&Step>) -> Option<String> {
        match self.at(span) {
            Some(found) => Some(found.parameter.name.clone()),
            None => self.is_free(span).then(|| self.add(self.task.text_of(span), Some(span.clone()), step, "")),
        }
    }

    /// A value that the task does not give. `name` is for when nothing else suggests one.
    pub fn not_given(&mut self, value: &str, step: Option<&Step>, name: &str) -> String {
        match self.with_value(value) {
            Some(found) if !is_weak(&tokens(value)) => found.parameter.name.clone(),
            _ => self.add(value, None, step, name),
        }
    }

    fn add(&mut self, value: &str, span: Option<Span>, step: Option<&Step>, fallback: &str) -> String {
        let kind = personal::kind_of(value);
        let seeded = self.seed_names.get(&fold(value)).copied();
        let name = match self.settled_names.get(&fold(value)) {
            Some(name) => (*name).to_owned(),
            None => naming::parameter_name(self.task, span.as_ref(), seeded, step, kind, fallback),
        };
        self.add_as(typed(&name, value, kind, step), value, span)
    }

    /// Gives the name that the parameter got.
    pub fn add_as(&mut self, mut parameter: Parameter, value: &str, span: Option<Span>) -> String {
        let name = self.unique(&parameter.name);
        parameter.name.clone_from(&name);
        if let Some(span) = &span {
            self.slots.insert(span.start, (span.clone(), template::slot(&name, None)));
        }
        self.by_value.entry(fold(value)).or_insert(self.found.len());
        self.push(Found { parameter, value: Some(value.to_owned()), span, entered_at: None });
        name
    }

    /// For one that no page shows as a text, such as a list or a yes. Gives the name that it got.
    pub fn add_without_value(&mut self, mut parameter: Parameter, span: Option<Span>) -> String {
        let name = self.unique(&parameter.name);
        parameter.name.clone_from(&name);
        if let Some(span) = &span {
            self.slots.retain(|start, _| !span.contains(start));
            self.slots.insert(span.start, (span.clone(), template::slot(&name, None)));
        }
        self.push(Found { parameter, value: None, span, entered_at: None });
        name
    }

    pub fn push(&mut self, found: Found) {
        self.names.insert(found.parameter.name.clone(), Some(self.found.len()));
        self.found.push(found);
    }

    /// Takes a name that nothing else has.
    pub fn unique(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.names.contains_key(&name) {
            let suffix = self.suffixes.entry(wanted.to_owned()).and_modify(|suffix| *suffix += 1).or_insert(2);
            name = format!("{wanted}_{suffix}");
        }
        self.names.insert(name.clone(), None);
        name
    }

    /// Frees a parameter's name and takes it out of the workflow.
    pub fn remove(&mut self, name: &str) {
        if let Some(index) = self.names.remove(name).flatten() {
            self.found[index].parameter.name.clear();
        }
    }

    /// Personal values that the task gives and no action uses become optional parameters, and a value that the task
    /// repeats is a slot each time: neither may stay in the instruction. If `may_have_chosen`, a name may be why the
    /// demonstration picked what it did; it then becomes a wildcard, which no task fits.
    pub fn claim_the_rest(&mut self, may_have_chosen: bool) {
        let task = self.task;
        for index in 0..self.found.len() {
            let Found { parameter, value: Some(value), .. } = &self.found[index] else { continue };
            let (phrase, slot) = (tokens(value), template::slot(&parameter.name, None));
            for span in task.find(&phrase).into_iter().filter(|span| !is_weak(&phrase) || task.is_quoted(span)) {
                if self.is_free(&span) && !parameter.name.is_empty() {
                    self.slots.insert(span.start, (span, slot.clone()));
                }
            }
        }
        // An unused date that is no one's birthday may have decided what was clicked: see `forget_dates`.
        let is_born = task.has_any(List::Birth);
        let shaped = personal::shaped(task.text).into_iter().map(|(bytes, kind)| (task.span_of(&bytes), kind));
        let shaped = shaped.filter(|(_, kind)| *kind != PersonalKind::Date || is_born).map(|(span, _)| span);
        // Each word of a name is tried too, since a step may have typed only the rest of it.
        let parts = |name: Span| {
            std::iter::once(name.clone())
                .chain(name.map(|at| at..at + 1).filter(|part| task.tokens[part.start].is_word()))
        };
        let names = task.names().into_iter().flat_map(parts);
        let labelled_ids = (0..task.tokens.len()).map(|at| at..at + 1).filter(|span| {
            let key = task.key(Some(span.start));
            task.is_labelled(span)
                && has_digit(key)
                && key.len() > 4
                && task.find(&task.tokens[span.clone()]).contains(span)
        });
        let seeded = self.seed_names.keys().flat_map(|value| task.find(&tokens(value)));
        let mut unused: Vec<_> = shaped.chain(seeded).chain(names).chain(labelled_ids).collect();
        unused.sort_by_key(|span| (span.start, usize::MAX - span.end));
        for span in unused {
            if self.is_free(&span) && task.find(&task.tokens[span.clone()]).contains(&span) {
                let repeated = self.with_value(task.text_of(&span)).map(|found| found.parameter.name.clone());
                match repeated.filter(|name| !name.is_empty()) {
                    Some(name) => drop(self.slots.insert(span.start, (span, template::slot(&name, None)))),
                    None if may_have_chosen
                        && !task.is_labelled(&span)
                        && personal::kind_of(task.text_of(&span)) == Some(PersonalKind::Name) =>
                    {
                        self.slots.insert(span.start, (span, template::WILDCARD.to_owned()));
                    }
                    None => drop(self.add(task.text_of(&span), Some(span), None, "")),
                }
            }
        }
    }

    /// A date that no step uses is data all the same. It becomes a wildcard, which no task fits.
    pub fn forget_dates(&mut self) {
        for (bytes, _) in personal::shaped(self.task.text).into_iter().filter(|(_, kind)| *kind == PersonalKind::Date) {
            let span = self.task.span_of(&bytes);
            if self.is_free(&span) {
                self.slots.insert(span.start, (span, template::WILDCARD.to_owned()));
            }
        }
    }

    /// In the order of the task; those that it does not give come last.
    pub fn in_order(self) -> Vec<Parameter> {
        let instruction = self.instruction();
        let places: HashMap<_, _> =
            template::slots(&instruction).into_iter().rev().map(|slot| (slot.name, slot.range.start)).collect();
        let parameters =
            self.found.into_iter().map(|found| found.parameter).filter(|parameter| !parameter.name.is_empty());
        parameters
            .sorted_by_key(|parameter| places.get(parameter.name.as_str()).copied().unwrap_or(usize::MAX))
            .collect()
    }

    /// The task with slots in place of its values.
    pub fn instruction(&self) -> String {
        let slots = self.slots.values().map(|(span, slot)| (self.task.bytes(span), slot));
        personal::replace_ranges(self.task.text, slots).trim().to_owned()
    }
}

/// A pattern refuses values, so one is given only where both the value and its name say what it is.
fn typed(name: &str, value: &str, kind: Option<PersonalKind>, step: Option<&Step>) -> Parameter {
    let is_called = |fragments: &str| {
        fragments.split(',').any(|fragment| name.contains(fragment))
            || step.is_some_and(|step| !step.picks() && step.hints_at(fragments))
    };
    let pattern = match kind {
        Some(PersonalKind::Zip) if is_called("zip") && value.len() == 5 => Some(patterns::ZIP),
        Some(PersonalKind::Zip) if is_called("zip") => Some(patterns::LONG_ZIP),
        Some(PersonalKind::Mbi) if is_called("mbi") => Some(patterns::MBI),
        Some(PersonalKind::Ssn) if is_called("ssn") => Some(patterns::SSN),
        Some(PersonalKind::Email) if is_called("mail") && !is_called("user") => Some(patterns::EMAIL),
        _ => None,
    };
    let input_type = step
        .filter(|step| step.kind() == ActionType::Type)
        .and_then(|step| step.seen)
        .map(|seen| seen.attribute("type"));
    let is_counted =
        input_type == Some("number") || ["amount", "quantity", "price"].iter().any(|word| name.ends_with(word));
    let kind = match kind {
        Some(PersonalKind::Date) if format::plain(value) != value || is_called("dob,date,birth") => ParameterType::Date,
        None if format::parse_time(value).is_some() && is_called("time") => ParameterType::Time,
        None if is_counted && format::number(value).is_some() => ParameterType::Number,
        _ => ParameterType::String,
    };
    Parameter { kind, pattern: pattern.map(str::to_owned), ..validation::required_parameter(name) }
}
