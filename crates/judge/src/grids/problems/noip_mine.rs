use super::{Format, GridProblem, minefield};
use crate::base::units::MIB;
use crate::grids::board::{noise, sizes};
use crate::grids::probes::{Probes, fields};
use crate::judges::{HYDRO, LUOGU, NOIP};
use proptest::prelude::*;
use std::time::Duration;

/// NOIP 2015 junior "mine". The limits are the contest paper's.
pub static NOIP_MINE: GridProblem = GridProblem {
    name: "noip-mine",
    judges: &[&LUOGU, &HYDRO, &NOIP],
    time_limit: Duration::from_secs(1),
    memory_limit: 128 * MIB,
    files: Some(("mine.in", "mine.out")),
    other_tasks: &["coin", "sum", "salesman"],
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
    surroundings: |fields, line, column| {
        minefield::neighbourhood(&fields[0], (line, column), '?', '*')
    },
    empty_last_line: None,
    probes: Some(Probes {
        has_right_numbers: fields::has_right_numbers,
        run: |lab| fields::probe(lab, 100, false).map(drop),
    }),
};
