//! The reader that goes into a submission. It has one rule: whatever is not visible ASCII is a
//! blank. That covers CRLF, a byte order mark, stray blanks, empty lines and Ctrl-Z.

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
