//! Shows text that came from outside.

use crate::run::system;
use crate::text;
use std::str::Utf8Chunk;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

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

/// The text with what could steer the terminal escaped.
pub fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        _ if c.is_control() && c != '\t' => c.escape_debug().to_string(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

/// Text in UTF-8 or Chinese in any encoding, with any other stray byte in hexadecimal.
pub fn readable(bytes: &[u8]) -> String {
    let decoded = text::decode(bytes);
    if str::from_utf8(bytes).is_err()
        && decoded
            .chars()
            .all(|c| c.is_ascii() || c.width() == Some(2))
    {
        return decoded;
    }
    let chunk = |chunk: Utf8Chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii());
    bytes.utf8_chunks().map(chunk).collect()
}

/// The lines of a text, escaped, and cut where they are long.
pub fn printable(text: &[u8]) -> impl DoubleEndedIterator<Item = String> {
    const WIDTH: usize = 200;
    text.split_inclusive(|&byte| byte == b'\n').map(|line| {
        let line = readable(&line[..line.len().min(8 * WIDTH)]);
        escaped(&text::cut(line.lines().next().unwrap_or_default(), WIDTH))
    })
}

/// A finished block of lines, moved under a heading.
pub fn nested(block: &str) -> String {
    indented(block.lines().map(str::to_owned))
}

/// Lines that stand under a heading.
pub fn indented(lines: impl IntoIterator<Item = String>) -> String {
    let indent = |line: String| {
        if line.is_empty() {
            "\n".to_owned()
        } else {
            format!("     {line}\n")
        }
    };
    lines.into_iter().map(indent).collect()
}
