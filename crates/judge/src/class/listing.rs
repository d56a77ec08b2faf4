//! All that was handed in, for one path that the teacher named.

use super::item::{Item, ItemKind};
use super::lister::Lister;
use crate::base::files;
use crate::data::layout::is_data_folder;
use crate::data::store::Store;
use anyhow::Result;
use itertools::Itertools;
use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};

/// One thing that the teacher named.
pub struct Listing {
    pub path: PathBuf,
    /// `None` for a single file.
    pub items: Option<Vec<Item>>,
    /// The folder that holds the pupils, if a contest has several that could.
    pub roll: Option<&'static str>,
}

impl Listing {
    fn new(path: &Path, items: Option<Vec<Item>>) -> Self {
        Self {
            path: path.to_owned(),
            items,
            roll: None,
        }
    }

    /// One for each path.
    pub fn of_all(paths: &[PathBuf]) -> Result<Vec<Self>> {
        let mut listings = Vec::new();
        let mut lister = Lister::default();
        for path in paths.iter().unique_by(|path| path::absolute(path).ok()) {
            let items = match Store::open_collection(path) {
                Ok(Some(store)) => Some(lister.in_store(&store, path)?),
                Ok(None) => None,
                Err(error) if path.is_file() => {
                    let kind = ItemKind::UnreadArchive(files::describe(&error));
                    Some(vec![Item::new(Vec::new(), path.display(), kind)])
                }
                Err(error) => return Err(error),
            };
            listings.push(Self::new(path, items));
        }
        Ok(listings)
    }

    pub fn of_store(store: &Store, path: &Path) -> Result<Self> {
        let items = Lister::default().in_store(store, path)?;
        Ok(Self::new(path, Some(items)))
    }

    /// One for each of Arbiter's `players/day1` and `players/day2`, with its name, or else this one with its own.
    pub fn by_day(mut self, name: &str) -> Vec<(String, Self)> {
        let is_day = |pair: &[String]| {
            let number = pair[1].strip_prefix("day").unwrap_or_default();
            pair[0] == "players" && number.parse::<u8>().is_ok()
        };
        let day_at = |item: &Item| Some(item.parts.windows(2).position(is_day)? + 1);
        if self
            .items
            .iter()
            .flatten()
            .all(|item| day_at(item).is_none())
        {
            return vec![(name.to_owned(), self)];
        }
        let mut days: BTreeMap<String, Vec<Item>> = BTreeMap::new();
        for mut item in self.items.take().into_iter().flatten() {
            if let Some(at) = day_at(&item) {
                days.entry(item.parts.remove(at)).or_default().push(item);
            }
        }
        let listing = |(day, items)| (day, Self::new(&self.path, Some(items)));
        days.into_iter().map(listing).collect()
    }

    /// Forgets the files at some paths.
    pub fn remove(&mut self, is_removed: impl Fn(&str) -> bool) {
        if let Some(items) = &mut self.items {
            items.retain(|item| !is_removed(&item.path));
        }
    }

    /// The folders and the name of each source that may be a pupil's.
    pub fn sources(&self) -> impl Iterator<Item = &[String]> {
        let all = self.items.iter().flatten();
        all.filter(|item| matches!(item.kind, ItemKind::Source(_) | ItemKind::Disguised(_)))
            .map(|item| &item.parts[..])
            .filter(|parts| !parts.iter().any(|part| is_data_folder(part)))
    }
}
