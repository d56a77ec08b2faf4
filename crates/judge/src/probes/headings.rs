//! The experiments on a series of minefields, each under a heading.

use super::fields::{self, field};
use super::output::has_word;
use super::{FIRST_LOOK, Lab, Trial};
use crate::board::Board;
use crate::text::listed;
use anyhow::Result;
use fastrand::Rng;
use itertools::Itertools;

/// Enough fields for a number that does not fit a byte.
const MANY: usize = 300;

/// Of one size, so that nothing is left over from one field to the next.
fn series(rng: &mut Rng, count: usize) -> Vec<Board> {
    (0..count).map(|_| field(rng, (3, 3))).collect()
}

pub fn probe(lab: &mut Lab, max_side: usize) -> Result<()> {
    let alone = fields::probe(lab, max_side, true)?;
    let some = |rng: &mut Rng| {
        let count = rng.usize(12..=15);
        series(rng, count)
    };
    let seen = lab.sample(FIRST_LOOK, &some)?;
    let miscounts = lab.always(&seen, &some, &number_of_headings)?;
    let misnames = lab.always(&seen, &some, &wrong_headings)?;
    lab.always(&seen, &some, &empty_lines)?;
    let Some(alone) = alone.filter(|_| !miscounts) else {
        return Ok(());
    };

    let otherwise = format!("{alone}, each alone");
    let mut after = |when: &str, first: usize| {
        lab.wrong_when(when, &otherwise, &|rng| {
            let mut dense = |side| Board::new(side, side, |_, _| rng.u8(..3) > 0);
            vec![dense(first), dense(4)]
        })
    };
    let is_explained = after("a field follows another, even one of the same size", 4)?
        || after("a field follows a larger one", 7)?
        || after("a field follows a smaller one", 2)?
        || misnames
        || lab.limit(
            (2, MANY),
            &|count| format!("there are {count} fields"),
            &series,
        )?;
    if !is_explained {
        let many = |rng: &mut Rng| series(rng, MANY);
        let seen = lab.sample(2, &many)?;
        lab.always(&seen, &many, &wrong_headings)?;
    }
    let input = lab.input;
    let padded = |fields: &[Board]| input(fields).replace("\n0 0\n", "\n0 0    \n");
    let when = "blanks follow the closing `0 0`, as they do in the statement's sample";
    lab.wrong_when_written(
        when,
        &format!("{alone} without them"),
        &|rng| series(rng, 1),
        &padded,
    )?;
    Ok(())
}

fn headings(trial: &Trial) -> Option<Vec<&str>> {
    Some(
        trial
            .output
            .as_ref()?
            .lines()
            .filter(|line| has_word(line))
            .collect(),
    )
}

fn number_of_headings(trial: &Trial) -> Option<String> {
    Some(match (headings(trial)?.len(), trial.boards.len()) {
        (printed, fields) if printed == fields => return None,
        (0, _) => "it prints no heading".to_owned(),
        (printed, fields) if printed == fields + 1 => {
            "it prints one heading more than there are fields".to_owned()
        }
        (printed, fields) if printed + 1 == fields => {
            "it prints one heading fewer than there are fields".to_owned()
        }
        (printed, _) if trial.output.as_ref()?.lines().count() > 5 * printed => return None,
        (1, _) => "it stops after the first field".to_owned(),
        (printed, _) => format!("it stops after {printed} fields"),
    })
}

/// The first heading that is wrong, and the next if that is wrong too.
fn wrong_headings(trial: &Trial) -> Option<String> {
    let numbered = (1..=trial.boards.len()).map(|number| format!("Field #{number}:"));
    let wrong = numbered
        .zip(headings(trial)?)
        .filter(|(right, printed)| right != printed);
    let (right, printed): (Vec<String>, Vec<&str>) = wrong.take(2).unzip();
    let shown = |heading: &str| {
        // A row may have been printed on the heading's line.
        let heading = heading
            .split_once(':')
            .filter(|(_, rest)| rest.len() > 2)
            .map_or(heading.to_owned(), |(start, _)| format!("{start}:..."));
        format!("`{heading}`")
    };
    let has_wide = printed
        .iter()
        .any(|heading| heading.contains(['：', '＃', '\u{3000}']));
    (!printed.is_empty()).then(|| {
        format!(
            "it prints {} in place of {}{}",
            listed(printed.iter().map(|heading| shown(heading)), "and"),
            listed(right.iter().map(|heading| shown(heading)), "and"),
            if has_wide {
                ", with a full-width character"
            } else {
                ""
            }
        )
    })
}

/// One after the last field has a note of its own.
fn empty_lines(trial: &Trial) -> Option<String> {
    let lines = trial.output.as_ref()?.lines().collect_vec();
    let empty_before = |end: usize| {
        lines[..end]
            .iter()
            .rev()
            .take_while(|line| line.is_empty())
            .count()
    };
    let gaps = lines
        .iter()
        .positions(|line| has_word(line))
        .skip(1)
        .map(empty_before)
        .collect_vec();
    match gaps.iter().all_equal_value() {
        Ok(0) => Some("it prints no empty line between the fields".to_owned()),
        Ok(1) => Some(empty_before(lines.len()))
            .filter(|&count| count > 1)
            .map(|count| format!("it prints {count} empty lines after the last field")),
        Ok(count) => Some(format!(
            "it prints {count} empty lines between the fields, not one"
        )),
        Err(_) => {
            let (index, count) = gaps.iter().find_position(|&&count| count != 1)?;
            Some(format!(
                "it prints {count} empty lines after field {}, not one",
                index + 1
            ))
        }
    }
}
