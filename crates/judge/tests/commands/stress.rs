//! `scripts/stress`, and what its generators reach.

use crate::common::{self, Desk, plain_c};
use assert_cmd::Command;
use assert_cmd::assert::OutputAssertExt;
use itertools::Itertools;
use judge::grids::board::Board;
use judge::grids::generate::{DEFAULT_CASES, inputs};
use judge::grids::problems::{GridProblem, NOIP_MINE, PTA_MINE, XMU_GOMOKU};
use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};
use std::ops::Range;
use std::process::Stdio;

type Run = Vec<Vec<Board>>;

fn default_runs(problem: &GridProblem, seeds: Range<u64>) -> impl Iterator<Item = Run> {
    seeds.map(|seed| inputs(problem, seed).take(DEFAULT_CASES as usize).collect())
}

fn generators_reach_the_hard_cases(seeds: Range<u64>) {
    let [noip, pta, gomoku] = [&NOIP_MINE, &PTA_MINE, &XMU_GOMOKU]
        .map(|problem| default_runs(problem, seeds.clone()).collect_vec());
    for (runs, max) in [(&noip, 100), (&pta, 99), (&gomoku, 100)] {
        sizes_reach_the_limits_and_stay_within_them(runs, max);
    }
    minefields_reach_a_count_of_eight(&noip);
    minefields_reach_a_count_of_eight(&pta);
    pta_reaches_more_than_ten_fields_of_changing_size(&pta);
    gomoku_reaches_every_answer_with_one_legal_board(&gomoku);
}

#[test]
#[ignore = "takes seconds"]
fn one_seed_reaches_the_hard_cases() {
    generators_reach_the_hard_cases(0..1);
}

#[test]
#[ignore = "draws many inputs"]
fn more_seeds_reach_the_hard_cases() {
    generators_reach_the_hard_cases(1..8);
}

fn sizes_reach_the_limits_and_stay_within_them(runs: &[Run], max: usize) {
    for run in runs {
        let sizes = run.iter().flatten().map(Board::size).collect_vec();
        assert!(sizes.contains(&(max, max)));
        assert!(
            sizes
                .iter()
                .any(|&(rows, columns)| rows == 1 && columns > 1)
        );
        assert!(
            sizes
                .iter()
                .any(|&(rows, columns)| rows > 1 && columns == 1)
        );
        assert!(
            sizes
                .iter()
                .all(|&(rows, columns)| rows.min(columns) > 0 && rows.max(columns) <= max)
        );
    }
}

fn minefields_reach_a_count_of_eight(runs: &[Run]) {
    for run in runs {
        assert!(
            run.iter()
                .any(|fields| (NOIP_MINE.oracle)(fields).contains('8'))
        );
    }
}

fn pta_reaches_more_than_ten_fields_of_changing_size(runs: &[Run]) {
    for run in runs {
        assert!(
            run.iter()
                .any(|fields| fields.iter().map(Board::size).dedup().count() > 10)
        );
    }
}

