//! Seeded properties of the scanner.

use super::{Lines, Program, saved_any_way};
use judge::grids::board::Board;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngAlgorithm, TestCaseResult, TestRng, TestRunner};

/// Asserts a property on the same cases in every run.
#[track_caller]
pub fn holds<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value) -> TestCaseResult) {
    // Unbounded, shrinking a large board would make a failure look like a hang.
    let config = Config {
        cases,
        max_shrink_iters: 1000,
        max_flat_map_regens: 1000,
        failure_persistence: None,
        ..Config::default()
    };
    // ChaCha is slow in a build that is not optimised.
    let rng = TestRng::deterministic_rng(RngAlgorithm::XorShift);
    if let Err(failure) = TestRunner::new_with_rng(config, rng).run(&strategy, property) {
        panic!("{failure}");
    }
}

impl Program {
    /// Any mix of forms gets the oracle's answer, wherever the reads end.
    pub fn check_forms(&self) {
        holds(
            600,
            (self.saved_inputs(), 2..200_usize),
            |((input, boards), read_size)| {
                let answer = (self.problem.oracle)(&boards);
                for read_size in [1, read_size, usize::MAX] {
                    prop_assert_eq!(
                        self.solve_in_reads_of(read_size, &input),
                        (answer.clone(), None)
                    );
                }
                Ok(())
            },
        );
    }

    /// Damaged input gets an answer or one placed error. Reads of one byte never fill the fast
    /// path, so this also holds that path to the slow one's result.
    pub fn check_damage(&self) {
        let byte = prop_oneof![4 => select(b"*?^.01259 -\n\r\x1a".to_vec()), 1 => any::<u8>()];
        let edits = vec((any::<Index>(), 0..=1_usize, vec(byte, 0..=1)), 1..=2);
        let cut = prop::option::weighted(0.1, any::<Index>());
        let strategy = (self.saved_inputs(), edits, cut, 2..200_usize);
        holds(2000, strategy, |((mut input, _), edits, cut, read_size)| {
            for (place, removed, inserted) in edits {
                let start = place.index(input.len());
                input.splice(start..start + removed, inserted);
            }
            input.truncate(cut.map_or(usize::MAX, |cut| cut.index(input.len())));
            let slow = self.solve_in_reads_of(1, &input);
            prop_assert_eq!(&self.solve_in_reads_of(usize::MAX, &input), &slow);
            prop_assert_eq!(&self.solve_in_reads_of(read_size, &input), &slow);
            if let Some(fault) = slow.1 {
                prop_assert!(
                    fault.starts_with("line ") && !fault.contains(char::is_control),
                    "{fault}"
                );
            }
            Ok(())
        });
    }

    fn saved_inputs(&self) -> impl Strategy<Value = (Vec<u8>, Vec<Board>)> {
        let problem = self.problem;
        (problem.strategy)().prop_flat_map(|boards| {
            (
                saved_any_way(&(problem.input)(&boards), Lines::Joined),
                Just(boards),
            )
        })
    }
}
