//! What differs between two definitions.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::wording;
use crate::workflow::{Action, Definition, StepId, program};

const MAX_CHANGES_IN_SUMMARY: usize = 5;
const MAX_CHARS_OF_CHANGE: usize = 200;

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Difference {
    /// Such as `description` or `actions[2].target`. A removed action has the index that it had.
    pub path: String,
    /// The `id` of the step that it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub step_id: Option<StepId>,
    /// The change in plain words.
    pub summary: String,
    /// Null for something added.
    pub before: Value,
    /// Null for something removed.
    pub after: Value,
}

pub fn between(old: &Definition, new: &Definition) -> Vec<Difference> {
    let other_fields = changed_fields(json!(old), json!(new)).filter(|(field, ..)| field != "actions");
    let mut changes = other_fields
        .map(|(path, before, after)| Difference {
            summary: format!("Changed {path}"),
            path,
            step_id: None,
            before,
            after,
        })
        .collect_vec();
    for pair in align(&old.actions, &new.actions) {
        let whole = |verb: &str, index: usize, actions: &[Action], before, after| Difference {
            path: format!("actions[{index}]"),
            step_id: Some(program::id_of(actions, index)),
            summary: format!("{verb} step {}: {}", index + 1, wording::step(&actions[index])),
            before,
            after,
        };
        match pair {
            Pair::Removed(at) => {
                changes.push(whole("Removed", at, &old.actions, json!(old.actions[at]), Value::Null));
            }
            Pair::Added(at) => changes.push(whole("Added", at, &new.actions, Value::Null, json!(new.actions[at]))),
            Pair::Kept(from, to) => {
                let fields = changed_fields(json!(old.actions[from]), json!(new.actions[to]))
                    .filter(|(field, ..)| field != "id");
                changes.extend(fields.map(|(field, before, after)| Difference {
                    path: format!("actions[{to}].{field}"),
                    step_id: Some(program::id_of(&new.actions, to)),
                    summary: format!("Changed {field} of step {}: {}", to + 1, wording::step(&new.actions[to])),
                    before,
                    after,
                }));
            }
        }
    }
    changes
}

/// One line for a history.
pub(super) fn summary(old: &Definition, new: &Definition) -> String {
    let changes = between(old, new);
    let brief = |change: &Difference| format!("{:.MAX_CHARS_OF_CHANGE$}", change.summary);
    let first = changes.iter().take(MAX_CHANGES_IN_SUMMARY).map(brief).join("; ");
    match changes.len().saturating_sub(MAX_CHANGES_IN_SUMMARY) {
        0 => first,
        more => format!("{first}; and {more} more"),
    }
}

fn changed_fields(old: Value, new: Value) -> impl Iterator<Item = (String, Value, Value)> {
    let fields = [&old, &new].into_iter().filter_map(Value::as_object).flat_map(|object| object.keys()).unique();
    let changed = fields.filter(|field| old[field] != new[field]);
    changed.map(|field| (field.clone(), old[field].clone(), new[field].clone())).collect_vec().into_iter()
}

/// Gives each step without an id the one that it had in the first of `sources` that has it, wherever it has moved.
pub(super) fn carry_ids(sources: &[&[Action]], actions: &mut [Action]) {
    let mut ids = actions.iter().map(|action| action.id).collect_vec();
    let stripped = without_ids(actions);
    for source in sources {
        let earlier = without_ids(source);
        let mut carry = |from: usize, to: usize| {
            let id = Some(program::id_of(source, from));
            if ids[to].is_none() && !ids.contains(&id) {
                ids[to] = id;
            }
        };
        let unchanged = (0..earlier.len())
            .cartesian_product(0..stripped.len())
            .filter(|(from, to)| earlier[*from] == stripped[*to]);
        let kept = align(&earlier, &stripped).into_iter().filter_map(|pair| match pair {
            Pair::Kept(from, to) => Some((from, to)),
            Pair::Removed(_) | Pair::Added(_) => None,
        });
        let (same, changed): (Vec<_>, Vec<_>) = kept.partition(|(from, to)| earlier[*from] == stripped[*to]);
        same.into_iter().chain(unchanged).chain(changed).for_each(|(from, to)| carry(from, to));
    }
    let is_unused = |id: &StepId| {
        !ids.contains(&Some(*id)) && sources.iter().all(|source| program::index_of(source, *id).is_none())
    };
    program::assign_ids(actions, |index| ids[index].or(Some(index as StepId + 1).filter(is_unused)));
}

pub(super) fn without_ids(actions: &[Action]) -> Vec<Action> {
    actions.iter().map(|action| Action { id: None, ..action.clone() }).collect()
}

/// What became of a step, by its indexes in the old list and the new.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pair {
    Kept(usize, usize),
    Removed(usize),
    Added(usize),
}

/// Pairs the steps of two lists in order, so that the pairs are as alike as they can be.
pub(super) fn align(old: &[Action], new: &[Action]) -> Vec<Pair> {
    // Most edits leave both ends alone, and only what lies between them costs a table.
    let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(old, new)| old == new).count();
    let (old_end, new_end) = (old.len() - tail, new.len() - tail);
    let middle = align_by_likeness(&old[head..old_end], &new[head..new_end]).into_iter().map(|pair| match pair {
        Pair::Kept(from, to) => Pair::Kept(head + from, head + to),
        Pair::Removed(at) => Pair::Removed(head + at),
        Pair::Added(at) => Pair::Added(head + at),
    });
    let end = (0..tail).map(|at| Pair::Kept(old_end + at, new_end + at));
    (0..head).map(|at| Pair::Kept(at, at)).chain(middle).chain(end).collect()
}

fn align_by_likeness(old: &[Action], new: &[Action]) -> Vec<Pair> {
    let paired = |best: &[Vec<u32>], i: usize, j: usize| likeness(&old[i], &new[j]).map(|n| n + best[i + 1][j + 1]);
    let mut best = vec![vec![0; new.len() + 1]; old.len() + 1];
    for (i, j) in (0..old.len()).rev().cartesian_product((0..new.len()).rev()) {
        best[i][j] = best[i + 1][j].max(best[i][j + 1]).max(paired(&best, i, j).unwrap_or(0));
    }
    let (mut pairs, mut i, mut j) = (Vec::new(), 0, 0);
    while i < old.len() && j < new.len() {
        if paired(&best, i, j) == Some(best[i][j]) {
            pairs.push(Pair::Kept(i, j));
            (i, j) = (i + 1, j + 1);
        } else if best[i + 1][j] == best[i][j] {
            pairs.push(Pair::Removed(i));
            i += 1;
        } else {
            pairs.push(Pair::Added(j));
            j += 1;
        }
    }
    pairs.into_iter().chain((i..old.len()).map(Pair::Removed)).chain((j..new.len()).map(Pair::Added)).collect()
}

/// `None` for steps of different kinds, which are never the same step.
fn likeness(old: &Action, new: &Action) -> Option<u32> {
    let same_element = old.target == new.target && old.elements.first() == new.elements.first();
    let same_value = old.value == new.value && old.condition == new.condition;
    let alike = [old.target == new.target, same_value, same_element && same_value];
    (old.action_type == new.action_type).then(|| 1 + 4 * alike.into_iter().map(u32::from).sum::<u32>())
}
