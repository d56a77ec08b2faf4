//! Random minefields, and the cells that are printed for them.

use super::counts::{self, Change};
use super::{Pairs, Trial, output};
use crate::grids::board::Board;

use fastrand::Rng;

pub const SQUARES: usize = 30;

/// Sparse or dense: only dense fields reach the high counts.
pub fn field(rng: &mut Rng, (rows, columns): (usize, usize)) -> Board {
    let density = [0.1, 0.2, 0.3, 0.5, 0.5, 0.7, 0.9, 0.9][rng.usize(..8)];
    Board::new(rows, columns, |_, _| rng.f64() < density)
}

pub fn square(rng: &mut Rng) -> Vec<Board> {
    let side = rng.usize(4..=7);
    vec![field(rng, (side, side))]
}

pub fn any_shape(rng: &mut Rng) -> Vec<Board> {
    let size = (rng.usize(2..=7), rng.usize(2..=7));
    vec![field(rng, size)]
}

/// Each cell as it is printed when counting is so changed.
pub fn cells(changes: &[Change], field: &Board) -> Vec<String> {
    let numbers = counts::predict(changes, field).into_iter();
    numbers
        .map(|number| number.map_or("*".to_owned(), |number| number.to_string()))
        .collect()
}

pub fn right_cells(fields: &[Board]) -> Vec<String> {
    fields.iter().flat_map(|field| cells(&[], field)).collect()
}

pub fn has_right_numbers(fields: &[Board], output: &str) -> bool {
    let right = right_cells(fields);
    output::values(output, right.len()) == Some(right)
}

pub fn pairs(trial: &Trial) -> Option<Pairs> {
    let right = right_cells(&trial.boards);
    let printed = output::values(trial.output.as_ref()?, right.len())?;
    Some(right.into_iter().zip(printed).collect())
}
