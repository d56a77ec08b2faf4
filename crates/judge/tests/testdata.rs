//! Every committed case is legal by its statement, and its answer is the oracle's.

use judge::cases::{load, testdata};
use judge::problems::PROBLEMS;

#[test]
fn every_case_is_legal_and_right() {
    for problem in PROBLEMS {
        for case in load(&testdata(problem.name)).unwrap() {
            let boards = problem
                .parse(&String::from_utf8(case.input).unwrap())
                .expect(&case.name);
            assert_eq!(
                (problem.oracle)(&boards).as_bytes(),
                case.answer,
                "{}",
                case.name
            );
        }
    }
}
