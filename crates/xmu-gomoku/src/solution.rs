//! XMU 2018 gomoku (Vijos): by how much does one more stone change the number of runs of five?
//!
//! Only runs that touch the move can change. On each axis the new stone joins the arm before it
//! and the arm after it into one run, so count that run and take away the two arms.

use grid_core::textbook::Grid;

pub const EMPTY: u8 = b'0';
pub const STONE: u8 = b'1';
const WINNING_RUN: usize = 5;
/// One step along each axis, as (down, right).
const AXES: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A place on the board or off it, counted from 1.
#[derive(Clone, Copy)]
pub struct Point {
    pub row: isize,
    pub column: isize,
}

/// By how much a stone at `point` changes the number of runs.
pub fn change_in_runs(board: &Grid, point: Point) -> i32 {
    let mut change: i32 = 0;
    for &(down, right) in &AXES {
        let before = arm(board, point, -down, -right);
        let after = arm(board, point, down, right);
        if before + 1 + after >= WINNING_RUN {
            change += 1;
        }
        if before >= WINNING_RUN {
            change -= 1;
        }
        if after >= WINNING_RUN {
            change -= 1;
        }
    }
    change
}

/// How many stones follow a point in one direction, before a gap or the edge.
fn arm(board: &Grid, mut point: Point, down: isize, right: isize) -> usize {
    let mut length: usize = 0;
    loop {
        point.row += down;
        point.column += right;
        if !holds(board, point, STONE) {
            return length;
        }
        length += 1;
    }
}

/// Whether a point is on the board and holds this symbol.
pub fn holds(board: &Grid, point: Point, symbol: u8) -> bool {
    if point.row < 1 || point.column < 1 {
        return false;
    }
    let row = point.row as usize - 1;
    let column = point.column as usize - 1;
    row < board.len() && column < board[row].len() && board[row][column] == symbol
}
