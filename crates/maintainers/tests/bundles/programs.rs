//! Both forms of every program, compiled by bare rustc. `RUSTC` picks the compiler.

use crate::Desk;
use assert_cmd::Command;
use itertools::{Itertools, iproduct};
use judge::base::checkout::workspace;
use judge::data::testdata;
use judge::grids::board::Board;
use judge::grids::problems::{GridProblem, PROBLEMS, PTA_MINE};
use judge::packages::load;
use maintainers::bundle::{self, Form};
use predicates::str::contains;
use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::path::PathBuf;

fn rustc() -> Command {
    Command::new(maintainers::rustc().unwrap())
}

/// Every edition that the compiler has.
fn editions() -> Vec<&'static str> {
    let version = String::from_utf8(rustc().arg("--version").unwrap().stdout).unwrap();
    let minor: u32 = version.split('.').nth(1).unwrap().parse().unwrap();
    let since = [("2015", 0), ("2018", 31), ("2021", 56), ("2024", 85)];
    let editions = since
        .iter()
        .filter(|edition| edition.1 <= minor)
        .map(|edition| edition.0)
        .collect();
    println!("{} has editions {editions:?}", version.trim());
    editions
}

fn compile(desk: &Desk, source: &str, edition: &str) -> PathBuf {
    desk.write("main.rs", source);
    let program = desk.path(&format!("main{EXE_SUFFIX}"));
    let flags = ["-O", "-D", "warnings", "--edition", edition, "-o"];
    rustc()
        .args(flags)
        .arg(&program)
        .arg(desk.path("main.rs"))
        .assert()
        .success();
    program
}

fn bundles(form: Form) -> Vec<(&'static GridProblem, String)> {
    let bundle = |&problem: &&'static GridProblem| {
        (
            problem,
            bundle::make(&workspace(), problem.name, form).unwrap(),
        )
    };
    PROBLEMS.iter().map(bundle).collect()
}

#[test]
fn the_bundler_knows_each_judges_limit_on_a_source() {
    let limits = PROBLEMS.iter().filter_map(|problem| {
        let least = problem
            .judges
            .iter()
            .filter_map(|judge| judge.source_limit)
            .min()?;
        Some((problem.name, least / 1024 * 1000))
    });
    assert_eq!(limits.collect_vec(), bundle::SOURCE_LIMITS);
}

fn pass_their_cases(form: Form, editions: &[&str]) {
    for ((problem, source), edition) in iproduct!(bundles(form), editions) {
        passes_its_cases(problem, &source, edition);
    }
}

fn passes_its_cases(problem: &GridProblem, source: &str, edition: &str) {
    let desk = Desk::new();
    let program = compile(&desk, source, edition);
    for case in load(&testdata(problem.name)).unwrap() {
        let context = format!("{}/{} in edition {edition}", problem.name, case.name);
        let piped = Command::new(&program)
            .write_stdin(case.input.clone())
            .assert();
        piped
            .append_context("case", context.clone())
            .success()
            .stdout(case.answer.clone());

        desk.write("input", &case.input);
        let mut from_file = std::process::Command::new(&program);
        from_file.stdin(File::open(desk.path("input")).unwrap());
        assert_eq!(from_file.output().unwrap().stdout, case.answer, "{context}");

        if let Some((input, output)) = problem.files {
            desk.write(input, case.input);
            Command::new(&program)
                .current_dir(desk.path(""))
                .assert()
                .success()
                .stdout("");
            assert_eq!(desk.read(output).as_bytes(), case.answer, "{context}");
        }
    }
    let cut_short = Command::new(&program).write_stdin("3 3\n").assert();
    cut_short.code(1).stdout("").stderr(contains("input"));
}

#[test]
#[ignore = "compiles every program in every edition"]
fn both_forms_pass_their_cases_in_every_edition() {
    pass_their_cases(Form::Whole, &editions());
    pass_their_cases(Form::Short, &editions());
}

