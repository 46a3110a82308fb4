//! An XML part of a workbook, read as a stream.

use std::borrow::Cow;
use std::io::{BufReader, Read};

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::damaged;
use crate::error::Result;
use crate::spreadsheet::{MAX_FILE_MIB, too_large};

/// The parser keeps the name of every open tag.
const MAX_DEPTH: usize = 200;

pub struct Xml<R> {
    reader: quick_xml::Reader<BufReader<R>>,
    buffer: Vec<u8>,
    /// How many tags are open.
    pub depth: usize,
}

impl<R: Read> Xml<R> {
    pub fn new(part: R) -> Self {
        let mut reader = quick_xml::Reader::from_reader(BufReader::new(part));
        reader.config_mut().expand_empty_elements = true;
        Self { reader, buffer: Vec::new(), depth: 0 }
    }

    /// `<a/>` comes as a start and an end.
    pub fn next(&mut self) -> Result<Event<'_>> {
        self.buffer.clear();
        let event = self.reader.read_event_into(&mut self.buffer).map_err(damaged)?;
        match event {
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth -= 1,
            Event::Eof if self.depth > 0 => return Err(damaged("a part of it is cut off")),
            _ => {}
        }
        if self.depth > MAX_DEPTH {
            return Err(too_large(format!("{MAX_DEPTH} levels of XML")));
        }
        if event.len() > MAX_FILE_MIB << 20 {
            return Err(too_large(format!("{MAX_FILE_MIB} MiB in one cell or tag")));
        }
        Ok(event)
    }

    /// Reads past the end of the tag that has just started.
    pub fn skip(&mut self) -> Result<()> {
        let depth = self.depth;
        while self.depth >= depth {
            self.next()?;
        }
        Ok(())
    }
}

/// The first attribute of each name, whatever its prefix.
pub fn attributes<'a, const N: usize>(tag: &'a BytesStart, names: [&str; N]) -> Result<[Option<Cow<'a, str>>; N]> {
    let mut values = [const { None }; N];
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(damaged)?;
        if let Some(place) = names.iter().position(|name| attribute.key.local_name().as_ref() == *name) {
            values[place].get_or_insert(attribute.normalized_value(XmlVersion::Implicit1_0).map_err(damaged)?);
        }
    }
    Ok(values)
}
