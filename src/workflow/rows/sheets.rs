//! The three file formats, as lines of cells.

use std::io::{Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use chrono::{NaiveDateTime, NaiveTime, Timelike};
use itertools::Itertools;
use serde_json::{Map, Value};

use super::cells::{Cell, Stored};
use super::{HEADER_DEPTH, MAX_COLUMNS, MAX_ROWS, header_of, too_many_rows};
use crate::error::{Error, ErrorKind, Result, parse_json};
use crate::workflow::Definition;

const SEPARATORS: [u8; 4] = *b",;\t|";
const MAX_UNPACKED_MIB: u64 = 256;
const MAX_CELLS: usize = 5_000_000;
const MAX_CELL_BYTES: usize = 256 << 20;

#[derive(Default)]
pub struct Sheet {
    pub name: String,
    /// Without the empty ones.
    pub lines: Vec<Line>,
    width: usize,
}

pub struct Line {
    pub number: u32,
    /// Without empty ones at the end.
    pub cells: Vec<Cell>,
    /// Its cells were told apart by a separator, which a value may also hold.
    pub delimited: bool,
}

impl Sheet {
    fn push(&mut self, mut line: Line) -> Result<()> {
        line.cells.truncate(line.cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1));
        self.width = self.width.max(line.cells.len());
        if self.width > MAX_COLUMNS || self.width * self.lines.len() > MAX_CELLS {
            return Err(too_large(format!("{MAX_COLUMNS} columns or {MAX_CELLS} cells")));
        }
        self.lines.extend((!line.cells.is_empty()).then_some(line));
        if self.lines.len() > MAX_ROWS + HEADER_DEPTH { Err(too_many_rows()) } else { Ok(()) }
    }
}

pub fn read(file: &[u8], definition: &Definition) -> Result<Vec<Sheet>> {
    if file.starts_with(b"PK\x03\x04") {
        return read_xlsx(file);
    }
    if file.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(unreadable("it is an old .xls file, or has a password; save it as a plain .xlsx"));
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
        let top = read_csv(text, *separator, HEADER_DEPTH).ok()?;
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
        sheet.push(Line { number, cells: record.iter().map(Cell::text).collect(), delimited: true })?;
    }
    Ok(sheet)
}

fn read_json(text: &str) -> Result<Sheet> {
    let items: Vec<Map<String, Value>> = parse_json(text.as_bytes())?;
    let names = items.iter().flat_map(Map::keys).unique().take(MAX_COLUMNS + 1).collect_vec();
    let mut sheet = Sheet::default();
    sheet.push(Line { number: 0, cells: names.iter().map(|name| Cell::text(name)).collect(), delimited: false })?;
    for (number, item) in (1..).zip(&items) {
        let cell = |name: &&String| match item.get(*name) {
            None | Some(Value::Null) => Cell::text(""),
            Some(Value::String(text)) => Cell { text: text.clone(), stored: Stored::Json(text.clone().into()) },
            Some(Value::Number(number)) => Cell { text: number.to_string(), stored: Stored::Number },
            Some(other) => Cell { text: other.to_string(), stored: Stored::Json(other.clone()) },
        };
        sheet.push(Line { number, cells: names.iter().map(cell).collect(), delimited: false })?;
    }
    Ok(sheet)
}

fn read_xlsx(file: &[u8]) -> Result<Vec<Sheet>> {
    check_unpacked_size(file)?;
    let mut book = Xlsx::new(Cursor::new(file)).map_err(unreadable)?;
    let shown = book
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    let (mut sheets, mut bytes) = (Vec::new(), 0);
    for name in shown.map(|sheet| sheet.name.clone()).collect_vec() {
        // Cell by cell: one stray cell far out would make a whole range take gigabytes.
        let mut reader = book.worksheet_cells_reader(&name).map_err(unreadable)?;
        let mut sheet = Sheet { name, ..Sheet::default() };
        let mut line = Line { number: 0, cells: Vec::new(), delimited: false };
        while let Some((found, style)) = reader.next_cell_with_style_id().map_err(unreadable)? {
            let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
            let cell = xlsx_cell(found.get_value(), format.map_or("", |format| &format.format_code));
            let (row, column) = found.get_position();
            if cell.text.is_empty() {
                continue;
            }
            // Cells can share one long text.
            bytes += cell.text.len();
            if bytes > MAX_CELL_BYTES || column as usize >= MAX_COLUMNS {
                return Err(too_large(format!("{MAX_COLUMNS} columns or {} MiB of text", MAX_CELL_BYTES >> 20)));
            }
            if row + 1 != line.number {
                sheet.push(std::mem::replace(
                    &mut line,
                    Line { number: row + 1, cells: Vec::new(), delimited: false },
                ))?;
            }
            line.cells.resize_with(column as usize, || Cell::text(""));
            line.cells.push(cell);
        }
        sheet.push(line)?;
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// A zip's own account of its sizes may lie, so it is unpacked into nothing.
fn check_unpacked_size(file: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).map_err(unreadable)?;
    let mut left = MAX_UNPACKED_MIB << 20;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(unreadable)?.take(left + 1);
        let size = std::io::copy(&mut part, &mut std::io::sink()).map_err(unreadable)?;
        left = left.checked_sub(size).ok_or_else(|| too_large(format!("{MAX_UNPACKED_MIB} MiB unpacked")))?;
    }
    Ok(())
}

