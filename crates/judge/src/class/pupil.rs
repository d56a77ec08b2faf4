//! All that one pupil handed in.

use super::item::{Item, ItemKind};
use super::source_file::SourceFile;
use crate::data::archive;
use crate::data::names::plain;
use crate::data::paths::file_of;
use itertools::Itertools;

#[derive(Default)]
pub struct Pupil {
    pub name: String,
    pub sources: Vec<SourceFile>,
    /// The path of its folder or zip, or of the class if its work lies loose there.
    pub folder: String,
    /// Why this may not be one pupil, or may have more than can be seen.
    pub(super) doubt: Option<String>,
    /// The path of its zip, if it is one.
    pub(super) zip: Option<String>,
    /// Those whose names end in `.txt` too.
    pub(super) disguised: Vec<SourceFile>,
    /// Whatever else lies there.
    pub(super) others: Vec<String>,
    /// Why each could not be read.
    pub(super) unread_archives: Vec<String>,
}

impl Pupil {
    pub(super) fn take(&mut self, item: Item, within: Vec<String>, is_signed: bool) {
        let is_zipped = item.parts_in_archive == Some(within.len());
        if within.is_empty() && archive::is_named_zip(item.path.as_ref()) {
            self.zip = Some(item.path.clone());
        }
        let folder = item.path.rsplitn(within.len() + 1, ['/', '\\']).last();
        self.folder = folder.unwrap_or_default().to_owned();
        let is_linked = item
            .parts_below_link
            .is_some_and(|below| below < within.len());
        let file = |content| SourceFile {
            path: item.path,
            within: within.clone(),
            is_signed,
            is_zipped,
            is_linked,
            content,
        };
        match item.kind {
            ItemKind::Source(content) => self.sources.push(file(content)),
            ItemKind::Disguised(content) => self.disguised.push(file(content)),
            ItemKind::Folder => {}
            ItemKind::UnreadFolder(reason) => self.doubt = Some(reason),
            ItemKind::UnreadArchive(reason) => self.unread_archives.push(reason),
            ItemKind::Other => self.others.push(within.join("/")),
        }
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.sources.extend(other.sources);
        self.disguised.extend(other.disguised);
        self.others.extend(other.others);
        self.unread_archives.extend(other.unread_archives);
        self.doubt = self.doubt.take().or(other.doubt);
    }

    /// Whether this is the pupil's name, has it within, or is one word of it.
    pub(super) fn is_called(&self, name: &str) -> bool {
        let pupil = plain(file_of(&self.name));
        let name = plain(name);
        let has_it_within = name.contains(&pupil) && pupil.chars().count() > 1;
        let is_word_of_it = pupil.split(['-', ' ']).contains(&name.as_str());
        name == pupil || has_it_within || is_word_of_it
    }

    /// What may hold a newer version than the file that was marked.
    pub fn remarks(&self, marked: &SourceFile) -> Vec<String> {
        let copies = self.sources.iter().filter(|file| file.is_copy_of(marked));
        let copies = copies.map(SourceFile::name).map(|copy| {
            say!(
                "{copy} lies beside it, and was not marked",
                "旁边还有一份 {copy}，没有评它"
            )
        });
        copies.chain(self.unread_archives.iter().cloned()).collect()
    }
}
