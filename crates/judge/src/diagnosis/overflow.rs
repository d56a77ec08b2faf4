//! Shows that a wrong answer comes of integers that are too narrow.

use super::{Certainty, Examiner, Explanation, Fault, JudgedCase, habits};
use crate::languages::Damage;
use crate::languages::mistake::Mistake;
use anyhow::Result;
use itertools::Itertools;

/// Whether the output shows too narrow an integer, or the source passes with wider ones. Then the one
/// overflow among `faults` that wider integers end becomes a cause. If there is no such one, it gives a
/// cause without a line.
pub fn behind<'f>(
    examiner: &Examiner,
    failures: &[&'f JudgedCase],
    faults: &mut Vec<(Fault, &'f JudgedCase)>,
) -> Result<Option<(Explanation, &'f JudgedCase)>> {
    let (solution, language) = (examiner.solution, examiner.solution.source.language());
    let Some((language, wide)) =
        language.and_then(|language| Some((language, language.facts().wide_integer?)))
    else {
        return Ok(None);
    };
    let is_narrow = |fault: &Fault| {
        matches!(
            fault.damage,
            Some(Damage::Overflow {
                is_narrow: true,
                ..
            })
        )
    };
    // Wider integers also move things in memory, so passing with them proves nothing by itself.
    let has_large = |failure: &&JudgedCase| {
        has_large_number(&failure.case.input) || has_large_number(&failure.case.answer)
    };
    let widened = crate::habits::widened(&solution.source.text, language);
    let tried = match faults.iter().find(|(fault, _)| is_narrow(fault)) {
        Some((_, failure)) => vec![*failure],
        None => failures.iter().copied().filter(has_large).collect(),
    };
    let mut witness = tried.iter().copied().find(|failure| has_wrapped(failure));
    if let (None, Some(text)) = (witness, &widened) {
        witness = habits::mended_by(solution, text, &tried)?.first().copied();
    }
    let Some(witness) = witness else {
        return Ok(None);
    };
    let is_suspect = |(fault, failure): &(Fault, &JudgedCase)| {
        is_narrow(fault) && std::ptr::eq(*failure, witness)
    };
    if let Some(text) =
        widened.filter(|_| faults.iter().filter(|fault| is_suspect(fault)).count() > 1)
    {
        // What overflows even so, such as a hash, is not what wider integers mend.
        let lasting = examiner.overflows_of(&text, &witness.case, &witness.outcome)?;
        faults.retain(|found| !(is_suspect(found) && lasting.contains(&found.0.line)));
    }
    if let Ok((only, _)) = faults
        .iter_mut()
        .filter(|fault| is_suspect(fault))
        .exactly_one()
    {
        only.explanation.certainty = Certainty::Cause;
        return Ok(None);
    }
    let text = say!(
        "a number is too large for an integer of 32 bits; use `{wide}`, where it is read and printed too",
        "数太大了，32 位的整数存不下（最大约 21 亿）。改用 `{wide}`，读入和输出的地方也要一起改。"
    );
    Ok(Some((Explanation::cause(Mistake::Overflow, text), witness)))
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
        // A small number, such as 0 or -1, is printed for many other reasons.
        (Some(right), Some(printed)) => {
            printed != right && printed.abs() > 1000 && printed == i64::from(right as i32)
        }
        _ => false,
    }
}
