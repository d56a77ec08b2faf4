//! Reads a folder or a zip into a list of problems, and a list of what was left out.
//!
//! The rules, in their order, are in `scripts/docs/data.md`.

use super::Package;
use super::confirmed::Confirmed;
use super::declarations::{self, is_contest_file, is_declaration};
use super::directory::Directory;
use super::division::{Division, Input, Part};
use super::labels::{self, is_neutral};
use super::programs::Interactive;
use crate::base::files;
use crate::base::units::MIB;
use crate::base::words::all_of;
use crate::data::layout::{self, Layout, Pair, folder_and_file, is_data_folder, is_source_folder};
use crate::data::left_out::{LeftOut, Unused};
use crate::data::names::plain;
use crate::data::store::Store;
use crate::habits::opens::{self, Use};
use crate::judges::limits::StatedLimits;
use crate::languages::Language;
use anyhow::{Result, anyhow, bail};
use itertools::{Itertools, chain};
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

/// What the folder or the zip is taken for.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// All the problems of a contest.
    Contest,
    /// It holds the command's problem: the user named it, or it is called so.
    Named,
    /// It is the folder `data`, which may be wholly another problem's.
    Usual,
    /// It is just the folder of the source.
    Nearby,
}

/// What is known before the data is looked at.
#[derive(Default)]
pub struct Search {
    pub confirmed: Confirmed,
    /// Whether marks rest on it, so that what is unclear is an error and never a note.
    pub is_for_marks: bool,
    /// Whether the command's problem is one of ours, whose neighbours are all known by name.
    pub is_ours: bool,
    pub ignores_config: bool,
}

pub struct Survey {
    pub store: Arc<Store>,
    pub problems: Vec<FoundProblem>,
    pub left_out: Vec<LeftOut>,
}

pub struct FoundProblem {
    /// What it may be called. The first is its source's name.
    pub names: Vec<String>,
    /// Empty, or ending in a slash.
    pub folder: String,
    pub basis: Basis,
    pub package: Result<Package>,
}

/// What makes it a problem.
#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    Declaration,
    Folder,
    FileNames,
}

impl Search {
    pub fn survey(&self, mut store: Store, scope: Scope) -> Result<Survey> {
        let (root, mut left_out) = keep_only_data(&mut store, scope);
        let unread = store
            .folders
            .iter()
            .filter_map(|folder| Some((&folder.name, folder.error.as_ref()?)));
        for (name, error) in unread {
            if self.is_for_marks {
                bail!(error.clone());
            }
            left_out.push(Unused::Unreadable.of(format!("{}/{name}", store.name)));
        }

        let mut problems = declarations::read_all(&store, &self.confirmed);
        problems.retain(|problem| {
            let is_interactive = problem
                .package
                .as_ref()
                .is_err_and(|error| error.is::<Interactive>());
            (!self.ignores_config || is_interactive)
                && (scope != Scope::Nearby || problem.folder.is_empty())
        });
        if scope == Scope::Contest
            && let Some(nameless) = problems.iter().position(|problem| problem.names.is_empty())
        {
            // A contest's own file could not be read, or nothing says what a package's problem is called.
            problems[nameless]
                .package
                .as_ref()
                .map_err(|error| anyhow!(files::describe(error)))?;
            problems
                .iter_mut()
                .for_each(|problem| problem.names.push(store.name.clone()));
        }
        let folders = problems
            .iter()
            .map(|problem| problem.folder.as_str())
            .unique()
            .collect_vec();
        let is_declared = |file: &usize| {
            folders
                .iter()
                .any(|folder| store.names()[*file].starts_with(folder))
        };
        let (declared, mut loose): (Vec<usize>, Vec<usize>) =
            (0..store.names().len()).partition(is_declared);
        let mut unused = unlisted(&store, &problems, &declared);
        loose.retain(|&file| {
            scope != Scope::Nearby
                || !store.names()[file].contains('/')
                    && !layout::is_plain_text(&store.names()[file])
        });

        let mut layout = paired(&store, loose);
        unused.append(&mut layout.unused);
        if scope == Scope::Nearby {
            // An input may lie beside a source just to try.
            unused.extend(
                layout
                    .unanswered
                    .drain(..)
                    .map(|file| (file, Unused::NoAnswer)),
            );
        }
        let inputs = self.inputs(&store, &layout);
        let mut division = Division {
            store: &store,
            confirmed: &self.confirmed,
            scope,
            is_strict: self.is_for_marks,
            knows_all_names: self.is_ours,
            unused,
        };
        let parts = self.divide(
            &mut division,
            &root,
            inputs.iter().collect(),
            !problems.is_empty(),
        )?;
        let pairs: HashMap<usize, &Pair> =
            layout.pairs.iter().map(|pair| (pair.input, pair)).collect();
        for part in division.merged(parts) {
            problems.push(FoundProblem {
                package: self.package_of(&store, &part, &pairs),
                basis: if part.owns_folder {
                    Basis::Folder
                } else {
                    Basis::FileNames
                },
                names: vec![part.name],
                folder: part.folder,
            });
        }
        // A contest's own file gives the order of its problems.
        if !store
            .names()
            .iter()
            .any(|path| is_contest_file(folder_and_file(path).1))
        {
            problems.sort_by(|a, b| natord::compare(&a.names.join(" "), &b.names.join(" ")));
        }
        left_out.extend(
            division
                .unused
                .into_iter()
                .sorted()
                .map(|(file, reason)| reason.of(store.path(file))),
        );
        Ok(Survey {
            store: Arc::new(store),
            problems,
            left_out,
        })
    }

