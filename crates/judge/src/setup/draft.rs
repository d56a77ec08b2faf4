//! A problem with all that its data declares and the user chose. Nothing has been run for it yet.

use super::{Choices, NamedProblem};
use crate::base::units::MIB;
use crate::base::words::one_of;
use crate::data::CaseSet;
use crate::data::layout::{Pair, folder_and_file};
use crate::judges::Words;
use crate::judges::limits::{Limits, StatedLimits};
use crate::packages::{self, Data, Package};
use crate::problem::Problem;
use crate::problem::checking::Method;
use crate::problem::convention::{self, CONVENTIONS, Convention};
use crate::problem::scoring::Scoring;
use crate::problem::setting::{Check, Limit, Origin, Setting};
use crate::run::checker::{self, CheckerProgram};
use crate::run::confine;
use crate::run::tool::ToolSource;
use anyhow::{Context, Result, ensure};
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

    pub fn of(
        named: &NamedProblem,
        Data {
            cases,
            package,
            left_out,
            ..
        }: Data,
        choices: &Choices,
    ) -> Result<Self> {
        confine::keep_private(cases.case_files());
        let mut problem = named.outline(choices)?;
        follow(&cases, &package, &mut problem)?;
        // Ours keep their files, and the judges that host them.
        if named.ours.is_none() {
            let labels = packages::labels(
                cases
                    .pairs()
                    .iter()
                    .map(|pair| cases.store.names()[pair.input].as_str()),
            );
            let folder = cases
                .path
                .file_stem()
                .map(|name| name.to_string_lossy().to_lowercase());
            named.adopt_files(
                &mut problem,
                chain(
                    labels
                        .into_iter()
                        .flat_map(|label| [label.to_lowercase(), label]),
                    folder,
                ),
            );
            problem.files = package.files.clone().or(problem.files);
            let has_files =
                package.files.is_some() && package.judge.is_some_and(|judge| judge.uses_files());
            if let Some(judge) = choices
                .judge_for_any_problem(has_files)
                .filter(|own| package.judge.is_none_or(|its| its.key != own.key))
                .or(package.judge)
            {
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
            let usual = convention::shown_by(&unbuilt.source.text).or(convention::named("testlib"));
            checker = Some((unbuilt, usual, Vec::new()));
        } else if let Some(own) = &package.checker {
            let unbuilt = ToolSource::from_store(checker::ROLE, store, own.file)?;
            let usual = own
                .convention
                .or(convention::shown_by(&unbuilt.source.text));
            checker = Some((unbuilt, usual, own.flags.clone()));
        }
        let Some((unbuilt, usual, flags)) = checker else {
            ensure!(
                choices.checker_type.is_none(),
                say!(
                    "--checker-type or `checker_type` needs a checker; name one with --checker, or in contest.yaml `checker`",
                    "用了 --checker-type 或 `checker_type`，却没有校验器。请用 --checker（contest.yaml 里是 `checker`）指定"
                )
            );
            if let Method::Words(words) = &problem.checking.method {
                problem.setting.check = words.tolerance.map_or(Check::Words, |own| {
                    Check::Tolerance(own.absolute.max(own.relative))
                });
            }
            return Ok(Self {
                problem,
                checker: None,
            });
        };
        let (name, ways) = (
            unbuilt.source.name.clone(),
            one_of(CONVENTIONS.iter().map(|convention| convention.name)),
        );
        let convention = choices.checker_type.or(usual).with_context(|| say!(
            "the data has the checker {name}, and does not say how it is called; give --checker-type (in contest.yaml, `checker_type`) {ways}, or --ignore-config (`ignore_config`) to do without it",
            "数据里有校验器 {name}，但没有说明它是哪种写法。请用 --checker-type（contest.yaml 里是 `checker_type`）指定 {ways}；不想用它就加上 --ignore-config（`ignore_config`）"
        ))?;
        problem.setting.check = Check::Checker {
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
    let companion = |&file: &usize| {
        Ok((
            folder_and_file(&cases.store.names()[file]).1.to_owned(),
            cases.store.read(file)?,
        ))
    };
    problem.companions = Arc::new(
        package
            .companions
            .iter()
            .map(companion)
            .collect::<Result<_>>()?,
    );
    if let Some(method) = &package.method {
        problem.checking.method = method.clone();
    }
    let places: HashMap<usize, usize> = pairs.iter().map(|pair| pair.listed).zip(0..).collect();
    let mut subtasks = package.subtasks.clone();
    // A part of the cases that lacks any that score has no score but its own share.
    let mut scored = subtasks
        .iter()
        .flat_map(|subtask| &subtask.cases)
        .filter(|(_, worth)| *worth > 0.0);
    if !subtasks.is_empty() && scored.all(|(case, _)| places.contains_key(case)) {
        for subtask in &mut subtasks {
            subtask.cases = subtask
                .cases
                .iter()
                .filter_map(|&(case, worth)| Some((*places.get(&case)?, worth)))
                .collect();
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
    let limit = |option: &str,
                 file: &String,
                 is_set: fn(StatedLimits) -> bool,
                 amount: fn(Limits) -> f64| {
        let origin = match cases
            .pairs()
            .iter()
            .filter(|pair| is_set(stated(package, pair)))
            .count()
        {
            _ if is_set(given) => Origin::Option(option.to_owned()),
            0 => Origin::Default,
            all if all == cases.pairs().len() => Origin::File(file.clone()),
            _ => Origin::FileOrDefault(file.clone()),
        };
        let (least, most) = cases
            .names()
            .map(|case| amount(problem.limits_for(case)))
            .minmax()
            .into_option()
            .unwrap_or_default();
        Limit {
            least,
            most,
            origin,
        }
    };
    let place = path::absolute(&cases.path)
        .ok()
        .filter(|_| cases.path == Path::new("."));
    Setting {
        place: place.as_ref().unwrap_or(&cases.path).display().to_string(),
        time: limit(
            "--time-limit",
            &package.origins[0],
            |stated| stated.time.is_some(),
            |own| own.time.as_millis() as f64 / 1000.0,
        ),
        memory: limit(
            "--memory-limit",
            &package.origins[1],
            |stated| stated.memory.is_some(),
            |own| (own.memory * 100 / MIB) as f64 / 100.0,
        ),
        ..problem.setting.clone()
    }
}
