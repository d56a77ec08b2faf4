//! A class and the problems that it is marked on. One problem is a contest with one column.

pub use super::day::{SettingsLink, is_contest};

use super::day::{self, Day, DayProblem};
use super::settings_file::{SettingsFile, settings_path};
use super::{Choices, Draft, NamedProblem};
use crate::base::words::all_of;
use crate::base::{files, interrupt};
use crate::class::{self, Class, Listing, Wanted};
use crate::data::left_out::{LeftOut, Unused};
use crate::data::names::{Names, plain};
use crate::grids::check;
use crate::judges::CONTEST;
use crate::marking::class_problem::{ClassProblem, Ready};
use crate::marking::results::Correction;
use crate::packages::contest_file::{self, ListedCorrection, ProblemSettings};
use crate::packages::{Confirmed, Data, Search};
use crate::problem::Problem;
use crate::problem::scoring::{HAIR, Points};
use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::iter::zip;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

pub struct Contest {
    pub title: String,
    pub problems: Vec<ClassProblem>,
    /// One for each problem, in a contest that can have settings.
    pub links: Vec<SettingsLink>,
    pub left_out: Vec<LeftOut>,
    pub notes: Vec<String>,
}

/// The name of a day, and who came.
type DayClass = (String, Arc<Class>);

/// What all the problems of one run share.
pub struct Builder<'a> {
    pub choices: &'a Choices,
    /// The folders that results go to.
    pub apart: &'a [PathBuf],
    /// Builds a problem's checker.
    pub finish: &'a dyn Fn(Draft) -> Result<Problem>,
}

