//! Shows that a wrong answer comes of integers that are too narrow.

use super::{Certainty, Explanation, Fault, JudgedCase, habits};
use crate::languages::Damage;
use crate::mistake::Mistake;
use crate::run::solution::Solution;
use anyhow::Result;

/// Raises an overflow among `faults` to a cause, or else gives a cause without a line, if the
/// output shows it or the source passes with wider integers.
pub fn behind<'f>(
    solution: &Solution,
    failures: &[&'f JudgedCase],
    faults: &mut [Fault],
) -> Result<Option<(Explanation, &'f JudgedCase)>> {
    let (source, Some(language)) = (solution.source, solution.source.language()) else {
        return Ok(None);
    };
    let Some(wide) = language.facts().wide_integer else {
        return Ok(None);
    };
    let is_overflow = |fault: &&mut Fault| {
        matches!(
            fault.damage,
            Some(Damage::Overflow {
                is_narrow: true,
                ..
            })
        )
    };
    let overflow = faults.iter_mut().find(is_overflow);
    // Wider integers also move things in memory, so passing with them proves nothing by itself.
    let has_large = |failure: &&JudgedCase| {
        has_large_number(&failure.case.input) || has_large_number(&failure.case.answer)
    };
    let is_suspect = overflow.is_some() || failures.iter().any(has_large);
    let mut witness = failures
        .iter()
        .copied()
        .find(|failure| has_wrapped(failure));
    if witness.is_none()
        && is_suspect
        && let Some(text) = crate::habits::widened(&source.text, language)
    {
        witness = habits::mended_by(solution, &text, failures)?
            .first()
            .copied();
    }
    let text = say!(
        "a number is too large for an integer of 32 bits; use `{wide}`, where it is read and printed too",
        "数太大了，32 位的整数存不下（最大约 21 亿）。改用 `{wide}`，读入和输出的地方也要一起改。"
    );
    if let (Some(fault), Some(_)) = (overflow, witness) {
        fault.explanation.certainty = Certainty::Cause;
        return Ok(None);
    }
    Ok(witness.map(|failure| (Explanation::cause(Mistake::Overflow, text), failure)))
}

fn number(word: &[u8]) -> Option<i64> {
    str::from_utf8(word).ok()?.parse().ok()
}

fn has_large_number(text: &[u8]) -> bool {
    const LOOKED_AT: usize = 1 << 20;
    let words = text[..text.len().min(LOOKED_AT)].split(u8::is_ascii_whitespace);
    words
        .filter_map(number)
        .any(|number| i32::try_from(number).is_err())
}

/// Whether the first wrong number is just what is left of the right one in 32 bits.
fn has_wrapped(failure: &JudgedCase) -> bool {
    let Some(difference) = &failure.outcome.difference else {
        return false;
    };
    let same = difference.column() - 1;
    let word_there = |line: &Option<Vec<u8>>| {
        let line = line.as_deref()?;
        let start = line[..same]
            .iter()
            .rposition(u8::is_ascii_whitespace)
            .map_or(0, |blank| blank + 1);
        number(line[start..].split(u8::is_ascii_whitespace).next()?)
    };
    match (
        word_there(&difference.expected),
        word_there(&difference.actual),
    ) {
        // Much else prints 0 for a power of two.
        (Some(right), Some(printed)) => {
            ![0, right].contains(&printed) && printed == i64::from(right as i32)
        }
        _ => false,
    }
}
