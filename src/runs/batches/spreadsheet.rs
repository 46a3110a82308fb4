//! Results as CSV and xlsx: the input's columns, the outcome, the extracted values, the error, and whether the row wrote.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Seek, Write};

use rust_xlsxwriter::{Format, Workbook, cell_autofit_width};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::results::{BatchRow, distinct};
use crate::error::Result;
use crate::workflow::replay::RECORDS;

const LAST_COLUMNS: [&str; 2] = ["error", "write_status"];
const MAX_XLSX_CELL_CHARACTERS: usize = 32_767;
const WIDEST_COLUMN_PIXELS: u32 = 400;

/// The header is known only after the last row, so the lines wait in a file.
pub(super) struct Spreadsheet {
    header: Vec<String>,
    lines: File,
    is_ascii: bool,
}

#[derive(Serialize, Deserialize)]
struct Line {
    /// Short of the columns that only later rows extracted.
    cells: Vec<String>,
    last_cells: [String; LAST_COLUMNS.len()],
}

impl Spreadsheet {
    pub fn of(columns: &[String], rows: impl Iterator<Item = Result<BatchRow>>) -> anyhow::Result<Self> {
        let mut lines = BufWriter::new(tempfile::tempfile()?);
        let (mut extracted, mut is_ascii) = (Map::new(), true);
        for row in rows {
            let BatchRow { input, outcome, output, error, write_status, .. } = row?;
            let last_cells =
                [error.unwrap_or_default().message, write_status.map(|it| it.to_string()).unwrap_or_default()];
            for output in per_record(output) {
                extracted.extend(output.keys().map(|name| (name.clone(), Value::Null)));
                let input = columns.iter().map(|column| text(input.get(column))).chain([outcome.clone()]);
                let cells = input.chain(extracted.keys().map(|name| text(output.get(name)))).collect();
                let line = serde_json::to_string(&Line { cells, last_cells: last_cells.clone() })?;
                is_ascii &= line.is_ascii();
                writeln!(lines, "{line}")?;
            }
        }
        lines.rewind()?;
        let names = columns.iter().map(String::as_str).chain(["outcome"]).chain(extracted.keys().map(String::as_str));
        let header = distinct(names.chain(LAST_COLUMNS).map(str::to_owned).collect());
        Ok(Self { is_ascii: is_ascii && header.concat().is_ascii(), header, lines: lines.into_inner()? })
    }

    pub fn write_csv(self, mut file: impl Write) -> anyhow::Result<()> {
        // Without the mark, Excel misreads anything but ASCII.
        if !self.is_ascii {
            file.write_all("\u{feff}".as_bytes())?;
        }
        let mut writer = csv::Writer::from_writer(file);
        for line in self.into_lines() {
            writer.write_record(line?.into_iter().map(defuse))?;
        }
        Ok(writer.flush()?)
    }

    pub fn write_xlsx(self, file: impl Write + Seek + Send) -> anyhow::Result<()> {
        let mut book = Workbook::new();
        let sheet = book.add_worksheet_with_constant_memory()?;
        sheet.set_freeze_panes(1, 0)?.set_row_format(0, &Format::new().set_bold())?;
        let mut widths = vec![0; self.header.len()];
        for (row, line) in (0..).zip(self.into_lines()) {
            for (column, mut text) in (0..).zip(line?) {
                if text.chars().count() > MAX_XLSX_CELL_CHARACTERS {
                    text = "(too long for a cell; the CSV and JSON results have it)".to_owned();
                }
                let width = &mut widths[usize::from(column)];
                *width = cell_autofit_width(&text).max(*width);
                sheet.write_string(row, column, text)?;
            }
        }
        for (column, width) in (0..).zip(widths) {
            sheet.set_column_autofit_width(column, width.min(WIDEST_COLUMN_PIXELS))?;
        }
        Ok(book.save_to_writer(file)?)
    }

    fn into_lines(self) -> impl Iterator<Item = anyhow::Result<Vec<String>>> {
        let before_error = self.header.len() - LAST_COLUMNS.len();
        let lines = BufReader::new(self.lines).lines().map(move |line| {
            let Line { mut cells, last_cells } = serde_json::from_str(&line?)?;
            cells.resize(before_error, String::new());
            cells.extend(last_cells);
            Ok(cells)
        });
        std::iter::once(Ok(self.header)).chain(lines)
    }
}

/// A line for each of a loop's records, beside the run's other values. A run with none still has its line.
fn per_record(mut output: Map<String, Value>) -> impl Iterator<Item = Map<String, Value>> {
    let is_a_list = |value: &Value| value.as_array().is_some_and(|items| items.iter().all(Value::is_object));
    let records = output.get(RECORDS).is_some_and(is_a_list).then(|| output.shift_remove(RECORDS)).flatten();
    let mut records: Vec<Map<_, _>> = records.and_then(|it| serde_json::from_value(it).ok()).unwrap_or_default();
    records.resize(records.len().max(1), Map::new());
    records.into_iter().map(move |record| output.clone().into_iter().chain(record).collect())
}

fn text(value: Option<&Value>) -> String {
    match value {
        None | Some(Value::Null) => String::new(),
        Some(Value::String(text)) => text.clone(),
        Some(other) => other.to_string(),
    }
}

/// Spreadsheet programs run a CSV cell that starts like a formula, unless an apostrophe comes first.
fn defuse(text: String) -> String {
    let starts_like_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    if starts_like_formula && !is_number { format!("'{text}") } else { text }
}
