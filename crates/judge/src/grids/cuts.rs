//! A `proptest` value tree that shrinks boards by cutting them.
//!
//! The stock trees shrink a size by drawing new cells, which loses a failure that depends on a
//! pattern. This one drops boards, rows and columns and clears cells, and keeps the rest in place.

use crate::grids::board::Board;
use itertools::{Itertools, chain};
use proptest::strategy::ValueTree;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::iter;
use std::ops::Range;

/// What a cut removes: whole boards, or a part of the board with this index.
#[derive(Clone, Copy)]
enum Portion {
    Boards,
    Rows(usize),
    Columns(usize),
    /// Mines or stones, counted in reading order.
    Filled(usize),
}

type Cut = (Portion, Range<usize>);

pub struct BoardTree {
    failing: Vec<Board>,
    current: Vec<Board>,
    /// The index of the cut that made `current`.
    position: usize,
    tried: HashSet<Vec<Board>>,
}

impl BoardTree {
    pub fn new(boards: Vec<Board>) -> Self {
        Self {
            failing: boards.clone(),
            current: boards,
            position: 0,
            tried: HashSet::new(),
        }
    }

    /// Moves to the next untried cut, going round the list once.
    fn advance(&mut self) -> bool {
        let cuts = cuts(&self.failing);
        for index in (0..cuts.len()).map(|offset| (self.position + offset) % cuts.len()) {
            if let Some(smaller) = apply(&self.failing, cuts[index].clone())
                && self.tried.insert(smaller.clone())
            {
                self.current = smaller;
                self.position = index;
                return true;
            }
        }
        self.current = self.failing.clone();
        false
    }
}

impl ValueTree for BoardTree {
    type Value = Vec<Board>;

    fn current(&self) -> Vec<Board> {
        self.current.clone()
    }

    fn simplify(&mut self) -> bool {
        // A change of size is worth more of the same; clearing cells carries on where it was.
        let [now, before] =
            [&self.current, &self.failing].map(|boards| boards.iter().map(Board::size));
        if now.ne(before) {
            self.position = 0;
        }
        self.failing = self.current.clone();
        self.advance()
    }

    fn complicate(&mut self) -> bool {
        self.advance()
    }
}

/// Boards first, then rows and columns, then cells; within each, the largest cut first.
fn cuts(boards: &[Board]) -> Vec<Cut> {
    let of = |part: Portion, count: usize| ranges(count).map(move |range| (part, range));
    let mut sides = Vec::new();
    let mut cells = Vec::new();
    for (index, board) in boards.iter().enumerate() {
        sides.extend(of(Portion::Rows(index), board.size().0));
        sides.extend(of(Portion::Columns(index), board.size().1));
        cells.extend(of(Portion::Filled(index), board.filled()));
    }
    sides.sort_by_key(|(_, range)| Reverse(range.len()));
    chain!(of(Portion::Boards, boards.len()), sides, cells).collect()
}

/// All of `0..count`, all but one, then halves, quarters and so on. Where that makes too many
/// pieces to run a solution on, only those at the ends.
fn ranges(count: usize) -> impl Iterator<Item = Range<usize>> {
    const MAX_PIECES: usize = 64;
    let halves = iter::successors(Some(count / 2), |length| Some(length / 2));
    let lengths = [count, count.saturating_sub(1)].into_iter().chain(halves);
    let pieces = move |length: usize| {
        let is_many = count / length > MAX_PIECES;
        let inner = (0..count - length).step_by(length);
        let starts = chain(
            [count - length],
            inner.take(if is_many { 1 } else { count }),
        );
        starts.map(move |start| start..start + length)
    };
    let lengths = lengths.take_while(|&length| length > 0);
    lengths.flat_map(pieces).unique()
}

/// The input after a cut, if it is still legal.
fn apply(boards: &[Board], (part, range): Cut) -> Option<Vec<Board>> {
    let mut boards = boards.to_vec();
    let follow = |position: &mut usize| {
        let survives = !range.contains(position);
        if *position >= range.end {
            *position -= range.len();
        }
        survives
    };
    let move_survives = match part {
        Portion::Boards => {
            boards.drain(range);
            true
        }
        Portion::Rows(index) => {
            let Board { cells, point } = &mut boards[index];
            cells.drain(range.clone());
            point.as_mut().is_none_or(|(row, _)| follow(row))
        }
        Portion::Columns(index) => {
            let Board { cells, point } = &mut boards[index];
            for row in cells {
                row.drain(range.clone());
            }
            point.as_mut().is_none_or(|(_, column)| follow(column))
        }
        Portion::Filled(index) => {
            let cells = boards[index].cells.iter_mut().flatten();
            for cell in cells
                .filter(|is_filled| **is_filled)
                .take(range.end)
                .skip(range.start)
            {
                *cell = false;
            }
            true
        }
    };
    let has_cells = |board: &Board| board.cells.first().is_some_and(|row| !row.is_empty());
    (move_survives && !boards.is_empty() && boards.iter().all(has_cells)).then_some(boards)
}
