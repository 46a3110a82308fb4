//! An xlsx file's visible sheets, as lines of cells.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use chrono::{NaiveDateTime, NaiveTime, Timelike};
use itertools::Itertools;

use super::cells::{Cell, Stored};
use super::sheets::{Line, Sheet, too_many_cells};
use super::{MAX_CELLS, MAX_COLUMNS, MAX_TEXT_MIB, archive, too_large, unreadable};
use crate::error::Result;

const MAX_SHEETS: usize = 200;
/// Excel's own bounds.
const LAST_ROW: u32 = 1 << 20;
const LONGEST_FORMAT: usize = 255;

pub fn read(file: &[u8]) -> Result<Vec<Sheet>> {
    archive::check_size(file)?;
    let mut book = Xlsx::new(Cursor::new(file)).map_err(unreadable)?;
    let sheets = book.sheets_metadata().iter();
    let shown = sheets.filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    let names = shown.map(|sheet| sheet.name.clone()).collect_vec();
    if names.len() > MAX_SHEETS {
        return Err(too_large(format!("{MAX_SHEETS} sheets")));
    }
    let (mut sheets, mut cells, mut bytes) = (Vec::new(), 0, 0);
    for name in names {
        let sheet = read_sheet(&mut book, name, &mut bytes)?;
        cells += sheet.cell_count();
        if cells > MAX_CELLS + MAX_COLUMNS {
            return Err(too_many_cells());
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// Cell by cell: one stray cell far out would make a whole range take gigabytes.
fn read_sheet(book: &mut Xlsx<Cursor<&[u8]>>, name: String, bytes: &mut usize) -> Result<Sheet> {
    let mut reader = book.worksheet_cells_reader(&name).map_err(unreadable)?;
    let mut sheet = Sheet::named(name);
    let new_line = |number| Line { number, cells: Vec::new(), delimited: false };
    let mut line = new_line(0);
    while let Some((found, style)) = reader.next_cell_with_style_id().map_err(unreadable)? {
        let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
        let format = format.map(|format| format.format_code.as_str()).filter(|code| code.len() <= LONGEST_FORMAT);
        let cell = xlsx_cell(found.get_value(), format.unwrap_or_default());
        // Cells can share one long text.
        *bytes += if let DataRef::SharedString(text) = found.get_value() { text.len() } else { cell.text.len() };
        if *bytes > MAX_TEXT_MIB << 20 {
            return Err(too_large(format!("{MAX_TEXT_MIB} MiB of text")));
        }
        if cell.text.is_empty() {
            continue;
        }
        let (row, column) = found.get_position();
        let (number, column) = (row.saturating_add(1), column as usize);
        if column >= MAX_COLUMNS {
            return Err(too_many_cells());
        }
        if (number, column) < (line.number, line.cells.len()) || number > LAST_ROW {
            let why = format!("a cell of row {number} is out of place; save the file again in a spreadsheet program");
            return Err(unreadable(why));
        }
        if number != line.number {
            sheet.push(std::mem::replace(&mut line, new_line(number)))?;
        }
        line.cells.resize_with(column, || Cell::text(""));
        line.cells.push(cell);
    }
    sheet.push(line)?;
    Ok(sheet)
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
