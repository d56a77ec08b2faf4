//! The runs of a set of cases that are worth a closer look.

use super::observation::Observation;
use super::{Check, Examiner, Fault};
use crate::data::Case;
use crate::judges::verdict::Verdict;
use crate::run::outcome::Outcome;
use anyhow::Result;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// So many failures are kept and as many passing cases, of up to so many bytes. The smallest failure
/// of each verdict is kept besides.
const KEPT: usize = 64;
const KEPT_BYTES: usize = 64 * 1024;

#[derive(Clone)]
pub struct JudgedCase {
    /// False if the case is known to be at fault itself.
    pub is_sound: bool,
    pub case: Case,
    pub origin: InputOrigin,
    pub outcome: Outcome,
    /// What is wrong, if the outcome itself is right.
    pub fault: Option<Fault>,
}

/// Where an input comes from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum InputOrigin {
    File(String),
    Drawn,
    Shrunk,
}

impl JudgedCase {
    /// Of an input that is no file's.
    pub fn drawn(case: Case, outcome: Outcome, fault: Option<Fault>) -> Self {
        Self {
            is_sound: true,
            case,
            origin: InputOrigin::Drawn,
            outcome,
            fault,
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.outcome.verdict
    }

    pub fn was_stopped(&self) -> bool {
        self.outcome.was_stopped()
    }

    /// What is wrong with this outcome of a case, or else with the first of `checks`.
    pub fn failure(
        examiner: &Examiner,
        checks: &[Check],
        case: &Case,
        known: Option<Outcome>,
    ) -> Result<Option<Self>> {
        let outcome = match known {
            Some(outcome) => outcome,
            None => examiner.solution.judge(case)?,
        };
        let mut fault = None;
        if outcome.is_right_in_substance() {
            for &check in checks {
                fault = examiner.check(check, case, &outcome)?;
                if fault.is_some() {
                    break;
                }
            }
        }
        let has_failed = fault.is_some() || outcome.verdict != Verdict::Accepted;
        Ok(has_failed.then(|| Self::drawn(case.clone(), outcome, fault)))
    }

    /// Whether the real judge may accept it.
    pub fn is_near_miss(&self) -> bool {
        self.fault.is_none() && self.outcome.near_miss.is_some()
    }

    /// The least is the best to show.
    fn rank(&self) -> (bool, bool, usize) {
        (self.is_near_miss(), !self.is_sound, self.case.input.len())
    }

    fn is_small(&self) -> bool {
        self.case.input.len() + self.outcome.output.len() <= KEPT_BYTES
    }
}

#[derive(Default)]
pub struct Runs {
    failures: Vec<JudgedCase>,
    passed: Vec<Case>,
    has_passed: bool,
    /// Of every case of the data, if they were judged.
    pub(super) observations: Vec<Observation>,
}

impl Runs {
    pub fn add(&mut self, run: JudgedCase) {
        self.observations.push(Observation::of(&run));
        if run.verdict() == Verdict::Accepted {
            self.add_passed(run.case)
        } else {
            self.add_failure(run)
        }
    }

    pub fn add_passed(&mut self, case: Case) {
        self.has_passed = true;
        if self.passed.len() < KEPT && case.input.len() + case.answer.len() <= KEPT_BYTES {
            self.passed.push(case);
        }
    }

    pub fn add_failure(&mut self, run: JudgedCase) {
        let is_alike = |kept: &JudgedCase| kept.verdict() == run.verdict();
        let mut alike = self.failures.iter().filter(|kept| is_alike(kept));
        let is_smallest = alike.all(|kept| run.rank() < kept.rank());
        if is_smallest {
            // Memory follows one case, so a large one gives way to a smaller.
            self.failures
                .retain(|kept| kept.is_small() || !is_alike(kept));
        }
        if is_smallest || self.failures.len() < KEPT && run.is_small() {
            self.failures.push(run);
        }
    }

    pub fn has_passed(&self) -> bool {
        self.has_passed || self.failures.iter().any(JudgedCase::is_near_miss)
    }

    /// The name and the verdict of each that failed by more than a near miss, whether it was kept or not.
    pub(super) fn lost(&self) -> impl Iterator<Item = (&String, Verdict)> {
        let seen = self.observations.iter().filter(|run| !run.is_right);
        let kept = self.failures.iter().filter(|run| !run.is_near_miss());
        let kept = kept.map(|run| (&run.case.name, run.verdict()));
        seen.map(|run| (&run.name, run.verdict)).chain(kept)
    }

    pub fn passed(&self) -> &[Case] {
        &self.passed
    }

    pub fn failures(&self) -> &[JudgedCase] {
        &self.failures
    }

    /// The best to show first.
    pub fn failures_by_rank(&self) -> impl Iterator<Item = &JudgedCase> {
        self.failures.iter().sorted_by_key(|failure| failure.rank())
    }

    /// In the order in which the verdicts came.
    pub fn smallest_of_each_verdict(&self) -> Vec<&JudgedCase> {
        let verdicts = self.failures.iter().map(JudgedCase::verdict).unique();
        let smallest = |verdict| {
            self.failures_by_rank()
                .find(|failure| failure.verdict() == verdict)
        };
        verdicts.filter_map(smallest).collect()
    }
}
