//! What one pupil handed in, and which of it is marked.

use super::items::{self, Content, without_extension};
use crate::languages::Language;
use crate::names::{Names, plain, without_copy_mark};
use crate::run::source::{Code, Source};
use crate::words::in_turn;
use anyhow::{Result, anyhow, bail};
use itertools::Itertools;
use std::fs;

/// A source that was handed in.
pub struct File {
    /// For a message.
    pub path: String,
    /// Its folders within the pupil's own, and its name.
    within: Vec<String>,
    content: Content,
}

#[derive(Default)]
pub struct Student {
    pub name: String,
    pub sources: Vec<File>,
    /// Whatever else lies there.
    others: Vec<String>,
    /// Why each could not be read.
    unread_folders: Vec<String>,
    unread_archives: Vec<String>,
}

impl File {
    pub fn name(&self) -> &str {
        self.within.last().map_or("", String::as_str)
    }

    fn stem(&self) -> &str {
        without_extension(self.name())
    }

    fn is_copy(&self) -> bool {
        without_copy_mark(self.stem()) != self.stem()
    }

    /// Whether it is where the contest looks for it: `mine/mine.cpp`, in just these letters. A zip
    /// may have the pupil's folder around that.
    pub fn is_at(&self, task: &str) -> bool {
        let is_named = ["c", "cpp", "pas"]
            .iter()
            .any(|extension| self.name() == format!("{task}.{extension}"));
        is_named
            && match (&self.within[..], &self.content) {
                ([folder, _], _) | ([_, folder, _], Content::Unpacked(_)) => folder == task,
                _ => false,
            }
    }

    fn bytes(&self) -> Option<Vec<u8>> {
        match &self.content {
            Content::OnDisk(path) => fs::read(path).ok(),
            Content::Unpacked(bytes) => bytes.clone().ok(),
        }
    }

    pub fn read(&self) -> Result<Source> {
        match (&self.content, Language::of(self.name().as_ref())) {
            (Content::OnDisk(path), _) => Source::read(path),
            (Content::Unpacked(Ok(bytes)), Some(language)) => {
                Source::new(self.name(), Code::Text(language), bytes.clone())
            }
            (Content::Unpacked(bytes), _) => Err(anyhow!(bytes.clone().err().unwrap_or_default())),
        }
    }

    /// How many words of the problem's names its path has, whether the file itself has one, and
    /// whether it is no copy. `None` if it is named for another problem.
    fn fitness(&self, names: &Names) -> Option<(usize, bool, bool)> {
        let folders = self
            .within
            .iter()
            .dropping_back(1)
            .map(|folder| plain(without_copy_mark(folder)));
        let own = names.split(self.stem()).map(|(_, task)| task.to_owned());
        let tasks = folders.chain(own.clone()).collect_vec();
        let words = tasks
            .iter()
            .filter(|task| names.is_own(task))
            .flat_map(|task| task.split('-'))
            .unique()
            .count();
        (!tasks.iter().any(|task| names.is_another(task))).then_some((
            words,
            own.is_some(),
            !self.is_copy(),
        ))
    }
}

impl Student {
    /// A file that the teacher named twice counts once.
    pub(super) fn take(&mut self, kind: items::ItemKind, path: String, within: Vec<String>) {
        match kind {
            items::ItemKind::Source(_) if self.sources.iter().any(|known| known.path == path) => {}
            items::ItemKind::Source(content) => self.sources.push(File {
                path,
                within,
                content,
            }),
            items::ItemKind::Folder => {}
            items::ItemKind::UnreadFolder(reason) => self.unread_folders.push(reason),
            items::ItemKind::UnreadArchive(reason) => self.unread_archives.push(reason),
            items::ItemKind::Other => self.others.push(within.join("/")),
        }
    }

    /// The one source that is best named for the problem. The error says why there is none to mark.
    pub fn source(&self, names: &Names) -> Result<&File> {
        if let Some(reason) = self.unread_folders.first() {
            bail!(reason.clone());
        }
        let candidates = self
            .sources
            .iter()
            .filter(|file| file.fitness(names).is_some());
        let best = candidates.max_set_by_key(|file| file.fitness(names));
        // A zip may lie beside what was unpacked from it.
        if let Some(&first) = best.first()
            && best
                .iter()
                .map(|file| (file.name(), file.bytes()))
                .all_equal()
        {
            return Ok(first);
        }
        let sources = self.sources.iter().map(|file| file.within.join("/"));
        let found = sources
            .chain(self.others.iter().cloned())
            .take(5)
            .join(", ");
        let files = best.iter().map(|file| &file.path).join(", ");
        bail!(if !best.is_empty() {
            say!(
                "several sources: {files}",
                "有多份代码，不知道该评哪一份：{files}"
            )
        } else if !self.unread_archives.is_empty() {
            in_turn(self.unread_archives.clone())
        } else if found.is_empty() {
            say!("no source", "没有找到代码")
        } else {
            say!(
                "no source; found {found}",
                "没有找到这道题的代码，只有 {found}"
            )
        })
    }

    /// What may hold a newer version than the file that was marked.
    pub fn remarks(&self, marked: &File) -> Vec<String> {
        let is_its_copy = |file: &&File| {
            file.is_copy()
                && !std::ptr::eq(*file, marked)
                && without_copy_mark(file.stem()).eq_ignore_ascii_case(marked.stem())
        };
        let copies = self.sources.iter().filter(is_its_copy).map(File::name);
        let copies = copies.map(|copy| {
            say!(
                "{copy} lies beside it, and was not marked",
                "旁边还有一份 {copy}，没有评它"
            )
        });
        copies.chain(self.unread_archives.iter().cloned()).collect()
    }
}
