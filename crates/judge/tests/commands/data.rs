//! `scripts/data`, and what `scripts/judge` says of faulty data.

use crate::common::Desk;
use assert_cmd::assert::Assert;
use itertools::Itertools;
use judge::grids::board::Board;
use judge::grids::problems::{GridProblem, NOIP_MINE, PROBLEMS};
use judge::packages::load;
use predicates::prelude::*;
use predicates::str::{contains, ends_with};

fn check(program: &str, input: &str, answer: &str) -> Assert {
    Desk::with_case(input, answer)
        .command(&["data", "check", program, "data"])
        .assert()
}

#[test]
fn an_illegal_input_is_placed() {
    for (program, input, fault) in [
        (
            "noip-mine",
            "",
            "line 1, column 1: expected a size, found the end of the file",
        ),
        (
            "noip-mine",
            "1 101\n",
            "line 1, column 3: expected a side from 1 to 100, found '101'",
        ),
        (
            "noip-mine",
            "1 2\n*^\n",
            "line 2, column 2: expected '*' or '?', found '^'",
        ),
        (
            "noip-mine",
            "1 2\n* ?\n",
            "line 2, column 2: expected '*' or '?', found ' '",
        ),
        (
            "noip-mine",
            "1 2\n*\n",
            "line 2, column 2: expected 2 cells, found the end of the line",
        ),
        (
            "noip-mine",
            "1 2\n*??\n",
            "line 2, column 3: expected the end of a row of 2, found '?'",
        ),
        (
            "noip-mine",
            "2 1\n*\n",
            "line 3, column 1: expected a row, found the end of the file",
        ),
        (
            "noip-mine",
            "1 1\n*\n?\n",
            "line 3, column 1: expected the end of the file, found '?'",
        ),
        (
            "pta-mine",
            "100 1\n",
            "line 1, column 1: expected a side from 1 to 99, found '100'",
        ),
        (
            "pta-mine",
            "1 1\n*\n",
            "line 3, column 1: expected a size or '0 0', found the end",
        ),
        (
            "pta-mine",
            "1 1\n.\n0 0\n",
            "line 2, column 1: expected '*' or '^', found '.'",
        ),
        (
            "xmu-gomoku",
            "1 2\n01\n1 1\n",
            "line 2, column 2: expected a blank, found '1'",
        ),
        (
            "xmu-gomoku",
            "1 2\n0 1\n1 3\n",
            "line 3, column 3: expected a column from 1 to 2",
        ),
        (
            "xmu-gomoku",
            "1 2\n0 1\n1 2\n",
            "line 3, column 1: expected an empty point",
        ),
    ] {
        check(program, input, "")
            .code(1)
            .stdout(contains(format!("only.in: {fault}")));
    }
}

#[test]
fn each_fault_of_a_file_is_named() {
    check("noip-mine", "3 2\n*x\n??\ny?\n", "")
        .stdout(contains("line 2, column 2").and(contains("line 4, column 1")));
    check("noip-mine", "3 2\n*?\n??\n??\n", "*2\n11\n")
        .code(1)
        .stdout(contains(
            "only.ans: line 1, column 2: the oracle has '1', and this answer '2'",
        ))
        .stdout(contains(
            "only.ans: line 3, column 1: the oracle has '0', and this answer the end",
        ))
        .stdout(ends_with("noip-mine: 1 case, 1 at fault\n"));
}

#[test]
fn line_ends_trailing_blanks_and_ptas_other_order_are_no_faults() {
    check("noip-mine", "2 2 \r\n*?\t\r??\r\r\n\n", "*1 \r\n11\n\n").success();
    check("pta-mine", "2 1\n*^\n0 0", "Field #1:\n*1").success();
}

#[test]
#[ignore = "takes seconds"]
fn a_failure_that_the_data_causes_keeps_its_verdict_and_names_the_file() {
    let desk = Desk::new();
    for (name, input, answer) in [
        ("1", "1 1\n^\n0 0\n", "Field #1:\n7\n"),
        ("2", "1 1\nx\n0 0\n", ""),
        ("3", "1 1\n.\n0 0\n", "Field #1:\n0\n"),
    ] {
        desk.write_case(&format!("data/{name}"), input, answer);
    }
    let run = desk
        .command(&[
            "judge",
            "pta-mine",
            "--data",
            "data",
            "--time-limit",
            "10000",
        ])
        .assert();
    run.code(1)
        .stdout(contains(
            "1.ans is not the oracle's answer, from line 2, column 1",
        ))
        .stdout(contains(
            "2.in is not legal by the statement: line 2, column 1",
        ))
        .stdout(
            contains("the data is at fault")
                .count(2)
                .and(ends_with("1 AC, 1 WA, 1 RE\n")),
        );
}