    fn inputs(&self, store: &Store, layout: &Layout) -> Vec<Input> {
        let answered = layout
            .pairs
            .iter()
            .map(|pair| (pair.input, Some(pair.answer)));
        let input = |(file, answer): (usize, Option<usize>)| {
            let (folder, name) = folder_and_file(&store.names()[file]);
            let is_with_answer =
                answer.is_none_or(|answer| folder_and_file(&store.names()[answer]).0 == folder);
            let path = match is_with_answer {
                true => format!("{folder}{name}"),
                false => format!(
                    "{}{name}",
                    folder_and_file(&layout::case_name(&store.names()[file])).0
                ),
            };
            Input {
                file,
                answer,
                called: self.confirmed.in_input(name),
                path,
            }
        };
        chain(answered, layout.unanswered.iter().map(|&file| (file, None)))
            .map(input)
            .collect()
    }

    fn divide<'a>(
        &self,
        division: &mut Division,
        root: &str,
        inputs: Vec<&'a Input>,
        has_packages: bool,
    ) -> Result<Vec<Part<'a>>> {
        let (store, scope) = (division.store, division.scope);
        let (weight, within) = (
            self.confirmed.weight(&store.name),
            division.weight_within(root, &inputs),
        );
        let is_contest = scope == Scope::Contest;
        let commanded = self.confirmed.names.own.first().map_or("", String::as_str);
        if inputs.is_empty() {
            return Ok(Vec::new());
        } else if root.is_empty() && weight >= within.max(1) && (is_contest || weight == usize::MAX)
        {
            return Ok(vec![Part::whole(&store.name, root, inputs)]);
        } else if is_contest || within == usize::MAX || has_packages {
            return Ok(division.parts(root, inputs, is_contest));
        }

        // Nothing here is called after the command's problem, so only the words are left to go by.
        let paths = inputs
            .iter()
            .map(|input| &input.path[root.len()..])
            .collect_vec();
        let several = Some(labels::problems(&paths)).filter(|all| all.len() > 1 && !self.is_ours);
        let is_labelled = |path: &&str| !labels::labels([*path].into_iter()).is_empty();
        let takes_all = match (scope, several) {
            (Scope::Named, Some(problems)) => bail!(none_called(store, commanded, problems)),
            (Scope::Named, None) => true,
            (Scope::Usual, None) => !paths.iter().all(is_labelled),
            _ => false,
        };
        let is_taken = |input: &&Input| {
            takes_all
                || is_neutral(&labels::stem(&input.path))
                    && labels::named_folders(&input.path).next().is_none()
        };
        let (taken, others): (Vec<&Input>, Vec<&Input>) = inputs.into_iter().partition(is_taken);
        division.unused.extend(
            others
                .iter()
                .map(|input| (input.file, Unused::AnotherProblems)),
        );
        Ok(Vec::from_iter(
            (!taken.is_empty()).then(|| Part::whole(commanded, root, taken)),
        ))
    }

    fn package_of(
        &self,
        store: &Store,
        part: &Part,
        pairs: &HashMap<usize, &Pair>,
    ) -> Result<Package> {
        if let Some(doubt) = &part.doubt {
            bail!(doubt.clone());
        }
        let first = folder_and_file(&part.inputs[0].path).0;
        let mut above = first.rmatch_indices('/').map(|(end, _)| &first[..=end]);
        let shared = above.find(|folder| {
            part.inputs
                .iter()
                .all(|input| input.path.starts_with(folder))
        });
        let mut package = self.undeclared(store, shared.unwrap_or_default(), &part.name)?;
        for input in &part.inputs {
            let pair = pairs
                .get(&input.file)
                .ok_or_else(|| lacks_answer(store, input.file))?;
            let listed = package.cases.len();
            package.cases.push((
                Pair {
                    listed,
                    ..(*pair).clone()
                },
                StatedLimits::default(),
            ));
        }
        Ok(package)
    }

    /// Even without a configuration, a file's name in this folder or above may show a checker or an interactor.
    pub(super) fn undeclared(&self, store: &Store, folder: &str, problem: &str) -> Result<Package> {
        let mut package = Package::default();
        for folder in folder
            .rmatch_indices('/')
            .map(|(end, _)| &folder[..=end])
            .chain([""])
        {
            let directory = Directory {
                store,
                folder: folder.to_owned(),
                file: String::new(),
                problem,
            };
            directory.ensure_not_interactive()?;
            if package.checker.is_none() && !self.ignores_config {
                package.checker = directory.checker_by_name()?;
            }
        }
        Ok(package)
    }
}

