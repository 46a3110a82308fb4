//! The last pass: each step's element, effect and words, in a form that holds no data.

use std::collections::HashSet;

use chrono::NaiveDate;
use itertools::Itertools;

use super::effects::{self, Observed};
use super::generalizer::{Generalizer, has_parameter};
use super::look_alikes::{self, Distinction};
use super::parameters::Parameters;
use super::step::Step;
use super::{selectors, summary};
use crate::format::template::{self, WILDCARD, format};
use crate::format::tokens::tokens;
use crate::format::{Action, ActionType, ActionValue, Condition, Repeat, Role, StepId, Values};
use crate::lexicon::List;
use crate::page::{Element, NodeState, Snapshot};
use crate::proof::{Entry, Expectation};
use crate::{matching, personal};

pub(super) struct Fingerprints<'a, 'b, 's> {
    parameters: &'b mut Parameters<'a>,
    /// Knows a value from the step that first uses it, so that earlier pages cannot show it by chance.
    generalizer: Generalizer,
    values: Values,
    captions: HashSet<String>,
    extracted: Vec<String>,
    /// The number of the last step that was given.
    step: StepId,
    /// The values that a step other than the login has used.
    given: Values,
    entered: Vec<Entry>,
    before_choosing: Option<&'s Snapshot>,
    fixed_dates: Vec<NaiveDate>,
    /// What the login entered. Pages show who is signed in wherever they like, so that names no element.
    login_values: Vec<String>,
}

/// Fields further back than this are not checked again.
const MAX_ENTRIES: usize = 100;

impl<'a, 'b, 's> Fingerprints<'a, 'b, 's> {
    pub fn new(parameters: &'b mut Parameters<'a>, mut generalizer: Generalizer, steps: &[Step]) -> Self {
        let captions = captions_by_chance(steps, parameters);
        let values = parameters.found.iter().filter_map(|found| found.value.as_deref());
        values.filter(|value| !captions.contains(*value)).for_each(|value| generalizer.treat_as_data(value));
        let instruction = parameters.instruction();
        let dates = personal::shaped(&instruction)
            .into_iter()
            .flat_map(|(range, _)| format::date_readings(&instruction[range]));
        let fixed_dates = dates.map(|(_, date)| date).collect();
        parameters.forget_dates();
        let (values, extracted, given, entered) = Default::default();
        let mut fingerprints = Self {
            parameters,
            generalizer,
            values,
            captions,
            extracted,
            step: 0,
            given,
            entered,
            before_choosing: None,
            fixed_dates,
            login_values: Vec::new(),
        };
        let unused = fingerprints
            .parameters
            .found
            .iter()
            .filter(|found| !found.parameter.required && !found.parameter.name.is_empty());
        for (name, value) in
            unused.filter_map(|found| Some((found.parameter.name.clone(), found.value.clone()?))).collect_vec()
        {
            fingerprints.know(&name, &value);
        }
        fingerprints
    }

