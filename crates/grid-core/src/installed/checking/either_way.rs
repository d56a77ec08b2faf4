//! Reads a grid whose header may give the columns first.

use super::cursor::Symbol;
use super::fast_path::next_row_length;
use super::rows::{as_cell, is_line_of};
use super::scanner::Scanner;
use crate::grid::Grid;
use std::io::Result;

/// Takes rows first, unless the first row has a line to itself and `first` cells.
pub fn read(grid: &mut Grid, input: &mut Scanner, (first, second): (usize, usize)) -> Result<()> {
    let cursor = input.cursor();
    cursor.pass(Symbol::Blank)?;
    let is_turned = first != second
        && cursor.peek()? == Symbol::LineEnd
        && match next_row_length(grid, cursor) {
            Some(length) => length == first,
            None => is_line_of(first, grid, cursor, 1)?,
        };
    if is_turned {
        grid.read(input, (second, first))?;
    } else {
        grid.read(input, (first, second))?;
    }

    // One more cell on this line makes the last row too long.
    let cursor = input.cursor();
    cursor.pass(Symbol::Blank)?;
    if as_cell(grid, cursor.peek()?).is_some() {
        return Err(cursor.unexpected("the end of the row")?);
    }
    Ok(())
}
