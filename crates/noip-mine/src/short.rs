//! The solution behind the plain reader. `scripts/bundle --short` makes `submission.rs` of it.

mod solution;

use self::solution::{ALPHABET, write_answer};
use grid_core::plain::{Fallible, next_grid, next_number, read_text};
use std::fs::{self, File};
use std::io::{self, Read, Write};

/// Reads the size and the field, and answers it.
pub fn solve(input: &mut dyn Read, output: &mut dyn Write) -> Fallible<()> {
    let text = read_text(input)?;
    let words = &mut text.split_ascii_whitespace();
    let size = (next_number(words)?, next_number(words)?);
    let field = next_grid(words, size, ALPHABET)?;
    Ok(write_answer(&field, output)?)
}

fn main() -> Fallible<()> {
    // NOIP and Hydro use two files, and Luogu uses the standard streams.
    if fs::metadata("mine.in").is_err() {
        return solve(&mut io::stdin(), &mut io::stdout());
    }
    let mut answer = Vec::new();
    solve(&mut File::open("mine.in")?, &mut answer)?;
    Ok(fs::write("mine.out", answer)?)
}
