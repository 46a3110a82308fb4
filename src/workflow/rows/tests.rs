use std::io::{Cursor, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::json;
use zip::write::SimpleFileOptions;

use super::*;
use crate::workflow::validation;

fn lookup() -> Definition {
    serde_json::from_value(json!({
        "name": "lookup",
        "parameters": [
            {"name": "zip_code", "pattern": r"^\d{5}$"},
            {"name": "dob", "type": "date"},
            {"name": "pin", "secret": true, "required": false},
        ],
        "actions": [
            {"action_type": "type", "target": "#zip", "value": "{{zip_code}}"},
            {"action_type": "type", "target": "#dob", "value": "{{dob|%m/%d/%Y}}"},
        ],
    }))
    .unwrap()
}

/// What each row would type, or why it cannot.
fn typed(file: impl AsRef<[u8]>) -> Vec<String> {
    let definition = lookup();
    let type_out = |params| {
        let actions = template::expand(&definition, &validation::bind(&definition, &params).unwrap()).unwrap();
        actions.iter().map(|action| action.text()).join(" ")
    };
    read(file.as_ref(), &definition, &Options::default())
        .unwrap()
        .rows
        .into_iter()
        .map(|row| row.params.map_or_else(|why| why, type_out))
        .collect()
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    read(file.as_ref(), &lookup(), &Options::default()).err().unwrap().message
}

const CLEAN: [&str; 2] = ["02134 11/09/1962", "90210 12/25/1970"];

#[test]
fn files_as_people_save_them_read_like_the_clean_one() {
    let utf16: Vec<u8> = "\u{feff}zip_code\tdob\n02134\t11/09/1962\n90210\t12/25/1970"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(typed(utf16), CLEAN);
    for file in [
        "zip_code,dob\n02134,11/09/1962\n90210,12/25/1970\n",
        "\u{feff}ZIP Code;DOB\r\n02134;1962-11-09\r\n\r\n;\r\n90210;25 December 1970\r\n",
        "Customers, by ZIP code\n\nName, D.O.B. ,Zip-Code,,\n\"A, B\", 09/11/1962 ,=\"02134\",,\nC,25/12/1970,'90210\n",
        "sep=|\ndob|zipcode\r11/9/1962|02134\rdob|zipcode\r12/25/1970|90210",
        r#"[{"Zip code": 2134, "dob": "1962-11-09"}, {"dob": "12/25/1970", "Zip code": "90210"}]"#,
    ] {
        assert_eq!(typed(file), CLEAN, "{file}");
    }
}

#[test]
fn a_workbook_gives_back_its_zeros_and_dates() {
    let mut book = Workbook::new();
    book.add_worksheet().write(0, 0, "Notes").unwrap();
    let sheet = book.add_worksheet();
    sheet.write(0, 0, "Nightly list").unwrap().write_row(2, 1, ["ZIP CODE", "DOB"]).unwrap();
    let day_first = Format::new().set_num_format("dd/mm/yyyy");
    sheet
        .write(3, 1, 2134)
        .unwrap()
        .write_with_format(3, 2, ExcelDateTime::from_ymd(1962, 11, 9).unwrap(), &day_first)
        .unwrap();
    sheet.write(5, 1, 90210).unwrap().write(5, 2, "12/25/1970").unwrap();
    let file = book.save_to_buffer().unwrap();
    assert_eq!(typed(&file), CLEAN);
    let rows = read(&file, &lookup(), &Options::default()).unwrap().rows;
    assert_eq!((rows[0].number, rows[0].cells[2].as_str(), rows[1].number), (4, "09/11/1962", 6));
}

#[test]
fn a_bad_row_fails_alone_with_its_number_and_cause() {
    let rows = typed(
        "zip_code,dob\r\n\r\n2134,01/02/1990\r\n90210,\r\n90210,Jan 5, 1990\r\n90210,13/01/1990\r\n90210,01/13/1990\r\n\r\n90210,01/02/1990",
    );
    let expected = [
        "row 3: `zip_code` is too short",
        "row 4:",
        "row 5: it has 3 cells",
        "90210 01/13/1990",
        "90210 01/13/1990",
        "row 9: `dob` can be read",
    ];
    assert!(rows.len() == 6 && rows.iter().zip(expected).all(|(row, start)| row.starts_with(start)), "{rows:#?}");
}

#[test]
fn a_file_that_cannot_be_used_names_the_cause() {
    assert!(refusal("postcode,dob\n1,2").contains("no column for zip_code"));
    assert!(refusal("zip_code,dob,DOB\n1,2,3").contains("columns 2 and 3"));
    assert!(refusal("zip_code,dob\n").contains("no rows"));
    assert!(refusal(b"zip_code,dob,name\n90210,01/13/1990,Caf\xe9").contains("UTF-8"));
    assert!(refusal("zip_code,dob\n90210,\"01/13/1990\n90211,01/13/1990\n").contains("row 2 is never closed"));
    assert!(refusal(format!("zip_code,dob\n{}", "1,2\n".repeat(MAX_ROWS + 1))).contains("limit of 100000 rows"));
}

#[test]
fn a_secret_is_passed_on_but_not_kept_among_the_cells() {
    let rows = read(b"zip_code,dob,pin\n90210,01/13/1990,s3cret", &lookup(), &Options::default()).unwrap().rows;
    assert_eq!((rows[0].params.as_ref().unwrap()["pin"].as_str(), rows[0].cells[2].as_str()), (Some("s3cret"), ""));
}

#[test]
fn a_cell_out_of_its_place_is_refused_and_overwrites_none() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["zip_code", "dob"]).unwrap().write_row(1, 0, ["90210", "12/25/1970"]).unwrap();
    let mut whole = zip::ZipArchive::new(Cursor::new(book.save_to_buffer().unwrap())).unwrap();
    for place in ["A2", "B1"] {
        let mut changed = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for index in 0..whole.len() {
            let part = whole.by_index(index).unwrap();
            changed.start_file(str::from_utf8(part.name_raw()).unwrap(), SimpleFileOptions::default()).unwrap();
            let xml = std::io::read_to_string(part).unwrap().replace(r#"r="B2""#, &format!(r#"r="{place}""#));
            changed.write_all(xml.as_bytes()).unwrap();
        }
        assert!(refusal(changed.finish().unwrap().into_inner()).contains("is out of place"), "{place}");
    }
}

#[test]
fn an_amount_is_read_with_the_decimal_mark_that_its_column_shows() {
    let amounts = |kind: &str, cells: &str| {
        let workflow = json!({"name": "pay", "parameters": [{"name": "sum", "type": kind}], "actions": []});
        let file = format!("sum;note\n{}", cells.replace('|', ";\n"));
        let rows = read(file.as_bytes(), &serde_json::from_value(workflow).unwrap(), &Options::default()).unwrap().rows;
        rows.iter().map(|row| row.params.as_ref().map_or("?", |params| params["sum"].as_str().unwrap())).join("|")
    };
    assert_eq!(amounts("number", "1,250|1.250|7"), "1250|1.250|7");
    assert_eq!(amounts("number", "1,250|1.250|1.234,50 €"), "1.250|1250|1234.50");
    assert_eq!(amounts("number", "1,250|0,125"), "1.250|0.125");
    assert_eq!(amounts("number", "1,250|0,75|0.75"), "?|0.75|0.75");
    assert_eq!(amounts("number", "($1,234.50)|20.25-|−3|１２|3 kg"), "-1234.50|-20.25|-3|12|?");
    assert_eq!(amounts("integer", "3.0|1,200|3.5"), "3|1200|?");
}