impl Builder<'_> {
    /// A source counts wherever it lies, unless the class is a contest that has its settings.
    pub fn one_problem(&self, named: &NamedProblem, class: &[PathBuf]) -> Result<Contest> {
        if let ([contest], None) = (class, named.ours)
            && settings_path(contest).is_file()
            && (contest.is_dir() || is_contest(contest))
        {
            return self.whole(class, Some(&named.name));
        }
        let (listings, mut names) = (Listing::of_all(class)?, named.names());
        let sources = || listings.iter().flat_map(Listing::sources);
        let search = Search {
            confirmed: Confirmed::new(names.clone(), sources()),
            is_for_marks: true,
            ..named.search(self.choices)
        };
        let mut data = named.data(self.choices, &search)?;
        names.others.extend(Names::of(&data.neighbours).own);
        names
            .others
            .extend(class::other_problems(&names, sources()));
        let mut left_out = std::mem::take(&mut data.left_out);
        let mut problem = (self.finish)(Draft::of(named, data, self.choices)?)?;
        if let Some(ours) = named.ours {
            let notes = check::notes_for_marking(ours, &problem.cases)?;
            problem.notes.extend(notes);
        }
        let class_found = self.class(&names, listings)?;
        let mut column = self.column(named, names, &class_found, Ok(Ready::new(problem)?));
        column.advised_places = std::mem::take(&mut column.wanted.places);
        left_out.extend(class_found.all_left_out(&[&column.wanted]));
        Contest::new(&class[..1], vec![column], left_out)
    }

    /// Every problem of these contests, or only the one of this name, with one ranking over them all.
    pub fn whole(&self, paths: &[PathBuf], only: Option<&str>) -> Result<Contest> {
        require!(
            self.choices.case.is_none() || only.is_some(),
            "--case needs a problem's name",
            "用 --case 时要写上题目名"
        );
        let mut days = Vec::new();
        for path in paths {
            days.extend(Day::all_at(path, self.choices)?);
        }
        let mut contest = Contest::new(paths, Vec::new(), Vec::new())?;
        let mut files = BTreeMap::new();
        let has_several =
            only.is_none() && days.iter().map(|day| day.problems.len()).sum::<usize>() > 1;
        require!(
            self.choices.checker.is_none() || !has_several,
            "--checker would judge every problem; give one problem its own with `checker` in contest.yaml, which --plan writes",
            "--checker 会用在所有题目上。只给一道题用的话，请在 contest.yaml 里写 `checker`（加上 --plan 可以生成这个文件）"
        );
        let mut attendance = Vec::new();
        for day in days {
            files.insert(day.settings.path.clone(), Rc::clone(&day.settings));
            attendance.extend(self.add(day, has_several, &mut contest)?);
        }
        for settings in files.values() {
            let place = || settings.path.display().to_string();
            contest.follow(settings).with_context(place)?;
        }
        contest.notes = one_day_only(&attendance);
        contest.without_skipped(only)
    }

    /// Gives its classes, each with the name of its day.
    fn add(&self, day: Day, has_several: bool, contest: &mut Contest) -> Result<Vec<DayClass>> {
        let mut all = Names::of(day.problems.iter().map(|problem| &problem.link.name));
        all.others = class::other_problems(&all, day.listing.sources());
        let mut classes = Vec::new();
        for (name, listing) in day.listing.by_day(&day.name) {
            classes.push((name, self.class(&all, vec![listing])?));
        }
        let first = contest.problems.len();
        for DayProblem {
            link,
            data,
            choices,
        } in day.problems
        {
            let named = NamedProblem {
                name: link.name.clone(),
                ..NamedProblem::default()
            };
            let ready = data.and_then(|data| self.ready(&named, data, choices, has_several));
            let ready = ready.map_err(|error| files::describe(&error));
            interrupt::check()?;
            let mut names = named.names();
            names.others = all.of_all().own;
            let mut column = self.column(&named, names, &classes[0].1, ready);
            column.wanted.is_one_of_several = all.own.len() > 1;
            // Arbiter's days share their data.
            let absence = |(_, class): &&DayClass| Reverse(class.count_handed_in(&column.wanted));
            let (day, class) = classes.iter().min_by_key(absence).expect("there is one");
            column.class = Arc::clone(class);
            if contest
                .problems
                .iter()
                .any(|other| other.name == column.name)
            {
                column.name = format!("{} ({day})", column.name);
            }
            contest.problems.push(column);
            contest.links.push(link);
        }
        let wanted = Vec::from_iter(contest.problems[first..].iter().map(|own| &own.wanted));
        // A checker or a model answer among the data is nobody's, and needs no word.
        let is_apart = |file: &LeftOut| {
            file.reason != Unused::NoPupils || !day.data_files.contains(&file.path)
        };
        contest.left_out.extend(day.left_out);
        for (_, class) in &classes {
            let left_out = class.all_left_out(&wanted).into_iter();
            contest.left_out.extend(left_out.filter(is_apart));
        }
        Ok(classes)
    }

    fn ready(
        &self,
        named: &NamedProblem,
        mut data: Data,
        mut choices: Choices,
        has_several: bool,
    ) -> Result<Ready> {
        // One set of rules holds for everybody, even on a problem that has a name of ours.
        data.package.judge.get_or_insert(&CONTEST);
        let has_checker = choices.checker.is_some() || data.package.checker.is_some();
        if has_several && !has_checker && self.choices.checker_type.is_some() {
            choices.checker_type = None;
        }
        if let Some(name) = &choices.case {
            data.cases.select(name)?;
        }
        Ready::new((self.finish)(Draft::of(named, data, &choices)?)?)
    }

    fn class(&self, names: &Names, listings: Vec<Listing>) -> Result<Arc<Class>> {
        let class = Class::find(names, listings, self.apart)?;
        require!(
            !class.students.is_empty(),
            "no solutions were found",
            "没有找到任何学生的代码"
        );
        Ok(Arc::new(class))
    }

    fn column(
        &self,
        named: &NamedProblem,
        names: Names,
        class: &Arc<Class>,
        ready: Result<Ready, String>,
    ) -> ClassProblem {
        let problem = ready.as_ref().ok().map(|ready| &ready.problem);
        ClassProblem {
            name: named.name.clone(),
            class: Arc::clone(class),
            wanted: Wanted {
                names,
                input: problem
                    .and_then(Problem::files)
                    .map(|(input, _)| input.to_owned()),
                is_one_of_several: false,
                takes_any_case: problem.is_some_and(|problem| problem.judges[0].takes_any_case),
                places: problem.map_or(Vec::new(), places),
            },
            advised_places: Vec::new(),
            corrections: HashMap::new(),
            knowledge: problem.and_then(|problem| named.knowledge(problem)),
            checks: self.choices.checks,
            ready,
        }
    }
}

impl Contest {
    fn new(paths: &[PathBuf], problems: Vec<ClassProblem>, left_out: Vec<LeftOut>) -> Result<Self> {
        let titles: Vec<String> = paths.iter().map(|path| day::title(path)).try_collect()?;
        Ok(Self {
            title: titles.join(" + "),
            problems,
            links: Vec::new(),
            left_out,
            notes: Vec::new(),
        })
    }

