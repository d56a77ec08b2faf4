//! The submission on input that is not legal.

use super::SUBMISSION;
use maintainers::testing::solved_by;

#[test]
fn a_field_that_does_not_fit_is_refused() {
    for input in [
        "2 2\n*?\n?x\n",
        "2 2\n*?\n???\n",
        "2 x\n",
        "1 2\n*???\n",
        "1 2\n*?\n??\n",
        "3 2\n*??\n???\n",
    ] {
        assert!(solved_by(SUBMISSION, input.as_bytes()).is_err(), "{input}");
    }
}
