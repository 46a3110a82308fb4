//! Results as CSV and xlsx: the input's columns, the outcome, the extracted values and the error.

use itertools::Itertools;
use rust_xlsxwriter::{Format, Workbook};
use serde_json::Value;

use super::results::{BatchResults, distinct};

const MAX_XLSX_CELL_CHARACTERS: usize = 32_767;

impl BatchResults {
    pub fn to_csv(&self) -> anyhow::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for line in self.lines() {
            writer.write_record(line.into_iter().map(defuse))?;
        }
        let csv = writer.into_inner()?;
        // Without the mark, Excel misreads anything but ASCII.
        Ok(if csv.is_ascii() { csv } else { ["\u{feff}".as_bytes(), &csv].concat() })
    }

    pub fn to_xlsx(&self) -> anyhow::Result<Vec<u8>> {
        let mut book = Workbook::new();
        let sheet = book.add_worksheet().set_freeze_panes(1, 0)?.set_row_format(0, &Format::new().set_bold())?;
        for (row, line) in (0..).zip(self.lines()) {
            for (column, mut text) in (0..).zip(line) {
                if text.chars().count() > MAX_XLSX_CELL_CHARACTERS {
                    text = "(too long for a cell; the CSV and JSON results have it)".to_owned();
                }
                sheet.write_string(row, column, text)?;
            }
        }
        sheet.set_autofit_max_width(400).autofit();
        Ok(book.save_to_buffer()?)
    }

    fn lines(&self) -> impl Iterator<Item = Vec<String>> {
        let extracted = self.rows.items.iter().flat_map(|row| row.output.keys()).unique().cloned().collect_vec();
        let header = distinct([&self.columns[..], &["outcome".into()], &extracted, &["error".into()]].concat());
        let text = |value: Option<&Value>| match value {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text.clone(),
            Some(other) => other.to_string(),
        };
        let lines = self.rows.items.iter().map(move |row| {
            let input = self.columns.iter().map(|column| text(row.input.get(column)));
            let output = extracted.iter().map(|name| text(row.output.get(name)));
            let error = row.error.as_ref().map(|error| error.message.clone()).unwrap_or_default();
            input.chain([row.outcome.clone()]).chain(output).chain([error]).collect()
        });
        std::iter::once(header).chain(lines)
    }
}

/// Spreadsheet programs run a CSV cell that starts like a formula, unless an apostrophe comes first.
fn defuse(text: String) -> String {
    let starts_like_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    if starts_like_formula && !is_number { format!("'{text}") } else { text }
}
