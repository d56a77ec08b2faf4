//! The mistakes that show when the source is run with a few words changed.

use super::Inquiry;
use crate::base::bilingual::Bilingual;
use crate::base::words::all_of;
use crate::diagnosis::finding::Finding;
use crate::diagnosis::observation::TextSummary;
use crate::diagnosis::shrink::Repetition;
use crate::diagnosis::trial::MendTrial;
use crate::diagnosis::{Explanation, JudgedCase, habits};
use crate::habits::remainders::{self, Remainder};
use crate::habits::respelt;
use crate::languages::mistake::Mistake;
use anyhow::Result;
use itertools::{Itertools, chain};

/// Each line that may not need its mend takes a build to find that out.
const MOST_LINES_TRIED: usize = 6;

pub fn habits(inquiry: &Inquiry) -> Result<Vec<Finding>> {
    let solution = inquiry.solution();
    for repair in habits::repairs(solution) {
        let trial = MendTrial::of(solution, &repair.text, &inquiry.open)?;
        // A second mistake may keep it from passing even so.
        let counts_change = repair.is_always_due && inquiry.repetition == Repetition::Same;
        let helped = if trial.mended.is_empty() && counts_change {
            trial.changed
        } else {
            trial.mended
        };
        if let Some(first) = helped.first() {
            let finding = inquiry.followed_as(&repair.text, repair.cause, &helped)?;
            return Ok(vec![finding.seen_on(first)]);
        }
    }
    Ok(Vec::new())
}

/// A word that it prints, and that the answers have only in another letter case.
pub fn capitals(inquiry: &Inquiry) -> Result<Vec<Finding>> {
    fn words<'a>(texts: impl Iterator<Item = &'a TextSummary>) -> Vec<&'a str> {
        let words = texts
            .flat_map(|text| &text.reading)
            .flat_map(|reading| &reading.words);
        words.map(String::as_str).unique().collect()
    }
    let solution = inquiry.solution();
    let source = solution.source;
    let seen = &inquiry.runs.observations;
    let due = words(seen.iter().map(|run| &run.answer));
    let printed = words(
        seen.iter()
            .filter(|run| !run.is_right)
            .map(|run| &run.output),
    );
    let spelling = |wrong| {
        let alike = due.iter().filter(|word| word.eq_ignore_ascii_case(wrong));
        let right = *alike.exactly_one().ok()?;
        (right != wrong).then_some([wrong, right])
    };
    let spellings = printed.into_iter().filter_map(spelling).collect_vec();
    let mend = source
        .language()
        .and_then(|language| respelt(&source.text, language, &spellings));
    let Some((text, lines)) = mend else {
        return Ok(Vec::new());
    };
    let trial = MendTrial::of(solution, &text, &inquiry.wrong_outputs())?;
    let Some(first) = trial.mended.first() else {
        return Ok(Vec::new());
    };
    let advice = Bilingual::of(|| {
        let [wrong, right] =
            [0, 1].map(|side| all_of(spellings.iter().map(|pair| format!("`{}`", pair[side]))));
        say!(
            "it prints {wrong} where the answer has {right}; capital and small letters count",
            "程序输出的是 {wrong}，正确答案里是 {right}。字母的大小写必须一样。"
        )
    });
    let cause = Explanation::cause(Mistake::Layout, advice).on_lines(source, lines);
    // The capitals need no example, so one that is otherwise wrong is shown.
    let shown = chain(&trial.changed, &trial.unchanged)
        .next()
        .unwrap_or(first);
    Ok(vec![
        inquiry
            .followed_as(&text, cause, &trial.mended)?
            .seen_on(shown),
    ])
}

pub fn remainders(inquiry: &Inquiry) -> Result<Vec<Finding>> {
    let source = inquiry.solution().source;
    let Some(language) = source
        .language()
        .filter(|_| inquiry.examiner.knowledge.is_none())
    else {
        return Ok(Vec::new());
    };
    let negative = |modulus: &str| {
        both!(
            "the remainder of a negative number is negative; write `(x % {modulus} + {modulus}) % {modulus}`",
            "负数取模的结果还是负数。要写成 `(x % {modulus} + {modulus}) % {modulus}`。"
        )
    };
    let divided = |modulus: &str| {
        both!(
            "it divides a value that was already taken modulo `{modulus}`; multiply by the divisor's modular inverse",
            "这个数已经对 `{modulus}` 取过模，不能再直接做除法。改成乘以除数的逆元。"
        )
    };
    let finding = match of_remainders(
        inquiry,
        &remainders::after_subtraction(&source.text, language),
        negative,
    )? {
        None => of_remainders(
            inquiry,
            &remainders::divided(&source.text, language),
            divided,
        )?,
        finding => finding,
    };
    Ok(finding.into_iter().collect())
}

/// Mends them all, and if that helps, leaves out each line that it does not need.
fn of_remainders(
    inquiry: &Inquiry,
    all: &[Remainder],
    advice: fn(&str) -> Bilingual,
) -> Result<Option<Finding>> {
    let solution = inquiry.solution();
    let source = solution.source;
    let tried = inquiry.ended();
    let helped_by = |suspects: &[&Remainder]| -> Result<Vec<&JudgedCase>> {
        match remainders::mended(&source.text, suspects) {
            Some(text) => Ok(MendTrial::of(solution, &text, &tried)?.mended),
            None => Ok(Vec::new()),
        }
    };
    let mut suspects = all.iter().collect_vec();
    let helped = helped_by(&suspects)?;
    if helped.is_empty() {
        return Ok(None);
    }
    for line in all
        .iter()
        .map(|remainder| remainder.line)
        .dedup()
        .take(MOST_LINES_TRIED)
    {
        let others = suspects
            .iter()
            .copied()
            .filter(|remainder| remainder.line != line)
            .collect_vec();
        if helped_by(&others)?.len() >= helped.len() {
            suspects = others;
        }
    }
    let text = remainders::mended(&source.text, &suspects).expect("they have helped");
    let cause = Explanation::cause(Mistake::Remainder, advice(&suspects[0].modulus));
    let cause = cause.on_lines(source, suspects.iter().map(|remainder| remainder.line));
    Ok(Some(
        inquiry
            .followed_as(&text, cause, &helped)?
            .seen_on(helped[0]),
    ))
}
