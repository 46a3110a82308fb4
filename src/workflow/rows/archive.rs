//! Measures an xlsx file before it is opened, since a small one can ask for any amount of memory.

use std::io::{BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};

use super::{MAX_CELLS, too_large, unreadable};
use crate::error::Result;

const MAX_UNPACKED_MIB: u64 = 256;
/// The parts that describe the sheets. In memory they take many times their size.
const DESCRIPTIONS: [&str; 3] = ["styles.xml", "workbook.xml", ".rels"];
const MAX_DESCRIPTIONS_MIB: u64 = 32;
/// What a style takes besides its texts.
const ENTRY_BYTES: u64 = 512;

/// A zip's own account of its sizes may lie, so it is unpacked into nothing.
pub fn check_size(file: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(file)).map_err(unreadable)?;
    let mut size = Size::default();
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let name = part.name_raw().to_ascii_lowercase();
        let is_description = DESCRIPTIONS.iter().any(|end| name.ends_with(end.as_bytes()));
        let most = 1 + (if is_description { MAX_DESCRIPTIONS_MIB } else { MAX_UNPACKED_MIB } << 20);
        let mut part = part.take(most);
        let read = match is_description || name.ends_with(b"sharedstrings.xml") {
            true => size.read_tags(&mut part),
            false => std::io::copy(&mut part, &mut std::io::sink()).map(drop).map_err(unreadable),
        };
        size.unpacked += most - part.limit();
        size.descriptions += if is_description { most - part.limit() } else { 0 };
        // A part that was cut off at the limit may also be unreadable.
        size.check().and(read)?;
    }
    Ok(())
}

#[derive(Default)]
struct Size {
    unpacked: u64,
    descriptions: u64,
    shared_texts: usize,
    /// Styles and sheets. Each gets its own copy of a text that another tag gives.
    entries: u64,
    longest_tag: u64,
}

impl Size {
    fn read_tags(&mut self, part: impl Read) -> Result<()> {
        let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(part)), Vec::new());
        reader.config_mut().check_end_names = false;
        loop {
            match reader.read_event_into(&mut buffer).map_err(unreadable)? {
                Event::Start(tag) | Event::Empty(tag) => self.count(&tag)?,
                Event::Eof => return Ok(()),
                _ => {}
            }
            buffer.clear();
        }
    }

    fn count(&mut self, tag: &BytesStart) -> Result<()> {
        match tag.local_name().as_ref() {
            "si" => self.shared_texts += 1,
            "xf" | "sheet" => self.entries += 1,
            _ => {}
        }
        self.longest_tag = self.longest_tag.max(tag.len() as u64);
        self.check()
    }

    fn check(&self) -> Result<()> {
        let limit = if self.unpacked.max(self.entries * (ENTRY_BYTES + self.longest_tag)) > MAX_UNPACKED_MIB << 20 {
            format!("{MAX_UNPACKED_MIB} MiB unpacked")
        } else if self.descriptions > MAX_DESCRIPTIONS_MIB << 20 {
            format!("{MAX_DESCRIPTIONS_MIB} MiB of styles and names")
        } else if self.shared_texts > MAX_CELLS {
            format!("{MAX_CELLS} texts")
        } else {
            return Ok(());
        };
        Err(too_large(limit))
    }
}
