//! Writes the same sheets in each format.

use std::io::{Cursor, Write};

use itertools::Itertools;
use rust_xlsxwriter::{Format, Workbook};
use zip::write::SimpleFileOptions;

/// The one cell of a row.
#[derive(Clone, Copy)]
pub enum Entry {
    Text(&'static str),
    /// With its format, and what that shows.
    Number(f64, &'static str, &'static str),
}

#[derive(Default)]
pub struct Page {
    pub entries: Vec<Entry>,
    /// From 0.
    pub hidden_rows: Vec<usize>,
    pub hidden: bool,
}

impl Page {
    /// A column `v`.
    pub fn of(entries: impl IntoIterator<Item = Entry>) -> Self {
        Self { entries: [Entry::Text("v")].into_iter().chain(entries).collect(), ..Self::default() }
    }
}

pub fn workbooks(pages: &[Page]) -> [Vec<u8>; 3] {
    [xlsx(pages), xls(pages), ods(pages)]
}

pub fn csv(page: &Page) -> Vec<u8> {
    let lines = page.entries.iter().map(|(Entry::Text(text) | Entry::Number(_, _, text))| format!("\"{text}\"\n"));
    lines.collect::<String>().into()
}

pub fn xlsx(pages: &[Page]) -> Vec<u8> {
    let mut book = Workbook::new();
    for page in pages {
        let sheet = book.add_worksheet().set_active(!page.hidden).set_hidden(page.hidden);
        for (row, entry) in (0..).zip(&page.entries) {
            match *entry {
                Entry::Text(text) => sheet.write(row, 0, text),
                Entry::Number(value, code, _) => {
                    sheet.write_with_format(row, 0, value, &Format::new().set_num_format(code))
                }
            }
            .unwrap();
        }
        for row in &page.hidden_rows {
            sheet.set_row_hidden(*row as u32).unwrap();
        }
    }
    book.save_to_buffer().unwrap()
}

/// An xlsx file with a column `v`, more rows, and a style for each id of a built-in format.
pub fn xlsx_of(rows: &str, format_ids: &[u32], from_1904: bool) -> Vec<u8> {
    let relation = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="r" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    let styles = format_ids.iter().map(|id| format!(r#"<xf numFmtId="{id}"/>"#)).join("");
    let sheets = r#"<sheets><sheet name="Rows" r:id="r"/></sheets>"#;
    let header = r#"<row><c t="str"><v>v</v></c></row>"#;
    zip(&[
        ("_rels/.rels", &relation("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", &format!(r#"<workbook><workbookPr date1904="{from_1904}"/>{sheets}</workbook>"#)),
        ("xl/_rels/workbook.xml.rels", &relation("worksheet", "/xl/Rows.xml")),
        ("xl/rows.xml", &format!("<worksheet><sheetData>{header}{rows}</sheetData></worksheet>")),
        ("xl/styles.xml", &format!("<styleSheet><cellXfs>{styles}</cellXfs></styleSheet>")),
    ])
}

pub fn ods(pages: &[Page]) -> Vec<u8> {
    let table = |page: &Page| {
        let rows = page.entries.iter().enumerate().map(|(row, entry)| {
            let cell = match *entry {
                Entry::Text(text) => ods_cell(r#"office:value-type="string""#, text),
                Entry::Number(days, code, shown) if code.contains('y') => {
                    let date = chrono::NaiveDate::from_ymd_opt(1899, 12, 30).unwrap() + chrono::Days::new(days as u64);
                    ods_cell(&format!(r#"office:value-type="date" office:date-value="{date}""#), shown)
                }
                Entry::Number(_, code, shown) if code.contains(':') => ods_cell(r#"office:value-type="time""#, shown),
                Entry::Number(value, _, shown) => ods_number(value, shown),
            };
            let visibility = if page.hidden_rows.contains(&row) { "filter" } else { "visible" };
            format!(r#"<table:table-row table:visibility="{visibility}">{cell}</table:table-row>"#)
        });
        let style = if page.hidden { "hidden" } else { "shown" };
        format!(r#"<table:table table:style-name="{style}">{}</table:table>"#, rows.collect::<String>())
    };
    ods_of_tables(&pages.iter().map(table).join(""))
}

pub fn ods_cell(attributes: &str, shown: &str) -> String {
    format!("<table:table-cell {attributes}><text:p>{shown}</text:p></table:table-cell>")
}

pub fn ods_number(value: f64, shown: &str) -> String {
    ods_cell(&format!(r#"office:value-type="float" office:value="{value}""#), shown)
}

pub fn ods_row(cells: &str) -> String {
    format!("<table:table-row>{cells}</table:table-row>")
}

/// An ods file with a column `v`, and more rows.
pub fn ods_of(rows: &str) -> Vec<u8> {
    ods_of_tables(&format!("<table:table>{}{rows}</table:table>", ods_row(&ods_cell("", "v"))))
}

fn ods_of_tables(tables: &str) -> Vec<u8> {
    let style = r#"<style:style style:name="hidden"><style:table-properties table:display="false"/></style:style>"#;
    let styles = format!("<office:automatic-styles>{style}</office:automatic-styles>");
    let body = format!("<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>");
    zip(&[("content.xml", &format!("<office:document-content>{styles}{body}</office:document-content>"))])
}

pub fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut file = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        file.start_file(*name, SimpleFileOptions::default()).unwrap();
        file.write_all(content.as_bytes()).unwrap();
    }
    file.finish().unwrap().into_inner()
}

pub fn xls(pages: &[Page]) -> Vec<u8> {
    let (mut shared, mut sheets, mut style) = (Vec::new(), Vec::new(), 0);
    for page in pages {
        let hide = |row: &usize| record(0x208, &[&words(&[*row as u16, 0, 1, 255, 0, 0, 0x120, 0])]);
        let mut cells = page.hidden_rows.iter().flat_map(hide).collect_vec();
        for (row, entry) in (0..).zip(&page.entries) {
            cells.extend(match *entry {
                Entry::Text(text) => record(0x204, &[&words(&[row, 0, 0]), &wide(text)]),
                Entry::Number(value, code, _) => {
                    style += 1;
                    shared.extend(record(0x41E, &[&words(&[163 + style]), &wide(code)]));
                    shared.extend(record(0xE0, &[&words(&[0, 163 + style])]));
                    record(0x203, &[&words(&[row, 0, style]), &value.to_le_bytes()])
                }
            });
        }
        sheets.push((page.hidden, cells));
    }
    container("Workbook", &xls_stream(&shared, &sheets))
}

/// An xls file with a column `v`, more records for the workbook, and more for its sheet.
pub fn xls_of(shared: &[u8], cells: &[u8]) -> Vec<u8> {
    let header = record(0x204, &[&words(&[0, 0, 0]), &wide("v")]);
    container("Workbook", &xls_stream(shared, &[(false, [&header, cells].concat())]))
}

/// The first style is `General`.
pub fn xls_stream(shared: &[u8], sheets: &[(bool, Vec<u8>)]) -> Vec<u8> {
    let (start, end) = (record(0x809, &[&words(&[0x600, 5])]), record(0xA, &[]));
    let mut stream = [&start, &record(0xE0, &[&words(&[0, 0])]), shared].concat();
    let bodies = sheets.iter().map(|(_, cells)| [&start[..], cells, &end].concat()).collect_vec();
    let mut place = stream.len() + 13 * sheets.len() + end.len();
    for ((hidden, _), body) in sheets.iter().zip(&bodies) {
        stream.extend(record(0x85, &[&(place as u32).to_le_bytes(), &[u8::from(*hidden), 0, 1, 0, b'S']]));
        place += body.len();
    }
    [stream, end, bodies.concat()].concat()
}

pub fn record(kind: u16, fields: &[&[u8]]) -> Vec<u8> {
    [words(&[kind, fields.concat().len() as u16]), fields.concat()].concat()
}

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A text of two bytes a letter.
pub fn wide(text: &str) -> Vec<u8> {
    let units = text.encode_utf16().collect_vec();
    [words(&[units.len() as u16]), vec![1], words(&units)].concat()
}

pub fn container(name: &str, stream: &[u8]) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream(name).unwrap().write_all(stream).unwrap();
    file.into_inner().into_inner()
}
