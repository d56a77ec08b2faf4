//! XMU 2018 gomoku (Vijos): by how much does one more stone change the number of runs of five?
//!
//! Only runs that touch the move can change. On each axis the new stone joins the arm before it
//! and the arm after it into one run, so count that run and take away the two arms.

use grid_core::grid::Grid;
use std::io::{self, Write};

const EMPTY: u8 = b'0';
pub const STONE: u8 = b'1';
pub const ALPHABET: [u8; 3] = [EMPTY, STONE, STONE];
const WINNING_RUN: usize = 5;

/// One step along each axis, as (down, right).
const AXES: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// Prints the change that a stone at `point` makes.
pub fn write_answer(board: &Grid, point: (usize, usize), output: &mut dyn Write) -> io::Result<()> {
    let runs = |length: usize| i32::from(length >= WINNING_RUN);
    let mut change = 0;
    for &(down, right) in &AXES {
        let before = arm(board, point, -down, -right);
        let after = arm(board, point, down, right);
        change += runs(before + 1 + after) - runs(before) - runs(after);
    }
    writeln!(output, "{}", change)
}

/// How many stones follow `point` in one direction, before a gap or the edge.
fn arm(board: &Grid, point: (usize, usize), down: isize, right: isize) -> usize {
    let (mut row, mut column) = (point.0 as isize, point.1 as isize);
    let mut length = 0;
    while board.get(row + down, column + right) == Some(STONE) {
        row += down;
        column += right;
        length += 1;
    }
    length
}
