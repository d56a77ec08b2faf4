//! PTA minesweeper: in each field, show in each safe cell how many mines lie around it.
//!
//! A safe cell is no mine itself, so its number is the sum over the 3x3 square around it. We first
//! count the mines in every three cells side by side, then add three such counts one above another.

use std::error::Error;
use std::io::{self, BufWriter, Read, Write};
use std::str::SplitAsciiWhitespace as Words;

/// Turn this on if PTA reports a presentation error.
const EMPTY_LINE_AFTER_LAST_FIELD: bool = false;

const MINE: u8 = b'*';
const ALPHABET: [u8; 3] = [MINE, b'^', b'.'];

/// Prints one field, numbered from 1, with the empty line that parts it from the others.
fn write_field(number: u64, field: &Grid, output: &mut dyn Write) -> io::Result<()> {
    if number > 1 && !EMPTY_LINE_AFTER_LAST_FIELD {
        writeln!(output)?;
    }
    writeln!(output, "Field #{}:", number)?;
    write_counts(field, MINE, output)?;
    if EMPTY_LINE_AFTER_LAST_FIELD {
        writeln!(output)?;
    }
    Ok(())
}

/// Answers every field, until `0 0` or the end of the input.
fn solve(input: &mut dyn Read, output: &mut dyn Write) -> Fallible<()> {
    let text = read_text(input)?;
    let words = &mut text.split_ascii_whitespace();
    for number in 1.. {
        let mut size = (next_number(words)?, next_number(words)?);
        if size == (0, 0) {
            break;
        }
        // The statement says both "rows first" and "columns first", so we peek at the first row.
        let first_row = words.clone().next().unwrap_or("");
        if first_row.len() == size.0 {
            size = (size.1, size.0);
        }
        write_field(number, &next_grid(words, size, ALPHABET)?, output)?;
        if words.clone().next().is_none() {
            break;
        }
    }
    Ok(output.flush()?)
}

fn main() -> Fallible<()> {
    solve(&mut io::stdin(), &mut BufWriter::new(io::stdout()))
}

/// Hints are printed in pieces this long, which stay in the processor's cache.
const PIECE: usize = 2016;

/// Prints the field, with each safe cell replaced by the number of mines around it.
fn write_counts(field: &Grid, mine: u8, output: &mut dyn Write) -> io::Result<()> {
    let (text, width) = (field.text(), field.columns() + 1);
    let count_mines = move |cells: &[u8]| cells.iter().map(|&cell| u8::from(cell == mine)).sum();

    // The mines in each cell and the two beside it. A line end is no mine, so rows stay apart.
    let mut across: Vec<u8> = Vec::with_capacity(text.len() + 2 * width);
    across.resize(width, 0); // a row of zeros above the field
    across.push(count_mines(&text[..text.len().min(2)])); // the first cell has no left side
    across.extend(text.windows(3).map(count_mines));
    across.resize(text.len() + 2 * width, 0); // a row of zeros below

    // Three of those sums, one above the other, make the 3x3 square.
    for (number, piece) in text.chunks(PIECE).enumerate() {
        let sums = &across[number * PIECE..];
        let mut hints = piece.to_vec();
        for (index, hint) in hints.iter_mut().enumerate() {
            let count = sums[index] + sums[index + width] + sums[index + 2 * width];
            let is_safe = *hint != mine && *hint != b'\n';
            *hint = if is_safe { b'0' + count } else { *hint };
        }
        output.write_all(&hints)?;
    }
    Ok(())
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

    /// How many cells a row has.
    fn columns(&self) -> usize {
        self.columns
    }

    /// All the rows, with their line ends.
    fn text(&self) -> &[u8] {
        &self.text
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
