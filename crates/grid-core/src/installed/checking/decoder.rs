//! Turns bytes into characters: UTF-8, or UTF-16 after its byte order mark.

use super::error::InputError;
use std::io::{ErrorKind, Read, Result};
use std::ops::Range;
use std::{char, str};

/// Stands for bytes that are not Unicode.
pub const NOT_UNICODE: char = '\u{fffd}';
const CTRL_Z: char = '\x1a';
const READ_SIZE: usize = 3 << 16;
/// On some AMD processors, a read to an address that is not so aligned is several times slower.
const ALIGNMENT: usize = 64;

pub struct Decoder<'a> {
    source: &'a mut dyn Read,
    /// Not a `BufReader`, whose clearing of its buffer would cost more than a whole small input.
    buffer: Vec<u8>,
    unread: Range<usize>,
    /// Joins two bytes in the file's order, if the file is UTF-16.
    utf16: Option<fn([u8; 2]) -> u16>,
}

impl<'a> Decoder<'a> {
    pub fn new(source: &'a mut dyn Read) -> Result<Self> {
        let mut decoder = Decoder {
            source,
            buffer: vec![0; ALIGNMENT + READ_SIZE],
            unread: 0..0,
            utf16: None,
        };
        // No UTF-8 starts with either byte.
        match decoder.peek_byte()? {
            Some(0xff) => decoder.utf16 = Some(u16::from_le_bytes),
            Some(0xfe) => decoder.utf16 = Some(u16::from_be_bytes),
            _ => {}
        }
        Ok(decoder)
    }

    /// The UTF-8 that can be had without waiting.
    pub fn buffered(&self) -> &[u8] {
        match self.utf16 {
            None => &self.buffer[self.unread.clone()],
            Some(_) => &[],
        }
    }

    /// Moves past some of the buffered bytes.
    pub fn skip(&mut self, count: usize) {
        self.unread.start += count;
    }

    /// The next character. Ctrl-Z ends the input, unless text follows it.
    pub fn next_char(&mut self) -> Result<Option<char>> {
        // Nearly every character is ASCII, and needs no decoding.
        if let Some(&byte) = self.buffered().first() {
            if byte.is_ascii() && byte as char != CTRL_Z {
                self.skip(1);
                return Ok(Some(byte as char));
            }
        }
        let next = self.decode()?;
        if next != Some(CTRL_Z) {
            return Ok(next);
        }
        while let Some(later) = self.decode()? {
            if later != CTRL_Z && !later.is_whitespace() {
                return Ok(Some(CTRL_Z));
            }
        }
        Ok(None)
    }

    #[cold]
    fn decode(&mut self) -> Result<Option<char>> {
        let first = match self.next_byte()? {
            Some(byte) => byte,
            None => return Ok(None),
        };
        Ok(Some(match self.utf16 {
            Some(join) => self.finish_utf16(first, join)?,
            None if first.is_ascii() => first as char,
            None => self.finish_utf8(first)?,
        }))
    }

    fn finish_utf8(&mut self, first: u8) -> Result<char> {
        let mut bytes = vec![first];
        while bytes.len() < 4 {
            match self.next_byte()? {
                Some(byte) => bytes.push(byte),
                None => break,
            }
            if let Ok(text) = str::from_utf8(&bytes) {
                return Ok(text.parse().unwrap_or(NOT_UNICODE));
            }
        }
        Ok(NOT_UNICODE)
    }

    fn finish_utf16(&mut self, first: u8, join: fn([u8; 2]) -> u16) -> Result<char> {
        let unit = match self.next_byte()? {
            Some(second) => join([first, second]),
            // DOS tools add Ctrl-Z as one byte, even to UTF-16.
            None if first as char == CTRL_Z => return Ok(CTRL_Z),
            None => return Ok(NOT_UNICODE),
        };
        if let Some(whole) = char::from_u32(unit.into()) {
            return Ok(whole);
        }
        // A surrogate is only half of a character, and needs its partner.
        if let (Some(third), Some(fourth)) = (self.next_byte()?, self.next_byte()?) {
            let pair = vec![unit, join([third, fourth])];
            if let Some(Ok(whole)) = char::decode_utf16(pair).next() {
                return Ok(whole);
            }
        }
        Ok(NOT_UNICODE)
    }

    fn next_byte(&mut self) -> Result<Option<u8>> {
        let byte = self.peek_byte()?;
        if byte.is_some() {
            self.skip(1);
        }
        Ok(byte)
    }

    fn peek_byte(&mut self) -> Result<Option<u8>> {
        while self.unread.start == self.unread.end {
            let start = self.buffer.as_ptr().align_offset(ALIGNMENT);
            match self.source.read(&mut self.buffer[start..][..READ_SIZE]) {
                Ok(0) => return Ok(None),
                Ok(length) => self.unread = start..start + length,
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => return Err(InputError::Unreadable(cause).into()),
            }
        }
        Ok(Some(self.buffer[self.unread.start]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An empty source that notes where it was asked to put its bytes.
    struct Addresses(Vec<usize>);

    impl Read for Addresses {
        fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
            self.0.push(buffer.as_ptr() as usize);
            Ok(0)
        }
    }

    #[test]
    fn a_read_goes_to_an_aligned_address() {
        let mut source = Addresses(Vec::new());
        Decoder::new(&mut source).unwrap();
        assert_eq!(source.0[0] % 64, 0);
    }
}
