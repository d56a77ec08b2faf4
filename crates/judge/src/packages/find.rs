//! Picks one problem's data out of a survey: of what the user names, or of the folders near the source.

use super::declarations::is_declaration;
use super::survey::{self, Basis, FoundProblem, Scope, Search, Survey};
use super::{Package, programs::Interactive};
use crate::base::words::{all_of, plural};
use crate::base::{checkout, files, interrupt};
use crate::data::layout::{Pair, is_data_folder};
use crate::data::left_out::{self, LeftOut, Unused};
use crate::data::names::plain;
use crate::data::store::{self, Store};
use crate::data::{Case, CaseSet, testdata};
use crate::judges::limits::StatedLimits;
use anyhow::{Result, anyhow, bail, ensure};
use itertools::{Itertools, chain};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs};

/// How far a package's cases lie below its file, as a rule.
const PACKAGE_DEPTH: usize = 5;

/// Gives the answer to an input, or else what is not legal in it.
pub type Oracle<'a> = &'a dyn Fn(&[u8]) -> Result<Vec<u8>, String>;

/// A problem's cases, and what is declared of them.
pub struct Data {
    pub cases: CaseSet,
    pub package: Package,
    pub left_out: Vec<LeftOut>,
    /// The other problems that its folder or zip has.
    pub neighbours: Vec<String>,
}

/// The error where there are none, with what to say of that and what was left out.
#[derive(Debug)]
pub struct NoCases(pub String, pub Vec<LeftOut>);

impl fmt::Display for NoCases {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&chain([self.0.clone()], left_out::sentences(&self.1)).join("\n"))
    }
}

impl std::error::Error for NoCases {}

impl NoCases {
    pub fn at(path: &Path, left_out: Vec<LeftOut>) -> Self {
        let path = path.display();
        let lack = match left_out.is_empty() {
            true => say!(
                "no cases: {path} has no .in files",
                "没有测试点：{path} 里找不到 .in 文件"
            ),
            false => say!(
                "no cases: {path} has none that can be used",
                "没有测试点：{path} 里没有能用的测试点"
            ),
        };
        Self(lack, left_out)
    }
}

/// Every case in natural order. No cases, or an input without an answer, is an error.
pub fn load(path: &Path) -> Result<Vec<Case>> {
    let search = Search {
        is_ours: true,
        ..Search::default()
    };
    search.open(path, None)?.cases.cases().collect()
}

impl FoundProblem {
    /// `path` is where the store was opened.
    pub fn into_data(self, store: &Arc<Store>, path: &Path) -> Result<Data> {
        self.into_part(store, path, "")
    }

    /// With only the cases that lie at or under `part`.
    fn into_part(self, store: &Arc<Store>, path: &Path, part: &str) -> Result<Data> {
        let package = self.package.map_err(|error| {
            if self.basis != Basis::Declaration || error.is::<Interactive>() || interrupt::has_come() {
                return error;
            }
            let reason = files::describe(&error);
            anyhow!(say!(
                "{reason}\n--ignore-config (in contest.yaml, `ignore_config: true`) judges the cases without it, by the options that you give",
                "{reason}\n加上 --ignore-config（contest.yaml 里写 `ignore_config: true`）可以不管这个文件，只按命令行的选项评测"
            ))
        })?;
        let pairs = pairs_under(part, &package, store).cloned().collect_vec();
        ensure!(!pairs.is_empty(), NoCases::at(path, Vec::new()));
        Ok(Data {
            cases: CaseSet::of(Arc::clone(store), pairs, path)?,
            package,
            left_out: Vec::new(),
            neighbours: Vec::new(),
        })
    }
}

fn pairs_under<'a>(
    part: &str,
    package: &'a Package,
    store: &Store,
) -> impl Iterator<Item = &'a Pair> {
    let pairs = package.cases.iter().map(|(pair, _)| pair);
    pairs.filter(move |pair| Path::new(&store.names()[pair.input]).starts_with(part))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    all.map(|entry| entry.path()).sorted()
}

fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

fn has_declaration(folder: &Path) -> bool {
    entries(folder).any(|file| is_declaration(&name_of(&file)))
}

