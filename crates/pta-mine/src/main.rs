//! PTA minesweeper: every safe cell shows the sum of the mines in the 3x3 square around it.

/// Turn this on if PTA reports a presentation error.
const EMPTY_LINE_AFTER_LAST_FIELD: bool = false;

use grid_core::hints::{MINE, write_hints};
use grid_core::{either_way, grid::Grid, program, scanner::Scanner};
use std::io::{Read, Result, Write};

const HELP: &str = "\
Reads fields until '0 0': 'rows columns', then the rows, '*' a mine and '^' or '.' safe.
Prints 'Field #X:' and the rows, each safe cell as the number of mines around it,
with an empty line between fields.";

/// Answers every field.
pub fn solve(input: &mut dyn Read, output: &mut dyn Write) -> Result<()> {
	let input = &mut Scanner::new(input)?;
	let mut field = Grid::new([MINE, b'^', b'.']);
	let mut number: u64 = 0;
	while let Some(size) = input.next_size()? {
		// The statement says both "rows first" and "columns first".
		either_way::read(&mut field, input, size)?;
		if number > 0 {
			output.write_all(b"\n")?;
		}
		number += 1;
		writeln!(output, "Field #{}:", number)?;
		write_hints(&field, output)?;
	}
	if EMPTY_LINE_AFTER_LAST_FIELD && number > 0 {
		output.write_all(b"\n")?;
	}
	Ok(())
}

fn main() {
	program::run("pta-mine", HELP, solve);
}
