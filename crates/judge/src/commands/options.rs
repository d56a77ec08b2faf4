//! The arguments that several scripts take.

use crate::base::units::MIB;
use crate::diagnosis::Check;
use crate::judges::limits::StatedLimits;
use crate::judges::{self, JUDGES, Judge};
use crate::plan::{Choices, our_problems};
use crate::problem::convention::{self, CONVENTIONS, Convention};
use crate::run::{confine, system};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::PathBuf;
use std::time::Duration;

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
    let keys = PossibleValuesParser::new(JUDGES.iter().map(|judge| judge.key).chain(["csp"]));
    keys.try_map(|key| judges::called(&key).ok_or("unknown judge"))
}

fn convention_parser() -> impl TypedValueParser<Value = &'static Convention> {
    let names = PossibleValuesParser::new(CONVENTIONS.iter().map(|convention| convention.name));
    names.try_map(|name| convention::named(&name).ok_or("unknown convention"))
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|error| (0.0..=1.0).contains(error))
        .ok_or("not from 0 to 1")
}

// Which cases to run.
#[derive(Default, clap::Args)]
pub struct DataOptions {
    #[arg(help = say!("A folder, a zip or a single input file [default: our cases, or those near the source]",
        "测试数据：文件夹、zip 或单个输入文件（默认用自带的或代码旁边的数据）"))]
    #[arg(long = "data", value_name = "DATA", requires = "program")]
    pub path: Option<PathBuf>,
    #[arg(help = say!("Run only this case", "只运行这一个测试点，并完整显示它"))]
    #[arg(long, value_name = "NAME", requires = "program")]
    pub case: Option<String>,
    #[arg(help = say!("Pair the cases by their names, and follow none of the package's settings", "不读数据包的配置文件，只按文件名配对测试点"))]
    #[arg(long)]
    pub ignore_config: bool,
}

// What the user may choose about how a solution is judged.
#[derive(clap::Args)]
pub struct JudgingOptions {
    #[arg(help = say!("Follow only luogu, hydro, noip (also csp), pta or vijos [default: the package's, or the one that suits the solution]", "只按 luogu、hydro、noip（或 csp）、pta 或 vijos 的规则评测（默认自动选择）"))]
    #[arg(long, value_parser = judge_parser())]
    judge: Option<&'static Judge>,
    #[arg(help = say!("Ignore whitespace at the ends of lines and of the file, whatever the judge does", "一律忽略行末和文件末尾的空白"))]
    #[arg(long)]
    lenient: bool,
    #[arg(help = say!("A program that tells whether an output is right [default: the package's]", "校验器（Special Judge）：判断输出对不对的程序（默认用数据包里的）"))]
    #[arg(long, value_name = "SOURCE")]
    pub checker: Option<PathBuf>,
    #[arg(help = say!("How the checker is called: testlib, lemon, hustoj, syzoj, qduoj, kattis or cena [default: testlib]", "校验器的写法：testlib、lemon、hustoj、syzoj、qduoj、kattis 或 cena（默认 testlib）"))]
    #[arg(long, value_name = "TYPE", value_parser = convention_parser())]
    pub checker_type: Option<&'static Convention>,
    #[arg(help = say!("Accept a real number with at most this error, absolute or relative, as in 1e-6", "实数允许的误差，绝对误差或相对误差都行，比如 1e-6"))]
    #[arg(long, value_name = "ERROR", value_parser = tolerance, conflicts_with_all = ["checker", "checker_type"])]
    pub tolerance: Option<f64>,
    #[arg(help = say!("CPU time allowed for each case, in milliseconds", "每个测试点的时间限制，单位是毫秒"))]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    time_limit: Option<u32>,
    #[arg(help = say!("Memory allowed for each case, in MB", "每个测试点的内存限制，单位是 MB"))]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    memory_limit: Option<u32>,
    #[arg(help = say!("Also look for faults that pass by luck: out-of-bounds or unset memory, and CRLF input", "再查一遍侥幸通过的隐患：数组越界、未初始化、Windows 换行符"))]
    #[arg(long)]
    thorough: bool,
    #[arg(help = say!("Let the programs reach your files and the network, as where they cannot be confined", "不隔离，允许程序访问你的文件和网络（电脑不支持隔离时才需要）"))]
    #[arg(long)]
    unconfined: bool,
}

impl JudgingOptions {
    /// Call this before anything is run.
    pub fn choose_confinement(&self) {
        if self.unconfined {
            confine::do_without();
        }
    }

    pub fn choices(&self, data: &DataOptions) -> Choices {
        Choices {
            data: data.path.clone(),
            private: data.path.clone().into_iter().collect(),
            case: data.case.clone(),
            ignores_config: data.ignore_config,
            judge: self.judge,
            limits: StatedLimits {
                time: self.time_limit.map(|ms| Duration::from_millis(ms.into())),
                memory: self.memory_limit.map(|mib| u64::from(mib) * MIB),
            },
            is_lenient: self.lenient,
            checker: self.checker.clone(),
            checker_type: self.checker_type,
            tolerance: self.tolerance,
            checks: if self.thorough { &Check::ALL } else { &[] },
        }
    }

    /// The words that give these options on a command line.
    pub fn arguments(&self) -> Vec<String> {
        let quoted = |path: &PathBuf| system::quote(&path.to_string_lossy());
        let checker = self.checker.as_ref().map(quoted);
        let words = [
            self.judge.map(|judge| format!("--judge {}", judge.key)),
            self.lenient.then(|| "--lenient".to_owned()),
            checker.map(|path| format!("--checker {path}")),
            self.checker_type
                .map(|convention| format!("--checker-type {}", convention.name)),
            self.tolerance.map(|error| format!("--tolerance {error:e}")),
            self.time_limit.map(|ms| format!("--time-limit {ms}")),
            self.memory_limit.map(|mib| format!("--memory-limit {mib}")),
            self.thorough.then(|| "--thorough".to_owned()),
            self.unconfined.then(|| "--unconfined".to_owned()),
        ];
        words.into_iter().flatten().collect()
    }
}
