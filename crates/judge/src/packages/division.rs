//! Divides the inputs that no package lists among problems, by their folders and then by their names.
//!
//! The rules have the numbers of "Which cases are whose" in `scripts/docs/data.md`.

use super::Doubt;
use super::confirmed::Support;
use super::labels::{self, is_neutral};
use super::merging::Merger;
use super::part::{Input, Part};
use super::refusals::none_called;
use super::search::{Basis, Scope, Search};
use crate::base::words::a_few_of;
use crate::data::layout::is_data_folder;
use crate::data::left_out::Unused;
use crate::data::names::plain;
use crate::data::store::Store;
use anyhow::{Result, bail};
use itertools::Itertools;
use std::collections::BTreeMap;

pub struct Division<'a> {
    pub search: &'a Search,
    pub store: &'a Store,
    pub scope: Scope,
    pub unused: Vec<(usize, Unused)>,
}

/// A folder that is no problem itself, with the inputs below it.
struct Shelf<'a> {
    /// Empty, or ending in a slash.
    path: String,
    inputs: Vec<&'a Input>,
    is_contests_data: bool,
}

/// What a folder on a shelf is.
enum Subfolder {
    Problem,
    Shelf,
    /// Its cases go with the files beside it.
    Nameless,
}

impl Division<'_> {
    /// One part for each problem that has inputs below `root`.
    pub fn problems<'a>(
        &mut self,
        root: &str,
        inputs: &'a [Input],
        has_packages: bool,
    ) -> Result<Vec<Part<'a>>> {
        if inputs.is_empty() {
            return Ok(Vec::new());
        }
        let top = Shelf {
            path: root.to_owned(),
            inputs: inputs.iter().collect(),
            is_contests_data: self.scope == Scope::Contest,
        };
        let best_within = self.support_within(root, &top.inputs);
        let parts = if root.is_empty() && self.is_called_after_its_problem(best_within) {
            vec![Part::new(&self.store.name, root, Basis::Folder, top.inputs)]
        } else if top.is_contests_data || has_packages || best_within == Support::Commanded {
            self.parts(top)
        } else {
            self.part_by_words(top)?.into_iter().collect()
        };

        let by_name = parts
            .into_iter()
            .into_group_map_by(|part| self.key(&part.name));
        let mut merger = Merger {
            store: self.store,
            is_ours: self.search.is_ours,
            unused: &mut self.unused,
        };
        let mut problems = Vec::new();
        for parts in by_name.into_values() {
            problems.push(merger.merge(parts));
        }
        problems.sort_by(|one, other| natord::compare(&one.name, &other.name));
        Ok(problems)
    }

    fn parts<'a>(&mut self, shelf: Shelf<'a>) -> Vec<Part<'a>> {
        let mut subfolders: BTreeMap<&str, Vec<&Input>> = BTreeMap::new();
        let mut flat: BTreeMap<String, Part> = BTreeMap::new();
        let mut nameless = Vec::new();
        for &input in &shelf.inputs {
            if let Some((name, _)) = input.path[shelf.path.len()..].split_once('/') {
                subfolders.entry(name).or_default().push(input);
            } else if let Some(name) = self.problem_of_flat_file(input) {
                let empty = Part::new(&name, &shelf.path, Basis::FileNames, Vec::new());
                flat.entry(self.key(&name))
                    .or_insert(empty)
                    .inputs
                    .push(input);
            } else {
                nameless.push(input);
            }
        }

        let mut parts = Vec::new();
        for (name, inputs) in subfolders {
            let path = format!("{}{name}/", shelf.path);
            match self.subfolder(name, self.support_within(&path, &inputs), &shelf) {
                Subfolder::Problem => parts.push(Part::new(name, &path, Basis::Folder, inputs)),
                Subfolder::Shelf => {
                    let is_contests_data = self.scope == Scope::Contest && is_data_folder(name);
                    parts.extend(self.parts(Shelf {
                        path,
                        inputs,
                        is_contests_data,
                    }));
                }
                Subfolder::Nameless => nameless.extend(inputs),
            }
        }
        parts.extend(flat.into_values());

        if let Some(part) = self.home_of_nameless(&mut parts) {
            part.inputs.append(&mut nameless);
        }
        self.leave_out(&nameless, Unused::NoProblems);
        if self.search.is_for_marks {
            self.note_doubts(&shelf, &mut parts, nameless);
        }
        parts
    }

    /// Rules 2 and 3: a confirmed name is a problem at any depth, and so is any other folder of a contest's data.
    fn subfolder(&self, name: &str, best_within: Support, shelf: &Shelf) -> Subfolder {
        if best_within > self.support(name) {
            Subfolder::Shelf
        } else if shelf.is_contests_data || self.is_confirmed(name) {
            Subfolder::Problem
        } else if is_data_folder(name) {
            Subfolder::Shelf
        } else if self.search.is_ours || is_neutral(name) {
            Subfolder::Nameless
        } else {
            Subfolder::Problem
        }
    }

    /// Rule 3, for the folder or the zip itself.
    fn is_called_after_its_problem(&self, best_within: Support) -> bool {
        match self.support(&self.store.name) {
            Support::Commanded => true,
            Support::None => false,
            support => self.scope == Scope::Contest && support >= best_within,
        }
    }

    /// Rule 4: flat files are divided by their names.
    fn problem_of_flat_file(&self, input: &Input) -> Option<String> {
        if input.called.is_some() || self.search.is_ours {
            return input.called.clone();
        }
        let stem = labels::stem(&input.path);
        let is_numbered = stem.ends_with(|last: char| last.is_ascii_digit());
        let is_word = !is_neutral(&stem) && !is_numbered;
        labels::file_label(&input.path).or(is_word.then_some(stem))
    }

    /// Rule 5: what names no problem goes with the flat files that do, if those are one problem's.
    fn home_of_nameless<'p, 'a>(&self, parts: &'p mut [Part<'a>]) -> Option<&'p mut Part<'a>> {
        let flat = parts
            .iter_mut()
            .filter(|part| part.basis == Basis::FileNames);
        let likeliest = flat.max_set_by_key(|part| self.is_confirmed(&part.name));
        let are_one_problem = likeliest
            .iter()
            .map(|part| self.key(&part.name))
            .all_equal();
        if are_one_problem {
            likeliest.into_iter().next()
        } else {
            None
        }
    }

    /// Rule 5: where nothing is called after the command's problem, only the words are left to go by.
    fn part_by_words<'a>(&mut self, shelf: Shelf<'a>) -> Result<Option<Part<'a>>> {
        let takes_all = self.is_all_the_commanded_problems(&shelf)?;
        let is_taken = |input: &&Input| takes_all || names_no_problem(&input.path);
        let (taken, others): (Vec<&Input>, Vec<&Input>) =
            shelf.inputs.into_iter().partition(is_taken);
        self.leave_out(&others, Unused::AnotherProblems);
        let name = self.search.confirmed.commanded();
        Ok((!taken.is_empty()).then(|| Part::new(name, &shelf.path, Basis::Folder, taken)))
    }

    /// It is an error if the user named it, and it is plainly several problems'.
    fn is_all_the_commanded_problems(&self, shelf: &Shelf) -> Result<bool> {
        let paths = shelf
            .inputs
            .iter()
            .map(|input| &input.path[shelf.path.len()..])
            .collect_vec();
        let problems = labels::problems(&paths);
        let has_several = problems.len() > 1 && !self.search.is_ours;
        let is_all_anothers = || paths.iter().all(|path| labels::label(path).is_some());
        match self.scope {
            Scope::Named if has_several => bail!(none_called(
                self.store,
                self.search.confirmed.commanded(),
                problems
            )),
            Scope::Named => Ok(true),
            Scope::Usual => Ok(!has_several && !is_all_anothers()),
            Scope::Contest | Scope::Nearby => Ok(false),
        }
    }

    /// Where a problem's files lie flat on the shelf, those of no confirmed problem could be its too.
    fn note_doubts<'a>(&self, shelf: &Shelf, parts: &mut [Part<'a>], mut unclear: Vec<&'a Input>) {
        let innermost = labels::folders(&shelf.path).next_back();
        let folders_are_problems =
            shelf.is_contests_data || is_data_folder(innermost.unwrap_or(&self.store.name));
        for part in parts.iter().filter(|part| !self.is_confirmed(&part.name)) {
            if part.basis == Basis::FileNames || !folders_are_problems {
                unclear.extend(&part.inputs);
            }
        }
        if unclear.is_empty() {
            return;
        }
        let unclear = a_few_of(unclear.iter().map(|input| self.store.path(input.file)));
        for part in parts {
            let name = &part.name;
            let lies_flat_here = part.folder == shelf.path && part.basis == Basis::FileNames;
            if lies_flat_here && self.is_confirmed(name) {
                let sentence = say!(
                    "{unclear} may be {name}'s or another problem's; put all the cases of {name}, and no others, in a folder called {name}",
                    "分不清 {unclear} 是不是 {name} 的测试点。请建一个叫 {name} 的文件夹，把这道题的测试点都放进去，别的不要放"
                );
                part.doubts.push(Doubt {
                    inputs: Vec::new(),
                    sentence,
                });
            }
        }
    }

    fn support(&self, name: &str) -> Support {
        self.search.confirmed.support(name)
    }

    fn is_confirmed(&self, name: &str) -> bool {
        self.search.confirmed.has(name)
    }

    /// That of the best confirmed name below a folder.
    fn support_within(&self, folder: &str, inputs: &[&Input]) -> Support {
        let folders = inputs
            .iter()
            .flat_map(|input| labels::folders(&input.path[folder.len()..]));
        let files = inputs.iter().filter_map(|input| input.called.as_deref());
        folders
            .chain(files)
            .unique()
            .map(|name| self.support(name))
            .max()
            .unwrap_or_default()
    }

    /// What the names of one problem share.
    fn key(&self, name: &str) -> String {
        match self.support(name) {
            Support::Commanded => self.search.confirmed.commanded().to_owned(),
            _ => plain(name),
        }
    }

    fn leave_out(&mut self, inputs: &[&Input], reason: Unused) {
        self.unused
            .extend(inputs.iter().map(|input| (input.file, reason)));
    }
}

fn names_no_problem(path: &str) -> bool {
    is_neutral(&labels::stem(path)) && labels::named_folders(path).next().is_none()
}
