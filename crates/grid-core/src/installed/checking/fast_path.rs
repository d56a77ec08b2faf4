//! Takes tidy lines straight from the buffered bytes, after a line end: a size, or a row with no
//! blank between its cells or exactly one. The rest goes to the slow path, which words every error.

use super::cursor::Cursor;
use crate::grid::Grid;

/// Bounds the work that a batch with a foreign character wastes.
const MAX_BATCH: usize = 128;

/// Takes a line of two sides.
pub fn take_size(cursor: &mut Cursor) -> Option<(usize, usize)> {
    let bytes = cursor.next_lines();
    let (first, rest) = split_side(bytes)?;
    if rest.first() != Some(&b' ') {
        return None;
    }
    let (second, rest) = split_side(&rest[1..])?;
    let length = bytes.len() - rest.len() + ending_length(rest)?;
    cursor.skip_lines(1, length);
    Some((first, second))
}

/// A side of up to four digits, and what follows them.
fn split_side(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (mut side, mut digits) = (0, 0);
    while digits < 4 && bytes.get(digits)?.is_ascii_digit() {
        side = 10 * side + usize::from(bytes[digits] - b'0');
        digits += 1;
    }
    Some((side, &bytes[digits..])).filter(|_| side > 0)
}

/// The length of the next line, if it has nothing but cells.
pub fn next_row_length(grid: &Grid, cursor: &mut Cursor) -> Option<usize> {
    let (bytes, alphabet) = (cursor.next_lines(), grid.alphabet());
    let length = bytes.iter().position(|&byte| !is_cell(byte, alphabet))?;
    ending_length(&bytes[length..])?;
    Some(length).filter(|_| length > 0)
}

/// Copies up to `wanted` rows, and counts them.
pub fn copy_rows(grid: &mut Grid, cursor: &mut Cursor, wanted: usize) -> usize {
    let (bytes, old_length) = (cursor.next_lines(), grid.text().len());
    let (rows, used) = copy_lines(grid, bytes, wanted.min(MAX_BATCH)).unwrap_or((0, 0));
    // One long check of all the cells is much quicker than a short one for each row.
    if count_cells(&grid.text()[old_length..], grid.alphabet()) != rows * grid.columns() {
        grid.drop_rows(rows);
        return 0;
    }
    cursor.skip_lines(rows, used);
    rows
}

/// Copies the lines that are laid out like the first, if that has the length of a tidy row.
/// Gives how many there were, and how many bytes they took.
fn copy_lines(grid: &mut Grid, bytes: &[u8], wanted: usize) -> Option<(usize, usize)> {
    let columns = grid.columns();
    let is_spaced = columns > 1 && bytes.get(1) == Some(&b' ');
    let width = if is_spaced { 2 * columns - 1 } else { columns };
    let length = width + ending_length(bytes.get(width..)?)?;
    let mut rows = 0;
    for line in bytes.chunks_exact(length).take(wanted) {
        if ending_length(&line[width..]) != Some(length - width) {
            break;
        } else if !is_spaced {
            grid.push_row(&line[..width]);
        } else if copy_spaced(grid, &line[..=width]).is_none() {
            break;
        }
        rows += 1;
    }
    Some((rows, rows * length))
}

/// Copies every other byte, if those between are blanks. `line` has one byte after its last cell.
fn copy_spaced(grid: &mut Grid, line: &[u8]) -> Option<()> {
    let gaps = line[..line.len() - 2].chunks_exact(2);
    if gaps.fold(false, |is_wrong, pair| is_wrong | (pair[1] != b' ')) {
        return None;
    }
    grid.push_row(line.chunks_exact(2).map(|pair| &pair[0]));
    Some(())
}

/// The length of the line end that `bytes` starts with, one trailing blank included.
fn ending_length(bytes: &[u8]) -> Option<usize> {
    let endings: [&[u8]; 4] = [b"\n", b"\r\n", b" \n", b" \r\n"];
    let ending = endings.iter().find(|ending| bytes.starts_with(ending))?;
    Some(ending.len())
}

fn is_cell(byte: u8, [first, second, alias]: [u8; 3]) -> bool {
    (byte == first) | (byte == second) | (byte == alias)
}

fn count_cells(text: &[u8], alphabet: [u8; 3]) -> usize {
    let one_if_cell = |&byte: &u8| u8::from(is_cell(byte, alphabet));
    let count = |block: &[u8]| usize::from(block.iter().map(one_if_cell).sum::<u8>());
    // A block's count fits a byte, and the compiler adds many bytes at once.
    let blocks = text.chunks_exact(128);
    count(blocks.remainder()) + blocks.map(count).sum::<usize>()
}
