//! A CSV file, a workbook or a JSON file as the parameters of a workflow, a set for each row.

mod amounts;
mod cells;
mod keys;
mod records;
mod sheets;
mod spelling;
mod workbook;

use std::collections::HashSet;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use self::cells::Column;
use self::keys::KeyColumn;
use self::records::RecordColumns;
use self::sheets::{Line, Sheet};
use self::spelling::FileSpelling;
use crate::error::{Error, ErrorCode, ErrorKind, Result};
use crate::workflow::validation::{Binder, Declared};
use crate::workflow::{Definition, template};

pub const MAX_FILE_MIB: usize = 32;
pub const MAX_ROWS: usize = 100_000;
const MAX_COLUMNS: usize = 500;
const MAX_CELLS: usize = 5_000_000;
const MAX_TEXT_MIB: usize = 256;
/// How far down a title and notes may push the header.
const HEADER_DEPTH: usize = 50;
const NAMED_HIDDEN_ROWS: usize = 5;

#[derive(Default)]
pub struct Options {
    /// Parameters that are the same for all rows, and need no column.
    pub common: Map<String, Value>,
    /// The name of the column that tells one row's work from another's.
    pub key: Option<String>,
    /// `None` refuses a table that has any.
    pub hidden_rows: Option<HiddenRows>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HiddenRows {
    Skip,
    Include,
}

pub struct Rows {
    /// The file's own column names.
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

pub struct Row {
    /// As a spreadsheet program numbers it; in JSON, the item's place from 1.
    pub number: u32,
    /// One for each column. A secret's is empty.
    pub cells: Vec<String>,
    /// As JSON, which takes a tenth of a map's memory; or why this row cannot run.
    params: Result<String, String>,
    /// Its value in the key column, in one spelling.
    pub key: Option<String>,
}

impl Row {
    pub fn can_run(&self) -> bool {
        self.params.is_ok()
    }

    /// Or why this row cannot run.
    pub fn params(&self) -> Result<Map<String, Value>, String> {
        serde_json::from_str(self.params.as_ref()?).map_err(|error| error.to_string())
    }

