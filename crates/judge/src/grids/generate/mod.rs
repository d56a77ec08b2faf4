//! Random legal inputs.

mod spread;

pub(crate) use spread::spread;

use crate::grids::board::Board;
use crate::grids::problems::GridProblem;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use std::iter;

/// Enough for the generators to reach every hard case.
pub const DEFAULT_CASES: u32 = 300;

/// The endless series of inputs that a seed stands for.
pub fn inputs(problem: &GridProblem, seed: u64) -> impl Iterator<Item = Vec<Board>> + use<> {
    let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
    let mut runner = TestRunner::new_with_rng(Config::default(), rng);
    let strategy = (problem.strategy)();
    iter::repeat_with(move || {
        strategy
            .new_tree(&mut runner)
            .expect("no filter rejects")
            .current()
    })
}
