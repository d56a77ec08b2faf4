//! From a failure to its explanation, and faults that pass by luck. No verdict depends on it.

mod bounds;
mod causes;
mod checks;
mod cuts;
mod explanation;
mod failures;
pub mod habits;
mod patterns;
mod sanitizers;
pub mod shrink;
mod unset;
mod warnings;

pub use checks::{Check, Examiner, Fault};
pub use explanation::{Explanation, Kind};
pub use failures::Failures;

use crate::data::{Case, Paths};
use crate::interrupt;
use crate::run::solution::Outcome;
use crate::verdict::Verdict;
use anyhow::Result;
use itertools::Itertools;
use shrink::FailingInput;
use std::thread;

/// What can be said about a solution, beyond its verdicts.
#[derive(Default)]
pub struct Diagnosis {
    pub explanations: Vec<Explanation>,
    pub warnings: Vec<String>,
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
                let right = (problem.oracle)(&boards);
                let difference = self.solution.compare(&case.answer, right.as_bytes())?;
                let (line, column) = (difference.line, difference.column());
                format!(
                    "{} is not the oracle's answer, from line {line}, column {column}",
                    paths.answer
                )
            }
        };
        Some(format!("the data is at fault: {fault}"))
    }

    /// Does `work` while the builds that `diagnose` will need for these failures are made.
    pub fn while_building<T>(&self, failures: &[FailingInput], work: impl FnOnce() -> T) -> T {
        thread::scope(|scope| {
            if failures.iter().any(|failure| !failure.was_stopped()) {
                scope.spawn(|| self.prepare());
            }
            work()
        })
    }

    /// Explains each mistake once. After an interrupt nothing is said.
    pub fn diagnose(&self, failures: &[FailingInput]) -> Result<Diagnosis> {
        if interrupt::has_come() {
            return Ok(Diagnosis::default());
        }
        let solution = self.solution;
        let mut found = habits::when_run(solution, failures)?;
        if failures.is_empty() {
            return Ok(Diagnosis {
                explanations: found,
                warnings: Vec::new(),
            });
        }
        let has_cause = found.iter().any(|habit| habit.kind == Kind::Cause);
        let real = failures.iter().filter(|failure| !failure.is_minor());
        for failure in real.clone().unique_by(|failure| failure.outcome.verdict) {
            found.extend(causes::of_output(solution, failure));
            // A habit says the same, and also what to change.
            if !has_cause {
                found.extend(causes::of_setting(solution, failure)?);
            }
        }
        // There is nothing to measure in a solution that, for a known cause, prints nothing.
        let is_silent = found.iter().any(|told| told.kind == Kind::Cause)
            && real
                .clone()
                .all(|failure| failure.outcome.output.is_empty() && failure.outcome.ended_normally);
        if !is_silent
            && real
                .clone()
                .any(|failure| !failure.boards.is_empty() && !failure.was_stopped())
        {
            found.extend(patterns::find(solution)?);
        }
        let mut warnings = self.warnings()?.to_vec();
        let ended = failures
            .iter()
            .filter(|failure| !failure.was_stopped())
            .collect_vec();
        let faults = self.faults_behind(&ended)?;
        if faults.iter().any(|fault| fault.check == Check::Garbage) {
            warnings.retain(|warning| !warning.contains("initialized"));
        }
        found.extend(faults.into_iter().map(|fault| fault.explanation));
        found.sort_by_key(|explanation| explanation.kind);
        let explanations = found.into_iter().unique_by(Explanation::mistake).collect();
        Ok(Diagnosis {
            explanations,
            warnings,
        })
    }
}
