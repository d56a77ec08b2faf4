//! Reads numbers, and knows the line and column of every fault.

use super::cursor::{Cursor, Symbol};
use super::fast_path::take_size;
use std::io::{Read, Result};

pub use super::error::{Place, fault};

const MAX_SIDE: usize = 10_000;
/// A longer word is cut, so that endless input is refused too.
const MAX_WORD: usize = 24;

/// The checking reader's hold on an input. [`Grid::read`](crate::grid::Grid::read) takes the rows
/// from it.
pub struct Scanner<'a> {
    cursor: Cursor<'a>,
    has_read_a_word: bool,
}

struct Word {
    place: Place,
    text: String,
}

impl<'a> Scanner<'a> {
    /// Starts after any byte order mark.
    pub fn new(input: &'a mut dyn Read) -> Result<Self> {
        Ok(Scanner {
            cursor: Cursor::new(input)?,
            has_read_a_word: false,
        })
    }

    /// Reads a number from 1 to `max`.
    pub fn number(&mut self, what: &str, max: usize) -> Result<usize> {
        self.word()?.number(what, max)
    }

    /// Reads one side of a grid.
    pub fn side(&mut self) -> Result<usize> {
        self.number("a side", MAX_SIDE)
    }

    /// Reads two sides. `None` is `0 0`, or the end of input after a grid.
    pub fn next_size(&mut self) -> Result<Option<(usize, usize)>> {
        if self.cursor.peek()? == Symbol::LineEnd {
            if let Some(size) = take_size(&mut self.cursor) {
                self.has_read_a_word = true;
                return Ok(Some(size));
            }
        }
        let may_end = self.has_read_a_word;
        let first = self.word()?;
        if first.text.is_empty() && may_end {
            return Ok(None);
        }
        if first.text == "0" {
            // Anything may follow the closing zeros, even without a blank.
            let second = self.word()?.text;
            let leading_digits = second.split(|c: char| !c.is_ascii_digit()).next();
            if leading_digits == Some("0") {
                return Ok(None);
            }
        }
        Ok(Some((first.number("a side", MAX_SIDE)?, self.side()?)))
    }

    /// Moves past blanks and line ends, to the place returned.
    pub fn skip_space(&mut self) -> Result<Place> {
        self.cursor.pass(Symbol::Blank)?;
        self.cursor.pass(Symbol::LineEnd)?;
        self.cursor.place()
    }

    /// Refuses any further text.
    pub fn expect_end(&mut self) -> Result<()> {
        self.skip_space()?;
        match self.cursor.peek()? {
            Symbol::InputEnd => Ok(()),
            _ => Err(self.cursor.unexpected("the end of the input")?),
        }
    }

    /// For the readers of rows, which go symbol by symbol.
    pub(super) fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    /// The next word, which is empty at the end of the input.
    fn word(&mut self) -> Result<Word> {
        let place = self.skip_space()?;
        let mut text = String::new();
        while let Symbol::Text(character) = self.cursor.peek()? {
            if text.len() >= MAX_WORD {
                text += "...";
                break;
            }
            text.push(character);
            self.cursor.advance();
            self.has_read_a_word = true;
        }
        Ok(Word { place, text })
    }
}

impl Word {
    fn number(&self, what: &str, max: usize) -> Result<usize> {
        let found = match self.text.parse() {
            Ok(number) if (1..=max).contains(&number) => return Ok(number),
            _ if self.text.is_empty() => "the end of the input".into(),
            _ => format!("'{}'", self.text.escape_debug()),
        };
        let expected = format!("{} from 1 to {}", what, max);
        Err(fault(self.place, &expected, &found))
    }
}
