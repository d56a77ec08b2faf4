//! NOIP 2015 junior, "mine" (Luogu P2670): show in each safe cell how many mines lie around it.
//!
//! A safe cell is no mine itself, so we count the mines in the 3x3 square around it. At an edge
//! of the field the square is cut short.

use grid_core::reader::{Fallible, next_grid, next_number, read_text};
use grid_core::textbook::hints;
use std::fs;
use std::io::{self, Read};

fn solve(source: impl Read) -> Fallible<String> {
    let text = read_text(source)?;
    let words = &mut text.split_ascii_whitespace().peekable();
    let (rows, columns) = (next_number(words)?, next_number(words)?);
    let field = next_grid(words, rows, columns, b"*?")?;
    match words.next() {
        None => Ok(hints(&field)),
        Some(_) => Err("the input goes on after the last row".into()),
    }
}

fn main() -> Fallible<()> {
    // NOIP and Hydro use two files, and Luogu uses the standard streams.
    if fs::metadata("mine.in").is_ok() {
        fs::write("mine.out", solve(fs::File::open("mine.in")?)?)?;
    } else {
        print!("{}", solve(io::stdin())?);
    }
    Ok(())
}
