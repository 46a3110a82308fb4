//! What a teacher says about the parameters that were learned.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Case, summary};
use crate::error::{Error, ErrorCode, Result};
use crate::format::template::{self, Slot};
use crate::format::{ActionValue, Definition, Values, validation};
use crate::text::fold;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Teaching {
    /// Parameters that are to keep their demonstrated values, and be none.
    pub constants: Vec<String>,
    pub defaults: Values,
}

impl Teaching {
    /// Refuses what no demonstration could make sense of.
    pub fn check_values(values: &BTreeMap<String, String>) -> Result<()> {
        let refuse =
            |why: String| Err(Error::invalid(ErrorCode::InvalidRequest, format!("values: {why}")).at("values"));
        if values.len() > validation::MAX_PARAMETERS {
            return refuse(format!("has {} values; the limit is {}", values.len(), validation::MAX_PARAMETERS));
        }
        for (name, value) in values {
            validation::check_name("values", name)?;
            if value.trim().is_empty() || value.chars().count() > validation::MAX_TEXT_CHARS {
                return refuse(format!("`{name}` needs 1 to {} characters", validation::MAX_TEXT_CHARS));
            }
        }
        match values.iter().duplicates_by(|(_, value)| fold(value)).next() {
            Some((name, _)) => refuse(format!("`{name}` equals another, so the steps do not show which is which")),
            None => Ok(()),
        }
    }

    pub(super) fn apply(&self, mut definition: Definition, cases: &[Case]) -> Result<Definition> {
        for (name, default) in &self.defaults {
            let place = place_of(&definition, "defaults", name)?;
            definition.parameters[place].default = Some(default.clone());
        }
        for name in self.constants.iter().unique() {
            definition.parameters.remove(place_of(&definition, "constants", name)?);
            let shown = cases.iter().filter_map(|case| case.values.get(name)).dedup().exactly_one().ok();
            let value = shown.filter(|value| !value.texts().concat().contains("{{")).ok_or_else(|| {
                let message = format!("`{name}` is a secret, a list or a yes or no, or differs from run to run");
                Error::invalid(ErrorCode::InvalidRequest, format!("constants: {message}")).at("constants")
            })?;
            definition = with_constant(definition, name, value)?;
        }
        validation::check_definition(&mut definition)?;
        summary::describe(&mut definition);
        Ok(definition)
    }
}

fn place_of(definition: &Definition, field: &str, name: &str) -> Result<usize> {
    definition.parameters.iter().position(|parameter| parameter.name == name).ok_or_else(|| {
        let names = definition.parameters.iter().map(|parameter| &parameter.name).join(", ");
        let message = format!("{field}: no parameter `{name}` was learned, only these: {names}");
        Error::invalid(ErrorCode::UnknownParameter, message).at(field)
    })
}

fn with_constant(mut definition: Definition, name: &str, value: &ActionValue) -> Result<Definition> {
    // In a selector or an address the value must be escaped. Every other slot stands for itself.
    for action in &mut definition.actions {
        let others = template::needed_slots(action).map(|slot| slot.name.to_owned());
        let mut values: Values =
            others.map(|other| (other.clone(), ActionValue::Text(template::slot(&other, None)))).collect();
        values.insert(name.to_owned(), value.clone());
        *action = template::fill_action(action, &values)?;
    }
    template::rewrite_all(&definition, |slot: &Slot| if slot.name == name { slot.spell(value).ok() } else { None })
}
