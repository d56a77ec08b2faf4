//! The installed program: the checking reader and the fast count. The submission is `short.rs`.

use grid_core::fast_count::write_counts;
use grid_core::{either_way, grid::Grid, program, scanner::Scanner};
use std::io::{Read, Result, Write};

/// Turn this on if PTA reports a presentation error.
const EMPTY_LINE_AFTER_LAST_FIELD: bool = false;

const HELP: &str = "\
Reads fields until '0 0': 'rows columns', then the rows, '*' a mine and '^' or '.' safe.
Prints 'Field #X:' and the rows, each safe cell as the number of mines around it,
with an empty line between fields.";

/// Answers every field.
pub fn solve(input: &mut dyn Read, output: &mut dyn Write) -> Result<()> {
    let input = &mut Scanner::new(input)?;
    let mut field = Grid::new(*b"*^.");
    let mut number: u64 = 0;
    while let Some(size) = input.next_size()? {
        // The statement says both "rows first" and "columns first".
        either_way::read(&mut field, input, size)?;
        number += 1;
        if number > 1 && !EMPTY_LINE_AFTER_LAST_FIELD {
            output.write_all(b"\n")?;
        }
        writeln!(output, "Field #{}:", number)?;
        write_counts(&field, b'*', output)?;
        if EMPTY_LINE_AFTER_LAST_FIELD {
            output.write_all(b"\n")?;
        }
    }
    Ok(())
}

fn main() {
    program::run("pta-mine", HELP, solve);
}
