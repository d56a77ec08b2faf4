//! A class's marks on all its problems, as a table and as CSV.

use super::layout::{padded, widest, width};
use super::{marks, spreadsheet};
use crate::marking::results::{Mark, Pupil, Results, Work};
use crate::text::escaped;
use itertools::{Itertools, chain};

/// With the byte order mark by which Excel knows UTF-8.
pub const CSV_START: &str = "\u{feff}rank,name,";

/// `-` is not handed in, and `?` is not known.
pub fn cell(mark: &Mark) -> String {
    match (&mark.work, mark.points()) {
        (Work::NotHandedIn(_), _) if mark.file.is_none() => "-".to_owned(),
        (_, Some(points)) => points.to_string(),
        (_, None) => "?".to_owned(),
    }
}

/// With a `+` if a mark is not known.
pub fn total(pupil: &Pupil) -> String {
    let is_whole = pupil.marks.iter().all(|mark| mark.points().is_some());
    format!("{}{}", pupil.total(), if is_whole { "" } else { "+" })
}

pub fn table(results: &Results) -> String {
    let problems = results.problems.iter().map(|column| escaped(&column.name));
    let heading = chain!(
        [say!("rank", "名次"), say!("name", "姓名")],
        problems,
        [say!("total", "总分")]
    )
    .collect_vec();
    let row = |(rank, _, pupil): (usize, usize, &Pupil)| {
        chain!(
            [rank.to_string(), escaped(&pupil.name)],
            pupil.marks.iter().map(cell),
            [total(pupil)]
        )
        .collect_vec()
    };
    let rows = chain([heading], results.ranking().into_iter().map(row)).collect_vec();
    let widths = (0..rows[0].len())
        .map(|column| widest(rows.iter().map(|row| row[column].as_str())))
        .collect_vec();
    let aligned = |(column, text): (usize, &String)| match column {
        1 => padded(text, widths[1]),
        _ => " ".repeat(widths[column] - width(text)) + text,
    };
    rows.iter()
        .map(|row| row.iter().enumerate().map(aligned).join("  ") + "\n")
        .collect()
}

/// A line for each mark that has more to it than its number.
pub fn remarks(results: &Results) -> String {
    let remark = |mark: &Mark| match &mark.work {
        Work::Judged(_) if mark.remarks.is_empty() => None,
        Work::NotHandedIn(found) if found.is_empty() => None,
        _ => Some(marks::brief(mark)),
    };
    lines(results, remark)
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

/// A problem that could not be marked at all is left out.
fn lines(results: &Results, text: impl Fn(&Mark) -> Option<String>) -> String {
    let places = results.pupils.iter().flat_map(|pupil| {
        results
            .problems
            .iter()
            .zip(&pupil.marks)
            .map(move |(column, mark)| (pupil, column, mark))
    });
    let told = places.filter(|(_, column, mark)| column.fault.is_none() || mark.file.is_some());
    told.filter_map(|(pupil, column, mark)| Some(about(&pupil.name, &column.name, &text(mark)?)))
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
    let (from, to) = (cell(old), cell(new));
    (from != to && !matches!(old.work, Work::Pending))
        .then(|| about(pupil, problem, &format!("{from} → {to}")))
}

/// A mark that is not known is left empty.
pub fn csv(results: &Results) -> String {
    let problems = results
        .problems
        .iter()
        .map(|column| spreadsheet::cell(&column.name))
        .join(",");
    let row = |(rank, _, pupil): (usize, usize, &Pupil)| {
        let marks = pupil
            .marks
            .iter()
            .map(|mark| {
                mark.points()
                    .map_or(String::new(), |points| points.to_string())
            })
            .join(",");
        format!(
            "{rank},{},{marks},{}\r\n",
            spreadsheet::cell(&pupil.name),
            pupil.total()
        )
    };
    format!(
        "{CSV_START}{problems},total\r\n{}",
        results.ranking().into_iter().map(row).join("")
    )
}
