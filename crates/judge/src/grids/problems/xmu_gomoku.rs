use super::{Format, GridProblem};
use crate::base::units::MIB;
use crate::grids::board::{AXES, Board, noise, sizes};
use crate::grids::probes::{Probes, gomoku};
use crate::judges::VIJOS;
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use std::time::Duration;

/// XMU 2018 gomoku. No process fits the statement's 1024 KiB by resident
/// size, so the limit is Vijos's default.
pub static XMU_GOMOKU: GridProblem = GridProblem {
    name: "xmu-gomoku",
    judges: &[&VIJOS],
    time_limit: Duration::from_secs(1),
    memory_limit: 256 * MIB,
    files: None,
    other_tasks: &[],
    format: Format {
        empty: '0',
        filled: '1',
        gap: " ",
        max_side: MAX_SIDE,
        repeats: false,
        either_way: false,
    },
    has_move: true,
    strategy: || {
        prop_oneof![3 => aimed(), 1 => scattered()]
            .prop_map(|board| vec![board])
            .boxed()
    },
    input: |boards| {
        boards
            .iter()
            .map(|board| board.input(" ", '0', '1'))
            .collect()
    },
    oracle: |boards| {
        boards
            .iter()
            .map(|board| format!("{}\n", change(board)))
            .collect()
    },
    surroundings: |_, _, _| Vec::new(),
    empty_last_line: None,
    probes: Some(Probes {
        has_right_numbers: |boards, output| gomoku::number(output) == Some(change(&boards[0])),
        run: |lab| gomoku::probe(lab, MAX_SIDE),
    }),
};

const MAX_SIDE: usize = 100;

/// Counts the whole board before and after the move.
fn change(before: &Board) -> isize {
    let (row, column) = before.point.expect("a gomoku board has a move");
    let mut after = before.clone();
    after.cells[row][column] = true;
    runs(&after) - runs(before)
}

/// A maximal run of five or more starts where five stones follow a point that has none.
fn runs(board: &Board) -> isize {
    let (rows, columns) = board.size();
    let starts = iproduct!(0..rows as isize, 0..columns as isize, AXES).filter(
        |&(row, column, (down, right))| {
            let stone = |steps: isize| board.is_filled(row + steps * down, column + steps * right);
            !stone(-1) && (0..5).all(stone)
        },
    );
    starts.count() as isize
}

/// Any point of any board.
fn scattered() -> impl Strategy<Value = Board> {
    sizes(MAX_SIDE)
        .prop_flat_map(|size| (noise(size), (0..size.0, 0..size.1)))
        .prop_map(|(board, point)| board.with_move(point))
}

/// Picks an answer, then the arms on both sides of the move that give it, then a board for them.
fn aimed() -> impl Strategy<Value = Board> {
    let arms = (-4..=4_isize).prop_flat_map(|answer| {
        let effect = |axis: isize| answer.signum() * isize::from(axis < answer.abs());
        let pairs = (0..4).map(|axis| arm_pair(effect(axis)));
        pairs.collect_vec().prop_shuffle()
    });
    // No margin makes a run meet the edge; the widest makes the largest board.
    let margin = || prop_oneof![6 => Just(0), 4 => 1..=3_usize, 1 => 4..=MAX_SIDE];
    let margins = prop_oneof![
        8 => (margin(), margin(), margin(), margin()),
        1 => (Just(MAX_SIDE), margin(), Just(MAX_SIDE), margin()),
        1 => (margin(), Just(MAX_SIDE), margin(), Just(MAX_SIDE)),
    ];
    (arms, margins).prop_flat_map(|(arms, margins)| with_arms(&arms, margins.into()))
}

/// Two arm lengths whose joining changes the count by `effect`.
fn arm_pair(effect: isize) -> BoxedStrategy<Vec<isize>> {
    let long = || prop_oneof![6 => Just(5), 5 => 6..=8_isize, 1 => 9..=49_isize];
    let pair = match effect {
        1 => (0..=4_isize)
            .prop_flat_map(|one| (Just(one), 4 - one..=4))
            .boxed(),
        -1 => (long(), long()).boxed(),
        _ => prop_oneof![
            (0..=3_isize).prop_flat_map(|one| (Just(one), 0..=3 - one)),
            (long(), 0..=4_isize),
        ]
        .boxed(),
    };
    pair.prop_map(|(one, other)| vec![one, other])
        .prop_shuffle()
        .boxed()
}

/// Noise around exact arms, with margins above, below, left and right of them.
fn with_arms(arms: &[Vec<isize>], margins: [usize; 4]) -> impl Strategy<Value = Board> + use<> {
    let directions = AXES
        .into_iter()
        .flat_map(|(down, right)| [(-down, -right), (down, right)]);
    let rays = directions.zip(arms.concat()).collect_vec();
    let place = |tips: Vec<isize>, margin_before: usize, margin_after: usize| {
        let before = tips.iter().copied().fold(0, isize::min).unsigned_abs();
        let after = tips.iter().copied().fold(0, isize::max).unsigned_abs();
        let position = (before + margin_before).min(MAX_SIDE - 1 - after);
        let side = (position + 1 + after + margin_after).min(MAX_SIDE);
        (position, side)
    };
    let (downs, rights) = rays
        .iter()
        .map(|((down, right), arm)| (down * arm, right * arm))
        .unzip();
    let (row, rows) = place(downs, margins[0], margins[1]);
    let (column, columns) = place(rights, margins[2], margins[3]);
    noise((rows, columns)).prop_map(move |mut board| {
        for &((down, right), arm) in &rays {
            for steps in 1..=arm + 1 {
                let line = board.cells.get_mut(row.wrapping_add_signed(steps * down));
                if let Some(cell) =
                    line.and_then(|line| line.get_mut(column.wrapping_add_signed(steps * right)))
                {
                    *cell = steps <= arm;
                }
            }
        }
        board.with_move((row, column))
    })
}
