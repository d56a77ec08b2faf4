//! The files in a folder or a zip, under one kind of name. Nothing is unpacked to the disk.

use super::text;
use crate::MIB;
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use zip::ZipArchive;

const MAX_ENTRIES: usize = 100_000;
const MAX_UNPACKED: u64 = 1024 * MIB;

type Archive = ZipArchive<BufReader<File>>;

pub struct Store {
    /// From the root, with `/` between the parts. A file is known by its index here.
    names: Vec<String>,
    place: Place,
    /// Why a subfolder could not be read.
    pub gaps: Vec<String>,
}

enum Place {
    Folder(Vec<PathBuf>),
    Zip {
        path: PathBuf,
        archive: RefCell<Archive>,
        entries: Vec<usize>,
    },
}

impl Store {
    /// For a single file, this gives the folder that may have its answer, and the file's index.
    pub fn open(path: &Path) -> Result<(Self, Option<usize>)> {
        let cannot_read = || format!("cannot read {}", path.display());
        if fs::metadata(path).with_context(cannot_read)?.is_dir() {
            return Ok((Self::folder(path, usize::MAX)?, None));
        }
        if is_zip(path).with_context(cannot_read)? {
            return Ok((Self::zip(path).with_context(cannot_read)?, None));
        }
        let path = &std::path::absolute(path)?;
        let folder = path.parent().with_context(cannot_read)?;
        let is_input_folder = folder
            .file_name()
            .is_some_and(|name| name.eq_ignore_ascii_case("input"));
        let (root, depth) = match folder.parent() {
            Some(above) if is_input_folder => (above, 2),
            _ => (folder, 1),
        };
        let store = Self::folder(root, depth)?;
        // Some systems take a name in any letter case.
        let name = name_within(root, path);
        let exact = store.names.iter().position(|listed| *listed == name);
        let index = exact.or(store
            .names
            .iter()
            .position(|listed| listed.eq_ignore_ascii_case(&name)));
        Ok((store, Some(index.with_context(cannot_read)?)))
    }

    fn folder(root: &Path, depth: usize) -> Result<Self> {
        let (mut paths, mut gaps) = (Vec::new(), Vec::new());
        let walk = WalkDir::new(root)
            .follow_links(true)
            .max_depth(depth)
            .sort_by_file_name();
        for entry in walk.into_iter().filter_entry(|entry| {
            entry.depth() == 0 || !text::is_litter(&entry.file_name().to_string_lossy())
        }) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => paths.push(entry.into_path()),
                Err(error) if error.depth() == 0 => {
                    bail!("cannot read {}: {error}", root.display())
                }
                Err(error) => match error.path() {
                    // A broken link is an error only if it turns out to be part of a case.
                    Some(path) if !path.is_dir() => paths.push(path.to_owned()),
                    _ => gaps.push(format!("left out a folder: {error}")),
                },
            }
        }
        let names = paths.iter().map(|path| name_within(root, path)).collect();
        Ok(Self {
            names,
            place: Place::Folder(paths),
            gaps,
        })
    }

    /// Reads the whole archive once, so that a fault in it shows before any case is run.
    fn zip(path: &Path) -> Result<Self> {
        let mut archive =
            ZipArchive::new(BufReader::new(File::open(path)?)).context("the archive is damaged")?;
        ensure!(
            archive.len() <= MAX_ENTRIES,
            "the archive has over {MAX_ENTRIES} entries"
        );
        let (mut names, mut entries, mut unpacked) = (Vec::new(), Vec::new(), 0_u64);
        for index in 0..archive.len() {
            let entry = archive
                .by_index_raw(index)
                .context("the archive is damaged")?;
            ensure!(
                !entry.encrypted(),
                "the archive is encrypted; unpack it, and name the folder"
            );
            unpacked = unpacked.saturating_add(entry.size());
            ensure!(
                unpacked <= MAX_UNPACKED,
                "the archive unpacks to over {} MiB",
                MAX_UNPACKED / MIB
            );
            let name = text::utf8_or_gbk(entry.name_raw()).replace('\\', "/");
            if !name.ends_with('/') && !name.split('/').any(text::is_litter) {
                names.push(
                    name.split('/')
                        .filter(|part| !matches!(*part, "" | "."))
                        .join("/"),
                );
                entries.push(index);
            }
        }
        for (name, &index) in names.iter().zip(&entries) {
            unpack(&mut archive, index, &mut io::sink()).with_context(|| name.clone())?;
        }
        let place = Place::Zip {
            path: path.to_owned(),
            archive: RefCell::new(archive),
            entries,
        };
        Ok(Self {
            names,
            place,
            gaps: Vec::new(),
        })
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// For a message.
    pub fn path(&self, file: usize) -> String {
        match &self.place {
            Place::Folder(paths) => paths[file].display().to_string(),
            Place::Zip { path, .. } => format!("{}/{}", path.display(), self.names[file]),
        }
    }

    pub fn read(&self, file: usize) -> Result<Vec<u8>> {
        let cannot_read = || format!("cannot read {}", self.path(file));
        match &self.place {
            Place::Folder(paths) => fs::read(&paths[file]).with_context(cannot_read),
            Place::Zip {
                archive, entries, ..
            } => {
                let mut bytes = Vec::new();
                unpack(&mut archive.borrow_mut(), entries[file], &mut bytes)
                    .with_context(cannot_read)?;
                Ok(bytes)
            }
        }
    }
}

fn is_zip(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(4).read_to_end(&mut start)?;
    let is_named_so = path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    Ok(is_named_so || start == b"PK\x03\x04")
}

/// Holds an entry to the size that it declares, on which the limit rests.
fn unpack(archive: &mut Archive, index: usize, sink: &mut dyn Write) -> Result<()> {
    let entry = archive
        .by_index(index)
        .context("only stored and deflated entries can be read")?;
    let size = entry.size();
    let copied = io::copy(&mut entry.take(size + 1), sink).context("the entry is damaged")?;
    ensure!(
        copied == size,
        "the entry is damaged: it is not the size that it declares"
    );
    Ok(())
}

fn name_within(root: &Path, path: &Path) -> String {
    path.strip_prefix(root)
        .unwrap_or(path)
        .iter()
        .map(text::file_name)
        .join("/")
}
