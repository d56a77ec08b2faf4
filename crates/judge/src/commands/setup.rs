//! Puts a problem together from its name, its data and the user's options.

use super::invocation;
use super::named::{NamedProblem, our_problems};
use super::options::{DataOptions, JudgingOptions};
use crate::data::CaseSet;
use crate::data::package::Package;
use crate::grids::problems::GridProblem;
use crate::judges::{HYDRO, LUOGU, NOIP};
use crate::limits::{Limits, StatedLimits};
use crate::problem::Problem;
use crate::text;
use crate::units::MIB;
use anyhow::Result;
use itertools::Itertools;
use std::fs;
use std::path::{self, Path};
use std::sync::Arc;

impl NamedProblem {
    /// What holds without any data.
    pub fn outline(&self) -> Problem {
        let mut problem = self.ours.map_or_else(
            || Problem::new(&self.name, &[&LUOGU, &HYDRO, &NOIP]),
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

    pub fn problem(&self, data: &DataOptions, judging: &JudgingOptions) -> Result<Problem> {
        let (mut problem, mut notes) = (self.outline(), Vec::new());
        judging.choose_judge(&mut problem, self.ours)?;
        let mut set = self.cases(data.path.as_deref())?;
        if let Some(name) = &data.case {
            set.select(name)?;
        }
        let mut package = None;
        if self.ours.is_none() {
            let folder = set
                .path
                .file_stem()
                .map(|name| name.to_string_lossy().to_lowercase());
            self.adopt_files(&mut problem, set.labels().into_iter().chain(folder));
            package = set.package()?;
            notes.extend(
                self.source
                    .as_deref()
                    .and_then(|source| set.note_on_own_files(source, problem.files()?.1)),
            );
        }
        if let Some(package) = &package {
            follow(package, &set, &mut problem);
            notes.extend(package.has_own_scores.then(|| say!(
                "the data has subtasks or scores of its own, but here every case counts equally",
                "这套数据有子任务或自己的分值，但这里每个测试点的分值相同。"
            )));
        }
        judging.apply(&mut problem);
        notes.extend(self.note_on_name(&problem));
        if self.ours.is_none() {
            notes.insert(
                0,
                describe_limits(&problem, &set, judging.limits(), package.as_ref()),
            );
        }
        Ok(Problem {
            cases: Arc::new(set),
            notes,
            ..problem
        })
    }

    fn cases(&self, data: Option<&Path>) -> Result<CaseSet> {
        match (self.ours, data) {
            (Some(problem), Some(path)) => {
                CaseSet::open_for(path, &self.names(), Some(&|input| problem.answer(input)))
            }
            (Some(problem), None) => CaseSet::ours(problem.name),
            (None, Some(path)) => CaseSet::open_for(path, &self.names(), None),
            (None, None) => {
                let folder = self
                    .source
                    .as_deref()
                    .and_then(Path::parent)
                    .filter(|folder| *folder != Path::new(""));
                let found = CaseSet::near(folder.unwrap_or(".".as_ref()), &self.names())?;
                found.map_err(|notes| {
                    anyhow::anyhow!(itertools::chain([self.unknown()], notes).join("\n"))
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

fn follow(package: &Package, set: &CaseSet, problem: &mut Problem) {
    problem.limits = package.limits.over(problem.limits);
    for (case, files) in set.file_names() {
        let own = files.iter().find_map(|file| package.case_limits.get(file));
        problem.case_limits.insert(
            case.to_owned(),
            own.copied().unwrap_or_default().over(problem.limits),
        );
    }
    // The stack, and any run that is no case's, get as much as any case does.
    let all = || problem.case_limits.values();
    problem.limits = Limits {
        time: all().map(|own| own.time).max().unwrap_or_default(),
        memory: all().map(|own| own.memory).max().unwrap_or_default(),
    };
    if let Some(name) = &package.file_name {
        problem.files = Some(Problem::files_called(name));
    }
}

/// One line on which limits hold, and why.
fn describe_limits(
    problem: &Problem,
    set: &CaseSet,
    given: StatedLimits,
    package: Option<&Package>,
) -> String {
    let describe = |option: &str, is_set: fn(&StatedLimits) -> bool, amount: fn(Limits) -> f64| {
        let states = |package: &&Package| {
            package
                .case_limits
                .values()
                .chain([&package.limits])
                .any(is_set)
        };
        let origin = match package.filter(states) {
            _ if is_set(&given) => say!("from {option}", "由 {option} 指定"),
            Some(Package { file, .. }) => say!("from {file}", "来自 {file}"),
            None => say!(
                "the default; {option} changes it",
                "默认值，可用 {option} 修改"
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
        |stated| stated.time.is_some(),
        |own| own.time.as_millis() as f64 / 1000.0,
    );
    let (memory, why_memory) = describe(
        "--memory-limit",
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
        "数据来自 {place}；时间限制 {time} 秒（{why_time}），内存限制 {memory} MB（{why_memory}）。"
    )
}
