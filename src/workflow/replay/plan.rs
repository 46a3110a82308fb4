//! What a run is to do, which never changes while it runs: the workflow's steps, and which comes after which.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::start::Start;
use crate::format::outline::Outline;
use crate::format::program::{self, Block, BlockKind, Step};
use crate::format::{Action, ActionType, ActionValue, Definition, Outcome, Parameter, Role, Values, template};
use crate::page::Element;
use crate::proof::Known;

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

pub struct Plan {
    pub actions: Vec<Action>,
    pub outline: Outline,
    pub start: Start,
    pub outcomes: Vec<Outcome>,
    pub read_only: bool,
    pub is_a_trial: bool,
    /// The step whose element a person is to show.
    pub repointed: Option<usize>,
    pub secrets: Vec<String>,
    /// Fingerprints that a rollback took away.
    pub rejected: Vec<Element>,
    pub known: Arc<Known>,
    tree: Vec<Step>,
    logins: Vec<Range<usize>>,
    lists: Values,
    /// Optional parameters that were left out.
    absent: Vec<String>,
}

impl Plan {
    pub fn new(definition: &Definition, values: &Values, start: Start, rejected: Vec<Element>) -> Self {
        let names = |is_wanted: &dyn Fn(&Parameter) -> bool| {
            definition.parameters.iter().filter(|it| is_wanted(it)).map(|it| it.name.clone()).collect()
        };
        let tree = program::tree(&definition.actions);
        Self {
            actions: definition.actions.clone(),
            outline: Outline::of(&definition.actions),
            start,
            outcomes: definition.outcomes.clone(),
            read_only: definition.read_only,
            is_a_trial: false,
            repointed: None,
            secrets: names(&|parameter| parameter.secret),
            rejected,
            known: Known::of(&definition.actions),
            logins: logins_in(&tree),
            tree,
            lists: values.clone(),
            absent: names(&|parameter| !values.contains_key(&parameter.name)),
        }
    }

    /// Whether an `extract` stands in a loop.
    pub fn reads_in_a_loop(&self) -> bool {
        let mut extracts = self.actions.iter().positions(|action| action.action_type == ActionType::Extract);
        extracts.any(|step| self.loops_around(step).next().is_some())
    }

    /// The first step after the start page and the login.
    pub fn first_own_step(&self) -> usize {
        self.login_for(0).end.max(1)
    }

    pub fn after(&self, Cursor { step, lap }: Cursor) -> Cursor {
        let Some(around) = self.loop_around(step) else { return Cursor::at(step + 1) };
        let goes_round = around.list_and_item().is_none_or(|(list, _)| lap + 1 < self.items(list).len());
        match step + 1 < around.span.end {
            true => Cursor { step: step + 1, lap },
            false if goes_round => Cursor { step: around.span.start, lap: lap + 1 },
            false => Cursor::at(around.span.end),
        }
    }

    pub fn after_loop(&self, step: usize) -> Cursor {
        Cursor::at(self.loop_around(step).map_or(step + 1, |around| around.span.end))
    }

    /// The first steps of the loops around a step, of either kind, innermost first.
    pub fn loops_around(&self, step: usize) -> impl Iterator<Item = usize> {
        let written = self.outline.around(step).filter(|opener| self.actions[*opener].action_type.loops());
        self.loop_around(step).map(|around| around.span.start).into_iter().chain(written)
    }

    /// Whether nothing is left to do for a run that comes to this step from the one before it.
    pub fn is_over_at(&self, mut step: usize) -> bool {
        while let Some(action) = self.actions.get(step) {
            let opener = self.outline.around(step).next().map(|opener| self.actions[opener].action_type);
            step = match action.action_type {
                ActionType::Else => self.outline.end_of(step) + 1,
                ActionType::End if !opener.is_some_and(ActionType::loops) => step + 1,
                _ => return self.ends_the_run(step) && action.value.is_none(),
            };
        }
        true
    }

