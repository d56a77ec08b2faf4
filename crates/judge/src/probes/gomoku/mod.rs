//! The experiments on gomoku. They start from one line of stones in the middle of an empty board,
//! and add one thing at a time.

mod arms;
mod plan;

use super::{FRESH, Lab, Trial, output, right_on_all, wrong};
use crate::board::Side;
use anyhow::Result;
use fastrand::Rng;
use plan::{Plan, arms_giving};

/// The one number that an output has.
pub fn number(output: &str) -> Option<isize> {
    match &output::without_words(output)
        .join(" ")
        .split_whitespace()
        .collect::<Vec<_>>()[..]
    {
        [only] => only.parse().ok(),
        _ => None,
    }
}

fn printed(trial: &Trial) -> Option<isize> {
    number(trial.output.as_ref()?)
}

pub fn probe(lab: &mut Lab, max_side: usize) -> Result<()> {
    let anywhere = |rng: &mut Rng| {
        let answer = rng.isize(-2..=2);
        let size = (rng.usize(17..=26), rng.usize(17..=26));
        Plan::giving(rng, answer).on(size).anywhere(rng).boards()
    };
    let seen = lab.sample(FRESH, &anywhere)?;
    let gains = |rng: &mut Rng| Plan::giving(rng, 1).boards();
    let gained = lab.sample(2, &gains)?;
    lab.always(&gained, &gains, &form)?;
    let constant = |trial: &Trial| {
        Some(format!(
            "it answers {} whatever the board holds",
            printed(trial)?
        ))
    };
    if lab.misreads(&seen, &anywhere, false)? || lab.always(&seen, &anywhere, &constant)? {
        return Ok(());
    }
    let Some(otherwise) = arms::probe(lab)? else {
        return Ok(());
    };
    let _is_explained = sums(lab, &otherwise)?
        || other_stones(lab, &otherwise)?
        || places(lab, &otherwise)?
        || lab.limit(
            (plan::ROOMY, max_side),
            &|side| format!("the board is {side}x{side}"),
            &|rng, side| {
                Plan::delicate(rng)
                    .on((side, side))
                    .touching(Side::Bottom)
                    .touching(Side::Right)
                    .boards()
            },
        )?;
    let input = lab.input;
    let when = "blanks follow a row, as they do in the statement's samples";
    let padded = |boards: &[_]| {
        input(boards)
            .replacen('\n', " \n", 6)
            .replacen(" \n", "\n", 1)
    };
    lab.wrong_when_written(
        when,
        &otherwise,
        &|rng| Plan::delicate(rng).boards(),
        &padded,
    )?;
    Ok(())
}

fn form(trial: &Trial) -> Option<String> {
    let lines = output::without_words(trial.output.as_ref()?).join(" ");
    match lines.split_whitespace().count() {
        1 if lines.starts_with('+') => Some("it prints a plus sign before a gain".to_owned()),
        0 | 1 => None,
        count => Some(format!("it prints {count} values, not one")),
    }
}

/// How the axes add up.
fn sums(lab: &mut Lab, otherwise: &str) -> Result<bool> {
    let any_answer = |rng: &mut Rng| {
        let answer = rng.isize(-4..=4);
        Plan::giving(rng, answer).boards()
    };
    let seen = lab.sample(3 * FRESH, &any_answer)?;
    let pair = |trial: &Trial| {
        let right = plan::answer(&trial.boards[0]);
        Some(vec![(right.to_string(), printed(trial)?.to_string())])
    };
    if lab.maps_values(&seen, &any_answer, &pair)? {
        return Ok(true);
    }
    let mut is_found = false;
    for (when, effects) in [
        ("several axes have stones, though none has five", [None; 4]),
        (
            "two axes each gain a run",
            [Some(1), Some(1), Some(0), Some(0)],
        ),
        (
            "two axes each lose a run",
            [Some(-1), Some(-1), Some(0), Some(0)],
        ),
        (
            "one axis gains a run and another loses one",
            [Some(1), Some(-1), Some(0), Some(0)],
        ),
    ] {
        let draw = |rng: &mut Rng| {
            let mut arms = effects.map(|effect| match effect {
                None => (rng.usize(1..=2), 1),
                Some(0) => (0, 0),
                Some(effect) => arms_giving(rng, effect),
            });
            rng.shuffle(&mut arms);
            Plan::new(arms).boards()
        };
        is_found |= lab.wrong_when(when, otherwise, &draw)?;
        if is_found && effects[0].is_none() {
            break;
        }
    }
    Ok(is_found)
}

/// Stones that do not change the answer.
fn other_stones(lab: &mut Lab, otherwise: &str) -> Result<bool> {
    let elsewhere = |rng: &mut Rng| {
        let mut boards = Plan::delicate(rng).boards();
        let (row, start) = (rng.usize(..2), rng.usize(2..=4));
        boards[0].cells[row][start..start + 5].fill(true);
        boards
    };
    let beyond_gap = |rng: &mut Rng| {
        let (plan, length) = (Plan::four(rng), rng.usize(1..=3));
        let mut boards = plan.boards();
        for (row, column) in plan.beyond_gaps(length) {
            boards[0].cells[row][column] = true;
        }
        boards
    };
    Ok(lab.wrong_when(
        "a run of five lies elsewhere on the board",
        otherwise,
        &elsewhere,
    )? || lab.wrong_when(
        "more stones lie on the move's line, beyond a gap",
        otherwise,
        &beyond_gap,
    )? || lab.wrong_when(
        "other stones lie all round the move's lines",
        otherwise,
        &|rng| Plan::four(rng).crowded(rng).boards(),
    )?)
}

/// Where on the board the move is, and what shape the board has.
fn places(lab: &mut Lab, otherwise: &str) -> Result<bool> {
    let off_centre = |rng: &mut Rng| Plan::delicate(rng).anywhere(rng).boards();
    if lab.wrong_when(
        "the move is not in the middle of the board",
        otherwise,
        &off_centre,
    )? {
        return Ok(true);
    }
    let mut is_found = false;
    for side in Side::ALL {
        let touches = format!("the line of stones reaches the {side}");
        let wraps = format!("{touches}, and other stones lie at the far side of the board");
        is_found |= lab.wrong_when(&touches, otherwise, &|rng| {
            Plan::delicate(rng).touching(side).boards()
        })? || lab.wrong_when(&wraps, otherwise, &|rng| {
            Plan::four(rng).touching(side).crowded(rng).boards()
        })?;
    }
    if is_found {
        return Ok(true);
    }
    for (when, size, side) in [
        (
            "the board has more columns than rows",
            (15, 40),
            Side::Right,
        ),
        (
            "the board has more rows than columns",
            (40, 15),
            Side::Bottom,
        ),
    ] {
        is_found |= lab.wrong_when(when, otherwise, &|rng| {
            Plan::delicate(rng).on(size).touching(side).boards()
        })?;
    }
    for (when, size, axis) in [
        ("the board has one row", (1, 15), 0),
        ("the board has one column", (15, 1), 1),
    ] {
        let draw = |rng: &mut Rng| Plan::on_axis(axis, arms_giving(rng, 1)).on(size).boards();
        is_found = is_found || lab.wrong_when(when, otherwise, &draw)?;
    }
    Ok(is_found)
}

/// How it fared on boards that it got right, for the evidence of a pattern.
fn baseline(trials: &[Trial]) -> Option<String> {
    let boards = "with one line of stones in the middle of an empty board";
    wrong(trials)
        .is_empty()
        .then(|| format!("{} {boards}", right_on_all(trials)))
}
