//! From a failure to its explanation, and faults that pass by luck. No verdict depends on it.

mod bounds;
mod causes;
mod checks;
mod cuts;
mod explanation;
mod failures;
pub mod habits;
mod patterns;

pub mod shrink;
mod unset;
mod warnings;

pub use checks::{Check, Examiner, Fault};
pub use explanation::{Explanation, Kind};
pub use failures::Failures;

use crate::data::{Case, Paths};
use crate::interrupt;
use crate::languages::Topic;
use crate::run::solution::Outcome;
use crate::verdict::Verdict;
use anyhow::Result;
use itertools::Itertools;
use shrink::FailingInput;
use std::thread;

impl Examiner<'_> {
    /// Whether a case that failed is itself at fault, and in which file.
    pub fn blame_data(&self, case: &Case, paths: &Paths, outcome: &Outcome) -> Option<String> {
        if outcome.verdict == Verdict::Accepted {
            return None;
        }
        let problem = self.solution.terms.problem;
        let Paths { input, answer } = paths;
        Some(match case.boards(problem) {
            Err(faults) => {
                let fault = &faults[0];
                say!(
                    "the data is at fault: {input} is not legal by the statement: {fault}",
                    "数据有误：{input} 不符合题面的格式，{fault}"
                )
            }
            Ok(boards) => {
                let right = (problem.oracle)(&boards);
                let difference = self.solution.compare(&case.answer, right.as_bytes())?;
                let (line, column) = (difference.line, difference.column());
                say!(
                    "the data is at fault: {answer} is not the oracle's answer, from line {line}, column {column}",
                    "数据有误：{answer} 从第 {line} 行第 {column} 列起就不是正确答案。"
                )
            }
        })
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
    pub fn diagnose(&self, failures: &[FailingInput]) -> Result<Vec<Explanation>> {
        if interrupt::has_come() {
            return Ok(Vec::new());
        }
        let solution = self.solution;
        let mut found = habits::when_run(solution, failures)?;
        if failures.is_empty() {
            return Ok(found);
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

        let ended = failures
            .iter()
            .filter(|failure| !failure.was_stopped())
            .collect_vec();
        let faults = self.faults_behind(&ended)?;
        let names_unset = faults.iter().any(|fault| fault.check == Check::Garbage);
        found.extend(faults.into_iter().map(|fault| fault.explanation));
        for warning in self.warnings()? {
            let is_said = found
                .iter()
                .any(|told| told.quote == warning.explanation.quote);
            if !(is_said || names_unset && warning.topic == Topic::UnsetVariable) {
                found.push(warning.explanation.clone());
            }
        }
        found.sort_by_key(|explanation| explanation.kind);
        found.dedup();
        Ok(found)
    }
}
