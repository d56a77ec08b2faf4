//! The solution behind the plain reader. `scripts/bundle --short` makes `submission.rs` of it.

mod solution;

use self::solution::{EMPTY, Point, STONE, change_in_runs, holds};
use grid_core::input::Input;
use grid_core::textbook::Grid;
use std::io;

/// `?` hands an error on. One that leaves `main` is printed, and the exit status is then 1.
fn main() -> Result<(), String> {
    let mut input = Input::read(io::stdin())?;
    loop {
        let board = read_board(&mut input)?;
        if board.is_empty() {
            break; // a closing "0 0"
        }
        let point = read_move(&mut input, &board)?;
        println!("{}", change_in_runs(&board, point));
        if !input.has_word() {
            break;
        }
    }
    Ok(())
}

// The solution ends here. The rest only reads the input.

fn read_board(input: &mut Input) -> Result<Grid, String> {
    let rows = input.next_number()?;
    let columns = input.next_number()?;
    input.next_grid(rows, columns, &[EMPTY, STONE])
}

fn read_move(input: &mut Input, board: &Grid) -> Result<Point, String> {
    let row = input.next_number()? as isize;
    let column = input.next_number()? as isize;
    let point = Point { row, column };
    if !holds(board, point, EMPTY) {
        return Err(String::from("the move is off the board, or onto a stone"));
    }
    Ok(point)
}