    pub fn action(&mut self, mut step: Step<'s>) -> Action {
        self.step += 1;
        if step.kind() == ActionType::End {
            // A loop's own values end with it, so only parameters stay given.
            self.given.retain(|name, _| self.parameters.named(name).is_some());
        }
        let signs_in = step.action.only_if == Some(Condition::SignedOut);
        if !signs_in {
            self.login_values.iter().for_each(|value| self.generalizer.treat_as_data(value));
        }
        for name in step.slot_names() {
            let value = self
                .parameters
                .named(&name)
                .filter(|found| !found.parameter.secret)
                .and_then(|found| found.value.clone());
            if let Some(value) = value.filter(|value| !self.captions.contains(value)) {
                self.know(&name, &value);
                self.login_values.extend(signs_in.then_some(value));
            }
            self.generalizer.allow(&name);
        }
        let first_round = step.first_round.take().and_then(|first| {
            first.turn.iter().for_each(|(item, value)| self.know(item, value));
            let earlier = self.entered.len();
            self.note_use(&first, step.slot_names());
            let effect = self.effect(&first);
            self.entered.truncate(earlier.min(self.entered.len()));
            first.turn.iter().for_each(|(_, value)| self.generalizer.treat_as_data(value));
            effect
        });
        step.turn.iter().for_each(|(item, value)| self.know(item, value));
        step.extracted.into_iter().for_each(|text| self.generalizer.treat_as_data(text));

        let no_page = Snapshot::default();
        let page = step.before.unwrap_or(&no_page);
        if let Some(drop) = step.action.drop_element.as_deref_mut() {
            *drop = self.generalizer.element(drop, page);
        }
        if let Some(element) = step.action.elements.pop() {
            let fingerprint = self.fingerprint(element, &step, page);
            for key in [&fingerprint.name, &fingerprint.label]
                .into_iter()
                .chain(&fingerprint.row)
                .flat_map(|text| template::slots(text))
            {
                self.parameters.named_mut(key.name).into_iter().for_each(|found| found.parameter.required = true);
            }
            step.action.elements.push(fingerprint);
            selectors::settle(&mut step.action, &self.generalizer);
        }
        if step.kind().is(Role::Checks) && step.before.is_none() {
            let text = step.action.text();
            let names = personal::names(text, &tokens(text)).into_iter().map(|name| &text[name]);
            names
                .filter(|name| self.parameters.with_value(name).is_none())
                .for_each(|name| self.generalizer.treat_as_data(name));
        }
        self.generalize_words(&mut step.action);
        let names = step.slot_names();
        self.note_use(&step, names);
        step.action.expect = match (self.effect(&step), first_round) {
            (Some(last), Some(first)) => Some(last.shared_with(&first)),
            (last, _) => last,
        };
        step.action.reasoning = summary::reasoning(&step.action);

        step.turn.iter().for_each(|(_, value)| self.generalizer.treat_as_data(value));
        if let Some(text) = step.extracted {
            self.know(step.action.text(), text);
            self.extracted.push(template::slot(step.action.text(), None));
        }
        step.action
    }

    pub fn title(&self, title: &str) -> String {
        self.generalizer.caption(title)
    }

    fn know(&mut self, name: &str, value: &str) {
        self.generalizer.know(name, value);
        self.values.insert(name.to_owned(), ActionValue::Text(value.to_owned()));
    }

    /// Notes what a step gives the page, which later steps may send or show back.
    fn note_use(&mut self, step: &Step<'s>, names: Vec<String>) {
        if step.action.only_if == Some(Condition::SignedOut) || step.kind().is_passive() {
            return;
        }
        let known = names.iter().filter_map(|name| Some((name.clone(), self.values.get(name)?.clone()))).collect_vec();
        if !known.is_empty() {
            self.before_choosing = step.before;
        }
        self.given.extend(known);
        if step.kind().is(Role::Enters)
            && let Some(node) = step.node
        {
            let spelled =
                |text: &String| template::fill(text, &self.values, template::Place::Text).unwrap_or(text.clone());
            let parameters =
                step.action.texts().iter().flat_map(|text| template::slots(text)).map(|slot| slot.name.to_owned());
            self.entered.drain(..self.entered.len().saturating_sub(MAX_ENTRIES));
            self.entered.push(Entry {
                step: self.step,
                action_type: step.kind(),
                node: node.clone(),
                texts: step.action.texts().iter().map(spelled).collect(),
                parameters: parameters.collect(),
            });
        }
    }

    fn effect(&self, step: &Step) -> Option<Expectation> {
        let observed = Observed {
            action: &step.action,
            node: step.node,
            before: step.before?,
            after: step.after?,
            traffic: &step.traffic,
            sequel: step.sequel,
            values: &self.given,
            entered: &self.entered,
            before_choosing: self.before_choosing,
            fixed_dates: &self.fixed_dates,
        };
        effects::learn(&observed, &self.generalizer)
    }

