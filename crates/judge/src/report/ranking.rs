//! A class's marks on all its problems, as a table.

use super::columns::{self, Align};
use super::{assessment, marks};
use crate::base::text::escaped;
use crate::base::words::{Phrase, a_few_of, in_turn, phrase};
use crate::marking::class_marker::Cell;
use crate::marking::results::{Column, Mark, PupilMarks, Ranked, Results, Work};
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
pub fn sign(mark: &Mark) -> Option<(&'static str, Phrase)> {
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

pub fn rank(rank: Option<usize>) -> String {
    rank.map_or("?".to_owned(), |rank| rank.to_string())
}

/// With a `+` if a mark is not known.
pub fn total(pupil: &PupilMarks) -> String {
    let is_whole = pupil.marks.iter().all(|mark| mark.points().is_some());
    format!("{}{}", pupil.total(), if is_whole { "" } else { "+" })
}

pub fn table(results: &Results) -> String {
    let mut heading = vec![say!("rank", "名次"), say!("name", "姓名")];
    heading.extend(results.problems.iter().map(|column| column.name.clone()));
    heading.push(say!("total", "总分"));
    let mut rows = vec![heading];
    for Ranked { rank, pupil, .. } in results.ranking() {
        let start = [self::rank(rank), pupil.name.clone()];
        rows.push(chain!(start, pupil.marks.iter().map(cell), [total(pupil)]).collect());
    }
    let table = columns::table(&rows, |column| match column {
        1 => Align::Left,
        _ => Align::Right,
    });
    match key(results) {
        none if none.is_empty() => table,
        key => format!("{key}\n{table}"),
    }
}

/// A line for each mark that has more to it than its number.
pub fn remarks(results: &Results) -> String {
    let has_more = |mark: &Mark| match &mark.work {
        _ if mark.correction.is_some() => true,
        Work::Judged(result) => {
            !mark.remarks.is_empty() || !assessment::cautions(result).is_empty()
        }
        Work::NotHandedIn(found) => !found.is_empty(),
        Work::NotMarked(_) => false,
        Work::Pending => true,
    };
    let remark = |mark: &Mark| has_more(mark).then(|| marks::brief(mark));
    // A missing compiler is the same reason for everybody.
    let unmarked = told(results, |mark| {
        matches!(mark.work, Work::NotMarked(_)).then(|| marks::brief(mark))
    });
    let by_reason = unmarked.map(|(pupil, problem, reason)| (reason, (pupil, problem)));
    let mut text = lines(results, remark);
    for (reason, cells) in by_reason.into_group_map().into_iter().sorted() {
        let pupils = a_few_of(cells.iter().map(|(pupil, _)| pupil).unique());
        let problems = a_few_of(cells.iter().map(|(_, problem)| problem).unique());
        text += &about(&pupils, &problems, &reason);
    }
    text
}

/// A line for each problem whose data or checker is at fault.
pub fn faults(results: &Results) -> String {
    let line = |column: &Column| {
        let name = &column.name;
        let fault = column.fault.as_ref()?;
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
    let cells = results.cells().into_iter();
    cells.filter_map(move |(pupil, problem)| {
        let PupilMarks { name, marks } = &results.pupils[pupil];
        let column = &results.problems[problem];
        let mark = &marks[problem];
        let is_told = column.fault.is_none() || mark.file.is_some() || mark.correction.is_some();
        Some((name.as_str(), column.name.as_str(), text(mark)?)).filter(|_| is_told)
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

/// A line for each mark that has changed. The two have the same pupils and problems.
pub fn movements(before: &Results, after: &Results) -> String {
    let line = |(pupil, problem): Cell| {
        let [old, new] = [before, after].map(|results| &results.pupils[pupil].marks[problem]);
        movement(
            &after.pupils[pupil].name,
            &after.problems[problem].name,
            old,
            new,
        )
    };
    after.cells().into_iter().filter_map(line).collect()
}

fn movement(pupil: &str, problem: &str, old: &Mark, new: &Mark) -> Option<String> {
    let [from, to] = [old, new].map(|mark| match mark.points() {
        Some(points) if !mark.is_absent() => points.to_string(),
        _ => cell(mark),
    });
    (from != to && !matches!(old.work, Work::Pending))
        .then(|| about(pupil, problem, &format!("{from} → {to}")))
}
