//! Where no package lists them, picks one problem's cases by the names of files and folders.

use super::labels::{
    HANDOUTS, file_label, folders, is_file_of, is_in_folder_of, is_neutral, labels, named_folders,
    problems, stem,
};
use super::layout::{self, Layout, folder_and_file};
use super::store::Store;
use crate::languages::Language;
use crate::names::{Names, plain};
use crate::words::all_of;
use anyhow::{Result, ensure};
use itertools::Itertools;
use std::collections::HashSet;

/// How sure it is that the data holds this problem at all.
#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    /// Only the problems that are known by name are told from it.
    AllButKnown,
    /// It is a package's, and so one problem's.
    Packaged,
    /// The user named it, or it is called after the problem.
    Named,
    /// It is the folder `data`, which may be wholly another problem's.
    Usual,
    /// It just lies beside the source.
    Nearby,
}

/// A part of a store, from which one problem's cases are picked.
pub struct Selection<'a> {
    pub store: &'a Store,
    /// Empty, or ending in a slash.
    pub folder: &'a str,
    pub names: &'a Names,
    pub trust: Trust,
    /// Whether the user named this data, and so has a case from it even if its answer is in doubt.
    pub is_asked_for: bool,
}

impl<'a> Selection<'a> {
    /// With a note on what was passed over and could be the problem's. It is an error if the data is
    /// that of several problems, and none is this one.
    pub fn layout(&self) -> Result<Layout> {
        let (own_outputs, inputs): (Vec<&str>, Vec<&str>) =
            self.inputs().partition(|input| self.has_own_output(input));
        let is_taken_anyway = inputs.is_empty() && self.is_asked_for;
        let inputs = if is_taken_anyway {
            own_outputs.clone()
        } else {
            inputs
        };
        let kept: HashSet<&str> = self.pick(&inputs)?.into_iter().collect();
        let mut layout = self.pair(&kept);
        let passed_over = inputs.iter().filter(|input| !kept.contains(*input));
        let is_unnamed = self.trust != Trust::Nearby && self.own_inputs().next().is_none();
        let doubtful = passed_over
            .filter(|input| kept.is_empty() || is_unnamed || self.could_be_own(input, &kept))
            .collect_vec();
        layout.notes.extend(doubtful.first().map(|first| match (doubtful.len(), doubtful.len() - 1) {
            (_, 0) => say!(
                "left out {first}, which by its name and place is no case of this problem",
                "没有使用 {first}：从名字和位置看，它不是这道题的测试点。"
            ),
            (count, more) => say!(
                "left out {first} and {more} more, which by their names and places are no cases of this problem",
                "没有使用 {first} 等 {count} 个输入文件：从名字和位置看，它们不是这道题的测试点。"
            ),
        }));
        layout.notes.extend(
            own_outputs
                .first()
                .map(|input| note_on_own_output(input, is_taken_anyway)),
        );
        if self.trust == Trust::Nearby {
            // An input may lie beside a source just to try.
            for input in layout
                .unanswered
                .drain(..)
                .map(|file| &self.store.names()[file])
            {
                layout.notes.push(say!(
                    "left out {input}: it has no answer",
                    "没有使用 {input}：它没有对应的答案文件。"
                ));
            }
        }
        Ok(layout)
    }

