//! Shows that a wrong answer comes of integers that are too narrow.

use super::Inquiry;
use crate::diagnosis::finding::{Finding, Weight, names_of};
use crate::diagnosis::trial::MendTrial;
use crate::diagnosis::{Certainty, Explanation, Fault, JudgedCase};
use crate::languages::mistake::Mistake;
use crate::languages::{Damage, Topic};
use anyhow::Result;
use itertools::{Itertools, chain};
use std::ptr;

/// Each fault, with the failure that it was found on.
type Faults<'f> = Vec<(Fault, &'f JudgedCase)>;

fn is_narrow(fault: &Fault) -> bool {
    matches!(fault.damage, Some(Damage::Overflow { is_narrow, .. }) if is_narrow)
}

/// Tries wider integers on every wrong output. If they mend one, or it shows too narrow an integer, the overflows
/// that they end leave `faults`, and are one cause with the lines where a wide integer is cut down.
pub(super) fn behind<'f>(
    inquiry: &Inquiry<'f, '_>,
    faults: &mut Faults<'f>,
    rests_on_layout: bool,
) -> Result<Option<Finding>> {
    let solution = inquiry.solution();
    let source = solution.source;
    let wide = source.facts().and_then(|facts| facts.wide_integer);
    let (Some(language), Some(wide)) = (source.language(), wide) else {
        return Ok(None);
    };
    let overflowed = faults
        .iter()
        .filter(|(fault, _)| is_narrow(fault))
        .map(|&(_, failure)| failure);
    // Wider integers also move things in memory, so beside another fault they prove nothing by themselves.
    let is_plain = !rests_on_layout && faults.iter().all(|(fault, _)| is_narrow(fault));
    let is_telling = |JudgedCase { case, outcome, .. }: &&JudgedCase| {
        has_large_number(&case.input)
            || has_large_number(&case.answer)
            || is_plain && outcome.has_wrong_output()
    };
    // The largest are the likeliest to overflow.
    let others = inquiry.ended().into_iter().filter(is_telling).collect_vec();
    let others = others.iter().interleave(others.iter().rev()).copied();
    let tried = chain(overflowed, others)
        .unique_by(|&failure| ptr::from_ref(failure))
        .collect_vec();
    let widened = crate::habits::widened(&source.text, language);
    let trial = match &widened {
        Some(text) => MendTrial::of(solution, text, &tried)?,
        None => MendTrial::default(),
    };
    let wrapped = tried
        .iter()
        .copied()
        .filter(|failure| has_wrapped(failure))
        .collect_vec();
    let Some(&witness) = trial.mended.first().or(wrapped.first()) else {
        note_no_help(&trial, faults);
        return Ok(None);
    };

    let mut suspects = overflows_on(inquiry, witness, faults)?;
    if let Some(text) = widened.as_ref().filter(|_| !suspects.is_empty()) {
        // What overflows even so, such as a hash, is not what wider integers mend.
        let lasting = inquiry
            .examiner
            .overflows_of(text, &witness.case, &witness.outcome)?;
        suspects.retain(|suspect| !lasting.contains(&suspect.line()));
    }
    faults.retain(|(fault, _)| !is_narrow(fault));
    suspects.extend(narrowings(inquiry)?);
    let cause = match &suspects[..] {
        [first, ..] if suspects.iter().map(|suspect| &suspect.text).all_equal() => {
            first.clone().taken_for(Certainty::Cause)
        }
        _ => Explanation::cause(
            Mistake::Overflow,
            both!(
                "a number is too large for an integer of 32 bits; use `{wide}`, where it is read and printed too",
                "数太大了，32 位的整数存不下（最大约 21 亿）。改用 `{wide}`，读入和输出的地方也要一起改。"
            ),
        ),
    };
    let cause = cause.on_lines(source, suspects.iter().filter_map(Explanation::line));
    let finding = match widened.filter(|_| !trial.mended.is_empty()) {
        Some(text) => {
            let change = both!(
                "every `int` was made `{wide}`",
                "试过把 `int` 全部换成 `{wide}`"
            );
            inquiry.followed_as(&text, cause.shown_by(change), &trial.mended)?
        }
        None => Finding::new(cause, Weight::Explains, names_of(&wrapped)),
    };
    Ok(Some(finding.seen_on(witness)))
}

/// A checked run is made of this failure, unless `faults` has its faults.
fn overflows_on(
    inquiry: &Inquiry,
    failure: &JudgedCase,
    faults: &Faults,
) -> Result<Vec<Explanation>> {
    let known = faults.iter().filter(|(_, other)| ptr::eq(*other, failure));
    let mut found = known.map(|(fault, _)| fault.clone()).collect_vec();
    if found.is_empty() {
        found = inquiry
            .budget()
            .forgive(inquiry.examiner.faults_behind(failure))?;
    }
    Ok(found
        .into_iter()
        .filter(is_narrow)
        .map(|fault| fault.explanation)
        .collect())
}

/// Adds to each overflow what wider integers did, where they mended nothing.
fn note_no_help(trial: &MendTrial, faults: &mut Faults) {
    for (fault, failure) in faults.iter_mut().filter(|(fault, _)| is_narrow(fault)) {
        let is_this_failure = |other: &&JudgedCase| ptr::eq(*other, *failure);
        if trial.unchanged.iter().any(is_this_failure) {
            fault.explanation.certainty = Certainty::Note;
            fault.explanation.evidence = Some(both!(
                "wider integers change nothing in the output that was tried",
                "试过改用更大的整数类型，那个测试点的输出没有变化"
            ));
        } else if trial.changed.iter().any(is_this_failure) {
            fault.explanation.evidence = Some(both!(
                "wider integers alone are not enough",
                "试过了，只改用更大的整数类型还不够"
            ));
        }
    }
}

/// The compiler's warnings of a wide integer that is cut down.
fn narrowings(inquiry: &Inquiry) -> Result<Vec<Explanation>> {
    let warnings = (inquiry.history.warnings)()?.into_iter();
    let narrowings = warnings.filter(|warning| warning.topic == Topic::Narrowing);
    Ok(narrowings.map(|warning| warning.explanation).collect())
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
