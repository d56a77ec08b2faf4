//! `scripts/grade --feedback`: a file for each student's report.

use crate::class::Student;
use crate::files;
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

const REPORT: files::Kind = files::Kind {
    name: "an earlier report",
    extension: None,
    start: "Report for ",
};

/// A path in `folder` for each student. It is an error if one is taken by anything but a report.
pub fn paths(folder: &Path, students: &[Student]) -> Result<Vec<PathBuf>> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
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
    files::replace(
        path,
        format!("{}{student}\n\n{plain}", REPORT.start).as_bytes(),
    )
}
