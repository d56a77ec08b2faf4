//! Whether a case is legal by the statement, and its answer right.

use super::{Case, Paths};
use crate::problems::{FormatError, Problem, trimmed_lines};
use crate::text;
use itertools::Itertools;

/// Each fault of a case, as `file: line L, column C: what is wrong`. Line ends and trailing blanks
/// are none. The answer to an illegal input is not looked at.
pub fn faults(problem: &Problem, case: &Case, paths: &Paths) -> Vec<String> {
    let (path, faults) = match case.boards(problem) {
        Err(faults) => (&paths.input, faults),
        Ok(boards) => (
            &paths.answer,
            wrong_lines(&(problem.oracle)(&boards), &text::decode(&case.answer)),
        ),
    };
    faults
        .iter()
        .map(|fault| format!("{path}: {fault}"))
        .collect()
}

/// A note on an answer without a fault, whose blanks still make a judge reject a right solution.
pub fn strictness(problem: &Problem, case: &Case, paths: &Paths) -> Option<String> {
    let right = (problem.oracle)(&case.boards(problem).ok()?);
    problem.judges.iter().find_map(|judge| {
        let difference = judge.comparison.check(&case.answer, right.as_bytes())?;
        Some(format!(
            "{}: line {}: {} compares the whitespace here, so a right solution gets {}",
            paths.answer,
            difference.line,
            judge.name,
            difference.verdict.code()
        ))
    })
}

fn wrong_lines(right: &str, given: &str) -> Vec<FormatError> {
    let mut faults = Vec::new();
    for (line, pair) in (1..).zip(
        trimmed_lines(right)
            .into_iter()
            .zip_longest(trimmed_lines(given)),
    ) {
        let (right, given) = pair.left_and_right();
        if right == given {
            continue;
        }
        let pairs = right
            .unwrap_or_default()
            .chars()
            .zip(given.unwrap_or_default().chars());
        let same = pairs.take_while(|(right, given)| right == given).count();
        let shown = |text: Option<&str>| match text.map(|text| text.chars().nth(same)) {
            Some(Some(character)) => format!("{character:?}"),
            Some(None) => "the end of the line".to_owned(),
            None => "the end of the file".to_owned(),
        };
        let reason = format!(
            "the oracle has {}, and this answer {}",
            shown(right),
            shown(given)
        );
        faults.push(FormatError::new(line, same + 1, reason));
        if right.is_none() || given.is_none() {
            break;
        }
    }
    faults
}
