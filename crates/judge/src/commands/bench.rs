//! `scripts/bench`: the bundles beside plain C, an empty program and `dd`.

use crate::board::Board;
use crate::bundle::{self, Form};
use crate::problems::{NOIP_MINE, PTA_MINE, Problem, XMU_GOMOKU};
use crate::run::system::reaped_cost;
use crate::run::{interrupt, rustc};
use crate::{plain_c_source, workspace};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::{NamedTempFile, TempDir};

/// Timed commands take turns this many times. Other load only adds time, so the least counts.
const ROUNDS: usize = 21;
/// Ten times the input may take this much longer: ten times, and a fifth more for noise.
const LINEAR: f64 = 12.0;

/// Builds everything, checks every output against the oracle, and prints the table.
pub fn run() -> Result<()> {
    finish(Command::new("valgrind").arg("--version"))?;
    let bench = Bench {
        folder: tempfile::tempdir()?,
    };
    let [noip, pta, gomoku] =
        [&NOIP_MINE, &PTA_MINE, &XMU_GOMOKU].map(|problem| bench.compile(problem));
    let (noip, pta, gomoku) = (noip?, pta?, gomoku?);

    let out = &mut io::stdout();
    write!(out, "{}", finish(Command::new(rustc()?).arg("--version"))?)?;
    writeln!(
        out,
        "\n| Work | Measure | Ours | Plain C | Target |\n|---|---|---|---|---|"
    )?;
    bench.over_start_up(&noip, 1.5)?;
    bench.over_start_up(&gomoku, 2.0)?;
    bench.per_cell(&pta)?;
    bench.over_copying(&pta)?;
    bench.small_fields(&pta)?;
    bench.growth(
        "`noip-mine`, 10,000×1000",
        &noip,
        &[(1000, 1000)],
        &[(10_000, 1000)],
    )?;
    bench.growth(
        "`pta-mine`, 50 MB",
        &pta,
        &[(99, 99); 505],
        &[(99, 99); 5050],
    )?;
    bench.growth(
        "`xmu-gomoku`, 1000 boards",
        &gomoku,
        &[(100, 100); 100],
        &[(100, 100); 1000],
    )?;
    bench.short("100×100", &noip, &[(100, 100)])?;
    bench.short("100 fields of 99×99", &pta, &[(99, 99); 100])?;
    bench.short("100×100", &gomoku, &[(100, 100)])?;
    Ok(writeln!(out, "\nEvery output agrees with the oracle.")?)
}

struct Row<'a> {
    work: &'a str,
    measure: &'a str,
    unit: &'a str,
    ours: f64,
    plain_c: Option<f64>,
    at_most: f64,
}

impl Row<'_> {
    fn line(&self) -> String {
        let Self {
            work,
            measure,
            unit,
            ours,
            plain_c,
            at_most,
        } = self;
        let plain_c = plain_c.map_or(String::new(), |figure| format!("{figure:.2}{unit}"));
        let mark = if ours > at_most { ": **missed**" } else { "" };
        format!(
            "| {work} | {measure} | {ours:.2}{unit} | {plain_c} | at most {at_most}{unit}{mark} |"
        )
    }

    fn print(&self) -> Result<()> {
        Ok(writeln!(io::stdout(), "{}", self.line())?)
    }
}

/// The executables that solve one problem.
struct Solvers {
    problem: &'static Problem,
    whole: PathBuf,
    short: PathBuf,
    plain_c: PathBuf,
}

type Sizes<'a> = &'a [(usize, usize)];

struct Bench {
    folder: TempDir,
}

/// The rows of the table.
impl Bench {
    fn over_start_up(&self, solvers: &Solvers, at_most: f64) -> Result<()> {
        let Solvers {
            problem,
            whole,
            plain_c,
            ..
        } = solvers;
        let input = self.checked_input(problem, &[(100, 100)], &[whole, plain_c], &[])?;
        let empty = self.compile_rust("empty", "fn main() {}")?;
        let start_up = self.instructions(&empty, &input)?;
        let row = Row {
            work: &format!("`{}`, 100×100", problem.name),
            measure: "instructions, over an empty Rust program's",
            unit: "×",
            ours: self.instructions(whole, &input)? / start_up,
            plain_c: Some(self.instructions(plain_c, &input)? / start_up),
            at_most,
        };
        row.print()
    }

    fn per_cell(
        &self,
        Solvers {
            problem,
            whole,
            plain_c,
            ..
        }: &Solvers,
    ) -> Result<()> {
        let no_fields = self.checked_input(problem, &[], &[whole, plain_c], &[])?;
        for (work, edits, at_most) in [
            ("`pta-mine`, 100 fields of 99×99", &[][..], 5.0),
            ("the same with CRLF", &[("\n", "\r\n")], 6.0),
            ("the same with `.` for safe", &[("^", ".")], 6.0),
        ] {
            let input = self.checked_input(problem, &[(99, 99); 100], &[whole, plain_c], edits)?;
            let per_cell = |program: &Path| -> Result<f64> {
                let work =
                    self.instructions(program, &input)? - self.instructions(program, &no_fields)?;
                Ok(work / (100.0 * 99.0 * 99.0))
            };
            let row = Row {
                work,
                measure: "instructions per cell, start-up left out",
                unit: "",
                ours: per_cell(whole)?,
                plain_c: Some(per_cell(plain_c)?),
                at_most,
            };
            row.print()?;
        }
        Ok(())
    }