fn gomoku_reaches_every_answer_with_one_legal_board(runs: &[Run]) {
    for run in runs {
        let answers = run
            .iter()
            .map(|boards| (XMU_GOMOKU.oracle)(boards).trim().parse::<i32>().unwrap());
        itertools::assert_equal(answers.sorted().dedup(), -4..=4);
        assert!(
            run.iter()
                .flatten()
                .all(|board| board.point.is_some_and(|(r, c)| !board.cells[r][c]))
        );
    }
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn right_solutions_pass_and_nothing_is_saved() {
    let desk = Desk::new();
    desk.write("right.c", plain_c("xmu-gomoku"));
    for arguments in [&["pta-mine"][..], &["xmu-gomoku", "right.c"]] {
        let run = desk
            .command(&["stress", "--cases", "40", "--seed", "7"])
            .args(arguments)
            .assert();
        run.success()
            .stdout(ends_with(format!("{}: 40 AC with seed 7\n", arguments[0])))
            .stderr("");
    }
    assert!(!desk.path("stress-failures").exists());
}

#[test]
#[ignore = "needs sh, and takes seconds"]
fn the_printed_seed_repeats_a_run_and_the_move_is_marked() {
    let desk = Desk::new();
    desk.script("always zero", "echo 0");
    let mut command = desk.command(&["stress", "xmu-gomoku", "always zero"]);
    let first = command
        .assert()
        .code(1)
        .stdout(predicates::str::is_match(r"(?m)^ +[O. ]*X[O. ]*$").unwrap())
        .stdout(contains("actual:\n     0\n"))
        .stdout(contains(
            "scripts/judge xmu-gomoku 'always zero' --data stress-failures/xmu-gomoku\n",
        ));
    let report = String::from_utf8(first.get_output().stdout.clone()).unwrap();
    let seed = report
        .lines()
        .next()
        .unwrap()
        .rsplit(' ')
        .next()
        .unwrap()
        .to_owned();
    command
        .args(["--seed", &seed])
        .assert()
        .code(1)
        .stdout(report);
}

#[test]
#[ignore = "needs sh, and takes seconds"]
fn a_saved_case_is_never_replaced_by_another() {
    let desk = Desk::new();
    desk.write("out/seed-1.in", "kept");
    desk.script("crash", "exit 1");
    let run = desk
        .command(&[
            "stress",
            "noip-mine",
            "crash",
            "--seed",
            "1",
            "--out",
            "out",
        ])
        .assert();
    run.code(1).stdout(starts_with("noip-mine: RE"));
    assert_eq!(desk.read("out/seed-1.in"), "kept");
    assert_eq!(
        [desk.read("out/seed-1-2.in"), desk.read("out/seed-1-2.ans")],
        ["1 1\n?\n", "0\n"]
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn lenient_forgives_ptas_last_line() {
    let desk = Desk::new();
    desk.write(
        "a.c",
        plain_c("pta-mine").replace("return 0;", "puts(\"\");"),
    );
    desk.command(&["stress", "pta-mine", "a.c", "--cases", "5", "--lenient"])
        .assert()
        .success();
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs gcc")]
fn a_compile_error_is_status_1_and_no_cases_status_2() {
    let desk = Desk::new();
    desk.write("a.c", "?");
    desk.command(&["stress", "pta-mine", "a.c"])
        .assert()
        .code(1)
        .stdout(starts_with("pta-mine: CE"));
    desk.command(&["stress", "pta-mine", "--cases", "0"])
        .assert()
        .code(2);
}

#[test]
#[ignore = "needs gcc, and takes seconds"]
fn the_hunt_goes_on_past_ptas_last_line() {
    let desk = Desk::new();
    let last_line = plain_c("pta-mine").replace("return 0;", "puts(\"\");");
    desk.write("one.c", &last_line);
    desk.write("two.c", last_line.replace("'0' + mines", "'0' + mines % 8"));
    let stress = |file| {
        desk.command(&["stress", "pta-mine", file, "--seed", "1", "--cases", "60"])
            .assert()
            .code(1)
    };
    stress("one.c").stdout(
        starts_with("pta-mine: PE on case 1 ").and(contains("the real site may accept it")),
    );
    stress("two.c").stdout(starts_with("pta-mine: WA").and(contains("expected: *8*")));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh and gcc")]
fn a_failure_that_does_not_come_again_is_named_and_not_saved() {
    let desk = Desk::new();
    let (mark, right) = (desk.path("has failed"), desk.path("right"));
    desk.write("right.c", plain_c("pta-mine"));
    Command::new("gcc")
        .arg(desk.path("right.c"))
        .arg("-o")
        .arg(&right)
        .assert()
        .success();
    let (mark, right) = (mark.display(), right.display());
    desk.script(
        "flaky",
        &format!("[ -e '{mark}' ] && exec '{right}'; : > '{mark}'; echo garbage"),
    );
    let run = desk
        .command(&["stress", "pta-mine", "flaky", "--unconfined"])
        .assert();
    run.code(1).stdout(contains("changes between runs"));
    assert!(!desk.path("stress-failures").exists());
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs sh")]
fn ctrl_c_gives_the_seed_and_saves_the_smallest_failure_so_far() {
    // The first failure and its ten repeats come before any shrinking.
    for (runs_before_hang, is_saved) in [(0, false), (13, true)] {
        let desk = Desk::new();
        let runs = desk.path("runs").display().to_string();
        desk.script("wrong", &format!("echo >> '{runs}'; [ $(wc -l < '{runs}') -gt {runs_before_hang} ] && sleep 600; echo x"));
        let mut command = std::process::Command::new(assert_cmd::cargo::cargo_bin!("judge"));
        command.envs(common::SETTINGS);
        command.args([
            "stress",
            "pta-mine",
            "wrong",
            "--seed",
            "1",
            "--time-limit",
            "600000",
            "--unconfined",
        ]);
        command
            .current_dir(desk.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let stress = command.spawn().unwrap();
        common::wait_until(|| {
            std::fs::read(&runs).is_ok_and(|lines| lines.len() > runs_before_hang)
        });
        common::signal("INT", &stress.id().to_string());

        let run = stress
            .wait_with_output()
            .unwrap()
            .assert()
            .code(2)
            .stderr(contains("--seed 1 repeats"));
        assert_eq!(desk.path("stress-failures").exists(), is_saved);
        if is_saved {
            run.stderr(starts_with("case 1 fails; shrinking"))
                .stdout(contains("shrunk input:").and(contains("replay: ")));
            let first = (PTA_MINE.input)(&inputs(&PTA_MINE, 1).next().unwrap());
            assert!(desk.read("stress-failures/pta-mine/seed-1.in").len() < first.len());
        }
    }
}
