//! The plain reader on input that is not legal.

use crate::common::short;
use judge::testing::solved_by;

#[test]
fn a_field_that_does_not_fit_is_refused() {
    for input in ["2 2\n*?\n?x\n", "2 2\n*?\n???\n", "2 x\n"] {
        assert!(
            solved_by(short::solve, input.as_bytes()).is_err(),
            "{input}"
        );
    }
}
