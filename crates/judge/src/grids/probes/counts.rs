//! Measures how a solution counts mines: finds the few changes to the right way of counting that
//! give just the numbers that it printed.

use crate::base::words::{all_of, in_turn, plural, sentence};
use crate::grids::board::{Board, Side};
use itertools::{Itertools, chain, iproduct};

/// Rows down and columns right.
type Offset = (isize, isize);

/// More changes than this would explain nothing to a pupil.
const MOST_CHANGES: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    /// For the cells of a zone, the cell at this offset counts so many times.
    Weight(Zone, Offset, i32),
    IgnoresMinesIn(Side),
    CountsNothingIn(Side),
    /// Beyond this side lies the opposite one.
    Wraps(Side),
    /// Beyond this side lies the row before or after, as in a flat array.
    RunsOn(Side),
    /// Beyond this side lies that side again.
    Repeats(Side),
    CarriesInRow,
    CarriesInField,
}

/// The sides on which a cell must lie: none, an edge's or a corner's.
type Zone = [Option<Side>; 2];

fn is_near((down, right): Offset) -> bool {
    down.abs().max(right.abs()) == 1
}

fn offsets() -> impl Iterator<Item = Offset> + Clone {
    iproduct!(-2..=2, -2..=2).filter(|&offset| offset != (0, 0))
}

/// Those that say the most come first, and so win a tie.
fn all_changes() -> Vec<Change> {
    use Change::*;
    let of_sides = [IgnoresMinesIn, CountsNothingIn, Wraps, Repeats];
    let edges = Side::ALL.map(|side| [Some(side), None]);
    let corners = iproduct!([Side::Top, Side::Bottom], [Side::Left, Side::Right]);
    let corners = corners.map(|(one, other)| [Some(one), Some(other)]);
    let zones = chain!([[None; 2]], edges, corners);
    let weights = iproduct!(zones, offsets(), 0..=2).filter(|&(zone, offset, times)| {
        let is_right = times == i32::from(is_near(offset));
        let is_everywhere = zone[0].is_none();
        !is_right && (is_near(offset) || is_everywhere)
    });
    chain!(
        [CarriesInField, CarriesInRow],
        [RunsOn(Side::Left), RunsOn(Side::Right)],
        iproduct!(of_sides, Side::ALL).map(|(change, side)| change(side)),
        weights.map(|(zone, offset, times)| Weight(zone, offset, times))
    )
    .collect()
}

/// The number in each cell, in reading order, when counting is so changed. A mine has none.
pub fn predict(changes: &[Change], field: &Board) -> Vec<Option<i32>> {
    let (rows, columns) = field.size();
    let mut numbers = Vec::new();
    let mut last = 0;
    for (row, column) in iproduct!(0..rows, 0..columns) {
        let carries = column > 0 && changes.contains(&Change::CarriesInRow);
        if !carries && !changes.contains(&Change::CarriesInField) {
            last = 0;
        }
        let is_safe = !field.cells[row][column];
        if is_safe {
            last += count(changes, field, (row as isize, column as isize));
        }
        numbers.push(is_safe.then_some(last));
    }
    numbers
}

fn count(changes: &[Change], field: &Board, cell: Offset) -> i32 {
    let lies_on = |side: Side| side.distance(field.size(), cell) == 0;
    let mut weights = [
        [0; 5],
        [0, 1, 1, 1, 0],
        [0, 1, 0, 1, 0],
        [0, 1, 1, 1, 0],
        [0; 5],
    ];
    for &change in changes {
        match change {
            Change::CountsNothingIn(side) if lies_on(side) => return 0,
            Change::Weight(zone, offset, times) if zone.into_iter().flatten().all(lies_on) => {
                weights[(offset.0 + 2) as usize][(offset.1 + 2) as usize] = times;
            }
            _ => {}
        }
    }
    let mut mines = 0;
    for (row, times) in (cell.0 - 2..).zip(weights) {
        for (column, times) in (cell.1 - 2..).zip(times) {
            if times > 0 && sees_mine(changes, field, (row, column)) {
                mines += times;
            }
        }
    }
    mines
}

fn sees_mine(changes: &[Change], field: &Board, (mut row, mut column): Offset) -> bool {
    let rows = field.size().0 as isize;
    let columns = field.size().1 as isize;
    for &change in changes {
        let is_beyond = |side: Side| side.distance(field.size(), (row, column)) < 0;
        match change {
            Change::Wraps(side @ (Side::Top | Side::Bottom)) if is_beyond(side) => {
                row = row.rem_euclid(rows)
            }
            Change::Wraps(side) if is_beyond(side) => column = column.rem_euclid(columns),
            Change::Repeats(side @ (Side::Top | Side::Bottom)) if is_beyond(side) => {
                row = row.clamp(0, rows - 1)
            }
            Change::Repeats(side) if is_beyond(side) => column = column.clamp(0, columns - 1),
            Change::RunsOn(side) if is_beyond(side) => {
                row += column.div_euclid(columns);
                column = column.rem_euclid(columns);
            }
            _ => {}
        }
    }
    let ignores = |change: &Change| matches!(change, Change::IgnoresMinesIn(side) if side.distance(field.size(), (row, column)) == 0);
    field.is_filled(row, column) && !changes.iter().any(ignores)
}

