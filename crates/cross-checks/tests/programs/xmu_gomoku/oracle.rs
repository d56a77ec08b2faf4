//! The solution against a recount of the whole board.

use super::PROGRAM;
use itertools::iproduct;
use judge::grids::board::Board;

/// Arms of up to seven stones on a board with room for seven, so the longest meet the edge.
#[test]
fn every_pair_of_arm_lengths_on_every_axis() {
    let axes = [(0, 1), (1, 0), (1, 1), (1, -1)];
    for ((down, right), before, after, crowded) in iproduct!(axes, 0..=7, 0..=7, [false, true]) {
        let board = Board::new(15, 15, |row, column| {
            let point = (row as isize, column as isize);
            match (-7..=7).find(|steps| point == (7 + steps * down, 7 + steps * right)) {
                Some(steps) if (-before..=after).contains(&steps) => true,
                Some(steps) if steps == -before - 1 || steps == after + 1 => false,
                _ => crowded,
            }
        });
        PROGRAM.agrees_with_oracle(&[board.with_move((7, 7))]);
    }
}

#[test]
fn every_point_of_a_full_board() {
    for point in iproduct!(0..12, 0..13) {
        PROGRAM.agrees_with_oracle(&[Board::new(12, 13, |_, _| true).with_move(point)]);
    }
}

#[test]
fn sides_past_the_statements_limit() {
    let full = |rows, columns| Board::new(rows, columns, |_, _| true);
    let boards = [
        full(10_000, 5).with_move((9_999, 4)),
        full(1, 10_000).with_move((0, 5_000)),
    ];
    PROGRAM.agrees_with_oracle(&boards);
}
