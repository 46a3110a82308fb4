//! Replay goes by what a step remembers before its selector. An edit of the selector alone would change nothing.

use super::diff::{Pair, align};
use crate::workflow::{Action, Element, template};

/// A step with a new target forgets its old element and effect, and its next run learns them afresh.
pub(super) fn forget_replaced_elements(before: &[Action], after: &mut [Action]) {
    for pair in align(before, after) {
        let Pair::Kept(from, to) = pair else { continue };
        let (old, new) = (&before[from], &mut after[to]);
        if new.value != old.value && !new.text().trim().is_empty() && new.drop_element == old.drop_element {
            new.drop_element = None;
        }
        let has_target = new.target.as_ref().is_some_and(|target| !target.trim().is_empty());
        let retargeted = has_target && new.target != old.target && new.elements == old.elements;
        if retargeted && target_names_every_key(new) {
            new.elements.clear();
            new.expect = new.expect.take().filter(|expect| Some(expect) != old.expect.as_ref());
            new.other_targets.retain(|target| !old.other_targets.contains(target));
        }
    }
}

/// A look that finds the row of `{{name}}` must not give way to a selector that finds any row.
fn target_names_every_key(action: &Action) -> bool {
    let of_target = template::slots(action.target.as_deref().unwrap_or_default());
    let mut looks = action.elements.clone();
    let mut keys = looks.iter_mut().flat_map(Element::texts_mut).flat_map(|text| template::slots(text));
    keys.all(|key| key.is_wildcard() || of_target.iter().any(|slot| slot.name == key.name))
}
