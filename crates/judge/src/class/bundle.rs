//! One thing that the teacher named, without what is no pupil's.

use super::entries::{count_pupils, entries, has_problems_own};
use super::items::{self, Content, Item, ItemKind, without_extension};
use crate::data::layout;
use crate::names::{Names, is_model_answer};
use crate::text;
use crate::words::{Phrase, all_of, phrase};
use anyhow::Result;
use itertools::Itertools;
use std::fs;
use std::path::{self, Component, Path, PathBuf};

/// What compilers and editors leave behind.
const LEFTOVERS: [&str; 7] = ["exe", "o", "obj", "class", "pyc", "pdb", "ppu"];
/// A folder that has this is one that `--out` wrote.
pub const RESULTS_FILE: &str = "results.json";

const HIDDEN: Phrase = phrase("hidden", "它们是隐藏文件");
const TEACHERS: Phrase = phrase("by the name, the teacher's", "从名字看是老师的标程");
const NOBODYS: Phrase = phrase("in no pupil's folder", "不在任何学生的文件夹里");

/// The parts of a path from the root of the disk, which tell namesakes apart.
pub type Home = Vec<String>;

pub struct Bundle {
    pub home: Home,
    pub items: Vec<Item>,
    /// How many folders only wrap the rest.
    pub depth: usize,
    /// Whether it is a single file, in the folder `home`.
    pub is_loose: bool,
    /// Whether each folder in it is a pupil, whatever it is called.
    pub is_roll: bool,
    /// On what was taken out.
    pub notes: Vec<String>,
}

pub fn is_source_folder(name: &str) -> bool {
    name.eq_ignore_ascii_case("source") || name.eq_ignore_ascii_case("src")
}

/// A note on a file that is no source, unless that is plain.
pub fn note_on_other(Item { path, parts, .. }: &Item) -> Option<String> {
    let extension = Path::new(path).extension().unwrap_or_default();
    let is_plain = LEFTOVERS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
        || layout::is_of_case(&parts.join("/"));
    (!is_plain).then(|| {
        say!(
            "left out {path}: it is in no known language",
            "没有评测 {path}：它不是源代码。"
        )
    })
}

impl Bundle {
    /// `apart` are folders that hold no pupil's work, and `left` is how much may be unpacked.
    pub fn open(path: &Path, names: &Names, apart: &[PathBuf], left: &mut u64) -> Result<Self> {
        let found = items::of(path, left)?;
        let absolute = if path.file_name().is_some() {
            path::absolute(path)?
        } else {
            path.canonicalize()?
        };
        let parts = absolute
            .components()
            .filter(|part| matches!(part, Component::Normal(_)));
        let mut home = parts
            .map(|part| text::decode(part.as_os_str().as_encoded_bytes()))
            .collect_vec();
        let name = home.pop().unwrap_or_default();
        let mut bundle = Self {
            home,
            items: Vec::new(),
            depth: 0,
            is_loose: found.is_none(),
            is_roll: false,
            notes: Vec::new(),
        };
        let Some(items) = found else {
            let kind = ItemKind::Source(Content::OnDisk(path.to_owned()));
            bundle.items.push(Item {
                parts: vec![name],
                path: path.display().to_string(),
                kind,
            });
            return Ok(bundle);
        };
        bundle.home.push(if path.is_dir() {
            name
        } else {
            without_extension(&name).to_owned()
        });
        bundle.items = items;
        bundle.take_out(HIDDEN, |item| {
            item.parts.iter().any(|part| part.starts_with('.'))
        });
        bundle.take_out_outputs(path, apart);
        bundle.unwrap(names);
        Ok(bundle)
    }

    /// With a note on those that are work.
    fn take_out(&mut self, reason: Phrase, is_meant: impl Fn(&Item) -> bool) {
        let taken = self
            .items
            .extract_if(.., |item| is_meant(item))
            .filter(Item::is_work);
        let paths = all_of(taken.map(|item| item.path));
        if !paths.is_empty() {
            self.notes.push(say!(
                "left out {paths}: {reason}",
                "没有评测 {paths}：{reason}。"
            ));
        }
    }