/// The folder above this path, if any, whose package it could be a part of.
fn enclosing(path: &Path) -> Option<PathBuf> {
    let real = fs::canonicalize(path).ok()?;
    let mut steps = real
        .ancestors()
        .tuple_windows()
        .take(PACKAGE_DEPTH)
        .enumerate();
    let (_, (_, above)) = steps.find(|&(level, (below, above))| {
        let (below, mut files) = (name_of(below), entries(above).map(|file| name_of(&file)));
        files.any(|file| match file.as_str() {
            "problem.yaml" => below == "data" || below == "testdata",
            "dataconf.xml" => true,
            _ if file.ends_with(".cdf") => below == "data",
            // A file such as `config.yaml` may be anything's.
            _ => {
                is_declaration(&file)
                    && level <= usize::from(path.is_file())
                    && !has_declaration(path)
            }
        })
    })?;
    Some(above.to_owned())
}

impl Search {
    /// The cases of a problem of ours: those of the checkout, or else those that were built in.
    pub fn ours(&self, program: &'static str) -> Result<Data> {
        match checkout::find() {
            Some(_) => self.open(&testdata(program), None),
            None => self.pick(
                self.survey(Store::carried(program), Scope::Named)?,
                program.as_ref(),
            ),
        }
    }

    /// In a folder, a zip or a single input file that the user names. The oracle may answer the last.
    pub fn open(&self, path: &Path, oracle: Option<Oracle>) -> Result<Data> {
        if let Some(data) = self.in_enclosing(path)? {
            return Ok(data);
        }
        match Store::open_collection(path)? {
            Some(store) => self.pick(self.survey(store, Scope::Named)?, path),
            None => self.single_input(path, oracle),
        }
    }

    /// In a folder called after the problem, in `data`, or else in `folder` itself.
    pub fn near(&self, folder: &Path) -> Result<Data> {
        let called = |is_it: &dyn Fn(&str) -> bool| {
            entries(folder).find(|path| path.is_dir() && is_it(&name_of(path)))
        };
        let places = [
            (
                called(&|name| plain(name) == self.confirmed.names.own[0]),
                Scope::Named,
            ),
            (called(&is_data_folder), Scope::Usual),
            (Some(folder.to_owned()), Scope::Nearby),
        ];
        let mut found = places
            .into_iter()
            .filter_map(|(place, scope)| Some(self.in_place(&place?, scope)));
        let mut left_out = Vec::new();
        let mut data = loop {
            match found.next() {
                Some(Ok(data)) => break data,
                Some(Err(error)) => left_out.extend(error.downcast::<NoCases>()?.1),
                None => bail!(NoCases::at(folder, left_out)),
            }
        };
        data.left_out.extend(left_out);
        let real_inputs = |data: &Data| {
            data.cases
                .paths()
                .map(|paths| fs::canonicalize(paths.input).ok())
                .collect_vec()
        };
        let own = real_inputs(&data);
        for other in found
            .flatten()
            .filter(|other| real_inputs(other).iter().any(|input| !own.contains(input)))
        {
            let (place, count) = (other.cases.path.display(), other.cases.names().len());
            let s = plural(count);
            data.package.notes.push(say!(
                "passed over {count} more case{s} in {place}; --data chooses where the cases are",
                "{place} 里还有 {count} 个测试点没有使用。可以用 --data 指定用哪里的数据。"
            ));
        }
        Ok(data)
    }

    fn in_place(&self, place: &Path, scope: Scope) -> Result<Data> {
        let depth = match scope {
            Scope::Nearby if has_declaration(place) => PACKAGE_DEPTH,
            Scope::Nearby => 1,
            _ => match self.in_enclosing(place)? {
                Some(data) => return Ok(data),
                None => usize::MAX,
            },
        };
        self.pick(self.survey(Store::folder(place, depth)?, scope)?, place)
    }

    /// Those cases of a package above the path that lie under the path, if there are any.
    fn in_enclosing(&self, path: &Path) -> Result<Option<Data>> {
        let Some(root) = enclosing(path) else {
            return Ok(None);
        };
        let Survey {
            store,
            mut problems,
            ..
        } = self.survey(Store::folder(&root, PACKAGE_DEPTH)?, Scope::Usual)?;
        let part = store::name_within(&root, &fs::canonicalize(path)?);
        let neighbours = problems
            .iter()
            .filter_map(|problem| problem.names.first().cloned())
            .collect();
        let is_surely_part = path.is_file()
            || entries(&root).any(|file| {
                [".cdf", "dataconf.xml", "problem.yaml"]
                    .iter()
                    .any(|end| name_of(&file).ends_with(end))
            });
        problems.retain(|problem| match &problem.package {
            _ if problem.basis != Basis::Declaration => false,
            Ok(package) => pairs_under(&part, package, &store).next().is_some(),
            Err(_) => is_surely_part && (problem.names.len() < 2 || self.is_called(problem)),
        });
        let chosen = self.choose(&mut problems, &store)?;
        chosen
            .map(|problem| {
                Ok(Data {
                    neighbours,
                    ..problem.into_part(&store, path, &part)?
                })
            })
            .transpose()
    }

