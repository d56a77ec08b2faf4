//! A class's marks on one problem, as a table and as CSV.

use super::assessment::tally;
use super::layout::padded;
use super::spreadsheet;
use crate::diagnosis::Explanation;
use crate::marking::result::Assessment;
use crate::marking::results::{Mark, Pupil, Slip, Work};
use crate::text::escaped;
use crate::words::{in_turn, plural};
use anstream::adapter::strip_str;
use itertools::chain;

fn score(mark: &Mark) -> Option<String> {
    Some(mark.assessment()?.score.points.to_string())
}

/// The file that was marked, if the pupil has others.
fn chosen_file(mark: &Mark) -> Option<&str> {
    mark.file.as_deref().filter(|_| mark.has_other_sources)
}

/// A row of a table whose first column is so wide.
pub fn row(name: &str, mark: &Mark, width: usize) -> String {
    let (name, score) = (padded(name, width), score(mark).unwrap_or("-".to_owned()));
    let file = chosen_file(mark).map(|file| say!("marked {file}", "评的是 {file}"));
    let brief = in_turn(chain([brief_alone(mark)], file));
    escaped(&format!("{name}  {score:>4}  {brief}")) + "\n"
}

/// The verdicts and what the teacher should know about them, or why there are none.
pub fn brief(mark: &Mark) -> String {
    match &mark.work {
        Work::Judged(result) => in_turn(chain([verdicts(result)], mark.remarks.clone())),
        Work::NotHandedIn(found) if found.is_empty() => say!("not handed in", "没有交"),
        Work::NotHandedIn(found) => {
            let found = found.join(", ");
            say!("not handed in; found {found}", "没有交；只找到 {found}")
        }
        Work::NotMarked(reason) => say!("not marked: {reason}", "未评分：{reason}"),
        Work::Pending => say!("not marked yet", "还没有评"),
    }
}

/// For one problem alone, where what was not handed in gets no score.
fn brief_alone(mark: &Mark) -> String {
    let brief = brief(mark);
    match mark.work {
        Work::NotHandedIn(_) => say!("not marked: {brief}", "未评分：{brief}"),
        _ => brief,
    }
}

/// Such as "0; 85 with the freopen restored".
pub fn cost_of_slip(mark: &Mark) -> Option<String> {
    let (actual, Slip { points, mends }) = (mark.points()?, mark.slip.as_ref()?);
    let mends = mends.join(&say!(", and ", "，再"));
    Some(say!(
        "{actual}; {points} {mends}",
        "{actual} 分；如果{mends}，能得 {points} 分"
    ))
}

fn verdicts(result: &Assessment) -> String {
    let mut parts = vec![strip_str(&tally(result)).to_string()];
    parts.extend(result.unchecked.clone());
    if let Some((case, doubt)) = result
        .cases
        .iter()
        .find_map(|case| Some((case, case.doubt.as_ref()?)))
    {
        let (count, verdict, flaw) = (result.doubts().count(), case.verdict.code(), &doubt.flaw);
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

/// With the byte order mark by which Excel knows UTF-8.
const CSV_START: &str = "\u{feff}name,score,verdicts";

/// Whether it has just the columns that the judge writes. One with more is the teacher's.
pub fn is_own_csv(bytes: &[u8]) -> bool {
    let headings = [",file", ",file,explanation"].map(|rest| format!("{CSV_START}{rest}\r\n"));
    headings
        .iter()
        .any(|heading| bytes.starts_with(heading.as_bytes()))
}

/// Of the first problem.
pub fn csv(pupils: &[Pupil], is_explained: bool) -> String {
    let columns = if is_explained { 5 } else { 4 };
    let heading = [CSV_START, "file", "explanation"][..columns - 2].join(",");
    let row = |Pupil { name, marks }: &Pupil| {
        let mark = &marks[0];
        let first = mark
            .assessment()
            .into_iter()
            .flat_map(Assessment::all_explanations)
            .next()
            .map(Explanation::sentence);
        let texts = [
            name,
            &brief_alone(mark),
            chosen_file(mark).unwrap_or(""),
            &first.unwrap_or_default(),
        ];
        let [name, brief, file, first] = texts.map(spreadsheet::cell);
        [name, score(mark).unwrap_or_default(), brief, file, first][..columns].join(",")
    };
    chain([heading], pupils.iter().map(row))
        .map(|line| line + "\r\n")
        .collect()
}
