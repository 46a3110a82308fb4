//! An xlsx file's cells, number formats and shared texts. They are zipped here, so that no checksum stops a mutation.
#![no_main]

use std::io::{Cursor, Write};

use legwork_parsers::{check_rows, texts};
use zip::write::SimpleFileOptions;

const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [cells, format, shared] = texts(input);
    let relation = |kind: &str, target: &str| {
        format!(r#"<Relationships><Relationship Id="r1" Type="{RELATIONS}/{kind}" Target="{target}"/></Relationships>"#)
    };
    let sheets = r#"<sheets><sheet name="Rows" sheetId="1" r:id="r1"/></sheets>"#;
    let formats = format!(r#"<numFmts><numFmt numFmtId="164" formatCode="{format}"/></numFmts>"#);
    let styles = r#"<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs>"#;
    let mut file = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in [
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", format!(r#"<workbook xmlns:r="{RELATIONS}">{sheets}</workbook>"#)),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml")),
        ("xl/worksheets/sheet1.xml", format!("<worksheet><sheetData>{cells}</sheetData></worksheet>")),
        ("xl/styles.xml", format!("<styleSheet>{formats}{styles}</styleSheet>")),
        ("xl/sharedStrings.xml", shared),
    ] {
        file.start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored)).unwrap();
        file.write_all(content.as_bytes()).unwrap();
    }
    check_rows(&file.finish().unwrap().into_inner());
});
