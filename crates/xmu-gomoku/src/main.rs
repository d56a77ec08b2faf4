//! The installed program: the solution behind the checking reader.

mod solution;

use self::solution::{EMPTY, Point, STONE, change_in_runs};
use grid_core::grid::Grid;
use grid_core::scanner::{Scanner, fault};
use grid_core::{program, surplus};
use std::io::{Read, Result, Write};

const HELP: &str = "\
Reads 'N M', then N rows of M numbers (0 empty, 1 a stone), then an empty point 'x y':
row and column, from 1. Prints by how much a stone there changes the number of maximal runs
of five or more. Answers further boards, one line each, until the input ends or '0 0'.";

/// Answers every board.
pub fn solve(input: &mut dyn Read, output: &mut dyn Write) -> Result<()> {
    let input = &mut Scanner::new(input)?;
    let mut board = Grid::new([EMPTY, STONE, STONE]);
    while let Some((rows, columns)) = input.next_size()? {
        board.read(input, (rows, columns))?;
        surplus::refuse(&board, input)?;
        let place = input.skip_space()?;
        let row = input.number("a row", rows)? as isize;
        let column = input.number("a column", columns)? as isize;
        if board.get(row, column) == Some(STONE) {
            let found = format!("a stone at {} {}", row, column);
            return Err(fault(place, "an empty point", &found));
        }
        let change = change_in_runs(&board.to_rows(), Point { row, column });
        writeln!(output, "{}", change)?;
    }
    Ok(())
}

fn main() {
    program::run("xmu-gomoku", HELP, solve);
}
