//! A grid as the generators and the oracles see it.

use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use std::fmt;

/// One step along each axis, as (down, right).
pub(crate) const AXES: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// An edge of a board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    /// How many rows or columns a point lies within this side. Beyond it, less than 0.
    pub fn distance(self, (rows, columns): (usize, usize), (row, column): (isize, isize)) -> isize {
        match self {
            Self::Top => row,
            Self::Bottom => rows as isize - 1 - row,
            Self::Left => column,
            Self::Right => columns as isize - 1 - column,
        }
    }

    pub fn opposite(self) -> Self {
        [Self::Bottom, Self::Top, Self::Right, Self::Left][self as usize]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Top => say!("first row", "第一行"),
            Self::Bottom => say!("last row", "最后一行"),
            Self::Left => say!("first column", "第一列"),
            Self::Right => say!("last column", "最后一列"),
        })
    }
}

/// A minefield or a gomoku board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// The rows; `true` is a mine or a stone.
    pub cells: Vec<Vec<bool>>,
    /// The row and column of the move, from 0, where the problem has one.
    pub point: Option<(usize, usize)>,
}

impl Board {
    /// A board with no move, whose cells come from `filled(row, column)`.
    pub fn new(rows: usize, columns: usize, mut filled: impl FnMut(usize, usize) -> bool) -> Self {
        let cells = (0..rows).map(|row| (0..columns).map(|column| filled(row, column)).collect());
        Self {
            cells: cells.collect(),
            point: None,
        }
    }

    /// The same board with a move, at a point that is made empty.
    pub fn with_move(mut self, (row, column): (usize, usize)) -> Self {
        self.cells[row][column] = false;
        self.point = Some((row, column));
        self
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.cells.len(), self.cells[0].len())
    }

    pub(crate) fn area(&self) -> usize {
        self.cells.len() * self.cells[0].len()
    }

    /// How many mines or stones it has.
    pub(crate) fn filled(&self) -> usize {
        self.cells.iter().flatten().filter(|&&cell| cell).count()
    }

    /// Every cell, in reading order.
    pub(crate) fn points(&self) -> impl Iterator<Item = (isize, isize)> + use<> {
        iproduct!(0..self.size().0 as isize, 0..self.size().1 as isize)
    }

    /// With its columns as rows, and no move.
    pub(crate) fn transposed(&self) -> Self {
        Self::new(self.size().1, self.size().0, |row, column| {
            self.cells[column][row]
        })
    }

    pub(crate) fn has_filled_on(&self, side: Side) -> bool {
        self.points()
            .any(|point| side.distance(self.size(), point) == 0 && self.is_filled(point.0, point.1))
    }

    /// Whether there is a mine or stone here. Outside the board there is none.
    pub fn is_filled(&self, row: isize, column: isize) -> bool {
        let cells = self.cells.get(row.cast_unsigned());
        cells.and_then(|cells| cells.get(column.cast_unsigned())) == Some(&true)
    }

    /// A line for each row, with `gap` between its cells.
    pub fn draw(&self, gap: &str, symbol: impl Fn(usize, usize) -> char) -> String {
        let (rows, columns) = self.size();
        (0..rows)
            .map(|row| (0..columns).map(|column| symbol(row, column)).join(gap) + "\n")
            .collect()
    }

    /// The board as every statement here gives it: the size, the rows, and any move.
    pub fn input(&self, gap: &str, empty: char, filled: char) -> String {
        let (rows, columns) = self.size();
        let symbol = |is_filled: bool| if is_filled { filled } else { empty };
        let cells = self.draw(gap, |row, column| symbol(self.cells[row][column]));
        match self.point {
            Some((row, column)) => format!("{rows} {columns}\n{cells}{} {}\n", row + 1, column + 1),
            None => format!("{rows} {columns}\n{cells}"),
        }
    }
}

/// Sizes up to `max` a side: mostly small, and often at the limit in one side or both.
pub(crate) fn sizes(max: usize) -> impl Strategy<Value = (usize, usize)> {
    let side = || prop_oneof![8 => 1..=6_usize, 3 => 7..=20_usize, 1 => 21..=max, 1 => Just(max)];
    prop_oneof![12 => (side(), side()), 1 => Just((max, max))]
}

/// Random boards of one size, from empty to full. Only dense ones reach the high counts.
pub(crate) fn noise((rows, columns): (usize, usize)) -> impl Strategy<Value = Board> {
    select(vec![0.0, 0.1, 0.3, 0.3, 0.5, 0.5, 0.7, 0.85, 0.9, 1.0])
        .prop_flat_map(move |density| vec(vec(prop::bool::weighted(density), columns), rows))
        .prop_map(|cells| Board { cells, point: None })
}
