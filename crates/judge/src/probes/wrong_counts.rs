//! The experiments on a solution that is wrong even on small square minefields.

use super::counts::{self, Change};
use super::fields::{SQUARES, any_shape, cells, has_right_numbers, pairs, square};
use super::{Draw, FRESH, Lab, Trial, output, right_on_all, wrong};
use crate::board::{Board, Side};
use crate::text::{counted, listed};
use anyhow::Result;
use fastrand::Rng;
use itertools::{Itertools, iproduct};

/// Goes from the experiments that say the most to those that say the least, until one holds.
pub fn probe(lab: &mut Lab, squares: &[Trial]) -> Result<bool> {
    Ok(lab.maps_values(squares, &square, &pairs)?
        || counts_otherwise(lab, squares)?
        || lab.always(squares, &square, &arrangement)?
        || wrong_cells(lab, squares)?
        || few_mines(lab)?
        || edge_mines(lab)?)
}

/// Whether it prints another part of the field, or the right numbers in another order.
fn arrangement(trial: &Trial) -> Option<String> {
    let (field, printed) = (&trial.boards[0], trial.output.as_ref()?);
    let (rows, columns) = field.size();
    let turned = Board::new(columns, rows, |row, column| field.cells[column][row]);
    if has_right_numbers(&[turned], printed) {
        return Some("it prints the columns as rows".to_owned());
    }
    let mut lines = output::without_words(printed);
    lines.retain(|line| !line.trim().is_empty());
    let width = |line: &&str| line.chars().filter(|c| !c.is_whitespace()).count();
    let off = |printed: usize, right: usize, what: &str| {
        let way = if printed > right { "many" } else { "few" };
        (printed != right).then(|| format!("{} too {way}", counted(printed.abs_diff(right), what)))
    };
    if lines.is_empty() {
        return Some("it prints no cells".to_owned());
    }
    let widths = lines.iter().map(width).all_equal_value().unwrap_or(columns);
    let found = [
        off(lines.len(), rows, "line"),
        off(widths, columns, "cell").map(|cells| cells + " in each line"),
    ];
    let found = listed(found.iter().flatten(), "and");
    (!found.is_empty()).then(|| format!("it prints {found}"))
}