pub fn lacks_answer(store: &Store, input: usize) -> anyhow::Error {
    let file = store.path(input);
    anyhow!(say!(
        "{file} has no .ans or .out file, other than one that a source beside it writes",
        "{file} 没有对应的 .ans 或 .out 答案文件（旁边的程序自己写出的文件不算）"
    ))
}

pub fn none_called(
    store: &Store,
    name: &str,
    problems: impl IntoIterator<Item = String>,
) -> String {
    let (data, problems) = (&store.name, all_of(problems));
    say!(
        "{data} has data for {problems}, and none for {name}; put the problem's name before the source, or give --data only its folder (if all of it is one problem's, call the folder {name})",
        "{data} 里是 {problems} 的数据，没有 {name} 的。请在代码文件名前面写上题目名，或者用 --data 只指定这道题的文件夹（如果这些都是同一道题的数据，把文件夹改名为 {name}）"
    )
}

/// The `data/` of a contest, which may lie in a folder that wraps it all.
pub fn data_folder(store: &Store, must_be_beside_pupils: bool) -> Option<&str> {
    let wrapping = store.wrapping().len();
    let data_of = |path: &str| {
        let ends = path.match_indices('/').map(|(end, _)| end + 1);
        ends.take_while(|&end| path[wrapping.min(end)..end].matches('/').count() <= 2)
            .find(|&end| is_data_folder(folder_and_file(&path[..end - 1]).1))
    };
    let is_contests = |data: &&str| {
        let above = folder_and_file(data.trim_end_matches('/')).0;
        let mut beside = store
            .names()
            .iter()
            .filter_map(|path| path.strip_prefix(above)?.split_once('/'));
        let mut inputs = store.names().iter().filter(|path| layout::is_input(path));
        beside.any(|(folder, _)| is_source_folder(folder))
            || !must_be_beside_pupils && inputs.all(|path| path.starts_with(above))
    };
    let folders = store
        .names()
        .iter()
        .filter_map(|path| Some(&path[..data_of(path)?]));
    folders
        .unique()
        .sorted_by_key(|folder| folder.len())
        .find(is_contests)
}

/// The folders of several contests that lie side by side, or else just the root.
pub fn days(store: &Store) -> Vec<String> {
    let wrapping = store.wrapping();
    let steps = store
        .names()
        .iter()
        .filter_map(|path| path[wrapping.len()..].split('/').next_tuple::<(_, _, _)>());
    let within = steps
        .map(|(day, folder, _)| (day, folder))
        .unique()
        .into_group_map();
    let is_contest = |folders: &Vec<&str>| {
        folders.iter().any(|name| is_data_folder(name))
            && folders.iter().any(|name| is_source_folder(name))
    };
    let days = within
        .iter()
        .filter(|(_, folders)| is_contest(folders))
        .map(|(day, _)| format!("{wrapping}{day}/"));
    match days.sorted_by(|a, b| natord::compare(a, b)).collect_vec() {
        several if several.len() > 1 && !is_contest(&within.keys().copied().collect()) => several,
        _ => vec![String::new()],
    }
}

