//! The records in which an xls file is written (BIFF8), and their fields.

use std::iter::from_fn;

use super::damaged;
use crate::error::{Error, Result};

/// Holds what did not fit into the record before it.
const CONTINUE: u16 = 0x003C;

/// A reader of one record's fields, which runs on into its continuations.
pub struct Record<'a> {
    pub kind: u16,
    data: &'a [u8],
    /// The stream after `data`.
    pub rest: &'a [u8],
}

/// Ends early where the stream is cut off.
pub fn records(mut stream: &[u8]) -> impl Iterator<Item = Record<'_>> {
    from_fn(move || Record::first(stream).inspect(|record| stream = record.rest))
}

pub fn cut_off() -> Error {
    damaged("it is cut off or damaged")
}

impl<'a> Record<'a> {
    fn first(stream: &'a [u8]) -> Option<Self> {
        let ([a, b, c, d], rest) = stream.split_first_chunk()?;
        let (data, rest) = rest.split_at_checked(u16::from_le_bytes([*c, *d]).into())?;
        Some(Self { kind: u16::from_le_bytes([*a, *b]), data, rest })
    }

    /// Without its continuations.
    pub fn left(&self) -> usize {
        self.data.len()
    }

    pub fn is_read(&self) -> bool {
        self.data.is_empty() && self.continuation().is_none()
    }

    fn continuation(&self) -> Option<Self> {
        Self::first(self.rest).filter(|next| next.kind == CONTINUE)
    }

    /// Up to `most` bytes, from one piece of the record.
    fn take(&mut self, most: usize) -> Result<&'a [u8]> {
        while self.data.is_empty() {
            *self = self.continuation().ok_or_else(cut_off)?;
        }
        self.data.split_off(..most.min(self.data.len())).ok_or_else(cut_off)
    }

    pub fn skip(&mut self, mut count: usize) -> Result<()> {
        while count > 0 {
            count -= self.take(count)?.len();
        }
        Ok(())
    }

    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N)?.try_into().map_err(|_| cut_off())
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    /// A number in four bytes: a whole one or the top of a float, perhaps in hundredths.
    pub fn short_number(&mut self) -> Result<f64> {
        let bits = self.u32()?;
        let value = if bits & 2 != 0 { (bits as i32 >> 2).into() } else { f64::from_bits(u64::from(bits & !3) << 32) };
        Ok(if bits & 1 != 0 { value / 100.0 } else { value })
    }

    pub fn text(&mut self) -> Result<String> {
        let length = self.u16()?;
        self.text_of(length.into())
    }

    /// Its letters take one byte or two, and each continuation says anew which.
    pub fn text_of(&mut self, length: usize) -> Result<String> {
        if length == 0 && self.is_read() {
            return Ok(String::new());
        }
        let mut flags = self.u8()?;
        let fonts = if flags & 8 != 0 { usize::from(self.u16()?) * 4 } else { 0 };
        let phonetics = if flags & 4 != 0 { self.u32()? as usize } else { 0 };
        let mut units = Vec::new();
        while units.len() < length {
            if self.data.is_empty() {
                flags = self.u8()?;
            }
            units.push(if flags & 1 != 0 { self.u16()? } else { self.u8()?.into() });
        }
        self.skip(fonts + phonetics)?;
        Ok(String::from_utf16_lossy(&units))
    }
}
