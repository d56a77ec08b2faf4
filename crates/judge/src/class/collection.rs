//! One thing that the teacher named, without what is no pupil's.

use super::entries::{count_pupils, entries, has_problems_own};
use super::items::{Content, Item, ItemKind, Listing, without_extension};
use crate::base::text;
use crate::data::layout::{self, is_data_folder, is_source_folder};
use crate::data::left_out::{LeftOut, Unused};
use crate::data::names::{Names, is_model_answer};
use anyhow::Result;
use itertools::Itertools;
use std::fs;
use std::path::{self, Component, Path, PathBuf};

/// What compilers and editors leave behind.
const LEFTOVERS: [&str; 7] = ["exe", "o", "obj", "class", "pyc", "pdb", "ppu"];
/// A folder that has this is one that `--out` wrote.
pub const RESULTS_FILE: &str = "results.json";

/// The parts of a path from the root of the disk, which tell namesakes apart.
pub type Home = Vec<String>;

pub struct Collection {
    pub home: Home,
    pub items: Vec<Item>,
    /// How many folders only wrap the rest.
    pub depth: usize,
    /// Whether it is a single file, in the folder `home`.
    pub is_loose: bool,
    /// Whether each folder in it is a pupil, whatever it is called.
    pub is_roll: bool,
    pub left_out: Vec<LeftOut>,
}

/// A file that is no source, unless that is plain.
pub fn worth_mentioning(Item { path, parts, .. }: &Item) -> Option<LeftOut> {
    let extension = Path::new(path).extension().unwrap_or_default();
    let is_plain = LEFTOVERS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
        || layout::is_of_case(&parts.join("/"));
    (!is_plain).then(|| Unused::NoSource.of(path.clone()))
}

impl Collection {
    /// `apart` are folders that hold no pupil's work.
    pub fn of(
        Listing { path, items: found }: Listing,
        names: &Names,
        apart: &[PathBuf],
    ) -> Result<Self> {
        let path = path.as_path();
        let absolute = if path.file_name().is_some() {
            path::absolute(path)?
        } else {
            path.canonicalize()?
        };
        let parts = absolute
            .components()
            .filter(|part| matches!(part, Component::Normal(_)));
        let mut home = parts.map(text::of_name).collect_vec();
        let name = home.pop().unwrap_or_default();
        let mut collection = Self {
            home,
            items: Vec::new(),
            depth: 0,
            is_loose: found.is_none(),
            is_roll: false,
            left_out: Vec::new(),
        };
        let Some(items) = found else {
            let kind = ItemKind::Source(Content::OnDisk(path.to_owned()));
            collection.items.push(Item {
                parts: vec![name],
                ..Item::itself(path.display(), kind)
            });
            return Ok(collection);
        };
        collection.home.push(if path.is_dir() {
            name
        } else {
            without_extension(&name).to_owned()
        });
        collection.items = items;
        collection.take_out(Unused::Hidden, |item| {
            item.parts.iter().any(|part| part.starts_with('.'))
        });
        collection.take_out_outputs(path, apart);
        collection.unwrap(names);
        Ok(collection)
    }

    /// Those that are work are listed.
    fn take_out(&mut self, reason: Unused, is_meant: impl Fn(&Item) -> bool) {
        let taken = self
            .items
            .extract_if(.., |item| is_meant(item))
            .filter(Item::is_work);
        self.left_out.extend(taken.map(|item| reason.of(item.path)));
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
                        .map(text::of_name)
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
            self.take_out(Unused::NoPupils, |item| !item.parts.starts_with(&roll));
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
            self.take_out(Unused::Teachers, is_teachers);
        }
        let is_in_data = |item: &Item| {
            item.parts
                .get(shared)
                .is_some_and(|name| is_data_folder(name) || name.eq_ignore_ascii_case("testdata"))
        };
        if self
            .items
            .iter()
            .any(|item| is_in_data(item) && layout::is_input(&item.parts.join("/")))
        {
            self.take_out(Unused::NoPupils, is_in_data);
        }
        let wrapping = self.wrapping_folders(names);
        let outside = self
            .items
            .extract_if(.., |item| !item.parts.starts_with(&wrapping))
            .filter(Item::is_file);
        self.left_out
            .extend(outside.filter_map(|item| worth_mentioning(&item)));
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
            shared.starts_with(folder) || beside.into_iter().any(|name| is_data_folder(name))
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
