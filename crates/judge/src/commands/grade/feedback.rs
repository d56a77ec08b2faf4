//! `scripts/grade --feedback`: a file for each student's report.

use crate::base::files;
use crate::base::words::phrase;
use crate::marking::results::Pupil;
use crate::report::pupil;
use anyhow::Result;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

const REPORT: files::FileKind = files::FileKind {
    name: phrase("an earlier report", "以前生成的评测报告"),
    is_one: pupil::is_report,
};

/// A path in `folder` for each student. It is an error if one is taken by anything but a report.
pub fn paths(folder: &Path, students: &[Pupil]) -> Result<Vec<PathBuf>> {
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
