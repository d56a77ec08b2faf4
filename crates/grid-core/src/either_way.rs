//! Reads a grid whose header may give the columns first.

use super::grid::{Grid, end_row};
use super::scanner::Scanner;
use std::io::Result;

/// Takes rows first, unless the first row has a line to itself and `first` cells.
pub fn read(grid: &mut Grid, input: &mut Scanner, (first, second): (usize, usize)) -> Result<()> {
	// A fault in the rows-first reading waits until the line shows which reading holds.
	let (mut line, mut as_rows_first) = (Vec::new(), Ok(()));
	if first != second && input.place.0 < input.skip_space()?.0 {
		while let Some(cell) = grid.cell(input).filter(|_| line.len() < first) {
			line.push(cell);
			input.advance()?;
			if line.len() % second == 0 {
				as_rows_first = as_rows_first.and_then(|_| end_row(input));
			}
			input.skip_blanks()?;
		}
	}
	let turned = line.len() == first && input.at_space();
	if !turned {
		as_rows_first?;
	}
	let (rows, columns) = if turned { (second, first) } else { (first, second) };
	grid.start(columns);
	for cells in line.chunks(columns) {
		grid.bytes.extend(cells);
		match columns - cells.len() {
			0 => grid.bytes.push(b'\n'),
			missing => grid.read_cells(input, missing)?,
		}
	}
	grid.fill(input, rows - line.chunks(columns).len())?;
	// One more cell on this line makes the last row too long.
	input.skip_blanks()?;
	grid.cell(input).map_or(Ok(()), |_| end_row(input))
}
