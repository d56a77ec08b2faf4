//! One problem's data, as the survey gives it.

use super::Package;
use super::programs::Interactive;
use super::search::{Basis, FoundProblem};
use crate::base::{files, interrupt};
use crate::data::CaseSet;
use crate::data::layout::Pair;
use crate::data::left_out::{self, LeftOut, Unused};
use crate::data::store::Store;
use anyhow::{Result, anyhow, bail, ensure};
use itertools::{Itertools, chain};
use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Data {
    pub store: Arc<Store>,
    pub package: Package,
    pub basis: Basis,
    /// The folder, zip or file that it was asked for by.
    pub path: PathBuf,
    /// If only the cases at or under some path are wanted, that path as the store would give it.
    pub part: Option<PathBuf>,
    /// For a single input that has no answer file.
    pub oracles_answer: Option<Vec<u8>>,
    pub left_out: Vec<LeftOut>,
    /// The other problems that its folder or zip has.
    pub neighbours: Vec<String>,
    /// The inputs that are no cases after all.
    withdrawn: HashSet<usize>,
}

/// The error where there are none.
#[derive(Debug)]
pub struct NoCases {
    pub sentence: String,
    pub left_out: Vec<LeftOut>,
}

impl fmt::Display for NoCases {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(
            &chain([self.sentence.clone()], left_out::sentences(&self.left_out)).join("\n"),
        )
    }
}

impl std::error::Error for NoCases {}

impl NoCases {
    pub fn at(path: &Path, left_out: Vec<LeftOut>) -> Self {
        let path = path.display();
        let sentence = if left_out.is_empty() {
            say!(
                "no cases: {path} has no .in files",
                "没有测试点：{path} 里找不到 .in 文件"
            )
        } else {
            say!(
                "no cases: {path} has none that can be used",
                "没有测试点：{path} 里没有能用的测试点"
            )
        };
        Self { sentence, left_out }
    }
}

impl FoundProblem {
    /// `path` is where the store was opened.
    pub fn into_data(self, store: &Arc<Store>, path: &Path) -> Result<Data> {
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
        let is_empty = package.cases.is_empty() && package.doubts.is_empty();
        ensure!(!is_empty, NoCases::at(path, Vec::new()));
        Ok(Data::new(Arc::clone(store), package, self.basis, path))
    }

    /// Whether it has a case at or under this path. If its package cannot be read, its folder must do.
    pub fn reaches(&self, part: &Path, store: &Store) -> bool {
        let is_under = |file: usize| is_under(part, store, file);
        match &self.package {
            Ok(package) => package.inputs().any(is_under),
            Err(_) => {
                (store.files()).any(|(file, name)| name.starts_with(&self.folder) && is_under(file))
            }
        }
    }
}

fn is_under(part: &Path, store: &Store, file: usize) -> bool {
    Path::new(&store.path(file)).starts_with(&*part.to_string_lossy())
}

impl Data {
    pub(super) fn new(store: Arc<Store>, package: Package, basis: Basis, path: &Path) -> Self {
        Self {
            store,
            package,
            basis,
            path: path.to_owned(),
            part: None,
            oracles_answer: None,
            left_out: Vec::new(),
            neighbours: Vec::new(),
            withdrawn: HashSet::new(),
        }
    }

    pub fn is_withdrawn(&self, input: usize) -> bool {
        self.withdrawn.contains(&input)
    }

    /// The input is no case, earns nothing, and leaves no doubt.
    pub fn withdraw(&mut self, input: usize, reason: Unused) {
        if !self.withdrawn.insert(input) {
            return;
        }
        self.left_out.push(reason.of(self.store.path(input)));
        let Package {
            cases,
            subtasks,
            doubts,
            ..
        } = &mut self.package;
        doubts.retain(|doubt| !doubt.inputs.contains(&input));
        for subtask in subtasks {
            subtask
                .cases
                .retain(|&(case, _)| cases[case].0.input != input);
        }
    }

    fn is_wanted(&self, pair: &Pair) -> bool {
        let is_in_part = |part: &PathBuf| is_under(part, &self.store, pair.input);
        !self.is_withdrawn(pair.input) && self.part.as_ref().is_none_or(is_in_part)
    }

    /// The package's that are wanted.
    pub fn pairs(&self) -> impl Iterator<Item = &Pair> {
        self.package.pairs().filter(|pair| self.is_wanted(pair))
    }

    /// Those of these pairs that are wanted. It is an error if there are none, or a doubt is left.
    pub fn cases_among<'a>(&self, pairs: impl Iterator<Item = &'a Pair>) -> Result<CaseSet> {
        if let Some(doubt) = self.package.doubts.first() {
            bail!(doubt.sentence.clone());
        }
        let pairs = pairs
            .filter(|pair| self.is_wanted(pair))
            .cloned()
            .collect_vec();
        ensure!(
            !pairs.is_empty(),
            NoCases::at(&self.path, self.left_out.clone())
        );
        let mut cases = CaseSet::of(Arc::clone(&self.store), pairs, &self.path)?;
        cases.oracles_answer = self.oracles_answer.clone();
        Ok(cases)
    }

    pub fn cases(&self) -> Result<CaseSet> {
        self.cases_among(self.package.pairs())
    }
}
