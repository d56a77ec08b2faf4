//! What the submission keeps of the contract.

use super::SUBMISSION;
use maintainers::testing::solved_by;

#[test]
fn further_boards_until_the_input_ends_or_zeros() {
    for end in ["", "0 0\nanything"] {
        let input = format!("1 11\n11111011111\n1 6\n1 5\n1 1 0 1 1\n1 3\n{end}");
        assert_eq!(solved_by(SUBMISSION, input.as_bytes()).unwrap(), "-1\n1\n");
    }
}

#[test]
fn a_move_off_the_board_or_onto_a_stone_is_refused() {
    for point in ["0 1", "1 0", "3 1", "1 4", "2 3", "18446744073709551615 1"] {
        let input = format!("2 3\n0 0 0\n0 0 1\n{point}\n");
        let refusal = solved_by(SUBMISSION, input.as_bytes()).unwrap_err();
        assert_eq!(refusal, "the move is off the board, or onto a stone");
    }
}
