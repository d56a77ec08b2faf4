//! Shows one case: what went in, what came out, and why.

use super::difference;
use super::text::{escaped, indented, printable};
use crate::board::Board;
use crate::diagnosis::shrink::FailingInput;
use crate::diagnosis::{Diagnosis, Explanation};
use crate::run::solution::{Outcome, Solution};
use crate::verdict::Verdict;
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
pub enum Length {
    /// Whole if it is small, and otherwise only around the wrong place.
    Brief,
    Full,
}

/// A text is small if it has at most so many lines, of at most so many characters.
const SMALL: (usize, usize) = (24, 64);
/// Of any other, so many lines are shown.
const START: usize = 4;
const STDERR_LINES: usize = 10;
/// How far the picture of a large board reaches from the move.
const REACH: usize = 7;

/// The reason for the verdict, then the input and the outputs, which `place` may indent.
pub fn show(
    solution: &Solution,
    run: &FailingInput,
    length: Length,
    place: fn(&str) -> String,
) -> String {
    let FailingInput {
        boards,
        case,
        outcome,
        ..
    } = run;
    let mut detail = outcome.reason.iter().cloned().collect_vec();
    if let Some(difference) = &outcome.difference {
        detail.extend(difference::show(difference));
        if outcome.verdict == Verdict::WrongAnswer
            && difference.actual.is_some()
            && !boards.is_empty()
        {
            let surroundings = solution.terms.problem.surroundings;
            detail.extend(surroundings(boards, difference.line, difference.column()));
        }
    }

    let is_small = |text: &[u8]| {
        let mut lines = text.split_inclusive(|&byte| byte == b'\n');
        lines
            .by_ref()
            .take(SMALL.0)
            .all(|line| line.len() <= SMALL.1)
            && lines.next().is_none()
    };
    let is_whole = length == Length::Full || is_small(&case.input);
    let lines = |text: &[u8]| {
        if length == Length::Full || is_small(text) {
            usize::MAX
        } else {
            START
        }
    };
    let title = match &run.path {
        Some(path) => format!("input ({path})"),
        None => "shrunk input".to_owned(),
    };
    let mut text = section(&title, &case.input, lines(&case.input));
    text.extend(
        boards
            .iter()
            .filter_map(|board| picture(board, if is_whole { usize::MAX } else { REACH })),
    );
    if is_whole && run.fault.is_none() {
        text += &section("expected", &case.answer, lines(&case.answer));
        text += &section("actual", &outcome.output, lines(&outcome.output));
    }
    let stderr = solution
        .source
        .in_own_terms(&outcome.stderr, solution.program.folder.path());
    text += &match length {
        _ if stderr.is_empty() => String::new(),
        Length::Full => section("standard error", stderr.as_bytes(), usize::MAX),
        Length::Brief => format!(
            "standard error ends:\n{}",
            indented(printable(stderr.as_bytes()).tail(STDERR_LINES))
        ),
    };
    indented(detail) + &place(&text)
}

/// A heading, and the first lines of a text under it.
fn section(title: &str, text: &[u8], shown: usize) -> String {
    let mut lines = printable(text).take(shown).collect_vec();
    match text.split_inclusive(|&byte| byte == b'\n').count() - lines.len() {
        0 if lines.is_empty() => lines.push("(nothing)".to_owned()),
        0 => {}
        hidden => lines.push(format!("... ({hidden} more)")),
    }
    format!("{}:\n{}", escaped(title), indented(lines))
}

/// The part of a board that lies within `reach` of its move, if it has one.
fn picture(board: &Board, reach: usize) -> Option<String> {
    let (point, (rows, columns)) = (board.point?, board.size());
    let near = |middle: usize, side: usize| {
        middle.saturating_sub(reach)..side.min(middle.saturating_add(reach).saturating_add(1))
    };
    let symbol = |row: usize, column: usize| match board.cells[row][column] {
        _ if (row, column) == point => 'X',
        true => 'O',
        false => '.',
    };
    let line = |row: usize| {
        near(point.1, columns)
            .map(|column| symbol(row, column))
            .join(" ")
    };
    let title = match reach {
        usize::MAX => "board".to_owned(),
        _ => format!(
            "the {rows}x{columns} board around row {}, column {}",
            point.0 + 1,
            point.1 + 1
        ),
    };
    Some(format!(
        "{title} (O is a stone, X the move):\n{}",
        indented(near(point.0, rows).map(line))
    ))
}

pub fn diagnosis(diagnosis: &Diagnosis) -> String {
    let warnings = diagnosis
        .warnings
        .iter()
        .map(|warning| escaped(warning) + "\n");
    warnings.collect::<String>() + &explanations(&diagnosis.explanations)
}

pub fn explanations<'a>(all: impl IntoIterator<Item = &'a Explanation>) -> String {
    all.into_iter()
        .map(|explanation| escaped(&explanation.to_string()) + "\n")
        .collect()
}

/// The note on an input whose result changes between runs.
pub fn unsteady_note(outcome: &Outcome) -> &'static str {
    if outcome.verdict == Verdict::TimeLimitExceeded {
        "the result changes between runs of the same input; \
         it may be near the time limit, or use unset or out-of-bounds memory"
    } else {
        "the result changes between runs of the same input; \
         unset or out-of-bounds memory is the usual cause"
    }
}
