//! NOIP 2015 junior, "mine" (Luogu P2670): show in each safe cell how many mines lie around it.
//!
//! A safe cell is no mine itself, so its number is the sum over the 3x3 square around it. We first
//! count the mines in every three cells side by side, then add three such counts one above another.

use grid_core::grid::Grid;
use grid_core::hints::write_counts;
use std::io::{self, Write};

const MINE: u8 = b'*';
const SAFE: u8 = b'?';
pub const ALPHABET: [u8; 3] = [MINE, SAFE, SAFE];

/// Prints the field with its numbers.
pub fn write_answer(field: &Grid, output: &mut dyn Write) -> io::Result<()> {
    write_counts(field, MINE, output)
}
