//! A cell gives what it shows.

use itertools::Itertools;
use serde_json::json;

use super::files::Entry::{Number, Text};
use super::files::*;
use super::{read_as, read_with};

const ACCOUNTING: &str = r#"_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)"#;
const PHONE: &str = r"[<=9999999]###\-####;\(###\)\ ###\-####";

/// A value, its format, what that shows, and the amount that it gives a number parameter, if any.
const SHOWN: &[(f64, &str, &str, &str)] = &[
    (0.15, "0%", "15%", "15"),
    (0.12345, "0.00%", "12.35%", "12.35"),
    (15.0, r#"0"%""#, "15%", "15"),
    (21.48925, "$#,##0.00", "$21.49", "21.49"),
    (-1234.5, "$#,##0.00", "-$1,234.50", "-1234.50"),
    (-1234.5, "#,##0.00_);[Red](#,##0.00)", "(1,234.50)", "-1234.50"),
    (-20.25, "0.00;0.00-", "20.25-", "-20.25"),
    (1234.5, r"#,##0.00\ [$€-407]", "1,234.50 €", "1234.50"),
    (1234.5, ACCOUNTING, "$1,234.50", "1234.50"),
    (-7.0, ACCOUNTING, "$(7.00)", "-7.00"),
    (0.0, ACCOUNTING, "$-", "0"),
    (1250.0, "#,##0", "1,250", "1250"),
    (1.25, "0.000", "1.250", "1.250"),
    (-0.5, "#.00", "-.50", "-0.50"),
    (1.005, "0.00", "1.01", "1.01"),
    (999.999, "#,##0.00", "1,000.00", "1000.00"),
    (-0.001, "0.00", "0.00", "0.00"),
    (1.0 / 3.0, "0.000000000000", "0.333333333333", "0.333333333333"),
    (0.1 + 0.2, "General", "0.3", "0.3"),
    (-2.5, "General;-General", "-2.5", "-2.5"),
    (-5.0, "[>=1000]#,##0;0.00", "-5.00", "-5.00"),
    (123456789012.0, "General", "123456789012", "123456789012"),
    (2134.0, "@", "2134", "2134"),
    (2134.0, "00000", "02134", "02134"),
    (12345678.0, "000-00-0000", "012-34-5678", ""),
    (5551234567.0, PHONE, "(555) 123-4567", ""),
    (1.5, "# ?/?", "1 1/2", ""),
    (-0.75, "# ?/4", "-3/4", ""),
    (0.000099999, "0.00E+00", "1.00E-04", ""),
    (12345.0, "##0.0E+0", "12.3E+3", ""),
    (1.5625, "[h]:mm", "37:30", ""),
    (1.999_999_9, "[h]:mm:ss", "48:00:00", ""),
    (61.65 / 86400.0, "[mm]:ss.00", "01:01.65", ""),
    (45_000.635_416_666_7, "h:mm AM/PM", "3:15 PM", ""),
    (22959.0, "d mmmm yyyy", "9 November 1962", ""),
    (45000.75, "dd/mm/yyyy hh:mm", "15/03/2023 18:00", ""),
];

#[test]
fn every_format_gives_what_the_csv_export_gives() {
    let page = Page::of(SHOWN.iter().map(|(value, code, shown, _)| Number(*value, code, shown)));
    for file in [csv(&page)].into_iter().chain(workbooks(&[page])) {
        assert_eq!(read_as("string", &file), SHOWN.iter().map(|case| case.2).collect_vec());
        let amounts = read_as("number", &file);
        let amounts = amounts.iter().map(|amount| if amount.starts_with("row ") { "" } else { amount });
        assert_eq!(amounts.collect_vec(), SHOWN.iter().map(|case| case.3).collect_vec());
    }
}

#[test]
fn a_whole_number_is_one_that_is_shown_whole() {
    let page = Page::of([Number(1249.6, "#,##0", "1,250"), Number(3.0, "0.00", "3.00"), Number(3.5, "0.0", "3.5")]);
    for file in [csv(&page)].into_iter().chain(workbooks(&[page])) {
        let rows = read_as("integer", &file);
        assert!(rows[..2] == ["1250", "3"] && rows[2].ends_with("a whole number"), "{rows:?}");
    }
}

#[test]
fn a_date_is_the_true_one_however_it_is_shown() {
    let shown = [("dd/mm/yyyy", "09/11/1962"), ("mmm-yy", "Nov-62"), ("[$-407]d. mmmm yyyy", "9. November 1962")];
    for file in workbooks(&[Page::of(shown.map(|(code, shown)| Number(22959.0, code, shown)))]) {
        assert_eq!(read_as("date", &file), ["1962-11-09"; 3]);
    }
}

#[test]
fn a_number_is_never_misread_through_the_decimal_mark() {
    for file in workbooks(&[Page::of([Text("0,75"), Number(1250.0, "#,##0", "1,250")])]) {
        assert_eq!(read_as("number", &file), ["0.75", "1250"]);
    }
    let german =
        [(1234.5, "1.234,50 €"), (1250.0, "1.250"), (1.25, "1,250"), (0.155, "15,5 %"), (-9000.0, "-9 000 kr")];
    let file = ods_of(&german.map(|(value, shown)| ods_row(&ods_number(value, shown))).concat());
    assert_eq!(read_as("number", &file), ["1234.50", "1250", "1.250", "15.5", "-9000"]);
    assert_eq!(read_with(&file, json!({"format": "number"}), None).unwrap()[1], "1250");
    let three_decimals = read_with(&file, json!({"type": "number", "pattern": r"^\d\.\d{3}$"}), None).unwrap();
    assert!(three_decimals[1].contains("must match") && three_decimals[2] == "1.250", "{three_decimals:?}");
}

#[test]
fn a_row_fails_rather_than_send_another_number() {
    for (entry, kind, why) in [
        (Number(-5.0, "0.00;[Red]0.00", "5.00"), "number", "hides its sign"),
        (Number(1234567.0, r#"0.0,,"M""#, "1.2M"), "number", "not shown as a plain amount"),
        (Number(12345.0, "0.00E+00", "1.23E+04"), "string", "has lost digits"),
        (Number(4111111111111111.0, "0000-0000-0000-0000", "4111-1111-1111-1110"), "string", "only 15 digits"),
        (Number(5.0, "[DBNum1]0", "###"), "string", "a format that cannot be read"),
        (Number(5.0, "Standard", "###"), "number", "a format that cannot be read"),
        (Text("#N/A"), "string", "spreadsheet error #N/A"),
    ] {
        for file in workbooks(&[Page::of([entry])]) {
            let rows = read_as(kind, &file);
            assert!(rows[0].starts_with("row 2: `v` ") && rows[0].contains(why), "{rows:?}");
        }
    }
}

#[test]
fn an_id_keeps_its_digits_and_gets_back_its_zeros() {
    for file in workbooks(&[Page::of([Number(123456789012.0, "General", "1.23457E+11")])]) {
        assert_eq!(read_as("string", &file), ["123456789012"]);
    }
    for file in workbooks(&[Page::of([Number(2134.0, "0", "2134"), Text("\u{a0}02134\u{200b}")])]) {
        assert_eq!(read_with(&file, json!({"pattern": r"^\d{5}$"}), None).unwrap(), ["02134"; 2]);
    }
}

#[test]
fn built_in_formats_and_both_epochs_are_known() {
    let cases = [
        (7, -21.48925, "($21.49)", "($21.49)"),
        (9, 0.15, "15%", "15%"),
        (14, 22959.0, "11/9/1962", "11/10/1966"),
        (14, 59.0, "2/28/1900", "2/29/1904"),
        (22, 22959.5, "11/9/1962 12:00", "11/10/1966 12:00"),
        (31, 22959.0, "1962-11-09", "1966-11-10"),
        (44, 5.0, "$5.00", "$5.00"),
        (46, 1.5625, "37:30:00", "37:30:00"),
        (20, -0.0625, "row 2: `v` has a format", "-1:30"),
        (70, 5.0, "row 2: `v` has a format", "row 2: `v` has a format"),
    ];
    for (id, value, from_1900, from_1904) in cases {
        for (is_1904, shown) in [(false, from_1900), (true, from_1904)] {
            let shared = [record(0x22, &[&words(&[is_1904.into()])]), record(0xE0, &[&words(&[0, id])])].concat();
            let xls = xls_of(&shared, &record(0x203, &[&words(&[1, 0, 1]), &f64::to_le_bytes(value)]));
            let xlsx = xlsx_of(&format!(r#"<row><c s="1"><v>{value}</v></c></row>"#), &[0, id.into()], is_1904);
            for row in [xls, xlsx].iter().flat_map(|file| read_as("string", file)) {
                assert!(row == shown || shown.starts_with("row") && row.starts_with(shown), "{id}: {row}");
            }
        }
    }
}

#[test]
fn a_formula_gives_its_saved_result() {
    let results =
        [r#"s="1"><f>1</f><v>0.15"#, r#"t="str"><f>1</f><v>ab"#, r#"t="b"><f>1</f><v>1"#, r#"t="e"><v>#DIV/0!"#];
    let xlsx = xlsx_of(&results.map(|result| format!("<row><c {result}</v></c></row>")).concat(), &[0, 9], false);
    let formula = |row, result: [u8; 8]| record(6, &[&words(&[row, 0, 1]), &result]);
    let cells = [
        formula(1, 0.15_f64.to_le_bytes()),
        formula(2, [0, 0, 0, 0, 0, 0, 0xFF, 0xFF]),
        record(0x207, &[&wide("ab")]),
        formula(3, [1, 0, 1, 0, 0, 0, 0xFF, 0xFF]),
        formula(4, [2, 0, 7, 0, 0, 0, 0xFF, 0xFF]),
    ];
    let xls = xls_of(&record(0xE0, &[&words(&[0, 9])]), &cells.concat());
    let cells = [
        (r#"office:value-type="percentage" office:value="0.15""#, "15%"),
        (r#"office:value-type="string""#, "ab"),
        (r#"office:value-type="boolean" office:boolean-value="true""#, "WAHR"),
        (r#"office:value-type="string" calcext:value-type="error""#, "#DIV/0!"),
    ];
    let ods =
        ods_of(&cells.map(|(kind, shown)| ods_row(&ods_cell(&format!(r#"table:formula="1" {kind}"#), shown))).concat());
    for file in [xlsx, xls, ods, b"v\n15%\nab\nTRUE\n#DIV/0!".into()] {
        assert_eq!(read_as("string", &file), ["15%", "ab", "TRUE", "row 5: `v` holds the spreadsheet error #DIV/0!"]);
        assert_eq!(read_as("boolean", &file)[2], "true");
    }
    let xlsx = xlsx_of("<row><c><f>1+1</f><v/></c></row>", &[], false);
    for file in [xlsx, ods_of(&ods_row(r#"<table:table-cell table:formula="of:=1+1"/>"#))] {
        assert!(read_as("string", &file)[0].contains("without a saved result"));
    }
}

#[test]
fn an_ods_cell_gives_its_paragraphs_without_its_comment() {
    let comment = "<office:annotation><text:p>Check this</text:p></office:annotation>";
    let text = r#"<text:p>A<text:s text:c="2"/><text:span>&amp; B</text:span></text:p> <text:p>C</text:p>"#;
    let cell = format!("<table:table-cell>{comment}{text}</table:table-cell>");
    let rest = r#"<table:table-cell table:number-columns-repeated="16383"/>"#;
    let rows = [(2, cell + rest), (1_048_573, rest.to_owned())].map(|(times, cells)| {
        format!(r#"<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>"#)
    });
    assert_eq!(read_as("string", &ods_of(&rows.concat())), ["A  & B\nC"; 2]);
}

#[test]
fn an_xls_file_gives_its_packed_numbers_and_split_texts() {
    // The first text changes to two bytes a letter where it is split, and has a run of another font.
    let first = record(0xFC, &[&words(&[2, 0, 2, 0, 3]), &[8], &words(&[1]), b"a\xE9"]);
    let second = record(0x3C, &[&[1], &words(&[0x20AC, 0, 0]), &wide("b")]);
    let hundredths = ((-1234_i32) << 2 | 3).to_le_bytes();
    let cells = [
        record(0xFD, &[&words(&[1, 0, 0, 0, 0])]),
        record(0xFD, &[&words(&[2, 0, 0, 1, 0])]),
        record(0x27E, &[&words(&[3, 0, 0]), &hundredths]),
        // A chart's own numbers.
        [record(0x809, &[]), record(0x27E, &[&words(&[0, 0, 0]), &hundredths]), record(0xA, &[])].concat(),
        record(0xBD, &[&words(&[4, 0, 0, 0, 0x3FF8, 0, 7 << 2 | 2, 0, 1])]),
    ];
    let sheets = super::super::read(&xls_of(&[first, second].concat(), &cells.concat())).unwrap();
    let lines = sheets[0].lines.iter().map(|line| line.cells.iter().map(|cell| &cell.text).join(" "));
    assert_eq!(lines.collect_vec(), ["v", "aé€", "b", "-12.34", "1.5 7"]);
}
