//! The files in a folder or a zip, under one kind of name. Nothing is unpacked to the disk.

use super::archive::{self, Archive, PackedFile};
use super::paths::shared_folder;
use crate::base::checkout::CARRIED;
use crate::base::text::last_name;
use crate::base::{files, held, interrupt, text};
use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};
use walkdir::{DirEntry, WalkDir};

#[derive(Clone, Default)]
pub struct Store {
    /// That of the folder, or of the archive without its extension.
    pub name: String,
    /// From the root, with `/` between the parts. A file is known by its index here.
    names: Vec<String>,
    backing: Backing,
    /// Those on the disk.
    pub folders: Vec<Folder>,
    /// The files that lie in a zip within it, by their names. Each is backed as that zip is.
    inner: HashMap<String, InnerFile>,
}

#[derive(Clone)]
struct InnerFile {
    /// For a message.
    path: String,
    archive: Arc<Archive>,
    packed: PackedFile,
}

#[derive(Clone)]
pub struct Folder {
    pub name: String,
    /// Why it could not be read.
    pub error: Option<String>,
}

#[derive(Clone)]
enum Backing {
    Disk(Vec<PathBuf>),
    Zip(PathBuf, Archive),
    /// In the executable, under this program's name.
    Carried(&'static str, Vec<&'static [u8]>),
}

impl Default for Backing {
    fn default() -> Self {
        Self::Disk(Vec::new())
    }
}

impl Store {
    /// A folder or a zip. `None` is any other file.
    pub fn open_collection(path: &Path) -> Result<Option<Self>> {
        let cannot_read = || files::cannot_read(path.display());
        if fs::metadata(path).with_context(cannot_read)?.is_dir() {
            return Self::folder(path, usize::MAX).map(Some);
        }
        if !archive::is_archive(path).with_context(cannot_read)? {
            return Ok(None);
        }
        let archive = Archive::open(path).with_context(cannot_read)?;
        Ok(Some(Self {
            name: text::of_name(path.file_stem().unwrap_or_default()),
            names: archive.files.iter().map(|file| file.name.clone()).collect(),
            backing: Backing::Zip(path.to_owned(), archive),
            ..Self::default()
        }))
    }

    pub fn carried(program: &'static str) -> Self {
        let files = CARRIED.iter().filter(|(owner, _, _)| *owner == program);
        let (names, contents) = files
            .map(|&(_, name, bytes)| (name.to_owned(), bytes))
            .unzip();
        Self {
            name: program.to_owned(),
            names,
            backing: Backing::Carried(program, contents),
            ..Self::default()
        }
    }

