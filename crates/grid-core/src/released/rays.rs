//! Looks at one point of a grid, or along a line from it.
//!
//! The grid has a border one cell wide: rows 0 and `rows + 1`, columns 0 and `columns + 1`.
//! A cell that was written the other way is given as the second kind.

use crate::grid::Grid;
use std::iter;

/// A row and a column, from 1.
pub type Point = (usize, usize);

/// A move, as rows down and columns right.
pub type Step = (isize, isize);

/// What [`cell_at`] gives on the border.
pub const BORDER: u8 = b'\n';

/// The cell at a point, or [`BORDER`].
///
/// # Panics
///
/// If the point lies beyond the border. [`Grid::get`] takes any point.
pub fn cell_at(grid: &Grid, point: Point) -> u8 {
    assert_within_border(grid, point);
    kind_at(grid, point.0 as isize, point.1 as isize).unwrap_or(BORDER)
}

/// The cells that follow a point, step by step, until a step leaves the grid.
///
/// # Panics
///
/// If the point lies beyond the border, or the step is `(0, 0)`.
pub fn ray(grid: &Grid, start: Point, (down, right): Step) -> impl Iterator<Item = u8> + '_ {
    assert_within_border(grid, start);
    assert!(down != 0 || right != 0, "a ray's step cannot be (0, 0)");
    let (mut row, mut column) = (start.0 as isize, start.1 as isize);
    let next_cell = move || {
        row = row.checked_add(down)?;
        column = column.checked_add(right)?;
        kind_at(grid, row, column)
    };
    iter::from_fn(next_cell).fuse()
}

fn kind_at(grid: &Grid, row: isize, column: isize) -> Option<u8> {
    let [first, second, _] = grid.alphabet();
    let cell = grid.get(row, column)?;
    Some(if cell == first { first } else { second })
}

fn assert_within_border(grid: &Grid, (row, column): Point) {
    let (rows, columns) = (grid.rows(), grid.columns());
    assert!(
        row <= rows + 1 && column <= columns + 1,
        "({}, {}) lies beyond a grid of {} by {}",
        row,
        column,
        rows,
        columns
    );
}
