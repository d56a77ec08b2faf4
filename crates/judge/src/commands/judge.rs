//! `scripts/judge`: a verdict for every case.

use super::assess::{Detail, Task};
use super::options::{self, Data, Rules, problem_parser};
use super::{Status, invocation, print};
use crate::problems::{PROBLEMS, Problem};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    #[arg(help = options::problem_help())]
    #[arg(value_parser = problem_parser())]
    program: Option<&'static Problem>,
    #[arg(help = options::source_help())]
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
    rules.judges(problem)?;
    let set = &options.data.open(problem)?;
    let source = options::source(problem, options.source.as_deref())?;
    let stress = invocation::command("stress");
    let task = Task {
        problem,
        set,
        rules,
        detail: if options.data.names_one_case() {
            Detail::InFull
        } else {
            Detail::Explained
        },
        advice: rules
            .advice()
            .filter(|_| options.source.is_some())
            .map(|advice| {
                say!(
                    "{stress} tries random inputs, and {advice}",
                    "可以用 {stress} 对拍；{advice}。"
                )
            }),
    };
    let result = task.assess(&source, &mut print)?;
    Ok(Status::passed_if(
        result.accepted() == set.names().len() && result.faults == 0,
    ))
}
