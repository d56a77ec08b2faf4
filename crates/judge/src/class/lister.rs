//! Goes through folders and zips. A zip is a folder like any other, wherever it lies.

use super::item::{Content, Item, ItemKind};
use crate::base::units::MIB;
use crate::base::{files, interrupt, text};
use crate::data::archive::{self, Archive, PackedFile, is_named_archive};
use crate::data::paths::without_extension;
use crate::data::store::{Folder, Store};
use crate::languages::is_source;
use anyhow::Result;
use itertools::{Itertools, chain};
use std::path::Path;

/// How many zips may lie within each other.
const MOST_NESTED: usize = 4;
/// Only sources and zips are unpacked, into memory: so much in all, from one zip within the class,
/// and for one source.
const MOST_UNPACKED: u64 = 1024 * MIB;
const MOST_FROM_ONE: u64 = 256 * MIB;
const LARGEST_SOURCE: u64 = MIB;
/// What any entry counts for, so that the limits hold for their number too.
const ENTRY_SIZE: u64 = 1024;

fn is_disguised(name: &str) -> bool {
    name.to_lowercase()
        .strip_suffix(".txt")
        .is_some_and(is_source)
}

pub(super) fn kind_of(name: &str, content: impl FnOnce() -> Content) -> ItemKind {
    if is_source(name) {
        ItemKind::Source(content())
    } else if is_disguised(name) {
        ItemKind::Disguised(content())
    } else {
        ItemKind::Other
    }
}

/// `..` leads nowhere, since nothing is written.
fn parts_of(name: &str) -> Vec<String> {
    let parts = name.split('/').filter(|part| *part != "..");
    parts.map(String::from).collect()
}

#[derive(Default)]
pub struct Lister {
    /// In bytes, so far.
    unpacked: u64,
}

/// What an archive may take. One within the class gets only a share, so that no one pupil's can use up all.
#[derive(Clone, Copy)]
struct Allowance {
    /// How many archives may lie within each other, with this one.
    depth: usize,
    bytes: u64,
}

impl Allowance {
    fn of(bytes: u64) -> Self {
        Self {
            depth: MOST_NESTED,
            bytes,
        }
    }
}

impl Lister {
    pub fn in_store(&mut self, store: &Store, root: &Path) -> Result<Vec<Item>> {
        if let Some(archive) = store.archive() {
            let path = text::of_name(root);
            let allowance = Allowance::of(u64::MAX);
            return Ok(self.in_archive(Ok(archive.clone()), &[], &path, allowance));
        }
        let mut items = vec![Item::new(Vec::new(), root.display(), ItemKind::Folder)];
        for Folder { name, error } in &store.folders {
            let kind = error
                .clone()
                .map_or(ItemKind::Folder, ItemKind::UnreadFolder);
            items.push(Item::new(parts_of(name), root.join(name).display(), kind));
        }
        for ((index, name), file) in store.files().zip(store.on_disk()) {
            interrupt::check()?;
            let path = store.path(index);
            let parts = parts_of(name);
            let mut upwards = (0..parts.len()).rev().zip(file.ancestors());
            let link = upwards.find_map(|(depth, part)| part.is_symlink().then_some(depth));
            let found = if is_named_archive(name) {
                let parts = parts_of(without_extension(name));
                let allowance = Allowance::of(MOST_FROM_ONE);
                self.in_archive(Archive::open(file), &parts, &path, allowance)
            } else {
                let kind = kind_of(name, || Content::OnDisk(file.clone()));
                vec![Item::new(parts, path, kind)]
            };
            items.extend(found.into_iter().map(|item| item.behind_link(link)));
        }
        Ok(items)
    }

    /// The archive itself, as a folder with these parts, and then what it holds.
    fn in_archive(
        &mut self,
        archive: Result<Archive>,
        parts: &[String],
        path: &str,
        allowance: Allowance,
    ) -> Vec<Item> {
        let itself = |kind: ItemKind| Item::new(parts.to_vec(), path, kind);
        match archive.and_then(|archive| self.unpack(&archive, parts, path, allowance)) {
            Ok(items) => chain([itself(ItemKind::Folder)], items).collect(),
            Err(error) => vec![itself(ItemKind::UnreadArchive(files::why_unreadable(
                path, error,
            )))],
        }
    }

    fn unpack(
        &mut self,
        archive: &Archive,
        parts: &[String],
        path: &str,
        allowance: Allowance,
    ) -> Result<Vec<Item>> {
        require!(
            allowance.depth > 0,
            "it lies within {MOST_NESTED} other archives",
            "它外面已经套了 {MOST_NESTED} 层压缩包"
        );
        let entries = (archive.files.len() + archive.folders.len()) as u64;
        let wanted = archive.files.iter().filter(|file| is_unpacked(file));
        let asked = ENTRY_SIZE * entries + wanted.map(PackedFile::size).sum::<u64>();
        archive::ensure_within(asked, allowance.bytes)?;
        let before = self.unpacked;
        let mib = MOST_UNPACKED / MIB;
        require!(
            before + asked <= MOST_UNPACKED,
            "the class's zips together unpack to over {mib} MiB",
            "全班的压缩包加在一起，解压后超过了 {mib} MiB"
        );
        self.unpacked += asked;

        let item = |name: &str, kind: ItemKind| Item {
            parts: [parts, &parts_of(name)].concat(),
            path: format!("{path}/{name}"),
            kind,
            parts_in_archive: Some(parts_of(name).len()),
            parts_below_link: None,
        };
        let folders = archive.folders.iter();
        let mut items = folders
            .map(|name| item(name, ItemKind::Folder))
            .collect_vec();
        for file in &archive.files {
            interrupt::check()?;
            let name = &file.name;
            let read = || read_packed(archive, file);
            let depth = parts.len() + parts_of(name).len().saturating_sub(1);
            let link = file.is_link.then_some(depth);
            let found = if is_named_archive(name) {
                let inner = read().and_then(|bytes| Archive::of_bytes(bytes, name.as_ref()));
                let parts = [parts, &parts_of(without_extension(name))].concat();
                let rest = Allowance {
                    depth: allowance.depth - 1,
                    bytes: (allowance.bytes - (self.unpacked - before)).min(MOST_FROM_ONE),
                };
                self.in_archive(inner, &parts, &format!("{path}/{name}"), rest)
            } else {
                let content = || Content::Unpacked(read().map_err(|error| files::describe(&error)));
                vec![item(name, kind_of(name, content))]
            };
            items.extend(found.into_iter().map(|item| item.behind_link(link)));
        }
        Ok(items)
    }
}

fn is_unpacked(file: &PackedFile) -> bool {
    let name = &file.name;
    let is_code = is_source(name) || is_disguised(name);
    is_named_archive(name) || is_code && file.size() <= LARGEST_SOURCE
}

fn read_packed(archive: &Archive, file: &PackedFile) -> Result<Vec<u8>> {
    let name = &file.name;
    require!(
        !file.is_repeated,
        "the archive has {name} twice",
        "压缩包里有两个 {name}"
    );
    require!(
        is_unpacked(file),
        "{name} is far too large for a source",
        "{name} 太大了，不像是源代码"
    );
    archive.read(file)
}
