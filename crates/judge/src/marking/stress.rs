//! Judges a source on random inputs, and finds a small one that fails.

use super::Marker;
use super::assessment::Assessment;
use super::example::{Example, Length};
use crate::data::Case;
use crate::diagnosis::shrink::{Likeness, Repetition, Shrinking};
use crate::diagnosis::{Examiner, JudgedCase, Runs, Witness, habits};
use crate::problem::Problem;
use crate::run::outcome::Outcome;
use crate::run::source::Source;
use anyhow::Result;
use std::time::{Duration, Instant};

/// How long a generator's further inputs are tried for a smaller failure.
const LOOKING_FURTHER: Duration = Duration::from_secs(5);
/// Shrinking ends sooner as a rule, so that a seed repeats it exactly.
const SHRINKING: Duration = Duration::from_secs(8);

/// Where the inputs and their answers come from.
pub trait Supply {
    /// The same endless series each time.
    fn inputs(&self) -> Box<dyn Iterator<Item = Result<Vec<u8>>> + '_>;

    /// The input of this number, from 1, with its answer.
    fn case(&self, number: u32, input: Vec<u8>) -> Result<Case>;

    /// Whether asking again surely gives the same cases, and quickly.
    fn is_repeatable(&self) -> bool;
}

/// What is known before the whole result is.
pub enum StressProgress<'a> {
    Trying(u32),
    Shrinking(u32),
    Found(&'a Failure),
    LookingForCause,
}

pub struct Failure {
    /// Of the input that first failed.
    pub number: u32,
    /// The smallest that fails.
    pub case: Case,
    pub example: Example,
    /// Whether its verdict is right, and a check found a fault.
    pub is_fault: bool,
    pub sometimes_passes: bool,
}

pub struct Stressed {
    /// It has no cases. Its example, if any, shows what is named where the failure may not.
    pub result: Assessment,
    pub failure: Option<Failure>,
    /// What cut the work short after a failure was found, such as Ctrl-C.
    pub ending: Result<()>,
}

pub struct Stress<'a> {
    pub marker: Marker<'a>,
    /// With the real limits, which are shorter and so leave time to look at a run that is stopped.
    pub real_problem: &'a Problem,
    pub supply: &'a dyn Supply,
    pub count: u32,
    pub listen: &'a dyn Fn(StressProgress) -> Result<()>,
}

