//! Divides the inputs that no package lists among problems, by their folders and then by their names.

use super::Doubt;
use super::confirmed::{COMMANDED, Confirmed};
use super::labels::{self, HANDOUTS, is_neutral};
use super::search::{Basis, Scope, Search};
use crate::base::words::{a_few_of, all_of};
use crate::data::layout::{self, Pair, is_data_folder};
use crate::data::left_out::Unused;
use crate::data::names::plain;
use crate::data::paths::{file_of, folder_and_file, folder_of};
use crate::data::store::Store;
use anyhow::{Result, bail};
use itertools::Itertools;
use std::collections::{BTreeMap, HashMap};

/// How a folder is called whose cases have been replaced.
const SUPERSEDED: [&str; 6] = ["old", "bak", "backup", "原", "旧", "备份"];

pub struct Input {
    pub file: usize,
    /// `None` if it has no answer.
    pub pair: Option<Pair>,
    /// Without any `input/` that only sets it apart from its answer.
    pub path: String,
    /// The confirmed name that its own has.
    called: Option<String>,
}

/// The inputs that one folder holds for a problem.
pub struct Part<'a> {
    pub name: String,
    /// Empty, or ending in a slash.
    pub folder: String,
    pub basis: Basis,
    pub inputs: Vec<&'a Input>,
    pub doubts: Vec<Doubt>,
}

pub struct Division<'a> {
    pub search: &'a Search,
    pub store: &'a Store,
    pub scope: Scope,
    pub unused: Vec<(usize, Unused)>,
}

impl<'a> Part<'a> {
    fn new(name: &str, folder: &str, basis: Basis, inputs: Vec<&'a Input>) -> Self {
        Self {
            name: name.to_owned(),
            folder: folder.to_owned(),
            basis,
            inputs,
            doubts: Vec::new(),
        }
    }

    /// The folders that it lies in, other than its own.
    fn above(&self) -> impl Iterator<Item = String> {
        let own = usize::from(self.basis == Basis::Folder);
        labels::folders(&self.folder).dropping_back(own).map(plain)
    }

    /// Those that could tell one version of the cases from another.
    fn telling_folders(&self) -> Vec<String> {
        self.above().filter(|name| !is_neutral(name)).collect()
    }

    fn is_handout(&self) -> bool {
        self.above().any(|name| HANDOUTS.contains(&name.as_str()))
    }

    fn is_in_data(&self) -> bool {
        self.above().any(|name| is_data_folder(&name))
    }
}

impl Input {
    /// An archive that cannot be read stands for any inputs in this folder.
    pub fn unread(archive: usize, folder: &str) -> Self {
        Self {
            file: archive,
            pair: None,
            path: format!("{folder}1.in"),
            called: None,
        }
    }

    pub fn new(store: &Store, confirmed: &Confirmed, file: usize, pair: Option<Pair>) -> Self {
        let whole = store.name_of(file);
        let (folder, name) = folder_and_file(whole);
        let path = match &pair {
            Some(pair) if folder_of(store.name_of(pair.answer)) != folder => {
                format!("{}{name}", folder_of(&layout::case_name(whole)))
            }
            _ => whole.to_owned(),
        };
        Self {
            file,
            pair,
            path,
            called: confirmed.in_input(name),
        }
    }
}

/// `coin1.in` for `new/coin1.in`, which could be another version of that.
fn path_if_repeated(path: &str) -> Option<String> {
    let (folder, file) = folder_and_file(path);
    let (above, name) = folder_and_file(folder.trim_end_matches('/'));
    let is_so_called = |word: &&str| plain(name).starts_with(word) || plain(name).ends_with(word);
    // Any folder may count its own cases from 1.
    let is_mere_number = is_neutral(&labels::stem(file)) && !SUPERSEDED.iter().any(is_so_called);
    (!is_neutral(name) && !is_mere_number).then(|| format!("{above}{file}"))
}

pub fn none_called(
    store: &Store,
    name: &str,
    problems: impl IntoIterator<Item = String>,
) -> String {
    let data = &store.name;
    let problems = all_of(problems);
    say!(
        "{data} has data for {problems}, and none for {name}; put the problem's name before the source, or give --data only its folder (if all of it is one problem's, call the folder {name})",
        "{data} 里是 {problems} 的数据，没有 {name} 的。请在代码文件名前面写上题目名，或者用 --data 只指定这道题的文件夹（如果这些都是同一道题的数据，把文件夹改名为 {name}）"
    )
}

