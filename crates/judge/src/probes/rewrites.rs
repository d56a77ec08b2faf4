//! Finds out how a solution reads, by writing the input in other ways until it is right.

use super::{Draw, Lab, Trial};
use crate::board::Board;
use anyhow::Result;
use itertools::{Itertools, iproduct};

const COLUMNS_FIRST: &str = "the statement also says that the columns come first, and a published \
                             solution reads them so; the real site may accept it";

/// One board's input, in pieces.
struct Text {
    size: String,
    rows: Vec<String>,
    /// The move, with its line end.
    rest: String,
}

impl Lab<'_> {
    /// Whether some other way to write the input explains every wrong answer.
    pub fn misreads(&mut self, seen: &[Trial], draw: Draw, is_order_open: bool) -> Result<bool> {
        let input = self.input;
        let ending =
            input(&seen[0].boards).ends_with("\n0 0\n") && seen[0].boards[0].point.is_none();
        let ending = if ending { "0 0\n" } else { "" };
        let pieces = |board: &Board| {
            let text = input(std::slice::from_ref(board));
            let mut lines = text
                .strip_suffix(ending)
                .unwrap_or(&text)
                .lines()
                .map(String::from);
            Text {
                size: lines.next().unwrap_or_default(),
                rows: lines.by_ref().take(board.size().0).collect(),
                rest: lines.map(|line| line + "\n").collect(),
            }
        };
        let attempt = |lab: &mut Self, text: &str, change: &str, edit: &dyn Fn(Text) -> String| {
            let write = |boards: &[Board]| boards.iter().map(pieces).map(edit).join("") + ending;
            lab.right_once(seen, draw, text, change, &write)
        };
        let joined = |text: &Text, after_size: &str, between: &str| {
            format!(
                "{}{after_size}{}\n{}",
                text.size,
                text.rows.join(between),
                text.rest
            )
        };

        let swapped = |mut text: Text| {
            text.size = text.size.rsplit(' ').join(" ");
            joined(&text, "\n", "\n")
        };
        let text = "it takes the first number for the columns, and the second for the rows";
        if attempt(self, text, "the two are swapped", &swapped)? {
            let last = self.patterns.len() - 1;
            self.patterns[last].note = is_order_open.then_some(COLUMNS_FIRST);
            return Ok(true);
        }
        for (text, change, after_size, between) in [
            (
                "it takes each line end for a cell",
                "the line ends are taken out",
                "",
                "",
            ),
            (
                "it takes the line end after a row for a cell",
                "those are taken out",
                "\n",
                "",
            ),
            (
                "it takes the line end after the size for a row or a cell",
                "that is taken out",
                "",
                "\n",
            ),
            (
                "it skips two characters at the end of a line",
                "the lines end in CRLF",
                "\r\n",
                "\r\n",
            ),
        ] {
            if attempt(self, text, change, &|text| {
                joined(&text, after_size, between)
            })? {
                return Ok(true);
            }
        }
        let with_rows = |mut text: Text, edit: &dyn Fn(&String) -> String| {
            text.rows = text.rows.iter().map(edit).collect();
            joined(&text, "\n", "\n")
        };
        if seen[0].boards[0].point.is_some() {
            let packed = |text: Text| with_rows(text, &|row| row.replace(' ', ""));
            let text = "it does not expect the blanks between the cells";
            return Ok(attempt(self, text, "they are taken out", &packed)?
                || self.misplaces_move(seen, draw)?);
        }
        let spaced = |text: Text| with_rows(text, &|row| row.chars().join(" "));
        if attempt(
            self,
            "it expects blanks between the cells",
            "they are put in",
            &spaced,
        )? {
            return Ok(true);
        }
        for safe in [".", "?", "^"] {
            let text = format!("it expects `{safe}` for a safe cell");
            let renamed =
                |text: Text| with_rows(text, &|row| row.replace(|cell| cell != '*', safe));
            if attempt(self, &text, "they are written so", &renamed)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn misplaces_move(&mut self, seen: &[Trial], draw: Draw) -> Result<bool> {
        let input = self.input;
        let mut attempt =
            |text: &str, change: &str, edit: &dyn Fn(isize, isize) -> (isize, isize)| {
                let write = |boards: &[Board]| {
                    let (row, column) = boards[0].point.unwrap_or_default();
                    let (row, column) = edit(row as isize + 1, column as isize + 1);
                    format!(
                        "{}\n{row} {column}\n",
                        input(boards).lines().dropping_back(1).join("\n")
                    )
                };
                self.right_once(seen, draw, text, change, &write)
            };
        let text = "it reads the move as column, then row";
        if attempt(
            text,
            "the move's two numbers are swapped",
            &|row, column| (column, row),
        )? {
            return Ok(true);
        }
        for (down, right) in iproduct!([1, 0, -1], [1, 0, -1]).filter(|&shift| shift != (0, 0)) {
            let rows = ["one row too high", "", "one row too low"][(down + 1) as usize];
            let columns =
                ["one column too far left", "", "one column too far right"][(right + 1) as usize];
            let text = match (down, right) {
                (1, 1) => "it counts the move's row and column from 0, not from 1".to_owned(),
                _ => format!(
                    "it puts the move {}",
                    [rows, columns]
                        .iter()
                        .filter(|part| !part.is_empty())
                        .join(" and ")
                ),
            };
            if attempt(&text, "the move is written that way", &|row, column| {
                (row - down, column - right)
            })? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
