//! Measures the answer by axis and by the lengths of the two arms.

use super::plan::{Arms, Plan, ROOMY, arms_of, arms_where, effect};
use super::{baseline, printed};
use crate::probes::{FRESH, Lab, Trial};
use crate::text::listed;
use anyhow::Result;
use itertools::{Itertools, iproduct};

const AXIS_NAMES: [&str; 4] = [
    "the row",
    "the column",
    "the falling diagonal",
    "the rising diagonal",
];
const DIRECTIONS: [[&str; 2]; 4] = [
    ["left", "right"],
    ["up", "down"],
    ["up and left", "down and right"],
    ["up and right", "down and left"],
];

#[rustfmt::skip]
const TRIED: [Arms; 20] = [
    (0, 0), (1, 1), (3, 0), (0, 3), (1, 2), (4, 0), (0, 4), (2, 2), (1, 3), (3, 1),
    (4, 1), (2, 3), (4, 4), (5, 0), (0, 6), (5, 2), (4, 5), (5, 5), (6, 5), (7, 7),
];

/// In words, and as a test of the shorter and the longer arm. The more general come first.
type Situation = (&'static str, fn(usize, usize) -> bool);
const SITUATIONS: [Situation; 14] = [
    ("the line stays shorter than five", |short, long| {
        short + long < 4
    }),
    ("the stone makes a line of four", |short, long| {
        short + long == 3
    }),
    (
        "the stone makes a new run of five or more",
        |short, long| long < 5 && short + long >= 4,
    ),
    ("the stone fills the gap in a new run", |short, long| {
        short > 0 && long < 5 && short + long >= 4
    }),
    ("the stone makes a run of exactly five", |short, long| {
        short + long == 4
    }),
    ("the stone makes a new run of six or more", |short, long| {
        long < 5 && short + long > 4
    }),
    (
        "the stone makes a new run with an arm of four",
        |_, long| long == 4,
    ),
    ("the stone is at the end of a new run", |short, long| {
        (short, long) == (0, 4)
    }),
    (
        "the stone lengthens a run of five or more",
        |short, long| short < 5 && long >= 5,
    ),
    ("the stone joins a run to a shorter line", |short, long| {
        (1..5).contains(&short) && long >= 5
    }),
    (
        "the stone lengthens a run of exactly five",
        |short, long| short < 5 && long == 5,
    ),
    ("the stone joins two runs of five or more", |short, _| {
        short >= 5
    }),
    (
        "the stone joins two runs, one of exactly five",
        |short, _| short == 5,
    ),
    (
        "the stone joins two runs, one longer than five",
        |short, long| short >= 5 && long > 5,
    ),
];

/// The axis that has stones, and its arms. An empty board counts for the row.
fn line_of(trial: &Trial) -> (usize, Arms) {
    let axes = arms_of(&trial.boards[0]).into_iter();
    axes.enumerate()
        .find(|&(_, arms)| arms != (0, 0))
        .unwrap_or_default()
}

/// Gives how it fared, if it was right on every board.
pub fn probe(lab: &mut Lab) -> Result<Option<String>> {
    let lines = iproduct!(0..4, TRIED).collect_vec();
    let boards = lines
        .iter()
        .map(|&(axis, arms)| Plan::on_axis(axis, arms).boards());
    let input = lab.input;
    let trials = lab.try_these(boards.collect(), &input)?;
    let table = lines.into_iter().zip(&trials).collect_vec();
    let mut unexplained = table
        .iter()
        .filter(|(_, trial)| !trial.has_right_numbers)
        .map(|(line, _)| *line)
        .collect_vec();

    let fresh = |lab: &mut Lab, axes: &[usize], test: &dyn Fn(Arms) -> bool| {
        lab.sample(FRESH.max(6 * axes.len()), &|rng| {
            let (axis, side) = (axes[rng.usize(..axes.len())], ROOMY + 2 * rng.usize(..4));
            Plan::on_axis(axis, arms_where(rng, test))
                .on((side, side))
                .boards()
        })
    };
    let axes_where = |holds: &dyn Fn(Arms, &Trial) -> bool| {
        let holds_on = |axis: &usize| {
            table
                .iter()
                .all(|((other, arms), trial)| other != axis || holds(*arms, trial))
        };
        (0..4).filter(holds_on).collect_vec()
    };

    // Does it see both arms, one, or none?
    for sees in [[false, false], [false, true], [true, false]] {
        let seen =
            |(before, after): Arms| (before * usize::from(sees[0]), after * usize::from(sees[1]));
        let follows = |arms: Arms, trial: &Trial| printed(trial) == Some(effect(seen(arms)));
        let axes = axes_where(&follows);
        if axes.is_empty() {
            continue;
        }
        let trials = fresh(lab, &axes, &|arms| effect(arms) != effect(seen(arms)))?;
        if trials.iter().all(|trial| follows(line_of(trial).1, trial)) {
            let text = if sees == [false, false] {
                format!(
                    "it ignores {}",
                    listed(axes.iter().map(|&axis| AXIS_NAMES[axis]), "and")
                )
            } else {
                let ways = axes
                    .iter()
                    .map(|&axis| DIRECTIONS[axis][usize::from(sees[0])]);
                format!(
                    "it never looks in these directions from the move: {}",
                    ways.format("; ")
                )
            };
            lab.report(
                text,
                format!("that gives its answer on all {} fresh boards", trials.len()),
            );
            unexplained.retain(|(axis, _)| !axes.contains(axis));
        }
    }

    for (situation, test) in SITUATIONS {
        let test = |(before, after): Arms| test(before.min(after), before.max(after));
        let is_wrong = |trial: &Trial| printed(trial).is_some() && !trial.has_right_numbers;
        let mut axes = axes_where(&|arms, trial| !test(arms) || is_wrong(trial));
        axes.retain(|axis| {
            unexplained
                .iter()
                .any(|(other, arms)| other == axis && test(*arms))
        });
        if axes.is_empty() {
            continue;
        }
        let trials = fresh(lab, &axes, &test)?;
        if trials.iter().all(is_wrong) {
            let values = trials
                .iter()
                .filter_map(printed)
                .sorted()
                .dedup()
                .collect_vec();
            let given = match values[..] {
                [least, _, _, .., most] => format!("anything from {least} to {most}"),
                _ => listed(values, "or"),
            };
            let place = match axes.len() {
                4 => "all four axes".to_owned(),
                _ => listed(axes.iter().map(|&axis| AXIS_NAMES[axis]), "and"),
            };
            let right = effect(line_of(&trials[0]).1);
            let text = format!("where {situation} it gives {given}, not {right}, on {place}");
            lab.report(text, format!("on all {} fresh boards", trials.len()));
            unexplained.retain(|(axis, arms)| !(axes.contains(axis) && test(*arms)));
        }
    }
    Ok(baseline(&trials))
}
