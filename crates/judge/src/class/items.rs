//! Lists all that was handed in. A zip is a folder like any other, wherever it lies.

use crate::data::archive::{self, Archive};
use crate::data::store::Store;
use crate::languages::Language;
use crate::units::MIB;
use crate::{files, interrupt, text};
use anyhow::{Context, Result, anyhow, ensure};
use itertools::chain;
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

/// How many zips may lie within each other.
const MOST_NESTED: usize = 4;
/// Only sources and zips are unpacked, into memory: so much in all, from one zip within the class,
/// and for one source.
pub const MOST_UNPACKED: u64 = 1024 * MIB;
const MOST_FROM_ONE: u64 = 256 * MIB;
const LARGEST_SOURCE: u64 = MIB;
/// What any entry counts for, so that the limits hold for their number too.
const ENTRY_SIZE: u64 = 1024;

pub struct Item {
    /// Its folders and its own name, from what the teacher named. An archive's has no extension.
    pub parts: Vec<String>,
    /// For a message.
    pub path: String,
    pub kind: ItemKind,
}

pub enum ItemKind {
    Source(Content),
    /// A source whose name ends in `.txt` too.
    Disguised(Content),
    Folder,
    /// With the reason.
    UnreadFolder(String),
    UnreadArchive(String),
    Other,
}

pub enum Content {
    OnDisk(PathBuf),
    /// Or else why it could not be.
    Unpacked(Result<Vec<u8>, String>),
}

impl Item {
    /// Whether it is a source, or may hold one.
    pub fn is_work(&self) -> bool {
        !matches!(
            self.kind,
            ItemKind::Folder | ItemKind::Other | ItemKind::Disguised(_)
        )
    }

    pub fn is_file(&self) -> bool {
        matches!(
            self.kind,
            ItemKind::Source(_) | ItemKind::Other | ItemKind::Disguised(_)
        )
    }
}

pub fn is_source(name: impl AsRef<Path>) -> bool {
    Language::of(name.as_ref()).is_some()
}

fn is_disguised(name: &str) -> bool {
    name.to_lowercase()
        .strip_suffix(".txt")
        .is_some_and(is_source)
}

fn kind_of(name: &str, content: impl FnOnce() -> Content) -> ItemKind {
    match name {
        _ if is_source(name) => ItemKind::Source(content()),
        _ if is_disguised(name) => ItemKind::Disguised(content()),
        _ => ItemKind::Other,
    }
}

fn is_archive(name: &str) -> bool {
    archive::is_named_zip(name.as_ref()) || archive::is_other_kind(name.as_ref())
}

pub fn without_extension(name: &str) -> &str {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem.strip_suffix(".tar").unwrap_or(stem)
}

/// `..` leads nowhere, since nothing is written.
fn parts_of(name: &str) -> Vec<String> {
    name.split('/')
        .filter(|part| *part != "..")
        .map(String::from)
        .collect()
}

/// What a folder or an archive holds, or `None` for any other file. `left` is how much may be unpacked.
pub fn of(path: &Path, left: &mut u64) -> Result<Option<Vec<Item>>> {
    let cannot_read = || files::cannot_read(path.display());
    if fs::metadata(path).with_context(cannot_read)?.is_dir() {
        return in_folder(path, left).map(Some);
    }
    if !archive::is_archive(path).with_context(cannot_read)? {
        return Ok(None);
    }
    let shown = text::decode(path.as_os_str().as_encoded_bytes());
    Ok(Some(in_archive(Archive::open(path), &shown, 1, left)))
}

