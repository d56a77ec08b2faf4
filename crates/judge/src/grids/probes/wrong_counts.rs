//! The experiments on a solution that is wrong even on small square minefields.

use super::counts::{self, Change};
use super::minefields::{SQUARES, any_shape, cells, has_right_numbers, pairs, right_cells, square};
use super::symptoms::{Reach, Symptom};
use super::{Draw, FRESH, Hypothesis, Lab, Trial, output, wrong};
use crate::base::bilingual::Bilingual;
use crate::grids::board::{Board, Side};
use crate::languages::mistake::Mistake;
use anyhow::Result;
use fastrand::Rng;
use itertools::{Itertools, iproduct};
use std::collections::HashSet;

/// Goes from the experiments that say the most to those that say the least, until one holds.
pub fn probe(lab: &mut Lab, squares: &[Trial]) -> Result<bool> {
    Ok(lab.maps_values(squares, &square, right_cells, pairs)?
        || counts_otherwise(lab, squares)?
        || lab.always(squares, &square, arrangement)?
        || wrong_cells(lab, squares)?
        || few_mines(lab)?
        || edge_mines(lab)?)
}

/// Whether it prints another part of the field, or the right numbers in another order.
fn arrangement(trial: &Trial) -> Option<Symptom> {
    let field = &trial.boards[0];
    let printed = trial.output.as_ref()?;
    let (rows, columns) = field.size();
    if has_right_numbers(&[field.transposed()], printed) {
        return Some(Symptom::ColumnsAsRows);
    }
    let mut lines = output::without_words(printed);
    lines.retain(|line| !line.trim().is_empty());
    let width = |line: &&str| {
        line.chars()
            .filter(|character| !character.is_whitespace())
            .count()
    };
    if lines.is_empty() {
        return Some(Symptom::NoCells);
    }
    let widths = lines.iter().map(width).all_equal_value().unwrap_or(columns);
    let lines = lines.len() as isize - rows as isize;
    let cells = widths as isize - columns as isize;
    ((lines, cells) != (0, 0)).then_some(Symptom::Surplus { lines, cells })
}

/// Whether counting with these changes gives a trial's output.
fn gives(changes: &[Change], trial: &Trial) -> bool {
    let field = &trial.boards[0];
    let output = trial.output.as_deref().unwrap_or("");
    let printed = output::without_words(output).concat().replace(' ', "");
    // `'0' + count` runs past the digits, and from 'A' on it would pass for words.
    let numbers = counts::predict(changes, field).into_iter();
    let characters =
        numbers.map(|number| number.map_or(b'*', |number| b'0' + number.min(17) as u8));
    let foreseen = characters
        .take_while(|&character| character < b'A')
        .collect_vec();
    let rows = output
        .lines()
        .filter(|line| !line.starts_with(char::is_alphabetic))
        .join("");
    printed == cells(changes, field).concat() || rows.as_bytes().starts_with(&foreseen)
}

