//! The installed program: the solution behind the checking reader.

mod solution;

use self::solution::{ALPHABET, write_field};
use grid_core::{either_way, grid::Grid, program, scanner::Scanner};
use std::io::{Read, Result, Write};

const HELP: &str = "\
Reads fields until '0 0': 'rows columns', then the rows, '*' a mine and '^' or '.' safe.
Prints 'Field #X:' and the rows, each safe cell as the number of mines around it,
with an empty line between fields.";

/// Answers every field.
pub fn solve(input: &mut dyn Read, output: &mut dyn Write) -> Result<()> {
    let input = &mut Scanner::new(input)?;
    let mut field = Grid::new(ALPHABET);
    let mut number: u64 = 0;
    while let Some(size) = input.next_size()? {
        // The statement says both "rows first" and "columns first".
        either_way::read(&mut field, input, size)?;
        number += 1;
        write_field(number, &field, output)?;
    }
    Ok(())
}

fn main() {
    program::run("pta-mine", HELP, solve);
}
