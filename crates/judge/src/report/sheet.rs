//! The marks as CSV, with each text kept as it is in a spreadsheet.

use super::marks;

use crate::marking::result::Assessment;
use crate::marking::results::{Mark, Pupil, Results};
use itertools::{Itertools, chain};

/// By this Excel knows UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const ROWS_HEADING: [&str; 5] = ["name", "score", "verdicts", "file", "explanation"];

#[derive(Clone, Copy, PartialEq)]
pub enum Columns {
    /// The rank, the name, each problem and the total.
    Ranking,
    /// The first problem's score and verdicts.
    Verdicts,
    VerdictsAndExplanation,
}

/// Of the first so many pupils. A mark that is not known is left empty.
pub fn csv(results: &Results, pupils: usize, columns: Columns) -> String {
    let score = |mark: &Mark| {
        mark.points()
            .map_or(String::new(), |points| points.to_string())
    };
    let rows: Vec<Vec<String>> = if columns == Columns::Ranking {
        let names = results.problems.iter().map(|column| cell(&column.name));
        let ranked = results
            .ranking()
            .into_iter()
            .filter(|&(_, index, _)| index < pupils);
        let row = |(rank, _, pupil): (usize, usize, &Pupil)| {
            chain!(
                [rank.to_string(), cell(&pupil.name)],
                pupil.marks.iter().map(score),
                [pupil.total().to_string()]
            )
            .collect()
        };
        chain(
            [chain!(["rank".into(), "name".into()], names, ["total".into()]).collect()],
            ranked.map(row),
        )
        .collect()
    } else {
        let count = if columns == Columns::Verdicts { 4 } else { 5 };
        let row = |Pupil { name, marks }: &Pupil| {
            let mark = &marks[0];
            let first = mark
                .assessment()
                .into_iter()
                .flat_map(Assessment::all_explanations)
                .next()
                .map(super::headline);
            let texts = [
                &marks::brief(mark),
                marks::chosen_file(mark).unwrap_or(""),
                &first.unwrap_or_default(),
            ];
            chain([cell(name), score(mark)], texts.map(cell))
                .take(count)
                .collect()
        };
        chain(
            [ROWS_HEADING.into_iter().take(count).map_into().collect()],
            results.pupils[..pupils].iter().map(row),
        )
        .collect()
    };
    BYTE_ORDER_MARK.to_owned() + &rows.iter().map(|row| row.join(",") + "\r\n").join("")
}

/// Whether it has just the columns that the judge writes. One with more is the teacher's.
pub fn is_own(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let heading = text
        .strip_prefix(BYTE_ORDER_MARK)
        .and_then(|text| text.lines().next())
        .unwrap_or_default();
    heading.starts_with("rank,name,")
        || [4, 5]
            .iter()
            .any(|&count| heading == ROWS_HEADING[..count].join(","))
}

/// Whether a spreadsheet would change this by taking it for a number or a date.
fn is_fragile(text: &str) -> bool {
    const SHOWN_WHOLE: usize = 11;
    let is_plain =
        text.len() <= SHOWN_WHOLE && text.parse::<u64>().is_ok_and(|n| n.to_string() == text);
    let is_numeric = text
        .chars()
        .all(|c| c.is_ascii_digit() || ".-/:eE% ".contains(c));
    text.starts_with(|c: char| c.is_ascii_digit()) && is_numeric && !is_plain
}

/// An apostrophe keeps a spreadsheet from taking the text for a formula.
fn cell(text: &str) -> String {
    if is_fragile(text) {
        return format!(r#""=""{text}""""#);
    }
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let guard = if is_formula { "'" } else { "" };
    if text.contains([',', '"', '\r', '\n', ';', '\t']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}
