//! Divides the inputs that no package lists among problems, by their folders and then by their names.

use super::confirmed::Confirmed;
use super::labels::{self, HANDOUTS, is_neutral};
use super::survey::Scope;
use crate::base::words::a_few_of;
use crate::data::layout::{folder_and_file, is_data_folder};
use crate::data::left_out::Unused;
use crate::data::names::plain;
use crate::data::store::Store;
use itertools::{Itertools, chain};
use std::collections::{BTreeMap, HashMap};

/// How a folder is called whose cases have been replaced.
const SUPERSEDED: [&str; 6] = ["old", "bak", "backup", "原", "旧", "备份"];

pub struct Input {
    pub file: usize,
    pub answer: Option<usize>,
    /// Without any `input/` that only sets it apart from its answer.
    pub path: String,
    /// The confirmed name that its own has.
    pub called: Option<String>,
}

/// The inputs that one folder holds for a problem.
pub struct Part<'a> {
    pub name: String,
    /// Empty, or ending in a slash.
    pub folder: String,
    /// Whether the folder is the problem's, and not one in which its files lie among others.
    pub owns_folder: bool,
    pub inputs: Vec<&'a Input>,
    /// What could change a mark and cannot be told, with what to do about it.
    pub doubt: Option<String>,
}

pub struct Division<'a> {
    pub store: &'a Store,
    pub confirmed: &'a Confirmed,
    pub scope: Scope,
    /// Whether marks rest on it. Otherwise it is enough to say what was left out.
    pub is_strict: bool,
    /// Whether every problem that may lie here is confirmed, as beside one of ours.
    pub knows_all_names: bool,
    pub unused: Vec<(usize, Unused)>,
}

impl<'a> Part<'a> {
    pub fn whole(name: &str, folder: &str, inputs: Vec<&'a Input>) -> Self {
        Self {
            name: name.to_owned(),
            folder: folder.to_owned(),
            owns_folder: true,
            inputs,
            doubt: None,
        }
    }
}

impl Input {
    fn file_name(&self) -> &str {
        folder_and_file(&self.path).1
    }
}

