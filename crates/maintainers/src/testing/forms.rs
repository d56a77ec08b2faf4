//! Writes a clean input again in the ways that people save files.

use super::utf16;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

const BLANKS: &[&str] = &[" ", " ", " ", "  ", "\t", "\u{a0}", "\u{3000}"];
const LINE_ENDS: &[&str] = &["\n", "\n", "\n", "\r\n", "\r\n", "\r", "\r\r\n"];

/// Whether lines may be joined.
#[derive(Clone, Copy, PartialEq)]
pub enum Lines {
    /// Every line stays a line of its own.
    Kept,
    /// Several rows may share a line.
    Joined,
}

/// A mix of every form. Each choice is made from a small palette for the file, so some files are
/// regular enough for the fast path, and some nearly so.
pub fn saved_any_way(clean: &str, lines: Lines) -> impl Strategy<Value = Vec<u8>> + use<> {
    let palette = |options| vec(select(options), 1..=2);
    let padding = || vec(prop_oneof![2 => Just(""), 1 => select(BLANKS)], 1..=2);
    let chances = select(vec![0.0, 0.0, 0.3, 1.0]);
    let clean = clean.to_owned();
    let style = (
        palette(BLANKS),
        palette(LINE_ENDS),
        padding(),
        padding(),
        chances,
        any::<u64>(),
    );
    let text = style.prop_map(move |(blanks, line_ends, gaps, margins, joining, seed)| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut dice = rng.fork();
        let mut pick = |palette: &[&'static str]| palette[rng.usize(..palette.len())];
        let mut text = String::new();
        let mut starts_line = true;
        let mut after_header = false;
        for (line, is_row) in classify(&clean) {
            text += pick(&margins);
            for (index, character) in line.chars().enumerate() {
                match character {
                    ' ' if is_row => {}
                    ' ' => text += pick(&blanks),
                    _ if is_row && index > 0 => {
                        text += pick(&gaps);
                        text.push(character);
                    }
                    _ => text.push(character),
                }
            }
            text += pick(&margins);
            // More rows after a first row that starts its line can read as "columns first".
            let stands_alone = is_row && after_header && starts_line;
            starts_line = lines == Lines::Kept || stands_alone || dice.f64() >= joining;
            after_header = !is_row;
            text += pick(if starts_line { &line_ends } else { &blanks });
            if starts_line && dice.f64() < joining / 2.0 {
                text += pick(&line_ends);
            }
        }
        text
    });
    (text, any::<bool>(), prop::bool::weighted(0.2), 0..8).prop_map(
        |(text, trimmed, ctrl_z, encoding)| {
            let text = if trimmed { text.trim_end() } else { &text };
            let text = text.to_owned() + if ctrl_z { "\x1a" } else { "" };
            match encoding {
                0 => utf16(&text, u16::to_le_bytes),
                1 => utf16(&text, u16::to_be_bytes),
                2 => format!("\u{feff}{text}").into_bytes(),
                _ => text.into_bytes(),
            }
        },
    )
}

/// Each line, and whether it is a row of cells. Digits are cells only where a header says so.
fn classify(clean: &str) -> impl Iterator<Item = (&str, bool)> {
    let mut rows_and_move = 0;
    let has_moves = clean
        .lines()
        .nth(1)
        .is_some_and(|row| row.starts_with(['0', '1']));
    clean.lines().map(move |line| {
        if !has_moves {
            return (
                line,
                !line.starts_with(|first: char| first.is_ascii_digit()),
            );
        }
        let is_row = rows_and_move > 1;
        rows_and_move = match rows_and_move {
            0 => {
                line.split(' ')
                    .next()
                    .and_then(|rows| rows.parse::<usize>().ok())
                    .unwrap_or(0)
                    + 1
            }
            left => left - 1,
        };
        (line, is_row)
    })
}
