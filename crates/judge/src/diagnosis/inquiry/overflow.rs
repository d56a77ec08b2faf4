//! Shows that a wrong answer comes of integers that are too narrow.

use super::Inquiry;
use crate::diagnosis::trial::Trial;
use crate::diagnosis::{Certainty, Explanation, Fault, JudgedCase};
use crate::languages::mistake::Mistake;
use crate::languages::{Damage, Topic};
use anyhow::Result;
use itertools::Itertools;

fn is_narrow(fault: &Fault) -> bool {
    matches!(
        fault.damage,
        Some(Damage::Overflow {
            is_narrow: true,
            ..
        })
    )
}

/// Tries wider integers. If they mend a failure, or the output shows too narrow an integer, the one overflow among
/// `faults` that they end becomes a cause. What else there is to say is given.
pub(super) fn behind<'f>(
    inquiry: &Inquiry,
    failures: &[&'f JudgedCase],
    faults: &mut Vec<(Fault, &'f JudgedCase)>,
    rests_on_layout: bool,
) -> Result<Option<(Explanation, &'f JudgedCase)>> {
    let (examiner, solution) = (inquiry.examiner, inquiry.examiner.solution);
    let Some((language, wide)) = solution
        .source
        .language()
        .and_then(|language| Some((language, language.facts().wide_integer?)))
    else {
        return Ok(None);
    };
    // Wider integers also move things in memory, so beside another fault they prove nothing by themselves.
    let is_telling = |failure: &&JudgedCase| {
        has_large_number(&failure.case.input)
            || has_large_number(&failure.case.answer)
            || failure.outcome.has_wrong_output()
                && faults.is_empty()
                && !rests_on_layout
                && !inquiry.are_outputs_explained
    };
    let tried = match faults.iter().find(|(fault, _)| is_narrow(fault)) {
        Some((_, failure)) => vec![*failure],
        None => failures.iter().copied().filter(is_telling).collect(),
    };
    let widened = crate::habits::widened(&solution.source.text, language);
    let trial = widened.as_ref().map_or(Ok(Trial::default()), |text| {
        Trial::of(solution, text, &tried)
    })?;
    let wrapped = tried.iter().copied().find(|failure| has_wrapped(failure));
    let Some(witness) = trial.mended.first().copied().or(wrapped) else {
        for (fault, failure) in faults.iter_mut().filter(|(fault, _)| is_narrow(fault)) {
            let is_it = |other: &&JudgedCase| std::ptr::eq(*other, *failure);
            if trial.unchanged.iter().any(is_it) {
                fault.explanation.certainty = Certainty::Note;
                fault.explanation.evidence = Some(both!(
                    "wider integers change nothing in the output that was tried",
                    "试过改用更大的整数类型，那个测试点的输出没有变化"
                ));
            } else if trial.changed.iter().any(is_it) {
                fault.explanation.evidence = Some(both!(
                    "wider integers alone are not enough",
                    "试过了，只改用更大的整数类型还不够"
                ));
            }
        }
        return Ok(None);
    };
    let is_suspect = |(fault, failure): &(Fault, &JudgedCase)| {
        is_narrow(fault) && std::ptr::eq(*failure, witness)
    };
    let mut evidence = None;
    if let Some(text) = &widened {
        if faults.iter().filter(|fault| is_suspect(fault)).count() > 1 {
            // What overflows even so, such as a hash, is not what wider integers mend.
            let lasting = examiner.overflows_of(text, &witness.case, &witness.outcome)?;
            faults.retain(|found| !(is_suspect(found) && lasting.contains(&found.0.line)));
        }
        if !trial.mended.is_empty() {
            evidence = inquiry.score_of(text)?.map(|score| {
                both!(
                    "every `int` was made `{wide}`; {score}",
                    "试过把 `int` 全部换成 `{wide}`，{score}"
                )
            });
        }
    }
    let mut narrowings = examiner
        .warnings()?
        .iter()
        .filter(|warning| warning.topic == Topic::Narrowing);
    let narrowing = narrowings.next().map(|first| Explanation {
        also: narrowings
            .filter_map(|other| other.explanation.line())
            .collect(),
        ..first.explanation.clone()
    });
    let suspects = faults
        .iter_mut()
        .filter(|fault| is_suspect(fault))
        .collect_vec();
    let told = match (<[_; 1]>::try_from(suspects), narrowing) {
        (Ok([(only, _)]), narrowing) => {
            (only.explanation.certainty, only.explanation.evidence) = (Certainty::Cause, evidence);
            narrowing
        }
        (Err(none), Some(narrowing)) if none.is_empty() && !trial.mended.is_empty() => {
            Some(Explanation {
                certainty: Certainty::Cause,
                evidence,
                ..narrowing
            })
        }
        _ => Some(Explanation {
            evidence,
            ..Explanation::cause(
                Mistake::Overflow,
                both!(
                    "a number is too large for an integer of 32 bits; use `{wide}`, where it is read and printed too",
                    "数太大了，32 位的整数存不下（最大约 21 亿）。改用 `{wide}`，读入和输出的地方也要一起改。"
                ),
            )
        }),
    };
    Ok(told.map(|told| (told, witness)))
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