/// Adds the change that brings the numbers nearest to those printed, until they are the same.
pub fn fit(printed: &[(&Board, Vec<i32>)]) -> Option<Vec<Change>> {
    let distance = |changes: &[Change]| -> u32 {
        let cells = printed
            .iter()
            .flat_map(|(field, numbers)| predict(changes, field).into_iter().zip(numbers));
        cells
            .filter_map(|(predicted, &number)| Some(predicted?.abs_diff(number)))
            .sum()
    };
    let all = all_changes();
    let mut changes = Vec::new();
    let mut left = distance(&[]);
    while left > 0 {
        let tried = all
            .iter()
            .map(|&change| (distance(&[&changes[..], &[change]].concat()), change));
        let (nearest, best) = tried.min_by_key(|&(distance, _)| distance)?;
        if nearest >= left || changes.len() == MOST_CHANGES {
            return None;
        }
        changes.push(best);
        left = nearest;
    }
    // A change that helped at first may have been overruled since.
    for index in (0..changes.len()).rev() {
        let without = [&changes[..index], &changes[index + 1..]].concat();
        if distance(&without) == 0 {
            changes = without;
        }
    }
    Some(changes).filter(|changes| !changes.is_empty())
}

/// One sentence for them all, since only together do they give its numbers.
pub fn describe(changes: &[Change]) -> String {
    let mut parts = Vec::new();
    let mut weights: Vec<(Zone, i32, Vec<Offset>)> = Vec::new();
    for &change in changes {
        parts.push(match change {
            Change::Weight(zone, offset, times) => {
                match weights
                    .iter_mut()
                    .find(|row| (row.0, row.1) == (zone, times))
                {
                    Some((_, _, offsets)) => offsets.push(offset),
                    None => weights.push((zone, times, vec![offset])),
                }
                continue;
            }
            Change::IgnoresMinesIn(side) => say!(
                "it never counts a mine in the {side}",
                "{side}的地雷总是没被数进去"
            ),
            Change::CountsNothingIn(side) => {
                say!(
                    "it counts nothing for the cells of the {side}",
                    "{side}的格子没有数周围的地雷"
                )
            }
            Change::Wraps(side) => {
                let opposite = side.opposite();
                say!(
                    "it takes the {opposite} for a neighbour of the {side}",
                    "把{opposite}当成了和{side}相邻，下标绕到了另一头"
                )
            }
            Change::RunsOn(side) => say!(
                "beyond the {side} it runs on into another row",
                "越过{side}之后，数到了另一行里的格子"
            ),
            Change::Repeats(side) => say!(
                "beyond the {side} it counts the {side} again",
                "越过{side}之后，又把{side}数了一遍"
            ),
            Change::CarriesInRow => {
                say!(
                    "within a row, it carries the count from one cell to the next",
                    "同一行里，数下一格之前没有把计数清零"
                )
            }
            Change::CarriesInField => {
                say!(
                    "it carries the count from one cell to the next, and never starts again at 0",
                    "数下一格之前没有把计数清零，数目一直在累加"
                )
            }
        });
    }
    for (zone, times, offsets) in weights {
        parts.push(describe_weight(zone, times, offsets));
    }
    sentence(in_turn(parts))
}

fn neighbour(offset: Offset) -> String {
    match offset {
        (-1, -1) => say!("upper left", "左上角"),
        (-1, 0) => say!("upper", "正上方"),
        (-1, _) => say!("upper right", "右上角"),
        (0, -1) => say!("left", "左边"),
        (0, _) => say!("right", "右边"),
        (_, -1) => say!("lower left", "左下角"),
        (_, 0) => say!("lower", "正下方"),
        _ => say!("lower right", "右下角"),
    }
}

fn describe_weight(zone: Zone, times: i32, mut offsets: Vec<Offset>) -> String {
    offsets.sort();
    let count = offsets.len();
    let s = plural(offsets.len());
    let cells = if offsets.iter().all(|&offset| is_near(offset)) {
        let names = all_of(offsets.into_iter().map(neighbour));
        say!("the {names} neighbour{s}", "{names}的格子")
    } else if count > 4 {
        say!(
            "{count} cells that lie two steps away",
            "隔了一格的 {count} 个格子"
        )
    } else {
        let steps = all_of(offsets.iter().map(|(down, right)| {
            let rows = down.abs();
            let columns = right.abs();
            let vertical = match down.signum() {
                0 => None,
                1 => Some(say!("{rows} down", "往下 {rows} 行")),
                _ => Some(say!("{rows} up", "往上 {rows} 行")),
            };
            let horizontal = match right.signum() {
                0 => None,
                1 => Some(say!("{columns} right", "往右 {columns} 列")),
                _ => Some(say!("{columns} left", "往左 {columns} 列")),
            };
            let step = chain(vertical, horizontal).join(&say!(", ", "再"));
            say!("({step})", "“{step}”")
        }));
        say!("the cell{s} at {steps}", "{steps}的格子")
    };
    let change = match times {
        0 => say!("it never counts {cells}", "数地雷时总是漏掉{cells}"),
        1 => say!("it also counts {cells}", "数地雷时把{cells}也算进去了"),
        _ => say!("it counts {cells} twice", "数地雷时把{cells}数了两遍"),
    };
    match zone {
        [Some(side), Some(other)] => say!(
            "for a cell in the {side} and the {other}, {change}",
            "对于{side}{other}那一格，{change}"
        ),
        [Some(side), None] => say!(
            "for a cell in the {side}, {change}",
            "对于{side}的格子，{change}"
        ),
        _ => change,
    }
}
