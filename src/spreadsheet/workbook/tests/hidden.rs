//! Rows and sheets that are out of sight.

use serde_json::json;

use super::files::Entry::Text;
use super::files::*;
use super::{read_as, read_with, refusal};
use crate::error::ErrorCode;
use crate::spreadsheet::HiddenRows;

#[test]
fn hidden_rows_are_refused_unless_the_request_says_what_to_do() {
    let page = Page { hidden_rows: vec![2, 3], ..Page::of(["a", "b", "c", "d"].map(Text)) };
    for file in workbooks(&[page]) {
        let error = read_with(&file, json!({}), None).unwrap_err();
        assert_eq!((error.code, error.field.as_deref()), (ErrorCode::HiddenRows, Some("hidden_rows")));
        assert_eq!(
            error.message,
            "the sheet has 2 hidden rows (rows 3, 4); pass `hidden_rows=skip` or `hidden_rows=include` \
             (on the command line, `--hidden-rows`)"
        );
        assert_eq!(read_with(&file, json!({}), Some(HiddenRows::Skip)).unwrap(), ["a", "d"]);
        assert_eq!(read_with(&file, json!({}), Some(HiddenRows::Include)).unwrap(), ["a", "b", "c", "d"]);
    }
}

#[test]
fn skipping_every_row_leaves_none() {
    for file in workbooks(&[Page { hidden_rows: (1..=7).collect(), ..Page::of([Text("a"); 7]) }]) {
        assert!(refusal(&file).contains("7 hidden rows (rows 2, 3, 4, 5, 6, ...)"));
        assert_eq!(read_with(&file, json!({}), Some(HiddenRows::Skip)).unwrap_err().code, ErrorCode::NoRows);
    }
}

#[test]
fn only_the_data_rows_of_the_table_count() {
    let table =
        Page { entries: ["Title", "V", "v", "", "a"].map(Text).into(), hidden_rows: vec![0, 1, 3], hidden: false };
    let notes = Page { entries: ["Notes", "old"].map(Text).into(), hidden_rows: vec![1], hidden: false };
    for file in workbooks(&[Page { hidden: true, ..Page::of([Text("old")]) }, notes, table]) {
        assert_eq!(read_as("string", &file), ["a"]);
    }
}

#[test]
fn a_collapsed_group_or_a_height_of_zero_hides_a_row() {
    let row = ods_row(&ods_cell("", "a"));
    let inner = format!("<table:table-row-group>{row}</table:table-row-group>");
    let ods =
        ods_of(&format!(r#"<table:table-row-group table:display="false">{inner}</table:table-row-group>{inner}"#));
    let xlsx = xlsx_of(r#"<row ht="0" customHeight="1"><c><v>1</v></c></row><row><c><v>2</v></c></row>"#, &[], false);
    for file in [ods, xlsx] {
        assert!(refusal(&file).contains("1 hidden row (row 2)"));
    }
}
