//! The experiments on a series of minefields, each under a heading.

use super::fields;
use super::minefields::field;
use super::output::has_word;
use super::symptoms::Symptom;
use super::{FIRST_LOOK, Lab, Trial};
use crate::base::bilingual::Bilingual;
use crate::base::words::{Phrase, phrase};
use crate::grids::board::Board;
use anyhow::Result;
use fastrand::Rng;
use itertools::Itertools;

/// Enough fields for a number that does not fit a byte.
const MANY: usize = 300;

const LEFT_OVER: Phrase = phrase(
    "clear the arrays before each field, so that nothing is left of the one before",
    "每读一个新的雷区之前先清空数组，不要留下上一个雷区的内容。",
);

/// Of one size, so that nothing is left over from one field to the next.
fn series(rng: &mut Rng, count: usize) -> Vec<Board> {
    (0..count).map(|_| field(rng, (3, 3))).collect()
}

pub fn probe(lab: &mut Lab, max_side: usize) -> Result<()> {
    let is_right_alone = fields::probe(lab, max_side, true)?;
    let some = |rng: &mut Rng| {
        let count = rng.usize(12..=15);
        series(rng, count)
    };
    let seen = lab.sample(FIRST_LOOK, &some)?;
    let miscounts = lab.always(&seen, &some, number_of_headings)?;
    let misnames = lab.always(&seen, &some, wrong_headings)?;
    lab.always(&seen, &some, empty_lines)?;
    if !is_right_alone || miscounts {
        return Ok(());
    }

    let mut after = |when: Bilingual, first: usize| {
        let draw = |rng: &mut Rng| {
            let mut dense = |side| Board::new(side, side, |_, _| rng.u8(..3) > 0);
            vec![dense(first), dense(4)]
        };
        lab.wrong_when_such(&when, &draw, move |fields| {
            let mut pairs = fields.iter().map(Board::area).tuple_windows();
            pairs.any(|(one, next)| first == 4 || one.cmp(&next) == first.cmp(&4))
        })
    };
    let same = both!(
        "a field follows another, even one of the same size",
        "前面已经处理过别的雷区（哪怕一样大）"
    );
    let larger = both!("a field follows a larger one", "前一个雷区比当前的大");
    let smaller = both!("a field follows a smaller one", "前一个雷区比当前的小");
    if after(same, 4)? || after(larger, 7)? || after(smaller, 2)? {
        lab.add_note(LEFT_OVER);
        return Ok(());
    }
    let when = |count| both!("there are {count} fields", "雷区多到 {count} 个");
    if !misnames && !lab.limit((2, MANY), &when, <[Board]>::len, &series)? {
        let many = |rng: &mut Rng| series(rng, MANY);
        let seen = lab.sample(2, &many)?;
        lab.always(&seen, &many, wrong_headings)?;
    }
    Ok(())
}

fn headings(trial: &Trial) -> Option<Vec<&str>> {
    let lines = trial.output.as_ref()?.lines();
    Some(lines.filter(|line| has_word(line)).collect())
}

fn number_of_headings(trial: &Trial) -> Option<Symptom> {
    Some(match (headings(trial)?.len(), trial.boards.len()) {
        (printed, fields) if printed == fields => return None,
        (0, _) => Symptom::NoHeading,
        (printed, fields) if printed == fields + 1 => Symptom::HeadingTooMany,
        (printed, fields) if printed + 1 == fields => Symptom::HeadingTooFew,
        (printed, _) if trial.output.as_ref()?.lines().count() > 5 * printed => return None,
        (printed, _) => Symptom::StopsAfter(printed),
    })
}

/// The first heading that is wrong, and the next if that is wrong too.
fn wrong_headings(trial: &Trial) -> Option<Symptom> {
    // A row may have been printed on the heading's line.
    let shown = |heading: &str| match heading.split_once(':') {
        Some((start, rest)) if rest.len() > 2 => format!("{start}:..."),
        _ => heading.to_owned(),
    };
    let numbered = (1..=trial.boards.len()).zip(headings(trial)?);
    let wrong = numbered.filter(|(number, printed)| *printed != format!("Field #{number}:"));
    let wrong = wrong
        .take(2)
        .map(|(number, printed)| (number, shown(printed)))
        .collect_vec();
    (!wrong.is_empty()).then_some(Symptom::Headings(wrong))
}

/// One after the last field has a note of its own.
fn empty_lines(trial: &Trial) -> Option<Symptom> {
    let lines = trial.output.as_ref()?.lines().collect_vec();
    let empty_before = |end: usize| {
        (0..end)
            .rev()
            .take_while(|&at| lines[at].is_empty())
            .count()
    };
    let headings = lines.iter().positions(|line| has_word(line));
    let gaps = headings.skip(1).map(empty_before).collect_vec();
    match gaps.iter().all_equal_value() {
        Ok(1) => Some(empty_before(lines.len()))
            .filter(|&count| count > 1)
            .map(Symptom::LastGap),
        Ok(&count) => Some(Symptom::Gaps(count)),
        Err(_) => {
            let (index, &lines) = gaps.iter().find_position(|&&count| count != 1)?;
            let field = index + 1;
            Some(Symptom::GapAfter { field, lines })
        }
    }
}
