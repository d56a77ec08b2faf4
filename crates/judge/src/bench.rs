//! `scripts/bench`: the submissions beside plain C, an empty program and `dd`.

use crate::board::Board;
use crate::language::rustc;
use crate::problems::{NOIP_MINE, PTA_MINE, Problem, XMU_GOMOKU};
use crate::supervisor::reaped_usage;
use crate::{bundle, interrupt, workspace};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::{NamedTempFile, TempDir};

/// Timed commands take turns this many times. Other load only adds time, so the least counts.
const ROUNDS: usize = 21;

/// Builds everything, checks every output against the oracle, then prints the table.
pub fn run() -> Result<()> {
	interrupt::catch()?;
	finish(Command::new("valgrind").arg("--version"))?;
	let bench = Bench { folder: tempfile::tempdir()? };
	let empty = bench.compile_rust("empty", "fn main() {}")?;
	let noip = bench.compile_both(&NOIP_MINE)?;
	let pta = bench.compile_both(&PTA_MINE)?;
	let gomoku = bench.compile_both(&XMU_GOMOKU)?;

	let mut rng = fastrand::Rng::with_seed(1);
	let tiny_sizes = (0..200_000).map(|_| (rng.usize(1..=6), rng.usize(1..=6))).collect_vec();
	let field = bench.checked_input(&NOIP_MINE, &[(100, 100)], &noip)?;
	let board = bench.checked_input(&XMU_GOMOKU, &[(100, 100)], &gomoku)?;
	let no_fields = bench.checked_input(&PTA_MINE, &[], &pta)?;
	let fields = bench.checked_input(&PTA_MINE, &[(99, 99); 100], &pta)?;
	let five_mb = bench.checked_input(&PTA_MINE, &[(99, 99); 505], &pta)?;
	let fifty_mb = bench.checked_input(&PTA_MINE, &[(99, 99); 5050], &pta)?;
	let tiny_fields = bench.checked_input(&PTA_MINE, &tiny_sizes, &pta)?;
	// These fields are past the statement's limit, and so past the C solution's arrays.
	let tall = bench.checked_input(&NOIP_MINE, &[(1000, 1000)], &noip[..1])?;
	let taller = bench.checked_input(&NOIP_MINE, &[(10_000, 1000)], &noip[..1])?;
	let boards = bench.checked_input(&XMU_GOMOKU, &[(100, 100); 100], &gomoku)?;
	let more_boards = bench.checked_input(&XMU_GOMOKU, &[(100, 100); 1000], &gomoku)?;

	let out = &mut io::stdout();
	write!(out, "{}", finish(Command::new(rustc()?).arg("--version"))?)?;
	writeln!(out, "Every output agrees with the oracle.\n")?;
	writeln!(out, "| Work | Measure | Ours | Plain C | Target |\n|---|---|---|---|---|")?;
	let mut row = |work: &str, measure: &str, figures: &[f64], unit: &str, target: &str| {
		let [ours, plain_c] = [0, 1]
			.map(|i| figures.get(i).map_or(String::new(), |figure| format!("{figure:.2}{unit}")));
		writeln!(out, "| {work} | {measure} | {ours} | {plain_c} | {target} |")
	};
	let over = |figures: [f64; 2], base: f64| figures.map(|figure| figure / base);

	let start_up = bench.instructions(&empty, &field)?;
	let measure = "instructions, over an empty Rust program's";
	let counts = bench.instructions_of_both(&noip, &field)?;
	row("`noip-mine`, 100×100", measure, &over(counts, start_up), "×", "at most 1.5×")?;
	let counts = bench.instructions_of_both(&gomoku, &board)?;
	row("`xmu-gomoku`, 100×100", measure, &over(counts, start_up), "×", "at most 2×")?;

	let busy = bench.instructions_of_both(&pta, &fields)?;
	let idle = bench.instructions_of_both(&pta, &no_fields)?;
	let per_cell = over([busy[0] - idle[0], busy[1] - idle[1]], 100.0 * 99.0 * 99.0);
	let measure = "instructions per cell, start-up left out";
	row("`pta-mine`, 100 fields of 99×99", measure, &per_cell, "", "at most 5")?;

	let mut dd = Command::new("dd");
	dd.arg("bs=64k");
	let runs =
		[Command::new(&pta[0]), Command::new(&pta[1]), dd].map(|command| (command, &*fifty_mb));
	let [ours, plain_c, copy] = bench.cpu_seconds(runs)?;
	let (work, measure) =
		("`pta-mine`, 50 MB of such fields, file to file", "CPU time, over `dd bs=64k`");
	row(work, measure, &over([ours, plain_c], copy), "×", "at most 2×")?;

	let counts = bench.instructions_of_both(&pta, &tiny_fields)?;
	let (work, measure) = ("`pta-mine`, 200,000 fields up to 6×6", "instructions, over plain C's");
	row(work, measure, &over(counts, counts[1]), "×", "under 1×")?;

	for (work, program, inputs) in [
		("`noip-mine`, 10,000×1000", &noip[0], [&tall, &taller]),
		("`pta-mine`, 50 MB", &pta[0], [&five_mb, &fifty_mb]),
		("`xmu-gomoku`, 1000 boards", &gomoku[0], [&boards, &more_boards]),
	] {
		let [small, large] =
			bench.cpu_seconds(inputs.map(|input| (Command::new(program), &**input)))?;
		row(
			work,
			"CPU time, over a tenth of the input",
			&[large / small],
			"×",
			"about 10× at most",
		)?;
	}
	Ok(())
}

