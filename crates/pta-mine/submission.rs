//! PTA minesweeper: in each field, show in each safe cell how many mines lie around it.
//!
//! A safe cell is no mine itself, so we count the mines in the 3x3 square around it. At an edge
//! of the field the square is cut short.

use std::io::{self, Read};

/// Turn this on if PTA reports a presentation error.
const EMPTY_LINE_AFTER_LAST_FIELD: bool = false;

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

/// `?` hands an error on. One that leaves `main` is printed, and the exit status is then 1.
fn main() -> Result<(), String> {
    let mut input = Input::read(io::stdin())?;
    let mut fields_printed: usize = 0;
    loop {
        let field = read_field(&mut input)?;
        if field.is_empty() {
            break; // the closing "0 0"
        }
        // An empty line stands between two fields: before each one but the first.
        if fields_printed > 0 {
            println!();
        }
        fields_printed += 1;
        println!("Field #{}:", fields_printed);
        print!("{}", hints(&field));
        if !input.has_word() {
            break;
        }
    }
    if EMPTY_LINE_AFTER_LAST_FIELD && fields_printed > 0 {
        println!();
    }
    Ok(())
}

// The solution ends here. The rest only reads the input.

/// The statement says both "rows first" and "columns first". So the first number means the columns
/// if the line under the size has that many cells.
fn read_field(input: &mut Input) -> Result<Grid, String> {
    let size_has_own_line = input.coming_line().len() == 2;
    let first = input.next_number()?;
    let second = input.next_number()?;
    if size_has_own_line && input.coming_line().concat().len() == first {
        input.next_grid(second, first, b"*^.")
    } else {
        input.next_grid(first, second, b"*^.")
    }
}

/// The whole input, and how much of it has been used.
struct Input {
    text: Vec<u8>,
    position: usize,
}

impl Input {
    /// Reads all of a file, or of standard input.
    fn read(mut source: impl Read) -> Result<Input, String> {
        let mut text: Vec<u8> = Vec::new();
        if let Err(error) = source.read_to_end(&mut text) {
            return Err(error.to_string());
        }
        // A file saved as UTF-16 has a zero byte beside each character.
        text.retain(|&byte| byte != 0);
        Ok(Input { text, position: 0 })
    }

    /// Whether another word follows. What cannot be seen, such as a byte order mark, is skipped.
    fn has_word(&mut self) -> bool {
        while self.position < self.text.len() && !self.text[self.position].is_ascii_graphic() {
            self.position += 1;
        }
        self.position < self.text.len()
    }

    /// Takes the next word.
    fn next_word(&mut self) -> Result<String, String> {
        if !self.has_word() {
            return Err(String::from("the input ends early"));
        }
        let mut word = String::new();
        while self.position < self.text.len() && self.text[self.position].is_ascii_graphic() {
            word.push(self.text[self.position] as char);
            self.position += 1;
        }
        Ok(word)
    }

    /// Takes the next word as a number.
    fn next_number(&mut self) -> Result<usize, String> {
        let word = self.next_word()?;
        match word.parse() {
            Ok(number) => Ok(number),
            Err(_) => Err(format!("expected a number, found {}", word)),
        }
    }

    /// Takes a grid of the given symbols, with or without blanks between them.
    fn next_grid(
        &mut self,
        rows: usize,
        columns: usize,
        symbols: &[u8],
    ) -> Result<Grid, String> {
        if (rows == 0) != (columns == 0) {
            return Err(String::from("only one of the two sides is 0"));
        }
        let mut grid: Grid = Vec::new();
        for _ in 0..rows {
            let mut row: Vec<u8> = Vec::new();
            while row.len() < columns {
                let word = self.next_word()?;
                row.extend(word.bytes());
            }
            if row.len() > columns {
                return Err(String::from("a row is too long"));
            }
            for cell in &row {
                if !symbols.contains(cell) {
                    return Err(String::from("a row has an unknown cell"));
                }
            }
            grid.push(row);
        }
        Ok(grid)
    }

    /// The words from the next one to the end of its line. They are not used up.
    fn coming_line(&mut self) -> Vec<String> {
        let mut line = String::new();
        if self.has_word() {
            for &byte in &self.text[self.position..] {
                if byte == b'\n' || byte == b'\r' {
                    break;
                } else if byte.is_ascii_graphic() {
                    line.push(byte as char);
                } else {
                    line.push(' ');
                }
            }
        }
        line.split_whitespace().map(String::from).collect()
    }
}
