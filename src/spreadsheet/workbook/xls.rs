//! An xls file of Excel 97 or later. `calamine` would give neither its formats nor its hidden rows.

use std::collections::{HashMap, HashSet};
use std::io::{Cursor, Read};

use super::formats::{Formats, built_in};
use super::records::{Record, cut_off, records};
use super::{Book, boolean_cell, check_sheet_count, has_password};
use crate::error::{Error, Result};
use crate::spreadsheet::cells::{Cell, Stored};
use crate::spreadsheet::{MAX_CELLS, too_large, unreadable};

// The kinds of record, by their names in Microsoft's specification.
const FORMULA: u16 = 0x0006;
const EOF: u16 = 0x000A;
const DATE_1904: u16 = 0x0022;
const FILE_PASS: u16 = 0x002F;
const BOUND_SHEET: u16 = 0x0085;
const MUL_RK: u16 = 0x00BD;
const R_STRING: u16 = 0x00D6;
const XF: u16 = 0x00E0;
const SST: u16 = 0x00FC;
const LABEL_SST: u16 = 0x00FD;
const NUMBER: u16 = 0x0203;
const LABEL: u16 = 0x0204;
const BOOL_ERR: u16 = 0x0205;
const STRING: u16 = 0x0207;
const ROW: u16 = 0x0208;
const RK: u16 = 0x027E;
const FORMAT: u16 = 0x041E;
const BOF: u16 = 0x0809;

const BIFF_8: u16 = 0x0600;

pub fn read(file: &[u8], book: &mut Book) -> Result<()> {
    let stream = stream(file)?;
    let (shared, mut sheets) = Shared::read(&stream)?;
    let mut formats = Formats::new(shared.from_1904);
    sheets.sort();
    let mut end = 0;
    for (start, name) in sheets {
        // Sheets that overlap would have their records read once for each.
        let rest = stream.get(start..).filter(|_| start >= end).ok_or_else(cut_off)?;
        let (length, hidden) = survey(rest)?;
        end = start + length;
        read_sheet(&rest[..length], &hidden, &shared, &mut formats, book)?;
        book.end_sheet(name)?;
    }
    Ok(())
}

fn stream(file: &[u8]) -> Result<Vec<u8>> {
    let mut container = cfb::CompoundFile::open(Cursor::new(file)).map_err(|_| cut_off())?;
    // An xlsx file with a password comes in this container too.
    if container.exists("EncryptedPackage") {
        return Err(has_password());
    }
    let (stream, mut bytes) = (container.open_stream("Workbook").map_err(|_| other_kind())?, Vec::new());
    stream.take(file.len() as u64).read_to_end(&mut bytes).map_err(|_| cut_off())?;
    Ok(bytes)
}

fn other_kind() -> Error {
    unreadable("it is not a workbook of Excel 97 or later; save it as .xlsx")
}

/// What the cells of all sheets refer to.
#[derive(Default)]
struct Shared {
    from_1904: bool,
    texts: Vec<Box<str>>,
    /// The id of each style's number format.
    styles: Vec<u16>,
    codes: HashMap<u16, String>,
}

impl Shared {
    /// With the place and the name of each visible sheet.
    fn read(stream: &[u8]) -> Result<(Self, Vec<(usize, String)>)> {
        let (mut shared, mut sheets) = (Self::default(), Vec::new());
        if records(stream).next().is_none_or(|mut first| first.kind != BOF || first.u16().ok() != Some(BIFF_8)) {
            return Err(other_kind());
        }
        for mut record in records(stream) {
            match record.kind {
                FILE_PASS => return Err(has_password()),
                DATE_1904 => shared.from_1904 = record.u16()? == 1,
                FORMAT => drop(shared.codes.insert(record.u16()?, record.text()?)),
                XF => shared.styles.push(record.skip(2).and_then(|()| record.u16())?),
                BOUND_SHEET => {
                    let (start, [state, kind, length]) = (record.u32()?, record.bytes()?);
                    if (state & 3, kind) == (0, 0) {
                        sheets.push((start as usize, record.text_of(length.into())?));
                        check_sheet_count(sheets.len())?;
                    }
                }
                SST => {
                    let announced = record.skip(4).and_then(|()| record.u32())? as usize;
                    while shared.texts.len() < announced && !record.is_read() {
                        shared.texts.push(record.text()?.into());
                        if shared.texts.len() > MAX_CELLS {
                            return Err(too_large(format!("{MAX_CELLS} texts")));
                        }
                    }
                }
                EOF => return Ok((shared, sheets)),
                _ => {}
            }
        }
        Err(cut_off())
    }

