//! The installed program: the checking reader and the fast count. The submission is `short.rs`.

use grid_core::contest;
use grid_core::fast_count::write_counts;
use grid_core::grid::Grid;
use grid_core::scanner::Scanner;
use std::io::{Read, Result, Write};

const HELP: &str = "\
Reads 'n m', then n rows of m cells: '*' a mine, '?' safe.
Prints the field with each safe cell replaced by the number of mines around it.
With no argument: if mine.in is in the current folder, reads it and writes mine.out;
otherwise uses standard input and output.
The answer comes when the input ends: type Ctrl-D, or on Windows Ctrl-Z and Enter.";

/// Answers one field.
pub fn solve(input: &mut dyn Read, output: &mut dyn Write) -> Result<()> {
    let input = &mut Scanner::new(input)?;
    let size = (input.side()?, input.side()?);
    let mut field = Grid::new(*b"*??");
    field.read(input, size)?;
    input.expect_end()?;
    write_counts(&field, b'*', output)
}

fn main() {
    contest::run("noip-mine", HELP, solve, "mine.in", "mine.out");
}