    fn fingerprint(&mut self, mut element: Element, step: &Step, page: &Snapshot) -> Element {
        let mut fingerprint = self.generalized(&element, step, page);
        if !fingerprint.row.is_empty() && fingerprint.nth.is_empty() {
            fingerprint.position = None;
        }
        let is_chosen = [&fingerprint.name, &fingerprint.label, &fingerprint.nth]
            .into_iter()
            .chain(&fingerprint.row)
            .any(|text| has_parameter(text))
            || matches!(step.action.repeat, Some(Repeat::EveryRow { .. }));
        let task = self.parameters.task;
        let distinction = if is_chosen { None } else { look_alikes::distinction(&fingerprint, step, task) };
        match distinction {
            Some(Distinction::Key(key)) => {
                let given = task.find(&tokens(key)).first().and_then(|span| self.parameters.given(span, None));
                let name = given.unwrap_or_else(|| self.parameters.not_given(key, None, "item"));
                self.know(&name, key);
                element.texts_mut().filter(|text| *text == key).for_each(|text| *text = template::slot(&name, None));
                fingerprint = self.generalized(&element, step, page);
            }
            Some(Distinction::Caption(caption))
                if fingerprint.name == WILDCARD && element.name.contains(&format!(" {caption}")) =>
            {
                fingerprint.name =
                    format!("{WILDCARD} {caption}{}", if element.name.ends_with(caption) { "" } else { " {{*}}" });
            }
            Some(Distinction::Caption(caption)) => {
                let shown = [&element.name, &element.label].into_iter().chain(&element.row).chain(&element.section);
                let kept = [&mut fingerprint.name, &mut fingerprint.label]
                    .into_iter()
                    .chain(&mut fingerprint.row)
                    .chain(&mut fingerprint.section);
                shown.zip(kept).filter(|(shown, _)| *shown == caption).for_each(|(shown, kept)| kept.clone_from(shown));
            }
            Some(Distinction::Place(position)) => fingerprint.position = Some(position),
            None => {}
        }
        if let Some(node) = step.node {
            matching::add_distinctions(&mut fingerprint, step.kind(), node.id, page, &self.generalizer, &self.values);
        }
        if fingerprint.row.is_empty() {
            fingerprint.key_columns.clear();
        }
        // The look-alikes of an element that a value names are other values, which its key rules out anyway.
        if has_parameter(&fingerprint.name) || has_parameter(&fingerprint.label) {
            fingerprint.unlike.clear();
        }
        fingerprint
    }

    fn generalized(&self, element: &Element, step: &Step, page: &Snapshot) -> Element {
        let mut fingerprint = self.generalizer.element(element, page);
        if (step.kind() == ActionType::Extract || step.kind().is(Role::Steers)) && element.role == "text" {
            // A value is found by its label, never by its content.
            fingerprint.name = WILDCARD.to_owned();
            let own_cells = element.row.iter().zip(&mut fingerprint.row).filter(|(cell, _)| **cell == element.name);
            own_cells.for_each(|(_, cell)| *cell = WILDCARD.to_owned());
        }
        // A drop-down's name is this record's current choice, so it is found by its label alone.
        let is_labelled =
            !fingerprint.label.is_empty() && element.label != element.name && !fingerprint.label.contains(WILDCARD);
        if element.role == "button" && is_labelled && step.node.is_some_and(|node| node.is(NodeState::Collapsed)) {
            fingerprint.name = WILDCARD.to_owned();
        }
        fingerprint
    }

    fn generalize_words(&self, action: &mut Action) {
        let general = match action.action_type {
            _ if action.value.is_none() || template::only_slot(action.text()).is_some() => return,
            kind if kind.is(Role::Checks) => Some(self.generalizer.caption(action.text())),
            // An answer that holds data which no step extracted would be false in another run.
            ActionType::Finish => Some(self.generalizer.text(action.text()))
                .filter(|answer| {
                    !answer.contains(WILDCARD)
                        && (has_parameter(answer) || self.extracted.is_empty() && List::StockAnswers.names(answer))
                })
                .or_else(|| self.extracted.iter().exactly_one().ok().cloned()),
            _ => return,
        };
        action.value = general.map(ActionValue::Text);
    }
}

/// Values that the interface showed before they were typed, as with the title "New project" after the button of that name.
fn captions_by_chance(steps: &[Step], parameters: &Parameters) -> HashSet<String> {
    let (mut clicked, mut captions) = (HashSet::new(), HashSet::new());
    for step in steps {
        if step.kind() == ActionType::Type
            && let Some(slot) = template::only_slot(step.action.text())
            && let Some(value) = parameters.named(slot.name).and_then(|typed| typed.value.as_ref())
            && personal::is_interface_text(value)
        {
            let outside_rows = step.nodes().iter().filter(|node| node.element.row.is_empty());
            let mut shown = outside_rows.flat_map(|node| node.element.section.iter().chain([&node.element.name]));
            if clicked.contains(&value.to_lowercase()) || shown.any(|text| text.eq_ignore_ascii_case(value)) {
                captions.insert(value.clone());
            }
        }
        clicked.extend(step.seen.map(|seen| seen.name.to_lowercase()));
    }
    captions
}
