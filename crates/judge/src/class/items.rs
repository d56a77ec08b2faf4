//! Lists all that was handed in. A zip is a folder like any other, wherever it lies.

use crate::base::units::MIB;
use crate::base::{files, interrupt, text};
use crate::data::archive::{self, Archive};
use crate::data::layout::is_data_folder;
use crate::data::store::Store;
use crate::languages::Language;
use anyhow::{Result, anyhow, ensure};
use itertools::{Itertools, chain};

use std::path::{self, Path, PathBuf};

/// How many zips may lie within each other.
const MOST_NESTED: usize = 4;
/// Only sources and zips are unpacked, into memory: so much in all, from one zip within the class,
/// and for one source.
const MOST_UNPACKED: u64 = 1024 * MIB;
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
    /// How many of the parts lie within its innermost archive, if it has one.
    pub parts_in_archive: Option<usize>,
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
    /// One that has no parts yet.
    pub fn itself(path: impl ToString, kind: ItemKind) -> Self {
        Self {
            parts: Vec::new(),
            path: path.to_string(),
            kind,
            parts_in_archive: None,
        }
    }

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

/// One thing that the teacher named.
pub struct Listing {
    pub path: PathBuf,
    /// `None` for a single file.
    pub items: Option<Vec<Item>>,
}

impl Listing {
    /// One for each path.
    pub fn of_all(paths: &[PathBuf]) -> Result<Vec<Self>> {
        let (mut listings, mut left) = (Vec::new(), MOST_UNPACKED);
        for path in paths.iter().unique_by(|path| path::absolute(path).ok()) {
            let items = match Store::open_collection(path) {
                Ok(store) => store
                    .map(|store| in_store(&store, path, &mut left))
                    .transpose()?,
                Err(error) if path.is_file() => Some(vec![Item::itself(
                    path.display(),
                    ItemKind::UnreadArchive(files::describe(&error)),
                )]),
                Err(error) => return Err(error),
            };
            listings.push(Self {
                path: path.clone(),
                items,
            });
        }
        Ok(listings)
    }

    pub fn of_store(store: &Store, path: &Path) -> Result<Self> {
        let items = Some(in_store(store, path, &mut { MOST_UNPACKED })?);
        Ok(Self {
            path: path.to_owned(),
            items,
        })
    }

    /// One for each of Arbiter's `players/day1` and `players/day2`, with its name, or else this one.
    pub fn by_day(mut self) -> Vec<(String, Self)> {
        let day_at = |item: &Item| {
            item.parts.iter().tuple_windows().position(|(above, name)| {
                above == "players"
                    && name
                        .strip_prefix("day")
                        .is_some_and(|number| number.parse::<u8>().is_ok())
            })
        };
        let in_days = self
            .items
            .iter_mut()
            .flat_map(|items| items.extract_if(.., |item| day_at(item).is_some()));
        let days = in_days
            .filter_map(|mut item| Some((item.parts.remove(day_at(&item)? + 1), item)))
            .into_group_map();
        if days.is_empty() {
            return vec![(String::new(), self)];
        }
        let listing = |(day, items)| {
            (
                day,
                Self {
                    path: self.path.clone(),
                    items: Some(items),
                },
            )
        };
        days.into_iter()
            .map(listing)
            .sorted_by_key(|(day, _): &(String, Self)| day.clone())
            .collect()
    }

    /// The folders and the name of each source that may be a pupil's.
    pub fn sources(&self) -> impl Iterator<Item = &[String]> {
        let sources = self
            .items
            .iter()
            .flatten()
            .filter(|item| item.is_file() && !matches!(item.kind, ItemKind::Other));
        sources
            .map(|item| &item.parts[..])
            .filter(|parts| !parts.iter().any(|part| is_data_folder(part)))
    }
}