    fn over_copying(
        &self,
        Solvers {
            problem,
            whole,
            plain_c,
            ..
        }: &Solvers,
    ) -> Result<()> {
        let input = self.checked_input(problem, &[(99, 99); 5050], &[whole, plain_c], &[])?;
        let mut dd = Command::new("dd");
        dd.arg("bs=64k");
        let commands = [Command::new(whole), Command::new(plain_c), dd];
        let [ours, plain_c, copy] = self.cpu_seconds(commands.map(|command| (command, &*input)))?;
        let row = Row {
            work: "`pta-mine`, 50 MB of such fields, file to file",
            measure: "CPU time, over `dd bs=64k`",
            unit: "×",
            ours: ours / copy,
            plain_c: Some(plain_c / copy),
            at_most: 2.0,
        };
        row.print()
    }

    fn small_fields(&self, solvers: &Solvers) -> Result<()> {
        let mut rng = fastrand::Rng::with_seed(1);
        let sizes = (0..200_000).map(|_| (rng.usize(1..=6), rng.usize(1..=6)));
        let work = "`pta-mine`, 200,000 fields up to 6×6";
        self.over_plain_c(work, solvers, &solvers.whole, &sizes.collect_vec(), 1.0)
    }

    fn short(&self, work: &str, solvers: &Solvers, sizes: Sizes) -> Result<()> {
        let work = format!("`{}/submission.rs`, {work}", solvers.problem.name);
        self.over_plain_c(&work, solvers, &solvers.short, sizes, 0.5)
    }

    fn over_plain_c(
        &self,
        work: &str,
        solvers: &Solvers,
        ours: &Path,
        sizes: Sizes,
        at_most: f64,
    ) -> Result<()> {
        let input = self.checked_input(solvers.problem, sizes, &[ours, &solvers.plain_c], &[])?;
        let row = Row {
            work,
            measure: "instructions, over plain C's",
            unit: "×",
            ours: self.instructions(ours, &input)? / self.instructions(&solvers.plain_c, &input)?,
            plain_c: Some(1.0),
            at_most,
        };
        row.print()
    }

    /// Some of these sizes are past the statement's limit, and so past the C solution's arrays.
    fn growth(&self, work: &str, solvers: &Solvers, tenth: Sizes, full: Sizes) -> Result<()> {
        let Solvers { problem, whole, .. } = solvers;
        let tenth = self.checked_input(problem, tenth, &[whole], &[])?;
        let full = self.checked_input(problem, full, &[whole], &[])?;
        let [tenth, full] =
            self.cpu_seconds([&*tenth, &*full].map(|input| (Command::new(whole), input)))?;
        let row = Row {
            work,
            measure: "CPU time, over a tenth of the input",
            unit: "×",
            ours: full / tenth,
            plain_c: None,
            at_most: LINEAR,
        };
        row.print()
    }
}

/// Building and measuring.
impl Bench {
    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn compile_rust(&self, name: &str, source: &str) -> Result<PathBuf> {
        let (path, program) = (self.file("main.rs"), self.file(name));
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

    fn compile(&self, problem: &'static Problem) -> Result<Solvers> {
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
        let bundle = |form: Form| bundle::make(&workspace(), problem, form);
        Ok(Solvers {
            problem,
            whole: self.compile_rust(name, &bundle(Form::Whole)?)?,
            short: self.compile_rust(&format!("{name}-short"), &bundle(Form::Short)?)?,
            plain_c,
        })
    }

    /// A file of random boards, a quarter filled, which all `programs` answer as the oracle does.
    /// Each edit replaces a text in it.
    fn checked_input(
        &self,
        problem: &Problem,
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

    fn instructions(&self, program: &Path, input: &Path) -> Result<f64> {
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

    fn cpu_seconds<const N: usize>(&self, mut runs: [(Command, &Path); N]) -> Result<[f64; N]> {
        let mut least = [f64::INFINITY; N];
        for _ in 0..ROUNDS {
            for ((command, input), least) in runs.iter_mut().zip(&mut least) {
                let before = reaped_cost()?.cpu;
                self.feed(command, input)?;
                *least = least.min((reaped_cost()?.cpu - before).as_secs_f64());
            }
        }
        Ok(least)
    }
}

/// Runs a command that must succeed, and gives what it printed.
fn finish(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command
        .output()
        .with_context(|| format!("cannot run {name}"))?;
    interrupt::check()?;
    ensure!(
        output.status.success(),
        "{name} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

#[cfg(test)]
mod tests {
    use super::Row;

    #[test]
    fn only_a_missed_target_is_marked() {
        let row = |ours| Row {
            work: "w",
            measure: "m",
            unit: "×",
            ours,
            plain_c: None,
            at_most: 2.0,
        };
        assert_eq!(row(2.0).line(), "| w | m | 2.00× |  | at most 2× |");
        assert_eq!(
            row(2.1).line(),
            "| w | m | 2.10× |  | at most 2×: **missed** |"
        );
    }
}