/// What lies in a pupil's folder is no data, whatever it is called. Gives the data's folder, and the inputs outside it.
fn keep_only_data(store: &mut Store, scope: Scope) -> (String, Vec<LeftOut>) {
    let is_package = |above: &str| {
        store
            .names()
            .iter()
            .any(|path| plain(path) == plain(&format!("{above}problem.yaml")))
    };
    let found = data_folder(store, scope != Scope::Contest)
        .map(|data| (data, folder_and_file(data.trim_end_matches('/')).0));
    let Some((data, above)) = found
        .filter(|(_, above)| !is_package(above))
        .map(|(data, above)| (data.to_owned(), above.to_owned()))
    else {
        return Default::default();
    };
    let is_kept = |path: &str| {
        path.starts_with(&data)
            || path
                .strip_prefix(&above)
                .is_some_and(|file| !file.contains('/') && is_declaration(file))
    };
    let outside = store
        .names()
        .iter()
        .positions(|path| !is_kept(path) && layout::is_input(path));
    let left_out = outside
        .map(|file| Unused::OutsideData.of(store.path(file)))
        .collect();
    store.retain(is_kept);
    (data, left_out)
}

/// The inputs within packages that no package has taken. One that cannot be read may have any.
fn unlisted(store: &Store, problems: &[FoundProblem], files: &[usize]) -> Vec<(usize, Unused)> {
    let packages = || problems.iter().flat_map(|problem| &problem.package);
    let mut unused = packages()
        .flat_map(|package| package.unused.clone())
        .collect_vec();
    let listed = packages()
        .flat_map(|package| &package.cases)
        .flat_map(|(pair, _)| [pair.input, pair.answer]);
    let known: HashSet<usize> = chain(listed, unused.iter().map(|&(file, _)| file)).collect();
    let is_unlisted = |file: &&usize| {
        let path = &store.names()[**file];
        layout::is_input(path)
            && !known.contains(file)
            && !problems
                .iter()
                .any(|problem| problem.package.is_err() && path.starts_with(&problem.folder))
    };
    unused.extend(
        files
            .iter()
            .filter(is_unlisted)
            .map(|&file| (file, Unused::NotListed)),
    );
    unused
}

/// Pairs these files by their names. What a source beside it writes is never an answer.
pub fn paired(store: &Store, files: Vec<usize>) -> Layout {
    let mut layout = Layout::of(store, files.into_iter());
    let is_program = |path: &Path| {
        Language::of(path).is_some()
            || path
                .extension()
                .is_none_or(|own| own.eq_ignore_ascii_case("exe"))
    };
    let programs = store
        .names()
        .iter()
        .positions(|path| is_program(path.as_ref()));
    let by_folder = programs.into_group_map_by(|&file| folder_and_file(&store.names()[file]).0);
    let mut texts: HashMap<usize, String> = HashMap::new();
    let mut is_written = |pair: &mut Pair| {
        let (folder, answer) = folder_and_file(&store.names()[pair.answer]);
        let writes_it = |&file: &usize| {
            let path = &store.names()[file];
            let language = Language::of(path.as_ref()).filter(|_| store.size(file) <= MIB);
            let read = || {
                String::from_utf8_lossy(
                    &language
                        .and_then(|_| store.read(file).ok())
                        .unwrap_or_default(),
                )
                .into_owned()
            };
            labels::stem(path) == labels::stem(answer) && !is_neutral(&labels::stem(answer))
                || opens::use_of(answer, texts.entry(file).or_insert_with(read), language)
                    == Use::Opens
        };
        plain(answer).ends_with(".out")
            && by_folder.get(folder).into_iter().flatten().any(writes_it)
    };
    for pair in layout.pairs.extract_if(.., &mut is_written).collect_vec() {
        // One of a numbered set is missed, and `coin.in` is only what its author tried.
        if pair.name.ends_with(|c: char| c.is_ascii_digit()) && !has_namesake(store, &pair) {
            layout.unanswered.push(pair.input);
        } else {
            layout.unused.push((pair.input, Unused::OwnOutput));
        }
    }
    layout
}

/// Whether a source is called just as this case is, as `P1001.cpp` beside `P1001.in`.
fn has_namesake(store: &Store, pair: &Pair) -> bool {
    store.names().iter().any(|path| {
        Language::of(path.as_ref()).is_some() && labels::stem(path) == labels::stem(&pair.name)
    })
}
