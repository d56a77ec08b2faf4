//! One pupil's report on all the problems, as text.

use super::assessment::{self, Context};
use super::marks;
use crate::base::fingerprint::Fingerprint;
use crate::base::text::escaped;
use crate::base::words::{Phrase, phrase};
use crate::marking::results::{Column, Mark, PupilMarks};

/// How a report starts, and is known again in either language.
const START: Phrase = phrase("Report for ", "评测报告：");

pub fn is_report(bytes: &[u8]) -> bool {
    [START.english, START.chinese]
        .iter()
        .any(|start| bytes.starts_with(start.as_bytes()))
}

/// A report's last line, by which an edit of the rest shows.
fn seal(rest: &[u8]) -> String {
    format!("#{}\n", &Fingerprint::of([rest])[..8])
}

pub fn is_unedited(report: &[u8]) -> bool {
    let (rest, last) = report.split_at(report.len().saturating_sub(seal(b"").len()));
    last == seal(rest).as_bytes()
}

pub fn report(pupil: &PupilMarks, problems: &[Column]) -> String {
    let mut text = format!("{START}{}\n", escaped(&pupil.name));
    for (column, mark) in problems.iter().zip(&pupil.marks) {
        text.extend((problems.len() > 1).then(|| format!("\n[{}]\n", escaped(&column.name))));
        text += &part(mark, column);
    }
    text.push('\n');
    format!("{text}{}", seal(text.as_bytes()))
}

fn part(mark: &Mark, column: &Column) -> String {
    let brief = escaped(&marks::brief(mark));
    let mut text = match mark.awarded_points() {
        Some(score) => {
            let full = column.full;
            say!(
                "Score: {score} of {full}; {brief}\n",
                "得分：{score}（满分 {full}）；{brief}\n"
            )
        }
        None => format!("{brief}\n"),
    };
    if let Some(file) = mark.file.as_deref().map(escaped) {
        text += &say!("File: {file}\n", "文件：{file}\n");
    }
    text.extend(marks::cost_of_slip(mark).map(|cost| cost + "\n"));
    let report = mark
        .assessment()
        .map(|result| assessment::whole(result, &Context::of_column(column)))
        .unwrap_or_default();
    format!("{text}\n{}", anstream::adapter::strip_str(&report))
}
