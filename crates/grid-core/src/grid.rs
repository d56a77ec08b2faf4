//! A grid as flat bytes. A line end follows each row, and doubles as the border on both sides.

use super::{fast_path::copy_rows, scanner::Scanner};
use std::io::Result;

/// Cells inside a border.
pub struct Grid {
	pub(super) alphabet: [u8; 3],
	pub(super) stride: usize,
	pub(super) bytes: Vec<u8>,
}

impl Grid {
	/// The two kinds of cell in ASCII order, then another way to write the second.
	pub fn new(alphabet: [u8; 3]) -> Self {
		Grid { alphabet, stride: 0, bytes: Vec::new() }
	}

	/// Reads a grid into the memory of the last one.
	pub fn read(&mut self, input: &mut Scanner, (rows, columns): (usize, usize)) -> Result<()> {
		self.start(columns);
		self.fill(input, rows)
	}

	pub(super) fn start(&mut self, columns: usize) {
		self.stride = columns + 1;
		self.bytes.clear();
		self.bytes.resize(columns + 2, b'\n');
	}

	pub(super) fn fill(&mut self, input: &mut Scanner, mut rows: usize) -> Result<()> {
		let columns = self.stride - 1;
		while rows > 0 {
			input.skip_blanks()?;
			if let Some(copied) = copy_rows(self, input, rows) {
				rows -= copied;
			} else {
				input.skip_space()?;
				self.read_cells(input, columns)?;
				rows -= 1;
			}
		}
		self.bytes.resize(self.bytes.len() + columns + 2, b'\n');
		Ok(())
	}

	/// Reads to the end of a row: on one line, with or without blanks between cells.
	pub(super) fn read_cells(&mut self, input: &mut Scanner, count: usize) -> Result<()> {
		let [a, b, _] = self.alphabet;
		for _ in 0..count {
			input.skip_blanks()?;
			let foreign = || input.unexpected(&format!("'{}' or '{}'", a as char, b as char));
			self.bytes.push(self.cell(input).ok_or_else(foreign)?);
			input.advance()?;
		}
		self.bytes.push(b'\n');
		end_row(input)
	}

	pub(super) fn cell(&self, input: &Scanner) -> Option<u8> {
		let index = self.alphabet.iter().position(|&cell| input.current == Some(cell as char))?;
		Some(self.alphabet[index.min(1)])
	}
}

pub(super) fn end_row(input: &Scanner) -> Result<()> {
	if input.at_space() { Ok(()) } else { Err(input.unexpected("the end of the row")) }
}
