//! Minesweeper's hints: how many mines lie around each safe cell.

use crate::grid::Grid;
use std::io::{self, ErrorKind, Write};

/// How a mine is usually written.
pub const MINE: u8 = b'*';

/// Hints are printed in pieces this long, which stay in the processor's cache.
const PIECE: usize = 2016;

/// Prints the field, with each safe cell replaced by the number of mines around it.
pub fn write_counts(field: &Grid, mine: u8, output: &mut dyn Write) -> io::Result<()> {
    let (text, width) = (field.text(), field.columns() + 1);
    let count_mines = move |cells: &[u8]| cells.iter().map(|&cell| u8::from(cell == mine)).sum();

    // The mines in each cell and the two beside it. A line end is no mine, so rows stay apart.
    let mut across: Vec<u8> = Vec::with_capacity(text.len() + 2 * width);
    across.resize(width, 0); // a row of zeros above the field
    across.push(count_mines(&text[..text.len().min(2)])); // the first cell has no left side
    across.extend(text.windows(3).map(count_mines));
    across.resize(text.len() + 2 * width, 0); // a row of zeros below

    // Three of those sums, one above the other, make the 3x3 square.
    for (number, piece) in text.chunks(PIECE).enumerate() {
        let sums = &across[number * PIECE..];
        let mut hints = piece.to_vec();
        for (index, hint) in hints.iter_mut().enumerate() {
            let count = sums[index] + sums[index + width] + sums[index + 2 * width];
            let is_safe = *hint != mine && *hint != b'\n';
            *hint = if is_safe { b'0' + count } else { *hint };
        }
        output.write_all(&hints)?;
    }
    Ok(())
}

/// [`write_counts`], with the mine taken from the field's alphabet: [`MINE`] if that is its second
/// kind of cell, and otherwise the first kind. A grid that was never read is an error, and so is a
/// mine with two spellings.
pub fn write_hints(field: &Grid, output: &mut dyn Write) -> io::Result<()> {
    let misuse = match field.alphabet() {
        _ if field.columns() == 0 => "the field has not been read",
        [_, MINE, MINE] => return write_counts(field, MINE, output),
        [_, MINE, _] => "a mine can be written in one way only",
        [first, _, _] => return write_counts(field, first, output),
    };
    Err(io::Error::new(ErrorKind::InvalidInput, misuse))
}
