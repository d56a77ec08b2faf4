//! `scripts/grade --feedback`: a file for each student's report.

use crate::class::Student;
use crate::files;
use crate::marking::results::{Column, Mark, Pupil};
use crate::report::{assessment, marks};
use crate::text::escaped;
use crate::words::{Phrase, phrase};
use anyhow::Result;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// How a report starts, and is known again in either language.
const START: Phrase = phrase("Report for ", "评测报告：");

const REPORT: files::FileKind = files::FileKind {
    name: phrase("an earlier report", "以前生成的评测报告"),
    extension: None,
    is_one: |bytes| {
        [START.english, START.chinese]
            .iter()
            .any(|start| bytes.starts_with(start.as_bytes()))
    },
};

/// A path in `folder` for each student. It is an error if one is taken by anything but a report.
pub fn paths(folder: &Path, students: &[Student]) -> Result<Vec<PathBuf>> {
    files::make_folder(folder)?;
    let (mut taken, mut paths) = (HashSet::new(), Vec::new());
    for student in students {
        let mut name = file_stem(&student.name);
        while !taken.insert(name.to_lowercase()) {
            name.push('_');
        }
        let path = folder.join(name + ".txt");
        files::ensure_replaceable(&path, &REPORT, &[])?;
        paths.push(path);
    }
    Ok(paths)
}

/// A name that every system takes for a file.
fn file_stem(name: &str) -> String {
    const LONGEST: usize = 120;
    let is_forbidden = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    let kept = name.char_indices().take_while(|&(at, _)| at < LONGEST);
    let stem: String = kept
        .map(|(_, c)| if is_forbidden(c) { '_' } else { c })
        .collect();
    // Windows keeps these for devices.
    let start = stem
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end_matches(|c: char| c.is_ascii_digit());
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .iter()
        .any(|device| start.eq_ignore_ascii_case(device));
    if is_device { format!("_{stem}") } else { stem }
}

/// With a note, if an earlier report is kept.
pub fn write(path: &Path, pupil: &Pupil, problems: &[Column]) -> Result<Option<String>> {
    let heading = |column: &Column| {
        if problems.len() > 1 {
            format!("\n[{}]\n", escaped(&column.name))
        } else {
            String::new()
        }
    };
    let parts = problems
        .iter()
        .zip(&pupil.marks)
        .map(|(column, mark)| heading(column) + &part(mark));
    let text = format!(
        "{START}{}\n{}",
        escaped(&pupil.name),
        parts.collect::<String>()
    );
    files::replace_keeping(path, &text, without_cost)
}

/// A case's time and memory differ from run to run.
fn without_cost(line: &str) -> &str {
    let before = line
        .strip_suffix(" MiB")
        .and_then(|line| line.rsplit_once(" ms "));
    before.map_or(line, |(start, _)| {
        start
            .trim_end_matches(|c: char| c.is_ascii_digit())
            .trim_end()
    })
}

fn part(mark: &Mark) -> String {
    let brief = escaped(&marks::brief(mark));
    let mut text = match mark.assessment() {
        Some(result) => {
            let (score, full) = (result.score.points, result.score.full);
            say!(
                "Score: {score} of {full}; {brief}\n",
                "得分：{score}（满分 {full}）；{brief}\n"
            )
        }
        None => format!("{brief}\n"),
    };
    text.extend(
        mark.file
            .as_deref()
            .map(escaped)
            .map(|file| say!("File: {file}\n", "文件：{file}\n")),
    );
    text.extend(marks::cost_of_slip(mark).map(|cost| cost + "\n"));
    let report = mark.assessment().map(assessment::whole).unwrap_or_default();
    format!("{text}\n{}", anstream::adapter::strip_str(&report))
}
