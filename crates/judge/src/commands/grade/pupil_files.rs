//! A file for each pupil: a report for `--feedback`, and a page for `--out`.

use crate::base::fingerprint::Seal;
use crate::base::words::phrase;
use crate::base::{files, held};
use crate::marking::results::{Pupil, Results};
use crate::report::{page, pupil};
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

const PAGE_SEAL: Seal = Seal("<!--", "-->");
const REPORT: files::FileKind = files::FileKind {
    name: phrase("an earlier report", "以前生成的评测报告"),
    is_one: pupil::is_report,
};

/// A path in `folder` for each student. It is an error if one is taken by anything but a report.
pub fn report_paths(folder: &Path, students: &[Pupil]) -> Result<Vec<PathBuf>> {
    files::make_folder(folder)?;
    let path = |name: String| {
        let path = folder.join(name);
        files::ensure_replaceable(&path, &REPORT, &[]).map(|()| path)
    };
    names(students, "txt").into_iter().map(path).collect()
}

/// Removes the pages of pupils who have gone. Gives a note for each that was edited, and is kept.
pub fn write_pages(folder: &Path, results: &Results, names: &[String]) -> Result<Vec<String>> {
    files::make_folder(folder)?;
    for entry in fs::read_dir(folder)
        .with_context(|| files::cannot_read(folder.display()))?
        .flatten()
    {
        let path = entry.path();
        if names.iter().all(|name| entry.file_name() != **name)
            && held::read(&path).is_ok_and(|old| PAGE_SEAL.is_intact(&old))
        {
            held::while_writing(&path, || fs::remove_file(&path))
                .with_context(|| files::cannot_write(&path))?;
        }
    }
    let mut notes = Vec::new();
    for (rank, index, pupil) in results.ranking() {
        let page = page::pupil_page(results, rank, pupil);
        notes.extend(files::replace_keeping(
            &folder.join(&names[index]),
            &PAGE_SEAL.put_on(&page),
            |old| PAGE_SEAL.is_intact(old),
        )?);
    }
    Ok(notes)
}

/// No two differ only by case.
pub fn names(pupils: &[Pupil], extension: &str) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |pupil: &Pupil| {
        let mut stem = file_stem(&pupil.name);
        while !taken.insert(stem.to_lowercase()) {
            stem.push('_');
        }
        format!("{stem}.{extension}")
    };
    pupils.iter().map(name).collect()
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
