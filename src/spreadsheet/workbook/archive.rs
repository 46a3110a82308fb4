//! The zip of an xlsx or ods file. It is measured first, since a small one can ask for any amount of memory.

use std::io::{Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;
use zip::result::ZipError;

use super::xml::Xml;
use super::{damaged, has_password};
use crate::error::Result;
use crate::spreadsheet::{MAX_CELLS, too_large};

const MANIFEST: &str = "META-INF/manifest.xml";
const MAX_UNPACKED_MIB: u64 = 256;
/// The parts that describe the sheets. In memory they take many times their size.
const DESCRIPTIONS: [&str; 3] = ["styles.xml", "workbook.xml", ".rels"];
const MAX_DESCRIPTIONS_MIB: u64 = 32;
/// What a style takes besides its texts.
const ENTRY_BYTES: u64 = 512;
/// What a shared text takes besides its letters.
const TEXT_BYTES: usize = 48;

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// What the texts that cells share take in memory.
    pub shared_bytes: usize,
}

impl<'a> Archive<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self> {
        let zip = ZipArchive::new(Cursor::new(file)).map_err(|_| damaged("it is cut off or damaged"))?;
        let mut archive = Self { zip, shared_bytes: 0 };
        // The parts of an ods file with a password are noise.
        if archive.has(MANIFEST) && archive.is_encrypted()? {
            return Err(has_password());
        }
        archive.shared_bytes = measure(&mut archive.zip)?.shared_bytes;
        Ok(archive)
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    pub fn xml(&mut self, name: &str) -> Result<Xml<impl Read>> {
        let index = self.find(name).ok_or_else(|| damaged(format!("it has no part {name:.100}")))?;
        Ok(Xml::new(self.zip.by_index(index).map_err(damaged)?.take(MAX_UNPACKED_MIB << 20)))
    }

    fn is_encrypted(&mut self) -> Result<bool> {
        let mut xml = self.xml(MANIFEST)?;
        loop {
            match xml.next()? {
                Event::Start(tag) if tag.local_name().as_ref() == "encryption-data" => return Ok(true),
                Event::Eof => return Ok(false),
                _ => {}
            }
        }
    }

    /// Some programs write a part's name in another case, or with backslashes.
    fn find(&self, name: &str) -> Option<usize> {
        let is_it = |other: &str| other.replace('\\', "/").eq_ignore_ascii_case(name);
        self.zip
            .index_for_name(name)
            .or_else(|| self.zip.file_names().position(|other| other.is_ok_and(|it| is_it(&it))))
    }
}

/// A zip's own account of its sizes may lie, so it is unpacked into nothing.
fn measure(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<Size> {
    let mut size = Size::default();
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => has_password(),
            other => damaged(other),
        })?;
        let name = part.name_raw().to_ascii_lowercase();
        let is_description = DESCRIPTIONS.iter().any(|end| name.ends_with(end.as_bytes()));
        let most = 1 + (if is_description { MAX_DESCRIPTIONS_MIB } else { MAX_UNPACKED_MIB } << 20);
        let mut part = part.take(most);
        let read = match is_description || name.ends_with(b"sharedstrings.xml") {
            true => size.read_tags(&mut part),
            false => std::io::copy(&mut part, &mut std::io::sink()).map(drop).map_err(damaged),
        };
        size.unpacked += most - part.limit();
        size.descriptions += if is_description { most - part.limit() } else { 0 };
        // A part that was cut off at the limit may also be unreadable.
        size.check().and(read)?;
    }
    Ok(size)
}

#[derive(Default)]
struct Size {
    unpacked: u64,
    descriptions: u64,
    shared_texts: usize,
    shared_bytes: usize,
    /// Styles and sheets. Each gets its own copy of a text that another tag gives.
    entries: u64,
    longest_tag: u64,
}

impl Size {
    fn read_tags(&mut self, part: impl Read) -> Result<()> {
        let mut xml = Xml::new(part);
        loop {
            match xml.next()? {
                Event::Start(tag) => self.count(&tag)?,
                Event::Text(text) => self.shared_bytes += text.len(),
                Event::CData(text) => self.shared_bytes += text.len(),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn count(&mut self, tag: &BytesStart) -> Result<()> {
        match tag.local_name().as_ref() {
            "si" => {
                self.shared_texts += 1;
                self.shared_bytes += TEXT_BYTES;
            }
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
