//! Lays text out in columns and under headings.

use crate::base::text::escaped;
use crate::run::system;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

/// How many columns a text takes on the user's terminal.
pub fn width(text: &str) -> usize {
    if system::has_wide_symbols() {
        text.width_cjk()
    } else {
        text.width()
    }
}

/// The text, escaped, with blanks up to so many columns.
pub fn padded(text: &str, columns: usize) -> String {
    let text = escaped(text);
    let padding = " ".repeat(columns.saturating_sub(width(&text)));
    text + &padding
}

/// The width of a column of these names.
pub fn widest<'a>(names: impl Iterator<Item = &'a str>) -> usize {
    names.map(|name| width(&escaped(name))).max().unwrap_or(0)
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// The first row is the heading, and has every column.
pub fn table(rows: &[Vec<String>], align: impl Fn(usize) -> Align) -> String {
    let width_of = |at: usize| widest(rows.iter().filter_map(|row| Some(row.get(at)?.as_str())));
    let widths = (0..rows[0].len()).map(width_of).collect_vec();
    let cell = |(column, text): (usize, &String)| match align(column) {
        Align::Left => padded(text, widths[column]),
        Align::Right => " ".repeat(widths[column] - width(&escaped(text))) + &escaped(text),
    };
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(cell).join("  ");
        format!("{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}

/// A finished block of lines, moved under a heading.
pub fn nested(block: &str) -> String {
    indented(block.lines().map(str::to_owned))
}

/// Lines that stand under a heading.
pub fn indented(lines: impl IntoIterator<Item = String>) -> String {
    let indent = |line: String| match line.as_str() {
        "" => "\n".to_owned(),
        _ => format!("     {line}\n"),
    };
    lines.into_iter().map(indent).collect()
}
