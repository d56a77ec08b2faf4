//! `scripts/stress`: random inputs against an oracle or a reference solution, and the smallest one
//! that fails.

use super::options::{self, DataOptions, JudgingOptions};
use super::terminal::{looking_for_cause, print, progress_bar, remark};
use super::{Status, finish, named, prepare_next_time};
use crate::base::interrupt;
use crate::data::Case;
use crate::grids::generate::DEFAULT_CASES;
use crate::marking::stress::{Stress, StressProgress, Stressed};
use crate::marking::{Detail, Marker};
use crate::output::cases;
use crate::plan::{Choices, Draft, NamedProblem, our_problems};
use crate::report;
use crate::report::assessment::{Context, NextStep};
use crate::report::invocation;
use crate::run::source::Source;
use crate::run::system;
use crate::supply::Programs;
use anyhow::{Result, bail};
use indicatif::ProgressBar;
use std::cell::OnceCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Options {
    #[arg(help = options::named_problem_help())]
    program: OsString,
    #[arg(help = options::source_help())]
    source: Option<PathBuf>,
    #[arg(help = say!("A program that prints an input; its first argument is the seed, and \"gen.py 10 20\" gives it more [default: ours]", "数据生成器：第一个命令行参数是随机种子，输出一组输入；写成 \"gen.py 10 20\" 可以再带参数（默认用自带的）"))]
    #[arg(long = "gen", value_name = "SOURCE")]
    generator: Option<PathBuf>,
    #[arg(help = say!("A solution that is surely right, such as a brute force [default: our oracle]", "参考程序：一份肯定正确的代码，比如暴力解法（默认用自带的）"))]
    #[arg(long, value_name = "SOURCE")]
    against: Option<PathBuf>,
    #[arg(help = options::seed_help())]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(help = say!("How many inputs to try [default: {DEFAULT_CASES}]", "试多少组数据（默认 {DEFAULT_CASES}）"))]
    #[arg(long, value_name = "N", default_value_t = DEFAULT_CASES)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    cases: u32,
    #[arg(help = say!("Where to save a failing case [default: stress-failures/PROGRAM]", "出错的数据存到哪个文件夹（默认 stress-failures/题目名）"))]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    judging: JudgingOptions,
}

pub fn run(options: &Options) -> Result<Status> {
    options.judging.choose_confinement();
    let named = &named::by_arguments(&options.program, options.source.as_deref())?;
    if named.ours.is_none() && (options.generator.is_none() || options.against.is_none()) {
        let name = &named.name;
        let ours = our_problems();
        let judge = invocation::command("judge");
        bail!(say!(
            "{name} is not a problem of ours, which are {ours}; for any other, give --gen and --against\nif you have test data, use the other command: {judge} {name} SOURCE --data DIR",
            "{name} 不是自带的题目（{ours}）。其他题目对拍时要用 --gen 指定数据生成器、用 --against 指定参考程序\n已经有测试数据的话，不用对拍，换这个命令：{judge} {name} 代码文件 --data 文件夹"
        ));
    }
    // A generator may read its seed into an `int`.
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..1 << 30));
    let source = named.read_source()?;
    let session = Session {
        options,
        choices: &options.judging.choices(&DataOptions::default()),
        named,
        seed,
    };
    let result = session
        .stress(&source)
        .and_then(|(stressed, context)| session.conclude(stressed, context));
    if interrupt::has_come() {
        bail!(say!(
            "interrupted; --seed {seed} repeats this run",
            "已中断。加上 --seed {seed} 可以重现这次对拍"
        ));
    }
    prepare_next_time(&source);
    result
}

struct Session<'a> {
    options: &'a Options,
    choices: &'a Choices,
    named: &'a NamedProblem,
    seed: u64,
}