    pub fn text_bytes(&self) -> usize {
        self.cells.iter().chain(&self.params).map(String::len).sum()
    }
}

/// By its first bytes: a zip, as xlsx and ods are, or the container of xls.
pub fn is_workbook(file: &[u8]) -> bool {
    file.starts_with(b"PK\x03\x04") || file.starts_with(b"\xD0\xCF\x11\xE0")
}

pub fn read(file: &[u8], definition: &Definition, options: &Options) -> Result<Rows> {
    if file.len() > MAX_FILE_MIB << 20 {
        return Err(too_large(format!("{MAX_FILE_MIB} MiB")));
    }
    let binder = Binder::new(definition);
    let common = &*binder.without_aliases(&options.common)?;
    let (header, mut lines) = find_table(sheets::read(file, definition)?, definition)?;
    let width = lines.iter().map(|line| line.cells.len()).fold(header.cells.len(), usize::max);
    let mut columns: Vec<String> = header.cells.into_iter().map(|cell| cell.text).collect();
    // A printed report repeats its header on each page.
    lines.retain(|line| !line.cells.iter().map(|cell| &cell.text).eq(&columns));
    if lines.is_empty() {
        return Err(Error::invalid(ErrorCode::NoRows, "the file has a header and no rows"));
    }
    settle_hidden(&mut lines, options.hidden_rows)?;
    if lines.len() > MAX_ROWS {
        return Err(too_many_rows());
    }
    let repeated = columns.iter().map(String::len).sum::<usize>() + Value::from(common.clone()).to_string().len();
    if repeated * lines.len() > MAX_TEXT_MIB << 20 {
        return Err(too_large(format!(
            "{MAX_TEXT_MIB} MiB of text, with its header and `params` repeated in each row"
        )));
    }
    let spelling = FileSpelling::new(&columns, &lines, binder.declared());
    let records = RecordColumns::find(&columns, &spelling, &binder, common)?;
    let is_given = |name: &str| common.contains_key(name) || records.as_ref().is_some_and(|it| it.list == name);
    let bound = bind_columns(&columns, &spelling, binder.declared(), is_given)?;
    let mut keys = options.key.as_deref().map(|name| KeyColumn::new(name, &columns, &bound)).transpose()?;
    let named = columns.len();
    columns.resize(width, String::new());

    let groups = match &records {
        Some(records) => records.group(lines, keys.as_ref())?,
        None => lines.into_iter().map(|line| (line, Vec::new())).collect(),
    };

    let row = |(line, others): (Line, Vec<Line>)| {
        let has_slipped = |line: &&Line| line.delimited && line.cells.len() > named;
        let all = || [&line].into_iter().chain(&others);
        let slipped = all().find(has_slipped);
        let params = match slipped {
            Some(slipped) => Err(format!(
                "it has {} cells under a header of {named}; quote a value that holds the separator",
                slipped.cells.len()
            )),
            None => values_of(&line, &bound, common.clone())
                .and_then(|own| records.iter().try_fold(own, |own, records| records.add(all(), &bound, own)))
                .and_then(|params| binder.bind(&params).map(|_| params).map_err(|error| error.message)),
        };
        let slipped = slipped.is_some();
        let key = keys.as_mut().zip(params.as_ref().ok()).map(|(keys, params)| keys.take(&line, params)).transpose();
        let (params, key) = match key {
            Ok(key) => (params, key),
            Err(why) => (Err(why), None),
        };
        let mut cells: Vec<String> =
            line.cells.into_iter().map(|cell| cell.text).pad_using(width, |_| String::new()).collect();
        // In a row that has slipped, a secret may stand in any cell.
        for secret in bound.iter().filter(|column| column.parameter.secret) {
            cells[secret.index..if slipped { width } else { secret.index + 1 }].iter_mut().for_each(String::clear);
        }
        let params = params.map(|params| Value::from(params).to_string());
        Row { number: line.number, cells, key, params: params.map_err(|why| format!("row {}: {why}", line.number)) }
    };
    Ok(Rows { rows: groups.into_iter().map(row).collect(), columns })
}

/// Whoever filtered a sheet may have meant to leave rows out, or have forgotten the filter.
fn settle_hidden(lines: &mut Vec<Line>, choice: Option<HiddenRows>) -> Result<()> {
    let hidden = lines.iter().filter(|line| line.hidden).map(|line| line.number).collect_vec();
    match choice {
        None if !hidden.is_empty() => {
            let (count, rows) = (hidden.len(), if hidden.len() == 1 { "row" } else { "rows" });
            let first = hidden.iter().take(NAMED_HIDDEN_ROWS).join(", ");
            let more = if count > NAMED_HIDDEN_ROWS { ", ..." } else { "" };
            let message = format!(
                "the sheet has {count} hidden {rows} ({rows} {first}{more}); pass `hidden_rows=skip` or \
                 `hidden_rows=include` (on the command line, `--hidden-rows`)"
            );
            return Err(Error::invalid(ErrorCode::HiddenRows, message).at("hidden_rows"));
        }
        Some(HiddenRows::Skip) if hidden.len() == lines.len() => {
            return Err(Error::invalid(ErrorCode::NoRows, "every row of the sheet is hidden"));
        }
        Some(HiddenRows::Skip) => lines.retain(|line| !line.hidden),
        None | Some(HiddenRows::Include) => {}
    }
    Ok(())
}

fn values_of(line: &Line, columns: &[Column], mut params: Map<String, Value>) -> Result<Map<String, Value>, String> {
    for column in columns {
        if let Some(cell) = line.cells.get(column.index).filter(|cell| !cell.text.is_empty()) {
            let name = &column.parameter.name;
            params.insert(name.clone(), column.value(cell).map_err(|why| format!("`{name}` {why}"))?);
        }
    }
    Ok(params)
}

/// The header and the lines below it, of the one sheet that names the most parameters.
fn find_table(sheets: Vec<Sheet>, definition: &Definition) -> Result<(Line, Vec<Line>)> {
    let scored = sheets.into_iter().filter_map(|sheet| Some((header_of(&sheet.lines, definition)?, sheet)));
    let best = scored.max_set_by_key(|((_, named), _)| *named);
    let ((place, _), mut sheet) = match best.into_iter().at_most_one() {
        Ok(Some(only)) => only,
        Ok(None) => return Err(Error::invalid(ErrorCode::NoRows, "the file is empty")),
        Err(several) => {
            let names = several.map(|(_, sheet)| sheet.name).join(", ");
            return Err(Error::invalid(
                ErrorCode::AmbiguousSheet,
                format!("the sheets {names} fit the workflow equally; keep one"),
            ));
        }
    };
    let lines = sheet.lines.split_off(place + 1);
    Ok((sheet.lines.swap_remove(place), lines))
}

/// The place of the first line that names the most parameters, and how many it names. A visible one goes first.
fn header_of(lines: &[Line], definition: &Definition) -> Option<(usize, usize)> {
    let fields = definition.parameters.iter().flat_map(|parameter| &parameter.fields).map(|field| &field.name);
    let wanted =
        definition.parameters.iter().flat_map(|it| it.names()).chain(fields).map(|name| key(name)).collect_vec();
    let named = |line: &Line| {
        let keys: HashSet<_> = line.cells.iter().map(|cell| key(&cell.text)).collect();
        wanted.iter().filter(|name| keys.contains(*name)).count()
    };
    let counts = lines.iter().take(HEADER_DEPTH).map(named).enumerate();
    // Where no line names any, a lone cell above wider lines is a title.
    let is_lone = |line: &Line| line.cells.iter().filter(|cell| !cell.text.is_empty()).nth(1).is_none();
    counts.min_by_key(|(place, named)| {
        (std::cmp::Reverse(*named), lines[*place].hidden, *named == 0 && is_lone(&lines[*place]))
    })
}

/// A column names a parameter whatever their case, spacing and punctuation.
fn key(name: &str) -> String {
    template::format::plain(name).to_lowercase()
}

fn bind_columns<'a>(
    columns: &[String],
    file: &FileSpelling,
    wanted: &'a [Declared],
    is_given: impl Fn(&str) -> bool,
) -> Result<Vec<Column<'a>>> {
    let (mut bound, mut missing) = (Vec::new(), Vec::new());
    let places = columns.iter().map(|column| key(column)).zip(0..).into_group_map();
    for declared @ Declared { parameter, .. } in wanted {
        let named = parameter.names().map(|name| key(name)).unique().filter_map(|name| places.get(&name));
        match named.flatten().at_most_one() {
            Ok(Some(index)) => bound.push(Column::new(*index, declared, file)),
            Ok(None) if parameter.must_be_given() && !is_given(&parameter.name) => {
                missing.push(&parameter.name);
            }
            Ok(None) => {}
            Err(several) => {
                let places = several.map(|index| index + 1).join(" and ");
                return Err(Error::invalid(
                    ErrorCode::AmbiguousColumn,
                    format!("columns {places} are both named `{}`", parameter.name),
                ));
            }
        }
    }
    if !missing.is_empty() {
        let found = columns.iter().take(20).map(|column| column.chars().take(40).collect::<String>()).join(", ");
        let message = format!("the file has no column for {}; its header reads: {found}", missing.iter().join(", "));
        return Err(Error::invalid(ErrorCode::MissingColumn, message));
    }
    Ok(bound)
}

fn unreadable(why: impl std::fmt::Display) -> Error {
    Error::invalid(ErrorCode::UnreadableFile, format!("the file cannot be read: {why}"))
}

fn too_large(limit: String) -> Error {
    Error::new(ErrorKind::TooLarge, ErrorCode::FileTooLarge, format!("the file is over the limit of {limit}"))
}

fn too_many_rows() -> Error {
    Error::new(ErrorKind::TooLarge, ErrorCode::TooManyRows, format!("the file is over the limit of {MAX_ROWS} rows"))
}

#[cfg(test)]
mod tests;