impl Division<'_> {
    /// That of the best confirmed name below a folder.
    pub fn weight_within(&self, folder: &str, inputs: &[&Input]) -> usize {
        let names = inputs.iter().flat_map(|input| {
            chain(
                labels::folders(&input.path[folder.len()..]),
                input.called.as_deref(),
            )
        });
        names
            .unique()
            .map(|name| self.confirmed.weight(name))
            .max()
            .unwrap_or(0)
    }

    /// Of a folder that is no problem itself. In a contest's data, each folder is one whatever it is called.
    pub fn parts<'a>(
        &mut self,
        folder: &str,
        inputs: Vec<&'a Input>,
        is_contests_data: bool,
    ) -> Vec<Part<'a>> {
        let (mut parts, mut flat, mut nameless) = (Vec::new(), BTreeMap::new(), Vec::new());
        let subfolder = |input: &&'a Input| {
            input.path[folder.len()..]
                .split_once('/')
                .map(|(name, _)| name)
        };
        for (name, inputs) in inputs
            .into_iter()
            .into_group_map_by(subfolder)
            .into_iter()
            .sorted_by_key(|(name, _)| *name)
        {
            let Some(name) = name else {
                for input in inputs {
                    match self.name_of(input) {
                        Some(name) => {
                            let new = || Part {
                                owns_folder: false,
                                ..Part::whole(&name, folder, Vec::new())
                            };
                            flat.entry(self.key(&name))
                                .or_insert_with(new)
                                .inputs
                                .push(input);
                        }
                        None => nameless.push(input),
                    }
                }
                continue;
            };
            let (path, weight) = (format!("{folder}{name}/"), self.confirmed.weight(name));
            if self.weight_within(&path, &inputs) > weight
                || weight == 0 && is_data_folder(name) && !is_contests_data
            {
                parts.extend(self.parts(
                    &path,
                    inputs,
                    self.scope == Scope::Contest && is_data_folder(name),
                ));
            } else if weight == 0 && !is_contests_data && (self.knows_all_names || is_neutral(name))
            {
                nameless.extend(inputs);
            } else {
                parts.push(Part::whole(name, &path, inputs));
            }
        }
        parts.extend(flat.into_values());
        self.settle_nameless(folder, &mut parts, nameless, is_contests_data);
        parts
    }

    fn name_of(&self, input: &Input) -> Option<String> {
        let stem = labels::stem(&input.path);
        let suggested = || {
            labels::file_label(&input.path).or(Some(stem)
                .filter(|stem| !is_neutral(stem) && !stem.ends_with(|c: char| c.is_ascii_digit())))
        };
        input
            .called
            .clone()
            .or_else(|| suggested().filter(|_| !self.knows_all_names))
    }

    /// What the names of one problem share.
    fn key(&self, name: &str) -> String {
        let names = &self.confirmed.names;
        if names.is_own(name) {
            names.own[0].clone()
        } else {
            plain(name)
        }
    }

    /// What names no problem goes with the files that do, if those are one problem's.
    fn settle_nameless<'a>(
        &mut self,
        folder: &str,
        parts: &mut [Part<'a>],
        mut nameless: Vec<&'a Input>,
        is_contests_data: bool,
    ) {
        let flat = parts.iter_mut().filter(|part| !part.owns_folder);
        let mut likeliest = flat.max_set_by_key(|part| self.confirmed.weight(&part.name) > 0);
        if likeliest
            .iter()
            .map(|part| self.key(&part.name))
            .all_equal()
            && let Some(only) = likeliest.first_mut()
        {
            only.inputs.append(&mut nameless);
        }
        self.unused.extend(
            nameless
                .iter()
                .map(|input| (input.file, Unused::NoProblems)),
        );

        let is_in_data = is_contests_data
            || is_data_folder(
                labels::folders(folder)
                    .next_back()
                    .unwrap_or(&self.store.name),
            );
        let is_unconfirmed = |part: &&Part| {
            self.confirmed.weight(&part.name) == 0 && !(part.owns_folder && is_in_data)
        };
        let unconfirmed = parts
            .iter()
            .filter(is_unconfirmed)
            .flat_map(|part| part.inputs.clone());
        let unclear =
            a_few_of(chain(nameless, unconfirmed).map(|input| self.store.path(input.file)));
        let is_in_doubt = |part: &&mut Part| {
            !part.owns_folder && part.folder == folder && self.confirmed.weight(&part.name) > 0
        };
        for Part { name, doubt, .. } in parts
            .iter_mut()
            .filter(is_in_doubt)
            .filter(|_| self.is_strict && !unclear.is_empty())
        {
            *doubt = Some(say!(
                "{unclear} may be {name}'s or another problem's; put all the cases of {name}, and no others, in a folder called {name}",
                "分不清 {unclear} 是不是 {name} 的测试点。请建一个叫 {name} 的文件夹，把这道题的测试点都放进去，别的不要放"
            ));
        }
    }

    /// One for each problem.
    pub fn merged<'a>(&mut self, parts: Vec<Part<'a>>) -> Vec<Part<'a>> {
        let by_name = parts
            .into_iter()
            .into_group_map_by(|part| self.key(&part.name));
        let merged = by_name.into_values().map(|parts| {
            let mut problem = self.merge(parts);
            self.leave_out_repeats(&mut problem);
            problem
        });
        merged
            .sorted_by(|a, b| natord::compare(&a.name, &b.name))
            .collect()
    }

    /// A problem's cases may lie in `samples/` and `tests/`, but two versions of them are not added up.
    fn merge<'a>(&mut self, mut parts: Vec<Part<'a>>) -> Part<'a> {
        let above = |part: &Part| {
            labels::folders(&part.folder)
                .dropping_back(part.owns_folder.into())
                .map(plain)
                .collect_vec()
        };
        let telling = |part: &Part| {
            above(part)
                .into_iter()
                .filter(|name| !is_neutral(name))
                .collect_vec()
        };
        let is_handout = |part: &Part| {
            above(part)
                .iter()
                .any(|name| HANDOUTS.contains(&name.as_str()))
        };
        let is_in_data = |part: &Part| above(part).iter().any(|name| is_data_folder(name));
        parts.sort_by_key(|part| {
            (
                is_handout(part),
                !is_in_data(part),
                telling(part).len(),
                part.folder.clone(),
            )
        });
        let mut whole = parts.remove(0);
        for part in parts {
            let is_apart = telling(&part) != telling(&whole);
            if is_handout(&part) && !is_handout(&whole) {
                self.leave_out(&part.inputs, Unused::Sample);
            } else if is_apart && is_in_data(&whole) && !is_in_data(&part) {
                self.leave_out(&part.inputs, Unused::OutsideData);
            } else if part
                .inputs
                .iter()
                .all(|input| whole.inputs.iter().any(|other| self.is_copy(input, other)))
            {
                self.leave_out(&part.inputs, Unused::Copy);
            } else {
                let doubt = is_apart
                    .then(|| self.two_versions(&whole.name, whole.inputs[0], part.inputs[0]));
                whole.doubt = whole.doubt.or(part.doubt).or(doubt);
                whole.inputs.extend(part.inputs);
            }
        }
        whole
    }

    /// A sample under another name is no case, and nor is what a subfolder repeats of the folder above.
    fn leave_out_repeats(&mut self, problem: &mut Part) {
        let is_own = |input: &Input| labels::stem(&input.path).starts_with(&plain(&problem.name));
        let is_stray = |input: &Input| {
            let stem = labels::stem(&input.path);
            (stem.ends_with("sample") || stem.ends_with("样例"))
                && !is_neutral(&stem)
                && !is_own(input)
        };
        let has_own = problem.inputs.iter().any(|input| is_own(input)) && !self.knows_all_names;
        let by_path: HashMap<&str, &Input> = problem
            .inputs
            .iter()
            .map(|&input| (input.path.as_str(), input))
            .collect();
        let mut kept = Vec::new();
        for &input in &problem.inputs {
            let (folder, file) = folder_and_file(&input.path);
            let (above, name) = folder_and_file(folder.trim_end_matches('/'));
            let namesake = by_path
                .get(format!("{above}{file}").as_str())
                .filter(|_| !is_neutral(name));
            // Any folder may count its own cases from 1.
            let is_mere_number = is_neutral(&labels::stem(file))
                && !SUPERSEDED
                    .iter()
                    .any(|word| plain(name).starts_with(word) || plain(name).ends_with(word));
            match namesake.filter(|_| !is_mere_number) {
                _ if has_own && is_stray(input) => self.leave_out(&[input], Unused::Sample),
                Some(other) if self.is_copy(input, other) => self.leave_out(&[input], Unused::Copy),
                Some(other) => {
                    problem
                        .doubt
                        .get_or_insert_with(|| self.two_versions(&problem.name, other, input));
                    kept.push(input);
                }
                None => kept.push(input),
            }
        }
        problem.inputs = kept;
    }

    fn is_copy(&self, one: &Input, other: &Input) -> bool {
        let contents = |input: &Input| {
            [Some(input.file), input.answer].map(|file| self.store.read(file?).ok())
        };
        one.file_name() == other.file_name() && contents(one) == contents(other)
    }

    fn leave_out(&mut self, inputs: &[&Input], reason: Unused) {
        self.unused
            .extend(inputs.iter().map(|input| (input.file, reason)));
    }

    fn two_versions(&self, name: &str, one: &Input, other: &Input) -> String {
        let [one, other] = [one, other].map(|input| self.store.path(input.file));
        say!(
            "{name} seems to have two versions of its cases, as {one} and {other}; move one away, or if all count, put them in one folder called {name}",
            "{name} 的数据好像有两个版本，比如 {one} 和 {other}。请把不用的移走；如果都要用，就把它们放进同一个叫 {name} 的文件夹"
        )
    }
}
