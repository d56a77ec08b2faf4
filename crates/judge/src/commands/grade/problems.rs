//! The problems that `scripts/grade` marks: the one that is named, or all those of a contest.

use super::Options;
use crate::class::{Wanted, is_source_folder};
use crate::commands::invocation;
use crate::commands::named::NamedProblem;
use crate::data::layout::{self, folder_and_file};
use crate::data::select::Trust;
use crate::data::store::Store;
use crate::data::{CaseSet, archive};
use crate::diagnosis::Knowledge;
use crate::grids::check;
use crate::grids::problems::GridProblem;
use crate::judges::CONTEST;
use crate::marking::paper::Paper;
use crate::marking::{Detail, Marker};
use crate::names::{Names, plain};
use crate::packages::{self, Search};
use crate::problem::Problem;
use crate::{files, interrupt};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::path::Path;
use std::sync::Arc;

pub struct Entry {
    name: String,
    pub names: Names,
    /// With its fingerprint. Or else what is wrong with its data.
    pub problem: Result<(Problem, String), String>,
    knowledge: Option<&'static dyn Knowledge>,
}

pub fn named(name: &str, options: &Options) -> Result<Entry> {
    let named = NamedProblem::named(name)?;
    let (mut problem, mut names) = (
        named.problem(&options.data, &options.judging)?,
        named.names(),
    );
    let in_data = packages::problems(&problem.cases.store);
    if in_data.iter().any(|name| names.is_own(name)) {
        names.others.extend(in_data.iter().map(|name| plain(name)));
    }
    if let Some(ours) = named.ours {
        problem
            .notes
            .splice(..0, faults_of_data(ours, &problem.cases)?);
    }
    let fingerprint = problem.fingerprint()?;
    Ok(Entry {
        knowledge: named.knowledge(&problem),
        name: named.name,
        names,
        problem: Ok((problem, fingerprint)),
    })
}

/// A note for each case that would cost a right solution its marks.
fn faults_of_data(problem: &GridProblem, set: &CaseSet) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    for (case, paths) in set.cases().zip(set.paths()) {
        let case = case?;
        let fault = check::faults(problem, &case, &paths).into_iter().next();
        let fault = fault.or_else(|| check::strictness(problem, &case, &paths));
        notes.extend(fault.map(|fault| say!("the data is at fault: {fault}", "数据有误：{fault}")));
    }
    Ok(notes)
}

pub fn of_contest(contest: &Path, options: &Options) -> Result<Vec<Entry>> {
    let (path, grade) = (
        options.data.path.as_deref().unwrap_or(contest),
        invocation::command("grade"),
    );
    let (shown, given) = (path.display(), contest.display());
    ensure!(
        contest.is_dir() || archive::is_archive(contest).unwrap_or(false),
        say!(
            "{given} is no folder or zip of a contest; for one problem, name the class too: {grade} PROBLEM CLASS",
            "{given} 不是比赛的文件夹或 zip。如果只评一道题，题目名后面还要写上学生的代码在哪里：{grade} 题目名 文件夹"
        )
    );
    ensure!(
        options.data.case.is_none(),
        say!("--case needs a problem's name", "用 --case 时要写上题目名")
    );
    let none = || {
        say!(
            "no problem's data was found in {shown}; put each problem's in data/NAME/, or give --data",
            "在 {shown} 里没有找到任何题目的数据。请把每道题的数据放在 data/题目名/ 里，或者用 --data 指定"
        )
    };
    let mut store = Store::open_collection(path)?.with_context(none)?;
    leave_only_data(&mut store, options.data.path.is_some());
    let (store, mut entries) = (Arc::new(store), Vec::new());
    let all = packages::problems(&store);
    ensure!(!all.is_empty(), none());
    for name in &all {
        let names = Names {
            own: vec![plain(name)],
            others: all.iter().map(|name| plain(name)).collect(),
        };
        let search = Search {
            names: &names,
            oracle: None,
            ignores_config: options.data.ignore_config,
        };
        let problem = search
            .in_store(&store, path, Trust::Named)
            .and_then(|mut data| {
                // One set of rules holds for everybody, even on a problem that has a name of ours.
                data.package.judge.get_or_insert(&CONTEST);
                let named = NamedProblem {
                    name: name.clone(),
                    ours: None,
                    source: None,
                    is_guessed: false,
                };
                let problem = named.problem_of(data, &options.judging)?;
                problem
                    .fingerprint()
                    .map(|fingerprint| (problem, fingerprint))
            });
        interrupt::check()?;
        entries.push(Entry {
            name: name.clone(),
            names,
            problem: problem.map_err(|error| files::describe(&error)),
            knowledge: None,
        });
    }
    Ok(entries)
}

