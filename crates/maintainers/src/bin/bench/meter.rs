//! Builds the programs, makes their inputs, and measures one run.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use judge::base::checkout::{plain_c_source, workspace};
use judge::grids::board::Board;
use judge::grids::problems::GridProblem;
use maintainers::bundle::{self, Form};
use maintainers::rustc;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::{NamedTempFile, TempDir};

/// Timed commands take turns this many times. Other load only adds time, so the least counts.
const ROUNDS: usize = 21;

/// The executables that solve one problem.
pub struct Solvers {
    pub problem: &'static GridProblem,
    pub whole: PathBuf,
    pub short: PathBuf,
    pub plain_c: PathBuf,
}

pub type Sizes<'a> = &'a [(usize, usize)];

pub struct Bench {
    folder: TempDir,
}

impl Bench {
    pub fn new() -> Result<Self> {
        Ok(Self {
            folder: tempfile::tempdir()?,
        })
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn compile_rust(&self, name: &str, source: &str) -> Result<PathBuf> {
        let path = self.file("main.rs");
        let program = self.file(name);
        fs::write(&path, source)?;
        finish(
            Command::new(rustc()?)
                .arg("-O")
                .arg(path)
                .arg("-o")
                .arg(&program),
        )?;
        Ok(program)
    }

    pub fn compile(&self, problem: &'static GridProblem) -> Result<Solvers> {
        let name = problem.name;
        let plain_c = self.file(&format!("{name}-c"));
        let source = plain_c_source(name);
        finish(
            Command::new("gcc")
                .arg("-O2")
                .arg(source)
                .arg("-o")
                .arg(&plain_c),
        )?;
        let bundle = |form: Form| bundle::make(&workspace(), name, form);
        Ok(Solvers {
            problem,
            whole: self.compile_rust(name, &bundle(Form::Whole)?)?,
            short: self.compile_rust(&format!("{name}-short"), &bundle(Form::Short)?)?,
            plain_c,
        })
    }

    /// A file of random boards, a quarter filled, which all `programs` answer as the oracle does.
    /// Each edit replaces a text in it.
    pub fn checked_input(
        &self,
        problem: &GridProblem,
        sizes: Sizes,
        programs: &[&Path],
        edits: &[(&str, &str)],
    ) -> Result<PathBuf> {
        let mut rng = fastrand::Rng::with_seed(1);
        let random_board = |&(rows, columns): &(usize, usize)| {
            let board = Board::new(rows, columns, |_, _| rng.u8(..4) == 0);
            if problem.has_move {
                board.with_move((rows / 2, columns / 2))
            } else {
                board
            }
        };
        let boards = sizes.iter().map(random_board).collect_vec();
        let mut text = (problem.input)(&boards);
        for (old, new) in edits {
            text = text.replace(old, new);
        }
        let (_, input) = NamedTempFile::new_in(&self.folder)?.keep()?;
        fs::write(&input, text)?;
        let answer = (problem.oracle)(&boards);
        for program in programs {
            self.feed(&mut Command::new(program), &input)?;
            let agrees = fs::read(self.file("output"))? == answer.as_bytes();
            ensure!(agrees, "{} disagrees with the oracle", program.display());
        }
        Ok(input)
    }

    /// Runs from file to new file.
    fn feed(&self, command: &mut Command, input: &Path) -> Result<()> {
        let output = self.file("output");
        if output.exists() {
            fs::remove_file(&output)?;
        }
        command
            .current_dir(&self.folder)
            .stdin(File::open(input)?)
            .stdout(File::create(output)?);
        finish(command).map(drop)
    }

    pub fn instructions(&self, program: &Path, input: &Path) -> Result<f64> {
        let mut valgrind = Command::new("valgrind");
        valgrind
            .args(["--tool=callgrind", "--callgrind-out-file=profile"])
            .arg(program);
        self.feed(&mut valgrind, input)?;
        let profile = fs::read_to_string(self.file("profile"))?;
        let total = profile
            .lines()
            .find_map(|line| line.strip_prefix("summary: "));
        Ok(total.context("callgrind gave no summary")?.parse()?)
    }

    /// What `ours` and the plain C solution take on one checked input.
    pub fn instructions_of_both(
        &self,
        solvers: &Solvers,
        ours: &Path,
        sizes: Sizes,
        edits: &[(&str, &str)],
    ) -> Result<[f64; 2]> {
        let plain_c = &solvers.plain_c;
        let input = self.checked_input(solvers.problem, sizes, &[ours, plain_c], edits)?;
        Ok([
            self.instructions(ours, &input)?,
            self.instructions(plain_c, &input)?,
        ])
    }

    pub fn cpu_seconds<const N: usize>(&self, mut runs: [(Command, &Path); N]) -> Result<[f64; N]> {
        let mut least = [f64::INFINITY; N];
        for _ in 0..ROUNDS {
            for ((command, input), least) in runs.iter_mut().zip(&mut least) {
                let before = childrens_seconds()?;
                self.feed(command, input)?;
                *least = least.min(childrens_seconds()? - before);
            }
        }
        Ok(least)
    }
}

/// The CPU time of all the children that have ended.
fn childrens_seconds() -> Result<f64> {
    let used = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((used.user_time() + used.system_time()).num_microseconds() as f64 / 1e6)
}

/// Runs a command that must succeed, and gives what it printed.
pub fn finish(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command
        .output()
        .with_context(|| format!("cannot run {name}"))?;
    ensure!(
        output.status.success(),
        "{name} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