/// The text is what the sheet shows, where its format says more than the value does.
fn xlsx_cell(value: &DataRef, format: &str) -> Cell {
    let number = |digits: String| Cell { text: with_format_zeros(digits, format), stored: Stored::Number };
    match value {
        DataRef::Empty => Cell::text(""),
        DataRef::String(text) | DataRef::DurationIso(text) => Cell::text(text),
        DataRef::SharedString(text) => Cell::text(text),
        DataRef::Bool(value) => Cell::text(&value.to_string()),
        DataRef::Int(value) => number(value.to_string()),
        // Excel keeps 15 digits; the rest is noise of the binary form.
        DataRef::Float(value) => number(format!("{value:.14e}").parse::<f64>().unwrap_or(*value).to_string()),
        DataRef::DateTime(moment) => match moment.as_datetime() {
            Some(time) if moment.as_f64() < 1.0 => {
                Cell::text(&time.format(if time.second() == 0 { "%H:%M" } else { "%H:%M:%S" }).to_string())
            }
            Some(moment) => date_cell(moment, format),
            None => number(moment.as_f64().to_string()),
        },
        DataRef::DateTimeIso(text) => {
            text.parse().map_or_else(|_| Cell::text(text), |moment| date_cell(moment, format))
        }
        DataRef::Error(error) => Cell { text: error.to_string(), stored: Stored::Error },
    }
}

/// Formats such as `00000` and `000-00-0000` show the zeros that a number cannot hold.
fn with_format_zeros(digits: String, format: &str) -> String {
    let mask = format.replace(['\\', '"'], "");
    let places = mask.matches('0').count();
    if !mask.bytes().all(|mark| b"0- ".contains(&mark))
        || !digits.bytes().all(|digit| digit.is_ascii_digit())
        || digits.len() > places
    {
        return digits;
    }
    let padded = format!("{digits:0>places$}");
    let mut padded = padded.chars();
    mask.chars().filter_map(|mark| if mark == '0' { padded.next() } else { Some(mark) }).collect()
}

fn date_cell(moment: NaiveDateTime, format: &str) -> Cell {
    if moment.time() != NaiveTime::MIN {
        return Cell { text: moment.format("%Y-%m-%d %H:%M:%S").to_string(), stored: Stored::Date(moment.date()) };
    }
    let parts =
        [("yyyy", "%Y"), ("mm", "%M"), ("dd", "%D"), ("m", "%-M"), ("d", "%-D"), ("M", "m"), ("D", "d"), ("\\", "")];
    let spelled = parts.iter().fold(format.to_lowercase(), |format, (from, to)| format.replace(from, to));
    let is_plain = format.len() <= 12 && ["%Y", "m", "d"].iter().all(|part| spelled.matches(part).count() == 1);
    let is_plain = is_plain && spelled.chars().all(|mark| "%Ymd-/.".contains(mark));
    let text = moment.format(if is_plain { &spelled } else { "%Y-%m-%d" }).to_string();
    Cell { text, stored: Stored::Date(moment.date()) }
}

fn unreadable(why: impl std::fmt::Display) -> Error {
    Error::invalid("unreadable_file", format!("the file cannot be read: {why}"))
}

pub fn too_large(limit: String) -> Error {
    Error::new(ErrorKind::TooLarge, "file_too_large", format!("the file is over the limit of {limit}"))
}