/// What lies in a pupil's folder is no data, whatever it is called.
fn leave_only_data(store: &mut Store, is_named_as_data: bool) {
    let data_of = |path: &String| {
        let folders = folder_and_file(path).0.split_inclusive('/').collect_vec();
        let at = folders
            .iter()
            .position(|folder| folder.eq_ignore_ascii_case("data/"))?;
        (at <= 1).then(|| (folders[..at].concat(), folders[..=at].concat()))
    };
    let has_sources = |above: &str| {
        store.names().iter().any(|path| {
            path.strip_prefix(above)
                .and_then(|rest| rest.split_once('/'))
                .is_some_and(|(folder, _)| is_source_folder(folder))
        })
    };
    let places = store
        .names()
        .iter()
        .filter_map(data_of)
        .unique()
        .sorted_by_key(|(above, _)| above.len());
    let is_wrapping = |above: &str| {
        store
            .names()
            .iter()
            .filter(|path| layout::is_input(path))
            .all(|path| path.starts_with(above))
    };
    let mut places =
        places.filter(|(above, _)| has_sources(above) || !is_named_as_data && is_wrapping(above));
    match places.next() {
        Some((above, data)) => store.retain(|path| {
            let (folder, file) = folder_and_file(path);
            path.starts_with(&data) || folder == above && packages::is_declaration(file)
        }),
        None => store.retain(|_| is_named_as_data),
    }
}

impl Entry {
    pub fn paper(&self, options: &Options, count: usize) -> Paper<'_> {
        let ready = self
            .problem
            .as_ref()
            .map_err(String::clone)
            .map(|(problem, fingerprint)| {
                let marker = Marker {
                    problem,
                    knowledge: self.knowledge,
                    checks: options.judging.checks(),
                    detail: Detail::Verdicts,
                    patience: None,
                };
                (marker, fingerprint.clone())
            });
        let problem = self.problem.as_ref().ok().map(|(problem, _)| problem);
        let places = problem.map_or(Vec::new(), |problem| self.places(problem));
        let (places, advised_places) = if options.is_contest() {
            (places, Vec::new())
        } else {
            (Vec::new(), places)
        };
        let input = problem
            .and_then(Problem::files)
            .map(|(input, _)| input.to_owned());
        Paper {
            name: &self.name,
            wanted: Wanted {
                names: self.names.clone(),
                input,
                is_one_of_several: count > 1,
                places,
            },
            advised_places,
            marker: ready,
        }
    }

    /// Where a contest looks for the source. A site takes it under any name.
    fn places(&self, problem: &Problem) -> Vec<String> {
        let is_ours = self.knowledge.is_some();
        let name = problem
            .files()
            .and_then(|(input, _)| input.strip_suffix(".in"))
            .filter(|_| is_ours)
            .unwrap_or(&self.name);
        let (flat, nested) = (name.to_owned(), format!("{name}/{name}"));
        match (&problem.judges[..], problem.has_subfolders) {
            ([judge], _) if judge.collects_files && is_ours => vec![nested],
            ([judge], None) if judge.collects_files => vec![nested, flat],
            ([judge], Some(has_subfolders)) if judge.collects_files => {
                vec![if has_subfolders { nested } else { flat }]
            }
            _ => Vec::new(),
        }
    }
}
