//! Turns characters into symbols that know their place, and lets a reader look ahead.
//!
//! Nothing is read before it is asked for, so an answer never waits for the line after its input.

use super::decoder::{Decoder, NOT_UNICODE};
use super::error::{Place, fault};
use std::collections::VecDeque;
use std::io::{Error, Read, Result};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// What a reader needs to tell apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Symbol {
    Text(char),
    /// A run of blanks of any kind.
    Blank,
    /// A line end of any kind, with the empty lines and blanks after it.
    LineEnd,
    InputEnd,
}

pub struct Cursor<'a> {
    decoder: Decoder<'a>,
    /// The symbols that were looked at and not yet passed.
    ahead: VecDeque<(Symbol, Place)>,
    /// The symbol that was decoded last, if there was one.
    last: Option<Symbol>,
    /// The place of the character that the decoder gives next.
    line: u64,
    column: u64,
    /// How many carriage returns stand right before that character.
    returns: u64,
}

impl<'a> Cursor<'a> {
    pub fn new(input: &'a mut dyn Read) -> Result<Self> {
        Ok(Cursor {
            decoder: Decoder::new(input)?,
            ahead: VecDeque::new(),
            last: None,
            line: 1,
            column: 1,
            returns: 0,
        })
    }

    /// The next symbol.
    #[inline]
    pub fn peek(&mut self) -> Result<Symbol> {
        match self.ahead.front() {
            Some(&(symbol, _)) => Ok(symbol),
            None => self.peek_at(0),
        }
    }

    /// The symbol that comes `offset` symbols after the next.
    pub fn peek_at(&mut self, offset: usize) -> Result<Symbol> {
        while self.ahead.len() <= offset {
            self.decode_symbol()?;
        }
        Ok(self.ahead[offset].0)
    }

    /// Where the next symbol starts.
    pub fn place(&mut self) -> Result<Place> {
        self.peek()?;
        Ok(self.ahead[0].1)
    }

    /// Moves past the symbol that `peek` gave.
    pub fn advance(&mut self) {
        self.ahead.pop_front();
    }

    /// Moves past the next symbol if it is this one, and tells whether it was.
    pub fn pass(&mut self, symbol: Symbol) -> Result<bool> {
        let is_next = self.peek()? == symbol;
        if is_next {
            self.advance();
        }
        Ok(is_next)
    }

    /// The error for finding the next symbol in place of what was expected.
    pub fn unexpected(&mut self, expected: &str) -> Result<Error> {
        let found = match self.peek()? {
            Symbol::Text(NOT_UNICODE) => "bytes that are not Unicode".into(),
            Symbol::Text(character) => format!("{:?}", character),
            Symbol::Blank => "a blank".into(),
            Symbol::LineEnd => "the end of the line".into(),
            Symbol::InputEnd => "the end of the input".into(),
        };
        Ok(fault(self.place()?, expected, &found))
    }

    /// After `peek` gave a line end, the buffered bytes of the lines that follow it.
    /// There are none if something further on was looked at.
    pub fn next_lines(&mut self) -> &[u8] {
        if self.ahead.len() > 1 {
            return &[];
        }
        if self.returns > 0 && self.decoder.buffered().starts_with(b"\n") {
            self.decoder.skip(1);
            self.move_past('\n');
        }
        self.decoder.buffered()
    }

    /// Moves past whole lines of `next_lines`, to be at a line end again.
    pub fn skip_lines(&mut self, lines: usize, bytes: usize) {
        if lines > 0 {
            self.decoder.skip(bytes);
            self.line += lines as u64;
            self.returns = 0;
        }
    }

    /// Decodes one character, which either starts a symbol or belongs to the last one.
    fn decode_symbol(&mut self) -> Result<()> {
        let place = (self.line, self.column);
        // A terminal would wait for more input if it were asked again after the end.
        let next = match self.last {
            Some(Symbol::InputEnd) => None,
            _ => self.decoder.next_char()?,
        };
        let symbol = match next {
            None => Symbol::InputEnd,
            Some(BYTE_ORDER_MARK) if self.last.is_none() => {
                self.last = Some(Symbol::Blank);
                return Ok(());
            }
            Some(character) => {
                self.move_past(character);
                classify(character)
            }
        };
        match (self.last, symbol) {
            (Some(Symbol::Blank), Symbol::Blank)
            | (Some(Symbol::LineEnd), Symbol::Blank)
            | (Some(Symbol::LineEnd), Symbol::LineEnd) => {}
            _ => {
                self.last = Some(symbol);
                self.ahead.push_back((symbol, place));
            }
        }
        Ok(())
    }

    fn move_past(&mut self, character: char) {
        if character == '\r' || character == '\n' {
            self.line += 1;
            self.column = 1;
        } else {
            self.column += 1;
        }
        // CR LF and CR CR LF are one line end, so those returns did not end lines after all.
        if character == '\n' {
            self.line -= self.returns;
        }
        if character == '\r' {
            self.returns += 1;
        } else {
            self.returns = 0;
        }
    }
}

fn classify(character: char) -> Symbol {
    match character {
        '\r' | '\n' => Symbol::LineEnd,
        '\t' => Symbol::Blank,
        _ if character.is_whitespace() && !character.is_control() => Symbol::Blank,
        _ => Symbol::Text(character),
    }
}
