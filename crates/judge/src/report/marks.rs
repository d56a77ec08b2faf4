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
        format!(
            "{}{padding}  {score:>4}  {}\n",
            escaped(&self.name),
            escaped(&self.brief)
        )
    }
}

/// How many columns a name takes on a terminal.
pub fn name_width(name: &str) -> usize {
    escaped(name).width()
}

/// With the byte order mark by which Excel knows UTF-8.
pub fn csv(marks: &[Mark]) -> String {
    let row = |mark: &Mark| {
        format!(
            "{},{},{}\r\n",
            csv_text(&mark.name),
            mark.score().unwrap_or_default(),
            csv_text(&mark.brief)
        )
    };
    format!(
        "\u{feff}name,score,verdicts\r\n{}",
        marks.iter().map(row).join("")
    )
}

/// An apostrophe keeps a spreadsheet from taking the text for a formula.
fn csv_text(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let guard = if is_formula { "'" } else { "" };
    if text.contains([',', '"', '\r', '\n', ';', '\t']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}