fn in_store(store: &Store, root: &Path, left: &mut u64) -> Result<Vec<Item>> {
    if let Some(archive) = store.archive() {
        return Ok(in_archive(
            Ok(archive),
            &text::of_name(root),
            1,
            u64::MAX,
            left,
        ));
    }
    let mut items = vec![Item::itself(root.display(), ItemKind::Folder)];
    for folder in &store.folders {
        let kind = folder
            .error
            .clone()
            .map_or(ItemKind::Folder, ItemKind::UnreadFolder);
        items.push(Item {
            parts: parts_of(&folder.name),
            ..Item::itself(root.join(&folder.name).display(), kind)
        });
    }
    for (index, (name, file)) in store.names().iter().zip(store.on_disk()).enumerate() {
        interrupt::check()?;
        let path = store.path(index);
        if is_archive(name) {
            items.extend(nested(
                name,
                Archive::open(file),
                &path,
                1,
                MOST_FROM_ONE,
                left,
            ));
        } else {
            let kind = kind_of(name, || Content::OnDisk(file.clone()));
            items.push(Item {
                parts: parts_of(name),
                ..Item::itself(path, kind)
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
    share: u64,
    left: &mut u64,
) -> Vec<Item> {
    let opened = archive
        .as_ref()
        .map_err(|error| anyhow!(files::describe(error)));
    let mut items = in_archive(opened, path, depth, share, left);
    let folder = parts_of(without_extension(name));
    for item in &mut items {
        item.parts.splice(..0, folder.iter().cloned());
    }
    items
}

/// The archive itself, which has no parts, and then what it holds. It may use `share` of what is `left`.
fn in_archive(
    archive: Result<&Archive>,
    path: &str,
    depth: usize,
    share: u64,
    left: &mut u64,
) -> Vec<Item> {
    let (kind, within) = match archive.and_then(|archive| unpack(archive, path, depth, share, left))
    {
        Ok(items) => (ItemKind::Folder, items),
        Err(error) => (
            ItemKind::UnreadArchive(files::describe(&error.context(files::cannot_read(path)))),
            Vec::new(),
        ),
    };
    chain([Item::itself(path, kind)], within).collect()
}

fn unpack(
    archive: &Archive,
    path: &str,
    depth: usize,
    share: u64,
    left: &mut u64,
) -> Result<Vec<Item>> {
    ensure!(
        depth <= MOST_NESTED,
        say!(
            "it lies within {MOST_NESTED} other archives",
            "它外面已经套了 {MOST_NESTED} 层压缩包"
        )
    );
    let is_read = |file: &&archive::PackedFile| {
        is_archive(&file.name)
            || (is_source(&file.name) || is_disguised(&file.name)) && file.size() <= LARGEST_SOURCE
    };
    let entries = (archive.files.len() + archive.folders.len()) as u64;
    let asked = ENTRY_SIZE * entries
        + archive
            .files
            .iter()
            .filter(is_read)
            .map(|file| file.size())
            .sum::<u64>();
    archive::ensure_within(asked, share)?;
    let mib = MOST_UNPACKED / MIB;
    ensure!(
        asked <= *left,
        say!(
            "the class's zips together unpack to over {mib} MiB",
            "全班的压缩包加在一起，解压后超过了 {mib} MiB"
        )
    );
    let left_before = *left;
    *left -= asked;

    let item = |name: &str, kind: ItemKind| Item {
        parts: parts_of(name),
        path: format!("{path}/{name}"),
        kind,
        parts_in_archive: Some(parts_of(name).len()),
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
            let inner = read().and_then(|bytes| Archive::of_bytes(bytes, name.as_ref()));
            let share = (share - (left_before - *left)).min(MOST_FROM_ONE);
            items.extend(nested(
                name,
                inner,
                &format!("{path}/{name}"),
                depth + 1,
                share,
                left,
            ));
        } else {
            let content = || Content::Unpacked(read().map_err(|error| files::describe(&error)));
            items.push(item(name, kind_of(name, content)));
        }
    }
    Ok(items)
}
