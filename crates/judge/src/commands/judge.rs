//! `scripts/judge`: a verdict for every case.

use super::options::{self, DataOptions, JudgingOptions};
use super::samples::{self, Pasted};
use super::terminal::{can_ask, looking_for_cause, print};
use super::{Status, finish, named, prepare_next_time};
use crate::grids::problems::PROBLEMS;
use crate::marking::{Detail, Marker, Progress};
use crate::packages::NoCases;
use crate::plan::{Choices, NamedProblem, hosts};
use crate::report::assessment::{self, Context, NextStep};
use crate::report::columns;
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
    options.judging.choose_confinement();
    let choices = &options.judging.choices(&options.data);
    if let Some(first) = &options.program {
        let named = named::by_arguments(first, options.source.as_deref())?;
        return judge(&named, choices, options);
    }
    let mut status = Status::Passed;
    for problem in PROBLEMS {
        if hosts(problem, choices.judge).is_ok() {
            status = status.max(judge(&named::by_name(problem.name)?, choices, options)?);
        }
    }
    Ok(status)
}

fn judge(named: &NamedProblem, choices: &Choices, options: &Options) -> Result<Status> {
    let may_ask =
        choices.data.is_none() && named.source.is_some() && can_ask() && io::stdout().is_terminal();
    let problem = &finish(match named.draft(choices) {
        Err(error) if error.is::<NoCases>() && may_ask => match samples::ask(named)? {
            Pasted::Nothing => return Err(error),
            Pasted::Input(input) => return samples::try_out(named, choices, input),
            Pasted::Case => named.draft(choices)?,
        },
        found => found?,
    })?;
    let source = named.read_source()?;
    let marker = Marker {
        problem,
        knowledge: named.knowledge(problem),
        checks: choices.checks,
        detail: if options.data.case.is_some() {
            Detail::InFull
        } else {
            Detail::Explained
        },
        patience: (!options.all && io::stdout().is_terminal()).then_some(PATIENCE),
    };
    let width = columns::widest(problem.cases.names());
    let mut waiting = None;
    let result = marker.assess(&source, &mut |progress| {
        match progress {
            Progress::Judged(case) => print(&assessment::case(case, width))?,
            Progress::LookingForCause => waiting = Some(looking_for_cause()),
        }
        Ok(())
    })?;
    drop(waiting);
    let mut context = Context::of(problem);
    if result.is_accepted() && named.source.is_some() && choices.checks.is_empty() {
        context.advice = Some(if named.ours.is_some() {
            NextStep::StressAndThorough
        } else {
            NextStep::Thorough
        });
    }
    print(&assessment::ending(&result, &context))?;
    prepare_next_time(&source);
    Ok(Status::passed_if(
        result.is_accepted() && result.faults().next().is_none(),
    ))
}