#[test]
fn the_whole_form_passes_its_cases() {
    pass_their_cases(Form::Whole, &["2015"]);
}

#[test]
fn the_committed_submissions_are_fresh() {
    for (problem, source) in bundles(Form::Short) {
        let name = problem.name;
        let path = format!("crates/{name}/submission.rs");
        let committed = fs::read_to_string(workspace().join(&path)).unwrap_or_default();
        assert!(
            committed == source,
            "{path} is stale. Renew it with: scripts/bundle {name} --short --out {path}"
        );
        assert!(source.starts_with("//! ") && !source.contains(['\t', '\r']));
        Desk::new()
            .bundle(name)
            .arg("--short")
            .assert()
            .success()
            .stdout(source);
    }
}

#[test]
fn ptas_ending_can_be_turned_on() {
    let off = "const EMPTY_LINE_AFTER_LAST_FIELD: bool = false;";
    for form in [Form::Whole, Form::Short] {
        let source = bundle::make(&workspace(), PTA_MINE.name, form).unwrap();
        let desk = Desk::new();
        let program = compile(
            &desk,
            &source.replace(off, &off.replace("false", "true")),
            "2018",
        );
        for case in load(&testdata(PTA_MINE.name)).unwrap() {
            let answer = [&case.answer[..], b"\n"].concat();
            Command::new(&program)
                .write_stdin(case.input)
                .assert()
                .success()
                .stdout(answer);
        }
        Command::new(&program)
            .write_stdin("0 0\n")
            .assert()
            .success()
            .stdout("");
    }
}

const ONE_MIB: &[&str] = &["--data=786432", "--stack=262144"];

fn within(limits: &[&str], desk: &Desk) -> Command {
    let mut command = Command::new("prlimit");
    command
        .args(limits)
        .arg(desk.path("main"))
        .current_dir(desk.path(""));
    command
}

fn square(problem: &GridProblem, side: usize) -> Board {
    let board = Board::new(side, side, |row, column| (row + column * column) % 3 > 0);
    if problem.has_move {
        board.with_move((side / 2, side / 2))
    } else {
        board
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's prlimit")]
fn the_short_form_takes_the_largest_grid_in_1024_kib() {
    for (problem, source) in bundles(Form::Short) {
        let desk = Desk::new();
        compile(&desk, &source, "2015");
        let boards = [square(problem, problem.format.max_side)];
        let run = within(ONE_MIB, &desk)
            .write_stdin((problem.input)(&boards))
            .assert();
        run.success().stdout((problem.oracle)(&boards));
    }
}

#[test]
#[ignore = "needs Linux's prlimit, and runs large inputs"]
fn in_the_whole_form_memory_follows_one_grid() {
    for (problem, source) in bundles(Form::Whole) {
        let desk = Desk::new();
        compile(&desk, &source, "2015");
        let count = if problem.format.repeats { 5000 } else { 1 };
        let side = |index| {
            if index % 25 == 0 {
                problem.format.max_side
            } else {
                9
            }
        };
        let many = (0..count)
            .map(|index| square(problem, side(index)))
            .collect();
        for (limits, boards) in [
            (ONE_MIB, many),
            (&["--as=16777216"], vec![square(problem, 1000)]),
        ] {
            let (input, answer) = ((problem.input)(&boards), (problem.oracle)(&boards));
            let padded = input.replacen('\n', &(" ".repeat(1 << 20) + "\n"), 2);
            for input in [input.clone(), padded] {
                within(limits, &desk)
                    .write_stdin(input)
                    .assert()
                    .success()
                    .stdout(answer.clone());
            }
            if let Some((input_file, output_file)) = problem.files {
                desk.write(input_file, &input);
                within(limits, &desk).assert().success();
                assert_eq!(desk.read(output_file), answer);
                fs::remove_file(desk.path(input_file)).unwrap();
            }
        }
        let header_alone = within(ONE_MIB, &desk).write_stdin("10000 10000\n").assert();
        header_alone
            .code(1)
            .stderr(contains("found the end of the input"));
    }
}
