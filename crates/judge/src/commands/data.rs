//! `scripts/data`: checks test data, and makes it.

use super::options::problem_parser;
use super::{Status, print};
use crate::data::{self, Case, CaseSet, check};
use crate::files;
use crate::generate::spread;
use crate::interrupt;
use crate::problems::Problem;
use crate::report::{self, text::escaped};
use crate::text::counted;
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::{Path, PathBuf};

/// One slip can make every line of a file wrong.
const FAULTS_SHOWN: usize = 20;

#[derive(clap::Subcommand)]
pub enum Options {
    /// Check that every input is legal by the statement, and every answer right
    #[command(override_usage = "scripts/data check PROGRAM [DATA]")]
    Check {
        /// The problem
        #[arg(value_parser = problem_parser())]
        program: &'static Problem,
        /// A folder, a zip or an input file [default: our cases]
        data: Option<PathBuf>,
    },
    /// Write 1.in, 1.ans and so on, from small to largest
    #[command(override_usage = "scripts/data make PROGRAM --out DIR [OPTIONS]")]
    Make {
        /// The problem
        #[arg(value_parser = problem_parser())]
        program: &'static Problem,
        /// The folder to write them in
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// How many cases
        #[arg(long, value_name = "N", default_value_t = 10)]
        #[arg(value_parser = clap::value_parser!(u16).range(1..=10_000))]
        count: u16,
        /// Repeat an earlier run [default: random]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
}

pub fn run(options: Options) -> Result<Status> {
    match options {
        Options::Check { program, data } => check(
            program,
            &data.unwrap_or_else(|| data::testdata(program.name)),
        ),
        Options::Make {
            program,
            out,
            count,
            seed,
        } => {
            make(
                program,
                &out,
                count.into(),
                seed.unwrap_or_else(|| fastrand::u32(..).into()),
            )?;
            Ok(Status::Passed)
        }
    }
}

fn check(problem: &Problem, path: &Path) -> Result<Status> {
    let set = CaseSet::open(path, None)?;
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

fn make(problem: &Problem, folder: &Path, count: usize, seed: u64) -> Result<()> {
    let files =
        |number: usize| ["in", "ans"].map(|extension| folder.join(format!("{number}.{extension}")));
    if let Some(taken) = (1..=count)
        .flat_map(files)
        .find(|file| file.symlink_metadata().is_ok())
    {
        bail!(
            "{} exists, so nothing was written; choose another folder",
            taken.display()
        );
    }
    let inputs = spread(problem, seed, count)?;
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    for (number, boards) in (1..).zip(inputs) {
        let Case { input, answer, .. } = Case::of(problem, &boards);
        interrupt::check()?;
        for (file, bytes) in files(number).iter().zip([input, answer]) {
            files::replace(file, &bytes)?;
        }
    }
    let cases = counted(count, "case");
    print(&format!(
        "{}: wrote {cases} in {} with seed {seed}\n",
        problem.name,
        folder.display()
    ))
}
