//! NOIP 2015 junior, "mine" (Luogu P2670): show in each safe cell how many mines lie around it.
//!
//! A safe cell is no mine itself, so we count the mines in the 3x3 square around it. At an edge
//! of the field the square is cut short.

use std::fs;
use std::io::{self, Read};

/// `grid[row][column]` is a character of the input.
type Grid = Vec<Vec<u8>>;

const MINE: u8 = b'*';

fn mines_around(field: &Grid, row: usize, column: usize) -> u8 {
    let (top, left) = (row.saturating_sub(1), column.saturating_sub(1));
    let bottom = (row + 1).min(field.len() - 1);
    let right = (column + 1).min(field[row].len() - 1);
    let mut mines = 0;
    for near_row in &field[top..=bottom] {
        for &cell in &near_row[left..=right] {
            if cell == MINE {
                mines += 1;
            }
        }
    }
    mines
}

/// The field as text, with a number in place of each safe cell.
fn hints(field: &Grid) -> String {
    let mut text = String::new();
    for (row, cells) in field.iter().enumerate() {
        for (column, &cell) in cells.iter().enumerate() {
            match cell {
                MINE => text.push('*'),
                _ => text.push((b'0' + mines_around(field, row, column)) as char),
            }
        }
        text.push('\n');
    }
    text
}

fn solve(source: impl Read) -> Fallible<String> {
    let text = read_text(source)?;
    let words = &mut text.split_ascii_whitespace().peekable();
    let (rows, columns) = (next_number(words)?, next_number(words)?);
    let field = next_grid(words, rows, columns, b"*?")?;
    match words.next() {
        None => Ok(hints(&field)),
        Some(_) => Err("the input goes on after the last row".into()),
    }
}

fn main() -> Fallible<()> {
    // NOIP and Hydro use two files, and Luogu uses the standard streams.
    if fs::metadata("mine.in").is_ok() {
        fs::write("mine.out", solve(fs::File::open("mine.in")?)?)?;
    } else {
        print!("{}", solve(io::stdin())?);
    }
    Ok(())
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
