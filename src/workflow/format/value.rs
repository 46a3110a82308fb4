//! What a parameter, an action or an `extract` holds.

use std::sync::Arc;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// A text, or a list of them where several can be chosen.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum ActionValue {
    Text(String),
    List(Vec<String>),
    /// Only a parameter or an extracted table is this, and never an action's own value.
    #[schemars(skip)]
    Records(Arc<Records>),
}

/// In JSON, an array of objects.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Records {
    pub names: Vec<String>,
    /// Record after record, a cell for each name.
    pub cells: Vec<String>,
}

impl Records {
    pub fn iter(&self) -> std::slice::Chunks<'_, String> {
        self.cells.chunks(self.names.len().max(1))
    }
}

impl Serialize for Records {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(|cells| self.names.iter().zip(cells.iter().cloned()).collect::<Value>()))
    }
}

impl ActionValue {
    /// Of records, every cell.
    pub fn texts(&self) -> &[String] {
        match self {
            Self::Text(text) => std::slice::from_ref(text),
            Self::List(texts) => texts,
            Self::Records(records) => &records.cells,
        }
    }

    pub fn texts_mut(&mut self) -> &mut [String] {
        match self {
            Self::Text(text) => std::slice::from_mut(text),
            Self::List(texts) => texts,
            Self::Records(records) => &mut Arc::make_mut(records).cells,
        }
    }

    /// How many turns a loop over it takes.
    pub fn count(&self) -> usize {
        match self {
            Self::Records(records) => records.iter().len(),
            _ => self.texts().len(),
        }
    }
}

/// Numbers and booleans are read as their text, so that `"value": 1` names a tab.
impl<'de> Deserialize<'de> for ActionValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = |value: Value| match value {
            Value::String(text) => Ok(text),
            Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
            _ => Err(serde::de::Error::custom("expected a text or a list of texts")),
        };
        match Value::deserialize(deserializer)? {
            Value::Array(items) if !items.is_empty() && items.iter().all(Value::is_object) => {
                let names = items[0].as_object().into_iter().flat_map(|first| first.keys()).cloned().collect_vec();
                let cells = items.iter().cartesian_product(&names).map(|(record, name)| record[name].clone());
                let cells = cells.map(text).try_collect()?;
                Ok(Self::Records(Arc::new(Records { names, cells })))
            }
            Value::Array(items) => items.into_iter().map(text).try_collect().map(Self::List),
            single => text(single).map(Self::Text),
        }
    }
}
