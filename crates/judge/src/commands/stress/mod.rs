//! `scripts/stress`: random inputs against an oracle or a reference solution, and the smallest one
//! that fails.

mod helper;
mod save;
mod supply;

use super::options::{self, DataOptions, JudgingOptions};
use super::{
    Status, finish, looking_for_cause, named, prepare_next_time, print, progress_bar, remark,
};
use crate::base::interrupt;
use crate::base::words::phrase;
use crate::grids::generate::DEFAULT_CASES;
use crate::marking::stress::{Stress, StressProgress, Stressed};
use crate::marking::{Detail, Marker};
use crate::report;
use crate::report::assessment::{Advice, Context};
use crate::report::invocation;
use crate::run::source::Source;
use crate::setup::{Choices, Draft, NamedProblem, our_problems};
use anyhow::{Result, bail};
use helper::Helper;
use indicatif::ProgressBar;
use std::cell::OnceCell;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;
use supply::Programs;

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
        let (name, ours, judge) = (&named.name, our_problems(), invocation::command("judge"));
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
        let Self {
            options,
            choices,
            named,
            seed,
        } = *self;
        let mut real_problem = finish(Draft::without_data(named, choices)?)?;
        real_problem.notes.extend(named.note_on_name(&real_problem));
        let mut problem = real_problem.clone();
        problem.fix_time(DEFAULT_TIME_LIMIT);
        choices.apply(&mut problem);
        choices.apply(&mut real_problem);

        let input_as_output = problem
            .files
            .clone()
            .map(|(input, _)| (String::new(), input));
        let generator = options
            .generator
            .as_ref()
            .map(|path| Helper::build(phrase("the generator", "数据生成器"), path, input_as_output))
            .transpose()?;
        let reference = options
            .against
            .as_ref()
            .map(|path| {
                Helper::build(
                    phrase("the reference solution", "参考程序"),
                    path,
                    problem.files.clone(),
                )
            })
            .transpose()?;
        let supply = Programs::new(named.ours, generator, reference, seed);
        supply.ensure_reference_reads()?;

        let (bar, waiting) = (progress_bar(options.cases.into())?, OnceCell::new());
        let stress = Stress {
            marker: Marker {
                problem: &problem,
                knowledge: named
                    .knowledge(&problem)
                    .filter(|_| options.against.is_none()),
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
                let notes = report::notes(self.note_on_who_fails());
                print(&report::stress::found(
                    &self.named.name,
                    failure,
                    self.seed,
                    &notes,
                ))?;
            }
            StressProgress::LookingForCause => drop(waiting.set(looking_for_cause())),
        }
        Ok(())
    }

    fn note_on_who_fails(&self) -> Option<String> {
        let own = self
            .named
            .source
            .as_deref()
            .unwrap_or("submission.rs".as_ref())
            .display();
        let reference = self.options.against.as_ref()?.display();
        Some(say!(
            "it is {own} that fails; the expected output is that of {reference}",
            "出错的是 {own}；下面的“正确输出”是 {reference} 的输出。"
        ))
    }

    /// Prints the rest, and saves a failure even if the work on it was cut short.
    fn conclude(
        &self,
        Stressed {
            result,
            failure,
            ending,
        }: Stressed,
        mut context: Context,
    ) -> Result<Status> {
        if result.compile_error.is_some() {
            print(&report::assessment::ending(&result, &context))?;
            return Ok(Status::Failed);
        }
        let Some(failure) = failure else {
            ending?;
            context.advice = (self.named.source.is_some() && self.choices.checks.is_empty())
                .then_some(Advice::Thorough);
            print(&report::stress::passed(
                &result,
                &context,
                self.options.cases,
                self.seed,
            ))?;
            return Ok(Status::Passed);
        };
        let shown = print(&report::stress::explained(&result, &context));
        if failure.sometimes_passes {
            print(&say!(
                "not saved, since a replay may pass; --thorough may find the cause\n",
                "这组数据再运行一次可能就通过了，所以没有保存。加上 --thorough 也许能查出原因。\n"
            ))?;
        } else {
            save::save(&failure.case, self.named, self.options, self.seed)?;
        }
        ending.and(shown).map(|()| Status::Failed)
    }
}
