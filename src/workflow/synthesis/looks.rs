//! The last pass: each step's element, effect and words, in a form that holds no data.

use std::collections::HashSet;

use itertools::Itertools;

use super::generalizer::{Generalizer, has_parameter};
use super::parameters::Parameters;
use super::rivals::{self, Distinction};
use super::step::Step;
use super::{selectors, summary};
use crate::workflow::expectation::{self, Expectation};
use crate::workflow::instruction::tokens;
use crate::workflow::template::{self, WILDCARD};
use crate::workflow::{Action, ActionType, ActionValue, Element, Repeat, Snapshot, Values, matching, personal};

pub(super) struct Looks<'a, 'b> {
    parameters: &'b mut Parameters<'a>,
    /// Knows a value from the step that first uses it, so that earlier pages cannot show it by chance.
    generalizer: Generalizer,
    values: Values,
    captions: HashSet<String>,
    extracted: Vec<String>,
}

impl<'a, 'b> Looks<'a, 'b> {
    pub fn new(parameters: &'b mut Parameters<'a>, mut generalizer: Generalizer, steps: &[Step]) -> Self {
        let captions = captions_by_chance(steps, parameters);
        let values = parameters.found.iter().filter_map(|found| found.value.as_deref());
        values.filter(|value| !captions.contains(*value)).for_each(|value| generalizer.forget(value));
        let mut looks = Self { parameters, generalizer, values: Values::new(), captions, extracted: Vec::new() };
        let unused =
            looks.parameters.found.iter().filter(|found| !found.parameter.required && !found.parameter.name.is_empty());
        for (name, value) in
            unused.filter_map(|found| Some((found.parameter.name.clone(), found.value.clone()?))).collect_vec()
        {
            looks.know(&name, &value);
        }
        looks
    }

