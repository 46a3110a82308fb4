//! An ods file. It holds the text that each cell shows, beside its value.

use std::collections::HashSet;
use std::io::Read;
use std::iter::repeat_n;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::archive::Archive;
use super::formats::standard_date;
use super::xml::{Xml, attributes};
use super::{Book, boolean_cell, check_cell_size, damaged, digits, iso_moment, number_cell, uncalculated_cell};
use crate::error::Result;
use crate::spreadsheet::cells::{Cell, Stored};
use crate::spreadsheet::{too_large, unreadable};

pub const CONTENT: &str = "content.xml";
const MAX_HIDING_STYLES: usize = 10_000;

pub fn read(archive: &mut Archive, book: &mut Book) -> Result<()> {
    let mut xml = archive.xml(CONTENT)?;
    // A sheet is hidden by its style.
    let (mut style, mut hiding) = (String::new(), HashSet::new());
    loop {
        let depth = xml.depth;
        let tag = match xml.next()? {
            Event::Start(tag) => tag,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        let [name, style_name, display] = attributes(&tag, ["name", "style-name", "display"])?;
        let (name, is_hidden) = (format!("{:.100}", name.unwrap_or_default()), display.as_deref() == Some("false"));
        match tag.local_name().as_ref() {
            "style" => style = name,
            "table-properties" if is_hidden => {
                hiding.insert(style.clone());
                if hiding.len() > MAX_HIDING_STYLES {
                    return Err(too_large(format!("{MAX_HIDING_STYLES} hidden sheets")));
                }
            }
            "table" if is_hidden || style_name.is_some_and(|name| hiding.contains(&format!("{name:.100}"))) => {
                xml.skip()?
            }
            "table" => {
                read_sheet(&mut xml, book)?;
                book.end_sheet(name)?;
            }
            // Linked data is kept in tables too.
            "dde-links" => xml.skip()?,
            "text" | "presentation" | "drawing" if depth == 2 => return Err(unreadable("it is not a spreadsheet")),
            _ => {}
        }
    }
}

fn read_sheet(xml: &mut Xml<impl Read>, book: &mut Book) -> Result<()> {
    let (depth, mut row) = (xml.depth, 0_u32);
    // The depth of the outermost collapsed group that is open.
    let mut collapsed = None;
    while xml.depth >= depth {
        collapsed = collapsed.filter(|group| xml.depth >= *group);
        let Event::Start(tag) = xml.next()? else { continue };
        let [repeated, visibility, display] = attributes(&tag, ["number-rows-repeated", "visibility", "display"])?;
        match tag.local_name().as_ref() {
            "table-row" => {
                let times = count(repeated.as_deref())?;
                let hidden = collapsed.is_some() || visibility.is_some_and(|it| it != "visible");
                read_row(xml, book, row, hidden)?;
                book.repeat(row, times)?;
                row = row.saturating_add(times);
            }
            "table-row-group" if display.as_deref() == Some("false") => collapsed = collapsed.or(Some(xml.depth)),
            "table-row-group" | "table-rows" | "table-header-rows" => {}
            _ => xml.skip()?,
        }
    }
    Ok(())
}

fn read_row(xml: &mut Xml<impl Read>, book: &mut Book, row: u32, hidden: bool) -> Result<()> {
    let (depth, mut column) = (xml.depth, 0_usize);
    while xml.depth >= depth {
        let Event::Start(tag) = xml.next()? else { continue };
        let tag = tag.into_owned();
        let shown = read_text(xml)?;
        let cell = book.text(shown.as_deref().unwrap_or_default(), |_| cell(&tag, shown.as_deref()))?;
        let [repeated] = attributes(&tag, ["number-columns-repeated"])?;
        let times = count(repeated.as_deref())? as usize;
        if !cell.text.is_empty() {
            repeat_n(cell, times).zip(column..).try_for_each(|(cell, column)| book.put(row, column, hidden, cell))?;
        }
        column += times;
    }
    Ok(())
}

/// A cell's paragraphs, if it has any, without its comments and drawings.
fn read_text(xml: &mut Xml<impl Read>) -> Result<Option<String>> {
    let (depth, mut shown) = (xml.depth, None::<String>);
    while xml.depth >= depth {
        let in_paragraph = xml.depth > depth;
        match (xml.next()?, shown.as_mut().filter(|_| in_paragraph)) {
            (Event::Start(tag), None) if matches!(tag.local_name().as_ref(), "p" | "h") => {
                shown = Some(shown.map_or_else(String::new, |text| text + "\n"));
            }
            (Event::Start(_), None) => xml.skip()?,
            (Event::Start(tag), Some(text)) => match tag.local_name().as_ref() {
                "s" => {
                    let spaces = count(attributes(&tag, ["c"])?[0].as_deref())? as usize;
                    check_cell_size(spaces)?;
                    text.push_str(&" ".repeat(spaces));
                }
                "tab" => text.push('\t'),
                "line-break" => text.push('\n'),
                "annotation" | "frame" | "ruby-text" => xml.skip()?,
                _ => {}
            },
            (Event::Text(piece), Some(text)) => text.push_str(&piece.xml10_content()),
            (Event::CData(piece), Some(text)) => text.push_str(&piece.xml10_content()),
            (Event::GeneralRef(name), Some(text)) => {
                text.push_str(&unescape(&format!("&{};", &*name)).map_err(damaged)?)
            }
            _ => {}
        }
        check_cell_size(shown.as_ref().map_or(0, String::len))?;
    }
    Ok(shown)
}

/// A program that writes ods files may leave out the shown text.
fn cell(tag: &BytesStart, shown: Option<&str>) -> Result<Cell> {
    let names = ["value-type", "value", "date-value", "time-value", "boolean-value", "string-value", "formula"];
    let [kind, value, date, time, boolean, string, formula] = attributes(tag, names)?;
    let unshown = |value: Option<&str>| Cell { stored: Stored::Unshown, ..Cell::text(value.unwrap_or("?")) };
    let number = value.as_deref().and_then(|value| value.parse().ok()).filter(|value: &f64| value.is_finite());
    // LibreOffice marks a failed formula in a second attribute of that name.
    let failed = tag.try_get_attribute("calcext:value-type").is_ok_and(|it| it.is_some_and(|it| it.value == "error"));
    Ok(match (kind.as_deref(), shown) {
        _ if failed => Cell { text: format!("{:.40}", shown.unwrap_or("#N/A")), stored: Stored::Error },
        (Some(kind @ ("float" | "percentage" | "currency")), _) => match (number, shown) {
            (_, Some("###" | "#FMT")) => unshown(value.as_deref()),
            (Some(number), Some(shown)) => number_cell(number, shown),
            (Some(number), None) if kind == "float" => number_cell(number, &digits::plain(number)),
            _ => unshown(value.as_deref()),
        },
        (Some("date"), _) => match (date.as_deref().and_then(iso_moment), shown) {
            (Some(moment), Some(shown)) => Cell { stored: Stored::Date(moment.date()), ..Cell::text(shown) },
            (Some(moment), None) => standard_date(moment),
            (None, _) => unshown(date.as_deref()),
        },
        (Some("boolean"), _) if boolean.is_some() => boolean_cell(matches!(boolean.as_deref(), Some("true" | "1"))),
        (_, Some(shown)) => Cell::text(shown),
        (Some("time"), None) => unshown(time.as_deref()),
        (None, None) if formula.is_some() => uncalculated_cell(),
        (_, None) => Cell::text(&string.unwrap_or_default()),
    })
}

/// How many times something stands.
fn count(attribute: Option<&str>) -> Result<u32> {
    let count = attribute.map_or(Some(1), |digits| digits.parse().ok().filter(|count| *count > 0));
    count.ok_or_else(|| damaged("a count of repeats in it is out of range"))
}
