//! XMU 2018 gomoku (Vijos): by how much does one more stone change the number of runs of five?
//!
//! Only runs that touch the move can change. On each axis the new stone joins the arm before it
//! and the arm after it into one run, so count that run and take away the two arms.

use grid_core::textbook::Grid;
use std::io::{self, Write};

pub const EMPTY: u8 = b'0';
pub const STONE: u8 = b'1';
const WINNING_RUN: usize = 5;
/// One step along each axis, as (down, right).
const AXES: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// Prints the change that a stone at `point` makes.
pub fn write_answer(board: &Grid, point: (isize, isize), output: &mut dyn Write) -> io::Result<()> {
    let runs = |length: usize| i32::from(length >= WINNING_RUN);
    let mut change = 0;
    for &(down, right) in &AXES {
        let before = arm(board, point, -down, -right);
        let after = arm(board, point, down, right);
        change += runs(before + 1 + after) - runs(before) - runs(after);
    }
    writeln!(output, "{}", change)
}

/// How many stones follow a point in one direction, before a gap or the edge.
fn arm(board: &Grid, (mut row, mut column): (isize, isize), down: isize, right: isize) -> usize {
    let mut length = 0;
    while holds(board, (row + down, column + right), STONE) {
        row += down;
        column += right;
        length += 1;
    }
    length
}

/// Whether a point, counted from 1, is on the board and holds this symbol.
pub fn holds(board: &Grid, (row, column): (isize, isize), symbol: u8) -> bool {
    let has_row = 1 <= row && row <= board.len() as isize;
    let is_inside = has_row && 1 <= column && column <= board[0].len() as isize;
    is_inside && board[row as usize - 1][column as usize - 1] == symbol
}
