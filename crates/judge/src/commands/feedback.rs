//! `scripts/grade --feedback`: a file for each student's report.

use crate::class::Student;
use crate::files;
use crate::words::{Phrase, phrase};
use anyhow::Result;
use std::collections::HashSet;

use std::path::{Path, PathBuf};

/// How a report starts, and is known again in either language.
const START: Phrase = phrase("Report for ", "评测报告：");

const REPORT: files::Kind = files::Kind {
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
        // Windows allows none of these in a name, and takes no notice of letter case.
        let mut name = student
            .name
            .replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
        while !taken.insert(name.to_lowercase()) {
            name.push('_');
        }
        let path = folder.join(name + ".txt");
        files::ensure_replaceable(&path, &REPORT, &[])?;
        paths.push(path);
    }
    Ok(paths)
}

pub fn write(path: &Path, student: &str, report: &str) -> Result<()> {
    let plain = anstream::adapter::strip_str(report);
    files::replace(path, format!("{START}{student}\n\n{plain}").as_bytes())
}
