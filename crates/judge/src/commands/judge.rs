//! `scripts/judge`: a verdict for every case.

use super::options::{self, Rules, problem_parser};
use super::{Status, print};
use crate::data;
use crate::problems::{PROBLEMS, Problem};
use crate::report::{self, text::indented};
use crate::run::build::Build;
use crate::run::panel;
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
    /// A folder of .in files, each with an .ans or .out beside it [default: our cases]
    #[arg(long, value_name = "DIR", requires = "program")]
    data: Option<PathBuf>,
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
    let judges = options.rules.judges(problem)?;
    let cases = data::load(
        &options
            .data
            .clone()
            .unwrap_or_else(|| data::testdata(problem.name)),
    )?;
    let source = options::source(problem, options.source.as_deref())?;
    let mut hearings = panel::hear(&source, &judges, options.rules.terms(problem), || {
        cases.iter().cloned().map(Ok)
    })?;
    let notes = report::notes(report::judges::notes(problem, &hearings));
    let followed = hearings.swap_remove(0);
    let solution = match followed.build {
        Build::Ready(solution) => solution,
        Build::Refused(complaint) => {
            print(&(report::compile_error(problem, &complaint) + &notes))?;
            return Ok(Status::Failed);
        }
    };
    let width = cases
        .iter()
        .map(|case| case.name.chars().count())
        .max()
        .unwrap_or(0);
    let (mut known, mut verdicts) = (followed.outcomes.into_iter(), Vec::new());
    for case in &cases {
        let outcome = known.next().map_or_else(|| solution.judge(case), Ok)?;
        print(&report::case_line(&case.name, width, &outcome))?;
        print(&indented(report::verdict_detail(&outcome)))?;
        verdicts.push(outcome.verdict);
    }
    print(&format!(
        "{notes}{}: {}\n",
        problem.name,
        report::tally(&verdicts)
    ))?;
    Ok(Status::passed_if(
        verdicts.iter().all(|&verdict| verdict == Verdict::Accepted),
    ))
}
