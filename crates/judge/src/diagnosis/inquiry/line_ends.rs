//! Shows that a solution trips over CRs, or over blanks, at the ends of its input's lines.

use super::Inquiry;
use super::mends::{Cleaning, Mend};
use crate::base::bilingual::Bilingual;
use crate::base::text;
use crate::base::words::Phrase;
use crate::data::Case;
use crate::diagnosis::finding::Finding;
use crate::diagnosis::{Explanation, JudgedCase};
use crate::habits;
use crate::languages::mistake::Mistake;
use crate::run::solution::Solution;
use anyhow::Result;
use itertools::Itertools;
use std::fmt::Display;

/// So many cases that have them are tried without them, if they have at most so many bytes.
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

/// Of the lines before `end`.
fn without_blanks_before(case: &Case, end: usize) -> Case {
    let mut lines = lines(case).collect_vec();
    for line in lines.iter_mut().take(end).filter(|line| has_blanks(line)) {
        *line = line.trim_ascii_end();
    }
    case.with_input(lines.join(&b'\n'))
}

fn without_blanks(case: &Case) -> Case {
    without_blanks_before(case, usize::MAX)
}

fn without_returns(case: &Case) -> Case {
    let bytes = case.input.iter().copied();
    case.with_input(bytes.filter(|&byte| byte != b'\r').collect())
}

/// Whether it passes in this other form, or at least gets to its end.
fn does_better(solution: &Solution, failure: &JudgedCase, cleaned: &Case) -> Result<bool> {
    let after = solution.judge(cleaned)?;
    Ok(after.is_right_in_substance()
        || after.ended_normally && !failure.outcome.ended_normally && !after.output.is_empty())
}

fn helped_by<'a>(inquiry: &Inquiry<'a, '_>, clean: Cleaning) -> Result<Vec<&'a JudgedCase>> {
    let solution = inquiry.solution();
    let is_suspect = |failure: &&&JudgedCase| {
        let largest = if failure.was_stopped() {
            LARGEST_STOPPED
        } else {
            LARGEST
        };
        let input = &failure.case.input;
        input.len() <= largest && clean(&failure.case).input != *input
    };
    let mut helped = Vec::new();
    for &failure in inquiry.open.iter().filter(is_suspect).take(TRIED) {
        if does_better(solution, failure, &clean(&failure.case))? {
            helped.push(failure);
        } else if failure.was_stopped() {
            break;
        }
    }
    // The control: it may do better now and then as it is.
    if let Some(first) = helped.first()
        && does_better(solution, first, &first.case)?
    {
        helped.clear();
    }
    Ok(helped)
}

pub fn unskipped(inquiry: &Inquiry) -> Result<Vec<Finding>> {
    let solution = inquiry.solution();
    if !solution.judge.hides_returns {
        let helped = helped_by(inquiry, without_returns)?;
        if !helped.is_empty() {
            let trouble = both!(
                "the input's lines end in CRLF, as on Windows, and it takes the CR for data",
                "输入用的是 Windows 的换行符（CRLF），程序把多出来的回车符当成了数据"
            );
            let change = both!(
                "the CRs were taken out of the input",
                "试过去掉输入里的回车符"
            );
            return finding(inquiry, [trouble, change], without_returns, &helped);
        }
    }
    let helped = helped_by(inquiry, without_blanks)?;
    let Some(first) = helped.first() else {
        return Ok(Vec::new());
    };
    let change = both!(
        "those blanks were taken out of the input",
        "试过去掉输入里的这些空格"
    );
    finding(
        inquiry,
        [describe_blanks(solution, first)?, change],
        without_blanks,
        &helped,
    )
}

fn finding(
    inquiry: &Inquiry,
    [trouble, change]: [Bilingual; 2],
    clean: Cleaning,
    helped: &[&JudgedCase],
) -> Result<Vec<Finding>> {
    let solution = inquiry.solution();
    let source = solution.source;
    let text = with_sound_reading(trouble, source.facts().map(|facts| facts.sound_reading));
    let lines = source
        .language()
        .map(|language| habits::raw_reads(&source.text, language));
    let cause =
        Explanation::cause(Mistake::Reading, text).on_lines(source, lines.unwrap_or_default());
    let finding = inquiry.followed(Mend {
        cause: cause.shown_by(change),
        solution,
        cleaning: Some(clean),
        helped,
    })?;
    Ok(vec![finding.seen_on(helped[0])])
}

/// A clause on a misreading, and then the language's way to read without it.
pub fn with_sound_reading(trouble: impl Display, advice: Option<Phrase>) -> Bilingual {
    match advice {
        Some(advice) => both!("{trouble}; {advice}", "{trouble}。{advice}。"),
        None => both!("{trouble}", "{trouble}。"),
    }
}

/// Names the line, if the first or the second that has blanks is the one.
fn describe_blanks(solution: &Solution, first: &JudgedCase) -> Result<Bilingual> {
    let mut trouble = both!(
        "it cannot skip the blanks at the ends of the input's lines",
        "输入的行末带有空格，程序没能跳过它们"
    );
    let numbered = (1..).zip(lines(&first.case));
    for (number, line) in numbered.filter(|(_, line)| has_blanks(line)).take(2) {
        if does_better(solution, first, &without_blanks_before(&first.case, number))? {
            let line = text::cut(text::decode(line).trim(), 24);
            trouble = both!(
                "it cannot skip the blank after `{line}`, in line {number} of the input",
                "输入第 {number} 行的 `{line}` 后面还有空格，程序没能跳过它"
            );
            break;
        }
    }
    Ok(trouble)
}
