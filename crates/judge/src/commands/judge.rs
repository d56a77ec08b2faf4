//! `scripts/judge`: a verdict for every case.

use super::options::{self, Rules, problem_parser};
use super::{Status, print};
use crate::data::{self, Case};
use crate::diagnosis::{Check, Examiner, Finding};
use crate::problems::{PROBLEMS, Problem};
use crate::report;
use crate::report::failure::{self, Length};
use crate::report::text::{indented, nested};
use crate::run::build::Build;
use crate::run::panel;
use crate::run::solution::{Outcome, Solution};
use crate::verdict::Verdict;
use anyhow::{Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// The problem [default: all of them]
    #[arg(value_parser = problem_parser())]
    program: Option<&'static Problem>,
    /// Your own solution: Rust, C, C++, Java, Python, Pascal or an executable [default: ours]
    source: Option<PathBuf>,
    /// A folder of .in files, each with an .ans or .out beside it [default: our cases]
    #[arg(long, value_name = "DIR", requires = "program")]
    data: Option<PathBuf>,
    /// Run only this case, and show it in full
    #[arg(long, value_name = "NAME", requires = "program")]
    case: Option<String>,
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
    let folder = options
        .data
        .clone()
        .unwrap_or_else(|| data::testdata(problem.name));
    let mut cases = data::load(&folder)?;
    if let Some(name) = &options.case {
        cases.retain(|case| case.name == *name);
        ensure!(
            !cases.is_empty(),
            "{} has no case called {name}",
            folder.display()
        );
    }
    let source = options::source(problem, options.source.as_deref())?;
    let mut hearings = panel::hear(&source, &judges, rules.terms(problem), || {
        cases.iter().cloned().map(Ok)
    })?;
    let mut notes = report::judges::notes(problem, &hearings);
    let followed = hearings.swap_remove(0);
    let solution = match followed.build {
        Build::Ready(solution) => solution,
        Build::Refused(complaint) => {
            print(&(report::compile_error(problem, &complaint) + &report::notes(notes)))?;
            return Ok(Status::Failed);
        }
    };

    let mut narrator = Narrator::new(&solution, options.case.is_some());
    let width = cases
        .iter()
        .map(|case| case.name.chars().count())
        .max()
        .unwrap_or(0);
    let (mut known, mut verdicts) = (followed.outcomes.into_iter(), Vec::new());
    for case in &cases {
        let outcome = known.next().map_or_else(|| solution.judge(case), Ok)?;
        print(&report::case_line(&case.name, width, &outcome))?;
        let input_path = folder
            .join(format!("{}.in", case.name))
            .display()
            .to_string();
        narrator.explain(case, &input_path, &outcome)?;
        narrator.check(rules.checks(), case, &input_path, &outcome)?;
        verdicts.push(outcome.verdict);
    }

    let all_accepted = verdicts.iter().all(|&verdict| verdict == Verdict::Accepted);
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
    let faults = narrator.findings.len();
    if faults > 0 {
        let plural = if faults == 1 { "" } else { "s" };
        print(&format!(
            "--thorough found {faults} fault{plural} that passed by luck\n"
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
    findings: Vec<Finding>,
}

impl<'a> Narrator<'a> {
    fn new(solution: &'a Solution<'a>, in_full: bool) -> Self {
        Self {
            examiner: Examiner::new(solution),
            in_full,
            shown: Vec::new(),
            has_diagnosed: false,
            findings: Vec::new(),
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
            let boards = problem
                .parse(&String::from_utf8_lossy(&case.input))
                .unwrap_or_default();
            failure::sides(&title, case, &boards, outcome, Length::Full)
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
        for finding in self
            .examiner
            .new_findings(checks, case, outcome, &mut self.findings)?
        {
            print(&nested(&format!(
                "{}input: {input_path}\n",
                failure::finding(finding)
            )))?;
        }
        Ok(())
    }
}