    pub fn action(&mut self, mut step: Step) -> Action {
        let item = match &step.action.repeat {
            Some(Repeat::ForEach { item, .. }) => Some(item.clone()),
            _ => None,
        };
        for name in step.slot_names() {
            let value = self
                .parameters
                .named(&name)
                .filter(|found| !found.parameter.secret)
                .and_then(|found| found.value.clone());
            if let Some(value) = value.filter(|value| !self.captions.contains(value)) {
                self.know(&name, &value);
            }
            self.generalizer.allow(&name);
        }
        let first_round = step.first_round.take().and_then(|first| {
            item.iter().zip(&first.item).for_each(|(item, value)| self.know(item, value));
            let effect = self.effect(&first);
            first.item.iter().for_each(|value| self.generalizer.forget(value));
            effect
        });
        item.iter().zip(&step.item).for_each(|(item, value)| self.know(item, value));
        step.extracted.into_iter().for_each(|text| self.generalizer.forget(text));

        let no_page = Snapshot::default();
        let page = step.before.unwrap_or(&no_page);
        if let Some(drop) = step.action.drop_element.as_deref_mut() {
            *drop = self.generalizer.element(drop, page);
        }
        if let Some(element) = step.action.elements.pop() {
            let look = self.look(element, &step, page);
            for key in [&look.name, &look.label].into_iter().chain(&look.row).flat_map(|text| template::slots(text)) {
                self.parameters.named_mut(key.name).into_iter().for_each(|found| found.parameter.required = true);
            }
            step.action.elements.push(look);
            selectors::settle(&mut step.action, &self.generalizer);
        }
        if matches!(step.kind(), ActionType::Assert | ActionType::Wait) && step.before.is_none() {
            let text = step.action.text();
            let names = personal::names(text, &tokens(text)).into_iter().map(|name| &text[name]);
            names
                .filter(|name| self.parameters.with_value(name).is_none())
                .for_each(|name| self.generalizer.forget(name));
        }
        self.generalize_words(&mut step.action);
        step.action.expect = match (self.effect(&step), first_round) {
            (Some(last), Some(first)) => Some(last.shared_with(&first)),
            (last, _) => last,
        };
        step.action.reasoning = summary::reasoning(&step.action);

        step.item.iter().for_each(|value| self.generalizer.forget(value));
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

    fn effect(&self, step: &Step) -> Option<Expectation> {
        expectation::learn(&step.action, step.before?, step.after?, &self.generalizer)
    }

    fn look(&mut self, mut element: Element, step: &Step, page: &Snapshot) -> Element {
        let mut look = self.generalized(&element, step, page);
        if !look.row.is_empty() && look.nth.is_empty() {
            look.position = None;
        }
        let is_chosen =
            [&look.name, &look.label, &look.nth].into_iter().chain(&look.row).any(|text| has_parameter(text))
                || matches!(step.action.repeat, Some(Repeat::EveryRow { .. }));
        let task = self.parameters.task;
        match (!is_chosen).then(|| rivals::distinction(&look, step, task)).flatten() {
            Some(Distinction::Key(key)) => {
                let given = task.find(&tokens(key)).first().and_then(|span| self.parameters.given(span, None));
                let name = given.unwrap_or_else(|| self.parameters.not_given(key, None, "item"));
                self.know(&name, key);
                element.texts_mut().filter(|text| *text == key).for_each(|text| *text = template::slot(&name, None));
                look = self.generalized(&element, step, page);
            }
            Some(Distinction::Caption(caption)) => {
                let shown = [&element.name, &element.label].into_iter().chain(&element.row).chain(&element.section);
                let kept = [&mut look.name, &mut look.label].into_iter().chain(&mut look.row).chain(&mut look.section);
                shown.zip(kept).filter(|(shown, _)| *shown == caption).for_each(|(shown, kept)| kept.clone_from(shown));
            }
            Some(Distinction::Place(position)) => look.position = Some(position),
            None => {}
        }
        if let Some(node) = step.node {
            matching::mark_apart(&mut look, step.kind(), node.id, page, &self.generalizer, &self.values);
        }
        if look.row.is_empty() {
            look.key_columns.clear();
        }
        // The look-alikes of an element that a value names are other values, which its key rules out anyway.
        if has_parameter(&look.name) || has_parameter(&look.label) {
            look.unlike.clear();
        }
        look
    }

    fn generalized(&self, element: &Element, step: &Step, page: &Snapshot) -> Element {
        let mut look = self.generalizer.element(element, page);
        if step.kind() == ActionType::Extract && element.role == "text" {
            // A value is found by its label, never by its content.
            look.name = WILDCARD.to_owned();
            let own_cells = element.row.iter().zip(&mut look.row).filter(|(cell, _)| **cell == element.name);
            own_cells.for_each(|(_, cell)| *cell = WILDCARD.to_owned());
        }
        look
    }

    fn generalize_words(&self, action: &mut Action) {
        let general = match action.action_type {
            _ if action.value.is_none() || template::only_slot(action.text()).is_some() => return,
            ActionType::Assert | ActionType::Wait => Some(self.generalizer.caption(action.text())),
            // An answer that holds data which no step extracted would be false in another run.
            ActionType::Finish => Some(self.generalizer.text(action.text()))
                .filter(|answer| {
                    !answer.contains(WILDCARD)
                        && (has_parameter(answer) || self.extracted.is_empty() && is_stock_answer(answer))
                })
                .or_else(|| self.extracted.iter().exactly_one().ok().cloned()),
            _ => return,
        };
        action.value = general.map(ActionValue::Text);
    }
}

fn is_stock_answer(answer: &str) -> bool {
    matches!(template::fold(answer).trim_end_matches(['.', '!']), "done" | "ok" | "finished" | "success")
}

/// Values that the interface showed before they were typed, as with the title "New project" after the button of that name.
fn captions_by_chance(steps: &[Step], parameters: &Parameters) -> HashSet<String> {
    let (mut clicked, mut captions) = (HashSet::new(), HashSet::new());
    for step in steps {
        let typed = template::only_slot(step.action.text()).filter(|_| step.kind() == ActionType::Type);
        let value = typed.and_then(|slot| parameters.named(slot.name)?.value.as_ref());
        if let Some(value) = value.filter(|value| personal::is_interface_text(value)) {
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
