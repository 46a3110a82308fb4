use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::json;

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
        .map(|row| row.params().map_or_else(|why| why, type_out))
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
    assert_eq!((rows[0].params().unwrap()["pin"].as_str(), rows[0].cells[2].as_str()), (Some("s3cret"), ""));
}

#[test]
fn an_amount_is_read_with_the_decimal_mark_that_its_column_shows() {
    let amounts = |kind: &str, cells: &str| {
        let workflow = json!({"name": "pay", "parameters": [{"name": "sum", "type": kind}], "actions": []});
        let file = format!("sum;note\n{}", cells.replace('|', ";\n"));
        let rows = read(file.as_bytes(), &serde_json::from_value(workflow).unwrap(), &Options::default()).unwrap().rows;
        rows.iter()
            .map(|row| row.params().map_or("?".to_owned(), |params| params["sum"].as_str().unwrap().to_owned()))
            .join("|")
    };
    assert_eq!(amounts("number", "1,250|1.250|7"), "?|?|7");
    assert_eq!(amounts("number", "1,250|1.250|7.5"), "1250|1.250|7.5");
    assert_eq!(amounts("number", "$1,250|1.250 €|$1.250|1,250 €"), "1250|1250|?|?");
    assert_eq!(amounts("integer", "1,250|1.250|1.000"), "1250|1250|?");
    assert_eq!(amounts("number", "1,250|1.250|1.234,50 €"), "1.250|1250|1234.50");
    assert_eq!(amounts("number", "1,250|0,125"), "1.250|0.125");
    assert_eq!(amounts("number", "1,250|0,75|0.75"), "?|0.75|0.75");
    assert_eq!(amounts("number", "($1,234.50)|20.25-|−3|１２|3 kg"), "-1234.50|-20.25|-3|12|?");
    assert_eq!(amounts("number", " $  1,234.50 |$(7.00)|-$ 3|$-4| $-   |(0.00)|-"), "1234.50|-7.00|-3|-4|0|0.00|?");
    assert_eq!(amounts("number", "1 234,50 €|1'250|15 %|12 34"), "1234.50|1250|15|?");
    assert_eq!(amounts("integer", "3.0|1,200|3.5"), "3|1200|?");
}

/// What the first row would type for a sum and a day, or why it cannot.
fn payment(sum: Value, file: impl AsRef<[u8]>) -> String {
    let definition = serde_json::from_value(json!({
        "name": "pay",
        "parameters": [sum, {"name": "day", "type": "date"}, {"name": "fee", "type": "number", "required": false}],
        "actions": [{"action_type": "type", "target": "#all", "value": "{{sum|number}} {{day|%Y-%m-%d}}"}],
    }))
    .unwrap();
    let type_out = |params| {
        template::expand(&definition, &validation::bind(&definition, &params).unwrap()).unwrap()[0].text().to_owned()
    };
    read(file.as_ref(), &definition, &Options::default()).unwrap().rows[0].params().map_or_else(|why| why, type_out)
}

#[test]
fn a_cell_with_two_readings_is_settled_by_the_file_or_fails() {
    const NO_MARK: &str = "`sum` can be read with a decimal point or a decimal comma, and no other amount";
    const NO_ORDER: &str = "`day` can be read day first or month first, and no other date";
    for (rows, expected) in [
        ("1.250;03/04/1990", NO_MARK),
        ("1250;03/04/1990", NO_ORDER),
        ("1250;04/04/1990", "1250 1990-04-04"),
        ("1.250;03/04/1990;0,75;25/12/1970", "1250 1990-04-03"),
        ("1.250;03/04/1990;;12/25/1970\n1;1990-01-01;;$0.75", "1.250 1990-03-04"),
        // A version and an id settle nothing.
        ("1.250;1990-04-03;;1.10", NO_MARK),
        ("1250;03/04/1990;;25121970", NO_ORDER),
        // The column's own cells go first.
        ("1.250;03/04/1990;0,75;25/12/1970\n0.5;12/25/1970", "1.250 1990-03-04"),
        ("1.250;1990-04-03;0,75;$0.75", "the file has both"),
    ] {
        for sum in [json!({"name": "sum", "type": "number"}), json!({"name": "sum"})] {
            let typed = payment(sum, format!("sum;day;fee;note\n{rows}"));
            assert!(typed.contains(expected), "{rows}: {typed}");
        }
    }
}

