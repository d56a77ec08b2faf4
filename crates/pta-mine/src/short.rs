//! PTA minesweeper: in each field, show in each safe cell how many mines lie around it.
//!
//! A safe cell is no mine itself, so we count the mines in the 3x3 square around it. At an edge
//! of the field the square is cut short.

use grid_core::input::Input;
use grid_core::textbook::{Grid, hints};
use std::io;

/// Turn this on if PTA reports a presentation error.
const EMPTY_LINE_AFTER_LAST_FIELD: bool = false;

/// `?` hands an error on. One that leaves `main` is printed, and the exit status is then 1.
fn main() -> Result<(), String> {
    let mut input = Input::read(io::stdin())?;
    let mut fields_printed: usize = 0;
    loop {
        let field = read_field(&mut input)?;
        if field.is_empty() {
            break; // the closing "0 0"
        }
        // An empty line stands between two fields: before each one but the first.
        if fields_printed > 0 {
            println!();
        }
        fields_printed += 1;
        println!("Field #{}:", fields_printed);
        print!("{}", hints(&field));
        if !input.has_word() {
            break;
        }
    }
    if EMPTY_LINE_AFTER_LAST_FIELD && fields_printed > 0 {
        println!();
    }
    Ok(())
}

// The solution ends here. The rest only reads the input.

/// The statement says both "rows first" and "columns first". So the first number means the columns
/// if the line under the size has that many cells.
fn read_field(input: &mut Input) -> Result<Grid, String> {
    let size_has_own_line = input.coming_line().len() == 2;
    let first = input.next_number()?;
    let second = input.next_number()?;
    if size_has_own_line && input.coming_line().concat().len() == first {
        input.next_grid(second, first, b"*^.")
    } else {
        input.next_grid(first, second, b"*^.")
    }
}
