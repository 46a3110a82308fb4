//! The blocks that are written out in a workflow's list: each opens with `if`, `for_each`, `until` or `call`, and has
//! an `end`.

use super::{Action, ActionType, ActionValue, Condition, Repeat, Role, Values, template};
use crate::text::fold;

pub const MAX_DEPTH: usize = 8;

#[derive(Debug, Clone, Default)]
pub struct Outline(Vec<Place>);

#[derive(Debug, Clone, Copy, Default)]
struct Place {
    /// The step that opens the innermost block around this one. An `else` and an `end` are inside their own.
    opener: Option<usize>,
    /// For a step that opens a block, and for an `else`: its next `else`, or its `end`.
    next_part: usize,
}

impl Outline {
    /// The error has the index of the step at fault.
    pub fn check(actions: &[Action]) -> Result<Self, (usize, String)> {
        use ActionType::*;
        let mut places = vec![Place::default(); actions.len()];
        // Each open block's first step, and the step that began its latest part.
        let mut open: Vec<(usize, usize)> = Vec::new();
        for (index, action) in actions.iter().enumerate() {
            let refuse = |why: &str| Err((index, why.to_owned()));
            places[index].opener = open.last().map(|(opener, _)| *opener);
            if action.action_type.is(Role::Steers) && (action.repeat.is_some() || action.only_if.is_some()) {
                return refuse("takes no `repeat` and no `only_if`");
            }
            let depth = open.len();
            match (action.action_type, open.last_mut()) {
                // It gets its steps and its `end` as it is saved.
                (Call, _) if action.callee.is_none() => {}
                (If | ForEach | Until | Call, _) if depth == MAX_DEPTH => {
                    return refuse(&format!("is nested too deep; the limit is {MAX_DEPTH} blocks and calls"));
                }
                (If | ForEach | Until | Call, _) => open.push((index, index)),
                (Else, Some((opener, part))) if actions[*opener].action_type == If => {
                    if actions[*part].condition.is_none() {
                        return refuse("is never reached, since an `else` without a condition comes before it");
                    }
                    places[std::mem::replace(part, index)].next_part = index;
                }
                (Else, _) => return refuse("belongs to no `if`"),
                (End, Some((_, part))) => {
                    places[*part].next_part = index;
                    open.pop();
                }
                (End, None) => return refuse("closes no `if`, `for_each` or `until`"),
                (_, Some((opener, _)))
                    if action.only_if == Some(Condition::SignedOut) && actions[*opener].action_type != Call =>
                {
                    return refuse("signs in, and so must stand outside every block");
                }
                _ => {}
            }
        }
        open.last().map_or(Ok(Self(places)), |(opener, _)| Err((*opener, "has no `end`".to_owned())))
    }

    /// For actions that were checked when they were saved.
    pub fn of(actions: &[Action]) -> Self {
        Self::check(actions).unwrap_or_default()
    }

    /// The first steps of the blocks around a step, innermost first.
    pub fn around(&self, step: usize) -> impl Iterator<Item = usize> {
        let opener = |step: &usize| self.0.get(*step)?.opener;
        std::iter::successors(opener(&step), opener)
    }

    /// The innermost `call` around a step.
    pub fn call_around(&self, actions: &[Action], step: usize) -> Option<usize> {
        self.around(step).find(|opener| actions[*opener].action_type == ActionType::Call)
    }

    pub fn next_part(&self, step: usize) -> usize {
        self.0[step].next_part
    }

    /// The step and the later parts of its block, up to the `end`.
    pub fn parts_from(&self, step: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(step), |part| Some(self.next_part(*part)).filter(|next| *next != 0))
    }

    pub fn end_of(&self, step: usize) -> usize {
        self.parts_from(step).last().unwrap_or(step)
    }

    /// The lists that a step is repeated for, each with the name of its item if it has one.
    pub fn lists_around<'a>(&self, actions: &'a [Action], step: usize) -> Vec<(&'a str, Option<&'a str>)> {
        let marked = match &actions[step].repeat {
            Some(Repeat::ForEach { list, item }) => Some((list.as_str(), Some(item.as_str()))),
            _ => None,
        };
        let written = self.around(step).map(|opener| &actions[opener]);
        marked.into_iter().chain(written.filter_map(|head| Some((list_of(head)?, head.item.as_deref())))).collect()
    }

    /// The value that a slot of this name draws on: for the item of a loop, the list.
    pub fn source_of<'a>(&self, actions: &'a [Action], step: usize, slot_name: &'a str) -> &'a str {
        let mut lists = self.lists_around(actions, step).into_iter();
        lists.find(|(_, item)| *item == Some(slot_name)).map_or(slot_name, |(list, _)| list)
    }
}

/// The name of the list that a `for_each` goes through.
pub fn list_of(head: &Action) -> Option<&str> {
    if head.action_type != ActionType::ForEach {
        return None;
    }
    let slot = template::only_slot(head.text())?;
    (slot.format.is_none() && !slot.is_wildcard()).then_some(slot.name)
}

/// What the body of a `for_each` is given in one of its turns.
pub fn values_of_turn(head: &Action, list: &ActionValue, turn: usize) -> Result<Values, String> {
    let counter = head.counter.clone().map(|name| (name, ActionValue::Text((turn + 1).to_string())));
    Ok(item_of_turn(head, list, turn)?.into_iter().chain(counter).collect())
}

fn item_of_turn(head: &Action, list: &ActionValue, turn: usize) -> Result<Values, String> {
    let text = |name: &String, text: &String| (name.clone(), ActionValue::Text(text.clone()));
    let ActionValue::Records(records) = list else {
        let item = head.item.as_ref().ok_or("its list has no columns, so it needs an `item`")?;
        return Ok(list.texts().get(turn).map(|own| text(item, own)).into_iter().collect());
    };
    if head.item.is_some() {
        return Err("its list is a table, so it needs `columns` in place of `item`".to_owned());
    }
    let cells = || records.names.iter().zip(records.iter().nth(turn).unwrap_or_default());
    if head.columns.is_empty() {
        return Ok(cells().map(|(name, cell)| text(name, cell)).collect());
    }
    let named = head.columns.iter().map(|(name, heading)| {
        let found = cells().find(|(own, _)| fold(own) == fold(heading));
        let missing = || format!("the table has no column \"{heading}\"; it has {}", records.names.join(", "));
        found.map(|(_, cell)| text(name, cell)).ok_or_else(missing)
    });
    named.collect()
}