impl Division<'_> {
    /// One part for each problem that has inputs below `root`.
    pub fn problems<'a>(
        &mut self,
        root: &str,
        inputs: &'a [Input],
        has_packages: bool,
    ) -> Result<Vec<Part<'a>>> {
        let inputs = inputs.iter().collect_vec();
        let name = &self.store.name;
        let own = self.weight(name);
        let within = self.weight_within(root, &inputs);
        let is_contest = self.scope == Scope::Contest;
        let is_one_problem = own == COMMANDED || is_contest && own >= within.max(1);
        let parts = if inputs.is_empty() {
            Vec::new()
        } else if root.is_empty() && is_one_problem {
            vec![Part::new(name, root, Basis::Folder, inputs)]
        } else if is_contest || within == COMMANDED || has_packages {
            self.parts(root, inputs, is_contest)
        } else {
            self.part_by_words(root, inputs)?.into_iter().collect()
        };
        let by_name = parts
            .into_iter()
            .into_group_map_by(|part| self.key(&part.name));
        let mut problems = by_name
            .into_values()
            .map(|parts| self.merge(parts))
            .collect_vec();
        problems.sort_by(|one, other| natord::compare(&one.name, &other.name));
        Ok(problems)
    }

    fn weight(&self, name: &str) -> usize {
        self.search.confirmed.weight(name)
    }

    /// That of the best confirmed name below a folder.
    fn weight_within(&self, folder: &str, inputs: &[&Input]) -> usize {
        let folders = inputs
            .iter()
            .flat_map(|input| labels::folders(&input.path[folder.len()..]));
        let names = folders.chain(inputs.iter().flat_map(|input| input.called.as_deref()));
        let weights = names.unique().map(|name| self.weight(name));
        weights.max().unwrap_or(0)
    }

    /// The command's problem, where nothing is called after it, and so only the words are left to go by.
    fn part_by_words<'a>(
        &mut self,
        root: &str,
        inputs: Vec<&'a Input>,
    ) -> Result<Option<Part<'a>>> {
        let name = self.search.confirmed.commanded();
        let paths = inputs
            .iter()
            .map(|input| &input.path[root.len()..])
            .collect_vec();
        let problems = labels::problems(&paths);
        let has_several = problems.len() > 1 && !self.search.is_ours;
        let is_labelled = |path: &&str| !labels::labels([*path].into_iter()).is_empty();
        let takes_all = match self.scope {
            Scope::Named if has_several => bail!(none_called(self.store, name, problems)),
            Scope::Named => true,
            Scope::Usual => !has_several && !paths.iter().all(is_labelled),
            _ => false,
        };
        let is_nameless = |path: &str| {
            is_neutral(&labels::stem(path)) && labels::named_folders(path).next().is_none()
        };
        let is_taken = |input: &&Input| takes_all || is_nameless(&input.path);
        let (taken, others): (Vec<&Input>, Vec<&Input>) = inputs.into_iter().partition(is_taken);
        self.leave_out(&others, Unused::AnotherProblems);
        Ok((!taken.is_empty()).then(|| Part::new(name, root, Basis::Folder, taken)))
    }

    /// Of a folder that is no problem itself. In a contest's data, each folder is one whatever it is called.
    fn parts<'a>(
        &mut self,
        folder: &str,
        inputs: Vec<&'a Input>,
        is_contests_data: bool,
    ) -> Vec<Part<'a>> {
        let mut parts = Vec::new();
        let mut nameless = Vec::new();
        let (mut subfolders, mut flat) = (BTreeMap::<&str, Vec<&Input>>::new(), BTreeMap::new());
        for input in inputs {
            if let Some((name, _)) = input.path[folder.len()..].split_once('/') {
                subfolders.entry(name).or_default().push(input);
            } else if let Some(name) = self.name_of(input) {
                let new = Part::new(&name, folder, Basis::FileNames, Vec::new());
                let part = flat.entry(self.key(&name)).or_insert(new);
                part.inputs.push(input);
            } else {
                nameless.push(input);
            }
        }
        for (name, inputs) in subfolders {
            let path = format!("{folder}{name}/");
            let weight = self.weight(name);
            let is_open = weight == 0 && !is_contests_data;
            if self.weight_within(&path, &inputs) > weight || is_open && is_data_folder(name) {
                let is_data = self.scope == Scope::Contest && is_data_folder(name);
                parts.extend(self.parts(&path, inputs, is_data));
            } else if is_open && (self.search.is_ours || is_neutral(name)) {
                nameless.extend(inputs);
            } else {
                parts.push(Part::new(name, &path, Basis::Folder, inputs));
            }
        }
        parts.extend(flat.into_values());
        self.adopt(&mut parts, &mut nameless);
        self.leave_out(&nameless, Unused::NoProblems);
        if self.search.is_for_marks {
            self.note_doubts(folder, &mut parts, nameless, is_contests_data);
        }
        parts
    }

    fn name_of(&self, input: &Input) -> Option<String> {
        if input.called.is_some() || self.search.is_ours {
            return input.called.clone();
        }
        let stem = labels::stem(&input.path);
        let is_word =
            !is_neutral(&stem) && !stem.ends_with(|character: char| character.is_ascii_digit());
        labels::file_label(&input.path).or(is_word.then_some(stem))
    }

    /// What the names of one problem share.
    fn key(&self, name: &str) -> String {
        match self.weight(name) {
            COMMANDED => self.search.confirmed.commanded().to_owned(),
            _ => plain(name),
        }
    }

    /// What names no problem goes with the files that do, if those are one problem's.
    fn adopt<'a>(&self, parts: &mut [Part<'a>], nameless: &mut Vec<&'a Input>) {
        let flat = parts
            .iter_mut()
            .filter(|part| part.basis == Basis::FileNames);
        let mut likeliest = flat.max_set_by_key(|part| self.weight(&part.name) > 0);
        let are_one = likeliest
            .iter()
            .map(|part| self.key(&part.name))
            .all_equal();
        if are_one && let Some(only) = likeliest.first_mut() {
            only.inputs.append(nameless);
        }
    }

    /// Where a problem's files lie flat in this folder, those of no confirmed problem could be its too.
    fn note_doubts<'a>(
        &self,
        folder: &str,
        parts: &mut [Part<'a>],
        mut unclear: Vec<&'a Input>,
        is_contests_data: bool,
    ) {
        let innermost = labels::folders(folder).next_back();
        let is_in_data = is_contests_data || is_data_folder(innermost.unwrap_or(&self.store.name));
        for part in parts.iter().filter(|part| self.weight(&part.name) == 0) {
            if part.basis == Basis::FileNames || !is_in_data {
                unclear.extend(&part.inputs);
            }
        }
        let unclear = a_few_of(unclear.iter().map(|input| self.store.path(input.file)));
        for part in parts.iter_mut().filter(|part| part.folder == folder) {
            let name = &part.name;
            if part.basis == Basis::FileNames && self.weight(name) > 0 && !unclear.is_empty() {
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

    /// A problem's cases may lie in `samples/` and `tests/`, but two versions of them are not added up.
    fn merge<'a>(&mut self, mut parts: Vec<Part<'a>>) -> Part<'a> {
        parts.sort_by_key(|part| {
            let place = (part.telling_folders().len(), part.folder.clone());
            (part.is_handout(), !part.is_in_data(), place)
        });
        let mut whole = parts.remove(0);
        for part in parts {
            let is_apart = part.telling_folders() != whole.telling_folders();
            let is_copied =
                |input: &&Input| whole.inputs.iter().any(|other| self.is_copy(input, other));
            if part.is_handout() && !whole.is_handout() {
                self.leave_out(&part.inputs, Unused::Sample);
            } else if is_apart && whole.is_in_data() && !part.is_in_data() {
                self.leave_out(&part.inputs, Unused::OutsideData);
            } else if part.inputs.iter().all(is_copied) {
                self.leave_out(&part.inputs, Unused::Copy);
            } else {
                whole.doubts.extend(part.doubts);
                for input in part.inputs.iter().filter(|_| is_apart) {
                    let versions = self.two_versions(&whole.name, whole.inputs[0], input);
                    whole.doubts.push(versions);
                }
                whole.inputs.extend(part.inputs);
            }
        }
        self.leave_out_repeats(&mut whole);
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
        let has_own = problem.inputs.iter().any(|input| is_own(input)) && !self.search.is_ours;
        let all = problem.inputs.iter().copied();
        let by_path: HashMap<&str, &Input> =
            all.map(|input| (input.path.as_str(), input)).collect();
        let mut kept = Vec::new();
        for &input in &problem.inputs {
            let namesake =
                path_if_repeated(&input.path).and_then(|path| by_path.get(path.as_str()));
            match namesake {
                _ if has_own && is_stray(input) => self.leave_out(&[input], Unused::Sample),
                Some(other) if self.is_copy(input, other) => self.leave_out(&[input], Unused::Copy),
                Some(other) => {
                    let versions = self.two_versions(&problem.name, other, input);
                    problem.doubts.push(versions);
                    kept.push(input);
                }
                None => kept.push(input),
            }
        }
        problem.inputs = kept;
    }

    fn is_copy(&self, one: &Input, other: &Input) -> bool {
        let contents = |input: &Input| {
            let answer = input.pair.as_ref().map(|pair| pair.answer);
            [Some(input.file), answer].map(|file| self.store.read(file?).ok())
        };
        file_of(&one.path) == file_of(&other.path) && contents(one) == contents(other)
    }

    fn leave_out(&mut self, inputs: &[&Input], reason: Unused) {
        self.unused
            .extend(inputs.iter().map(|input| (input.file, reason)));
    }

    fn two_versions(&self, name: &str, one: &Input, other: &Input) -> Doubt {
        let inputs = vec![one.file, other.file];
        let [one, other] = [one, other].map(|input| self.store.path(input.file));
        let sentence = say!(
            "{name} seems to have two versions of its cases, as {one} and {other}; move one away, or if all count, put them in one folder called {name}",
            "{name} 的数据好像有两个版本，比如 {one} 和 {other}。请把不用的移走；如果都要用，就把它们放进同一个叫 {name} 的文件夹"
        );
        Doubt { inputs, sentence }
    }
}
