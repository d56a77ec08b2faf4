//! A class's marks, as a table and as CSV.

use super::text::escaped;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

pub struct Mark {
    pub name: String,
    /// How many cases were accepted, of how many. `None` if the student could not be marked.
    pub accepted: Option<(usize, usize)>,
    /// The verdicts in brief, or why there are none.
    pub brief: String,
    /// The file that was marked, if the student has others.
    pub file: Option<String>,
}

impl Mark {
    /// Out of 100, and rounded down to a tenth, so that only a full mark shows as 100.
    fn score(&self) -> Option<String> {
        let (accepted, cases) = self.accepted?;
        let tenths = 1000 * accepted / cases;
        Some(match tenths % 10 {
            0 => (tenths / 10).to_string(),
            tenth => format!("{}.{tenth}", tenths / 10),
        })
    }

    /// A row of a table whose first column is so wide.
    pub fn row(&self, width: usize) -> String {
        let padding = " ".repeat(width.saturating_sub(name_width(&self.name)));
        let score = self.score().unwrap_or("-".to_owned());
        let file = self
            .file
            .iter()
            .map(|file| format!("; marked {file}"))
            .join("");
        escaped(&format!(
            "{}{padding}  {score:>4}  {}{file}",
            self.name, self.brief
        )) + "\n"
    }
}

/// How many columns a name takes on a terminal.
pub fn name_width(name: &str) -> usize {
    escaped(name).width()
}

/// With the byte order mark by which Excel knows UTF-8.
pub const CSV_START: &str = "\u{feff}name,score,verdicts";

pub fn csv(marks: &[Mark]) -> String {
    let row = |mark: &Mark| {
        let [name, brief, file] =
            [&mark.name, &mark.brief, mark.file.as_deref().unwrap_or("")].map(csv_text);
        format!(
            "{name},{},{brief},{file}\r\n",
            mark.score().unwrap_or_default()
        )
    };
    format!("{CSV_START},file\r\n{}", marks.iter().map(row).join(""))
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
