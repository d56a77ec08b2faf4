//! Whether a case is legal by the statement, and its answer right.

use super::{Case, Paths};
use crate::problems::{Fault, Problem, trimmed_lines};
use itertools::Itertools;

/// Each fault of a case, as `file: line L, column C: what is wrong`. Line ends and trailing blanks
/// are none. The answer to an illegal input is not looked at.
pub fn faults(problem: &Problem, case: &Case, paths: &Paths) -> Vec<String> {
    let (path, faults) = match case.boards(problem) {
        Err(faults) => (&paths.input, faults),
        Ok(boards) => (
            &paths.answer,
            wrong_lines(
                &(problem.oracle)(&boards),
                &String::from_utf8_lossy(&case.answer),
            ),
        ),
    };
    faults
        .iter()
        .map(|fault| format!("{path}: {fault}"))
        .collect()
}

fn wrong_lines(right: &str, given: &str) -> Vec<Fault> {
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
        faults.push(Fault::new(line, same + 1, reason));
        if right.is_none() || given.is_none() {
            break;
        }
    }
    faults
}