#[test]
fn a_workbook_s_numbers_do_not_say_how_its_texts_are_spelled() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["sum", "day"]).unwrap().write_row(1, 0, ["1.250", "1990-04-03"]).unwrap();
    sheet.write_with_format(2, 0, 1234.5, &Format::new().set_num_format("#,##0.00")).unwrap();
    let typed = payment(json!({"name": "sum", "type": "number"}), book.save_to_buffer().unwrap());
    assert!(typed.contains("no other amount"), "{typed}");
}

#[test]
fn spaces_around_a_pasted_value_are_trimmed_except_in_a_secret_of_json() {
    let parameters = json!([{"name": "id"}, {"name": "tags", "type": "list"}, {"name": "pin", "secret": true}]);
    let workflow = serde_json::from_value(json!({"name": "tag", "parameters": parameters, "actions": []})).unwrap();
    let params = |file: &str| {
        Value::from(read(file.as_bytes(), &workflow, &Options::default()).unwrap().rows.remove(0).params().unwrap())
    };
    let pasted = "\u{a0}\u{200b} A 1\u{202c}\u{2060}\t";
    assert_eq!(
        params(&format!("id,tags,pin\n{pasted},x\u{200b}; y,1")),
        json!({"id": "A 1", "tags": ["x", "y"], "pin": "1"})
    );
    assert_eq!(
        params(&json!([{"id": pasted, "tags": [" x\u{200b}", "y"], "pin": pasted}]).to_string()),
        json!({"id": "A 1", "tags": ["x", "y"], "pin": pasted})
    );
}

/// Each row's key, or why it cannot run.
fn keys(file: &str, key: &str) -> Result<Vec<String>> {
    let rows = read(file.as_bytes(), &lookup(), &Options { key: Some(key.to_owned()), ..Options::default() })?.rows;
    Ok(rows.into_iter().map(|row| row.params().err().or(row.key).unwrap()).collect())
}

#[test]
fn a_row_fails_if_its_key_is_empty_an_error_or_taken() {
    let rows = ["A-1", "", " a-1 ", "#N/A", "A-2"].map(|key| format!("90210,1970-12-25,{key}")).join("\n");
    assert_eq!(
        keys(&format!("zip_code,dob,Order No.\n{rows}"), "order_no").unwrap(),
        [
            "a-1",
            "row 3: its key is empty",
            "row 4: it has the same key as row 2",
            "row 5: its key holds the spreadsheet error #N/A",
            "a-2"
        ]
    );
}

#[test]
fn a_parameter_is_the_same_key_however_it_is_spelled_and_a_bad_row_takes_none() {
    let keys = keys("zip_code,dob\n1,12/25/1970\n90210,25 December 1970\n10001,1970-12-25", "dob").unwrap();
    assert!(keys[0].starts_with("row 2: parameter `zip_code`"), "{keys:?}");
    assert_eq!(keys[1..], ["1970-12-25", "row 4: it has the same key as row 3"]);
}

#[test]
fn a_misnamed_header_is_quoted_and_not_the_title_above_it() {
    let message = refusal("Customers of March\n\npostcode,born\n02134,11/09/1962");
    assert!(message.ends_with("its header reads: postcode, born"), "{message}");
}

#[test]
fn the_key_must_name_one_column() {
    for (key, code) in [("order", "missing_column"), ("id", "ambiguous_column")] {
        let error = keys("zip_code,dob,id,ID\n90210,1970-12-25,1,2", key).unwrap_err();
        assert_eq!((error.code.into(), error.field.as_deref()), (code, Some("key")));
    }
}
