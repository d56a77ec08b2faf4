//! One day of a contest as it lies on the disk: its data under the teacher's settings, and what was handed in.

use super::Choices;
use super::settings_file::SettingsFile;
use crate::base::text;
use crate::class::Listing;
use crate::data::archive;
use crate::data::layout::file_of;
use crate::data::left_out::LeftOut;
use crate::data::names::{Names, plain};
use crate::data::store::Store;
use crate::packages::contest_file::ProblemSettings;
use crate::packages::{self, Basis, Confirmed, Data, FoundProblem, NoCases, Scope, Search};
use crate::report::invocation;
use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
use std::collections::HashSet;
use std::path::{self, Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

pub struct Day {
    pub name: String,
    pub listing: Listing,
    pub settings: Rc<SettingsFile>,
    pub problems: Vec<DayProblem>,
    pub left_out: Vec<LeftOut>,
    /// As they are shown.
    pub data_files: HashSet<String>,
}

pub struct DayProblem {
    pub link: SettingsLink,
    pub data: Result<Data>,
    pub choices: Choices,
}

/// What ties a problem to its settings.
pub struct SettingsLink {
    pub file: PathBuf,
    /// The name of its zip, if the file lies beside that.
    pub zip: Option<String>,
    pub name: String,
    /// The folder of its cases, as the settings would name it.
    pub data: Option<String>,
    /// Whether anybody has said that it uses files, or that it does not.
    pub is_way_given: bool,
    pub is_skipped: bool,
}

/// Whether it has both data and pupils.
pub fn is_contest(path: &Path) -> bool {
    Store::open_collection(path)
        .is_ok_and(|store| store.is_some_and(|store| packages::data_folder(&store, true).is_some()))
}

pub fn title(path: &Path) -> Result<String> {
    let real = path.canonicalize().or_else(|_| path::absolute(path))?;
    Ok(text::last_name(&real).trim_end_matches(".zip").to_owned())
}

fn open(path: &Path) -> Result<Store> {
    Store::open_collection(path)?.with_context(|| no_data(path))
}

fn no_data(path: &Path) -> String {
    let path = path.display();
    say!(
        "no problem's data was found in {path}; put each problem's in data/NAME/, or give --data",
        "在 {path} 里没有找到任何题目的数据。请把每道题的数据放在 data/题目名/ 里，或者用 --data 指定"
    )
}

impl Day {
    pub fn all_at(contest: &Path, choices: &Choices) -> Result<Vec<Self>> {
        let (given, grade) = (contest.display(), invocation::command("grade"));
        require!(
            contest.is_dir() || archive::is_archive(contest).unwrap_or(false),
            "{given} is no folder or zip of a contest; for one problem, name the class too: {grade} PROBLEM CLASS",
            "{given} 不是比赛的文件夹或 zip。如果只评一道题，题目名后面还要写上学生的代码在哪里：{grade} 题目名 文件夹"
        );
        let store = open(contest)?;
        let folders = match choices.data {
            Some(_) => vec![String::new()],
            None => packages::days(&store),
        };
        let day = |folder: &String| Self::at(contest, folder, &store, choices);
        folders.iter().map(day).collect()
    }

    fn at(contest: &Path, folder: &str, whole: &Store, choices: &Choices) -> Result<Self> {
        let settings = SettingsFile::find(contest, whole, folder)?;
        let mut store = whole.clone();
        store.retain(|name| name.starts_with(folder));
        let listing = Listing::of_store(&store, contest)?;
        let mut confirmed = Confirmed::new(Names::default(), listing.sources());
        for problem in &settings.file.problems {
            confirmed.insist_on(&problem.name);
        }
        let is_declared = |path: &String| {
            path.matches('/').count() < 2 && packages::is_contest_file(file_of(path))
        };
        match &choices.data {
            Some(path) => store = open(path)?,
            None if packages::data_folder(&store, false).is_some()
                || store.names().iter().any(is_declared) => {}
            // All else may be a pupil's.
            None => store.retain(|_| false),
        }
        let search = Search::for_marks(confirmed, choices.ignores_config);
        let survey = search.survey(store, Scope::Contest)?;
        let (store, mut left_out) = (survey.store, survey.left_out);
        let overlay = Overlay {
            contest,
            whole,
            day: folder,
            settings: &settings,
            choices,
        };
        let problems = overlay.problems(survey.problems, &store)?;
        let place = choices.data.as_deref().unwrap_or(contest);
        ensure!(!problems.is_empty(), NoCases(no_data(place), left_out));

        let data = problems.iter().flat_map(|problem| &problem.data);
        let cases = data.flat_map(|data| data.cases.paths());
        let taken: HashSet<String> = cases.map(|paths| paths.input).collect();
        left_out.retain(|file| !taken.contains(&file.path));
        let mut data_files = HashSet::from_iter(store.files().map(|(file, _)| store.path(file)));
        let checkers = problems.iter().flat_map(|problem| &problem.choices.checker);
        data_files.extend(checkers.map(|path| path.display().to_string()));
        let name = folder.split_terminator('/').next_back();
        Ok(Self {
            name: name.map_or_else(|| title(contest), |name| Ok(name.to_owned()))?,
            settings: Rc::new(settings),
            listing,
            problems,
            left_out,
            data_files,
        })
    }
}

/// Lays the settings over what the survey found.
struct Overlay<'a> {
    contest: &'a Path,
    /// All that is in the contest's folder or zip.
    whole: &'a Store,
    day: &'a str,
    settings: &'a SettingsFile,
    choices: &'a Choices,
}