    fn single_input(&self, path: &Path, oracle: Option<Oracle>) -> Result<Data> {
        let (store, input) = Store::around(path)?;
        let mut package = self.undeclared(&store, "", &self.confirmed.names.own.concat())?;
        let pairs = survey::paired(&store, (0..store.names().len()).collect()).pairs;
        let (pair, oracles_answer) =
            match (pairs.into_iter().find(|pair| pair.input == input), oracle) {
                (Some(pair), _) => (pair, None),
                (None, None) => return Err(survey::lacks_answer(&store, input)),
                (None, Some(oracle)) => {
                    let lack = survey::lacks_answer(&store, input);
                    let illegal = |fault| {
                        anyhow!(say!(
                            "{lack}, and is not legal: {fault}",
                            "{lack}，它本身也不符合题面的格式，{fault}"
                        ))
                    };
                    let name = path.file_stem().unwrap_or_default().display().to_string();
                    (
                        Pair {
                            name,
                            input,
                            answer: input,
                            listed: 0,
                        },
                        Some(oracle(&store.read(input)?).map_err(illegal)?),
                    )
                }
            };
        package.add(pair, StatedLimits::default());
        let mut cases = CaseSet::of(Arc::new(store), vec![package.cases[0].0.clone()], path)?;
        cases.oracles_answer = oracles_answer;
        Ok(Data {
            cases,
            package,
            left_out: Vec::new(),
            neighbours: Vec::new(),
        })
    }

    /// The command's problem, with what was left out that could be its.
    fn pick(
        &self,
        Survey {
            store,
            mut problems,
            mut left_out,
        }: Survey,
        path: &Path,
    ) -> Result<Data> {
        let Some(problem) = self.choose(&mut problems, &store)? else {
            bail!(NoCases::at(path, left_out));
        };
        let is_near = |other: &&FoundProblem| {
            other.basis == Basis::FileNames && problem.folder.starts_with(&other.folder)
        };
        let near = problems
            .iter()
            .filter(is_near)
            .flat_map(|other| &other.package)
            .flat_map(|package| &package.cases);
        left_out.extend(near.map(|(pair, _)| Unused::AnotherProblems.of(store.path(pair.input))));
        let mut data =
            problem
                .into_data(&store, path)
                .map_err(|error| match error.is::<NoCases>() {
                    true => NoCases::at(path, left_out.clone()).into(),
                    false => error,
                })?;
        data.left_out = left_out;
        data.neighbours = problems
            .into_iter()
            .flat_map(|other| other.names.into_iter().next())
            .collect();
        Ok(data)
    }

    fn is_called(&self, problem: &FoundProblem) -> bool {
        problem
            .names
            .iter()
            .any(|name| name.is_empty() || self.confirmed.names.is_own(name))
    }

    /// Takes out the one that is called so, with a package before loose cases, or else the only package.
    fn choose(
        &self,
        problems: &mut Vec<FoundProblem>,
        store: &Store,
    ) -> Result<Option<FoundProblem>> {
        let fit = |&index: &usize| {
            (
                self.is_called(&problems[index]),
                problems[index].basis == Basis::Declaration,
            )
        };
        let best = (0..problems.len())
            .filter(|index| fit(index) != (false, false))
            .max_set_by_key(fit);
        let (data, name) = (
            &store.name,
            self.confirmed.names.own.first().map_or("", String::as_str),
        );
        match best[..] {
            [] => Ok(None),
            [only] => Ok(Some(problems.remove(only))),
            [first, ..] if self.is_called(&problems[first]) => {
                let places = all_of(
                    best.iter()
                        .map(|&index| format!("{data}/{}", problems[index].folder)),
                );
                bail!(say!(
                    "{name} is declared more than once, in {places}; give --data only one",
                    "{places} 里都有 {name} 的配置。请用 --data 只指定一份"
                ))
            }
            _ => bail!(survey::none_called(
                store,
                name,
                best.iter()
                    .filter_map(|&index| problems[index].names.first().cloned())
            )),
        }
    }
}
