//! A `contest.yaml` where it lies, and the folders that it names from there.

use super::{ContestFile, is_another_tools};
use crate::base::{files, held};
use crate::data::store::Store;
use anyhow::{Context, Result};
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct LocatedFile {
    /// It may lead into a zip.
    pub path: PathBuf,
    pub file: ContestFile,
    /// The folder or the zip of its contest, and all that is in that.
    pub contest: PathBuf,
    pub store: Arc<Store>,
    /// What its paths start from in the store. It is empty or ends in a slash.
    pub root: String,
}

/// Stands before the reason why what a file says cannot be followed. Nothing is marked then.
#[derive(Debug)]
pub struct Refused(PathBuf);

impl fmt::Display for Refused {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.display().fmt(formatter)
    }
}

impl ContestFile {
    /// One of another tool's says nothing.
    pub fn of(bytes: &[u8], path: &Path) -> Result<Self> {
        match Self::parse(bytes) {
            Err(_) if is_another_tools(bytes) => Ok(Self::default()),
            parsed => parsed.context(Refused(path.to_owned())),
        }
    }

    /// Nor does one that is not there.
    pub fn at(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let bytes = held::read(path).with_context(|| files::cannot_read(path.display()))?;
        Self::of(&bytes, path)
    }
}

impl LocatedFile {
    /// `place` is such as "line 4".
    pub fn refusal(&self, place: &str, reason: anyhow::Error) -> anyhow::Error {
        self.refused(reason.context(place.to_owned()))
    }

    /// For a reason that has its line.
    pub fn refused(&self, reason: anyhow::Error) -> anyhow::Error {
        reason.context(Refused(self.path.clone()))
    }

    /// The same for one file, however it was reached.
    pub fn identity(&self) -> PathBuf {
        sandbox::real_path(&self.path).unwrap_or(self.path.clone())
    }

    /// The folder within the contest that a `data` names. It is empty or ends in a slash.
    pub fn folder_called(&self, data: &str) -> String {
        match data.trim_start_matches("./").trim_end_matches('/') {
            "" | "." => self.root.clone(),
            _ if Path::new(data).is_absolute() => format!("{}/", data.trim_end_matches('/')),
            relative => format!("{}{relative}/", self.root),
        }
    }

    /// All that is in such a folder, or in a zip of that name. `None` if there is no such thing.
    pub fn open(&self, folder: &str) -> Result<Option<Store>> {
        if self.contest.is_dir() {
            let path = self.contest.join(folder.trim_end_matches('/'));
            return if path.exists() {
                Store::open_collection(&path)
            } else {
                Ok(None)
            };
        }
        let mut store = Store::clone(&self.store);
        store.retain(|name| name.starts_with(folder));
        Ok(Some(store).filter(|store| !store.names().is_empty()))
    }
}