    fn code(&self, style: u16) -> Option<&str> {
        let id = self.styles.get(usize::from(style))?;
        self.codes.get(id).map(String::as_str).or_else(|| built_in((*id).into()))
    }
}

/// A sheet's records up to its end, without those of the charts in it.
fn own_records(stream: &[u8]) -> impl Iterator<Item = Record<'_>> {
    let mut depth = 0;
    records(stream).filter(move |record| {
        depth += i32::from(record.kind == BOF);
        let is_own = depth == 1;
        depth -= i32::from(record.kind == EOF);
        is_own
    })
}

/// The length of the sheet at the start of the stream, and its hidden rows.
fn survey(stream: &[u8]) -> Result<(usize, HashSet<u16>)> {
    let mut hidden = HashSet::new();
    for mut record in own_records(stream).take_while(|_| stream.starts_with(&BOF.to_le_bytes())) {
        match record.kind {
            ROW => {
                let row = record.u16()?;
                let height = record.skip(4).and_then(|()| record.u16())?;
                let flags = record.skip(4).and_then(|()| record.u8())?;
                let (is_hidden, has_own_height) = (flags & 0x20 != 0, flags & 0x40 != 0);
                hidden.extend((is_hidden || has_own_height && height == 0).then_some(row));
            }
            EOF => return Ok((stream.len() - record.rest.len(), hidden)),
            _ => {}
        }
    }
    Err(cut_off())
}

fn read_sheet(
    stream: &[u8],
    hidden: &HashSet<u16>,
    shared: &Shared,
    formats: &mut Formats,
    book: &mut Book,
) -> Result<()> {
    let kinds = [FORMULA, MUL_RK, R_STRING, LABEL_SST, NUMBER, LABEL, BOOL_ERR, STRING, RK];
    let mut cells = own_records(stream).filter(|record| kinds.contains(&record.kind));
    while let Some(mut record) = cells.next() {
        if record.kind == STRING {
            continue;
        }
        let (row, mut column, code) = (record.u16()?, usize::from(record.u16()?), shared.code(record.u16()?));
        let mut text = |text: &str| book.text(text, |text| formats.text(text, code));
        let cell = match record.kind {
            LABEL | R_STRING => text(&record.text()?)?,
            LABEL_SST => text(shared.texts.get(record.u32()? as usize).ok_or_else(cut_off)?)?,
            BOOL_ERR => match record.bytes()? {
                [value, 0] => boolean_cell(value != 0),
                [error, _] => error_cell(error),
            },
            RK | MUL_RK => formats.number(record.short_number()?, code)?,
            // A formula's result is a number, unless its bytes end as no number's do.
            _ => match record.bytes::<8>()? {
                [0, .., 0xFF, 0xFF] => {
                    text(&cells.next().filter(|next| next.kind == STRING).ok_or_else(cut_off)?.text()?)?
                }
                [1, _, value, .., 0xFF, 0xFF] => boolean_cell(value != 0),
                [2, _, error, .., 0xFF, 0xFF] => error_cell(error),
                [3, .., 0xFF, 0xFF] => Cell::default(),
                bytes => formats.number(f64::from_le_bytes(bytes), code)?,
            },
        };
        let is_hidden = hidden.contains(&row);
        book.put(row.into(), column, is_hidden, cell)?;
        // More numbers, each with its style, and then the last one's column.
        while record.kind == MUL_RK && record.left() > 2 {
            let code = shared.code(record.u16()?);
            column += 1;
            book.put(row.into(), column, is_hidden, formats.number(record.short_number()?, code)?)?;
        }
    }
    Ok(())
}

fn error_cell(code: u8) -> Cell {
    let text = match code {
        0x00 => "#NULL!",
        0x07 => "#DIV/0!",
        0x0F => "#VALUE!",
        0x17 => "#REF!",
        0x1D => "#NAME?",
        0x24 => "#NUM!",
        _ => "#N/A",
    };
    Cell { text: text.to_owned(), stored: Stored::Error }
}
