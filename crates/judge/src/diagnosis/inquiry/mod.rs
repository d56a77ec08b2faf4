//! Asks each question about a solution's failures in turn, the surest first, until they are accounted for.

mod checked_runs;
mod files;
mod limits;
mod line_ends;
mod mends;
mod outputs;
mod overflow;
mod rewrites;

pub use line_ends::with_sound_reading;

use super::finding::{CaseNames, Diagnosis, Finding, Weight, names_of};
use super::shrink::Repetition;
use super::warnings::Warning;
use super::{Examiner, JudgedCase, Runs, habits, lead, repeats};
use crate::base::interrupt;
use crate::judges::verdict::Verdict;
use crate::run::budget::Budget;
use crate::run::solution::Solution;
use anyhow::Result;
use itertools::Itertools;
use mends::History;
use std::thread;

type Question = fn(&Inquiry) -> Result<Vec<Finding>>;

/// The first mend that helps ends the search, so they stand in the order in which a pupil would make them.
const MENDS: [Question; 5] = [
    files::wrong_openings,
    line_ends::unskipped,
    rewrites::habits,
    rewrites::capitals,
    rewrites::remainders,
];
/// These need no other build.
const QUICK: [Question; 4] = [
    files::wrong_channels,
    outputs::causes,
    outputs::unread_input,
    outputs::probes,
];
const SLOW: [Question; 3] = [
    limits::stopped_runs,
    checked_runs::faults,
    checked_runs::warnings,
];
/// What is left to say where no cause was found.
const LAST: [Question; 3] = [outputs::patterns, limits::broken, outputs::sizes];

/// What a question is given. It changes nothing.
struct Inquiry<'a, 'solution> {
    examiner: &'a Examiner<'solution>,
    runs: &'a Runs,
    history: &'a History<'a>,
    repetition: Repetition,
    /// The answers so far.
    found: Vec<Finding>,
    /// The kept failures that none of those explains, the best to show first.
    open: Vec<&'a JudgedCase>,
}

impl Examiner<'_> {
    /// Explains each mistake once, within the source's budget. After an interrupt nothing is said.
    pub fn diagnose(&self, runs: &Runs) -> Result<Diagnosis> {
        if interrupt::has_come() {
            return Ok(Diagnosis::default());
        }
        self.solution.source.budget.start();
        let warnings = || self.warnings().map(<[Warning]>::to_vec);
        let mut diagnosis = inquire(self, runs, &History::new(self.solution.source, &warnings))?;
        diagnosis.explanations.extend(habits::notes(self.solution));
        diagnosis.explanations = repeats::each_once(diagnosis.explanations);
        Ok(diagnosis)
    }
}

fn inquire(examiner: &Examiner, runs: &Runs, history: &History) -> Result<Diagnosis> {
    let failures = runs.failures_by_rank();
    let mut inquiry = Inquiry {
        examiner,
        runs,
        history,
        repetition: Repetition::Same,
        found: Vec::new(),
        open: failures.filter(|failure| !failure.is_near_miss()).collect(),
    };
    inquiry.ask(&[empty_file, limits::declared_memory])?;
    let repetition = Repetition::of(examiner.solution, &inquiry.open);
    inquiry.repetition = inquiry.budget().forgive(repetition)?;
    // A mend proves nothing about a solution that may pass without it.
    if inquiry.repetition != Repetition::SometimesPasses {
        inquiry.ask(&MENDS)?;
    }
    inquiry.ask(&QUICK)?;
    thread::scope(|scope| {
        if !inquiry.ended().is_empty() {
            scope.spawn(|| examiner.prepare());
        }
        inquiry.ask(&SLOW)
    })?;
    inquiry.ask(&LAST)?;
    let unexplained = inquiry.unexplained(|_| true);
    Ok(Diagnosis {
        repetition: inquiry.repetition,
        ..lead::ranked(inquiry.found, &unexplained)
    })
}

fn empty_file(inquiry: &Inquiry) -> Result<Vec<Finding>> {
    let cause = habits::emptiness(inquiry.solution().source);
    let finding = cause.map(|cause| Finding::new(cause, Weight::Explains, names_of(&inquiry.open)));
    Ok(finding.into_iter().collect())
}

impl<'a, 'solution> Inquiry<'a, 'solution> {
    /// A question that the budget cuts short finds nothing.
    fn ask(&mut self, questions: &[Question]) -> Result<()> {
        for question in questions {
            if self.open.is_empty() {
                break;
            }
            let found = self.budget().forgive(question(self))?;
            let is_explained = |name: &str| found.iter().any(|finding| finding.explains(name));
            self.open
                .retain(|failure| !is_explained(&failure.case.name));
            self.found.extend(found);
        }
        Ok(())
    }

    fn solution(&self) -> &'solution Solution<'solution> {
        self.examiner.solution
    }

    fn budget(&self) -> &'solution Budget {
        &self.solution().source.budget
    }

    /// The open failures that did not have to be stopped.
    fn ended(&self) -> Vec<&'a JudgedCase> {
        let open = self.open.iter().copied();
        open.filter(|failure| !failure.was_stopped()).collect()
    }

    /// The open failures that ran to their end, and printed something else than the answer.
    fn wrong_outputs(&self) -> Vec<&'a JudgedCase> {
        let open = self.open.iter().copied();
        open.filter(|failure| failure.outcome.has_wrong_output())
            .collect()
    }

    /// Of such verdicts. A failure that was too large to be kept goes with those of its verdict that were.
    fn unexplained(&self, is_wanted: impl Fn(Verdict) -> bool) -> CaseNames {
        let open_verdicts = self
            .open
            .iter()
            .map(|failure| failure.verdict())
            .collect_vec();
        let is_explained = |name: &str| self.found.iter().any(|finding| finding.explains(name));
        self.runs
            .lost()
            .filter(|&(_, verdict)| is_wanted(verdict) && open_verdicts.contains(&verdict))
            .map(|(name, _)| name.clone())
            .filter(|name| !is_explained(name))
            .collect()
    }
}
