//! A file for each pupil: a report for `--feedback`, and a page for `--out`.

use crate::base::files;
use crate::base::text::is_digit;
use crate::base::words::phrase;
use crate::marking::results::{PupilMarks, Results};
use crate::report::pupil;
use anyhow::Result;
use std::collections::HashSet;
use std::iter::zip;
use std::path::{Path, PathBuf};

const REPORT: files::FileKind = files::FileKind {
    name: phrase("an earlier report", "以前生成的评测报告"),
    is_one: pupil::is_report,
};

/// A path in `folder` for each pupil. It is an error if one is taken by anything but a report.
pub fn report_paths(folder: &Path, pupils: &[PupilMarks]) -> Result<Vec<PathBuf>> {
    files::make_folder(folder)?;
    let path = |name: String| {
        let path = folder.join(name);
        files::ensure_replaceable(&path, &REPORT, &[]).map(|()| path)
    };
    names(pupils, "txt").into_iter().map(path).collect()
}

/// Gives a note for each that was edited and is kept, or could not be written.
pub fn write_reports(paths: &[PathBuf], results: &Results) -> Vec<String> {
    let mut notes = Vec::new();
    for (path, reader) in zip(paths, &results.pupils) {
        let text = pupil::report(reader, &results.problems);
        match files::replace_keeping(path, &text, pupil::is_unedited) {
            Ok(note) => notes.extend(note),
            Err(error) => notes.push(files::describe(&error)),
        }
    }
    notes
}

/// No two differ only by case.
pub fn names(pupils: &[PupilMarks], extension: &str) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for pupil in pupils {
        let mut stem = file_stem(&pupil.name);
        while taken.contains(&stem.to_lowercase()) {
            stem.push('_');
        }
        taken.insert(stem.to_lowercase());
        names.push(format!("{stem}.{extension}"));
    }
    names
}

/// A name that every system takes for a file.
fn file_stem(name: &str) -> String {
    const LONGEST: usize = 120;
    // Windows keeps these names for itself.
    const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let is_forbidden =
        |character: char| character.is_control() || r#"/\:*?"<>|"#.contains(character);
    let end = (LONGEST..name.len()).find(|&at| name.is_char_boundary(at));
    let stem = name[..end.unwrap_or(name.len())].replace(is_forbidden, "_");
    let start = stem.split('.').next().unwrap_or_default().to_lowercase();
    let is_device = DEVICES.contains(&start.trim_end_matches(is_digit));
    if is_device { format!("_{stem}") } else { stem }
}
