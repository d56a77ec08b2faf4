//! `scripts/data`: checks test data, and makes it.

use super::invocation::usage;
use super::options::{hosts, judge_parser, problem_parser};
use super::{Status, print};
use crate::data::{Case, CaseSet, check, pack};
use crate::files;
use crate::generate::spread;
use crate::interrupt;
use crate::judges::Judge;
use crate::problems::Problem;
use crate::report::{self, text::escaped};
use crate::text::counted;
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::path::PathBuf;

/// One slip can make every line of a file wrong.
const FAULTS_SHOWN: usize = 20;

#[derive(clap::Subcommand)]
pub enum Options {
    /// Check that every input is legal by the statement, and every answer right
    #[command(override_usage = usage("data", "check PROGRAM [DATA]"))]
    Check {
        /// The problem
        #[arg(value_parser = problem_parser())]
        program: &'static Problem,
        /// A folder, a zip or an input file [default: our cases]
        data: Option<PathBuf>,
    },
    /// Write 1.in, 1.ans and so on, from small to largest
    #[command(override_usage = usage("data", "make PROGRAM --out DIR [OPTIONS]"))]
    Make(Make),
}

#[derive(clap::Args)]
pub struct Make {
    /// The problem
    #[arg(value_parser = problem_parser())]
    program: &'static Problem,
    /// The folder to write them in, or NAME.zip for a judge's uploader
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The judge that a zip is laid out for [default: the problem's first]
    #[arg(long, value_parser = judge_parser())]
    judge: Option<&'static Judge>,
    /// How many cases
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=10_000))]
    count: u16,
    /// Repeat an earlier run [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(options: Options) -> Result<Status> {
    match options {
        Options::Check {
            program,
            data: Some(path),
        } => check(program, &CaseSet::open(&path, None)?),
        Options::Check {
            program,
            data: None,
        } => check(program, &CaseSet::ours(program)?),
        Options::Make(options) => make(&options).map(|()| Status::Passed),
    }
}

fn check(problem: &Problem, set: &CaseSet) -> Result<Status> {
    let (mut faulty, mut strictness) = (0, None);
    for (case, paths) in set.cases().zip(set.paths()) {
        interrupt::check()?;
        let case = case?;
        let faults = check::faults(problem, &case, &paths);
        if faults.is_empty() && strictness.is_none() {
            strictness = check::strictness(problem, &case, &paths);
        }
        for fault in faults.iter().take(FAULTS_SHOWN) {
            print(&(escaped(fault) + "\n"))?;
        }
        if faults.len() > FAULTS_SHOWN {
            print(&format!(
                "... and {} more in that file\n",
                faults.len() - FAULTS_SHOWN
            ))?;
        }
        faulty += usize::from(!faults.is_empty());
    }
    let result = match faulty {
        0 => "all legal and right".to_owned(),
        _ => format!("{faulty} at fault"),
    };
    let cases = counted(set.names().len(), "case");
    print(&format!(
        "{}{}: {cases}, {result}\n",
        report::notes(set.notes().into_iter().chain(strictness)),
        problem.name
    ))?;
    Ok(Status::passed_if(faulty == 0))
}

fn make(options: &Make) -> Result<()> {
    let Make {
        program: problem,
        out,
        judge,
        ..
    } = options;
    let (count, seed) = (
        usize::from(options.count),
        options.seed.unwrap_or_else(|| fastrand::u32(..).into()),
    );
    let is_zip = out
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    ensure!(
        is_zip || judge.is_none(),
        "--judge lays out a zip, so --out must end in .zip"
    );
    let judge = hosts(problem, *judge)?[0];
    let pair =
        |number: usize| ["in", "ans"].map(|extension| out.join(format!("{number}.{extension}")));
    let targets = if is_zip {
        vec![out.clone()]
    } else {
        (1..=count).flat_map(pair).collect()
    };
    if let Some(taken) = targets.iter().find(|file| file.symlink_metadata().is_ok()) {
        bail!(
            "{} exists, so nothing was written; choose another name",
            taken.display()
        );
    }
    let inputs = spread(problem, seed, count)?;
    let cases = inputs.iter().map(|boards| Case::of(problem, boards));
    let folder = targets[0].with_file_name("");
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    if is_zip {
        files::replace(out, &pack::zip(problem, judge, cases)?)?;
    } else {
        for (pair, case) in targets.chunks(2).zip(cases) {
            interrupt::check()?;
            files::replace(&pair[0], &case.input)?;
            files::replace(&pair[1], &case.answer)?;
        }
    }
    let note = is_zip.then(|| format!("laid out for {}", judge.name));
    let (name, cases, out) = (problem.name, counted(count, "case"), out.display());
    print(&format!(
        "{}{name}: wrote {cases} in {out} with seed {seed}\n",
        report::notes(note)
    ))
}
