//! NOIP 2015 junior, "mine" (Luogu P2670): show in each safe cell how many mines lie around it.
//!
//! A safe cell is no mine itself, so we count the mines in the 3x3 square around it. At an edge
//! of the field the square is cut short.

use grid_core::input::Input;
use grid_core::textbook::{Grid, hints};
use std::error::Error;
use std::fs::{self, File};
use std::io;
use std::path::Path;

/// `?` hands an error on. One that leaves `main` is printed, and the exit status is then 1.
fn main() -> Result<(), Box<dyn Error>> {
    // NOIP and Hydro use two files, and Luogu uses the standard streams.
    if Path::new("mine.in").exists() {
        let file = File::open("mine.in")?;
        let mut input = Input::read(file)?;
        let field = read_field(&mut input)?;
        fs::write("mine.out", hints(&field))?;
    } else {
        let mut input = Input::read(io::stdin())?;
        let field = read_field(&mut input)?;
        print!("{}", hints(&field));
    }
    Ok(())
}

// The solution ends here. The rest only reads the input.

fn read_field(input: &mut Input) -> Result<Grid, String> {
    let rows = input.next_number()?;
    let columns = input.next_number()?;
    let field = input.next_grid(rows, columns, b"*?")?;
    if input.has_word() {
        return Err(String::from("the input goes on after the last row"));
    }
    Ok(field)
}
