//! A problem with all that its data declares and the user chose. Nothing has been run for it yet.

use super::{Choices, NamedProblem};
use crate::base::text::of_name;
use crate::base::units::MIB;
use crate::base::words::one_of;
use crate::data::CaseSet;
use crate::data::layout::{Pair, file_of};
use crate::judges::limits::{Limits, StatedLimits};
use crate::judges::{Judge, Words};
use crate::packages::{self, Data, Package};
use crate::problem::Problem;
use crate::problem::checking::Method;
use crate::problem::convention::{self, CONVENTIONS, Convention};
use crate::problem::scoring::Scoring;
use crate::problem::setting::{CheckedBy, Limit, LimitOrigin, Setting};
use crate::run::checker::{self, CheckerProgram};
use crate::run::confine;
use crate::run::tool::ToolSource;
use anyhow::{Context, Result};
use itertools::{Itertools, chain};
use std::collections::HashMap;
use std::path::{self, Path};
use std::sync::Arc;

pub struct Draft {
    pub problem: Problem,
    /// With its convention and its flags.
    checker: Option<(ToolSource, &'static Convention, Vec<String>)>,
}

impl Draft {
    /// For inputs that are drawn at random.
    pub fn without_data(named: &NamedProblem, choices: &Choices) -> Result<Self> {
        Self::checked(named.outline(choices)?, &Package::default(), choices)
    }

    pub fn of(named: &NamedProblem, data: Data, choices: &Choices) -> Result<Self> {
        let (cases, package, left_out) = (data.cases, data.package, data.left_out);
        confine::keep_private(cases.case_files());
        let mut problem = named.outline(choices)?;
        follow(&cases, &package, &mut problem)?;
        // Ours keep their files, and the judges that host them.
        if named.ours.is_none() {
            named.adopt_files(&mut problem, likely_names(&cases));
            problem.files = package.files.clone().or(problem.files);
            let has_files = package.files.is_some() && package.judge.is_some_and(Judge::uses_files);
            // The package's own terms hold on the site that it is for.
            let is_other_site = |own: &&Judge| package.judge.is_none_or(|its| its.key != own.key);
            let chosen = choices.judge_for_any_problem(has_files);
            if let Some(judge) = chosen.filter(is_other_site).or(package.judge) {
                (problem.judges, problem.stand_in) = (vec![judge], None);
            }
        }
        choices.apply(&mut problem);
        if package.files.is_none() && problem.judges.iter().any(|judge| judge.uses_files()) {
            problem.notes.extend(named.note_on_name(&problem));
        }
        problem.cases = Arc::new(cases);
        problem.setting = Setting {
            left_out,
            ..setting(&problem, &package, choices.limits)
        };
        Self::checked(problem, &package, choices)
    }

    /// With the user's checker or tolerance, or else the package's way.
    fn checked(mut problem: Problem, package: &Package, choices: &Choices) -> Result<Self> {
        let (store, mut checker) = (&problem.cases.store, None);
        if let Some(error) = choices.tolerance {
            problem.checking.method = Method::Words(Words::within(error));
        } else if let Some(path) = &choices.checker {
            let mut unbuilt = ToolSource::read(checker::ROLE, path)?;
            unbuilt.take_testlib_from(store)?;
            let usual = packages::convention_shown(&unbuilt.source.name, &unbuilt.source.text)
                .or(convention::named("testlib"));
            checker = Some((unbuilt, usual, Vec::new()));
        } else if let Some(unclear) = &package.unclear_checker {
            anyhow::bail!(unclear.clone());
        } else if let Some(own) = &package.checker {
            let unbuilt = ToolSource::from_store(checker::ROLE, store, own.file)?;
            let usual = own.convention.or(packages::convention_shown(
                &unbuilt.source.name,
                &unbuilt.source.text,
            ));
            checker = Some((unbuilt, usual, own.flags.clone()));
        }
        let Some((unbuilt, usual, flags)) = checker else {
            require!(
                choices.checker_type.is_none(),
                "--checker-type or `checker_type` needs a checker; name one with --checker, or in contest.yaml `checker`",
                "用了 --checker-type 或 `checker_type`，却没有校验器。请用 --checker（contest.yaml 里是 `checker`）指定"
            );
            if let Method::Words(words) = &problem.checking.method {
                problem.setting.check = words.tolerance.map_or(CheckedBy::Words, |own| {
                    CheckedBy::Tolerance(own.absolute.max(own.relative))
                });
            }
            return Ok(Self {
                problem,
                checker: None,
            });
        };
        let name = unbuilt.source.name.clone();
        let ways = one_of(CONVENTIONS.iter().map(|convention| convention.name));
        let convention = choices.checker_type.or(usual).with_context(|| say!(
            "the data has the checker {name}, and does not say how it is called; give --checker-type (in contest.yaml, `checker_type`) {ways}, or --ignore-config (`ignore_config`) to do without it",
            "数据里有校验器 {name}，但没有说明它是哪种写法。请用 --checker-type（contest.yaml 里是 `checker_type`）指定 {ways}；不想用它就加上 --ignore-config（`ignore_config`）"
        ))?;
        problem.setting.check = CheckedBy::Checker {
            name,
            convention: convention.name.to_owned(),
            is_packaged: choices.checker.is_none(),
        };
        Ok(Self {
            problem,
            checker: Some((unbuilt, convention, flags)),
        })
    }

