//! Shows one case: what went in, what came out, and why.

use super::difference;
use super::text::{escaped, indented, printable};
use crate::board::Board;
use crate::data::Case;
use crate::diagnosis::{Diagnosis, Fault};
use crate::problems::Problem;
use crate::run::solution::Outcome;
use crate::verdict::Verdict;
use itertools::Itertools;

/// How many lines of a text are shown.
#[derive(Clone, Copy)]
pub enum Length {
    Brief,
    /// A whole grid of the largest size.
    Long,
    Full,
}

impl Length {
    fn lines(self) -> usize {
        match self {
            Self::Brief => 8,
            Self::Long => 110,
            Self::Full => usize::MAX,
        }
    }
}

const STDERR_LINES: usize = 10;

/// The limit that was broken, the crash, or the first difference.
pub fn verdict_detail(outcome: &Outcome) -> String {
    let difference = outcome.difference.iter().flat_map(difference::show);
    indented(outcome.reason.iter().cloned().chain(difference))
}

/// A heading, and a text under it.
pub fn section(title: &str, text: &[u8], length: Length) -> String {
    let mut lines = printable(text).take(length.lines()).collect_vec();
    match text.split_inclusive(|&byte| byte == b'\n').count() - lines.len() {
        0 if lines.is_empty() => lines.push("(nothing)".to_owned()),
        0 => {}
        hidden => lines.push(format!("... ({hidden} more)")),
    }
    format!("{}:\n{}", escaped(title), indented(lines))
}

/// The input under this title, a picture of each board that has a move, and both outputs.
pub fn sides(
    title: &str,
    case: &Case,
    boards: &[Board],
    outcome: &Outcome,
    length: Length,
) -> String {
    let mut text = section(title, &case.input, length);
    for board in boards.iter().filter(|board| board.point.is_some()) {
        let picture = board.draw(" ", |row, column| match board.cells[row][column] {
            _ if board.point == Some((row, column)) => 'X',
            true => 'O',
            false => '.',
        });
        text += &section(
            "board (O is a stone, X the move)",
            picture.as_bytes(),
            length,
        );
    }
    text + &section("expected", &case.answer, length) + &section("actual", &outcome.output, length)
}

/// The end of standard error, the warnings and the causes.
pub fn diagnosis(diagnosis: &Diagnosis, length: Length) -> String {
    let stderr = diagnosis.stderr.as_bytes();
    let mut text = match length {
        _ if stderr.is_empty() => String::new(),
        Length::Full => section("standard error", stderr, length),
        _ => format!(
            "standard error ends:\n{}",
            indented(printable(stderr).tail(STDERR_LINES))
        ),
    };
    let causes = diagnosis.explanations.iter().map(ToString::to_string);
    for line in diagnosis.warnings.iter().cloned().chain(causes) {
        text += &format!("{}\n", escaped(&line));
    }
    text
}

pub fn fault(fault: &Fault) -> String {
    fault
        .explanation
        .to_string()
        .lines()
        .map(escaped)
        .join("\n")
        + "\n"
}

/// The note on an output whose only fault is an empty last line.
pub fn last_line_note(problem: &Problem, outcome: &Outcome) -> Option<String> {
    problem
        .empty_last_line
        .filter(|_| outcome.only_last_line_differs)
        .map(str::to_owned)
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
