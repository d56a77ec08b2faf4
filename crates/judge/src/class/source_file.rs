//! A source that was handed in.

use super::item::Content;
use crate::base::{files, held};
use crate::data::names::without_copy_mark;
use crate::data::paths::without_extension;
use crate::languages::{Language, is_source};
use crate::run::source::{self, Code, Source};
use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use std::fs;

pub struct SourceFile {
    /// For a message.
    pub path: String,
    /// Its folders within the pupil's own, and its name.
    pub(super) within: Vec<String>,
    /// Whether it lies loose in the class, so that its name has to be the pupil's.
    pub(super) is_signed: bool,
    /// Whether the pupil's folder is a zip.
    pub(super) is_zipped: bool,
    /// Whether a link that the pupil may have made leads to it, so that it may be anybody's file.
    pub(super) is_linked: bool,
    pub(super) content: Content,
}

impl SourceFile {
    /// Without the `.txt` of one that is disguised.
    pub fn name(&self) -> &str {
        let name = self.within.last().map_or("", String::as_str);
        if name.to_lowercase().ends_with(".txt") {
            without_extension(name)
        } else {
            name
        }
    }

    /// Within the pupil's folder.
    pub fn place(&self) -> String {
        self.within.join("/")
    }

    /// Within the pupil's own.
    pub(super) fn folders(&self) -> impl Iterator<Item = &str> + Clone {
        self.within.iter().dropping_back(1).map(String::as_str)
    }

    pub(super) fn stem(&self) -> &str {
        without_extension(self.name())
    }

    pub(super) fn is_copy(&self) -> bool {
        without_copy_mark(self.stem()) != self.stem()
    }

    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.is_copy()
            && self.path != other.path
            && without_copy_mark(self.stem()).eq_ignore_ascii_case(other.stem())
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        let path = &self.path;
        require!(
            !self.is_linked,
            "{path} is reached by a link, which may lead to anybody's file; put the source itself there",
            "{path} 是通过链接找到的，可能是别人的文件。请把代码本身放在那里"
        );
        match &self.content {
            Content::OnDisk(path) => {
                let cannot_read = || files::cannot_read(&self.path);
                if is_source(self.name()) {
                    let size = fs::metadata(path).with_context(cannot_read)?.len();
                    source::ensure_plausible_size(&self.path, size)?;
                }
                held::read(path).with_context(cannot_read)
            }
            Content::Unpacked(bytes) => bytes.clone().map_err(|reason| anyhow!(reason)),
        }
    }

    pub fn read(&self) -> Result<Source> {
        match (&self.content, Language::of(self.name().as_ref())) {
            (Content::OnDisk(path), None) => Source::read(path),
            (_, Some(language)) => Source::new(self.name(), Code::Text(language), self.bytes()?),
            (Content::Unpacked(_), None) => unreachable!("only sources are unpacked"),
        }
    }
}