impl Overlay<'_> {
    fn problems(&self, found: Vec<FoundProblem>, store: &Arc<Store>) -> Result<Vec<DayProblem>> {
        let with_store = |problem| (problem, Arc::clone(store));
        let mut problems = found.into_iter().map(with_store).collect_vec();
        for own in &self.settings.file.problems {
            let is_it = |found: &FoundProblem| plain(&found.names[0]) == plain(&own.name);
            let known = problems.iter().position(|(found, _)| is_it(found));
            let usual = known.map(|index| problems[index].0.folder.as_str());
            let Some(folder) = self.folder_to_survey(own, usual) else {
                continue;
            };
            let context = || format!("{}, {}", self.settings.path.display(), own.place);
            let problem = self.in_folder(own, &folder).with_context(context)?;
            let is_replaced = |(other, _): &(FoundProblem, Arc<Store>)| {
                other.basis != Basis::FileNames
                    && other.folder.starts_with(&folder)
                    && self.settings.file.of(&other.names[0]).is_none()
            };
            match known.or(problems.iter().position(is_replaced)) {
                Some(index) => problems[index] = problem,
                None => problems.push(problem),
            }
            problems.retain(|other| !is_replaced(other));
        }
        problems
            .into_iter()
            .map(|(problem, store)| self.problem(problem, &store))
            .collect()
    }

    /// Where the settings have this day's problem read otherwise than the survey did, which found it in `usual`.
    fn folder_to_survey(&self, own: &ProblemSettings, usual: Option<&str>) -> Option<String> {
        let folder = match &own.data {
            Some(data) => self.settings.folder_called(data),
            None => usual?.to_owned(),
        };
        let differs = usual != Some(&folder) || own.ignores_config;
        (differs && folder.starts_with(self.day)).then_some(folder)
    }

    /// All that is in this folder is the problem's.
    fn in_folder(&self, own: &ProblemSettings, folder: &str) -> Result<(FoundProblem, Arc<Store>)> {
        let mut store = self.whole.clone();
        if self.contest.is_dir() {
            let typed = folder.strip_prefix(&self.settings.root);
            let absolute = typed.filter(|path| Path::new(path).is_absolute());
            store = open(&self.contest.join(absolute.unwrap_or(folder)))?;
        } else {
            store.retain(|name| name.starts_with(folder));
        }
        store.name = own.name.clone();
        let confirmed = Confirmed::new(Names::of([&own.name]), []);
        let ignores_config = own.ignores_config || self.choices.ignores_config;
        let survey = Search::for_marks(confirmed, ignores_config).survey(store, Scope::Named)?;
        let only = survey.problems.into_iter().exactly_one();
        let mut only = only.map_err(|_| NoCases::at(folder.as_ref(), survey.left_out))?;
        (only.names, only.folder) = (vec![own.name.clone()], folder.to_owned());
        Ok((only, survey.store))
    }

    /// A setting that cannot be followed is an error. A fault of the data costs only its problem.
    fn problem(&self, mut found: FoundProblem, store: &Arc<Store>) -> Result<DayProblem> {
        let SettingsFile {
            path,
            file,
            root,
            zip,
        } = self.settings;
        let given = self.choices;
        let mut own = file.of(&found.names[0]).cloned().unwrap_or_default();
        let beside = |name: &String| path.with_file_name("").join(name);
        let checker = own.checker.iter().map(beside).find(|path| path.is_file());
        let has_own_folder = found.basis == Basis::Folder && given.data.is_none();
        let folder = found.folder.strip_prefix(root).filter(|_| has_own_folder);
        let mut link = SettingsLink {
            file: path.clone(),
            zip: zip.clone(),
            name: found.names[0].clone(),
            data: folder.map(|folder| folder.trim_end_matches('/').to_owned()),
            is_way_given: own.uses_files.is_some() || given.judge.or(file.rules).is_some(),
            is_skipped: own.is_skipped,
        };
        if let Ok(package) = &mut found.package {
            own.amend(package, store, checker.is_some())
                .with_context(|| path.display().to_string())?;
            link.is_way_given |= package.files.is_some() || package.has_subfolders.is_some();
        }
        if given.checker.is_some() || given.tolerance.is_some() {
            (own.checker_type, own.tolerance) = (None, None);
        }
        let choices = Choices {
            judge: given.judge.or(file.rules),
            checker: given.checker.clone().or(checker),
            checker_type: own.checker_type.or(given.checker_type),
            tolerance: given.tolerance.or(own.tolerance),
            uses_files: own.uses_files,
            filename: own.filename,
            flags: own.flags,
            full_score: own.score,
            ..given.clone()
        };
        let data = match own.is_skipped {
            true => Err(anyhow!("skip: true")),
            false => found.into_data(store, given.data.as_deref().unwrap_or(self.contest)),
        };
        Ok(DayProblem {
            link,
            data,
            choices,
        })
    }
}
