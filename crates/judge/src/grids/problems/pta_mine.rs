use super::{Format, GridProblem, minefield};
use crate::base::units::MIB;
use crate::base::words::{Phrase, phrase};
use crate::grids::board::{Board, noise, sizes};
use crate::grids::probes::{Probes, fields, headings};
use crate::judges::PTA;
use itertools::{Itertools, chain};
use proptest::collection::vec;
use proptest::prelude::*;
use std::time::Duration;

const EMPTY_LAST_LINE: Phrase = phrase(
    "an empty last line is PE by the statement, but published solutions print it, and the real site may accept it",
    "按题面，最后多一个空行是 PE；不过网上有题解就是这样输出的，评测网站也可能算对。",
);

/// PTA's minesweeper.
pub static PTA_MINE: GridProblem = GridProblem {
    name: "pta-mine",
    judges: &[&PTA],
    time_limit: Duration::from_millis(400),
    memory_limit: 64 * MIB,
    files: None,
    other_tasks: &[],
    format: Format {
        empty: '^',
        filled: '*',
        gap: "",
        max_side: 99,
        repeats: true,
        either_way: true,
    },
    has_move: false,
    strategy,
    input: |fields| {
        let mut each = fields.iter().map(|field| field.input("", '^', '*'));
        each.join("") + "0 0\n"
    },
    oracle,
    surroundings,
    empty_last_line: Some(EMPTY_LAST_LINE),
    probes: Some(Probes {
        has_right_numbers: fields::has_right_numbers,
        run: |lab| headings::probe(lab, 99),
    }),
};

/// A few fields of any size, or enough small ones for a number of two or three digits.
fn strategy() -> BoxedStrategy<Vec<Board>> {
    let up_to = |side: usize| (1..=side, 1..=side).prop_flat_map(noise);
    prop_oneof![
        12 => vec(sizes(99).prop_flat_map(noise), 1..=3),
        7 => vec(up_to(8), 4..=25),
        1 => vec(up_to(3), 100..=130),
    ]
    .boxed()
}

fn oracle(fields: &[Board]) -> String {
    let numbered = (1..).zip(fields.iter().map(|field| minefield::hints(field, '*')));
    numbered
        .map(|(number, hints)| format!("Field #{number}:\n{hints}"))
        .join("\n")
}

fn surroundings(fields: &[Board], line: usize, column: usize) -> Vec<String> {
    // A field takes its heading, its rows and an empty line.
    let mut row = line - 1;
    for (number, field) in (1..).zip(fields) {
        let rows = field.size().0;
        if row <= rows + 1 {
            let count = fields.len();
            let heading = say!(
                "in field {number} of {count}",
                "在第 {number} 个雷区里（共 {count} 个）"
            );
            let cells = minefield::neighbourhood(field, (row, column), '^', '*');
            return chain([heading], cells).collect();
        }
        row -= rows + 2;
    }
    Vec::new()
}
