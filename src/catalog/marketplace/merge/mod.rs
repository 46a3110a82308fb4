//! A three-way merge of a fork (ours) and its source's new version (theirs), from the version that both came from.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::catalog::diff::{Pair, align, without_ids};
use crate::workflow::{Action, Definition, Element, Parameter};

/// What to do where the fork and its source changed the same thing differently. All else is merged.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OnConflict {
    /// Change nothing, and name the places.
    #[default]
    Refuse,
    /// Keep the fork's.
    Ours,
    /// Take the source's.
    Theirs,
}

pub(super) struct Merged {
    pub definition: Definition,
    pub conflicts: Vec<Conflict>,
}

/// A place that both the fork and its source have changed. A side that removed it is null.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Conflict {
    /// In the fork.
    pub path: String,
    pub ours: Value,
    pub theirs: Value,
}

/// `healed` are the fingerprints that the fork's heals added. They stay on steps that the source left alone, and give way
/// without a conflict on the others.
pub(super) fn merge(
    base: &Definition,
    ours: &Definition,
    theirs: &Definition,
    healed: &[Element],
    on_conflict: OnConflict,
) -> Merged {
    let mut merge = Merge { healed, on_conflict, conflicts: Vec::new() };
    macro_rules! field {
        ($field:ident) => {
            merge.pick(stringify!($field), &base.$field, &ours.$field, &theirs.$field).clone()
        };
    }
    let definition = Definition {
        // Its organization calls the fork by this name.
        name: ours.name.clone(),
        display_name: field!(display_name),
        description: field!(description),
        skill_prompt: field!(skill_prompt),
        instruction: field!(instruction),
        parameters: merge.parameters(&base.parameters, &ours.parameters, &theirs.parameters),
        actions: merge.actions(&without_ids(&base.actions), &without_ids(&ours.actions), &without_ids(&theirs.actions)),
        origins: field!(origins),
        outcomes: field!(outcomes),
        read_only: field!(read_only),
        tags: field!(tags),
        portal: field!(portal),
        locale: field!(locale),
    };
    Merged { definition, conflicts: merge.conflicts }
}

struct Merge<'a> {
    healed: &'a [Element],
    on_conflict: OnConflict,
    conflicts: Vec<Conflict>,
}

/// What one side made of the base's steps.
struct Side<'a> {
    kept: Vec<Option<&'a Action>>,
    /// Before each step, and after the last.
    added: Vec<Vec<&'a Action>>,
}

impl<'a> Side<'a> {
    fn of(base: &[Action], actions: &'a [Action]) -> Self {
        let mut side = Self { kept: Vec::new(), added: vec![Vec::new(); base.len() + 1] };
        for pair in align(base, actions) {
            match pair {
                Pair::Added(at) => side.added[side.kept.len()].push(&actions[at]),
                Pair::Removed(_) => side.kept.push(None),
                Pair::Kept(_, at) => side.kept.push(Some(&actions[at])),
            }
        }
        side
    }
}

impl Merge<'_> {
    fn pick<T: PartialEq + Serialize>(&mut self, path: &str, base: T, ours: T, theirs: T) -> T {
        if ours == base || ours == theirs {
            return theirs;
        }
        if theirs == base {
            return ours;
        }
        self.conflicts.push(Conflict { path: path.to_owned(), ours: json!(ours), theirs: json!(theirs) });
        if self.on_conflict == OnConflict::Theirs { theirs } else { ours }
    }

    fn parameters(&mut self, base: &[Parameter], ours: &[Parameter], theirs: &[Parameter]) -> Vec<Parameter> {
        let names = theirs.iter().chain(ours).map(|parameter| &parameter.name).unique();
        let picked = names.filter_map(|name| {
            let [base, ours, theirs] = [base, ours, theirs].map(|side| side.iter().find(|found| found.name == *name));
            self.pick(&format!("parameters.{name}"), base, ours, theirs)
        });
        picked.cloned().collect()
    }

    /// Step by step. Only where both sides added different steps at one place is no order safe to guess.
    fn actions(&mut self, base: &[Action], ours: &[Action], theirs: &[Action]) -> Vec<Action> {
        let (our_side, their_side) = (Side::of(base, ours), Side::of(base, theirs));
        // A step that one side moved is an addition, which would undo the other's removal or double its move.
        let is_tangled = |one: &Side, other: &Side| {
            let is_moved = |at: &usize| one.kept[*at].is_none() && one.added.iter().flatten().contains(&&base[*at]);
            (0..base.len()).filter(is_moved).any(|at| other.kept[at].is_none())
        };
        if is_tangled(&our_side, &their_side) || is_tangled(&their_side, &our_side) {
            return self.pick("actions", base, ours, theirs).to_vec();
        }
        let (mut steps, mut index) = (Vec::new(), 0);
        for at in 0..=base.len() {
            let (our_own, their_own) = (&our_side.added[at], &their_side.added[at]);
            steps.extend(self.pick(&format!("actions[{index}]"), &[][..], our_own, their_own));
            index += our_own.len();
            if let Some(step) = base.get(at) {
                steps.extend(self.step(index, step, our_side.kept[at], their_side.kept[at]));
                index += usize::from(our_side.kept[at].is_some());
            }
        }
        steps.into_iter().cloned().collect()
    }

    fn step<'a>(
        &mut self,
        index: usize,
        base: &'a Action,
        ours: Option<&'a Action>,
        theirs: Option<&'a Action>,
    ) -> Option<&'a Action> {
        if theirs != Some(base) && ours.is_some_and(|ours| self.only_healed(base, ours)) {
            return theirs;
        }
        self.pick(&format!("actions[{index}]"), Some(base), ours, theirs)
    }

    /// Whether runs alone made `ours` of `base`: by adding fingerprints, and what a step written by hand did not yet know.
    fn only_healed(&self, base: &Action, ours: &Action) -> bool {
        let mut added = ours.elements.iter().filter(|fingerprint| !base.elements.contains(fingerprint)).peekable();
        // A heal may push an older one out, but never the first fingerprint.
        let looks_healed = added.peek().is_some()
            && added.all(|fingerprint| self.healed.contains(fingerprint))
            && ours.elements.first() == base.elements.first();
        let mut unhealed = ours.clone();
        if looks_healed || base.elements.is_empty() {
            unhealed.elements.clone_from(&base.elements);
        }
        if base.drop_element.is_none() {
            unhealed.drop_element = None;
        }
        if base.expect.is_none() {
            unhealed.expect = None;
        }
        if base.witness().is_none()
            && ours.witness().is_some()
            && ours.expect.as_ref().is_some_and(|it| it.reviewed.is_empty())
        {
            unhealed.expect.clone_from(&base.expect);
        }
        unhealed == *base
    }
}

#[cfg(test)]
mod tests;
