//! Which `contest.yaml` holds for a contest, or for one of its days.

use crate::base::words::all_of;
use crate::base::{files, held, text};
use crate::data::store::Store;
use crate::packages::contest_file::{CONTEST_FILE, ContestFile};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

/// Where there is none, this has the path for it.
pub struct SettingsFile {
    pub path: PathBuf,
    pub file: ContestFile,
    /// What its paths start from, within the contest's folder or zip.
    pub root: String,
    /// The name of the contest's zip, if the file belongs beside that.
    pub zip: Option<String>,
}

/// In a folder, or beside a zip.
pub fn settings_path(contest: &Path) -> PathBuf {
    if contest.is_dir() {
        contest.join(CONTEST_FILE)
    } else {
        contest.with_file_name(CONTEST_FILE)
    }
}

impl SettingsFile {
    /// The day's own, or else that of all the days. One beside a zip comes before any within it.
    pub fn find(contest: &Path, store: &Store, day: &str) -> Result<Self> {
        let (outer, wrapping) = (settings_path(contest), store.wrapping());
        if contest.is_dir() || !outer.exists() {
            for folder in [day, wrapping] {
                if let Some(file) = store.find(&format!("{folder}{CONTEST_FILE}")) {
                    return Self::parse(store.path(file).into(), store.read(file)?, folder);
                }
            }
        }
        if outer.exists() {
            let bytes = held::read(&outer).with_context(|| files::cannot_read(outer.display()))?;
            return Self::parse(outer, bytes, wrapping)?.held_to(contest);
        }
        for path in ["yaml.txt", "yml"].map(|extension| outer.with_extension(extension)) {
            let misnamed = path.display();
            require!(
                !path.exists(),
                "{misnamed} must be called {CONTEST_FILE}",
                "请把 {misnamed} 改名为 {CONTEST_FILE}"
            );
        }
        let root = if contest.is_dir() { "" } else { wrapping };
        Self::parse(outer, Vec::new(), root)?.held_to(contest)
    }

    /// Last week's settings and corrections may lie in the same folder as this week's zip.
    fn held_to(mut self, contest: &Path) -> Result<Self> {
        if contest.is_dir() {
            return Ok(self);
        }
        let (zip, zips) = (text::last_name(contest), &self.file.zips);
        let (path, meant) = (self.path.display(), all_of(zips));
        require!(
            zips.is_empty() || zips.iter().any(|own| own.eq_ignore_ascii_case(&zip)),
            "{path} is for {meant}; move {zip} to a folder of its own, or add it to `zips` there if the same settings hold",
            "{path} 是 {meant} 的设置。请把 {zip} 单独放进一个文件夹；如果它也用这些设置，就把它的名字加到 `zips` 里"
        );
        self.zip = Some(zip);
        Ok(self)
    }

    fn parse(path: PathBuf, bytes: Vec<u8>, root: &str) -> Result<Self> {
        Ok(Self {
            file: ContestFile::parse(bytes).with_context(|| path.display().to_string())?,
            root: root.to_owned(),
            zip: None,
            path,
        })
    }

    /// The folder within the contest that a `data` names. It ends in a slash.
    pub fn folder_called(&self, data: &str) -> String {
        let data = data.trim_start_matches("./").trim_end_matches('/');
        format!("{}{data}/", self.root)
    }
}
