//! The column that tells one row's work from another's.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::{Map, Value};

use super::cells::Column;
use super::key;
use super::sheets::Line;
use crate::error::{Error, ErrorCode, Result};
use crate::workflow::text::fold;

pub struct KeyColumn {
    pub index: usize,
    /// A parameter's value is the same however the file spelled it.
    parameter: Option<String>,
    /// The number of the first row with each key.
    seen: HashMap<String, u32>,
}

impl KeyColumn {
    pub fn new(name: &str, columns: &[String], bound: &[Column]) -> Result<Self> {
        let index = columns.iter().positions(|column| key(column) == key(name)).exactly_one().map_err(|found| {
            let (code, count) = if found.count() == 0 {
                (ErrorCode::MissingColumn, "no")
            } else {
                (ErrorCode::AmbiguousColumn, "more than one")
            };
            Error::invalid(code, format!("the file has {count} column `{name}` to be its key")).at("key")
        })?;
        let parameter = bound.iter().find(|column| column.index == index).map(|column| column.parameter.name.clone());
        Ok(Self { index, parameter, seen: HashMap::new() })
    }

    /// The line's key, or why it cannot run.
    pub fn take(&mut self, line: &Line, params: &Map<String, Value>) -> Result<String, String> {
        let cell = line.cells.get(self.index).filter(|cell| !cell.text.is_empty()).ok_or("its key is empty")?;
        cell.check().map_err(|why| format!("its key {why}"))?;
        let value = self.parameter.as_ref().and_then(|name| params.get(name)?.as_str());
        let key = fold(value.unwrap_or(&cell.text));
        match *self.seen.entry(key.clone()).or_insert(line.number) {
            first if first == line.number => Ok(key),
            first => Err(format!("it has the same key as row {first}")),
        }
    }
}
