//! What the plain reader keeps of the contract.

use crate::common::short;
use judge::testing::solved_by;

#[test]
fn further_boards_until_the_input_ends_or_zeros() {
    for end in ["", "0 0\nanything"] {
        let input = format!("1 11\n11111011111\n1 6\n1 5\n1 1 0 1 1\n1 3\n{end}");
        assert_eq!(
            solved_by(short::solve, input.as_bytes()).unwrap(),
            "-1\n1\n"
        );
    }
}
