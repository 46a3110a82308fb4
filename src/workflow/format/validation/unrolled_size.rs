//! How large a workflow becomes with a call's values, found without filling it in.

use std::collections::HashMap;

use super::MAX_UNROLLED_ACTIONS;
use crate::error::{Error, ErrorCode, Result};
use crate::format::outline::Outline;
use crate::format::{Action, ActionValue, Values, template};

/// The actions by the lists that they loop over.
pub(super) struct UnrolledSize(HashMap<Vec<String>, Body>);

#[derive(Default)]
struct Body {
    actions: usize,
    bytes: usize,
    /// How often each name stands in a slot.
    slots: HashMap<String, usize>,
    /// How often the item of each list does.
    item_slots: HashMap<String, usize>,
}

impl UnrolledSize {
    pub(super) fn new(actions: &[Action], outline: &Outline) -> Self {
        let mut bodies: HashMap<_, Body> = HashMap::new();
        for (step, action) in actions.iter().enumerate() {
            let lists = outline.lists_around(actions, step);
            // Its JSON has every text that may hold a slot.
            let whole = serde_json::to_string(action).unwrap_or_default();
            let body = bodies.entry(lists.iter().map(|(list, _)| (*list).to_owned()).collect()).or_default();
            body.actions += 1;
            body.bytes += whole.len();
            for slot in template::slots(&whole) {
                // Which names a record gives is not known here, so any may be one of them.
                for (list, _) in lists.iter().filter(|(_, item)| item.is_none_or(|item| item == slot.name)) {
                    *body.item_slots.entry((*list).to_owned()).or_default() += 1;
                }
                *body.slots.entry(slot.name.to_owned()).or_default() += 1;
            }
        }
        Self(bodies)
    }

    pub(super) fn check(&self, values: &Values) -> Result<()> {
        let texts = |name: &str| values.get(name).map_or(&[][..], ActionValue::texts);
        let length = |name: &str| texts(name).iter().map(|text| text.len() + ", ".len()).sum::<usize>();
        // A list that is yet to be extracted is not unrolled.
        let count = |list: &str| values.get(list).map_or(1, ActionValue::count);
        let turns = |lists: &[String]| lists.iter().map(|list| count(list)).fold(1, usize::saturating_mul);
        let unrolled = self.0.iter().map(|(lists, body)| turns(lists).saturating_mul(body.actions));
        let actions = unrolled.fold(0, usize::saturating_add);
        if actions > MAX_UNROLLED_ACTIONS {
            let message = format!(
                "with its loops unrolled, the workflow has {actions} actions; the limit is {MAX_UNROLLED_ACTIONS}"
            );
            return Err(Error::invalid(ErrorCode::InvalidParameter, message).at("params"));
        }
        let bytes = self.0.iter().map(|(lists, body)| {
            let named = body.slots.iter().map(|(name, uses)| uses * length(name));
            let items = body.item_slots.iter().map(|(list, uses)| uses * length(list).div_ceil(count(list).max(1)));
            turns(lists).saturating_mul(body.bytes + named.chain(items).sum::<usize>())
        });
        template::check_filled_size(bytes.fold(0, usize::saturating_add))
    }
}
