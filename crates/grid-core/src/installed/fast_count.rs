//! Minesweeper's hints at speed: add three rows, then three neighbouring sums.
//!
//! The grid's border spares both loops any edge case, so the compiler vectorises them.

use super::grid::Grid;
use std::io::{self, Write};

/// Hints are worked out in pieces this long, which stay in the processor's cache.
const PIECE: usize = 2016;

/// Prints the field, with each safe cell replaced by the number of mines around it.
pub fn write_counts(field: &Grid, mine: u8, output: &mut dyn Write) -> io::Result<()> {
    let (mut sums, mut hints) = ([0; PIECE + 2], [0; PIECE]);
    for (number, cells) in field.text().chunks(PIECE).enumerate() {
        let sums = &mut sums[..cells.len() + 2];
        // This starts at the upper left neighbour of the piece's first cell.
        let around = &field.with_border()[number * PIECE..];
        add_rows(around, field.columns() + 1, mine, sums);
        let hints = &mut hints[..cells.len()];
        add_columns(cells, sums, mine, hints);
        output.write_all(hints)?;
    }
    Ok(())
}

/// The mines in each cell and the two below it.
fn add_rows(cells: &[u8], width: usize, mine: u8, sums: &mut [u8]) {
    let rows = cells.iter().zip(&cells[width..]).zip(&cells[2 * width..]);
    for (sum, ((&above, &level), &below)) in sums.iter_mut().zip(rows) {
        *sum = u8::from(above == mine) + u8::from(level == mine) + u8::from(below == mine);
    }
}

/// Three sums side by side make the 3x3 square.
fn add_columns(cells: &[u8], sums: &[u8], mine: u8, hints: &mut [u8]) {
    let columns = sums.iter().zip(&sums[1..]).zip(&sums[2..]);
    for ((hint, &cell), ((left, middle), right)) in hints.iter_mut().zip(cells).zip(columns) {
        let digit = b'0' + left + middle + right;
        // `&&` would branch, and keep the loop from being vectorised.
        let is_safe = (cell != mine) & (cell != b'\n');
        *hint = if is_safe { digit } else { cell };
    }
}
