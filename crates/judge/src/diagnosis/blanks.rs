//! Shows that a solution trips over blanks at the end of a line of its input.

use super::{Explanation, JudgedCase};
use crate::base::bilingual::Bilingual;
use crate::base::text;
use crate::base::words::Phrase;
use crate::data::Case;
use crate::languages::mistake::Mistake;
use crate::run::solution::Solution;
use anyhow::Result;
use itertools::Itertools;
use std::fmt::Display;

/// So many cases with such blanks are tried without them, if they have at most so many bytes.
const TRIED: usize = 6;
const LARGEST: usize = 1 << 20;
/// A larger case that had to be stopped is most likely just slow, and would use up the time.
const LARGEST_STOPPED: usize = 1 << 14;

fn has_blanks(line: &[u8]) -> bool {
    line.strip_suffix(b"\r")
        .unwrap_or(line)
        .last()
        .is_some_and(|last| b" \t".contains(last))
}

fn lines(case: &Case) -> impl Iterator<Item = &[u8]> {
    case.input.split(|&byte| byte == b'\n')
}

/// With the blanks taken from the lines before `end`.
fn does_better(
    solution: &Solution,
    JudgedCase { case, outcome, .. }: &JudgedCase,
    end: usize,
) -> Result<bool> {
    let trimmed = lines(case).enumerate().map(|(index, line)| {
        if index < end && has_blanks(line) {
            line.trim_ascii_end()
        } else {
            line
        }
    });
    let input = trimmed.collect_vec().join(&b'\n');
    let after = solution.judge(&Case {
        input,
        ..case.clone()
    })?;
    Ok(after.is_right_in_substance()
        || after.ended_normally && !outcome.ended_normally && !after.output.is_empty())
}

/// The cause, and the failures that pass without their blanks, or at least get to their end.
pub fn cause<'a>(
    solution: &Solution,
    failures: &[&'a JudgedCase],
) -> Result<Option<(Explanation, Vec<&'a JudgedCase>)>> {
    let mut mended = Vec::new();
    let suspects = failures.iter().filter(|failure| {
        let largest = if failure.outcome.was_stopped() {
            LARGEST_STOPPED
        } else {
            LARGEST
        };
        failure.case.input.len() <= largest && lines(&failure.case).any(has_blanks)
    });
    for &failure in suspects.take(TRIED) {
        if does_better(solution, failure, usize::MAX)? {
            mended.push(failure);
        } else if failure.outcome.was_stopped() {
            break;
        }
    }
    let Some(&first) = mended.first() else {
        return Ok(None);
    };
    // The control: it may do better now and then as it is.
    if does_better(solution, first, 0)? {
        return Ok(None);
    }
    let cause = Explanation::cause(Mistake::Reading, describe(solution, first)?);
    Ok(Some((cause, mended)))
}

/// A clause on a misreading, and then the language's way to read without it.
pub fn with_sound_reading(trouble: impl Display, advice: Option<Phrase>) -> Bilingual {
    match advice {
        Some(advice) => both!("{trouble}; {advice}", "{trouble}。{advice}。"),
        None => both!("{trouble}", "{trouble}。"),
    }
}

/// Names the line, if the first or the second that has blanks is the one.
fn describe(solution: &Solution, first: &JudgedCase) -> Result<Bilingual> {
    let padded = lines(&first.case)
        .enumerate()
        .filter(|(_, line)| has_blanks(line))
        .collect_vec();
    let mut culprit = None;
    for &(index, line) in padded.iter().take(2) {
        if does_better(solution, first, index + 1)? {
            culprit = Some((index + 1, text::cut(text::decode(line).trim(), 24)));
            break;
        }
    }
    let trouble = match culprit {
        Some((number, line)) => both!(
            "it cannot skip the blank after `{line}`, in line {number} of the input",
            "输入第 {number} 行的 `{line}` 后面还有空格，程序没能跳过它"
        ),
        None => both!(
            "it cannot skip the blanks at the ends of the input's lines",
            "输入的行末带有空格，程序没能跳过它们"
        ),
    };
    let language = solution.source.language();
    Ok(with_sound_reading(
        trouble,
        language.map(|language| language.facts().sound_reading),
    ))
}
