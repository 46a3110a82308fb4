//! A file of any format, as lines of cells.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::cells::{Cell, Stored, trim};
use super::{
    HEADER_DEPTH, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, header_of, is_workbook, too_large, too_many_rows, unreadable,
    workbook,
};
use crate::error::{Error, Result};
use crate::workflow::Definition;
use crate::workflow::json::parse_json;

const SEPARATORS: [u8; 4] = *b",;\t|";

#[derive(Default)]
pub struct Sheet {
    pub name: String,
    /// Without the empty ones.
    pub lines: Vec<Line>,
    width: usize,
}

#[derive(Default, Clone)]
pub struct Line {
    pub number: u32,
    /// Without empty ones at the end.
    pub cells: Vec<Cell>,
    /// Its cells were told apart by a separator, which a value may also hold.
    pub delimited: bool,
    /// By a filter, by hand or in a collapsed group.
    pub hidden: bool,
}

impl Sheet {
    /// With the empty ones, up to its widest line.
    pub fn cell_count(&self) -> usize {
        self.width * self.lines.len()
    }

    pub fn push(&mut self, mut line: Line) -> Result<()> {
        line.cells.truncate(line.cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1));
        line.cells.shrink_to_fit();
        self.width = self.width.max(line.cells.len());
        if self.width > MAX_COLUMNS || self.cell_count() > MAX_CELLS {
            return Err(too_many_cells());
        }
        self.lines.extend((!line.cells.is_empty()).then_some(line));
        if self.lines.len() > MAX_ROWS + HEADER_DEPTH { Err(too_many_rows()) } else { Ok(()) }
    }
}

pub fn read(file: &[u8], definition: &Definition) -> Result<Vec<Sheet>> {
    if is_workbook(file) {
        return workbook::read(file);
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(file);
    if malformed || text.contains('\0') {
        return Err(unreadable("it is not UTF-8 text; save it as \"CSV UTF-8\" or as .xlsx"));
    }
    let mut start = text.chars().filter(|letter| !letter.is_whitespace());
    let sheet = match (start.next(), start.next()) {
        (Some('['), Some('{' | ']' | '[' | '"' | '0'..='9')) | (Some('{'), Some('"')) => read_json(&text)?,
        _ => read_csv(&text, separator(&text, definition), usize::MAX)?,
    };
    Ok(vec![sheet])
}

/// The one under which a line names the most parameters, and then has the most cells.
fn separator(text: &str, definition: &Definition) -> u8 {
    let fit = |separator: &u8| {
        // Too wide a file is refused as that, unless another separator names a parameter.
        let Ok(top) = read_csv(text, *separator, HEADER_DEPTH) else { return Some((0, usize::MAX)) };
        header_of(&top.lines, definition).map(|(place, named)| (named, top.lines[place].cells.len()))
    };
    SEPARATORS.into_iter().rev().max_by_key(fit).unwrap_or(b',')
}

fn read_csv(text: &str, separator: u8, most_lines: usize) -> Result<Sheet> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let (mut sheet, mut record) = (Sheet::default(), csv::StringRecord::new());
    let (mut number, mut end) = (0, 0);
    while sheet.lines.len() < most_lines && reader.read_record(&mut record).map_err(unreadable)? {
        // The reader skips blank lines, which a spreadsheet counts.
        let raw = &text[end..reader.position().byte() as usize];
        let gap = &raw[..raw.len() - raw.trim_start_matches(['\r', '\n']).len()];
        let rest_of_last_line = text[..end].ends_with('\r') && gap.starts_with('\n');
        number += 1 + (gap.replace("\r\n", "\n").len() - usize::from(rest_of_last_line)) as u32;
        end += raw.len();
        // While the separator is being chosen, an open quotation is not held against one.
        if (end, most_lines) == (text.len(), usize::MAX)
            && raw.matches('"').count() % 2 == 1
            && record.iter().any(|cell| cell.contains(['\n', '\r']))
        {
            return Err(unreadable(format!("a quotation mark in row {number} is never closed")));
        }
        if record.iter().skip(MAX_COLUMNS).any(|cell| !trim(cell).is_empty()) {
            return Err(too_many_cells());
        }
        sheet.push(Line {
            number,
            cells: record.iter().take(MAX_COLUMNS).map(Cell::text).collect(),
            delimited: true,
            hidden: false,
        })?;
    }
    Ok(sheet)
}

fn read_json(text: &str) -> Result<Sheet> {
    let items: Vec<Map<String, Value>> = parse_json(text.as_bytes())?;
    if items.len() > MAX_ROWS {
        return Err(too_many_rows());
    }
    let names = items.iter().flat_map(Map::keys).unique().take(MAX_COLUMNS + 1).cloned().collect_vec();
    let mut sheet = Sheet::default();
    sheet.push(Line { cells: names.iter().map(|name| Cell::text(name)).collect(), ..Line::default() })?;
    for (number, mut item) in (1..).zip(items) {
        let cell = |name| match item.get_mut(name).map(Value::take) {
            None | Some(Value::Null) => Cell::text(""),
            Some(Value::String(text)) => {
                Cell { text: trim(&text).to_owned(), stored: Stored::Json(Box::new(text.into())) }
            }
            Some(Value::Number(number)) => Cell { text: number.to_string(), stored: Stored::Number },
            Some(other) => Cell { text: other.to_string(), stored: Stored::Json(other.into()) },
        };
        sheet.push(Line { number, cells: names.iter().map(cell).collect(), ..Line::default() })?;
    }
    Ok(sheet)
}

pub fn too_many_cells() -> Error {
    too_large(format!("{MAX_COLUMNS} columns or {MAX_CELLS} cells"))
}
