//! The grid and the count of mines, as a textbook has them.

/// `grid[row][column]` is a character of the input.
pub type Grid = Vec<Vec<u8>>;

const MINE: u8 = b'*';

fn mines_around(field: &Grid, row: usize, column: usize) -> u8 {
    let (top, left) = (row.saturating_sub(1), column.saturating_sub(1));
    let bottom = (row + 1).min(field.len() - 1);
    let right = (column + 1).min(field[row].len() - 1);
    let mut mines = 0;
    for near_row in &field[top..=bottom] {
        for &cell in &near_row[left..=right] {
            if cell == MINE {
                mines += 1;
            }
        }
    }
    mines
}

/// The field as text, with a number in place of each safe cell.
pub fn hints(field: &Grid) -> String {
    let mut text = String::new();
    for (row, cells) in field.iter().enumerate() {
        for (column, &cell) in cells.iter().enumerate() {
            match cell {
                MINE => text.push('*'),
                _ => text.push((b'0' + mines_around(field, row, column)) as char),
            }
        }
        text.push('\n');
    }
    text
}
