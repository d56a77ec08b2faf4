//! Every committed case is legal by its statement, and its answer is the oracle's.

use crate::common::Desk;
use judge::grids::problems::PROBLEMS;
use predicates::str::is_match;

#[test]
fn every_case_is_legal_and_right() {
    for problem in PROBLEMS {
        let run = Desk::new()
            .command(&["data", "check", problem.name])
            .assert();
        run.success()
            .stdout(is_match(r"^\S+ \d+ cases?, all legal and right\n$").unwrap());
    }
}
