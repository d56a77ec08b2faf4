//! The arguments that several scripts take.

use crate::bundle::{self, Form};
use crate::checkout;
use crate::data::CaseSet;
use crate::diagnosis::Check;
use crate::judges::{JUDGES, Judge};
use crate::languages::Language;
use crate::problems::{self, PROBLEMS, Problem};
use crate::run::solution::Terms;
use crate::run::source::Source;
use crate::words::one_of;
use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub fn problem_parser() -> impl TypedValueParser<Value = &'static Problem> {
    let names = PossibleValuesParser::new(PROBLEMS.iter().map(|problem| problem.name));
    names.try_map(|name| problems::named(&name).ok_or("unknown program"))
}

pub fn problem_help() -> String {
    let names = one_of(PROBLEMS.iter().map(|problem| problem.name));
    say!("The problem: {names}", "题目：{names}")
}

pub fn source_help() -> String {
    say!(
        "Your solution: Rust, C, C++, Java, Python, Pascal or an executable [default: ours]",
        "你的代码：C++、C、Python、Java、Pascal、Rust 或可执行文件（默认是我们的题解）"
    )
}

pub fn seed_help() -> String {
    say!(
        "Repeat an earlier run [default: random]",
        "随机种子，用来重现以前的结果（默认随机）"
    )
}

pub fn judge_parser() -> impl TypedValueParser<Value = &'static Judge> {
    let keys = PossibleValuesParser::new(JUDGES.map(|judge| judge.key));
    keys.try_map(|key| {
        JUDGES
            .into_iter()
            .find(|judge| judge.key == key)
            .ok_or("unknown judge")
    })
}

// Which cases to run.
#[derive(clap::Args)]
pub struct Data {
    #[arg(help = say!("A folder, a zip or a single input file [default: our cases]", "测试数据：文件夹、zip 或单个输入文件（默认用自带的数据）"))]
    #[arg(long = "data", value_name = "DATA", requires = "program")]
    path: Option<PathBuf>,
    #[arg(help = say!("Run only this case", "只运行这一个测试点，并完整显示它"))]
    #[arg(long, value_name = "NAME", requires = "program")]
    case: Option<String>,
}

impl Data {
    pub fn open(&self, problem: &Problem) -> Result<CaseSet> {
        let mut set = match &self.path {
            Some(path) => CaseSet::open(path, Some(problem))?,
            None => CaseSet::ours(problem)?,
        };
        if let Some(name) = &self.case {
            set.select(name)?;
        }
        Ok(set)
    }

    pub fn names_one_case(&self) -> bool {
        self.case.is_some()
    }
}

// What the user may choose about how a solution is judged.
#[derive(clap::Args)]
pub struct Rules {
    #[arg(help = say!("Follow only luogu, hydro, noip, pta or vijos [default: the one that suits the solution]", "只按 luogu、hydro、noip、pta 或 vijos 的规则评测（默认自动选择）"))]
    #[arg(long, value_parser = judge_parser())]
    judge: Option<&'static Judge>,
    #[arg(help = say!("Ignore whitespace at the ends of lines and of the file, whatever the judge does", "一律忽略行末和文件末尾的空白"))]
    #[arg(long)]
    lenient: bool,
    #[arg(help = say!("CPU time allowed for each case, in milliseconds", "每个测试点的时间限制，单位是毫秒"))]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    time_limit: Option<u32>,
    #[arg(help = say!("Also look for faults that pass by luck: out-of-bounds or unset memory, and CRLF input", "再查一遍侥幸通过的隐患：数组越界、未初始化、Windows 换行符"))]
    #[arg(long)]
    thorough: bool,
}

impl Rules {
    /// The judges to try, or an error if the chosen one does not host the problem.
    pub fn judges(&self, problem: &Problem) -> Result<Vec<&'static Judge>> {
        hosts(problem, self.judge)
    }

    pub fn terms(&self, problem: &'static Problem) -> Terms {
        Terms {
            problem,
            lenient: self.lenient,
            time_limit: self.time_limit.map(|ms| Duration::from_millis(ms.into())),
        }
    }

    /// The checks to make on each case that passes.
    pub fn checks(&self) -> &'static [Check] {
        if self.thorough { &Check::ALL } else { &[] }
    }

    /// What to tell a user whose own solution passed.
    pub fn advice(&self) -> Option<String> {
        (!self.thorough).then(|| {
            say!(
                "--thorough also looks for faults that pass by luck",
                "加上 --thorough 还能查出侥幸通过的隐患"
            )
        })
    }

    /// The words that give these rules on a command line.
    pub fn arguments(&self) -> Vec<String> {
        let mut words = Vec::new();
        words.extend(self.judge.map(|judge| format!("--judge {}", judge.key)));
        words.extend(self.lenient.then(|| "--lenient".to_owned()));
        words.extend(self.time_limit.map(|ms| format!("--time-limit {ms}")));
        words.extend(self.thorough.then(|| "--thorough".to_owned()));
        words
    }
}

/// The user's solution, or else our submission. A crate without one has its whole bundle.
pub fn source(problem: &Problem, path: Option<&Path>) -> Result<Source> {
    if let Some(path) = path {
        return Source::read(path);
    }
    let root = checkout::find().with_context(|| say!(
        "name your source file; without one our own solution is judged, and that needs a checkout of the project",
        "请写上你的代码文件名。不写的话评测的是我们的题解，那需要本项目的源代码"
    ))?;
    let submission = bundle::submission(&root, problem.name);
    if submission.exists() {
        return Source::read(&submission);
    }
    Source::written(
        "bundle.rs",
        Language::Rust,
        &bundle::make(&root, problem, Form::Whole)?,
    )
}

/// The problem's judges, or the chosen one if it is among them.
pub fn hosts(problem: &Problem, chosen: Option<&'static Judge>) -> Result<Vec<&'static Judge>> {
    let Some(chosen) = chosen else {
        return Ok(problem.judges.to_vec());
    };
    let hosts = problem.judges.iter().map(|judge| judge.key).collect_vec();
    let (judge, name, choices) = (chosen.title(), problem.name, one_of(&hosts));
    ensure!(
        hosts.contains(&chosen.key),
        say!(
            "{judge} does not host {name}; choose {choices}",
            "{judge} 上没有 {name} 这道题，可以选 {choices}"
        )
    );
    Ok(vec![chosen])
}