impl Stress<'_> {
    pub fn run(&self, source: &Source) -> Result<Stressed> {
        // One case shows which judge it was written for, but not where it is right.
        let is_repeatable = self.supply.is_repeatable();
        let tried = if is_repeatable { usize::MAX } else { 1 };
        let case = |(number, input): (u32, Result<Vec<u8>>)| self.supply.case(number, input?);
        let cases = || self.inputs().take(tried).map(case);
        let (result, admitted) = self.marker.admit(source, cases, is_repeatable)?;
        let mut stressed = Stressed {
            result,
            failure: None,
            ending: Ok(()),
        };
        let Some(admitted) = admitted else {
            return Ok(stressed);
        };
        let mut solution = admitted.solution;
        let outcomes = admitted.outcomes;
        let examiner = Examiner::new(&solution, self.marker.knowledge);
        let mut found = None;
        let mut runs = Runs::default();
        let searched = self.search(&examiner, outcomes, &mut runs, &mut found);
        let Some((number, first)) = found else {
            searched?;
            stressed.result.explanations = habits::notes(&solution);
            stressed.result.unchecked = examiner.gaps();
            return Ok(stressed);
        };
        let pursued = if first.was_stopped() {
            drop(examiner);
            solution.problem = self.real_problem;
            let examiner = Examiner::new(&solution, self.marker.knowledge);
            self.pursue(&examiner, number, first, runs, &mut stressed)
        } else {
            self.pursue(&examiner, number, first, runs, &mut stressed)
        };
        stressed.ending = pursued.and(searched);
        Ok(stressed)
    }

    fn inputs(&self) -> impl Iterator<Item = (u32, Result<Vec<u8>>)> {
        let numbered = (1..=self.count).zip(self.supply.inputs());
        numbered.map(|(number, input)| {
            let told = (self.listen)(StressProgress::Trying(number));
            (number, told.and(input))
        })
    }

    /// Leaves a failure in `found`: the first, or the smallest if it cannot be shrunk. A near
    /// miss stays there only until another turns up.
    fn search(
        &self,
        examiner: &Examiner,
        known: Vec<Outcome>,
        runs: &mut Runs,
        found: &mut Option<(u32, JudgedCase)>,
    ) -> Result<()> {
        let mut known = known.into_iter();
        let mut first_failed = None;
        for (number, input) in self.inputs() {
            let input = input?;
            if let (Some((_, smallest)), Some(then)) = (&found, first_failed) {
                if Instant::now() > then + LOOKING_FURTHER {
                    break;
                } else if input.len() >= smallest.case.input.len() {
                    continue;
                }
            }
            let case = self.supply.case(number, input)?;
            match JudgedCase::failure(examiner, self.marker.checks, &case, known.next())? {
                Some(failure) if failure.is_near_miss() => {
                    found.get_or_insert((number, failure));
                }
                Some(failure) => {
                    let is_last = examiner.knowledge.is_some() || failure.was_stopped();
                    *found = Some((number, failure));
                    first_failed.get_or_insert_with(Instant::now);
                    if is_last {
                        break;
                    }
                }
                None => runs.add_passed(case),
            }
        }
        Ok(())
    }

    /// Makes sure of a failure, shrinks it and explains it. After an error the smallest so far stands.
    fn pursue(
        &self,
        examiner: &Examiner,
        number: u32,
        first: JudgedCase,
        runs: Runs,
        stressed: &mut Stressed,
    ) -> Result<()> {
        if examiner.knowledge.is_some() {
            (self.listen)(StressProgress::Shrinking(number))?;
        }
        let budget = &examiner.solution.source.budget;
        budget.start();
        let mut shrinking = Shrinking::new(first);
        let repeated = budget.forgive(Repetition::of(examiner.solution, &[&shrinking.first]));
        let repetition = repeated.as_ref().copied().unwrap_or_default();
        let mut shrunk = repeated.map(drop);
        if shrunk.is_ok() && repetition != Repetition::SometimesPasses {
            shrunk = shrinking.shrink(examiner, &Likeness::Any, SHRINKING);
        }
        let smallest = shrinking.smallest();
        let result = &mut stressed.result;
        result.notes.extend(repetition.note());
        let failure = stressed.failure.insert(Failure {
            number,
            case: smallest.case.clone(),
            example: Example::of(examiner, smallest, Length::Brief),
            is_fault: smallest.fault.is_some(),
            sometimes_passes: repetition == Repetition::SometimesPasses,
        });
        (self.listen)(StressProgress::Found(failure))?;
        match &smallest.fault {
            Some(fault) => result.explanations.push(fault.explanation.clone()),
            None => self.explain(examiner, &shrinking, runs, result)?,
        }
        result.notes.extend(budget.note());
        result.unchecked = examiner.gaps();
        shrunk
    }

    fn explain(
        &self,
        examiner: &Examiner,
        shrinking: &Shrinking,
        mut runs: Runs,
        result: &mut Assessment,
    ) -> Result<()> {
        let smallest = shrinking.smallest();
        runs.add_failure(smallest.clone());
        runs.add_failure(shrinking.first.clone());
        (self.listen)(StressProgress::LookingForCause)?;
        let diagnosis = examiner.diagnose(&runs)?;
        let is_shown = |witness: &Witness| witness.failure.case.input == smallest.case.input;
        if let [first, ..] = &diagnosis.witnesses[..]
            && !diagnosis.witnesses.iter().any(is_shown)
        {
            let example = Example::of(examiner, &first.failure, Length::Brief);
            result.examples.push(example);
        }
        result.explanations = diagnosis.explanations;
        let near_miss = smallest.outcome.near_miss.clone();
        result
            .notes
            .extend(near_miss.map(|near_miss| near_miss.note));
        Ok(())
    }
}
