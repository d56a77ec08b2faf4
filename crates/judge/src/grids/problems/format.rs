//! The form of a problem's input, and the check that a text has it.

use crate::base::text;
use crate::base::words::{Phrase, phrase};
use crate::grids::board::Board;
use std::fmt;

pub(crate) const LINE_END: Phrase = phrase("the end of the line", "行尾");
pub(crate) const FILE_END: Phrase = phrase("the end of the file", "文件结尾");

/// What the statement allows.
pub struct Format {
    /// A safe cell or an empty point.
    pub empty: char,
    /// A mine or a stone.
    pub filled: char,
    /// What stands between two cells of a row.
    pub gap: &'static str,
    /// The most rows, and the most columns.
    pub max_side: usize,
    /// Whether grids follow each other until `0 0`. Otherwise there is one.
    pub repeats: bool,
    /// Whether the statement lets the header give the columns first.
    pub either_way: bool,
}

/// Something that the statement does not allow, at a line and a column from 1.
#[derive(Debug, PartialEq)]
pub struct FormatError {
    line: usize,
    column: usize,
    reason: String,
}

impl FormatError {
    pub(crate) fn new(line: usize, column: usize, reason: String) -> Self {
        Self {
            line,
            column,
            reason,
        }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line;
        let column = self.column;
        let reason = &self.reason;
        formatter.write_str(&say!(
            "line {line}, column {column}: {reason}",
            "第 {line} 行第 {column} 列：{reason}"
        ))
    }
}

/// The lines of a text with any line ends, without their trailing blanks or empty last lines.
pub(crate) fn trimmed_lines(text: &str) -> Vec<&str> {
    const CTRL_Z: char = '\x1a';
    const TRAILING: [char; 4] = [' ', '\t', '\r', '\n'];
    let lines = text
        .trim_end_matches(|character| character == CTRL_Z || TRAILING.contains(&character))
        .lines();
    let lines = lines.flat_map(|line| line.trim_end_matches(TRAILING).split('\r'));
    lines.map(|line| line.trim_end_matches(TRAILING)).collect()
}

impl Format {
    /// The boards in a legal input. Otherwise the first fault of each row, up to one after which
    /// the rest cannot be placed.
    pub(super) fn parse(&self, text: &str, has_move: bool) -> Result<Vec<Board>, Vec<FormatError>> {
        let mut parser = Parser {
            format: self,
            lines: trimmed_lines(text),
            taken: 0,
            faults: Vec::new(),
        };
        match parser.boards(has_move) {
            Ok(boards) if parser.faults.is_empty() => return Ok(boards),
            Ok(_) => {}
            Err(last) => parser.faults.push(last),
        }
        Err(parser.faults)
    }
}

struct Parser<'a> {
    format: &'a Format,
    lines: Vec<&'a str>,
    /// How many lines were read, which is the number of the current one.
    taken: usize,
    faults: Vec<FormatError>,
}

impl<'a> Parser<'a> {
    fn boards(&mut self, has_move: bool) -> Result<Vec<Board>, FormatError> {
        let mut boards = Vec::new();
        loop {
            if !self.format.repeats {
                boards.push(self.board(&say!("a size", "行数和列数"), has_move)?);
                break;
            }
            if self.lines.get(self.taken) == Some(&"0 0") {
                self.taken += 1;
                break;
            }
            boards.push(self.board(&say!("a size or '0 0'", "行数和列数，或者 '0 0'"), has_move)?);
        }
        match self.line("") {
            Ok(line) => Err(self.fault(1, FILE_END.text(), &quoted(line))),
            Err(_) => Ok(boards),
        }
    }

    fn board(&mut self, expected: &str, has_move: bool) -> Result<Board, FormatError> {
        let side = (phrase("a side", "边长").text(), self.format.max_side);
        let (mut rows, mut columns) = self.pair(expected, side, side)?;
        let first_row = self.lines.get(self.taken).map(|row| row.chars().count());
        if self.format.either_way && first_row == Some(rows) {
            std::mem::swap(&mut rows, &mut columns);
        }
        let cells = (0..rows)
            .map(|_| self.row(columns))
            .collect::<Result<_, _>>()?;
        let board = Board { cells, point: None };
        if !has_move {
            return Ok(board);
        }
        let (row, column) = self.pair(
            &say!("the move", "落子的位置"),
            (phrase("a row", "行号").text(), rows),
            (phrase("a column", "列号").text(), columns),
        )?;
        if board.cells[row - 1][column - 1] {
            let expected = say!("an empty point", "一个空位");
            return Err(self.fault(1, &expected, &say!("a stone", "已有棋子的位置")));
        }
        Ok(board.with_move((row - 1, column - 1)))
    }

    fn row(&mut self, columns: usize) -> Result<Vec<bool>, FormatError> {
        let empty = self.format.empty;
        let filled = self.format.filled;
        let gap = self.format.gap;
        let line: Vec<char> = self.line(&say!("a row", "一行格子"))?.chars().collect();
        let step = 1 + gap.len();
        let width = columns * step - gap.len();
        let fits = |index: usize| match line.get(index) {
            None => index == width,
            Some(_) if index == width => false,
            Some(&cell) if index.is_multiple_of(step) => cell == empty || cell == filled,
            Some(&between) => gap.contains(between),
        };
        if let Some(index) = (0..=width).find(|&index| !fits(index)) {
            let expected = match index {
                _ if index == width => {
                    say!("the end of a row of {columns}", "行尾（每行 {columns} 格）")
                }
                _ if index >= line.len() => say!("{columns} cells", "{columns} 个格子"),
                _ if index.is_multiple_of(step) => {
                    say!("'{filled}' or '{empty}'", "'{filled}' 或 '{empty}'")
                }
                _ => say!("a blank", "空格"),
            };
            let found = line
                .get(index)
                .map_or(LINE_END.to_string(), |found| format!("{found:?}"));
            self.faults.push(self.fault(index + 1, &expected, &found));
        }
        Ok((0..columns)
            .map(|column| line.get(column * step) == Some(&filled))
            .collect())
    }

    /// A line of two numbers, each given by its name and its largest value.
    fn pair(
        &mut self,
        expected: &str,
        first: (&str, usize),
        second: (&str, usize),
    ) -> Result<(usize, usize), FormatError> {
        let line = self.line(expected)?;
        let Some((left, right)) = line.split_once(' ') else {
            return Err(self.fault(1, expected, &quoted(line)));
        };
        let number = |word: &str, column: usize, (name, max): (&str, usize)| match word.parse() {
            Ok(number) if (1..=max).contains(&number) && !word.starts_with(['+', '0']) => {
                Ok(number)
            }
            _ => {
                let expected = say!("{name} from 1 to {max}", "1 到 {max} 之间的{name}");
                Err(self.fault(column, &expected, &quoted(word)))
            }
        };
        let second_column = left.chars().count() + 2;
        Ok((
            number(left, 1, first)?,
            number(right, second_column, second)?,
        ))
    }

    fn line(&mut self, expected: &str) -> Result<&'a str, FormatError> {
        self.taken += 1;
        let line = self.lines.get(self.taken - 1).copied();
        line.ok_or_else(|| self.fault(1, expected, FILE_END.text()))
    }

    fn fault(&self, column: usize, expected: &str, found: &str) -> FormatError {
        let reason = say!(
            "expected {expected}, found {found}",
            "应该是 {expected}，实际是 {found}"
        );
        FormatError::new(self.taken, column, reason)
    }
}

fn quoted(text: &str) -> String {
    const SHOWN: usize = 24;
    format!("'{}'", text::cut(text, SHOWN).escape_debug())
}
