//! Tries one input, makes sure of a failure, and shrinks it.

use super::cuts::BoardTree;
use crate::board::Board;
use crate::data::Case;
use crate::diagnosis::{Check, Examiner, Fault};
use crate::run::solution::Outcome;
use crate::verdict::Verdict;
use anyhow::Result;
use proptest::strategy::ValueTree;

/// Shrinking is bounded in runs and not in seconds, so that a seed repeats it exactly.
const SHRINK_RUNS: u32 = 1200;
/// How many of those runs a timeout counts as.
const TIMEOUT_COST: u32 = 150;
/// How often a failure must come again to be believed. A timeout is slow, and must come once.
const REPEATS: u32 = 5;

pub struct FailingInput {
    pub boards: Vec<Board>,
    pub case: Case,
    pub outcome: Outcome,
    /// What is wrong, if the outcome itself is right.
    pub fault: Option<Fault>,
}

/// What running a failure again shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repetition {
    Same,
    /// It fails each time, but something about it changes.
    Varies,
    SometimesPasses,
}

impl FailingInput {
    /// What is wrong with this outcome of `boards`, or else with the first of `checks`.
    pub fn find(
        examiner: &Examiner,
        checks: &[Check],
        boards: Vec<Board>,
        known: Option<Outcome>,
    ) -> Result<Option<Self>> {
        let case = Case::of(examiner.solution.terms.problem, &boards);
        let outcome = known.map_or_else(|| examiner.solution.judge(&case), Ok)?;
        let mut fault = None;
        if outcome.is_right_in_substance() {
            let mut faults = checks
                .iter()
                .map(|&check| examiner.check(check, &case, &outcome));
            fault = faults.find_map(Result::transpose).transpose()?;
        }
        let has_failed = fault.is_some() || outcome.verdict != Verdict::Accepted;
        Ok(has_failed.then_some(Self {
            boards,
            case,
            outcome,
            fault,
        }))
    }

    /// Whether all that is wrong is an empty last line, which the real judge may accept.
    pub fn is_minor(&self) -> bool {
        self.fault.is_none() && self.outcome.only_last_line_differs
    }

    fn is_timeout(&self) -> bool {
        self.outcome.verdict == Verdict::TimeLimitExceeded
    }

    fn repeat(&self, examiner: &Examiner) -> Result<Repetition> {
        let repeats = if self.is_timeout() { 1 } else { REPEATS };
        let mut repetition = Repetition::Same;
        for _ in 0..repeats {
            let Some(Self { outcome, .. }) = self.same_kind_on(examiner, self.boards.clone())?
            else {
                return Ok(Repetition::SometimesPasses);
            };
            let was_compared = outcome.difference.is_some();
            if outcome.verdict != self.outcome.verdict
                || was_compared && outcome.output != self.outcome.output
            {
                repetition = Repetition::Varies;
            }
        }
        Ok(repetition)
    }

    /// A failure of other boards that is no less than this one.
    fn same_kind_on(&self, examiner: &Examiner, boards: Vec<Board>) -> Result<Option<Self>> {
        let check = self.fault.as_ref().map(|fault| fault.check);
        let failure = Self::find(examiner, check.as_slice(), boards, None)?;
        Ok(failure.filter(|failure| self.is_minor() || !failure.is_minor()))
    }
}

/// A failure on its way to being small. It is whole at every step, so an interrupt loses nothing.
pub struct Shrinking {
    first: FailingInput,
    smaller: Option<FailingInput>,
    /// The worst that running a failure again has shown.
    pub repetition: Repetition,
}

impl Shrinking {
    pub fn new(first: FailingInput) -> Self {
        Self {
            first,
            smaller: None,
            repetition: Repetition::Same,
        }
    }

    pub fn smallest(&self) -> &FailingInput {
        self.smaller.as_ref().unwrap_or(&self.first)
    }

    /// Runs the failure again before and after, since one that comes by chance cannot be shrunk.
    pub fn shrink(&mut self, examiner: &Examiner) -> Result<()> {
        self.repetition = self.first.repeat(examiner)?;
        if self.repetition == Repetition::SometimesPasses {
            return Ok(());
        }
        let mut tree = BoardTree::new(self.first.boards.clone());
        let (mut has_candidate, mut runs) = (tree.simplify(), 0);
        while has_candidate && runs < SHRINK_RUNS {
            let Some(smaller) = self.first.same_kind_on(examiner, tree.current())? else {
                runs += 1;
                has_candidate = tree.complicate();
                continue;
            };
            runs += if smaller.is_timeout() {
                TIMEOUT_COST
            } else {
                1
            };
            self.smaller = Some(smaller);
            has_candidate = tree.simplify();
        }
        match self.smallest().repeat(examiner)? {
            // Chance led the shrinking astray, but the first failure still holds.
            Repetition::SometimesPasses if self.smaller.is_some() => {
                (self.smaller, self.repetition) = (None, Repetition::Varies);
            }
            repetition => self.repetition = self.repetition.max(repetition),
        }
        Ok(())
    }
}
