//! A class's marks, as a table and as CSV.

use super::text::{escaped, padded};
use crate::diagnosis::Explanation;
use itertools::Itertools;

#[derive(Default)]
pub struct Mark {
    pub name: String,
    /// How many cases were accepted, of how many. `None` if the student could not be marked.
    pub accepted: Option<(usize, usize)>,
    /// The verdicts in brief, or why there are none.
    pub brief: String,
    /// Whether a case failed only by an empty last line.
    pub lost_to_last_line: bool,
    /// The file that was marked, if the student has others.
    pub file: Option<String>,
    pub explanations: Vec<Explanation>,
}

impl Mark {
    /// Out of 100, and rounded down to a tenth, so that only a full mark shows as 100.
    pub fn score(&self) -> Option<String> {
        let (accepted, cases) = self.accepted?;
        let tenths = 1000 * accepted / cases;
        Some(match tenths % 10 {
            0 => (tenths / 10).to_string(),
            tenth => format!("{}.{tenth}", tenths / 10),
        })
    }

    /// A row of a table whose first column is so wide.
    pub fn row(&self, width: usize) -> String {
        let (name, score) = (
            padded(&self.name, width),
            self.score().unwrap_or("-".to_owned()),
        );
        let file = self
            .file
            .iter()
            .map(|file| say!("; marked {file}", "；评的是 {file}"))
            .join("");
        escaped(&format!("{name}  {score:>4}  {}{file}", self.brief)) + "\n"
    }
}

/// With the byte order mark by which Excel knows UTF-8.
const CSV_START: &str = "\u{feff}name,score,verdicts";

/// Whether it has just the columns that this or an earlier release writes. One with more is the teacher's.
pub fn is_own_csv(bytes: &[u8]) -> bool {
    let headings = ["", ",file", ",file,explanation"].map(|rest| format!("{CSV_START}{rest}\r\n"));
    headings
        .iter()
        .any(|heading| bytes.starts_with(heading.as_bytes()))
}

pub fn csv(marks: &[Mark], is_explained: bool) -> String {
    let columns = if is_explained { 5 } else { 4 };
    let heading = [CSV_START, "file", "explanation"][..columns - 2].join(",");
    let row = |mark: &Mark| {
        let first = mark.explanations.first().map(Explanation::sentence);
        let texts = [
            &mark.name,
            &mark.brief,
            mark.file.as_deref().unwrap_or(""),
            &first.unwrap_or_default(),
        ];
        let [name, brief, file, first] = texts.map(csv_text);
        [name, mark.score().unwrap_or_default(), brief, file, first][..columns].join(",")
    };
    itertools::chain([heading], marks.iter().map(row))
        .map(|line| line + "\r\n")
        .collect()
}

/// The explanations that most students share, each with their number.
pub fn commonest(marks: &[Mark]) -> String {
    const SHOWN: usize = 10;
    let own = |mark: &Mark| {
        let told = mark
            .explanations
            .iter()
            .map(|told| Explanation::new(told.certainty, &told.text));
        told.map(|told| told.sentence()).unique().collect_vec()
    };
    let counts = marks.iter().flat_map(own).counts().into_iter();
    let ranked = counts
        .sorted_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)))
        .take(SHOWN);
    let lines = ranked
        .map(|(text, count)| format!("{count:5}  {}\n", escaped(&text)))
        .join("");
    if lines.is_empty() {
        return lines;
    }
    say!(
        "\nthe commonest explanations, and how many students share each:\n{lines}",
        "\n最常见的问题（左边是人数）：\n{lines}"
    )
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
fn csv_text(text: &str) -> String {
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
