//! A submission's reader over `std`'s iterators. A copied crate's committed submission has this
//! text, so it must not change.

use crate::textbook::Grid;
use std::io::Read;

/// A value, or what went wrong. `?` hands an error on, and `main` prints it.
pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;
/// The words of the input that have not been used yet.
pub type Words<'a> = std::iter::Peekable<std::str::SplitAsciiWhitespace<'a>>;

/// Reads the whole input. What an editor adds unseen, such as a byte order mark, becomes a blank.
pub fn read_text(mut source: impl Read) -> Fallible<String> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes)?;
    bytes.retain(|&byte| byte != 0); // UTF-16 has a zero byte beside each character
    let is_plain = |byte: u8| byte.is_ascii_graphic() || byte == b'\n' || byte == b'\r';
    let clean = |byte: u8| if is_plain(byte) { byte } else { b' ' };
    Ok(String::from_utf8(bytes.into_iter().map(clean).collect())?)
}

/// Takes the next word as a number.
pub fn next_number(words: &mut Words) -> Fallible<usize> {
    Ok(words.next().ok_or("the input ends early")?.parse()?)
}

/// Takes a grid of the given symbols, with or without blanks between them.
pub fn next_grid(words: &mut Words, rows: usize, columns: usize, symbols: &[u8]) -> Fallible<Grid> {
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
