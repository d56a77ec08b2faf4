//! XMU 2018 gomoku (Vijos): by how much does one more stone change the number of runs of five?
//!
//! Only runs that touch the move can change. On each axis the new stone joins the arm before it
//! and the arm after it into one run, so count that run and take away the two arms.

use std::io::{self, Read, Write};

const EMPTY: u8 = b'0';
const STONE: u8 = b'1';
const WINNING_RUN: usize = 5;
/// One step along each axis, as (down, right).
const AXES: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// `grid[row][column]` is a character of the input.
type Grid = Vec<Vec<u8>>;

/// Prints the change that a stone at `point` makes.
fn write_answer(board: &Grid, point: (isize, isize), output: &mut dyn Write) -> io::Result<()> {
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
fn holds(board: &Grid, (row, column): (isize, isize), symbol: u8) -> bool {
    let has_row = 1 <= row && row <= board.len() as isize;
    let is_inside = has_row && 1 <= column && column <= board[0].len() as isize;
    is_inside && board[row as usize - 1][column as usize - 1] == symbol
}

fn main() -> Fallible<()> {
    let text = read_text(io::stdin())?;
    let words = &mut text.split_ascii_whitespace().peekable();
    loop {
        let board = match (next_number(words)?, next_number(words)?) {
            (0, 0) => return Ok(()),
            (rows, columns) => next_grid(words, rows, columns, &[EMPTY, STONE])?,
        };
        let point = (next_number(words)? as isize, next_number(words)? as isize);
        if !holds(&board, point, EMPTY) {
            return Err("the move is off the board, or onto a stone".into());
        }
        write_answer(&board, point, &mut io::stdout())?;
        if words.peek().is_none() {
            return Ok(());
        }
    }
}

/// A value, or what went wrong. `?` hands an error on, and `main` prints it.
type Fallible<T> = Result<T, Box<dyn std::error::Error>>;
/// The words of the input that have not been used yet.
type Words<'a> = std::iter::Peekable<std::str::SplitAsciiWhitespace<'a>>;

/// Reads the whole input. What an editor adds unseen, such as a byte order mark, becomes a blank.
fn read_text(mut source: impl Read) -> Fallible<String> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes)?;
    bytes.retain(|&byte| byte != 0); // UTF-16 has a zero byte beside each character
    let is_plain = |byte: u8| byte.is_ascii_graphic() || byte == b'\n' || byte == b'\r';
    let clean = |byte: u8| if is_plain(byte) { byte } else { b' ' };
    Ok(String::from_utf8(bytes.into_iter().map(clean).collect())?)
}

/// Takes the next word as a number.
fn next_number(words: &mut Words) -> Fallible<usize> {
    Ok(words.next().ok_or("the input ends early")?.parse()?)
}

/// Takes a grid of the given symbols, with or without blanks between them.
fn next_grid(words: &mut Words, rows: usize, columns: usize, symbols: &[u8]) -> Fallible<Grid> {
    let mut grid = Vec::new();
    for _ in 0..rows {
        let mut row = Vec::new();
        while row.len() < columns {
            row.extend(words.next().ok_or("the input ends early")?.bytes());
        }
        if row.len() > columns || row.iter().any(|cell| !symbols.contains(cell)) {
            return Err("a row is too long, or has an unknown cell".into());
        }
        grid.push(row);
    }
    Ok(grid)
}