    /// Only what is no work goes, since `--out` may name the class itself.
    fn take_out_outputs(&mut self, root: &Path, apart: &[PathBuf]) {
        let root = fs::canonicalize(root).unwrap_or_default();
        let named = apart
            .iter()
            .flat_map(fs::canonicalize)
            .filter_map(|folder| {
                Some(
                    folder
                        .strip_prefix(&root)
                        .ok()?
                        .iter()
                        .map(|part| text::decode(part.as_encoded_bytes()))
                        .collect_vec(),
                )
            });
        let earlier = self.items.iter().filter_map(|item| {
            item.parts
                .split_last()
                .filter(|(name, _)| *name == RESULTS_FILE)
        });
        let folders = named
            .chain(earlier.map(|(_, folder)| folder.to_vec()))
            .filter(|folder| !folder.is_empty())
            .collect_vec();
        for folder in folders {
            let holds_work = |folder: &[String]| {
                self.items
                    .iter()
                    .any(|item| item.is_work() && item.parts.starts_with(folder))
            };
            // A folder that was made only to hold it goes too.
            if let Some(length) = (1..=folder.len()).find(|&length| !holds_work(&folder[..length]))
            {
                self.items
                    .retain(|item| !item.parts.starts_with(&folder[..length]));
            }
        }
    }

    /// Goes down to the folder that holds the pupils.
    fn unwrap(&mut self, names: &Names) {
        if let Some(roll) = self.roll(names) {
            self.take_out(NOBODYS, |item| !item.parts.starts_with(&roll));
            (self.depth, self.is_roll) = (roll.len(), true);
            return;
        }
        let shared = self.shared_folders().len();
        let is_teachers = |item: &Item| {
            item.parts
                .get(shared)
                .is_some_and(|name| is_model_answer(without_extension(name)))
        };
        if self
            .items
            .iter()
            .any(|item| item.is_work() && !is_teachers(item))
        {
            self.take_out(TEACHERS, is_teachers);
        }
        let is_in_data = |item: &Item| {
            item.parts
                .get(shared)
                .is_some_and(|name| ["data", "testdata"].contains(&name.to_lowercase().as_str()))
        };
        if self
            .items
            .iter()
            .any(|item| is_in_data(item) && layout::is_input(&item.parts.join("/")))
        {
            self.take_out(NOBODYS, is_in_data);
        }
        let wrapping = self.wrapping_folders(names);
        let outside = self
            .items
            .extract_if(.., |item| !item.parts.starts_with(&wrapping))
            .filter(Item::is_file);
        self.notes
            .extend(outside.filter_map(|item| note_on_other(&item)));
        self.depth = wrapping.len();
    }

    /// A contest's `source/` or `src/`, if it has pupils' folders.
    fn roll(&self, names: &Names) -> Option<Vec<String>> {
        let has_pupils = |folder: &[String]| {
            let within = self
                .items
                .iter()
                .filter(|item| item.parts.starts_with(folder));
            entries(within, folder.len())
                .iter()
                .any(|entry| entry.is_folder && entry.has_work && names.is_personal(entry.name))
        };
        if self.home.last().is_some_and(|name| is_source_folder(name)) && has_pupils(&[]) {
            return Some(Vec::new());
        }
        let shared = self.shared_folders();
        let folders = self.items.iter().filter_map(|item| {
            let at = item
                .parts
                .iter()
                .dropping_back(1)
                .take(shared.len() + 1)
                .position(|part| is_source_folder(part))?;
            Some(&item.parts[..=at])
        });
        let is_beside_data = |folder: &[String]| {
            let above = &folder[..folder.len() - 1];
            let beside = self
                .items
                .iter()
                .filter_map(|item| item.parts.strip_prefix(above)?.first());
            shared.starts_with(folder)
                || beside
                    .into_iter()
                    .any(|name| name.eq_ignore_ascii_case("data"))
        };
        folders
            .unique()
            .find(|folder| is_beside_data(folder) && has_pupils(folder))
            .map(<[String]>::to_vec)
    }

    /// Those that hold all the work.
    fn shared_folders(&self) -> &[String] {
        let work = self.items.iter().filter(|item| item.is_work());
        work.map(|item| &item.parts[..item.parts.len().saturating_sub(1)])
            .reduce(|one, other| &one[..one.iter().zip(other).take_while(|(a, b)| a == b).count()])
            .unwrap_or_default()
    }

    /// The shared folders, if they hold a class or only repeat the name around them.
    fn wrapping_folders(&self, names: &Names) -> Vec<String> {
        let shared = self.shared_folders();
        let mut within = entries(&self.items, shared.len());
        within.retain(|entry| entry.has_work);
        if count_pupils(names, &within) > 1 && !has_problems_own(names, &within) {
            return shared.to_vec();
        }
        shared
            .iter()
            .take_while(|folder| Some(*folder) == self.home.last())
            .cloned()
            .collect()
    }
}
