//! The earlier states of a folder of marks, each kept whole.

use crate::base::{files, held};
use crate::class::RESULTS_FILE;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

pub const EARLIER_FOLDER: &str = "earlier";

/// Copies these files of the folder, and its results, to `earlier/N`. Gives the note on that.
pub fn keep(folder: &Path, paths: &[PathBuf], results: Option<Vec<u8>>) -> Result<String> {
    let kept = next_place(&folder.join(EARLIER_FOLDER));
    files::make_folder(&kept)?;
    if let Some(results) = results {
        files::replace(&kept.join(RESULTS_FILE), &results)?;
    }
    for path in paths {
        let bytes = held::read(path).with_context(|| files::cannot_read(path.display()))?;
        let copy = kept.join(path.strip_prefix(folder)?);
        files::make_folder(&copy.with_file_name(""))?;
        files::replace(&copy, &bytes)?;
    }
    let kept = kept.display();
    Ok(say!(
        "the earlier marks and pages are kept in {kept}",
        "原来的成绩和网页已完整地保存在 {kept} 里。"
    ))
}

/// The numbers tell the order, even after some have been deleted.
fn next_place(earlier: &Path) -> PathBuf {
    let number = |path: PathBuf| path.file_name()?.to_str()?.parse::<u32>().ok();
    let last = files::entries(earlier).filter_map(number).max();
    earlier.join(last.map_or(1, |last| u64::from(last) + 1).to_string())
}
