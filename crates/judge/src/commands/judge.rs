//! `scripts/judge`: a verdict for every case.

use super::assess::{Detail, Task};
use super::named::NamedProblem;
use super::options::{self, DataOptions, JudgingOptions};
use super::{Status, invocation, prepare_next_time, print};
use crate::grids::problems::PROBLEMS;
use anyhow::Result;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    #[arg(help = options::named_problem_help())]
    program: Option<OsString>,
    #[arg(help = options::source_help())]
    source: Option<PathBuf>,
    #[command(flatten)]
    data: DataOptions,
    #[command(flatten)]
    judging: JudgingOptions,
    #[arg(help = say!("Run every case, even after three of TLE or OLE", "即使已有三个测试点超时，也运行全部测试点"))]
    #[arg(long)]
    all: bool,
}

/// On a terminal, nobody wants to watch more runs than this being stopped.
const PATIENCE: usize = 3;

pub fn run(options: &Options) -> Result<Status> {
    if let Some(first) = &options.program {
        return judge(
            &NamedProblem::of(first, options.source.as_deref())?,
            options,
        );
    }
    let mut status = Status::Passed;
    for problem in PROBLEMS {
        if options
            .judging
            .choose_judge(&mut problem.terms(), Some(problem))
            .is_ok()
        {
            status = status.max(judge(&NamedProblem::named(problem.name)?, options)?);
        }
    }
    Ok(status)
}

fn judge(
    named: &NamedProblem,
    Options {
        data, judging, all, ..
    }: &Options,
) -> Result<Status> {
    let exam = &named.exam(data, judging)?;
    let source = named.read_source()?;
    let stress = invocation::command("stress");
    let advice = judging
        .advice()
        .filter(|_| named.source.is_some())
        .map(|advice| match named.ours {
            Some(_) => say!(
                "{stress} tries random inputs, and {advice}",
                "可以用 {stress} 对拍；{advice}。"
            ),
            None => say!("{advice}", "{advice}。"),
        });
    let task = Task {
        exam,
        checks: judging.checks(),
        detail: if data.case.is_some() {
            Detail::InFull
        } else {
            Detail::Explained
        },
        is_watched: true,
        patience: (!all && io::stdout().is_terminal()).then_some(PATIENCE),
        advice,
    };
    let result = task.assess(&source, &mut print)?;
    prepare_next_time(&source);
    Ok(Status::passed_if(
        result.accepted() == exam.set.names().len() && result.faults == 0,
    ))
}
