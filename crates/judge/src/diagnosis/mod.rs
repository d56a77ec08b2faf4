//! Looks for the cause of a failure, and for faults that pass by luck. No verdict depends on it.

mod causes;
mod checks;
mod cuts;
mod explanation;
mod sanitizers;
pub mod shrink;
mod warnings;

pub use checks::{Check, Examiner, Fault};
pub use explanation::{Explanation, Kind};

use crate::board::Board;
use crate::data::{Case, Paths};
use crate::interrupt;
use crate::run::solution::Outcome;
use crate::verdict::Verdict;
use anyhow::Result;

/// What can be said about one run, beyond its verdict.
#[derive(Default)]
pub struct Diagnosis {
    /// Empty if the input is not legal.
    pub boards: Vec<Board>,
    /// What in the input the first wrong character stands for.
    pub surroundings: Vec<String>,
    pub stderr: String,
    pub warnings: Vec<String>,
    pub explanations: Vec<Explanation>,
}

impl Examiner<'_> {
    /// Whether a case that failed is itself at fault, and in which file.
    pub fn blame_data(&self, case: &Case, paths: &Paths, outcome: &Outcome) -> Option<String> {
        if outcome.verdict == Verdict::Accepted {
            return None;
        }
        let problem = self.solution.terms.problem;
        let fault = match case.boards(problem) {
            Err(faults) => format!(
                "{} is not legal by the statement: {}",
                paths.input, faults[0]
            ),
            Ok(boards) => {
                let difference = self
                    .solution
                    .compare(&case.answer, (problem.oracle)(&boards).as_bytes())?;
                format!(
                    "{} is not the oracle's answer, from line {}, column {}",
                    paths.answer,
                    difference.line,
                    difference.column()
                )
            }
        };
        Some(format!("the data is at fault: {fault}"))
    }

    /// After an interrupt, only what takes no further run is said.
    pub fn diagnose(&self, case: &Case, outcome: &Outcome) -> Result<Diagnosis> {
        let solution = self.solution;
        let problem = solution.terms.problem;
        let mut diagnosis = Diagnosis {
            boards: case.boards(problem).unwrap_or_default(),
            stderr: solution
                .source
                .in_own_terms(&outcome.stderr, solution.program.folder.path()),
            ..Diagnosis::default()
        };
        let boards = &diagnosis.boards;
        if let Some(difference) = &outcome.difference
            && outcome.verdict == Verdict::WrongAnswer
            && difference.actual.is_some()
            && !boards.is_empty()
        {
            diagnosis.surroundings =
                (problem.surroundings)(boards, difference.line, difference.column());
        }
        if outcome.is_right_in_substance() || interrupt::has_come() {
            return Ok(diagnosis);
        }
        diagnosis.explanations = causes::certain(solution, case, boards, outcome)?;
        if matches!(
            outcome.verdict,
            Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::MemoryLimitExceeded
        ) {
            let fault = self.sanitize(case, outcome)?;
            diagnosis
                .explanations
                .extend(fault.map(|fault| fault.explanation));
        }
        diagnosis.warnings = self.warnings()?.to_vec();
        Ok(diagnosis)
    }
}

/// The reason for a CE that the compiler's words do not give.
pub fn compile_error_cause(complaint: &str) -> Option<String> {
    let is_misnamed = complaint.contains("should be declared in a file named");
    is_misnamed.then(|| causes::NOT_MAIN.to_owned())
}