fn in_folder(root: &Path, left: &mut u64) -> Result<Vec<Item>> {
    let store = Store::folder(root, usize::MAX)?;
    let mut items = vec![Item {
        parts: Vec::new(),
        path: root.display().to_string(),
        kind: ItemKind::Folder,
    }];
    for folder in &store.folders {
        let kind = folder
            .error
            .clone()
            .map_or(ItemKind::Folder, ItemKind::UnreadFolder);
        items.push(Item {
            parts: parts_of(&folder.name),
            path: root.join(&folder.name).display().to_string(),
            kind,
        });
    }
    for (index, (name, file)) in store.names().iter().zip(store.on_disk()).enumerate() {
        interrupt::check()?;
        let path = store.path(index);
        if is_archive(name) {
            items.extend(nested(name, Archive::open(file), &path, 1, left));
        } else {
            let kind = kind_of(name, || Content::OnDisk(file.clone()));
            items.push(Item {
                parts: parts_of(name),
                path,
                kind,
            });
        }
    }
    Ok(items)
}

/// An archive within the class gets only a share, so that no one pupil's can use up all.
fn nested(
    name: &str,
    archive: Result<Archive>,
    path: &str,
    depth: usize,
    left: &mut u64,
) -> Vec<Item> {
    let share = MOST_FROM_ONE.min(*left);
    let mut unused = share;
    let mut items = in_archive(archive, path, depth, &mut unused);
    *left -= share - unused;
    let folder = parts_of(without_extension(name));
    for item in &mut items {
        item.parts.splice(..0, folder.iter().cloned());
    }
    items
}

/// The archive itself, which has no parts, and then what it holds.
fn in_archive(archive: Result<Archive>, path: &str, depth: usize, left: &mut u64) -> Vec<Item> {
    let (kind, within) = match archive.and_then(|archive| unpack(&archive, path, depth, left)) {
        Ok(items) => (ItemKind::Folder, items),
        Err(error) => (
            ItemKind::UnreadArchive(files::describe(&error.context(files::cannot_read(path)))),
            Vec::new(),
        ),
    };
    chain(
        [Item {
            parts: Vec::new(),
            path: path.to_owned(),
            kind,
        }],
        within,
    )
    .collect()
}

fn unpack(archive: &Archive, path: &str, depth: usize, left: &mut u64) -> Result<Vec<Item>> {
    ensure!(
        depth <= MOST_NESTED,
        say!(
            "it lies within {MOST_NESTED} other archives",
            "它外面已经套了 {MOST_NESTED} 层压缩包"
        )
    );
    let is_read = |file: &&archive::Entry| {
        is_archive(&file.name)
            || (is_source(&file.name) || is_disguised(&file.name)) && file.size <= LARGEST_SOURCE
    };
    let entries = (archive.files.len() + archive.folders.len()) as u64;
    let asked = ENTRY_SIZE * entries
        + archive
            .files
            .iter()
            .filter(is_read)
            .map(|file| file.size)
            .sum::<u64>();
    archive::ensure_within(asked, *left)?;
    *left -= asked;

    let item = |name: &str, kind: ItemKind| Item {
        parts: parts_of(name),
        path: format!("{path}/{name}"),
        kind,
    };
    let mut items: Vec<Item> = archive
        .folders
        .iter()
        .map(|name| item(name, ItemKind::Folder))
        .collect();
    for file in &archive.files {
        interrupt::check()?;
        let name = &file.name;
        let read = || match file {
            _ if file.is_repeated => Err(anyhow!(say!(
                "the archive has {name} twice",
                "压缩包里有两个 {name}"
            ))),
            _ if !is_read(&file) => Err(anyhow!(say!(
                "{name} is far too large for a source",
                "{name} 太大了，不像是源代码"
            ))),
            _ => archive.read(file),
        };
        if is_archive(name) {
            let inner =
                read().and_then(|bytes| Archive::new(Box::new(Cursor::new(bytes)), name.as_ref()));
            items.extend(nested(
                name,
                inner,
                &format!("{path}/{name}"),
                depth + 1,
                left,
            ));
        } else {
            let content = || Content::Unpacked(read().map_err(|error| files::describe(&error)));
            items.push(item(name, kind_of(name, content)));
        }
    }
    Ok(items)
}
