//! The oracle that the minesweeper problems share.

use crate::board::Board;
use itertools::iproduct;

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
