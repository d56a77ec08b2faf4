//! `scripts/judge`: a verdict for every case.

use super::options::{self, Data, Rules, problem_parser};
use super::{Status, print};
use crate::data::Case;
use crate::diagnosis::{Check, Examiner, Fault};
use crate::problems::{PROBLEMS, Problem};
use crate::report;
use crate::report::failure::{self, Length};
use crate::report::text::{escaped, indented, nested};
use crate::run::build::Build;
use crate::run::choose;
use crate::run::solution::{Outcome, Solution};
use crate::verdict::Verdict;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// The problem [default: all of them]
    #[arg(value_parser = problem_parser())]
    program: Option<&'static Problem>,
    /// Your own solution: Rust, C, C++, Java, Python, Pascal or an executable [default: ours]
    source: Option<PathBuf>,
    #[command(flatten)]
    data: Data,
    #[command(flatten)]
    rules: Rules,
}

pub fn run(options: &Options) -> Result<Status> {
    if let Some(problem) = options.program {
        return judge(problem, options);
    }
    let mut status = Status::Passed;
    for problem in PROBLEMS
        .iter()
        .filter(|problem| options.rules.judges(problem).is_ok())
    {
        status = status.max(judge(problem, options)?);
    }
    Ok(status)
}

fn judge(problem: &'static Problem, options: &Options) -> Result<Status> {
    let rules = &options.rules;
    let judges = rules.judges(problem)?;
    let set = options.data.open(problem)?;
    let source = options::source(problem, options.source.as_deref())?;
    let mut attempts = choose::judge(&source, &judges, rules.terms(problem), || set.cases())?;
    let mut notes = report::judges::notes(problem, &source, &attempts);
    let followed = attempts.swap_remove(0);
    let solution = match followed.build {
        Build::Ready(solution) => solution,
        Build::Refused(complaint) => {
            print(&(report::compile_error(problem, &complaint) + &report::notes(notes)))?;
            return Ok(Status::Failed);
        }
    };

    let mut narrator = Narrator::new(&solution, options.data.names_one_case());
    let width = set
        .names()
        .map(|name| name.chars().count())
        .max()
        .unwrap_or(0);
    let (mut known, mut verdicts) = (followed.outcomes.into_iter(), Vec::new());
    for (case, paths) in set.cases().zip(set.paths()) {
        let case = &case?;
        let outcome = known.next().map_or_else(|| solution.judge(case), Ok)?;
        print(&report::case_line(&case.name, width, &outcome))?;
        narrator.explain(case, &paths.input, &outcome)?;
        let blame = narrator.examiner.blame_data(case, &paths, &outcome);
        print(&indented(blame.as_deref().map(escaped)))?;
        narrator.check(rules.checks(), case, &paths.input, &outcome)?;
        verdicts.push(outcome.verdict);
    }

    let all_accepted = verdicts.iter().all(|&verdict| verdict == Verdict::Accepted);
    notes.extend(set.notes());
    notes.extend(narrator.examiner.gaps());
    notes.extend(
        rules
            .advice()
            .filter(|_| all_accepted && options.source.is_some()),
    );
    print(&format!(
        "{}{}: {}\n",
        report::notes(notes),
        problem.name,
        report::tally(&verdicts)
    ))?;
    let faults = narrator.faults.len();
    if faults > 0 {
        print(&format!(
            "--thorough found {} that passed by luck\n",
            report::counted(faults, "fault")
        ))?;
    }
    Ok(Status::passed_if(all_accepted && faults == 0))
}

/// Says what there is to say under each case's line, and says it once.
struct Narrator<'a> {
    examiner: Examiner<'a>,
    in_full: bool,
    /// The verdicts whose reason was shown.
    shown: Vec<Verdict>,
    has_diagnosed: bool,
    faults: Vec<Fault>,
}

impl<'a> Narrator<'a> {
    fn new(solution: &'a Solution<'a>, in_full: bool) -> Self {
        Self {
            examiner: Examiner::new(solution),
            in_full,
            shown: Vec::new(),
            has_diagnosed: false,
            faults: Vec::new(),
        }
    }

    /// The first failure is diagnosed. A later one gets its bare reason, if its verdict is new.
    fn explain(&mut self, case: &Case, input_path: &str, outcome: &Outcome) -> Result<()> {
        let problem = self.examiner.solution.terms.problem;
        let is_first = !self.has_diagnosed && !outcome.is_right_in_substance();
        if is_first || !self.shown.contains(&outcome.verdict) {
            self.shown.push(outcome.verdict);
            print(&failure::verdict_detail(outcome))?;
            print(&nested(&report::notes(failure::last_line_note(
                problem, outcome,
            ))))?;
        }
        if !is_first && !self.in_full {
            return Ok(());
        }
        self.has_diagnosed = true;
        let diagnosis = self.examiner.diagnose(case, outcome)?;
        print(&indented(diagnosis.surroundings.clone()))?;
        let title = format!("input ({input_path})");
        let text = if self.in_full {
            failure::sides(&title, case, &diagnosis.boards, outcome, Length::Full)
                + &failure::diagnosis(&diagnosis, Length::Full)
        } else {
            failure::section(&title, &case.input, Length::Brief)
                + &failure::diagnosis(&diagnosis, Length::Brief)
        };
        print(&nested(&text))
    }

    fn check(
        &mut self,
        checks: &[Check],
        case: &Case,
        input_path: &str,
        outcome: &Outcome,
    ) -> Result<()> {
        for fault in self
            .examiner
            .new_faults(checks, case, outcome, &mut self.faults)?
        {
            print(&nested(&format!(
                "{}input: {input_path}\n",
                failure::fault(fault)
            )))?;
        }
        Ok(())
    }
}
