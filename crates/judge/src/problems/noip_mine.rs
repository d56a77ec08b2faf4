use super::{Format, MIB, Problem, minefield};
use crate::board::{noise, sizes};
use crate::compare::Comparison;
use proptest::prelude::*;
use std::time::Duration;

/// NOIP 2015 junior "mine", as Luogu judges it. The statement gives no limits; these are usual.
pub static NOIP_MINE: Problem = Problem {
    name: "noip-mine",
    rustc_flags: &["--edition", "2024", "-W", "warnings", "-C", "opt-level=2"],
    comparison: Comparison::Lenient,
    time_limit: Duration::from_secs(1),
    memory_limit: 128 * MIB,
    source_limit: None,
    files: Some(("mine.in", "mine.out")),
    format: Format {
        empty: '?',
        filled: '*',
        gap: "",
        max_side: 100,
        repeats: false,
        either_way: false,
    },
    has_move: false,
    strategy: || {
        sizes(100)
            .prop_flat_map(noise)
            .prop_map(|field| vec![field])
            .boxed()
    },
    input: |fields| fields[0].input("", '?', '*'),
    oracle: |fields| minefield::hints(&fields[0], '*'),
};