    pub fn ends_the_run(&self, step: usize) -> bool {
        self.actions[step].action_type.is(Role::Ends) && self.outline.call_around(&self.actions, step).is_none()
    }

    /// Whether a step cannot be carried out without the value of this name.
    pub fn needs(&self, name: &str) -> bool {
        self.actions.iter().flat_map(template::needed_slots).any(|slot| slot.name == name)
    }

    fn loop_around(&self, step: usize) -> Option<&Block> {
        program::blocks_around(&self.tree, step).find(|block| block.is_loop())
    }

    /// Passes over loops with nothing to go through, and over steps that enter a value which was left out.
    pub fn first_runnable(&self, mut cursor: Cursor) -> Cursor {
        while let Some(action) = self.actions.get(cursor.step) {
            let enters_a_value = action.action_type.is(Role::Enters);
            let is_absent = |text: &String| {
                template::slots(text).iter().any(|slot| self.absent.iter().any(|name| name == slot.name))
            };
            cursor = match self.loop_around(cursor.step).and_then(Block::list_and_item) {
                Some((list, _)) if self.items(list).is_empty() => self.after_loop(cursor.step),
                _ if enters_a_value && action.texts().iter().any(is_absent) && !self.starts_rows(cursor.step) => {
                    self.after(cursor)
                }
                _ => break,
            };
        }
        cursor
    }

    pub fn item_at(&self, cursor: Cursor) -> Option<(String, ActionValue)> {
        let (list, item) = self.loop_around(cursor.step)?.list_and_item()?;
        Some((item.to_owned(), ActionValue::Text(self.items(list).get(cursor.lap)?.clone())))
    }

    pub fn is_in_rows(&self, step: usize) -> bool {
        self.loop_around(step).is_some_and(|around| around.kind == BlockKind::EveryRow)
    }

    pub fn starts_rows(&self, step: usize) -> bool {
        self.loop_around(step).is_some_and(|around| around.kind == BlockKind::EveryRow && around.span.start == step)
    }

    pub fn extracted_in_loop(&self, step: usize) -> impl Iterator<Item = &str> {
        let body = self.loop_around(step).map_or(&[][..], |around| &self.actions[around.span.clone()]);
        body.iter().filter(|action| action.action_type == ActionType::Extract).map(Action::text)
    }

    /// From the first step of signing in to the last: the login of the call around a step, or else of its caller.
    pub fn login_for(&self, step: usize) -> Range<usize> {
        let of_block = |opener: Option<usize>| {
            self.logins.iter().find(|login| self.outline.around(login.start).next() == opener).cloned()
        };
        self.outline.around(step).map(Some).chain([None]).find_map(of_block).unwrap_or(0..0)
    }

    fn items(&self, list: &str) -> &[String] {
        self.lists.get(list).map_or(&[], ActionValue::texts)
    }
}

fn logins_in(steps: &[Step]) -> Vec<Range<usize>> {
    let logins = steps.iter().flat_map(|step| match step {
        Step::Block(block) if block.kind == BlockKind::Login => vec![block.span.clone()],
        Step::Block(block) => logins_in(&block.body),
        Step::Action(_) => Vec::new(),
    });
    logins.collect()
}

/// The values that a step enters, or chooses its element by.
pub fn names_used_by(action: &Action) -> impl Iterator<Item = String> {
    let choosing = if action.action_type == ActionType::Extract { &[] } else { action.elements.as_slice() };
    let fingerprints = choosing
        .iter()
        .flat_map(|fingerprint| [&fingerprint.name, &fingerprint.label].into_iter().chain(&fingerprint.row));
    let chosen_by = fingerprints.flat_map(|text| template::slots(text));
    // The page never sees the sides of a condition.
    let entered = action.selectors().chain(action.texts()).flat_map(|text| template::slots(text));
    entered.chain(chosen_by).filter(|slot| !slot.is_wildcard()).map(|slot| slot.name.to_owned())
}