#[test]
#[ignore = "takes seconds"]
fn made_cases_are_legal_different_and_grow_to_the_largest() {
    check_made_cases(&PROBLEMS[..1], &[10]);
}

#[test]
#[ignore = "makes cases for every problem"]
fn so_are_they_for_every_problem_and_a_single_case() {
    check_made_cases(PROBLEMS, &[1, 10]);
}

fn check_made_cases(problems: &[&GridProblem], counts: &[usize]) {
    for (problem, &count) in itertools::iproduct!(problems, counts) {
        let desk = Desk::new();
        let mut make = desk.command(&[
            "data",
            "make",
            problem.name,
            "--out",
            "new/data",
            "--seed",
            "3",
        ]);
        if count != 10 {
            make.args(["--count", &count.to_string()]);
        }
        make.assert().success();
        desk.command(&["data", "check", problem.name, "new/data"])
            .assert()
            .success();

        let cases = load(&desk.path("new/data")).unwrap();
        itertools::assert_equal(
            cases.iter().map(|case| case.name.parse::<usize>().unwrap()),
            1..=count,
        );
        assert!(cases.iter().map(|case| &case.input).all_unique());
        let sizes = cases.iter().map(|case| {
            let boards = problem.parse(str::from_utf8(&case.input).unwrap()).unwrap();
            boards
                .iter()
                .map(|board| board.size().0 * board.size().1)
                .collect_vec()
        });
        assert!(
            sizes
                .clone()
                .map(|sizes| sizes.iter().sum::<usize>())
                .is_sorted()
        );
        assert!(
            sizes
                .clone()
                .next_back()
                .unwrap()
                .contains(&problem.format.max_side.pow(2))
        );
    }
}

#[test]
#[ignore = "takes seconds"]
fn made_cases_have_the_edge_cases_and_few_that_need_no_diagonals() {
    for seed in ["1", "2", "3"] {
        let desk = Desk::new();
        desk.command(&["data", "make", "noip-mine", "--out", ".", "--seed", seed])
            .assert()
            .success();
        let cases = load(&desk.path("")).unwrap();
        let fields = cases
            .iter()
            .map(|case| {
                NOIP_MINE
                    .parse(str::from_utf8(&case.input).unwrap())
                    .unwrap()
                    .remove(0)
            })
            .collect_vec();
        let without_diagonals = |field: &Board| {
            field.draw("", |row, column| {
                let near = [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter();
                let mines = near.filter(|(down, right)| {
                    field.is_filled(row as isize + down, column as isize + right)
                });
                if field.cells[row][column] {
                    '*'
                } else {
                    char::from(b'0' + mines.count() as u8)
                }
            })
        };
        let passed = fields
            .iter()
            .zip(&cases)
            .filter(|(field, case)| without_diagonals(field).as_bytes() == case.answer);
        assert!(passed.count() <= 4, "seed {seed}");
        let has = |test: fn(&Board) -> bool| fields.iter().any(test);
        assert!(
            has(|field| matches!(field.size(), (1, 2..)))
                && has(|field| matches!(field.size(), (2.., 1)))
        );
        assert!(has(|field| field.size() == (1, 1)));
        assert!(
            has(|field| !field.cells.concat().contains(&true))
                && has(|field| !field.cells.concat().contains(&false))
        );
    }
}

#[test]
#[ignore = "takes seconds"]
fn the_printed_seed_makes_the_same_cases_again() {
    let desk = Desk::new();
    let first = desk
        .command(&["data", "make", "noip-mine", "--out", "a"])
        .output()
        .unwrap();
    let seed = str::from_utf8(&first.stdout)
        .unwrap()
        .split_whitespace()
        .last()
        .unwrap();
    desk.command(&["data", "make", "noip-mine", "--out", "b", "--seed", seed])
        .assert()
        .success();
    for number in 1..=10 {
        assert_eq!(
            desk.read(&format!("a/{number}.in")),
            desk.read(&format!("b/{number}.in"))
        );
    }
}

#[test]
fn making_never_overwrites() {
    let desk = Desk::new();
    desk.write("data/7.ans", "kept");
    let run = desk
        .command(&["data", "make", "noip-mine", "--out", "data"])
        .assert();
    run.code(2).stderr(contains("7.ans exists"));
    assert_eq!(desk.read("data/7.ans"), "kept");
    assert!(!desk.path("data/1.in").exists());
}

#[test]
fn an_answer_whose_blanks_would_fail_a_right_solution_gets_a_note() {
    check("pta-mine", "1 1\n*\n0 0\n", "Field #1: \n*\n")
        .success()
        .stdout(contains(
            "only.ans: line 1: PTA compares the whitespace here",
        ));
}
