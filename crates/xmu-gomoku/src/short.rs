//! The solution behind the plain reader. `scripts/bundle --short` makes `submission.rs` of it.

mod solution;

use self::solution::{EMPTY, STONE, holds, write_answer};
use grid_core::reader::{Fallible, next_grid, next_number, read_text};
use std::io;

fn main() -> Fallible<()> {
    let text = read_text(io::stdin())?;
    let words = &mut text.split_ascii_whitespace().peekable();
    loop {
        let board = match (next_number(words)?, next_number(words)?) {
            (0, 0) => return Ok(()),
            (rows, columns) => next_grid(words, rows, columns, &[EMPTY, STONE])?,
        };
        let point = (next_number(words)? as isize, next_number(words)? as isize);
        if !holds(&board, point, EMPTY) {
            return Err("the move is off the board, or onto a stone".into());
        }
        write_answer(&board, point, &mut io::stdout())?;
        if words.peek().is_none() {
            return Ok(());
        }
    }
}
