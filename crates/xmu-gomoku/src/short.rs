//! The solution behind the plain reader. `scripts/bundle --short` makes `submission.rs` of it.

mod solution;

use self::solution::{ALPHABET, write_answer};
use grid_core::plain::{Fallible, next_grid, next_number, read_text};
use std::io::{self, Read, Write};

/// Answers every board, until the end of the input or `0 0`.
pub fn solve(input: &mut dyn Read, output: &mut dyn Write) -> Fallible<()> {
    let text = read_text(input)?;
    let words = &mut text.split_ascii_whitespace();
    loop {
        let size = (next_number(words)?, next_number(words)?);
        if size == (0, 0) {
            return Ok(());
        }
        let board = next_grid(words, size, ALPHABET)?;
        let point = (next_number(words)?, next_number(words)?);
        write_answer(&board, point, output)?;
        let has_ended = words.clone().next().is_none();
        if has_ended {
            return Ok(());
        }
    }
}

fn main() -> Fallible<()> {
    solve(&mut io::stdin(), &mut io::stdout())
}
