//! The solution against a count of every neighbour.

use super::PROGRAM;
use judge::grids::board::Board;
use maintainers::testing::every_small_field;

#[test]
fn every_field_up_to_three_by_four() {
    let checked = every_small_field()
        .map(|field| PROGRAM.agrees_with_oracle(&[field]))
        .count();
    assert_eq!(checked, 9418);
}

#[test]
fn sides_past_the_statements_limit() {
    for (rows, columns) in [(1, 10_000), (10_000, 1), (9, 10_000), (300, 301)] {
        PROGRAM.agrees_with_oracle(&[Board::new(rows, columns, |r, c| (r * r + c * 7) % 5 < 2)]);
    }
}
