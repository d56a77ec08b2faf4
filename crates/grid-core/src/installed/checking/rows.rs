//! Reads the rows of a grid. A row stays on one line, with or without blanks between its cells.

use super::cursor::{Cursor, Symbol};
use super::fast_path::copy_rows;
use super::scanner::Scanner;
use crate::grid::Grid;
use std::io::Result;

impl Grid {
    /// Reads a grid of so many rows and columns, into the memory of the last one.
    /// After an error the grid is empty.
    pub fn read(&mut self, input: &mut Scanner, (rows, columns): (usize, usize)) -> Result<()> {
        self.reset(columns);
        if let Err(error) = read_rows(self, input.cursor(), rows) {
            self.reset(0);
            return Err(error);
        }
        self.push_border();
        Ok(())
    }
}

/// Tells how many of the rows took the fast path, since nothing else shows that it was taken.
fn read_rows(grid: &mut Grid, cursor: &mut Cursor, rows: usize) -> Result<usize> {
    let mut fast_rows = 0;
    while grid.rows() < rows {
        cursor.pass(Symbol::Blank)?;
        let copied = match cursor.peek()? {
            Symbol::LineEnd => copy_rows(grid, cursor, rows - grid.rows()),
            _ => 0,
        };
        if copied == 0 {
            cursor.pass(Symbol::LineEnd)?;
            read_row(grid, cursor)?;
        }
        fast_rows += copied;
    }
    Ok(fast_rows)
}

fn read_row(grid: &mut Grid, cursor: &mut Cursor) -> Result<()> {
    let mut row = Vec::with_capacity(grid.columns());
    while row.len() < grid.columns() {
        cursor.pass(Symbol::Blank)?;
        match as_cell(grid, cursor.peek()?) {
            Some(cell) => row.push(cell),
            None => {
                let [first, second, _] = grid.alphabet();
                let expected = format!("'{}' or '{}'", first as char, second as char);
                return Err(cursor.unexpected(&expected)?);
            }
        }
        cursor.advance();
    }
    if let Symbol::Text(_) = cursor.peek()? {
        return Err(cursor.unexpected("the end of the row")?);
    }
    grid.push_row(&row);
    Ok(())
}

/// The cell that a symbol stands for in this grid.
pub fn as_cell(grid: &Grid, symbol: Symbol) -> Option<u8> {
    let is_symbol = |&cell: &u8| symbol == Symbol::Text(cell as char);
    grid.alphabet().iter().cloned().find(is_symbol)
}

/// Looks `offset` symbols ahead, and tells whether exactly one row of `length` cells stands between
/// there and the end of the line.
pub fn is_line_of(length: usize, grid: &Grid, cursor: &mut Cursor, offset: usize) -> Result<bool> {
    let mut cells = 0;
    for offset in offset.. {
        match cursor.peek_at(offset)? {
            Symbol::Blank => {}
            Symbol::LineEnd | Symbol::InputEnd => break,
            text if as_cell(grid, text).is_some() && cells < length => cells += 1,
            _ => return Ok(false),
        }
    }
    Ok(cells == length)
}

#[cfg(test)]
mod tests {
    //! The programs' tests show that the two paths agree; these, which one is taken.

    use super::*;

    /// Reads the two rows of three that follow a side, and counts those on the fast path.
    fn fast_rows(text: &str) -> usize {
        let mut bytes = text.as_bytes();
        let input = &mut Scanner::new(&mut bytes).unwrap();
        let mut grid = Grid::new(*b"*^.");
        grid.reset(input.side().unwrap());
        read_rows(&mut grid, input.cursor(), 2).unwrap()
    }

    #[test]
    fn tidy_rows_take_the_fast_path() {
        for &text in &[
            "3\n*^^\n^*^\n***\n",
            "3\r\n*^^\r\n^*^\r\n",
            "3\n*..\n.*^\n",
            "3 \r\n* ^ ^ \r\n^ * ^\n",
        ] {
            assert_eq!(fast_rows(text), 2, "{:?}", text);
        }
    }

    #[test]
    fn only_the_untidy_row_takes_the_slow_path() {
        for &text in &["3 *^^\n^*^\n", "3\n* ^^\n^*^\n", "3\n*^^\n^*^"] {
            assert_eq!(fast_rows(text), 1, "{:?}", text);
        }
    }
}