/// Whether counting with these changes gives a trial's output.
fn gives(changes: &[Change], trial: &Trial) -> bool {
    let (field, output) = (&trial.boards[0], trial.output.as_deref().unwrap_or(""));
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
    for (draw, fields) in [(&any_shape as Draw, "fields"), (&square, "square fields")] {
        let fresh = lab.sample(2 * FRESH, draw)?;
        if holds(&changes, &fresh) && !wrong(&fresh).is_empty() {
            let evidence = format!(
                "that gives its numbers on all {} fresh {fields}",
                fresh.len()
            );
            lab.report(counts::describe(&changes), evidence);
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether the wrong cells are all of one kind.
fn wrong_cells(lab: &mut Lab, seen: &[Trial]) -> Result<bool> {
    type Test = Box<dyn Fn(&Board, (isize, isize)) -> bool>;
    let edges = |field: &Board, cell| {
        Side::ALL
            .iter()
            .filter(|side| side.distance(field.size(), cell) == 0)
            .count()
    };
    let mines = |field: &Board, (row, column): (isize, isize)| {
        iproduct!(-1..=1, -1..=1)
            .filter(|(down, right)| field.is_filled(row + down, column + right))
            .count()
    };
    let is_mine = |field: &Board, (row, column)| field.is_filled(row, column);
    let mut kinds: Vec<(String, Test)> = vec![(
        "cells in a corner".into(),
        Box::new(move |field, cell| edges(field, cell) == 2),
    )];
    for side in Side::ALL {
        let test = move |field: &Board, cell| side.distance(field.size(), cell) == 0;
        kinds.push((format!("cells in the {side}"), Box::new(test)));
    }
    kinds.push((
        "mines next to a mine".into(),
        Box::new(move |field, cell| is_mine(field, cell) && mines(field, cell) > 1),
    ));
    kinds.push(("mines".into(), Box::new(is_mine)));
    kinds.push((
        "cells on an edge".into(),
        Box::new(move |field, cell| edges(field, cell) > 0),
    ));
    kinds.push((
        "cells away from the edges".into(),
        Box::new(move |field, cell| edges(field, cell) == 0),
    ));

    // How many cells of the kind are wrong, and how many there are, if all the others are right.
    let tally = |trials: &[Trial], test: &Test| {
        let (mut wrong, mut all) = (0, 0);
        for trial in trials {
            let (rows, columns) = trial.boards[0].size();
            for (cell, (right, printed)) in
                iproduct!(0..rows as isize, 0..columns as isize).zip(pairs(trial)?)
            {
                match (test(&trial.boards[0], cell), right == printed) {
                    (true, is_right) => (wrong, all) = (wrong + usize::from(!is_right), all + 1),
                    (false, true) => {}
                    (false, false) => return None,
                }
            }
        }
        (wrong > 0).then_some((wrong, all))
    };
    let Some((kind, test)) = kinds.iter().find(|(_, test)| tally(seen, test).is_some()) else {
        return Ok(false);
    };
    let Some((wrong, all)) = tally(&lab.sample(SQUARES, &square)?, test) else {
        return Ok(false);
    };
    let evidence =
        format!("{wrong} of {all} such cells and no other, on {SQUARES} fresh square fields");
    lab.report(format!("only {kind} are printed wrongly"), evidence);
    Ok(true)
}

/// What one mine does, and then two.
fn few_mines(lab: &mut Lab) -> Result<bool> {
    let with = |rng: &mut Rng, (down, right): (usize, usize)| {
        let side = rng.usize(7..=9);
        let (row, column) = (rng.usize(1..side - 3), rng.usize(1..side - 3));
        vec![Board::new(side, side, |r, c| {
            [(row, column), (row + down, column + right)].contains(&(r, c))
        })]
    };
    let alone = |rng: &mut Rng| with(rng, (0, 0));
    let seen = lab.sample(FRESH, &alone)?;
    if !wrong(&seen).is_empty() {
        return lab.always(&seen, &alone, &|trial| {
            let cells = pairs(trial)?.into_iter().enumerate();
            let far = cells.filter(|(_, (right, printed))| right == "0" && printed != "0");
            let (side, far) = (
                trial.boards[0].size().1,
                far.map(|(index, _)| index).collect_vec(),
            );
            let place = match (
                far.iter().map(|index| index / side).unique().count(),
                far.iter().map(|index| index % side).unique().count(),
            ) {
                (0, _) => return None,
                (_, ..=3) => ", in other rows of the same columns",
                (..=3, _) => ", in other columns of the same rows",
                _ => "",
            };
            Some(format!(
                "a mine is also counted by cells that are not next to it{place}"
            ))
        });
    }
    let (otherwise, mut is_found) = (format!("{} with one mine", right_on_all(&seen)), false);
    for (when, step) in [
        ("side by side", (0, 1)),
        ("one above the other", (1, 0)),
        ("corner to corner", (1, 1)),
    ] {
        let when = format!("two mines lie {when}");
        is_found |= lab.wrong_when(&when, &otherwise, &|rng| with(rng, step))?;
    }
    Ok(is_found)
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
    let (otherwise, mut is_found) = (
        format!("{} with no mine on an edge", right_on_all(&inner)),
        false,
    );
    for side in Side::ALL.into_iter().filter(|_| wrong(&inner).is_empty()) {
        let when = format!("a mine lies in the {side}");
        is_found |= lab.wrong_when(&when, &otherwise, &|rng| with_mines_on(rng, Some(side)))?;
    }
    Ok(is_found)
}
