//! Takes tidy rows straight from the buffered bytes: a row to a line, with no blank between its
//! cells or exactly one. Whatever is left goes to the slow path, which also words every error.

use super::cursor::Cursor;
use crate::grid::Grid;

/// Bounds the work that a batch with a foreign character wastes.
const MAX_BATCH: usize = 128;

/// Copies up to `wanted` rows that follow a line end, and counts them.
pub fn copy_rows(grid: &mut Grid, cursor: &mut Cursor, wanted: usize) -> usize {
    let (bytes, old_length) = (cursor.next_lines(), grid.text().len());
    let (mut rows, mut used) = (0, 0);
    while rows < wanted.min(MAX_BATCH) {
        match copy_line(grid, &bytes[used..]) {
            Some(length) => used += length,
            None => break,
        }
        rows += 1;
    }
    // One long check of all the cells is much quicker than a short one for each row.
    if count_cells(&grid.text()[old_length..], grid.alphabet()) != rows * grid.columns() {
        grid.drop_rows(rows);
        return 0;
    }
    cursor.skip_lines(rows, used);
    rows
}

/// Copies the first line if it has the length of a tidy row, and gives that length.
fn copy_line(grid: &mut Grid, bytes: &[u8]) -> Option<usize> {
    let columns = grid.columns();
    let is_spaced = columns > 1 && bytes.get(1) == Some(&b' ');
    let width = if is_spaced { 2 * columns - 1 } else { columns };
    let row = bytes.get(..width)?;
    let ending = ending_length(&bytes[width..])?;
    if is_spaced {
        grid.push_row(&without_gaps(row)?);
    } else {
        grid.push_row(row);
    }
    Some(width + ending)
}

/// The length of the line end that `bytes` starts with, one trailing blank included.
fn ending_length(bytes: &[u8]) -> Option<usize> {
    let endings: [&[u8]; 4] = [b"\n", b"\r\n", b" \n", b" \r\n"];
    let ending = endings.iter().find(|ending| bytes.starts_with(ending))?;
    Some(ending.len())
}

/// Every other byte, if those between are blanks.
fn without_gaps(row: &[u8]) -> Option<Vec<u8>> {
    if row[1..].chunks_exact(2).all(|pair| pair[0] == b' ') {
        Some(row.chunks(2).map(|pair| pair[0]).collect())
    } else {
        None
    }
}

fn count_cells(text: &[u8], [first, second, alias]: [u8; 3]) -> usize {
    let is_cell = |&byte: &u8| u8::from(byte == first || byte == second || byte == alias);
    let count = |block: &[u8]| usize::from(block.iter().map(is_cell).sum::<u8>());
    // A block's count fits a byte, and the compiler adds many bytes at once.
    let blocks = text.chunks_exact(128);
    count(blocks.remainder()) + blocks.map(count).sum::<usize>()
}
