//! `scripts/judge`: a verdict for every case.

use super::named::NamedProblem;
use super::options::{self, DataOptions, JudgingOptions};
use super::samples::{self, Pasted};
use super::setup::NoCases;
use super::{Status, can_ask, invocation, looking_for_cause, prepare_next_time, print};
use crate::grids::problems::PROBLEMS;
use crate::marking::{Detail, Marker, Progress};
use crate::report::{assessment, layout};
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
            .choose_judge(&mut problem.description(), Some(problem))
            .is_ok()
        {
            status = status.max(judge(&NamedProblem::named(problem.name)?, options)?);
        }
    }
    Ok(status)
}

fn judge(named: &NamedProblem, options: &Options) -> Result<Status> {
    let problem = &match named.problem(&options.data, &options.judging) {
        Err(error)
            if error.is::<NoCases>()
                && named.source.is_some()
                && can_ask()
                && io::stdout().is_terminal() =>
        {
            match samples::ask(named)? {
                Pasted::Nothing => return Err(error),
                Pasted::Input(input) => return samples::try_out(named, &options.judging, input),
                Pasted::Case => named.problem(&options.data, &options.judging)?,
            }
        }
        found => found?,
    };
    let source = named.read_source()?;
    let marker = Marker {
        problem,
        knowledge: named.knowledge(problem),
        checks: options.judging.checks(),
        detail: if options.data.case.is_some() {
            Detail::InFull
        } else {
            Detail::Explained
        },
        patience: (!options.all && io::stdout().is_terminal()).then_some(PATIENCE),
    };
    let (width, mut waiting) = (layout::widest(problem.cases.names()), None);
    let mut result = marker.assess(&source, &mut |progress| {
        match progress {
            Progress::Judged(case) => print(&assessment::case(case, width))?,
            Progress::LookingForCause => waiting = Some(looking_for_cause()),
        }
        Ok(())
    })?;
    drop(waiting);
    if result.is_accepted() && named.source.is_some() {
        advise(named, &options.judging, &mut result.notes);
    }
    print(&assessment::ending(&result))?;
    prepare_next_time(&source);
    Ok(Status::passed_if(
        result.is_accepted() && result.faults().next().is_none(),
    ))
}

/// Adds what else to try, for a solution that passes.
fn advise(named: &NamedProblem, judging: &JudgingOptions, notes: &mut Vec<String>) {
    let (Some(advice), stress) = (judging.advice(), invocation::command("stress")) else {
        return;
    };
    match notes.first_mut().filter(|_| named.ours.is_none()) {
        Some(usual) => *usual = say!("{usual}; {advice}", "{usual}{advice}。"),
        None => notes.push(say!(
            "{stress} tries random inputs, and {advice}",
            "可以用 {stress} 对拍；{advice}。"
        )),
    }
}
