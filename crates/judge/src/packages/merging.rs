//! Makes one problem of its parts. They may be `samples/` and `tests/`, but two versions of the cases are not added up.

use super::Doubt;
use super::labels::{self, is_neutral};
use super::part::{Input, Part};
use crate::data::left_out::Unused;
use crate::data::names::plain;
use crate::data::paths::{file_of, folder_and_file};
use crate::data::store::Store;
use std::collections::HashMap;

/// How a folder is called whose cases have been replaced.
const SUPERSEDED: [&str; 6] = ["old", "bak", "backup", "原", "旧", "备份"];

pub struct Merger<'a> {
    pub store: &'a Store,
    /// Whether the problem is one of ours, whose cases may have any names.
    pub is_ours: bool,
    pub unused: &'a mut Vec<(usize, Unused)>,
}

impl Merger<'_> {
    /// There must be a part.
    pub fn merge<'a>(&mut self, mut parts: Vec<Part<'a>>) -> Part<'a> {
        // The likeliest to be the real cases comes first.
        parts.sort_by_key(|part| {
            (
                part.is_handout(),
                !part.is_in_data(),
                part.telling_folders().len(),
                part.folder.clone(),
            )
        });
        let mut whole = parts.remove(0);
        for part in parts {
            match self.reason_to_leave_out(&part, &whole) {
                Some(reason) => self
                    .unused
                    .extend(part.inputs.iter().map(|input| (input.file, reason))),
                None => self.add(part, &mut whole),
            }
        }
        self.leave_out_repeats(&mut whole);
        whole
    }

    fn reason_to_leave_out(&self, part: &Part, whole: &Part) -> Option<Unused> {
        let is_copied =
            |input: &&Input| whole.inputs.iter().any(|other| self.is_copy(input, other));
        if part.is_handout() && !whole.is_handout() {
            Some(Unused::Sample)
        } else if lie_apart(part, whole) && whole.is_in_data() && !part.is_in_data() {
            Some(Unused::OutsideData)
        } else if part.inputs.iter().all(is_copied) {
            Some(Unused::Copy)
        } else {
            None
        }
    }

    fn add<'a>(&self, mut part: Part<'a>, whole: &mut Part<'a>) {
        whole.doubts.append(&mut part.doubts);
        if lie_apart(&part, whole) {
            for input in &part.inputs {
                whole
                    .doubts
                    .push(self.two_versions(&whole.name, whole.inputs[0], input));
            }
        }
        whole.inputs.extend(part.inputs);
    }

    /// A sample under another name is no case, and nor is what a subfolder repeats of the folder above.
    fn leave_out_repeats(&mut self, problem: &mut Part) {
        let inputs = std::mem::take(&mut problem.inputs);
        let names_its_cases = !self.is_ours
            && inputs
                .iter()
                .any(|input| is_called_after(input, &problem.name));
        let by_path: HashMap<&str, &Input> = inputs
            .iter()
            .map(|&input| (input.path.as_str(), input))
            .collect();
        for input in inputs {
            if names_its_cases && is_stray_sample(input, &problem.name) {
                self.unused.push((input.file, Unused::Sample));
                continue;
            }
            if let Some(namesake) =
                path_if_repeated(&input.path).and_then(|path| by_path.get(path.as_str()))
            {
                if self.is_copy(input, namesake) {
                    self.unused.push((input.file, Unused::Copy));
                    continue;
                }
                problem
                    .doubts
                    .push(self.two_versions(&problem.name, namesake, input));
            }
            problem.inputs.push(input);
        }
    }

    fn is_copy(&self, one: &Input, other: &Input) -> bool {
        let contents = |input: &Input| {
            let answer = input.pair.as_ref().map(|pair| pair.answer);
            [Some(input.file), answer].map(|file| self.store.read(file?).ok())
        };
        file_of(&one.path) == file_of(&other.path) && contents(one) == contents(other)
    }

    fn two_versions(&self, name: &str, one: &Input, other: &Input) -> Doubt {
        let inputs = vec![one.file, other.file];
        let one = self.store.path(one.file);
        let other = self.store.path(other.file);
        let sentence = say!(
            "{name} seems to have two versions of its cases, as {one} and {other}; move one away, or if all count, put them in one folder called {name}",
            "{name} 的数据好像有两个版本，比如 {one} 和 {other}。请把不用的移走；如果都要用，就把它们放进同一个叫 {name} 的文件夹"
        );
        Doubt { inputs, sentence }
    }
}

/// As `old/coin/` and `new/coin/` do, and `samples/coin/` and `tests/coin/` do not.
fn lie_apart(one: &Part, other: &Part) -> bool {
    one.telling_folders() != other.telling_folders()
}

fn is_called_after(input: &Input, problem: &str) -> bool {
    labels::stem(&input.path).starts_with(&plain(problem))
}

/// Such as `T1样例.in` among coin's cases.
fn is_stray_sample(input: &Input, problem: &str) -> bool {
    let stem = labels::stem(&input.path);
    let is_sample = stem.ends_with("sample") || stem.ends_with("样例");
    is_sample && !is_neutral(&stem) && !is_called_after(input, problem)
}

fn is_superseded(folder: &str) -> bool {
    let folder = plain(folder);
    SUPERSEDED
        .iter()
        .any(|word| folder.starts_with(word) || folder.ends_with(word))
}

/// `coin1.in` for `new/coin1.in`, which could be another version of that.
fn path_if_repeated(path: &str) -> Option<String> {
    let (folder, file) = folder_and_file(path);
    let (above, innermost) = folder_and_file(folder.trim_end_matches('/'));
    let counts_its_own_cases = is_neutral(&labels::stem(file)) && !is_superseded(innermost);
    (!is_neutral(innermost) && !counts_its_own_cases).then(|| format!("{above}{file}"))
}
