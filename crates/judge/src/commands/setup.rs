//! Puts a problem together from its name, its data and the user's options.

use super::named::{NamedProblem, our_problems};
use super::options::{DataOptions, JudgingOptions};
use super::{checking, invocation};
use crate::data::layout::{Pair, folder_and_file};
use crate::data::{CaseSet, Oracle};
use crate::grids::problems::GridProblem;
use crate::judges::{CONTEST, LEMON, LUOGU};
use crate::limits::{Limits, StatedLimits};
use crate::packages::{Data, Package, Search};
use crate::problem::Problem;
use crate::problem::scoring::Scoring;
use crate::run::confine;
use crate::text;
use crate::units::MIB;
use anyhow::{Result, anyhow};
use itertools::Itertools;
use std::collections::HashMap;
use std::path::{self, Path};
use std::sync::Arc;
use std::{fmt, fs};

/// The error where no data was named, and none lies near the source.
#[derive(Debug)]
pub struct NoCases {
    lack: String,
    /// On what was passed over.
    notes: Vec<String>,
}

impl fmt::Display for NoCases {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{}",
            itertools::chain([&self.lack], &self.notes).format("\n")
        )
    }
}

impl NamedProblem {
    /// Where the source lies.
    pub fn folder(&self) -> &Path {
        let folder = self.source.as_deref().and_then(Path::parent);
        folder
            .filter(|folder| *folder != Path::new(""))
            .unwrap_or(".".as_ref())
    }

    /// What holds without any data.
    pub fn outline(&self) -> Problem {
        let mut problem = self.ours.map_or_else(
            || match is_luogus(&self.name) {
                true => Problem::new(&self.name, &[&LUOGU]),
                false => Problem {
                    stand_in: Some(&LEMON),
                    ..Problem::new(&self.name, &[&LUOGU, &CONTEST])
                },
            },
            GridProblem::description,
        );
        if self.ours.is_none() {
            self.adopt_files(&mut problem, [self.name.to_lowercase()]);
        }
        problem
    }

    /// A file may be called `Coin.cpp` or `my.cpp`, so a likelier name is taken if the source opens it.
    fn adopt_files(&self, problem: &mut Problem, likely: impl IntoIterator<Item = String>) {
        let code = self.code_if_guessed();
        if let Some(name) = likely
            .into_iter()
            .find(|name| code.contains(&format!("{name}.in")))
        {
            problem.files = Some(Problem::files_called(&name));
        }
    }

    fn code_if_guessed(&self) -> String {
        text::decode(
            &self
                .source
                .iter()
                .filter(|_| self.is_guessed)
                .flat_map(fs::read)
                .concat(),
        )
    }

    /// A note, if the source opens another problem's input than the one that its name suggests.
    pub fn note_on_name(&self, problem: &Problem) -> Option<String> {
        let (code, (input, _)) = (self.code_if_guessed(), problem.files()?);
        let opens_another =
            (code.contains(".in\"") || code.contains(".in'")) && !code.contains(input);
        opens_another.then(|| say!(
            "the input is called {input} after the source's own name; if the problem has another, put that before the source",
            "输入文件名 {input} 是按代码的文件名定的。如果题目不叫这个名字，请在代码文件名前面写上题目名。"
        ))
    }

    pub fn problem(&self, options: &DataOptions, judging: &JudgingOptions) -> Result<Problem> {
        // A judge that does not host the problem is the first thing to say.
        judging.choose_judge(&mut self.outline(), self.ours)?;
        let mut data = self.data(options)?;
        if let Some(name) = &options.case {
            data.cases.select(name)?;
        }
        self.problem_of(data, judging)
    }

    pub fn problem_of(&self, data: Data, judging: &JudgingOptions) -> Result<Problem> {
        let (mut problem, Data { cases, package }) = (self.outline(), &data);
        confine::keep_private(cases.case_files());
        follow(&data, &mut problem)?;
        // Ours keep the judges that host them.
        if self.ours.is_none() {
            let folder = cases
                .path
                .file_stem()
                .map(|name| name.to_string_lossy().to_lowercase());
            self.adopt_files(
                &mut problem,
                cases
                    .labels()
                    .into_iter()
                    .flat_map(|label| [label.to_lowercase(), label])
                    .chain(folder),
            );
            problem.files = package.files.clone().or(problem.files);
            if let Some(judge) = package.judge {
                (problem.judges, problem.stand_in) = (vec![judge], None);
            }
        }
        judging.choose_judge(&mut problem, self.ours)?;
        judging.apply(&mut problem);
        if self.ours.is_none() {
            problem.setting = Some(describe_limits(&problem, &data, judging.limits()));
        }
        checking::choose(&mut problem, judging, Some(&data))?;
        if package.files.is_none() && problem.judges.iter().any(|judge| judge.uses_files()) {
            problem.notes.extend(self.note_on_name(&problem));
        }
        Ok(Problem {
            cases: Arc::new(data.cases),
            ..problem
        })
    }

