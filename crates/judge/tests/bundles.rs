//! The submissions, compiled by bare rustc. `RUSTC` picks the compiler.

mod common;

use assert_cmd::Command;
use common::Desk;
use judge::board::Board;
use judge::problems::{NOIP_MINE, PROBLEMS, PTA_MINE, Problem, XMU_GOMOKU};
use judge::{bundle, cases, workspace};
use predicates::prelude::*;
use predicates::str::{contains, starts_with};
use std::path::PathBuf;

fn rustc() -> Command {
	Command::new(judge::rustc().unwrap())
}

/// Every edition that the compiler has.
fn editions() -> Vec<&'static str> {
	let version = String::from_utf8(rustc().arg("--version").unwrap().stdout).unwrap();
	let minor: u32 = version.split('.').nth(1).unwrap().parse().unwrap();
	let since = [("2015", 0), ("2018", 31), ("2021", 56), ("2024", 85)];
	let editions =
		since.iter().filter(|edition| edition.1 <= minor).map(|edition| edition.0).collect();
	println!("{} has editions {editions:?}", version.trim());
	editions
}

fn compile(desk: &Desk, source: &str, edition: &str) -> PathBuf {
	desk.write("main.rs", source);
	let flags = ["-O", "-D", "warnings", "--edition", edition, "-o"];
	rustc().args(flags).arg(desk.path("main")).arg(desk.path("main.rs")).assert().success();
	desk.path("main")
}

fn bundle_of(problem: &Problem) -> String {
	bundle::make(&workspace(), problem.name).unwrap()
}

#[test]
fn every_bundle_passes_its_cases_in_every_edition() {
	for (problem, edition) in itertools::iproduct!(PROBLEMS, editions()) {
		let desk = Desk::new();
		let program = compile(&desk, &bundle_of(problem), edition);
		for case in cases::load(&cases::testdata(problem.name)).unwrap() {
			let context = format!("{}/{} in edition {edition}", problem.name, case.name);
			let run = Command::new(&program).write_stdin(case.input.clone()).assert();
			run.append_context("case", context.clone()).success().stdout(case.answer.clone());
			if let Some((input, output)) = problem.files {
				std::fs::write(desk.path(input), case.input).unwrap();
				Command::new(&program).current_dir(desk.path("")).assert().success().stdout("");
				assert_eq!(desk.read(output).as_bytes(), case.answer, "{context}");
			}
		}
	}
}

#[test]
fn ptas_ending_can_be_turned_on() {
	let off = "const EMPTY_LINE_AFTER_LAST_FIELD: bool = false;";
	let desk = Desk::new();
	let program =
		compile(&desk, &bundle_of(&PTA_MINE).replace(off, &off.replace("false", "true")), "2018");
	for case in cases::load(&cases::testdata("pta-mine")).unwrap() {
		let answer = [&case.answer[..], b"\n"].concat();
		Command::new(&program).write_stdin(case.input).assert().success().stdout(answer);
	}
	Command::new(&program).write_stdin("0 0\n").assert().success().stdout("");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_follows_one_grid() {
	const SMALL: [&str; 2] = ["--data=786432", "--stack=262144"];
	const LARGE: [&str; 1] = ["--as=16777216"];
	for (problem, side, count) in
		[(&NOIP_MINE, 100, 1), (&PTA_MINE, 99, 5000), (&XMU_GOMOKU, 100, 5000)]
	{
		let desk = Desk::new();
		let program = compile(&desk, &bundle_of(problem), "2015");
		let within = |limits: &[&str]| {
			let mut command = Command::new("prlimit");
			command.args(limits).arg(&program).current_dir(desk.path(""));
			command
		};
		let board = |side| {
			let board = Board::new(side, side, |row, column| (row + column * column) % 3 > 0);
			if problem.has_move { board.with_move((side / 2, side / 2)) } else { board }
		};
		let many = (0..count).map(|index| board(if index % 25 == 0 { side } else { 9 })).collect();
		for (limits, boards) in [(&SMALL[..], many), (&LARGE[..], vec![board(1000)])] {
			let (input, answer) = ((problem.input)(&boards), (problem.oracle)(&boards));
			within(limits).write_stdin(input.clone()).assert().success().stdout(answer.clone());
			let padded = input.replacen('\n', &(" ".repeat(1 << 20) + "\n"), 2);
			within(limits).write_stdin(padded).assert().success().stdout(answer.clone());
			if let Some((input_file, output_file)) = problem.files {
				desk.write(input_file, &input);
				within(limits).assert().success();
				assert_eq!(desk.read(output_file), answer);
				std::fs::remove_file(desk.path(input_file)).unwrap();
			}
		}
		let header_alone = within(&SMALL).write_stdin("10000 10000\n").assert();
		header_alone.code(1).stderr(contains("found the end of the input"));
	}
}

#[test]
fn a_bundle_is_the_solution_and_then_only_what_it_needs() {
	for (program, needed, not_needed) in [
		("noip-mine", "contest", "either_way"),
		("pta-mine", "either_way", "rays"),
		("xmu-gomoku", "rays", "hints"),
	] {
		let main =
			std::fs::read_to_string(workspace().join(format!("crates/{program}/src/main.rs")));
		let desk = Desk::new();
		let printed = desk.command(&["bundle", program]).assert();
		printed
			.success()
			.stdout(starts_with(main.unwrap()))
			.stdout(contains(format!("mod {needed} {{\n//! ")))
			.stdout(contains(format!("mod {not_needed}")).or(contains("unsafe")).not());
	}
}
