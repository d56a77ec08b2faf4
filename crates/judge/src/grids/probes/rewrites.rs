//! Finds out how a solution reads, by writing the input in other ways until it is right.

use super::{Draw, Lab, Trial};
use crate::base::bilingual::Bilingual;
use crate::base::words::{Phrase, in_turn, phrase, sentence};
use crate::diagnosis::with_sound_reading;
use crate::grids::board::Board;
use anyhow::Result;
use itertools::{Itertools, chain, iproduct};

const COLUMNS_FIRST: Phrase = phrase(
    "the statement also says that the columns come first, and a published solution reads them so; the real site may accept it",
    "题面里也有“先列后行”的说法，网上有题解就是这样读的，评测网站也可能算对。",
);

/// Each mistake, with what would have to follow the size and each row for it to do no harm.
#[rustfmt::skip]
const LINE_ENDS: [(Phrase, &str, &str); 4] = [
    (phrase("it takes each line end for a cell", "把每行末尾的换行符也当成格子读进来了"),
        "", ""),
    (phrase("it takes the line end after a row for a cell", "把一行格子后面的换行符也当成格子读进来了"),
        "\n", ""),
    (phrase("it takes the line end after the size for a row or a cell", "把行数和列数后面的换行符当成了一行或一格"),
        "", "\n"),
    (phrase("it skips two characters at the end of a line", "每行末尾跳过了两个字符，而换行符只有一个"),
        "\r\n", "\r\n"),
];

/// One board's input, in pieces.
struct Text {
    size: String,
    rows: Vec<String>,
    /// The move, with its line end.
    rest: String,
}

impl Text {
    fn joined(&self, after_size: &str, between: &str) -> String {
        let Self { size, rows, rest } = self;
        format!("{size}{after_size}{}\n{rest}", rows.join(between))
    }

    fn with_rows(mut self, edit: impl Fn(&String) -> String) -> String {
        self.rows = self.rows.iter().map(edit).collect();
        self.joined("\n", "\n")
    }
}

impl Lab<'_> {
    /// Reports `finding` if this edit of each board's text makes every wrong answer right.
    fn right_with(
        &mut self,
        seen: &[Trial],
        draw: Draw,
        finding: &Bilingual,
        edit: &dyn Fn(Text) -> String,
    ) -> Result<bool> {
        let input = self.input;
        let has_ending =
            input(&seen[0].boards).ends_with("\n0 0\n") && seen[0].boards[0].point.is_none();
        let ending = if has_ending { "0 0\n" } else { "" };
        let pieces = |board: &Board| {
            let text = input(std::slice::from_ref(board));
            let text = text.strip_suffix(ending).unwrap_or(&text);
            let mut lines = text.lines().map(String::from);
            Text {
                size: lines.next().unwrap_or_default(),
                rows: lines.by_ref().take(board.size().0).collect(),
                rest: lines.map(|line| line + "\n").collect(),
            }
        };
        let write = |boards: &[Board]| boards.iter().map(pieces).map(edit).join("") + ending;
        self.right_once(seen, draw, finding, &write)
    }

    /// Whether some other way to write the input explains every wrong answer.
    pub fn misreads(&mut self, seen: &[Trial], draw: Draw, is_order_open: bool) -> Result<bool> {
        let swapped = |mut text: Text| {
            text.size = text.size.rsplit(' ').join(" ");
            text.joined("\n", "\n")
        };
        let text = both!(
            "it takes the first number for the columns, and the second for the rows",
            "行数和列数弄反了：第一个数是行数，第二个数才是列数。"
        );
        if self.right_with(seen, draw, &text, &swapped)? {
            if is_order_open {
                self.add_note(COLUMNS_FIRST);
            }
            return Ok(true);
        }
        for (mistake, after_size, between) in LINE_ENDS {
            let text = with_sound_reading(mistake, self.sound_reading);
            if self.right_with(seen, draw, &text, &|text| text.joined(after_size, between))? {
                return Ok(true);
            }
        }
        self.misreads_cells(seen, draw)
    }

    fn misreads_cells(&mut self, seen: &[Trial], draw: Draw) -> Result<bool> {
        if seen[0].boards[0].point.is_some() {
            let packed = |text: Text| text.with_rows(|row| row.replace(' ', ""));
            let text = both!(
                "it does not expect the blanks between the cells",
                "读棋盘时没有考虑到数字之间有空格。"
            );
            return Ok(
                self.right_with(seen, draw, &text, &packed)? || self.misplaces_move(seen, draw)?
            );
        }
        let spaced = |text: Text| text.with_rows(|row| row.chars().join(" "));
        let text = both!(
            "it expects blanks between the cells",
            "程序以为格子之间有空格，其实它们是连在一起的。"
        );
        if self.right_with(seen, draw, &text, &spaced)? {
            return Ok(true);
        }
        for safe in [".", "?", "^"] {
            let text = both!(
                "it expects `{safe}` for a safe cell",
                "程序以为非雷格是 `{safe}`，这道题用的不是这个符号。"
            );
            let renamed = |text: Text| text.with_rows(|row| row.replace(|cell| cell != '*', safe));
            if self.right_with(seen, draw, &text, &renamed)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn misplaces_move(&mut self, seen: &[Trial], draw: Draw) -> Result<bool> {
        let input = self.input;
        let mut attempt = |text: &Bilingual, edit: &dyn Fn(isize, isize) -> (isize, isize)| {
            let write = |boards: &[Board]| {
                let (row, column) = boards[0].point.unwrap_or_default();
                let (row, column) = edit(row as isize + 1, column as isize + 1);
                let board = input(boards).lines().dropping_back(1).join("\n");
                format!("{board}\n{row} {column}\n")
            };
            self.right_once(seen, draw, text, &write)
        };
        let text = both!(
            "it reads the move as column, then row",
            "落子的行和列读反了：先给的是行，后给的是列。"
        );
        if attempt(&text, &|row, column| (column, row))? {
            return Ok(true);
        }
        for (down, right) in iproduct!([1, 0, -1], [1, 0, -1]).filter(|&shift| shift != (0, 0)) {
            let text = Bilingual::of(|| describe_shift(down, right));
            if attempt(&text, &|row, column| (row - down, column - right))? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn describe_shift(down: isize, right: isize) -> String {
    if (down, right) == (1, 1) {
        return say!(
            "it counts the move's row and column from 0, not from 1",
            "落子的行号和列号是从 1 开始的，程序却当成了从 0 开始。"
        );
    }
    let vertical = match down {
        0 => None,
        1 => Some(phrase("one row too low", "偏下了一行")),
        _ => Some(phrase("one row too high", "偏上了一行")),
    };
    let horizontal = match right {
        0 => None,
        1 => Some(phrase("one column too far right", "偏右了一列")),
        _ => Some(phrase("one column too far left", "偏左了一列")),
    };
    let shift = |shift: Phrase| say!("it puts the move {shift}", "落子的位置{shift}");
    sentence(in_turn(chain(vertical, horizontal).map(shift)))
}
