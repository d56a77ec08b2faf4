//! Finds a problem's cases: in the data that the user names, or near the source.

use super::layout::{self, Layout};
use super::package::{self, CONFIGS, Package};
use super::select::{self, Trust};
use super::store::Store;
use super::{CaseSet, Oracle, saved};
use crate::names::{Names, plain};
use crate::text;
use crate::words::{all_of, plural};
use anyhow::{Context, Result, anyhow, bail};
use itertools::Itertools;
use std::fs;
use std::path::Path;

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

impl CaseSet {
    /// Of a folder, a zip or a single input file, the cases of one problem. One that has an oracle
    /// is known well enough to keep whatever is not named for another.
    pub fn open_for(path: &Path, names: &Names, oracle: Option<Oracle>) -> Result<Self> {
        let Some(store) = Store::open_collection(path)? else {
            return Self::open(path, oracle);
        };
        let trust = if oracle.is_some() {
            Trust::AllButKnown
        } else {
            Trust::Named
        };
        let layout = selected(&store, names, trust, |_| true)?;
        let mut set = Self::of(store, layout, path, None)?;
        let inputs = set.inputs();
        let (tasks, labels) = (select::contest_tasks(&inputs), select::labels(&inputs));
        if oracle.is_none() && tasks.len() > 1 {
            let (path, tasks, name) = (path.display(), all_of(tasks), &names.own[0]);
            bail!(say!(
                "{path} has data for {tasks}, and none for {name}; put the problem's name before the source",
                "{path} 里是 {tasks} 的数据，没有 {name} 的。请在代码文件名前面写上题目名"
            ));
        }
        if oracle.is_none() && labels.len() > 1 {
            let labels = all_of(labels);
            set.notes.push(say!(
                "the cases are named for {labels}; if those are different problems, give --data only this one's",
                "这些测试点分别叫 {labels}。如果它们属于不同的题目，请用 --data 只指定这道题的数据。"
            ));
        }
        Ok(set)
    }

    /// The cases in a folder called after the problem, in `data`, or else in `folder` itself.
    /// If there are none, the notes on what was passed over.
    pub fn near(folder: &Path, names: &Names) -> Result<Result<Self, Vec<String>>> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let folders = entries
            .map(|entry| entry.path())
            .filter(|path| path.is_dir())
            .collect_vec();
        let called = |name: &str| {
            let is_it = |path: &&std::path::PathBuf| {
                path.file_name()
                    .is_some_and(|own| plain(&own.to_string_lossy()) == name)
            };
            folders.iter().find(is_it).map(|path| path.as_path())
        };
        let places = [
            (called(&names.own[0]), usize::MAX, Trust::Named),
            (called("data"), usize::MAX, Trust::Usual),
            (Some(folder), 1, Trust::Nearby),
        ];
        let mut notes = Vec::new();
        for (place, depth, trust) in places {
            let Some(place) = place else { continue };
            let store = Store::folder(place, depth)?;
            let mut layout = selected(&store, names, trust, |name| {
                depth > 1 || !layout::is_plain_text(name)
            })?;
            if depth == 1 {
                pass_over_own_files(&mut layout, &store, names);
            }
            if !layout.pairs.is_empty() {
                return Self::of(store, layout, place, None).map(Ok);
            }
            notes.extend(layout.notes);
        }
        Ok(Err(notes))
    }

    /// What the data says about itself. It is an error if it cannot be judged by comparing text.
    pub fn package(&self) -> Result<Option<Package>> {
        let inputs = self.inputs();
        let is_above_cases = |&(_, path): &(usize, &String)| {
            let folder = &path[..path.len() - file_name(path).len()];
            inputs.iter().all(|input| input.starts_with(folder))
        };
        let files = self
            .store
            .names()
            .iter()
            .enumerate()
            .filter(is_above_cases)
            .collect_vec();
        let configs = files
            .iter()
            .filter(|(_, path)| CONFIGS.contains(&file_name(path).to_lowercase().as_str()));
        let mut package = None;
        if let Some(&(file, path)) = configs.max_by_key(|(_, path)| path.len()) {
            let text = text::decode(&saved::as_meant(self.store.read(file)?));
            package = Some(
                Package::parse(file_name(path), &text).with_context(|| self.store.path(file))?,
            );
        }
        match files
            .iter()
            .find_map(|&(file, path)| Some((file, package::objection_to(file_name(path))?)))
        {
            Some((file, objection)) => Err(anyhow!(objection).context(self.store.path(file))),
            None => Ok(package),
        }
    }

    /// A note, if a case that the user named is what the solution reads and writes beside itself.
    pub fn note_on_own_files(&self, source: &Path, output: &str) -> Option<String> {
        let own = fs::canonicalize(source.with_file_name(output)).ok()?;
        let mut answers = self
            .paths()
            .flat_map(|paths| fs::canonicalize(paths.answer));
        answers.contains(&own).then(|| {
            say!(
                "{output} is probably the solution's own output, and was taken for a right answer",
                "{output} 多半是程序自己的输出，这里却被当成了正确答案。"
            )
        })
    }

    /// The name of each case, and those of its two files in lower case.
    pub fn file_names(&self) -> impl Iterator<Item = (&str, [String; 2])> {
        let name = |file: usize| file_name(&self.store.names()[file]).to_lowercase();
        self.pairs
            .iter()
            .map(move |pair| (pair.name.as_str(), [pair.input, pair.answer].map(name)))
    }

    /// What the cases seem to call their problem.
    pub fn labels(&self) -> Vec<String> {
        select::labels(&self.inputs())
    }

    fn inputs(&self) -> Vec<&str> {
        self.pairs
            .iter()
            .map(|pair| self.store.names()[pair.input].as_str())
            .collect()
    }
}