    /// Each file holds its own path, or else what follows a `=`.
    #[cfg(test)]
    pub fn of_paths(name: &str, paths: &[&'static str]) -> Self {
        let files = paths
            .iter()
            .map(|path| path.split_once('=').unwrap_or((path, path)));
        let (names, contents) = files
            .map(|(path, text)| (path.to_owned(), text.as_bytes()))
            .unzip();
        Self {
            name: name.to_owned(),
            names,
            backing: Backing::Carried("data", contents),
            ..Self::default()
        }
    }

    /// The folder that may have the answer to an input file, and that file's index.
    pub fn around(path: &Path) -> Result<(Self, usize)> {
        let cannot_read = || files::cannot_read(path.display());
        let path = &std::path::absolute(path)?;
        let folder = path.parent().with_context(cannot_read)?;
        let is_input_folder = last_name(folder).eq_ignore_ascii_case("input");
        let (root, depth) = match folder.parent() {
            Some(above) if is_input_folder => (above, 2),
            _ => (folder, 1),
        };
        let store = Self::folder(root, depth)?;
        let index = store.find_in_any_case(&name_within(root, path));
        Ok((store, index.with_context(cannot_read)?))
    }

    pub fn folder(root: &Path, depth: usize) -> Result<Self> {
        let mut paths = Vec::new();
        let mut folders = Vec::new();
        let walk = WalkDir::new(root).follow_links(true).max_depth(depth);
        let is_real =
            |entry: &DirEntry| entry.depth() == 0 || !archive::is_litter(&last_name(entry.path()));
        for entry in walk.sort_by_file_name().into_iter().filter_entry(is_real) {
            interrupt::check()?;
            let (path, error) = match entry {
                Ok(entry) if entry.depth() == 0 => continue,
                Ok(entry) => (entry.into_path(), None),
                Err(error) if error.depth() == 0 => {
                    return Err(anyhow!(error).context(files::cannot_read(root.display())));
                }
                Err(error) => (error.path().unwrap_or(root).to_owned(), Some(error)),
            };
            if path.is_dir() {
                // A link back up the tree hides nothing.
                let cause = error.as_ref().and_then(walkdir::Error::io_error);
                let cause = cause.map(|cause| anyhow!(io::Error::from(cause.kind())));
                folders.push(Folder {
                    name: name_within(root, &path),
                    error: cause.map(|cause| files::why_unreadable(path.display(), cause)),
                });
            } else {
                // A broken link is an error only if it turns out to be needed.
                paths.push(path);
            }
        }
        Ok(Self {
            name: last_name(&sandbox::real_path(root).unwrap_or_default()),
            names: paths.iter().map(|path| name_within(root, path)).collect(),
            backing: Backing::Disk(paths),
            folders,
            inner: HashMap::new(),
        })
    }

    /// The list of an archive that lies in it.
    pub fn open_archive(&self, file: usize) -> Result<Archive> {
        match &self.backing {
            Backing::Disk(paths) if !self.is_mounted(file) => Archive::open(&paths[file]),
            _ => Archive::of_bytes(self.read(file)?, self.names[file].as_ref()),
        }
    }

    /// Lets the files of that archive stand in a folder that is not there yet. No index changes.
    pub fn mount(&mut self, file: usize, archive: Archive, folder: &str) {
        let archive = Arc::new(archive);
        for packed in &archive.files {
            match &mut self.backing {
                Backing::Disk(paths) => paths.push(paths[file].clone()),
                Backing::Zip(_, outer) => outer.files.push(outer.files[file].clone()),
                Backing::Carried(_, contents) => contents.push(contents[file]),
            }
            let name = format!("{folder}{}", packed.name);
            let inner = InnerFile {
                path: format!("{}/{}", self.path(file), packed.name),
                archive: Arc::clone(&archive),
                packed: packed.clone(),
            };
            self.inner.insert(name.clone(), inner);
            self.names.push(name);
        }
    }

    fn inner(&self, file: usize) -> Option<&InnerFile> {
        self.inner.get(&self.names[file])
    }

    pub fn is_mounted(&self, file: usize) -> bool {
        self.inner(file).is_some()
    }

    /// Whether it lies in an archive.
    pub fn is_packed(&self, file: usize) -> bool {
        self.packed(file).is_some()
    }

    fn packed(&self, file: usize) -> Option<&PackedFile> {
        match self.inner(file) {
            Some(inner) => Some(&inner.packed),
            None => Some(&self.archive()?.files[file]),
        }
    }

    /// Forgets the files of any other name.
    pub fn retain(&mut self, is_kept: impl Fn(&str) -> bool) {
        fn keep<T>(all: &mut Vec<T>, are_kept: &[bool]) {
            let flagged = std::mem::take(all).into_iter().zip(are_kept);
            *all = flagged
                .filter(|&(_, &is_kept)| is_kept)
                .map(|(item, _)| item)
                .collect();
        }
        let are_kept = self.names.iter().map(|name| is_kept(name)).collect_vec();
        keep(&mut self.names, &are_kept);
        self.folders
            .retain(|folder| is_kept(&format!("{}/", folder.name)));
        match &mut self.backing {
            Backing::Disk(paths) => keep(paths, &are_kept),
            Backing::Zip(_, archive) => {
                keep(&mut archive.files, &are_kept);
                archive.folders.retain(|name| is_kept(&format!("{name}/")));
            }
            Backing::Carried(_, contents) => keep(contents, &are_kept),
        }
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn name_of(&self, file: usize) -> &str {
        &self.names[file]
    }

    /// Each file, with its name.
    pub fn files(&self) -> impl Iterator<Item = (usize, &str)> {
        self.names.iter().map(String::as_str).enumerate()
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|stored| stored == name)
    }

    /// As on Windows, if there is no file of just this name.
    pub fn find_in_any_case(&self, name: &str) -> Option<usize> {
        let is_alike = |stored: &String| stored.eq_ignore_ascii_case(name);
        self.find(name)
            .or_else(|| self.names.iter().position(is_alike))
    }

    /// A source in which some ASCII is to be looked for. It is empty if it cannot be read.
    pub fn code(&self, file: usize) -> String {
        String::from_utf8_lossy(&self.read(file).unwrap_or_default()).into_owned()
    }

    /// The folders that hold all its files. It is empty or ends in a slash.
    pub fn wrapping(&self) -> &str {
        shared_folder(self.names.iter().map(String::as_str))
    }

    pub fn archive(&self) -> Option<&Archive> {
        match &self.backing {
            Backing::Zip(_, archive) => Some(archive),
            _ => None,
        }
    }

    /// Whether an archive has several entries of this file's name. The last one is read.
    pub fn is_repeated(&self, file: usize) -> bool {
        self.packed(file).is_some_and(|packed| packed.is_repeated)
    }

    /// The files that are read: each one, or the archive.
    pub fn on_disk(&self) -> &[PathBuf] {
        match &self.backing {
            Backing::Disk(paths) => paths,
            Backing::Zip(path, _) => std::slice::from_ref(path),
            Backing::Carried(..) => &[],
        }
    }

    /// For a message.
    pub fn path(&self, file: usize) -> String {
        if let Some(inner) = self.inner(file) {
            return inner.path.clone();
        }
        match &self.backing {
            Backing::Disk(paths) => paths[file].display().to_string(),
            Backing::Zip(path, _) => format!("{}/{}", path.display(), self.names[file]),
            Backing::Carried(program, _) => {
                let name = &self.names[file];
                say!("built-in {program}/{name}", "自带的 {program}/{name}")
            }
        }
    }

    /// In bytes, or 0 if the file cannot be read.
    pub fn size(&self, file: usize) -> u64 {
        if let Some(inner) = self.inner(file) {
            return inner.packed.size();
        }
        match &self.backing {
            Backing::Disk(paths) => fs::metadata(&paths[file]).map_or(0, |file| file.len()),
            Backing::Zip(_, archive) => archive.files[file].size(),
            Backing::Carried(_, contents) => contents[file].len() as u64,
        }
    }

    pub fn read(&self, file: usize) -> Result<Vec<u8>> {
        let bytes = match (self.inner(file), &self.backing) {
            (Some(inner), _) => inner.archive.read(&inner.packed),
            (None, Backing::Disk(paths)) => held::read(&paths[file]).map_err(Into::into),
            (None, Backing::Zip(_, archive)) => archive.read(&archive.files[file]),
            (None, Backing::Carried(_, contents)) => Ok(contents[file].to_vec()),
        };
        bytes.with_context(|| files::cannot_read(self.path(file)))
    }
}

pub fn name_within(root: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(root).unwrap_or(path).iter();
    parts.map(text::of_name).join("/")
}
