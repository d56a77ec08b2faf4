//! Shows that a wrong answer comes of integers that are too narrow.

use super::Inquiry;
use crate::diagnosis::trial::MendTrial;
use crate::diagnosis::{Certainty, Examiner, Explanation, Fault, JudgedCase};
use crate::languages::mistake::Mistake;
use crate::languages::{Damage, Topic};
use anyhow::Result;
use itertools::Itertools;
use std::ptr;

/// Each fault, with the failure that it was found on.
type Faults<'f> = Vec<(Fault, &'f JudgedCase)>;

fn is_narrow(fault: &Fault) -> bool {
    matches!(fault.damage, Some(Damage::Overflow { is_narrow, .. }) if is_narrow)
}

/// Tries wider integers. If they mend a failure, or the output shows too narrow an integer, the one overflow among
/// `faults` that they end becomes a cause. What else there is to say is given.
pub(super) fn behind<'f>(
    inquiry: &Inquiry,
    failures: &[&'f JudgedCase],
    faults: &mut Faults<'f>,
    rests_on_layout: bool,
) -> Result<Option<(Explanation, &'f JudgedCase)>> {
    let (examiner, source) = (inquiry.examiner, inquiry.examiner.solution.source);
    let wide = source.facts().and_then(|facts| facts.wide_integer);
    let (Some(language), Some(wide)) = (source.language(), wide) else {
        return Ok(None);
    };
    // Wider integers also move things in memory, so beside another fault they prove nothing by themselves.
    let is_plain = faults.is_empty() && !rests_on_layout && !inquiry.are_outputs_explained;
    let is_telling = |JudgedCase { case, outcome, .. }: &&JudgedCase| {
        has_large_number(&case.input)
            || has_large_number(&case.answer)
            || is_plain && outcome.has_wrong_output()
    };
    let tried = match faults.iter().find(|(fault, _)| is_narrow(fault)) {
        Some((_, failure)) => vec![*failure],
        None => failures.iter().copied().filter(is_telling).collect(),
    };
    let widened = crate::habits::widened(&source.text, language);
    let trial = match &widened {
        Some(text) => MendTrial::of(examiner.solution, text, &tried)?,
        None => MendTrial::default(),
    };
    let wrapped = tried.iter().copied().find(|failure| has_wrapped(failure));
    let Some(witness) = trial.mended.first().copied().or(wrapped) else {
        note_no_help(&trial, faults);
        return Ok(None);
    };
    let is_suspect = |(fault, on): &(Fault, &JudgedCase)| is_narrow(fault) && ptr::eq(*on, witness);
    let mut evidence = None;
    if let Some(text) = &widened {
        if faults.iter().filter(|fault| is_suspect(fault)).count() > 1 {
            // What overflows even so, such as a hash, is not what wider integers mend.
            let lasting = examiner.overflows_of(text, &witness.case, &witness.outcome)?;
            faults.retain(|found| !(is_suspect(found) && lasting.contains(&found.0.line)));
        }
        if !trial.mended.is_empty()
            && let Some(score) = inquiry.score_of(text)?
        {
            evidence = Some(both!(
                "every `int` was made `{wide}`; {score}",
                "试过把 `int` 全部换成 `{wide}`，{score}"
            ));
        }
    }
    let suspects = faults.iter().positions(is_suspect).collect_vec();
    let cause = match (&suspects[..], narrowing(examiner)?) {
        (&[only], narrowing) => {
            let only = &mut faults[only].0.explanation;
            (only.certainty, only.evidence) = (Certainty::Cause, evidence);
            return Ok(narrowing.map(|told| (told, witness)));
        }
        ([], Some(narrowing)) if !trial.mended.is_empty() => narrowing.taken_for(Certainty::Cause),
        _ => Explanation::cause(
            Mistake::Overflow,
            both!(
                "a number is too large for an integer of 32 bits; use `{wide}`, where it is read and printed too",
                "数太大了，32 位的整数存不下（最大约 21 亿）。改用 `{wide}`，读入和输出的地方也要一起改。"
            ),
        ),
    };
    Ok(Some((cause.shown_by(evidence), witness)))
}

/// Adds to each overflow what wider integers did, where they mended nothing.
fn note_no_help(trial: &MendTrial, faults: &mut Faults) {
    for (fault, failure) in faults.iter_mut().filter(|(fault, _)| is_narrow(fault)) {
        let is_it = |other: &&JudgedCase| ptr::eq(*other, *failure);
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
}

/// The compiler's warnings of a wide integer that is cut down, as one.
fn narrowing(examiner: &Examiner) -> Result<Option<Explanation>> {
    let warnings = examiner.warnings()?.iter();
    let mut all = warnings.filter(|own| own.topic == Topic::Narrowing);
    let first = all.next().map(|first| first.explanation.clone());
    let others = all.filter_map(|other| other.explanation.line());
    Ok(first.map(|first| first.also_at(others.collect())))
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
        let start = same - line[..same].rsplit(u8::is_ascii_whitespace).next()?.len();
        number(line[start..].split(u8::is_ascii_whitespace).next()?)
    };
    match [&difference.expected, &difference.actual].map(word_there) {
        // A small number, such as 0 or -1, is printed for many other reasons.
        [Some(right), Some(printed)] => {
            printed != right && printed.abs() > 1000 && printed == i64::from(right as i32)
        }
        _ => false,
    }
}
