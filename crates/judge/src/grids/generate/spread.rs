//! Picks a few inputs that differ as much as they can, from small to largest.

use super::inputs;
use crate::base::interrupt;
use crate::grids::board::{Board, Side};
use crate::grids::problems::GridProblem;
use anyhow::Result;
use itertools::{Itertools, iproduct};
use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasher, RandomState};

/// How many inputs are drawn to choose from, at the least and for each that is wanted.
const LEAST_POOL: usize = 600;
const POOL_PER_INPUT: usize = 3;
/// And how many for the last one.
const LARGEST_POOL: usize = 10;

/// Something that a wrong solution may trip over.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Trait {
    /// An answer of one word.
    Answer(String),
    /// A character of a longer answer.
    Character(char),
    Wide,
    Tall,
    /// With both a mine or stone and a cell without.
    SingleRow,
    SingleColumn,
    SingleCell,
    Empty,
    Full,
    /// How many digits the number of boards has, if there are several.
    Boards(u32),
    /// The answer to a move depends on the top, bottom, left or right edge.
    EdgeMatters(Side),
}

struct Candidate {
    boards: Vec<Board>,
    cells: usize,
    traits: BTreeSet<Trait>,
    /// Whether it has minefields in which no safe cell touches a mine at a corner. Too many wrong
    /// solutions pass such an input for it to carry many marks.
    is_edge_case: bool,
}

/// So many different inputs in order of size. The last has a board of the largest size.
pub fn spread(problem: &GridProblem, seed: u64, count: usize) -> Result<Vec<Vec<Board>>> {
    let side = problem.format.max_side;
    let is_largest = |boards: &[Board]| boards.iter().any(|board| board.size() == (side, side));
    let hasher = RandomState::new();
    let drawn = || {
        inputs(problem, seed)
            .unique_by(|boards| hasher.hash_one(boards))
            .map(|boards| Candidate::new(problem, boards))
    };
    let mut largest = drawn()
        .filter(|candidate| is_largest(&candidate.boards) && !candidate.is_edge_case)
        .take(LARGEST_POOL)
        .collect_vec();
    let mut seen = HashMap::new();
    let last = take_most_novel(&mut largest, &mut seen);

    let pool = drawn()
        .filter(|candidate| candidate.cells <= last.cells && candidate.boards != last.boards);
    let mut pool = pool
        .take_while(|_| !interrupt::has_come())
        .take(LEAST_POOL.max(POOL_PER_INPUT * count))
        .collect_vec();
    interrupt::check()?;
    pool.sort_by_key(|candidate| candidate.cells);
    let mut edge_cases = pool
        .extract_if(.., |candidate| candidate.is_edge_case)
        .collect_vec();
    // Four in ten, and fewer of a larger set.
    let wanted = (count * 4 / 10).min(3 + count / 10).min(edge_cases.len());
    let mut chosen = (0..wanted)
        .map(|_| take_most_novel(&mut edge_cases, &mut seen))
        .collect_vec();
    // One from each band of sizes, from the top, since the smallest have the least to offer.
    for bands_left in (1..count - wanted).rev() {
        let mut band = pool.split_off(pool.len() - pool.len() / bands_left);
        chosen.push(take_most_novel(&mut band, &mut seen));
    }
    chosen.sort_by_key(|candidate| candidate.cells);
    chosen.push(last);
    Ok(chosen
        .into_iter()
        .map(|candidate| candidate.boards)
        .collect())
}

/// A trait counts the less, the more often it has been chosen.
fn take_most_novel(candidates: &mut Vec<Candidate>, seen: &mut HashMap<Trait, usize>) -> Candidate {
    const FULL_WEIGHT: usize = 1000;
    let novelty = |candidate: &Candidate| -> usize {
        use Trait::{Answer, Empty, Full, SingleCell, SingleColumn, SingleRow};
        let weight = |known: &Trait| {
            let worth = match known {
                // An answer is all that such a case can tell, so a new one outweighs any shape.
                Answer(_) => 5,
                // The edge cases are there for these.
                SingleRow | SingleColumn | SingleCell | Empty | Full if candidate.is_edge_case => {
                    20
                }
                _ => 1,
            };
            worth * FULL_WEIGHT / (1 + seen.get(known).unwrap_or(&0)).pow(2)
        };
        candidate.traits.iter().map(weight).sum()
    };
    let best = candidates.iter().position_max_by_key(novelty);
    let best = candidates.swap_remove(best.expect("no band is empty"));
    for known in &best.traits {
        *seen.entry(known.clone()).or_default() += 1;
    }
    best
}

impl Candidate {
    fn new(problem: &GridProblem, boards: Vec<Board>) -> Self {
        let answer = (problem.oracle)(&boards);
        let mut traits: BTreeSet<Trait> = match answer.split_whitespace().exactly_one() {
            Ok(word) if problem.has_move => [Trait::Answer(word.to_owned())].into(),
            _ => answer.chars().map(Trait::Character).collect(),
        };
        if boards.len() > 1 {
            traits.insert(Trait::Boards(boards.len().ilog10()));
        }
        for board in &boards {
            let (rows, columns) = board.size();
            let filled = board.cells.iter().flatten().all_equal_value().ok().copied();
            let is_minefield = board.point.is_none();
            let shapes = [
                (rows < columns, Trait::Wide),
                (rows > columns, Trait::Tall),
                (rows == 1 && filled.is_none(), Trait::SingleRow),
                (columns == 1 && filled.is_none(), Trait::SingleColumn),
                (is_minefield && rows * columns == 1, Trait::SingleCell),
                (is_minefield && filled == Some(false), Trait::Empty),
                (is_minefield && filled == Some(true), Trait::Full),
            ];
            for (holds, shape) in shapes {
                traits.extend(holds.then_some(shape));
            }
            for side in Side::ALL {
                if !is_minefield && (problem.oracle)(&[without_edge(board, side)]) != answer {
                    traits.insert(Trait::EdgeMatters(side));
                }
            }
        }
        Self {
            is_edge_case: !problem.has_move && !boards.iter().any(has_diagonal_count),
            cells: boards.iter().map(Board::area).sum(),
            boards,
            traits,
        }
    }
}

fn has_diagonal_count(field: &Board) -> bool {
    let corners = || iproduct!([-1, 1], [-1, 1]);
    let mut safe = field
        .points()
        .filter(|&(row, column)| !field.is_filled(row, column));
    safe.any(|(row, column)| {
        corners().any(|(down, right)| field.is_filled(row + down, column + right))
    })
}

/// The board with its top, bottom, left or right edge cleared.
fn without_edge(board: &Board, side: Side) -> Board {
    let mut cleared = board.clone();
    for (row, column) in board.points() {
        cleared.cells[row as usize][column as usize] &=
            side.distance(board.size(), (row, column)) > 0;
    }
    cleared
}
