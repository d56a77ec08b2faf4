//! XMU 2018 gomoku (Vijos): by how much does one more stone change the number of runs of five?
//!
//! Only runs that touch the move can change. On each axis the new stone joins the arm before it
//! and the arm after it into one run, so count that run and take away the two arms.

use grid_core::grid::Grid;
use grid_core::program;
use grid_core::rays::{Point, Step, cell_at, ray};
use grid_core::scanner::{Scanner, fault};
use std::io::{Read, Result, Write};

const HELP: &str = "\
Reads 'N M', then N rows of M numbers (0 empty, 1 a stone), then an empty point 'x y':
row and column, from 1. Prints by how much a stone there changes the number of maximal runs
of five or more. Answers further boards, one line each, until the input ends or '0 0'.";

const EMPTY: u8 = b'0';
const STONE: u8 = b'1';
const WINNING_RUN: usize = 5;

/// One step along each axis, as (down, right).
const AXES: [Step; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// Answers every board.
pub fn solve(input: &mut dyn Read, output: &mut dyn Write) -> Result<()> {
	let input = &mut Scanner::new(input)?;
	let mut board = Grid::new([EMPTY, STONE, STONE]);
	while let Some((rows, columns)) = input.next_size()? {
		board.read(input, (rows, columns))?;
		let place = input.skip_space()?;
		let (row, column) = (input.number("a row", rows)?, input.number("a column", columns)?);
		if cell_at(&board, (row, column)) == STONE {
			return Err(fault(place, "an empty point", &format!("a stone at {} {}", row, column)));
		}
		writeln!(output, "{}", change_in_runs(&board, (row, column)))?;
	}
	Ok(())
}

fn change_in_runs(board: &Grid, point: Point) -> i32 {
	let arm = |step: Step| ray(board, point, step).take_while(|&cell| cell == STONE).count();
	let runs = |length: usize| (length >= WINNING_RUN) as i32;
	let mut change = 0;
	for &(down, right) in &AXES {
		let (before, after) = (arm((-down, -right)), arm((down, right)));
		change += runs(before + 1 + after) - runs(before) - runs(after);
	}
	change
}

fn main() {
	program::run("xmu-gomoku", HELP, solve);
}