    /// With only the problem of this name, if one is given.
    fn without_skipped(mut self, only: Option<&str>) -> Result<Self> {
        let names = self.links.iter().map(|link| link.name.as_str());
        let lack = match only {
            Some(name) => contest_file::unknown(name, names),
            None => anyhow!(say!("every problem is skipped", "所有题目都被跳过了")),
        };
        let is_wanted = |(_, link): &(ClassProblem, SettingsLink)| {
            !link.is_skipped && only.is_none_or(|name| plain(name) == plain(&link.name))
        };
        (self.problems, self.links) = zip(self.problems, self.links).filter(is_wanted).unzip();
        ensure!(!self.problems.is_empty(), lack);
        Ok(self)
    }

    /// Checks the names in one file of settings, and takes over its corrections.
    fn follow(&mut self, settings: &SettingsFile) -> Result<()> {
        for ProblemSettings { name, place, .. } in &settings.file.problems {
            self.index_of(name, settings).context(place.clone())?;
        }
        for correction in &settings.file.corrections {
            self.correct(correction, settings)
                .context(correction.place.clone())?;
        }
        Ok(())
    }

    /// Among the problems that these settings hold for. A column's heading may have the day in it.
    fn index_of(&self, name: &str, settings: &SettingsFile) -> Result<usize> {
        let own = || self.links.iter().positions(|own| own.file == settings.path);
        let by_heading = own().find(|&index| plain(&self.problems[index].name) == plain(name));
        let by_name = own().find(|&index| plain(&self.links[index].name) == plain(name));
        let names = own().map(|index| self.links[index].name.as_str());
        by_heading
            .or(by_name)
            .ok_or_else(|| contest_file::unknown(name, names))
    }

    fn correct(&mut self, correction: &ListedCorrection, settings: &SettingsFile) -> Result<()> {
        let (pupil, mark) = (&correction.pupil, correction.mark);
        let index = self.index_of(&correction.problem, settings)?;
        let pupils = self.problems.iter().flat_map(|own| &own.class.students);
        let names = pupils.map(|pupil| pupil.name.as_str()).unique();
        ensure!(
            names.clone().contains(pupil.as_str()),
            contest_file::unknown(pupil, names)
        );
        let problem = &mut self.problems[index];
        if let Ok(ready) = &problem.ready {
            let full = ready.problem.score([]).full;
            require!(
                mark <= full.0 + HAIR,
                "{mark} is over the full score of {full}",
                "{mark} 分超过了满分 {full}"
            );
        }
        let (points, reason) = (Points(mark), correction.reason.clone());
        let correction = Correction { points, reason };
        let earlier = problem.corrections.insert(pupil.clone(), correction);
        require!(
            earlier.is_none(),
            "this mark is corrected twice",
            "这个成绩更正了两次"
        );
        Ok(())
    }

    /// The files on the disk that its data is read from.
    pub fn data_files(&self) -> Vec<PathBuf> {
        let ready = self.problems.iter().flat_map(|problem| &problem.ready);
        let files = ready.flat_map(|ready| ready.problem.cases.files_on_disk());
        files.unique().cloned().collect()
    }
}

/// It may be a spelling.
fn one_day_only(days: &[DayClass]) -> Vec<String> {
    let pupils = days.iter().flat_map(|(_, class)| &class.students);
    let counts = pupils.counts_by(|pupil| &pupil.name);
    let note = |(day, class): &DayClass| {
        let names = class.students.iter().map(|pupil| &pupil.name);
        let names = all_of(names.filter(|name| counts[name] == 1));
        (days.len() > 1 && !names.is_empty()).then(|| {
            say!(
                "only on {day}: {names}; if that is a spelling, rename the folder",
                "只在 {day} 里出现的学生：{names}。如果是名字写得不一样，请改一下文件夹名。"
            )
        })
    };
    days.iter().filter_map(note).collect()
}

/// Where a contest looks for the source. A site takes it under any name.
fn places(problem: &Problem) -> Vec<String> {
    let is_ours = problem.setting.is_ours;
    let by_files = problem
        .files()
        .and_then(|(input, _)| input.strip_suffix(".in"));
    let name = by_files.filter(|_| is_ours).unwrap_or(&problem.name);
    let (flat, nested) = (name.to_owned(), format!("{name}/{name}"));
    match problem.has_subfolders {
        _ if !matches!(problem.judges[..], [only] if only.collects_files) => Vec::new(),
        _ if is_ours => vec![nested],
        Some(true) => vec![nested],
        Some(false) => vec![flat],
        None => vec![nested, flat],
    }
}
