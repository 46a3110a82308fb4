//! A list of records in a spreadsheet: a column for each field, and a row for each record, under one key.

use std::collections::HashMap;

use serde_json::{Map, Value};

use super::cells::Column;
use super::keys::KeyColumn;
use super::sheets::Line;
use super::spelling::FileSpelling;
use super::{bind_columns, key, values_of};
use crate::error::{Error, ErrorCode, Result};
use crate::workflow::text::fold;
use crate::workflow::validation::Binder;

pub struct RecordColumns<'a> {
    /// The parameter's name.
    pub list: &'a str,
    fields: Vec<Column<'a>>,
}

impl<'a> RecordColumns<'a> {
    /// `None` unless the file has a column for a field, and none for the list itself.
    pub fn find(
        names: &[String],
        file: &FileSpelling,
        binder: &'a Binder,
        common: &Map<String, Value>,
    ) -> Result<Option<Self>> {
        let has_column = |name: &str| names.iter().any(|column| key(column) == key(name));
        let mut lists = binder.declared().iter().filter(|list| {
            let is_given =
                list.parameter.names().any(|name| has_column(name)) || common.contains_key(&list.parameter.name);
            !is_given && list.fields.iter().any(|field| has_column(&field.parameter.name))
        });
        let Some(list) = lists.next() else { return Ok(None) };
        if let Some(other) = lists.next() {
            let (one, other) = (&list.parameter.name, &other.parameter.name);
            let message = format!("a sheet's rows can be the records of `{one}` or of `{other}`; send both as JSON");
            return Err(Error::invalid(ErrorCode::AmbiguousColumn, message));
        }
        Ok(Some(Self { list: &list.parameter.name, fields: bind_columns(names, file, &list.fields, |_| false)? }))
    }

    /// Each key's first line, with its others. Without its key, a line might be missing from a run that goes ahead.
    pub fn group(&self, lines: Vec<Line>, key: Option<&KeyColumn>) -> Result<Vec<(Line, Vec<Line>)>> {
        let refuse = |message: String| Error::invalid(ErrorCode::MissingKey, message).at("key");
        let key = key.ok_or_else(|| {
            refuse(format!(
                "each row is one of `{}`; name the column that says which belong together as `key`",
                self.list
            ))
        })?;
        let (mut groups, mut places) = (Vec::<(Line, Vec<Line>)>::new(), HashMap::new());
        for line in lines {
            let cell = line.cells.get(key.index).filter(|cell| !cell.text.is_empty() && cell.check().is_ok());
            let cell = cell.ok_or_else(|| refuse(format!("row {} has no key to say where it belongs", line.number)))?;
            let place = *places.entry(fold(&cell.text)).or_insert(groups.len());
            match groups.get_mut(place) {
                Some((_, others)) => others.push(line),
                None => groups.push((line, Vec::new())),
            }
        }
        Ok(groups)
    }

    /// Adds the lines' records to the first one's values. A later line may repeat those, or leave them empty.
    pub fn add<'l>(
        &self,
        lines: impl Iterator<Item = &'l Line>,
        shared: &[Column],
        mut params: Map<String, Value>,
    ) -> Result<Map<String, Value>, String> {
        let mut records = Vec::new();
        for line in lines {
            let in_line = |why: String| format!("in row {}, {why}", line.number);
            let own = values_of(line, shared, Map::new()).map_err(in_line)?;
            if let Some((name, _)) = own.iter().find(|(name, value)| params.get(*name) != Some(value)) {
                return Err(in_line(format!("which has the same key, `{name}` is different")));
            }
            records.push(values_of(line, &self.fields, Map::new()).map_err(in_line)?);
        }
        params.insert(self.list.to_owned(), records.into());
        Ok(params)
    }
}
