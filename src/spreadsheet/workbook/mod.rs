//! The visible sheets of an xlsx, xls or ods file, as lines of the cells that they show.

mod archive;
mod digits;
mod formats;
mod ods;
mod records;
mod xls;
mod xlsx;
mod xml;

use std::mem::take;

use chrono::{NaiveDate, NaiveDateTime};

use self::archive::Archive;
use super::cells::{Cell, Stored};
use super::sheets::{Line, Sheet, too_many_cells};
use super::{MAX_CELLS, MAX_COLUMNS, MAX_FILE_MIB, MAX_TEXT_MIB, too_large, unreadable};
use crate::error::{Error, Result};

const MAX_SHEETS: usize = 200;
/// Excel's own bound.
const LAST_ROW: u32 = 1 << 20;

pub fn read(file: &[u8]) -> Result<Vec<Sheet>> {
    let mut book = Book::default();
    if file.starts_with(b"PK") {
        let mut archive = Archive::open(file)?;
        match archive.has(ods::CONTENT) {
            true => ods::read(&mut archive, &mut book)?,
            false => xlsx::read(file, &mut archive, &mut book)?,
        }
    } else {
        xls::read(file, &mut book)?;
    }
    Ok(book.sheets)
}

/// Takes cells one by one, within the limits: one stray cell far out would make a whole range take gigabytes.
#[derive(Default)]
struct Book {
    sheets: Vec<Sheet>,
    sheet: Sheet,
    line: Line,
    /// Of the sheets that have ended.
    cells: usize,
    bytes: usize,
}

impl Book {
    /// Cells come in reading order. Rows and columns count from 0.
    fn put(&mut self, row: u32, column: usize, hidden: bool, cell: Cell) -> Result<()> {
        if cell.text.is_empty() {
            return Ok(());
        }
        self.count_text(cell.text.len())?;
        let number = row.saturating_add(1);
        if column >= MAX_COLUMNS {
            return Err(too_many_cells());
        }
        if (number, column) < (self.line.number, self.line.cells.len()) || number > LAST_ROW {
            return Err(damaged(format!("a cell of row {number} is out of place")));
        }
        if number != self.line.number {
            self.end_line()?;
            self.line = Line { number, hidden, ..Line::default() };
        }
        self.line.cells.resize_with(column, Cell::default);
        self.line.cells.push(cell);
        Ok(())
    }

    /// Copies a row that was just put into the rows below it, until it stands `times` times.
    fn repeat(&mut self, row: u32, times: u32) -> Result<()> {
        if self.line.number != row.saturating_add(1) {
            return Ok(());
        }
        for _ in 1..times {
            self.count_text(self.line.cells.iter().map(|cell| cell.text.len()).sum())?;
            let next = Line { number: self.line.number + 1, ..self.line.clone() };
            self.end_line()?;
            self.line = next;
        }
        Ok(())
    }

    fn end_line(&mut self) -> Result<()> {
        self.sheet.push(take(&mut self.line))?;
        if self.cells + self.sheet.cell_count() > MAX_CELLS + MAX_COLUMNS { Err(too_many_cells()) } else { Ok(()) }
    }

    fn end_sheet(&mut self, name: String) -> Result<()> {
        self.end_line()?;
        self.cells += self.sheet.cell_count();
        self.sheet.name = name;
        self.sheets.push(take(&mut self.sheet));
        check_sheet_count(self.sheets.len())
    }

    /// Cells can share one long text, and trimming it is work even if nothing is left.
    fn text(&mut self, text: &str, show: impl FnOnce(&str) -> Result<Cell>) -> Result<Cell> {
        check_cell_size(text.len())?;
        let cell = show(text)?;
        self.count_text(text.len().saturating_sub(cell.text.len()))?;
        Ok(cell)
    }

    fn count_text(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        if self.bytes > MAX_TEXT_MIB << 20 { Err(too_large(format!("{MAX_TEXT_MIB} MiB of text"))) } else { Ok(()) }
    }
}

fn check_sheet_count(count: usize) -> Result<()> {
    if count > MAX_SHEETS { Err(too_large(format!("{MAX_SHEETS} sheets"))) } else { Ok(()) }
}

fn check_cell_size(bytes: usize) -> Result<()> {
    if bytes > MAX_FILE_MIB << 20 { Err(too_large(format!("{MAX_FILE_MIB} MiB in one cell"))) } else { Ok(()) }
}

/// A number, with the text that its format makes of it.
fn number_cell(value: f64, shown: &str) -> Cell {
    let (plain, text) = (digits::plain(value), Cell::text(shown).text);
    // From 12 digits on, Excel shows an id as 1.23457E+11.
    let is_long_id = value.abs() >= 1e11 && value.fract() == 0.0 && text.contains("E+");
    match text == plain || is_long_id || value.abs() >= 1e15 {
        true => Cell { text: plain, stored: Stored::Number },
        false => Cell { text, stored: Stored::Formatted(value) },
    }
}

fn boolean_cell(value: bool) -> Cell {
    Cell::text(if value { "TRUE" } else { "FALSE" })
}

fn uncalculated_cell() -> Cell {
    Cell { text: "=".to_owned(), stored: Stored::Uncalculated }
}

fn iso_moment(text: &str) -> Option<NaiveDateTime> {
    text.trim_end_matches('Z').parse().or_else(|_| text.parse::<NaiveDate>().map(NaiveDateTime::from)).ok()
}

fn damaged(why: impl std::fmt::Display) -> Error {
    unreadable(format!("{why}; save the file again in a spreadsheet program"))
}

fn has_password() -> Error {
    unreadable("it is protected by a password; save a copy without one")
}

#[cfg(test)]
mod tests;