impl Session<'_> {
    /// Prints a failure as soon as it is small.
    fn stress(&self, source: &Source) -> Result<(Stressed, Context)> {
        let options = self.options;
        let choices = self.choices;
        let named = self.named;
        let mut real_problem = finish(Draft::without_data(named, choices)?)?;
        real_problem.notes.extend(named.note_on_name(&real_problem));
        let mut problem = real_problem.clone();
        if !problem.is_time_fixed {
            problem.fix_time(DEFAULT_TIME_LIMIT);
        }

        let generator = options.generator.as_deref();
        let reference = options.against.as_deref();
        let supply = Programs::build(named.ours, &problem, generator, reference, self.seed)?;

        let bar = progress_bar(options.cases.into())?;
        let waiting = OnceCell::new();
        let stress = Stress {
            marker: Marker {
                problem: &problem,
                knowledge: named.knowledge(&problem).filter(|_| reference.is_none()),
                checks: choices.checks,
                detail: Detail::Explained,
                patience: None,
            },
            real_problem: &real_problem,
            supply: &supply,
            count: options.cases,
            listen: &|progress| self.show(progress, &bar, &waiting),
        };
        let stressed = stress.run(source)?;
        if stressed.failure.is_none()
            && stressed.result.compile_error.is_none()
            && stressed.ending.is_ok()
        {
            supply.ensure_variety()?;
        }
        Ok((stressed, Context::of(&problem)))
    }

    fn show(
        &self,
        progress: StressProgress,
        bar: &ProgressBar,
        waiting: &OnceCell<ProgressBar>,
    ) -> Result<()> {
        match progress {
            StressProgress::Trying(number) => bar.set_position(number.into()),
            StressProgress::Shrinking(number) => {
                bar.finish_and_clear();
                remark(&say!(
                    "case {number} fails; shrinking it (Ctrl-C shows the smallest so far)",
                    "第 {number} 组数据出错了，正在把它缩小（按 Ctrl-C 可以提前结束）"
                ));
            }
            StressProgress::Found(failure) => {
                bar.finish_and_clear();
                let source = self
                    .named
                    .source
                    .as_deref()
                    .unwrap_or("submission.rs".as_ref());
                let sources = Some(source).zip(self.options.against.as_deref());
                print(&report::stress::found(
                    &self.named.name,
                    failure,
                    self.seed,
                    sources,
                ))?;
            }
            StressProgress::LookingForCause => {
                waiting.get_or_init(looking_for_cause);
            }
        }
        Ok(())
    }

    /// Prints the rest, and saves a failure even if the work on it was cut short.
    fn conclude(&self, stressed: Stressed, mut context: Context) -> Result<Status> {
        let result = stressed.result;
        let ending = stressed.ending;
        if result.compile_error.is_some() {
            print(&report::assessment::ending(&result, &context))?;
            return Ok(Status::Failed);
        }
        let Some(failure) = stressed.failure else {
            ending?;
            context.advice = (self.named.source.is_some() && self.choices.checks.is_empty())
                .then_some(NextStep::Thorough);
            let count = self.options.cases;
            print(&report::stress::passed(&result, &context, count, self.seed))?;
            return Ok(Status::Passed);
        };
        let shown = print(&report::stress::explained(&result, &context));
        if failure.sometimes_passes {
            print(&say!(
                "not saved, since a replay may pass; --thorough may find the cause\n",
                "这组数据再运行一次可能就通过了，所以没有保存。加上 --thorough 也许能查出原因。\n"
            ))?;
        } else {
            self.save(&failure.case)?;
        }
        ending.and(shown).map(|()| Status::Failed)
    }

    /// Prints the command that replays it, too.
    fn save(&self, case: &Case) -> Result<()> {
        let named = self.named;
        let options = self.options;
        let usual = Path::new("stress-failures").join(&named.name);
        let folder = options.out.as_ref().unwrap_or(&usual);
        let path = cases::save_failure(case, folder, self.seed)?;

        let quoted = |path: &Path| system::quote(&path.to_string_lossy());
        let mut replay = vec![invocation::command("judge")];
        replay.extend((!named.is_guessed).then(|| system::quote(&named.name)));
        replay.extend(named.source.as_deref().map(quoted));
        replay.push(format!("--data {}", quoted(folder)));
        replay.extend(options.judging.arguments());
        print(&report::stress::saved(&path, &replay.join(" ")))
    }
}
