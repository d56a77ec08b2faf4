//! XMU 2018 gomoku (Vijos): by how much does one more stone change the number of runs of five?
//!
//! Only runs that touch the move can change. On each axis the new stone joins the arm before it
//! and the arm after it into one run, so count that run and take away the two arms.

use std::error::Error;
use std::io::{self, Read, Write};
use std::str::SplitAsciiWhitespace as Words;

const EMPTY: u8 = b'0';
const STONE: u8 = b'1';
const ALPHABET: [u8; 3] = [EMPTY, STONE, STONE];
const WINNING_RUN: usize = 5;

/// One step along each axis, as (down, right).
const AXES: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// Prints the change that a stone at `point` makes.
fn write_answer(board: &Grid, point: (usize, usize), output: &mut dyn Write) -> io::Result<()> {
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

/// Answers every board, until the end of the input or `0 0`.
fn solve(input: &mut dyn Read, output: &mut dyn Write) -> Fallible<()> {
    let text = read_text(input)?;
    let words = &mut text.split_ascii_whitespace();
    loop {
        let size = (next_number(words)?, next_number(words)?);
        if size == (0, 0) {
            return Ok(());
        }
        let board = next_grid(words, size, ALPHABET)?;
        let point = (next_number(words)?, next_number(words)?);
        write_answer(&board, point, output)?;
        let has_ended = words.clone().next().is_none();
        if has_ended {
            return Ok(());
        }
    }
}

fn main() -> Fallible<()> {
    solve(&mut io::stdin(), &mut io::stdout())
}

/// A grid as text: row after row, each followed by a line end.
struct Grid {
    alphabet: [u8; 3],
    columns: usize,
    text: Vec<u8>,
}

impl Grid {
    /// Cuts the cells into rows. The alphabet lists the characters that a cell may be.
    fn from_cells(alphabet: [u8; 3], columns: usize, cells: &[u8]) -> Result<Grid, String> {
        let mut grid = Grid {
            alphabet,
            columns,
            text: Vec::new(),
        };
        let [first, second, alias] = grid.alphabet;
        let is_known = |&cell: &u8| cell == first || cell == second || cell == alias;
        for row in cells.chunks(columns.max(1)) {
            if row.len() != columns || !row.iter().all(is_known) {
                return Err(String::from("a row is incomplete, or has an unknown cell"));
            }
            grid.text.extend(row);
            grid.text.push(b'\n');
        }
        Ok(grid)
    }

    /// The character at a row and a column, both from 1, or `None` outside the grid.
    fn get(&self, row: isize, column: isize) -> Option<u8> {
        if row < 1 || column < 1 || column as usize > self.columns {
            return None;
        }
        let line = self.text.chunks(self.columns + 1).nth(row as usize - 1)?;
        Some(line[column as usize - 1])
    }
}

/// A value, or what went wrong.
type Fallible<T> = Result<T, Box<dyn Error>>;

/// Reads the whole input. Whatever is not visible ASCII becomes a blank.
fn read_text(input: &mut dyn Read) -> Fallible<String> {
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes)?;
    for byte in &mut bytes {
        *byte = if byte.is_ascii_graphic() { *byte } else { b' ' };
    }
    Ok(String::from_utf8(bytes)?)
}

/// Takes the next word as a number.
fn next_number(words: &mut Words) -> Fallible<usize> {
    Ok(words.next().ok_or("the input ends early")?.parse()?)
}

/// Takes words until their characters fill a grid.
fn next_grid(words: &mut Words, size: (usize, usize), alphabet: [u8; 3]) -> Fallible<Grid> {
    let (rows, columns) = size;
    let mut cells = String::new();
    while cells.len() < rows * columns {
        cells += words.next().ok_or("the input ends early")?;
    }
    Ok(Grid::from_cells(alphabet, columns, cells.as_bytes())?)
}
