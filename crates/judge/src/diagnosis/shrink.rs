//! Tries one input, makes sure of a failure, and shrinks it.

use crate::data::Case;
use crate::diagnosis::{Check, Examiner, Fault};

use crate::run::solution::Outcome;
use crate::verdict::Verdict;
use anyhow::Result;

use std::time::Instant;

const SHRINK_RUNS: u32 = 1200;
/// How many of those runs a timeout counts as.
const TIMEOUT_COST: u32 = 150;
/// How often a failure must come again to be believed. A timeout is slow, and must come once.
const REPEATS: u32 = 5;

#[derive(Clone, Copy)]
pub enum Budget {
    /// Runs and not seconds, so that a seed repeats it exactly. Any failure will do.
    Runs,
    /// The verdict must stay the same.
    Until(Instant),
}

#[derive(Clone)]
pub struct FailingInput {
    /// False if the case is known to be at fault itself.
    pub is_sound: bool,
    pub case: Case,
    pub origin: Origin,
    pub outcome: Outcome,
    /// What is wrong, if the outcome itself is right.
    pub fault: Option<Fault>,
}

/// Where an input comes from.
#[derive(Clone, PartialEq)]
pub enum Origin {
    File(String),
    Drawn,
    Shrunk,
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
    /// What is wrong with this outcome of a case, or else with the first of `checks`.
    pub fn find(
        examiner: &Examiner,
        checks: &[Check],
        case: Case,
        known: Option<Outcome>,
    ) -> Result<Option<Self>> {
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
            is_sound: true,
            case,
            origin: Origin::Drawn,
            outcome,
            fault,
        }))
    }

    /// Whether all that is wrong is an empty last line, which the real judge may accept.
    pub fn is_minor(&self) -> bool {
        self.fault.is_none() && self.outcome.only_last_line_differs
    }

    /// Whether it ran into a limit, so that running it again is slow and shows little.
    pub fn was_stopped(&self) -> bool {
        self.is_timeout() || self.outcome.verdict == Verdict::OutputLimitExceeded
    }

    fn is_timeout(&self) -> bool {
        self.outcome.verdict == Verdict::TimeLimitExceeded
    }

    fn repeat(&self, examiner: &Examiner, budget: Budget) -> Result<Repetition> {
        let is_hurried = self.is_timeout() || matches!(budget, Budget::Until(_));
        let mut repetition = Repetition::Same;
        for _ in 0..if is_hurried { 1 } else { REPEATS } {
            let outcome = examiner.solution.judge(&self.case)?;
            let check = self.fault.as_ref().map(|fault| fault.check);
            let has_fault = check
                .map(|check| examiner.check(check, &self.case, &outcome))
                .transpose()?;
            let passes = outcome.verdict == Verdict::Accepted
                || outcome.only_last_line_differs && !self.is_minor();
            if passes && has_fault.flatten().is_none() {
                return Ok(Repetition::SometimesPasses);
            }
            let was_compared = outcome.difference.is_some();
            if outcome.verdict != self.outcome.verdict
                || was_compared && outcome.output != self.outcome.output
            {
                repetition = Repetition::Varies;
            }
        }
        Ok(repetition)
    }

    /// A failure of another case that is no less than this one.
    fn same_kind_on(&self, examiner: &Examiner, case: Case) -> Result<Option<Self>> {
        let check = self.fault.as_ref().map(|fault| fault.check);
        let failure = Self::find(examiner, check.as_slice(), case, None)?;
        Ok(failure.filter(|failure| self.is_minor() || !failure.is_minor()))
    }
}

/// A failure on its way to being small. It is whole at every step, so an interrupt loses nothing.
pub struct Shrinking {
    pub first: FailingInput,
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
    pub fn shrink(&mut self, examiner: &Examiner, budget: Budget) -> Result<()> {
        self.repetition = self.first.repeat(examiner, budget)?;
        let knowledge = examiner.knowledge.filter(|_| self.first.is_sound);
        let tree = knowledge.and_then(|knowledge| knowledge.smaller(&self.first.case));
        let Some(mut tree) = tree.filter(|_| self.repetition != Repetition::SometimesPasses) else {
            return Ok(());
        };
        let (mut has_candidate, mut runs) = (tree.simplify(), 0);
        while has_candidate && runs < SHRINK_RUNS {
            let mut smaller = match budget {
                Budget::Until(end) if Instant::now() > end => break,
                _ => self.first.same_kind_on(examiner, tree.current())?,
            };
            if let Budget::Until(_) = budget {
                smaller.take_if(|smaller| smaller.outcome.verdict != self.first.outcome.verdict);
            }
            let Some(smaller) = smaller else {
                runs += 1;
                has_candidate = tree.complicate();
                continue;
            };
            runs += if smaller.is_timeout() {
                TIMEOUT_COST
            } else {
                1
            };
            self.smaller = Some(FailingInput {
                origin: Origin::Shrunk,
                ..smaller
            });
            has_candidate = tree.simplify();
        }
        match self.smallest().repeat(examiner, budget)? {
            // Chance led the shrinking astray, but the first failure still holds.
            Repetition::SometimesPasses if self.smaller.is_some() => {
                (self.smaller, self.repetition) = (None, Repetition::Varies);
            }
            repetition => self.repetition = self.repetition.max(repetition),
        }
        Ok(())
    }
}
