//! Files that are damaged, locked or made to take memory.

use proptest::prelude::*;
use serde_json::json;

use super::super::formats::Formats;
use super::files::Entry::{Number, Text};
use super::files::*;
use super::{read_as, read_with, refusal};

fn assert_refused(cases: &[(Vec<u8>, &str)]) {
    for (place, (file, cause)) in cases.iter().enumerate() {
        let message = refusal(file);
        assert!(message.contains(cause), "{place}: {message}");
    }
}

#[test]
fn a_password_or_another_kind_of_file_is_named() {
    let manifest = "<manifest:manifest><manifest:encryption-data/></manifest:manifest>";
    assert_refused(&[
        (container("EncryptedPackage", b"noise"), "password"),
        (xls_of(&record(0x2F, &[&[0, 0]]), &[]), "password"),
        (zip(&[("META-INF/manifest.xml", manifest), ("content.xml", "<<")]), "password"),
        (container("Book", b""), "Excel 97 or later"),
        (zip(&[("notes.txt", "")]), "no xlsx or ods file"),
        (zip(&[("content.xml", "<a><office:body><office:text/></office:body></a>")]), "not a spreadsheet"),
    ]);
}

#[test]
fn a_file_that_is_cut_off_gives_no_rows() {
    for file in workbooks(&[Page::of([Text("a")])]) {
        assert!(refusal(&file[..file.len() / 2]).contains("cut off"));
    }
    let stream = xls_stream(&[], &[(false, record(0x204, &[&words(&[0, 0, 0]), &wide("v")]))]);
    for length in 8..stream.len() {
        assert!(refusal(&container("Workbook", &stream[..length])).contains("cut off"), "{length}");
    }
    assert!(refusal(&zip(&[("content.xml", "<table:table><table:table-row>")])).contains("cut off"));
}

#[test]
fn a_cell_out_of_its_place_is_refused_and_overwrites_none() {
    let after_a2 = |place| xlsx_of(&format!(r#"<row><c><v>1</v></c><c r="{place}"><v>2</v></c></row>"#), &[], false);
    let far_down = r#"<table:table-row table:number-rows-repeated="4000000000"/>"#.repeat(2);
    assert_refused(&[
        (after_a2("A2"), "is out of place"),
        (after_a2("B1"), "is out of place"),
        (xls_of(&[], &record(0x27E, &[&words(&[0, 0, 0, 6, 0])])), "is out of place"),
        (ods_of(&(far_down + &ods_row(&ods_cell("", "a")))), "is out of place"),
    ]);
}

#[test]
fn a_small_file_that_asks_for_much_is_refused_by_a_limit() {
    let repeated = |rows: u64, columns: u64, text: &str| {
        let cell = ods_cell(&format!(r#"table:number-columns-repeated="{columns}""#), text);
        ods_of(&format!(r#"<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>"#))
    };
    let long = "x".repeat(30_000);
    let sharing: Vec<u8> = (1..10_000).flat_map(|row| record(0xFD, &[&words(&[row, 0, 0, 0, 0])])).collect();
    assert_refused(&[
        (repeated(4_000_000_000, 1, "a"), "100000 rows"),
        (repeated(1, 4_000_000_000, "a"), "500 columns"),
        (repeated(1 << 40, 1, "a"), "count of repeats"),
        (repeated(1000, 400, &long), "256 MiB of text"),
        (repeated(1, 1, r#"<text:s text:c="4000000000"/>"#), "32 MiB in one cell"),
        (ods_of(&"<a>".repeat(1000)), "200 levels"),
        (xlsx_of(&"<a>".repeat(1000), &[], false), "200 levels"),
        (xlsx_of(r#"<row><c r="XFD1048576"><v>1</v></c></row>"#, &[], false), "500 columns"),
        (xls_of(&[], &record(0x27E, &[&words(&[65535, 65535, 0, 6, 0])])), "500 columns"),
        (xls_of(&record(0xFC, &[&[0xFF; 8], &wide(&long)]), &sharing), "256 MiB of text"),
        (container("Workbook", &xls_stream(&[], &vec![(false, Vec::new()); 201])), "200 sheets"),
    ]);
    assert_eq!(read_as("string", &xls_of(&[], &record(0x27E, &[&words(&[65535, 0, 0, 6, 0])]))), ["1"]);
}

proptest! {
    #[test]
    fn a_changed_xls_file_is_read_or_refused(changes: Vec<(prop::sample::Index, u8)>) {
        let mut file = xls(&[Page { hidden_rows: vec![9], ..Page::of([Text("a"), Number(1.5, "[h]:mm", "")]) }]);
        // The rest is the container's padding.
        let used: Vec<usize> = (8..file.len()).filter(|place| !matches!(file[*place], 0 | 0xFF)).collect();
        for (place, byte) in changes.iter().take(3) {
            file[*place.get(&used)] = *byte;
        }
        let rows = read_with(&file, json!({}), None);
        prop_assert!(!rows.is_err_and(|error| error.is_transient()));
    }

    #[test]
    fn any_format_gives_a_short_cell(
        code in r##"([0#?.,%/ ;@_*\\"yYmdhsé9-]|E\+|\[(h|mm|s|<0|>=5|=1|Red|\$-407|\$€)\]|AM/PM|General|\.0+|\?+/\?+){0,12}"##,
        value in prop_oneof![any::<f64>(), -1e5..3e6, -2.0..2.0],
        from_1904: bool,
    ) {
        prop_assert!(Formats::new(from_1904).number(value, Some(&code)).unwrap().text.len() < 5000);
    }
}
