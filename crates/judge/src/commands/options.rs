//! The arguments that several scripts take.

use super::named::our_problems;
use crate::diagnosis::Check;
use crate::grids::problems::{self, GridProblem, PROBLEMS};
use crate::judges::{JUDGES, Judge};
use crate::limits::StatedLimits;
use crate::problem::Problem;
use crate::units::MIB;

use crate::words::one_of;
use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use std::path::PathBuf;
use std::time::Duration;

pub fn problem_parser() -> impl TypedValueParser<Value = &'static GridProblem> {
    let names = PossibleValuesParser::new(PROBLEMS.iter().map(|problem| problem.name));
    names.try_map(|name| problems::named(&name).ok_or("unknown program"))
}

pub fn problem_help() -> String {
    let names = our_problems();
    say!(
        "The problem; ours are {names}",
        "题目名；自带的题目有 {names}"
    )
}

pub fn named_problem_help() -> String {
    let problem = problem_help();
    say!(
        "{problem}. The source's name may stand for it",
        "{problem}。代码文件名就是题目名时可以不写"
    )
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
pub struct DataOptions {
    #[arg(help = say!("A folder, a zip or a single input file [default: our cases, or those near the source]",
        "测试数据：文件夹、zip 或单个输入文件（默认用自带的或代码旁边的数据）"))]
    #[arg(long = "data", value_name = "DATA", requires = "program")]
    pub path: Option<PathBuf>,
    #[arg(help = say!("Run only this case", "只运行这一个测试点，并完整显示它"))]
    #[arg(long, value_name = "NAME", requires = "program")]
    pub case: Option<String>,
}

// What the user may choose about how a solution is judged.
#[derive(clap::Args)]
pub struct JudgingOptions {
    #[arg(help = say!("Follow only luogu, hydro, noip, pta or vijos [default: the one that suits the solution]", "只按 luogu、hydro、noip、pta 或 vijos 的规则评测（默认自动选择）"))]
    #[arg(long, value_parser = judge_parser())]
    judge: Option<&'static Judge>,
    #[arg(help = say!("Ignore whitespace at the ends of lines and of the file, whatever the judge does", "一律忽略行末和文件末尾的空白"))]
    #[arg(long)]
    lenient: bool,
    #[arg(help = say!("CPU time allowed for each case, in milliseconds", "每个测试点的时间限制，单位是毫秒"))]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    time_limit: Option<u32>,
    #[arg(help = say!("Memory allowed for each case, in MB", "每个测试点的内存限制，单位是 MB"))]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    memory_limit: Option<u32>,
    #[arg(help = say!("Also look for faults that pass by luck: out-of-bounds or unset memory, and CRLF input", "再查一遍侥幸通过的隐患：数组越界、未初始化、Windows 换行符"))]
    #[arg(long)]
    thorough: bool,
}

impl JudgingOptions {
    /// It is an error if the chosen judge does not host a problem of ours.
    pub fn choose_judge(&self, problem: &mut Problem, ours: Option<&GridProblem>) -> Result<()> {
        match (ours, self.judge) {
            (Some(ours), _) => problem.judges = hosts(ours, self.judge)?,
            (None, Some(judge)) => problem.judges = vec![judge],
            (None, None) => {}
        }
        Ok(())
    }

    pub fn limits(&self) -> StatedLimits {
        StatedLimits {
            time: self.time_limit.map(|ms| Duration::from_millis(ms.into())),
            memory: self.memory_limit.map(|mib| u64::from(mib) * MIB),
        }
    }

    /// The user's word comes last.
    pub fn apply(&self, problem: &mut Problem) {
        problem.change_limits(|limits| *limits = self.limits().over(*limits));
        problem.is_time_fixed |= self.time_limit.is_some();
        problem.checking.is_lenient = self.lenient;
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

    /// The words that give these options on a command line.
    pub fn arguments(&self) -> Vec<String> {
        let mut words = Vec::new();
        words.extend(self.judge.map(|judge| format!("--judge {}", judge.key)));
        words.extend(self.lenient.then(|| "--lenient".to_owned()));
        words.extend(self.time_limit.map(|ms| format!("--time-limit {ms}")));
        words.extend(self.memory_limit.map(|mib| format!("--memory-limit {mib}")));
        words.extend(self.thorough.then(|| "--thorough".to_owned()));
        words
    }
}

/// The problem's judges, or the chosen one if it is among them.
pub fn hosts(problem: &GridProblem, chosen: Option<&'static Judge>) -> Result<Vec<&'static Judge>> {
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
