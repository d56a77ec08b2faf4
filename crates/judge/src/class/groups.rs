//! Tells the folders of a class that hold pupils, such as `3班/`, from the pupils' own.

use super::contents::Contents;
use super::item::Item;
use super::one_person::several_people;
use super::people::{is_group, is_personal, signature};
use crate::data::names::Names;
use crate::data::paths::without_extension;
use itertools::Itertools;

/// Each folder is given by its parts.
#[derive(Default)]
pub struct Groups {
    sure: Vec<Vec<String>>,
    /// Those that look like groups while their neighbours look like pupils, with what to tell the teacher.
    unclear: Vec<(Vec<String>, String)>,
}

/// A folder within a class, which may be a group.
struct ClassFolder<'a> {
    parts: &'a [String],
    items: Vec<&'a Item>,
    contents: Contents<'a>,
}

impl Groups {
    /// Among the folders at this depth, and within those that are groups.
    pub fn find(&mut self, items: &[&Item], depth: usize, problems: &Names) {
        let in_folders = items
            .iter()
            .copied()
            .filter(|item| item.parts.len() > depth + 1);
        let folders = in_folders
            .into_group_map_by(|&item| &item.parts[..=depth])
            .into_iter()
            .map(|(parts, items)| ClassFolder {
                parts,
                contents: Contents::of(items.clone(), depth + 1, problems),
                items,
            })
            .collect_vec();
        let are_among_pupils = folders
            .iter()
            .any(|folder| folder.contents.has_unsigned_work());
        for folder in folders
            .iter()
            .filter(|folder| folder.may_be_group(problems))
        {
            if are_among_pupils && !is_group(folder.name()) {
                let doubt = several_people(folder.contents.names_of_work());
                self.unclear.push((folder.parts.to_vec(), doubt));
            } else {
                self.sure.push(folder.parts.to_vec());
                self.find(&folder.items, depth + 1, problems);
            }
        }
    }

    /// That of the item's first part, from `start` on, that is no group.
    pub fn depth_past(&self, item: &Item, start: usize) -> usize {
        let is_group = |depth: usize| self.sure.iter().any(|group| *group == item.parts[..=depth]);
        (start..item.parts.len())
            .find(|&depth| !is_group(depth))
            .unwrap_or(item.parts.len())
    }

    pub fn doubt_about(&self, item: &Item) -> Option<&String> {
        let (_, doubt) = self
            .unclear
            .iter()
            .find(|(folder, _)| item.parts.starts_with(folder))?;
        Some(doubt)
    }
}

impl ClassFolder<'_> {
    fn name(&self) -> &str {
        self.parts.last().map_or("", String::as_str)
    }

    fn may_be_group(&self, problems: &Names) -> bool {
        let pupils = self.contents.pupils();
        if pupils.is_empty() || self.contents.has_unsigned_work() {
            return false;
        }
        let repeats_its_pupil = pupils.iter().any(|pupil| self.name().contains(pupil));
        let has_signed_work =
            || self.contents.has_signed_source() || self.has_problem_in_somebodys_folder(problems);
        is_group(self.name()) || pupils.len() > 1 && !repeats_its_pupil && has_signed_work()
    }

    /// `wang/coin.c` is surely someone's work on a problem, and `tree/tree.c` may be another problem.
    fn has_problem_in_somebodys_folder(&self, problems: &Names) -> bool {
        let names_problem = |part: &String| signature(problems, without_extension(part)).is_some();
        self.items.iter().filter(|item| item.is_work()).any(|item| {
            match &item.parts[self.parts.len()..] {
                [folder, rest @ ..] => {
                    is_personal(problems, folder) && rest.iter().any(names_problem)
                }
                [] => false,
            }
        })
    }
}