    /// Builds its checker, if it has one.
    pub fn finish(mut self) -> Result<Problem> {
        if let Some((unbuilt, convention, flags)) = self.checker {
            self.problem.checking.method =
                Method::Program(Arc::new(CheckerProgram::build(unbuilt, convention, flags)?));
        }
        Ok(self.problem)
    }
}

/// What the cases' files, or their folder, suggest that the input and the output are called.
fn likely_names(cases: &CaseSet) -> Vec<String> {
    let inputs = cases
        .pairs()
        .iter()
        .map(|pair| cases.store.name_of(pair.input));
    let labels = packages::labels(inputs).into_iter();
    let folder = cases
        .path
        .file_stem()
        .map(|name| of_name(name).to_lowercase());
    chain(
        labels.flat_map(|label| [label.to_lowercase(), label]),
        folder,
    )
    .collect()
}

fn stated(package: &Package, pair: &Pair) -> StatedLimits {
    package.cases[pair.listed].1
}

/// Takes over all that the data declares, but for its checker.
fn follow(cases: &CaseSet, package: &Package, problem: &mut Problem) -> Result<()> {
    let (usual, pairs) = (problem.limits, cases.pairs());
    problem.case_limits = pairs
        .iter()
        .map(|pair| (pair.name.clone(), stated(package, pair).over(usual)))
        .collect();
    // The stack, and any run that is no case's, get as much as any case does.
    let all = || problem.case_limits.values();
    problem.limits = Limits {
        time: all().map(|own| own.time).max().unwrap_or_default(),
        memory: all().map(|own| own.memory).max().unwrap_or_default(),
    };
    problem.has_subfolders = package.has_subfolders;
    problem.output_limit = package.output_limit.unwrap_or(problem.output_limit);
    problem.notes = package.notes.clone();
    let mut companions = Vec::new();
    for &file in &package.companions {
        let name = file_of(cases.store.name_of(file)).to_owned();
        companions.push((name, cases.store.read(file)?));
    }
    problem.companions = Arc::new(companions);
    if let Some(method) = &package.method {
        problem.checking.method = method.clone();
    }
    let places: HashMap<usize, usize> = pairs.iter().map(|pair| pair.listed).zip(0..).collect();
    let mut subtasks = package.subtasks.clone();
    // A part of the cases that lacks any that score has no score but its own share.
    let is_missed = |&(case, worth): &(usize, f64)| worth > 0.0 && !places.contains_key(&case);
    if !subtasks.is_empty() && !subtasks.iter().flat_map(|own| &own.cases).any(is_missed) {
        let placed = |&(case, worth): &(usize, f64)| Some((*places.get(&case)?, worth));
        for subtask in &mut subtasks {
            subtask.cases = subtask.cases.iter().filter_map(placed).collect();
        }
        problem.scoring = Scoring::Subtasks(subtasks);
    }
    if let Some(reason) = &package.unscored {
        problem.scoring = Scoring::Unknown;
        problem.notes.push(say!(
            "no score is given, since {reason}; in a contest, `subtasks` in contest.yaml says how to score",
            "不给出分数，因为{reason}。评比赛时，可以在 contest.yaml 里用 `subtasks` 指定怎么计分。"
        ));
    }
    Ok(())
}

fn setting(problem: &Problem, package: &Package, given: StatedLimits) -> Setting {
    let cases = &problem.cases;
    let origin = |option: &str, file: &String, is_set: fn(StatedLimits) -> bool| {
        let own = cases.pairs().iter().map(|pair| stated(package, pair));
        match own.map(is_set).all_equal_value() {
            _ if is_set(given) => LimitOrigin::Option(option.to_owned()),
            Ok(true) => LimitOrigin::File(file.clone()),
            Ok(false) => LimitOrigin::Default,
            Err(_) => LimitOrigin::FileOrDefault(file.clone()),
        }
    };
    let time_origin = origin("--time-limit", &package.time_origin, |own| {
        own.time.is_some()
    });
    let memory_origin = origin("--memory-limit", &package.memory_origin, |own| {
        own.memory.is_some()
    });
    let limits = || cases.names().map(|case| problem.limits_for(case));
    let seconds = limits().map(|own| own.time.as_millis() as f64 / 1000.0);
    let megabytes = limits().map(|own| (own.memory * 100 / MIB) as f64 / 100.0);
    let place = match path::absolute(&cases.path) {
        Ok(here) if cases.path == Path::new(".") => here,
        _ => cases.path.clone(),
    };
    Setting {
        place: place.display().to_string(),
        time: Limit::over(seconds, time_origin),
        memory: Limit::over(megabytes, memory_origin),
        ..problem.setting.clone()
    }
}
