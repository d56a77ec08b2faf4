//! What the minesweeper problems share.

use crate::grids::board::Board;
use itertools::{Itertools, chain, iproduct};

/// Looks at every neighbour of every safe cell.
pub fn hints(field: &Board, mine: char) -> String {
    field.draw("", |row, column| {
        let mines = iproduct!(-1..=1, -1..=1)
            .filter(|(down, right)| field.is_filled(row as isize + down, column as isize + right))
            .count();
        if field.cells[row][column] {
            mine
        } else {
            char::from(b'0' + mines as u8)
        }
    })
}

/// The cell at a row and a column from 1, in brackets, among its neighbours.
pub fn neighbourhood(
    field: &Board,
    (row, column): (usize, usize),
    safe: char,
    mine: char,
) -> Vec<String> {
    let (rows, columns) = field.size();
    if !(1..=rows).contains(&row) || !(1..=columns).contains(&column) {
        return Vec::new();
    }
    let near = |middle: usize, last: usize| (middle - 1).max(1)..=(middle + 1).min(last);
    let cell = |point: (usize, usize)| {
        let is_mine = field.cells[point.0 - 1][point.1 - 1];
        let symbol = if is_mine { mine } else { safe };
        if point == (row, column) {
            format!("[{symbol}]")
        } else {
            format!(" {symbol} ")
        }
    };
    let line = |row: usize| {
        let cells = near(column, columns)
            .map(|column| cell((row, column)))
            .join("");
        format!("    {}", cells.trim_end())
    };
    let heading = say!(
        "around row {row}, column {column} of the {rows}x{columns} field:",
        "雷区有 {rows} 行 {columns} 列，第 {row} 行第 {column} 列那一格的周围是："
    );
    chain([heading], near(row, rows).map(line)).collect()
}