/// Whether some other way to count gives its every output.
fn counts_otherwise(lab: &mut Lab, seen: &[Trial]) -> Result<bool> {
    // A count above 9 may be printed as the character after '9'.
    let number = |text: &String| {
        text.parse()
            .unwrap_or(i32::from(text.as_bytes()[0]) - i32::from(b'0'))
    };
    let readable = seen.iter().filter_map(|trial| {
        let numbers = pairs(trial)?
            .iter()
            .map(|(_, printed)| number(printed))
            .collect();
        Some((&trial.boards[0], numbers))
    });
    let carries = [Change::CarriesInField, Change::CarriesInRow].map(|change| vec![change]);
    let holds =
        |changes: &[Change], trials: &[Trial]| trials.iter().all(|trial| gives(changes, trial));
    // A carried count soon has two digits, and then the cells cannot be told apart.
    let carried = carries.into_iter().find(|changes| holds(changes, seen));
    let Some(changes) = carried.or_else(|| counts::fit(&readable.collect_vec())) else {
        return Ok(false);
    };
    for (draw, is_square) in [(&any_shape as Draw, false), (&square, true)] {
        let fresh = lab.sample(2 * FRESH, draw)?;
        if holds(&changes, &fresh) && !wrong(&fresh).is_empty() {
            let mut text = Bilingual::of(|| counts::describe(&changes));
            if is_square {
                text = both!("on a square field, {text}", "行数和列数相等时，{text}");
            }
            let changes = changes.clone();
            let is_miscounted = move |field: &Board| {
                (!is_square || field.size().0 == field.size().1)
                    && counts::predict(&changes, field) != counts::predict(&[], field)
            };
            let hypothesis = Hypothesis::new(Mistake::Miscount, text, &fresh);
            if lab.report(hypothesis.dooming(move |fields| fields.iter().any(&is_miscounted))) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Whether the wrong cells are all of one kind.
fn wrong_cells(lab: &mut Lab, seen: &[Trial]) -> Result<bool> {
    type CellTest = Box<dyn Fn(&Board, (isize, isize)) -> bool>;
    let edges = |field: &Board, cell| {
        let distances = Side::ALL.map(|side| side.distance(field.size(), cell));
        distances.iter().filter(|&&distance| distance == 0).count()
    };
    let mines = |field: &Board, (row, column): (isize, isize)| {
        iproduct!(-1..=1, -1..=1)
            .filter(|(down, right)| field.is_filled(row + down, column + right))
            .count()
    };
    let is_mine = |field: &Board, (row, column)| field.is_filled(row, column);
    let mut kinds: Vec<(Bilingual, CellTest)> = Vec::new();
    let in_corner = move |field: &Board, cell| edges(field, cell) == 2;
    kinds.push((
        both!("cells in a corner", "四个角上的格子"),
        Box::new(in_corner),
    ));
    for side in Side::ALL {
        let test = move |field: &Board, cell| side.distance(field.size(), cell) == 0;
        kinds.push((both!("cells in the {side}", "{side}的格子"), Box::new(test)));
    }
    let mut add = |kind: Bilingual, test: CellTest| kinds.push((kind, test));
    let is_paired = move |field: &Board, cell| is_mine(field, cell) && mines(field, cell) > 1;
    let on_edge = move |field: &Board, cell| edges(field, cell) > 0;
    let is_inner = move |field: &Board, cell| edges(field, cell) == 0;
    add(
        both!("mines next to a mine", "挨着别的地雷的地雷"),
        Box::new(is_paired),
    );
    add(both!("mines", "地雷所在的格子"), Box::new(is_mine));
    add(both!("cells on an edge", "边上的格子"), Box::new(on_edge));
    add(
        both!("cells away from the edges", "不靠边的格子"),
        Box::new(is_inner),
    );

    // For each wrong cell of a single field, whether it is of the kind.
    let judged = |trial: &Trial, test: &CellTest| {
        let field = trial.boards.iter().exactly_one().ok()?;
        let cells = field.points().zip(pairs(trial)?);
        let wrong = cells.filter(|(_, (right, printed))| right != printed);
        Some(wrong.map(|(cell, _)| test(field, cell)).collect_vec())
    };
    let holds = |trials: &[Trial], test: &CellTest| {
        let all: Option<Vec<Vec<bool>>> = trials.iter().map(|trial| judged(trial, test)).collect();
        all.is_some_and(|all| all.into_iter().flatten().all_equal_value() == Ok(true))
    };
    let Some((kind, test)) = kinds.into_iter().find(|(_, test)| holds(seen, test)) else {
        return Ok(false);
    };
    let fresh = lab.sample(SQUARES, &square)?;
    let text = both!("only {kind} are printed wrongly", "只有{kind}会输出错。");
    let hypothesis = Hypothesis::new(Mistake::SpecialCase, text, &fresh);
    Ok(holds(&fresh, &test)
        && lab.report(hypothesis.refuted_by(move |trial| {
            judged(trial, &test).is_some_and(|cells| cells.contains(&false))
        })))
}

/// What one mine does, and then two.
fn few_mines(lab: &mut Lab) -> Result<bool> {
    let with = |rng: &mut Rng, (down, right): (usize, usize)| {
        let side = rng.usize(7..=9);
        let row = rng.usize(1..side - 3);
        let column = rng.usize(1..side - 3);
        vec![Board::new(side, side, |at_row, at_column| {
            [(row, column), (row + down, column + right)].contains(&(at_row, at_column))
        })]
    };
    let alone = |rng: &mut Rng| with(rng, (0, 0));
    let seen = lab.sample(FRESH, &alone)?;
    if !wrong(&seen).is_empty() {
        return lab.always(&seen, &alone, far_count);
    }
    let mut two = |when: Bilingual, step| lab.wrong_when(&when, &|rng| with(rng, step));
    let beside = both!("two mines lie side by side", "两颗地雷左右相邻");
    let above = both!("two mines lie one above the other", "两颗地雷上下相邻");
    let diagonal = both!("two mines lie corner to corner", "两颗地雷斜着相邻");
    Ok(two(beside, (0, 1))? | two(above, (1, 0))? | two(diagonal, (1, 1))?)
}

/// Which cells count a single mine that is not next to them.
fn far_count(trial: &Trial) -> Option<Symptom> {
    let cells = trial.boards[0].points().zip(pairs(trial)?).collect_vec();
    // A field that has no 0 left shows nothing about the mine.
    cells.iter().find(|(_, (_, printed))| printed == "0")?;
    let is_count = |printed: &str| printed.parse::<u8>().is_ok_and(|count| count > 0);
    let far = cells
        .iter()
        .filter(|(_, (right, printed))| right == "0" && is_count(printed));
    let (rows, columns): (HashSet<isize>, HashSet<isize>) = far.map(|(cell, _)| *cell).unzip();
    Some(Symptom::FarCount(match (rows.len(), columns.len()) {
        (0, _) => return None,
        (_, ..=3) => Reach::SameColumns,
        (..=3, _) => Reach::SameRows,
        _ => Reach::Anywhere,
    }))
}

/// For a solution whose wrong outputs cannot be read, as when it crashes.
fn edge_mines(lab: &mut Lab) -> Result<bool> {
    let with_mines_on = |rng: &mut Rng, allowed: Option<Side>| {
        let side = rng.usize(4..=7);
        vec![Board::new(side, side, |row, column| {
            let is_kept_clear = |edge: &Side| {
                Some(*edge) != allowed
                    && edge.distance((side, side), (row as isize, column as isize)) == 0
            };
            rng.bool() && !Side::ALL.iter().any(is_kept_clear)
        })]
    };
    let inner = lab.sample(FRESH, &|rng| with_mines_on(rng, None))?;
    let mut is_found = false;
    for side in Side::ALL.into_iter().filter(|_| wrong(&inner).is_empty()) {
        let when = both!("a mine lies in the {side}", "{side}有地雷");
        let is_such = move |fields: &[Board]| fields.iter().any(|field| field.has_filled_on(side));
        is_found |= lab.wrong_when_such(&when, &|rng| with_mines_on(rng, Some(side)), is_such)?;
    }
    Ok(is_found)
}
