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
    matches!(line, [.., b' ' | b'\t'] | [.., b' ' | b'\t', b'\r'])
}

fn lines(case: &Case) -> impl Iterator<Item = &[u8]> {
    case.input.split(|&byte| byte == b'\n')
}

/// With the blanks taken from the lines before `end`.
fn does_better(solution: &Solution, failure: &JudgedCase, end: usize) -> Result<bool> {
    let JudgedCase { case, outcome, .. } = failure;
    let mut lines = lines(case).collect_vec();
    for line in lines.iter_mut().take(end).filter(|line| has_blanks(line)) {
        *line = line.trim_ascii_end();
    }
    let after = solution.judge(&case.with_input(lines.join(&b'\n')))?;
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
        let was_stopped = failure.was_stopped();
        let largest = if was_stopped {
            LARGEST_STOPPED
        } else {
            LARGEST
        };
        failure.case.input.len() <= largest && lines(&failure.case).any(has_blanks)
    });
    for &failure in suspects.take(TRIED) {
        if does_better(solution, failure, usize::MAX)? {
            mended.push(failure);
        } else if failure.was_stopped() {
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
    let mut trouble = both!(
        "it cannot skip the blanks at the ends of the input's lines",
        "输入的行末带有空格，程序没能跳过它们"
    );
    let numbered = (1..).zip(lines(&first.case));
    for (number, line) in numbered.filter(|(_, line)| has_blanks(line)).take(2) {
        if does_better(solution, first, number)? {
            let line = text::cut(text::decode(line).trim(), 24);
            trouble = both!(
                "it cannot skip the blank after `{line}`, in line {number} of the input",
                "输入第 {number} 行的 `{line}` 后面还有空格，程序没能跳过它"
            );
            break;
        }
    }
    let advice = solution.source.facts().map(|facts| facts.sound_reading);
    Ok(with_sound_reading(trouble, advice))
}
