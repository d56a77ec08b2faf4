//! What the submission keeps of PTA's contract.

use super::SUBMISSION;
use maintainers::testing::solved_by;

#[test]
fn columns_first_dots_and_any_ending() {
    for (input, answer) in [
        ("3 2\n*^^\n^^^\n0 0\n", "Field #1:\n*10\n110\n"),
        ("2 3\n*^\n^^\n^^\n0 0\n", "Field #1:\n*1\n11\n00\n"),
        ("1 3\n*..\n", "Field #1:\n*10\n"),
        ("1 1\n*\n0 0\nthe end", "Field #1:\n*\n"),
        ("1 3\n* ^ ^\n0 0\n", "Field #1:\n*10\n"),
        ("3 2\r\r* ^ ^\r^ ^ ^\r0 0\r", "Field #1:\n*10\n110\n"),
        ("2 1 * ^ 0 0", "Field #1:\n*\n1\n"),
        ("0 0\n", ""),
    ] {
        assert_eq!(solved_by(SUBMISSION, input.as_bytes()).unwrap(), answer);
    }
}

#[test]
fn the_closing_zeros_are_not_taken_for_a_missing_row() {
    assert!(solved_by(SUBMISSION, b"2 2\n**\n0 0\n").is_err());
}

#[test]
fn a_long_row_is_not_taken_for_two() {
    assert!(solved_by(SUBMISSION, b"1 2\n*^^^\n0 0\n").is_err());
}
