//! Replay goes by what a step remembers before its selector. An edit of the selector alone would change nothing.

use std::collections::HashSet;

use super::diff::{Pair, align};
use crate::error::Result;
use crate::workflow::validation::fault;
use crate::workflow::{Action, Condition, Element, template};

/// A step with a new target forgets its old element and effect, and its next run learns them afresh.
pub(super) fn forget_replaced_elements(before: &[Action], after: &mut [Action]) -> Result<()> {
    let login = before.iter().filter(|action| action.only_if == Some(Condition::SignedOut));
    let of_login: HashSet<_> = login.flat_map(template::needed_slots).map(|slot| slot.name).collect();
    for pair in align(before, after) {
        let Pair::Kept(from, to) = pair else { continue };
        let (old, new) = (&before[from], &mut after[to]);
        if new.value != old.value && !new.text().trim().is_empty() && new.drop_element == old.drop_element {
            new.drop_element = None;
        }
        let has_target = new.target.as_ref().is_some_and(|target| !target.trim().is_empty());
        if !has_target || new.target == old.target || new.elements != old.elements {
            continue;
        }
        if let Some(key) = key_left_out(new, &of_login) {
            let why = format!(
                "this step finds its element by {key}, so its selector must use that too, or it could pick another \
                 record's; for a row, try xpath///tr[td[normalize-space()=\"{key}\"]]//button"
            );
            return Err(fault(format!("actions[{to}].target"), why).into());
        }
        new.elements.clear();
        new.expect = new.expect.take().filter(|expect| Some(expect) != old.expect.as_ref());
        new.other_targets.retain(|target| !old.other_targets.contains(target));
    }
    Ok(())
}

/// A slot that the step's fingerprints go by and its target lacks. Who is signed in picks no record, outside of a row.
fn key_left_out(action: &Action, of_login: &HashSet<&str>) -> Option<String> {
    let of_target = template::slots(action.target.as_deref().unwrap_or_default());
    let picks_a_row = |name: &str| {
        let mut cells = action.elements.iter().flat_map(|fingerprint| &fingerprint.row);
        cells.any(|cell| template::slots(cell).iter().any(|slot| slot.name == name))
    };
    let mut fingerprints = action.elements.clone();
    let slots = fingerprints.iter_mut().flat_map(Element::texts_mut).flat_map(|text| template::slots(text));
    let mut keys =
        slots.filter(|slot| !slot.is_wildcard() && (!of_login.contains(slot.name) || picks_a_row(slot.name)));
    keys.find(|key| of_target.iter().all(|slot| slot.name != key.name)).map(|key| template::slot(key.name, None))
}
