//! Keeps the failures of a set of cases that are worth a closer look.

use super::shrink::FailingInput;
use crate::verdict::Verdict;
use itertools::Itertools;

/// How many failures of a set of cases are kept, and up to how many bytes each, besides the
/// smallest of each verdict.
const KEPT: (usize, usize) = (48, 64 * 1024);

#[derive(Default)]
pub struct Failures(Vec<FailingInput>);

impl Failures {
    /// A run that was accepted is none.
    pub fn add(&mut self, run: FailingInput) {
        let alike = self
            .0
            .iter()
            .filter(|kept| kept.outcome.verdict == run.outcome.verdict);
        let is_smallest = alike.map(Self::rank).all(|kept| Self::rank(&run) < kept);
        let is_small =
            |run: &FailingInput| run.case.input.len() + run.outcome.output.len() <= KEPT.1;
        let has_room = self.0.len() < KEPT.0 && is_small(&run);
        if run.outcome.verdict != Verdict::Accepted && (is_smallest || has_room) {
            // Memory follows one case, so a large one gives way to a smaller.
            self.0.retain(|kept| {
                !is_smallest || is_small(kept) || kept.outcome.verdict != run.outcome.verdict
            });
            self.0.push(run);
        }
    }

    pub fn all(&self) -> &[FailingInput] {
        &self.0
    }

    /// The least is the best to show.
    fn rank(failure: &FailingInput) -> (bool, bool, usize) {
        (
            failure.is_minor(),
            !failure.is_sound,
            failure.case.input.len(),
        )
    }

    /// In the order in which the verdicts came.
    pub fn one_of_each_verdict(&self) -> Vec<&FailingInput> {
        let verdicts = self
            .0
            .iter()
            .map(|failure| failure.outcome.verdict)
            .unique();
        let with = |verdict| {
            self.0
                .iter()
                .filter(move |failure| failure.outcome.verdict == verdict)
        };
        verdicts
            .filter_map(|verdict| with(verdict).min_by_key(|failure| Self::rank(failure)))
            .collect()
    }
}
