//! Turns bytes into characters: UTF-8, or UTF-16 after its byte order mark.

use super::program::bad_input;
use std::io::{BufRead, BufReader, Read, Result};
use std::{char, str};

pub struct Decoder<'a> {
	pub reader: BufReader<&'a mut dyn Read>,
	utf16: Option<fn([u8; 2]) -> u16>,
}

impl<'a> Decoder<'a> {
	pub fn new(input: &'a mut dyn Read) -> Result<Self> {
		let mut new = Decoder { reader: BufReader::with_capacity(1 << 16, input), utf16: None };
		match new.reader.fill_buf().map_err(bad_input)?.first() {
			Some(0xff) => new.utf16 = Some(u16::from_le_bytes),
			Some(0xfe) => new.utf16 = Some(u16::from_be_bytes),
			_ => {}
		}
		Ok(new)
	}

	/// The UTF-8 that is ready to read.
	pub fn ahead(&self) -> &[u8] {
		self.utf16.map_or(self.reader.buffer(), |_| &[])
	}

	/// The next character, with any kind of blank as a space.
	pub fn read(&mut self) -> Result<Option<char>> {
		if let Some(&byte @ b' '..=b'~') | Some(&byte @ b'\n') = self.ahead().first() {
			self.reader.consume(1);
			return Ok(Some(byte as char));
		}
		let mut next = self.decode()?;
		if next == Some('\x1a') {
			// Ctrl-Z ends the input, unless text follows.
			while next.map_or(false, |c| c == '\x1a' || c.is_whitespace()) {
				next = self.decode()?;
			}
			return Ok(next.and(Some('\x1a')));
		}
		Ok(next.map(|c| if c == '\t' || c.is_whitespace() && !c.is_control() { ' ' } else { c }))
	}

	/// Takes bytes until they make a character.
	#[cold]
	fn decode(&mut self) -> Result<Option<char>> {
		let mut bytes = [0; 4];
		for last in 0..4 {
			if self.reader.read(&mut bytes[last..=last]).map_err(bad_input)? == 0 {
				// DOS tools add Ctrl-Z as one byte, even to UTF-16.
				return Ok(Some('\u{fffd}').filter(|_| last > 0 && bytes[..last] != [0x1a]));
			}
			let next = if let Some(unit) = self.utf16 {
				let units = bytes[..=last].chunks_exact(2).map(|two| unit([two[0], two[1]]));
				char::decode_utf16(units).flatten().next()
			} else {
				str::from_utf8(&bytes[..=last]).unwrap_or("").chars().next()
			};
			if next.is_some() {
				return Ok(next);
			}
		}
		Ok(Some('\u{fffd}'))
	}
}