    fn data(&self, options: &DataOptions) -> Result<Data> {
        let oracle = self
            .ours
            .map(|problem| |input: &[u8]| problem.answer(input));
        let search = Search {
            names: &self.names(),
            oracle: oracle.as_ref().map(|oracle| oracle as Oracle),
            ignores_config: options.ignore_config,
        };
        match (&options.path, self.ours) {
            (Some(path), _) => search.open(path),
            (None, Some(problem)) => Ok(Data {
                cases: CaseSet::ours(problem.name)?,
                package: Package::default(),
            }),
            (None, None) => {
                let found = search.near(self.folder())?;
                found.map_err(|notes| {
                    anyhow!(NoCases {
                        lack: self.unknown(),
                        notes
                    })
                })
            }
        }
    }

    /// What to tell someone whose problem is not ours, and has no data.
    fn unknown(&self) -> String {
        let (name, ours, judge) = (&self.name, our_problems(), invocation::command("judge"));
        say!(
            "{name} is not a problem of ours, and no cases were found for it\nours are {ours}, as in: {judge} noip-mine my.cpp\nfor any other, give --data a folder or zip of .in and .ans files, or put them beside the source",
            "{name} 不是自带的题目，也没有找到它的测试数据\n自带的题目有 {ours}，比如：{judge} noip-mine my.cpp\n其他题目要用 --data 指定 .in 和 .ans 文件所在的文件夹或 zip，或者把它们放在代码旁边"
        )
    }
}

/// Such as `P1115`, `B2001` or `CF1A`.
fn is_luogus(name: &str) -> bool {
    let name = name.to_ascii_uppercase();
    let has_number = |(start, digits): (&str, usize)| {
        name.strip_prefix(start)
            .is_some_and(|rest| rest.chars().take_while(char::is_ascii_digit).count() >= digits)
    };
    name.starts_with("AT_")
        || [
            ("P", 4),
            ("B", 4),
            ("U", 4),
            ("T", 4),
            ("CF", 1),
            ("SP", 1),
            ("UVA", 1),
        ]
        .into_iter()
        .any(has_number)
}

/// Takes over all that the data declares, but for its checker.
fn follow(Data { cases, package }: &Data, problem: &mut Problem) -> Result<()> {
    let (usual, pairs) = (problem.limits, cases.pairs());
    let stated = |pair: &Pair| {
        package
            .cases
            .get(pair.listed)
            .map(|&(_, limits)| limits)
            .unwrap_or_default()
    };
    problem.case_limits = pairs
        .iter()
        .map(|pair| (pair.name.clone(), stated(pair).over(usual)))
        .collect();
    // The stack, and any run that is no case's, get as much as any case does.
    let all = || problem.case_limits.values();
    problem.limits = Limits {
        time: all().map(|own| own.time).max().unwrap_or_default(),
        memory: all().map(|own| own.memory).max().unwrap_or_default(),
    };
    problem.has_subfolders = package.has_subfolders;
    problem.time_factors = package.time_factors.clone();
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
    // A part of the cases has no score but its own share.
    if !package.subtasks.is_empty() && pairs.len() == package.cases.len() {
        let places: HashMap<usize, usize> = pairs.iter().map(|pair| pair.listed).zip(0..).collect();
        let mut subtasks = package.subtasks.clone();
        for (case, _) in subtasks.iter_mut().flat_map(|subtask| &mut subtask.cases) {
            *case = places[case];
        }
        problem.scoring = Scoring::Subtasks(subtasks);
    }
    Ok(())
}

/// A clause on which limits hold, and why.
fn describe_limits(
    problem: &Problem,
    Data {
        cases: set,
        package,
    }: &Data,
    given: StatedLimits,
) -> String {
    let stated = set
        .pairs()
        .iter()
        .filter_map(|pair| package.cases.get(pair.listed))
        .map(|(_, limits)| limits)
        .collect_vec();
    let describe =
        |option: &str, file: &str, is_set: fn(&StatedLimits) -> bool, amount: fn(Limits) -> f64| {
            let origin = match stated.iter().filter(|limits| is_set(limits)).count() {
                _ if is_set(&given) => say!("from {option}", "由 {option} 指定"),
                0 => say!("the default", "默认值"),
                all if all == stated.len() => say!("from {file}", "来自 {file}"),
                _ => say!(
                    "from {file} where it gives one, and else the default",
                    "{file} 里写了的按它，其余用默认值"
                ),
            };
            let amounts = set.names().map(|case| amount(problem.limits_for(case)));
            let (least, most) = amounts.minmax().into_option().unwrap_or_default();
            (
                if least == most {
                    least.to_string()
                } else {
                    say!("{least} to {most}", "{least} 到 {most}")
                },
                origin,
            )
        };
    let (time, why_time) = describe(
        "--time-limit",
        &package.origins[0],
        |stated| stated.time.is_some(),
        |own| own.time.as_millis() as f64 / 1000.0,
    );
    let (memory, why_memory) = describe(
        "--memory-limit",
        &package.origins[1],
        |stated| stated.memory.is_some(),
        |own| (own.memory * 100 / MIB) as f64 / 100.0,
    );
    let place = path::absolute(&set.path)
        .ok()
        .filter(|_| set.path == Path::new("."))
        .unwrap_or(set.path.clone());
    let place = place.display();
    say!(
        "the cases in {place} get {time} s ({why_time}) and {memory} MB ({why_memory})",
        "数据来自 {place}；时间限制 {time} 秒（{why_time}），内存限制 {memory} MB（{why_memory}）"
    )
}
