//! Reads a grid whose header may give the columns first.

use super::cursor::Symbol;
use super::rows::{as_cell, is_line_of};
use super::scanner::Scanner;
use crate::grid::Grid;
use std::io::Result;

/// Takes rows first, unless the first row has a line to itself and `first` cells.
pub fn read(grid: &mut Grid, input: &mut Scanner, (first, second): (usize, usize)) -> Result<()> {
    let cursor = input.cursor();
    cursor.pass(Symbol::Blank)?;
    let header_ends_line = cursor.peek()? == Symbol::LineEnd;
    if first != second && header_ends_line && is_line_of(first, grid, cursor, 1)? {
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
