//! PTA minesweeper: in each field, show in each safe cell how many mines lie around it.
//!
//! A safe cell is no mine itself, so its number is the sum over the 3x3 square around it. We first
//! count the mines in every three cells side by side, then add three such counts one above another.

use grid_core::grid::Grid;
use grid_core::hints::write_counts;
use std::io::{self, Write};

/// Turn this on if PTA reports a presentation error.
const EMPTY_LINE_AFTER_LAST_FIELD: bool = false;

const MINE: u8 = b'*';
pub const ALPHABET: [u8; 3] = [MINE, b'^', b'.'];

/// Prints one field, numbered from 1, with the empty line that parts it from the others.
pub fn write_field(number: u64, field: &Grid, output: &mut dyn Write) -> io::Result<()> {
    if number > 1 && !EMPTY_LINE_AFTER_LAST_FIELD {
        writeln!(output)?;
    }
    writeln!(output, "Field #{}:", number)?;
    write_counts(field, MINE, output)?;
    if EMPTY_LINE_AFTER_LAST_FIELD {
        writeln!(output)?;
    }
    Ok(())
}
