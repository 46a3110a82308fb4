//! How large a workflow becomes with a call's values, found without filling it in.

use std::collections::HashMap;

use super::MAX_UNROLLED_ACTIONS;
use crate::error::{Error, Result};
use crate::workflow::program::{self, Block};
use crate::workflow::{ActionValue, Definition, Values, template};

/// The actions by the list that they loop over, if any.
pub(super) struct Extent(HashMap<Option<String>, Body>);

#[derive(Default)]
struct Body {
    actions: usize,
    bytes: usize,
    item_slots: usize,
    /// How often each other name stands in a slot.
    slots: HashMap<String, usize>,
}

impl Extent {
    pub(super) fn new(definition: &Definition) -> Self {
        let mut bodies: HashMap<_, Body> = HashMap::new();
        let tree = program::tree(&definition.actions);
        for (index, action) in definition.actions.iter().enumerate() {
            let (list, item) = program::blocks_around(&tree, index).find_map(Block::list_and_item).unzip();
            // Its JSON has every text that may hold a slot.
            let whole = serde_json::to_string(action).unwrap_or_default();
            let body = bodies.entry(list.map(str::to_owned)).or_default();
            body.actions += 1;
            body.bytes += whole.len();
            for slot in template::slots(&whole) {
                match Some(slot.name) == item {
                    true => body.item_slots += 1,
                    false => *body.slots.entry(slot.name.to_owned()).or_default() += 1,
                }
            }
        }
        Self(bodies)
    }

    pub(super) fn check(&self, values: &Values) -> Result<()> {
        let texts = |name: &str| values.get(name).map_or(&[][..], ActionValue::texts);
        let length = |name: &str| texts(name).iter().map(|text| text.len() + ", ".len()).sum::<usize>();
        let (mut actions, mut bytes) = (0, 0);
        for (list, body) in &self.0 {
            let list = list.as_deref();
            let turns = list.map_or(1, |list| texts(list).len());
            let each_turn = body.bytes + body.slots.iter().map(|(name, count)| count * length(name)).sum::<usize>();
            actions += turns * body.actions;
            bytes += turns * each_turn + body.item_slots * list.map_or(0, length);
        }
        if actions > MAX_UNROLLED_ACTIONS {
            let message = format!(
                "with its loops unrolled, the workflow has {actions} actions; the limit is {MAX_UNROLLED_ACTIONS}"
            );
            return Err(Error::invalid("invalid_parameter", message).at("params"));
        }
        template::check_filled_size(bytes)
    }
}
