//! An xlsx file. `calamine` gives the values, and a second reader of each sheet what it leaves out.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use calamine::{DataRef, NumberFormat, Reader, SheetType, SheetVisible, Xlsx};
use itertools::Itertools;
use quick_xml::events::Event;

use super::archive::Archive;
use super::formats::{Formats, built_in};
use super::xml::{Xml, attributes};
use super::{Book, boolean_cell, check_sheet_count, damaged, iso_moment, uncalculated_cell};
use crate::error::Result;
use crate::spreadsheet::cells::{Cell, Stored};
use crate::spreadsheet::unreadable;

const ROOT: &str = "_rels/.rels";
const FIRST_OWN_FORMAT: u32 = 164;

pub fn read(file: &[u8], archive: &mut Archive, book: &mut Book) -> Result<()> {
    if archive.has("xl/workbook.bin") || !archive.has(ROOT) {
        return Err(unreadable("it is a zip, but no xlsx or ods file; save it as .xlsx"));
    }
    book.count_text(archive.shared_bytes)?;
    let mut source = Xlsx::new(Cursor::new(file)).map_err(damaged)?;
    let sheets = source.sheets_metadata().iter();
    let shown = sheets.filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    let names = shown.map(|sheet| sheet.name.clone()).collect_vec();
    check_sheet_count(names.len())?;
    let mut formats = Formats::new(source.has_1904_epoch());
    for (path, name) in sheet_paths(archive, &names)?.into_iter().zip(names) {
        let mut marks = Marks::new(archive.xml(&path)?)?;
        let mut reader = source.worksheet_cells_reader(&name).map_err(damaged)?;
        while let Some(is_formula) = marks.next_cell()? {
            let Some((found, style)) = reader.next_cell_with_style_id().map_err(damaged)? else { break };
            let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
            let code = format.map_or(Some("General"), code_of);
            let cell = match found.get_value() {
                DataRef::Empty if is_formula => uncalculated_cell(),
                value => cell(value, code, &mut formats, book)?,
            };
            let (row, column) = found.get_position();
            book.put(row, column as usize, marks.hidden, cell)?;
        }
        book.end_sheet(name)?;
    }
    Ok(())
}

fn cell(value: &DataRef, code: Option<&str>, formats: &mut Formats, book: &mut Book) -> Result<Cell> {
    match value {
        DataRef::Empty => Ok(Cell::default()),
        DataRef::String(text) | DataRef::DurationIso(text) => book.text(text, |text| formats.text(text, code)),
        DataRef::SharedString(text) => book.text(text, |text| formats.text(text, code)),
        DataRef::Bool(value) => Ok(boolean_cell(*value)),
        DataRef::Int(value) => formats.number(*value as f64, code),
        DataRef::Float(value) => formats.number(*value, code),
        DataRef::DateTime(days) => formats.number(days.as_f64(), code),
        DataRef::DateTimeIso(text) => match iso_moment(text) {
            Some(moment) => formats.moment(moment, code),
            None => Ok(Cell::text(text)),
        },
        DataRef::Error(error) => Ok(Cell { text: format!("{:.40}", error.to_string()), stored: Stored::Error }),
    }
}

/// `calamine` fills in codes that Excel does not show for some built-in formats, and `General` for unknown ones.
fn code_of(format: &NumberFormat) -> Option<&str> {
    match (format.format_id, format.format_code.as_str()) {
        (Some(id @ ..FIRST_OWN_FORMAT), "General" | "mm-dd-yy" | "m/d/yy h:mm" | "mmss.0") => built_in(id),
        (_, code) => Some(code),
    }
}

/// Keeps step with the reader of a sheet's values.
struct Marks<R> {
    xml: Xml<R>,
    /// The row of the last cell.
    hidden: bool,
}

impl<R: Read> Marks<R> {
    fn new(mut xml: Xml<R>) -> Result<Self> {
        loop {
            match xml.next()? {
                Event::Start(tag) if tag.local_name().as_ref() == "sheetData" => break,
                Event::Eof => break,
                _ => {}
            }
        }
        Ok(Self { xml, hidden: false })
    }

    /// Whether it has a formula.
    fn next_cell(&mut self) -> Result<Option<bool>> {
        loop {
            match self.xml.next()? {
                Event::Start(tag) if tag.local_name().as_ref() == "row" => {
                    let [hidden, height] = attributes(&tag, ["hidden", "ht"])?;
                    self.hidden = matches!(hidden.as_deref(), Some("1" | "true"))
                        || height.is_some_and(|height| height.parse() == Ok(0.0));
                }
                Event::Start(tag) if tag.local_name().as_ref() == "c" => break,
                Event::End(tag) if tag.local_name().as_ref() == "sheetData" => return Ok(None),
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
        let (depth, mut is_formula) = (self.xml.depth, false);
        while self.xml.depth >= depth {
            is_formula |= matches!(self.xml.next()?, Event::Start(tag) if tag.local_name().as_ref() == "f");
        }
        Ok(Some(is_formula))
    }
}

/// The part of the zip that holds each named sheet.
fn sheet_paths(archive: &mut Archive, names: &[String]) -> Result<Vec<String>> {
    let missing = || damaged("its list of sheets is damaged");
    let roots = pairs(archive, ROOT, "Relationship", ["Type", "Target"])?;
    let (_, main) = roots.iter().find(|(kind, _)| kind.ends_with("/officeDocument")).ok_or_else(missing)?;
    let main = main.trim_start_matches('/');
    let (folder, name) = main.split_at(main.rfind('/').map_or(0, |slash| slash + 1));
    let ids = pairs(archive, main, "sheet", ["name", "id"])?;
    let targets = pairs(archive, &format!("{folder}_rels/{name}.rels"), "Relationship", ["Id", "Target"])?;
    let path = |name: &String| {
        let (_, id) = ids.iter().find(|(other, _)| other == name)?;
        let (_, target) = targets.iter().rfind(|(other, _)| other == id)?;
        Some(target.strip_prefix('/').map_or_else(|| format!("{folder}{target}"), str::to_owned))
    };
    let paths: Option<Vec<_>> = names.iter().map(path).collect();
    // Sheets that share a part would have it unpacked once for each.
    paths
        .filter(|paths| paths.iter().map(|path| path.to_lowercase().replace('\\', "/")).all_unique())
        .ok_or_else(missing)
}

/// Two attributes of each tag of a name.
fn pairs(archive: &mut Archive, part: &str, name: &str, wanted: [&str; 2]) -> Result<Vec<(String, String)>> {
    let (mut xml, mut found) = (archive.xml(part)?, Vec::new());
    loop {
        match xml.next()? {
            Event::Start(tag) if tag.local_name().as_ref() == name => {
                let [first, second] = attributes(&tag, wanted)?.map(|value| value.map(Cow::into_owned));
                found.extend(first.zip(second));
            }
            Event::Eof => return Ok(found),
            _ => {}
        }
    }
}
