//! Reads numbers, and knows the line and column of every fault.

use super::{decoder::Decoder, program::bad_input};
use std::io::{Error, Read, Result};

const MAX_SIDE: usize = 10_000;
const MAX_WORD: usize = 24;

/// A line and a column, from 1.
pub type Place = (u64, u64);

/// A cursor on one character of the input.
pub struct Scanner<'a> {
	pub(super) decoder: Decoder<'a>,
	pub(super) current: Option<char>,
	pub(super) place: Place,
	word: String,
}

impl<'a> Scanner<'a> {
	/// Starts after any byte order mark.
	pub fn new(input: &'a mut dyn Read) -> Result<Self> {
		let mut decoder = Decoder::new(input)?;
		let mut current = decoder.read()?;
		if current == Some('\u{feff}') {
			current = decoder.read()?;
		}
		Ok(Scanner { decoder, current, place: (1, 1), word: String::new() })
	}

	/// Reads a number from 1 to `max`.
	pub fn number(&mut self, what: &str, max: usize) -> Result<usize> {
		let start = self.read_word()?;
		self.parse_word(start, what, max)
	}

	/// Reads one side of a grid.
	pub fn side(&mut self) -> Result<usize> {
		self.number("a side", MAX_SIDE)
	}

	/// Reads two sides. `None` is `0 0`, or the end of input after a grid.
	pub fn next_size(&mut self) -> Result<Option<(usize, usize)>> {
		let after_grid = !self.word.is_empty();
		let start = self.read_word()?;
		if after_grid && self.word.is_empty() {
			return Ok(None);
		}
		let first = self.parse_word(start, "a side", MAX_SIDE);
		if self.word == "0" {
			self.read_word()?;
			if self.word.split(|c: char| !c.is_ascii_digit()).next() == Some("0") {
				return Ok(None);
			}
		}
		Ok(Some((first?, self.side()?)))
	}

	fn read_word(&mut self) -> Result<Place> {
		let start = self.skip_space()?;
		self.word.clear();
		while !self.at_space() {
			if self.word.len() >= MAX_WORD {
				self.word += "...";
				break;
			}
			self.word.extend(self.current);
			self.advance()?;
		}
		Ok(start)
	}

	fn parse_word(&self, start: Place, what: &str, max: usize) -> Result<usize> {
		self.word.parse().ok().filter(|number| (1..=max).contains(number)).ok_or_else(|| {
			let expected = format!("{} from 1 to {}", what, max);
			match self.word.as_str() {
				"" => self.unexpected(&expected),
				word => fault(start, &expected, &format!("'{}'", word.escape_debug())),
			}
		})
	}

	/// Moves past blanks and line ends, to the place returned.
	pub fn skip_space(&mut self) -> Result<Place> {
		let mut returns = 0;
		loop {
			match self.current {
				Some(' ') => {}
				Some('\r') => self.place = (self.place.0 + 1, 0),
				// CR LF and CR CR LF are one line end.
				Some('\n') => self.place = (self.place.0 + 1 - returns, 0),
				_ => return Ok(self.place),
			}
			returns = if self.current == Some('\r') { returns + 1 } else { 0 };
			self.advance()?;
		}
	}

	pub(super) fn skip_blanks(&mut self) -> Result<()> {
		while self.current == Some(' ') {
			self.advance()?;
		}
		Ok(())
	}

	pub(super) fn advance(&mut self) -> Result<()> {
		self.current = self.decoder.read()?;
		self.place.1 += 1;
		Ok(())
	}

	pub(super) fn at_space(&self) -> bool {
		self.current.map_or(true, |c| c == ' ' || c == '\n' || c == '\r')
	}

	pub(super) fn unexpected(&self, expected: &str) -> Error {
		let found = match self.current {
			None => "the end of the input".into(),
			Some('\n') | Some('\r') => "the end of the line".into(),
			Some('\u{fffd}') => "bytes that are not Unicode".into(),
			Some(other) => format!("{:?}", other),
		};
		fault(self.place, expected, &found)
	}
}

/// The error for bad input.
pub fn fault((line, column): Place, expected: &str, found: &str) -> Error {
	bad_input(format!("line {}, column {}: expected {}, found {}", line, column, expected, found))
}
