//! The solution against a count of every neighbour.

use crate::common::PROGRAM;
use itertools::Itertools;
use judge::board::Board;
use judge::testing::every_small_field;

#[test]
fn every_field_up_to_three_by_four_in_one_input() {
    PROGRAM.agrees_with_oracle(&every_small_field().collect_vec());
}

#[test]
fn sides_past_the_statements_limit() {
    let field = |(rows, columns)| Board::new(rows, columns, |r, c| (r * 3 + c * c) % 7 < 3);
    PROGRAM.agrees_with_oracle(&[(10_000, 2), (2, 10_000), (100, 100), (1, 1)].map(field));
}
