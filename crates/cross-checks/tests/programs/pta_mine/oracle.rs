//! The solution against a count of every neighbour.

use super::{PROGRAM, SUBMISSION};
use itertools::Itertools;
use judge::grids::board::Board;
use maintainers::testing::{every_small_field, solved_by};

#[test]
fn every_field_up_to_three_by_four_in_one_input() {
    PROGRAM.agrees_with_oracle(&every_small_field().collect_vec());
}

#[test]
fn sides_past_the_statements_limit() {
    let field = |(rows, columns)| Board::new(rows, columns, |r, c| (r * 3 + c * c) % 7 < 3);
    PROGRAM.agrees_with_oracle(&[(10_000, 2), (2, 10_000), (100, 100), (1, 1)].map(field));
}

#[test]
fn the_textbook_count_equals_the_fast_one_on_every_small_field() {
    let input = (PROGRAM.problem.input)(&every_small_field().collect_vec());
    let (fast, _) = PROGRAM.solve_in_reads_of(usize::MAX, input.as_bytes());
    assert_eq!(solved_by(SUBMISSION, input.as_bytes()), Ok(fast));
}
