//! The first home of the count of mines.

use crate::grid::Grid;
use std::io::{self, ErrorKind, Write};

pub use crate::fast_count::write_counts;

/// How a mine is usually written.
pub const MINE: u8 = b'*';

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
