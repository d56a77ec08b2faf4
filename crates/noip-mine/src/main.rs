//! NOIP 2015 junior, "mine" (Luogu P2670).
//!
//! Every safe cell shows how many of its eight neighbours are mines. That is the number of mines
//! in the 3x3 square around it, which `hints` sums for the whole field in two passes.

use grid_core::contest;
use grid_core::grid::Grid;
use grid_core::hints::{MINE, write_hints};
use grid_core::scanner::Scanner;
use std::io::{Read, Result, Write};

const HELP: &str = "\
Reads 'n m', then n rows of m cells: '*' a mine, '?' safe.
Prints the field with each safe cell replaced by the number of mines around it.
With no argument: if mine.in is in the current folder, reads it and writes mine.out;
otherwise uses standard input and output.";

/// Answers one field.
pub fn solve(input: &mut dyn Read, output: &mut dyn Write) -> Result<()> {
	let input = &mut Scanner::new(input)?;
	let size = (input.side()?, input.side()?);
	let mut field = Grid::new([MINE, b'?', b'?']);
	field.read(input, size)?;
	contest::expect_end(input)?;
	write_hints(&field, output)
}

fn main() {
	contest::run("noip-mine", HELP, solve, "mine.in", "mine.out");
}
