//! A submission's reader that fills the flat grid. Whatever is not visible ASCII is a blank.

use crate::grid::Grid;
use std::error::Error;
use std::io::Read;
use std::str::SplitAsciiWhitespace as Words;

/// A value, or what went wrong.
pub type Fallible<T> = Result<T, Box<dyn Error>>;

/// Reads the whole input. Whatever is not visible ASCII becomes a blank.
pub fn read_text(input: &mut dyn Read) -> Fallible<String> {
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes)?;
    for byte in &mut bytes {
        *byte = if byte.is_ascii_graphic() { *byte } else { b' ' };
    }
    Ok(String::from_utf8(bytes)?)
}

/// Takes the next word as a number.
pub fn next_number(words: &mut Words) -> Fallible<usize> {
    Ok(words.next().ok_or("the input ends early")?.parse()?)
}

/// Takes words until their characters fill a grid.
pub fn next_grid(words: &mut Words, size: (usize, usize), alphabet: [u8; 3]) -> Fallible<Grid> {
    let (rows, columns) = size;
    let mut cells = String::new();
    while cells.len() < rows * columns {
        cells += words.next().ok_or("the input ends early")?;
    }
    Ok(Grid::from_cells(alphabet, columns, cells.as_bytes())?)
}

impl Grid {
    /// Cuts the cells into rows. The alphabet lists the characters that a cell may be.
    #[doc(hidden)]
    pub fn from_cells(alphabet: [u8; 3], columns: usize, cells: &[u8]) -> Result<Grid, String> {
        let mut grid = Grid::empty(alphabet, columns);
        for row in cells.chunks(columns.max(1)) {
            if row.len() != columns || row.iter().any(|cell| !grid.alphabet().contains(cell)) {
                return Err(String::from("a row is incomplete, or has an unknown cell"));
            }
            grid.push_row(row);
        }
        grid.push_border();
        Ok(grid)
    }
}
