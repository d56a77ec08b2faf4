//! From a source and a problem to a result. Nothing here prints.

pub mod assessment;
mod cases;
pub mod class_marker;
pub mod class_problem;
pub mod example;
mod followed;
pub mod model;
mod model_run;
pub mod results;
mod slips;
pub mod stress;

use crate::base::bilingual::Bilingual;
use crate::base::text::printable;
use crate::data::Case;
use crate::diagnosis::{Check, Knowledge, habits};
use crate::problem::Problem;
use crate::run::build::Build;
use crate::run::choose;
use crate::run::outcome::Outcome;
use crate::run::solution::Solution;
use crate::run::source::Source;
use anyhow::Result;
use assessment::{Assessment, CaseResult, CompileError};

const COMPILER_LINES: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Verdicts,
    /// A small failure of each verdict, and its explanation.
    Explained,
    /// Each case as it is, even if it passes.
    InFull,
}

/// Judges sources on one problem.
#[derive(Clone, Copy)]
pub struct Marker<'a> {
    pub problem: &'a Problem,
    pub knowledge: Option<&'a dyn Knowledge>,
    /// To make on each case that passes.
    pub checks: &'static [Check],
    pub detail: Detail,
    /// After so many cases that had to be stopped, the rest are not run.
    pub patience: Option<usize>,
}

/// What is known before the whole result is.
pub enum Progress<'a> {
    Judged(&'a CaseResult),
    LookingForCause,
}

/// A source that its judge has built.
struct Admitted<'a> {
    solution: Solution<'a>,
    /// Those of the first cases, which were run to choose the judge.
    outcomes: Vec<Outcome>,
}

impl<'a> Marker<'a> {
    /// Chooses the judge by these cases, and builds the source. After a CE the result is complete.
    fn admit<Cases: Iterator<Item = Result<Case>>>(
        &self,
        source: &'a Source,
        cases: impl Fn() -> Cases,
        reports_on_other_judges: bool,
    ) -> Result<(Assessment, Option<Admitted<'a>>)> {
        let problem = self.problem;
        let mut attempts = choose::judge(source, problem, cases)?;
        if !reports_on_other_judges {
            attempts.truncate(1);
            attempts[0].outcomes.clear();
        }
        let standing = Bilingual::all(|| followed::clause(problem, &attempts)).pop();
        let notes = Bilingual::all(|| followed::notes(source, &attempts));
        let chosen = attempts.swap_remove(0);
        let mut result = Assessment {
            problem: problem.name.clone(),
            judge: chosen.judge.name.to_owned(),
            was_judge_chosen: problem.judges.len() > 1,
            compile_error: None,
            cases: Vec::new(),
            score: problem.score([]),
            examples: Vec::new(),
            explanations: Vec::new(),
            unchecked: Vec::new(),
            standing,
            unfit_today: followed::unfit_today(source, &chosen),
            notes,
        };
        let refusal = match chosen.build.expect("the one that is followed was tried") {
            Build::Refused(refusal) => refusal,
            Build::Ready(solution) => {
                let outcomes = chosen.outcomes;
                return Ok((result, Some(Admitted { solution, outcomes })));
            }
        };
        let log = printable(refusal.log().as_bytes()).take(COMPILER_LINES);
        result.explanations = habits::when_refused(source, problem, chosen.judge, &refusal)?;
        result.compile_error = Some(CompileError {
            reason: refusal.describe(chosen.judge),
            log: log.collect(),
        });
        Ok((result, None))
    }
}
