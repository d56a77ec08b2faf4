//! The marks as CSV, with each text kept as it is in a spreadsheet.

use super::marks;
use crate::base::text::is_digit;
use crate::marking::results::{Mark, PupilMarks, Ranked, Results};
use itertools::{Itertools, chain};

/// By this Excel knows UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const VERDICTS: &[&str] = &["name", "score", "verdicts", "file"];
const VERDICTS_AND_EXPLANATION: &[&str] = &["name", "score", "verdicts", "file", "explanation"];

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
    let rows = match columns {
        Columns::Ranking => ranking(results, pupils),
        Columns::Verdicts => verdicts(&results.pupils[..pupils], VERDICTS),
        Columns::VerdictsAndExplanation => {
            verdicts(&results.pupils[..pupils], VERDICTS_AND_EXPLANATION)
        }
    };
    format!("{BYTE_ORDER_MARK}{}\r\n", rows.join("\r\n"))
}

fn score(mark: &Mark) -> String {
    mark.points()
        .map_or(String::new(), |points| points.to_string())
}

fn ranking(results: &Results, pupils: usize) -> Vec<String> {
    let mut names = results.problems.iter().map(|column| cell(&column.name));
    let mut rows = vec![format!("rank,name,{},total", names.join(","))];
    for Ranked { rank, index, pupil } in results.ranking() {
        let rank = rank.map_or(String::new(), |rank| rank.to_string());
        let name = cell(&pupil.name);
        let scores = pupil.marks.iter().map(score).join(",");
        if index < pupils {
            rows.push(format!("{rank},{name},{scores},{}", pupil.total()));
        }
    }
    rows
}

fn verdicts(pupils: &[PupilMarks], heading: &[&str]) -> Vec<String> {
    let row = |PupilMarks { name, marks }: &PupilMarks| {
        let mark = &marks[0];
        let first = mark.explanations().next();
        let cells = [
            cell(name),
            score(mark),
            cell(&marks::brief(mark)),
            cell(marks::chosen_file(mark).unwrap_or_default()),
            cell(&first.map(super::headline).unwrap_or_default()),
        ];
        cells[..heading.len()].join(",")
    };
    chain([heading.join(",")], pupils.iter().map(row)).collect()
}

/// Whether it has just the columns that the judge writes. One with more is the teacher's.
pub fn is_own(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let rows = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or_default();
    let heading = rows.lines().next().unwrap_or_default();
    heading.starts_with("rank,name,")
        || heading == VERDICTS.join(",")
        || heading == VERDICTS_AND_EXPLANATION.join(",")
}

/// Whether a spreadsheet would change this by taking it for a number or a date.
fn is_fragile(text: &str) -> bool {
    const SHOWN_WHOLE: usize = 11;
    let is_plain = text.len() <= SHOWN_WHOLE
        && text
            .parse::<u64>()
            .is_ok_and(|number| number.to_string() == text);
    let is_numeric = text
        .chars()
        .all(|character| character.is_ascii_digit() || ".-/:eE% ".contains(character));
    text.starts_with(is_digit) && is_numeric && !is_plain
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
