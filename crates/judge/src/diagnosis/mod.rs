//! From a failure to its explanation, and faults that pass by luck. No verdict depends on it.

mod bounds;
mod causes;
mod checks;

mod explanation;
mod failures;
pub mod habits;
mod knowledge;
mod overflow;

pub mod shrink;
mod unset;
mod warnings;

pub use checks::{Check, Examiner, Fault};
pub use explanation::{Explanation, Kind};
pub use failures::Failures;
pub use knowledge::{Knowledge, Picture};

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
        self.knowledge?.blame(self.solution, case, paths)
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
            found.extend(causes::of_output(self, failure));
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
        if let Some(knowledge) = self.knowledge
            && !is_silent
            && real
                .clone()
                .any(|failure| failure.is_sound && !failure.was_stopped())
        {
            found.extend(knowledge.patterns(solution)?);
        }

        let ended = failures
            .iter()
            .filter(|failure| !failure.was_stopped())
            .collect_vec();
        let mut faults = self.faults_behind(&ended)?;
        found.extend(overflow::behind(solution, &ended, &mut faults)?);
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
