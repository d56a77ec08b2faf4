//! PTA minesweeper: in each field, show in each safe cell how many mines lie around it.
//!
//! A safe cell is no mine itself, so we count the mines in the 3x3 square around it. At an edge
//! of the field the square is cut short.

use grid_core::reader::{Fallible, next_grid, next_number, read_text};
use grid_core::textbook::hints;
use std::io;

/// Turn this on if PTA reports a presentation error.
const EMPTY_LINE_AFTER_LAST_FIELD: bool = false;

fn main() -> Fallible<()> {
    let text = with_rows_first(&read_text(io::stdin())?);
    let words = &mut text.split_ascii_whitespace().peekable();
    for number in 1.. {
        let (rows, columns) = (next_number(words)?, next_number(words)?);
        if (rows, columns) == (0, 0) {
            break;
        }
        let field = next_grid(words, rows, columns, b"*^.")?;
        let answer = format!("Field #{}:\n{}", number, hints(&field));
        if EMPTY_LINE_AFTER_LAST_FIELD {
            println!("{}", answer);
        } else {
            print!("{}{}", if number > 1 { "\n" } else { "" }, answer);
        }
        if words.peek().is_none() {
            break;
        }
    }
    Ok(())
}

/// The statement says both "rows first" and "columns first". So a size is turned round if its first
/// number is the length of the row under it.
fn with_rows_first(text: &str) -> String {
    let mut lines: Vec<Vec<&str>> = Vec::new();
    for line in text.lines().flat_map(|line| line.split('\r')) {
        lines.push(line.split_ascii_whitespace().collect());
    }
    lines.retain(|words| !words.is_empty());
    for index in 1..lines.len() {
        let length = lines[index].concat().len().to_string();
        if lines[index - 1].len() == 2 && lines[index - 1][0] == length {
            lines[index - 1].reverse();
        }
    }
    lines.concat().join(" ")
}
