//! The solution behind the plain reader. `scripts/bundle --short` makes `submission.rs` of it.

mod solution;

use self::solution::{ALPHABET, write_field};
use grid_core::plain::{Fallible, next_grid, next_number, read_text};
use std::io::{self, BufWriter, Read, Write};

/// Answers every field, until `0 0` or the end of the input.
pub fn solve(input: &mut dyn Read, output: &mut dyn Write) -> Fallible<()> {
    let text = read_text(input)?;
    let words = &mut text.split_ascii_whitespace();
    for number in 1.. {
        let mut size = (next_number(words)?, next_number(words)?);
        if size == (0, 0) {
            break;
        }
        // The statement says both "rows first" and "columns first", so we peek at the first row.
        let first_row = words.clone().next().unwrap_or("");
        if first_row.len() == size.0 {
            size = (size.1, size.0);
        }
        write_field(number, &next_grid(words, size, ALPHABET)?, output)?;
        if words.clone().next().is_none() {
            break;
        }
    }
    Ok(output.flush()?)
}

fn main() -> Fallible<()> {
    solve(&mut io::stdin(), &mut BufWriter::new(io::stdout()))
}