/// The layout of those files that are the problem's, with a note on the rest.
fn selected(
    store: &Store,
    names: &Names,
    trust: Trust,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<Layout> {
    let paths = store.names().iter().map(String::as_str);
    let inputs = paths
        .clone()
        .filter(|path| layout::is_input(path))
        .collect_vec();
    let is_own = select::filter(names, &inputs, trust);
    let is_kept = |path: &str| {
        is_wanted(path) && (is_own(path) || file_name(path).eq_ignore_ascii_case("config.ini"))
    };
    let mut layout = Layout::of(store, paths.positions(is_kept))?;
    let others = inputs
        .into_iter()
        .filter(|path| !is_own(path))
        .collect_vec();
    if let Some(first) = others.first() {
        let (count, s) = (others.len(), plural(others.len()));
        layout.notes.push(say!(
            "left out {count} input{s} named for other problems, such as {first}",
            "{first} 等 {count} 个输入文件像是别的题目的，没有使用。"
        ));
    }
    Ok(layout)
}

/// Beside a source, `coin.out` is what it printed itself, and an input may lie there just to try.
fn pass_over_own_files(layout: &mut Layout, store: &Store, names: &Names) {
    let is_own_output = |file: usize| {
        let name = store.names()[file].to_lowercase();
        name.strip_suffix(".out")
            .is_some_and(|stem| names.is_own(stem))
    };
    for pair in layout
        .pairs
        .extract_if(.., |pair| is_own_output(pair.answer))
    {
        let [input, output] = [pair.input, pair.answer].map(|file| &store.names()[file]);
        layout.notes.push(say!(
            "left out {input}, since {output} is probably the solution's own output; if it is the right answer, let its name end in .ans",
            "没有使用 {input}，因为 {output} 多半是程序自己的输出。如果它确实是正确答案，把扩展名改成 .ans。"
        ));
    }
    for input in layout.unanswered.drain(..) {
        let input = &store.names()[input];
        layout.notes.push(say!(
            "left out {input}: it has no answer",
            "没有使用 {input}：它没有对应的答案文件。"
        ));
    }
}
