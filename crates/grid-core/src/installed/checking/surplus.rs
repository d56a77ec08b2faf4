//! Where cells are digits, a surplus row or cell could pass for the point that follows the grid.
//!
//! A point may share its line with the last row or the next header, or be split over two lines.
//! So the rule is narrow. A line that is just a point is never looked past: its answer is due.

use super::cursor::{Cursor, Symbol};
use super::error::fault;
use super::rows::{as_cell, is_line_of};
use super::scanner::Scanner;
use crate::grid::Grid;
use std::io::Result;

/// How many symbols of a line are enough to tell a point from cells.
const GLANCE: usize = 32;

/// Call this between a grid and its point. If the rest of the line is all cells and not just a
/// point, it is refused when it makes one more row, or when the next line is the real point.
pub fn refuse(grid: &Grid, input: &mut Scanner) -> Result<()> {
    let cursor = input.cursor();
    cursor.pass(Symbol::Blank)?;
    let starts_line = cursor.pass(Symbol::LineEnd)?;
    let (words, end) = peek_line(cursor, 0)?;
    let is_cell = |character: char| as_cell(grid, Symbol::Text(character)).is_some();
    if words.is_empty() || words.len() == 2 || !words.concat().chars().all(is_cell) {
        return Ok(());
    }

    let is_row = is_line_of(grid.columns(), grid, cursor, 0)?;
    let next_words = match end {
        Some(end) => peek_line(cursor, end + 1)?.0,
        None => Vec::new(),
    };
    let is_number = |word: &String| word.parse::<usize>().is_ok();
    let point_follows = next_words.len() == 2 && next_words.iter().all(is_number);
    let is_surplus = match words.as_slice() {
        // This may be half a point, unless it has a leading zero.
        [word] => point_follows || is_row && word.starts_with('0'),
        // This may be a point and the closing zeros.
        [_, _, third, fourth] if third == "0" && fourth == "0" => {
            point_follows || is_row && !next_words.is_empty()
        }
        // This may be a point and the next board.
        _ if words.len() > 3 && words[2] != "0" => is_row,
        _ => point_follows || is_row,
    };
    if !is_surplus {
        return Ok(());
    }
    let found = if starts_line {
        "a surplus row"
    } else {
        "surplus cells"
    };
    Err(fault(cursor.place()?, "the move", found))
}

/// The first words of the line that starts so many symbols ahead, and the offset of its end if
/// that is near.
fn peek_line(cursor: &mut Cursor, start: usize) -> Result<(Vec<String>, Option<usize>)> {
    let (mut text, mut end) = (String::new(), None);
    for offset in start..start + GLANCE {
        match cursor.peek_at(offset)? {
            Symbol::Text(character) => text.push(character),
            Symbol::Blank => text.push(' '),
            Symbol::LineEnd | Symbol::InputEnd => {
                end = Some(offset);
                break;
            }
        }
    }
    Ok((text.split_whitespace().map(String::from).collect(), end))
}
