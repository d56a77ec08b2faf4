//! One mark, in a line.

use super::assessment::{cautions, tally};
use super::columns::padded;
use crate::base::bilingual::texts;
use crate::base::text::escaped;
use crate::base::words::{a_few_of, in_turn, plural};
use crate::marking::assessment::Assessment;
use crate::marking::results::{Correction, Mark, Slip, Work};
use anstream::adapter::strip_str;
use itertools::{Itertools, chain};

/// The file that was marked, if the pupil has others.
pub fn chosen_file(mark: &Mark) -> Option<&str> {
    mark.file.as_deref().filter(|_| mark.has_other_sources)
}

/// A row of a table whose first column is so wide.
pub fn row(name: &str, mark: &Mark, width: usize) -> String {
    let name = padded(name, width);
    let score = mark
        .awarded_points()
        .map_or("-".to_owned(), |points| points.to_string());
    let file = chosen_file(mark).map(|file| say!("marked {file}", "评的是 {file}"));
    let brief = in_turn(chain([brief(mark)], file));
    escaped(&format!("{name}  {score:>4}  {brief}")) + "\n"
}

/// The verdicts and what the teacher should know about them, or why there are none.
pub fn brief(mark: &Mark) -> String {
    in_turn(chain(correction(mark), [work(mark)]))
}

pub fn correction(mark: &Mark) -> Option<String> {
    let Correction { points, reason } = mark.correction.as_ref()?;
    let judged = mark
        .judged_points()
        .map_or("?".into(), |judged| judged.to_string());
    let reason = match reason.as_str() {
        "" => String::new(),
        _ => say!(" ({reason})", "（{reason}）"),
    };
    Some(say!(
        "corrected from {judged} to {points}{reason}",
        "已从 {judged} 分更正为 {points} 分{reason}"
    ))
}

fn work(mark: &Mark) -> String {
    match &mark.work {
        Work::Judged(result) => in_turn(chain!(
            [verdicts(result)],
            cautions(result),
            mark.remarks.clone()
        )),
        Work::NotHandedIn(found) if found.is_empty() => say!("not handed in", "没有交"),
        Work::NotHandedIn(found) => {
            let found = a_few_of(found);
            say!("not handed in; found {found}", "没有交；只找到 {found}")
        }
        Work::NotMarked(reason) => {
            let reason = reason.lines().map(str::trim).join(" ");
            say!("not marked: {reason}", "未评分：{reason}")
        }
        Work::Pending => say!("not marked yet", "还没有评"),
    }
}

/// Such as "0; 85 with the freopen restored".
pub fn cost_of_slip(mark: &Mark) -> Option<String> {
    let actual = mark.judged_points()?;
    let Slip { points, mends } = mark.slip.as_ref()?;
    let mends = texts(mends).join(&say!(", and ", "，再"));
    Some(say!(
        "{actual}; {points} {mends}",
        "{actual} 分；如果{mends}，能得 {points} 分"
    ))
}

fn verdicts(result: &Assessment) -> String {
    let mut parts = vec![strip_str(&tally(result)).to_string()];
    parts.extend(texts(&result.unchecked));
    if let Some(case) = result.cases.iter().find(|case| case.near_miss.is_some())
        && let Some(near_miss) = &case.near_miss
    {
        let count = result.near_misses().count();
        let verdict = case.verdict.code();
        let flaw = &near_miss.flaw;
        parts.push(say!(
            "{count} {verdict} for {flaw} alone",
            "{count} 个 {verdict} 只是因为{flaw}"
        ));
    }
    if let count @ 1.. = result.faults().count() {
        let s = plural(count);
        parts.push(say!(
            "--thorough found {count} fault{s}",
            "--thorough 查出 {count} 处隐患"
        ));
    }
    let judge = result
        .was_judge_chosen
        .then(|| format!(" ({})", result.judge));
    in_turn(parts) + &judge.unwrap_or_default()
}