    /// Those that are called after the problem, or lie in a folder that is.
    pub fn own_inputs(&self) -> impl Iterator<Item = &'a str> {
        self.inputs()
            .filter(|input| self.is_own(input) && !self.has_own_output(input))
    }

    /// Each with its path from the folder.
    fn files(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let within = self
            .store
            .names()
            .iter()
            .enumerate()
            .filter_map(|(file, path)| Some((file, path.strip_prefix(self.folder)?)));
        within.filter(|(_, path)| {
            self.trust != Trust::Nearby || !path.contains('/') && !layout::is_plain_text(path)
        })
    }

    fn inputs(&self) -> impl Iterator<Item = &'a str> {
        self.files()
            .map(|(_, path)| path)
            .filter(|path| layout::is_input(path))
    }

    fn is_own(&self, path: &str) -> bool {
        is_file_of(&self.names.own, path) || is_in_folder_of(&self.names.own, path)
    }

    /// Beside a source, `coin.out` is what it printed itself.
    fn has_own_output(&self, input: &str) -> bool {
        let (folder, name) = (folder_and_file(input).0, stem(input));
        if !self.names.is_own(&name) {
            return false;
        }
        let beside = self
            .files()
            .map(|(_, path)| folder_and_file(path))
            .filter(|(own, _)| *own == folder);
        let beside = beside.map(|(_, file)| plain(file)).collect_vec();
        let has = |extension: &str| beside.contains(&format!("{name}{extension}"));
        let has_source = has("")
            || has(".exe")
            || beside
                .iter()
                .any(|file| Language::of(file.as_ref()).is_some());
        has(".out") && !has(".ans") && (has_source || self.trust == Trust::Nearby)
    }

    fn pick(&self, inputs: &[&'a str]) -> Result<Vec<&'a str>> {
        let own = inputs
            .iter()
            .copied()
            .filter(|input| self.is_own(input))
            .collect_vec();
        let those = |is_kept: &dyn Fn(&str) -> bool| {
            inputs
                .iter()
                .copied()
                .filter(|input| is_kept(input))
                .collect_vec()
        };
        let names_none =
            |input: &str| is_neutral(&stem(input)) && named_folders(input).next().is_none();
        if self.trust == Trust::AllButKnown {
            let others = self
                .names
                .others
                .iter()
                .filter(|other| !self.names.is_own(other))
                .cloned()
                .collect_vec();
            return Ok(those(&|input| {
                own.is_empty() || !is_in_folder_of(&others, input) && !is_file_of(&others, input)
            }));
        }
        if own.is_empty() {
            return match self.trust {
                Trust::Nearby => Ok(those(&names_none)),
                Trust::Packaged => Ok(inputs.to_vec()),
                _ if self.names.is_own(&self.store.name) => Ok(inputs.to_vec()),
                Trust::Usual if problems(inputs).len() > 1 => Ok(those(&names_none)),
                Trust::Usual
                    if inputs
                        .iter()
                        .all(|input| !labels([*input].into_iter()).is_empty()) =>
                {
                    Ok(Vec::new())
                }
                _ => self.ensure_one_problem(inputs).map(|()| inputs.to_vec()),
            };
        }
        // A copy in a handout or in someone's folder gives way to the one that lies plainly.
        let remoteness = |input: &&str| {
            let above = named_folders(input).take_while(|folder| !self.names.is_own(folder));
            (
                folders(input).any(|folder| HANDOUTS.contains(&plain(folder).as_str())),
                above.count(),
            )
        };
        let nearest = own.iter().copied().min_set_by_key(remoteness);
        let named = nearest
            .iter()
            .filter(|input| is_file_of(&self.names.own, input));
        let homes: HashSet<&str> = named.map(|input| folder_and_file(input).0).collect();
        let has_own_folder = nearest
            .iter()
            .any(|input| is_in_folder_of(&self.names.own, input));
        let (nearest, is_all_own): (HashSet<&str>, bool) = (
            nearest.into_iter().collect(),
            self.names.is_own(&self.store.name),
        );
        Ok(those(
            &|input| match homes.contains(folder_and_file(input).0) {
                true => is_file_of(&self.names.own, input) || is_neutral(&stem(input)),
                false if has_own_folder => nearest.contains(input),
                false => !own.contains(&input) && (is_all_own || names_none(input)),
            },
        ))
    }

    fn ensure_one_problem(&self, inputs: &[&str]) -> Result<()> {
        let problems = problems(inputs);
        let (data, count, problems) = (&self.store.name, problems.len(), all_of(problems));
        let name = self.names.own.first().map_or("", String::as_str);
        ensure!(
            count < 2 || name.is_empty(),
            say!(
                "{data} has data for {problems}, and none for {name}; put the problem's name before the source, or give --data only its folder (if all of it is one problem's, call the folder {name})",
                "{data} 里是 {problems} 的数据，没有 {name} 的。请在代码文件名前面写上题目名，或者用 --data 只指定这道题的文件夹（如果这些都是同一道题的数据，把文件夹改名为 {name}）"
            )
        );
        Ok(())
    }

    fn could_be_own(&self, input: &str, kept: &HashSet<&str>) -> bool {
        let is_beside_kept = || {
            kept.iter()
                .any(|kept| folder_and_file(kept).0 == folder_and_file(input).0)
        };
        self.is_own(input)
            || self.names.is_own(&self.store.name)
            || file_label(input).is_none()
                && (named_folders(input).next().is_none() || is_beside_kept())
    }

    /// Pairs the kept inputs among all the files that belong to no other input.
    fn pair(&self, kept: &HashSet<&str>) -> Layout {
        let dropped: HashSet<String> = self
            .inputs()
            .filter(|input| !kept.contains(input))
            .map(layout::loose_key)
            .collect();
        let homes: HashSet<String> = kept.iter().map(|input| layout::home(input)).collect();
        let is_kept = |path: &str| {
            kept.contains(path)
                || !layout::is_input(path)
                    && !dropped.contains(&layout::loose_key(path))
                    && (dropped.is_empty() || homes.contains(&layout::home(path)))
        };
        Layout::of(
            self.store,
            self.files()
                .filter(|(_, path)| is_kept(path))
                .map(|(file, _)| file),
        )
    }
}

fn note_on_own_output(input: &str, is_taken: bool) -> String {
    let output = format!(
        "{}.out",
        input.rsplit_once('.').map_or(input, |(stem, _)| stem)
    );
    if is_taken {
        return say!(
            "{output} is probably the solution's own output, and was taken for a right answer",
            "{output} 多半是程序自己的输出，这里却被当成了正确答案。"
        );
    }
    say!(
        "left out {input}, since {output} is probably the solution's own output; if it is the right answer, let its name end in .ans",
        "没有使用 {input}，因为 {output} 多半是程序自己的输出。如果它确实是正确答案，把扩展名改成 .ans。"
    )
}