/// The straightforward C solution of a problem, which the tests use too.
pub fn plain_c_source(program: &str) -> PathBuf {
	workspace().join(format!("crates/judge/solutions/{program}.c"))
}

struct Bench {
	folder: TempDir,
}

impl Bench {
	fn file(&self, name: &str) -> PathBuf {
		self.folder.path().join(name)
	}

	fn compile_rust(&self, name: &str, source: &str) -> Result<PathBuf> {
		let (path, program) = (self.file("main.rs"), self.file(name));
		fs::write(&path, source)?;
		finish(Command::new(rustc()?).arg("-O").arg(path).arg("-o").arg(&program))?;
		Ok(program)
	}

	/// Our submission, then the C solution.
	fn compile_both(&self, Problem { name, .. }: &Problem) -> Result<[PathBuf; 2]> {
		let source = plain_c_source(name);
		let plain_c = self.file(&format!("{name}-c"));
		finish(Command::new("gcc").arg("-O2").arg(source).arg("-o").arg(&plain_c))?;
		Ok([self.compile_rust(name, &bundle::make(&workspace(), name)?)?, plain_c])
	}

	/// A file of random boards, a quarter filled, which all `programs` answer as the oracle does.
	fn checked_input(
		&self,
		problem: &Problem,
		sizes: &[(usize, usize)],
		programs: &[PathBuf],
	) -> Result<PathBuf> {
		let mut rng = fastrand::Rng::with_seed(1);
		let random_board = |&(rows, columns): &(usize, usize)| {
			let board = Board::new(rows, columns, |_, _| rng.u8(..4) == 0);
			if problem.has_move { board.with_move((rows / 2, columns / 2)) } else { board }
		};
		let boards = sizes.iter().map(random_board).collect_vec();
		let (_, input) = NamedTempFile::new_in(&self.folder)?.keep()?;
		fs::write(&input, (problem.input)(&boards))?;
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
		command.current_dir(&self.folder).stdin(File::open(input)?).stdout(File::create(output)?);
		finish(command).map(drop)
	}

	fn instructions(&self, program: &Path, input: &Path) -> Result<f64> {
		let mut valgrind = Command::new("valgrind");
		valgrind.args(["--tool=callgrind", "--callgrind-out-file=profile"]).arg(program);
		self.feed(&mut valgrind, input)?;
		let profile = fs::read_to_string(self.file("profile"))?;
		let total = profile.lines().find_map(|line| line.strip_prefix("summary: "));
		Ok(total.context("callgrind gave no summary")?.parse()?)
	}

	fn instructions_of_both(
		&self,
		[ours, plain_c]: &[PathBuf; 2],
		input: &Path,
	) -> Result<[f64; 2]> {
		Ok([self.instructions(ours, input)?, self.instructions(plain_c, input)?])
	}

	fn cpu_seconds<const N: usize>(&self, mut runs: [(Command, &Path); N]) -> Result<[f64; N]> {
		let mut least = [f64::INFINITY; N];
		for _ in 0..ROUNDS {
			for ((command, input), least) in runs.iter_mut().zip(&mut least) {
				let before = reaped_usage()?.cpu;
				self.feed(command, input)?;
				*least = least.min((reaped_usage()?.cpu - before).as_secs_f64());
			}
		}
		Ok(least)
	}
}

/// Runs a command that must succeed, and gives what it printed.
fn finish(command: &mut Command) -> Result<String> {
	let name = command.get_program().display().to_string();
	let output = command.output().with_context(|| format!("cannot run {name}"))?;
	interrupt::check()?;
	ensure!(output.status.success(), "{name} failed: {}", String::from_utf8_lossy(&output.stderr));
	Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
