//! A batch's CSV or JSON file; and the same text as one cell, which must come back from a written file.
#![no_main]

use legwork_parsers::{check_rows, sample_workflow, spreadsheet, stretched};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let input = stretched(input);
    check_rows(&input);
    if !input.is_ascii() || input.contains(&0) {
        return;
    }
    // Without its letters, no line of it can be taken for the header.
    let cell = format!("<{}>", String::from_utf8_lossy(&input).replace(char::is_alphabetic, "x"));
    let mut file = csv::WriterBuilder::new().delimiter(b",;\t|"[input.len() % 4]).from_writer(Vec::new());
    for record in [["zip", "a"], ["10001", "first"], ["02134", &cell]] {
        file.write_record(record).unwrap();
    }
    let table = spreadsheet::read(&file.into_inner().unwrap(), &sample_workflow(), &Default::default()).unwrap();
    assert_eq!(table.rows.len(), 2);
    assert_eq!(table.rows[1].cells, ["02134", &cell]);
});
