//! The order in which a workflow's steps come, with its loops.

use std::ops::Range;

use crate::workflow::template;
use crate::workflow::{Action, ActionType, ActionValue, Condition, Definition, Repeat, Values};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cursor {
    pub step: usize,
    /// How many times the loop around the step has been gone through.
    pub lap: usize,
}

impl Cursor {
    pub fn at(step: usize) -> Self {
        Self { step, lap: 0 }
    }
}

pub struct Course {
    pub actions: Vec<Action>,
    /// For each step, the body of its loop, or the step alone.
    bodies: Vec<Range<usize>>,
    lists: Values,
    /// Optional parameters that were left out.
    absent: Vec<String>,
}

impl Course {
    pub fn new(definition: &Definition, values: &Values) -> Self {
        let mut bodies = Vec::new();
        for body in definition.actions.chunk_by(|one, next| one.repeat.is_some() && one.repeat == next.repeat) {
            let range = bodies.len()..bodies.len() + body.len();
            bodies.extend(body.iter().map(|_| range.clone()));
        }
        let absent =
            definition.parameters.iter().map(|parameter| &parameter.name).filter(|name| !values.contains_key(*name));
        Self { actions: definition.actions.clone(), bodies, lists: values.clone(), absent: absent.cloned().collect() }
    }

    pub fn after(&self, Cursor { step, lap }: Cursor) -> Cursor {
        let body = &self.bodies[step];
        let goes_round = match &self.actions[step].repeat {
            Some(Repeat::ForEach { list, .. }) => lap + 1 < self.items(list).len(),
            Some(Repeat::EveryRow { .. }) => true,
            None => false,
        };
        match step + 1 < body.end {
            true => Cursor { step: step + 1, lap },
            false if goes_round => Cursor { step: body.start, lap: lap + 1 },
            false => Cursor::at(body.end),
        }
    }

    pub fn after_loop(&self, step: usize) -> Cursor {
        Cursor::at(self.bodies[step].end)
    }

    /// Passes over loops with nothing to go through, and over steps that enter a value which was left out.
    pub fn first_runnable(&self, mut cursor: Cursor) -> Cursor {
        while let Some(action) = self.actions.get(cursor.step) {
            let enters_a_value =
                matches!(action.action_type, ActionType::Type | ActionType::Select | ActionType::Upload);
            let is_absent = |text: &String| {
                template::slots(text).iter().any(|slot| self.absent.iter().any(|name| name == slot.name))
            };
            cursor = match &action.repeat {
                Some(Repeat::ForEach { list, .. }) if self.items(list).is_empty() => self.after_loop(cursor.step),
                _ if enters_a_value && action.texts().iter().any(is_absent) && !self.starts_rows(cursor.step) => {
                    self.after(cursor)
                }
                _ => break,
            };
        }
        cursor
    }

    pub fn item_at(&self, cursor: Cursor) -> Option<(String, ActionValue)> {
        let Repeat::ForEach { list, item } = self.actions.get(cursor.step)?.repeat.as_ref()? else { return None };
        Some((item.clone(), ActionValue::Text(self.items(list).get(cursor.lap)?.clone())))
    }

    pub fn is_in_rows(&self, step: usize) -> bool {
        matches!(self.actions[step].repeat, Some(Repeat::EveryRow { .. }))
    }

    pub fn starts_rows(&self, step: usize) -> bool {
        self.is_in_rows(step) && self.bodies[step].start == step
    }

    pub fn extracted_in_loop(&self, step: usize) -> impl Iterator<Item = &str> {
        let body = self.bodies.get(step).map_or(&[][..], |body| &self.actions[body.clone()]);
        body.iter().filter(|action| action.action_type == ActionType::Extract).map(Action::text)
    }

    /// From the first step of signing in to the last.
    pub fn login(&self) -> Range<usize> {
        let signs_in = |action: &Action| action.only_if == Some(Condition::SignedOut);
        let first = self.actions.iter().position(signs_in).unwrap_or(0);
        first
            ..first
                + self.actions[first..]
                    .iter()
                    .take_while(|action| action.only_if.is_some())
                    .enumerate()
                    .filter(|(_, action)| signs_in(action))
                    .last()
                    .map_or(0, |(at, _)| at + 1)
    }

    fn items(&self, list: &str) -> &[String] {
        self.lists.get(list).map_or(&[], ActionValue::texts)
    }
}

/// The values that a step enters, or chooses its element by.
pub fn names_used_by(action: &Action) -> impl Iterator<Item = String> {
    let looks = action.elements.iter().flat_map(|look| [&look.name, &look.label].into_iter().chain(&look.row));
    let chosen_by = looks.filter(|_| action.action_type != ActionType::Extract).flat_map(|text| template::slots(text));
    template::needed_slots(action).chain(chosen_by).filter(|slot| !slot.is_wildcard()).map(|slot| slot.name.to_owned())
}
