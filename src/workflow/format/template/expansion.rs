//! A workflow's actions for an agent with its own browser.

use std::ops::Range;

use super::{fill_action, rewrite, slot, slots};
use crate::error::{Error, ErrorCode, Result};
use crate::format::outline::{self, Outline};
use crate::format::{Action, ActionType, ActionValue, Definition, Repeat, Values, program};

/// Filled, with calls and loops over given lists unrolled. Stored secrets and values that the run has yet to extract keep
/// their slots, and other blocks stay as they are.
pub fn expand(definition: &Definition, values: &Values) -> Result<Vec<Action>> {
    let (mut values, actions) = (values.clone(), &definition.actions);
    let secrets = definition.parameters.iter().filter(|parameter| parameter.secret).map(|secret| secret.name.as_str());
    let extracts = actions.iter().filter_map(Action::defines);
    let items = actions
        .iter()
        .flat_map(|action| action.item.iter().chain(&action.counter).chain(action.columns.keys()))
        .map(String::as_str);
    for name in secrets.chain(extracts).chain(items) {
        values.entry(name.to_owned()).or_insert_with(|| ActionValue::Text(slot(name, None)));
    }
    let mut expansion = Expansion { actions, outline: Outline::of(actions), values, expanded: Vec::new() };
    expansion.add(0..actions.len())?;
    Ok(expansion.expanded)
}

struct Expansion<'a> {
    actions: &'a [Action],
    outline: Outline,
    values: Values,
    expanded: Vec<Action>,
}

impl Expansion<'_> {
    fn add(&mut self, mut steps: Range<usize>) -> Result<()> {
        while let Some(step) = steps.next() {
            let action = &self.actions[step];
            let given = |name| Some(self.values.get(name).filter(|list| !super::is_deferred(name, list))?.clone());
            if let Some(list) = outline::list_of(action).and_then(given) {
                let end = self.outline.end_of(step);
                for turn in 0..list.count() {
                    let values = outline::values_of_turn(action, &list, turn);
                    self.values.extend(values.map_err(|why| Error::invalid(ErrorCode::InvalidParameter, why))?);
                    self.add(step + 1..end)?;
                }
                steps.start = end + 1;
            } else if let Some(callee) = &action.callee {
                let (call, end) = (handed_over(action, &self.values)?, self.outline.end_of(step));
                let is_known = |name: &str| self.values.get(name).is_some_and(|value| !super::is_deferred(name, value));
                let passed = callee.inputs.keys().filter_map(|name| action.params.get(name)?.texts().first());
                let ends_early = self.actions[step..end].iter().any(|own| own.action_type == ActionType::Finish);
                if passed.flat_map(|text| slots(text)).all(|slot| is_known(slot.name)) && !ends_early {
                    self.values.extend(callee.bind(&call.params)?);
                    self.add(step + 1..end)?;
                    steps.start = end + 1;
                } else {
                    let names = callee.inputs.values().map(|input| input.name.clone());
                    self.values.extend(names.map(|name| (name.clone(), ActionValue::Text(slot(&name, None)))));
                    self.expanded.push(call);
                }
            } else if let Some(Repeat::ForEach { list, item }) = &action.repeat {
                let end = program::end_of_loop(self.actions, step);
                for text in self.values.get(list).map(|items| items.texts().to_vec()).unwrap_or_default() {
                    self.values.insert(item.clone(), ActionValue::Text(text));
                    for action in &self.actions[step..end] {
                        self.expanded.push(Action { repeat: None, ..handed_over(action, &self.values)? });
                    }
                }
                steps.start = end;
            } else {
                self.expanded.push(handed_over(action, &self.values)?);
            }
        }
        Ok(())
    }
}

fn handed_over(action: &Action, values: &Values) -> Result<Action> {
    let mut filled = Action { id: None, expect: None, ..fill_action(action, values)? };
    let elements = filled.elements.iter_mut().chain(filled.drop_element.as_deref_mut());
    for text in elements.flat_map(|element| element.texts_mut()).chain(&mut filled.reasoning) {
        *text = rewrite(text, |slot| slot.spell(values.get(slot.name)?).ok());
    }
    Ok(filled)
}
