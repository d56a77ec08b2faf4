//! The reader of a submission. It takes the input word by word, as `cin` does.

use super::textbook::Grid;
use std::io::Read;

/// The whole input, and how much of it has been used.
pub struct Input {
    text: Vec<u8>,
    position: usize,
}

impl Input {
    /// Reads all of a file, or of standard input.
    pub fn read(mut source: impl Read) -> Result<Input, String> {
        let mut text: Vec<u8> = Vec::new();
        if let Err(error) = source.read_to_end(&mut text) {
            return Err(error.to_string());
        }
        // A file saved as UTF-16 has a zero byte beside each character.
        text.retain(|&byte| byte != 0);
        Ok(Input { text, position: 0 })
    }

    /// Whether another word follows. What cannot be seen, such as a byte order mark, is skipped.
    pub fn has_word(&mut self) -> bool {
        while self.position < self.text.len() && !self.text[self.position].is_ascii_graphic() {
            self.position += 1;
        }
        self.position < self.text.len()
    }

    /// Takes the next word.
    pub fn next_word(&mut self) -> Result<String, String> {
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
    pub fn next_number(&mut self) -> Result<usize, String> {
        let word = self.next_word()?;
        match word.parse() {
            Ok(number) => Ok(number),
            Err(_) => Err(format!("expected a number, found {}", word)),
        }
    }

    /// Takes a grid of the given symbols, with or without blanks between them.
    pub fn next_grid(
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
    pub fn coming_line(&mut self) -> Vec<String> {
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
