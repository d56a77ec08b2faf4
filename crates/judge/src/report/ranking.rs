//! A class's marks on all its problems, as a table.

use super::layout::{self, Align};
use super::{assessment, marks};
use crate::base::text::escaped;
use crate::base::words::{Phrase, a_few_of, in_turn, phrase};
use crate::marking::results::{Column, Mark, Pupil, Results, Work};
use itertools::{Itertools, chain};

/// The points, and any sign that the [`key`] explains.
pub fn cell(mark: &Mark) -> String {
    match (sign(mark).map(|(sign, _)| sign), mark.points()) {
        (sign @ (None | Some("*" | "!")), Some(points)) => {
            format!("{points}{}", sign.unwrap_or_default())
        }
        (sign, _) => sign.unwrap_or_default().to_owned(),
    }
}

/// With its meaning.
fn sign(mark: &Mark) -> Option<(&'static str, Phrase)> {
    Some(match mark.points() {
        None => ("?", phrase("not known", "未能评分")),
        _ if mark.correction.is_some() => ("*", phrase("corrected", "更正过的成绩")),
        _ if mark.is_absent() => ("-", phrase("not handed in", "没有交")),
        _ if mark.has_compile_error() => ("CE", phrase("does not compile", "编译错误")),
        _ if mark.shows_slip() => ("!", phrase("has a slip", "有小失误")),
        _ => return None,
    })
}

/// A sentence on the signs that occur, if any does.
pub fn key(results: &Results) -> String {
    let signs = results.marks().filter_map(sign);
    let signs = signs
        .sorted_by_key(|(sign, _)| *sign)
        .map(|(sign, meaning)| format!("{sign} {meaning}"));
    match in_turn(signs.dedup()) {
        none if none.is_empty() => none,
        signs => say!("Key: {signs}.", "说明：{signs}。"),
    }
}

/// With a `+` if a mark is not known.
pub fn total(pupil: &Pupil) -> String {
    let is_whole = pupil.marks.iter().all(|mark| mark.points().is_some());
    format!("{}{}", pupil.total(), if is_whole { "" } else { "+" })
}

pub fn table(results: &Results) -> String {
    let problems = results.problems.iter().map(|column| column.name.clone());
    let heading = chain!(
        [say!("rank", "名次"), say!("name", "姓名")],
        problems,
        [say!("total", "总分")]
    )
    .collect_vec();
    let row = |(rank, _, pupil): (usize, usize, &Pupil)| {
        chain!(
            [rank.to_string(), pupil.name.clone()],
            pupil.marks.iter().map(cell),
            [total(pupil)]
        )
        .collect_vec()
    };
    let rows = chain([heading], results.ranking().into_iter().map(row)).collect_vec();
    let key = key(results)
        .lines()
        .map(|line| format!("{line}\n"))
        .join("");
    key + &layout::table(&rows, |column| {
        if column == 1 {
            Align::Left
        } else {
            Align::Right
        }
    })
}

/// A line for each mark that has more to it than its number.
pub fn remarks(results: &Results) -> String {
    let remark = |mark: &Mark| match &mark.work {
        _ if mark.correction.is_some() => Some(marks::brief(mark)),
        Work::Judged(result)
            if mark.remarks.is_empty() && assessment::cautions(result).is_empty() =>
        {
            None
        }
        Work::NotHandedIn(found) if found.is_empty() => None,
        Work::NotMarked(_) => None,
        _ => Some(marks::brief(mark)),
    };
    // A missing compiler is the same reason for everybody.
    let unmarked = told(results, |mark| {
        matches!(mark.work, Work::NotMarked(_)).then(|| marks::brief(mark))
    });
    let by_reason = unmarked
        .into_group_map_by(|(.., reason)| reason.clone())
        .into_iter()
        .sorted();
    let line = |(reason, cells): (String, Vec<(&str, &str, String)>)| {
        let (pupils, problems) = (
            a_few_of(cells.iter().map(|cell| cell.0).unique()),
            a_few_of(cells.iter().map(|cell| cell.1).unique()),
        );
        about(&pupils, &problems, &reason)
    };
    lines(results, remark) + &by_reason.map(line).join("")
}

/// A line for each problem whose data or checker is at fault.
pub fn faults(results: &Results) -> String {
    let line = |column: &Column| {
        let (name, fault) = (&column.name, column.fault.as_ref()?);
        Some(say!(
            "{name} is not fully marked: {fault}",
            "{name} 没能评完：{fault}"
        ))
    };
    results.problems.iter().filter_map(line).join("\n")
}

pub fn slips(results: &Results) -> String {
    match lines(results, marks::cost_of_slip) {
        none if none.is_empty() => none,
        lines => say!(
            "\nwhat slips cost:\n{lines}",
            "\n因为小失误丢的分：\n{lines}"
        ),
    }
}

/// Each with its pupil and its problem. A problem that could not be marked at all is left out.
fn told(
    results: &Results,
    text: impl Fn(&Mark) -> Option<String>,
) -> impl Iterator<Item = (&str, &str, String)> {
    results
        .cells()
        .into_iter()
        .filter_map(move |(pupil, problem)| {
            let (pupil, column) = (&results.pupils[pupil], &results.problems[problem]);
            let mark = Some(&pupil.marks[problem]).filter(|mark| {
                column.fault.is_none() || mark.file.is_some() || mark.correction.is_some()
            })?;
            Some((pupil.name.as_str(), column.name.as_str(), text(mark)?))
        })
}

pub fn lines(results: &Results, text: impl Fn(&Mark) -> Option<String>) -> String {
    told(results, text)
        .map(|(pupil, problem, text)| about(pupil, problem, &text))
        .collect()
}

fn about(pupil: &str, problem: &str, text: &str) -> String {
    escaped(&say!(
        "{pupil}, {problem}: {text}",
        "{pupil} 的 {problem}：{text}"
    )) + "\n"
}

/// A line, if a mark that was known has changed.
pub fn movement(pupil: &str, problem: &str, old: &Mark, new: &Mark) -> Option<String> {
    let [from, to] = [old, new].map(|mark| match mark.points() {
        Some(points) if !mark.is_absent() => points.to_string(),
        _ => cell(mark),
    });
    (from != to && !matches!(old.work, Work::Pending))
        .then(|| about(pupil, problem, &format!("{from} → {to}")))
}
