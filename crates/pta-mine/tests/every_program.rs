//! What holds for any problem. Nothing here names this one.

mod common;

use assert_cmd::Command;
use common::{PROGRAM, short};
use judge::cases::{load, testdata};
use predicates::str::{diff, is_empty};

judge::shared_tests!(PROGRAM, PROGRAM.problem.format.filled);

#[test]
fn every_case_on_standard_streams() {
    for case in load(&testdata(PROGRAM.problem.name)).unwrap() {
        let run = Command::new(PROGRAM.path).write_stdin(case.input).assert();
        let answer = String::from_utf8(case.answer).expect(&case.name);
        run.append_context("case", case.name)
            .success()
            .stdout(diff(answer))
            .stderr(is_empty());
    }
}

#[test]
fn the_two_readers_agree_on_legal_input() {
    PROGRAM.check_plain_reader(short::solve);
}

#[test]
fn an_interrupted_read_is_tried_again() {
    PROGRAM.check_interrupted_reads();
}
