//! `scripts/stress`: random inputs against an oracle or a reference solution, and the smallest one
//! that fails.

mod helper;
mod save;
mod supply;

use super::named::{NamedProblem, our_problems};
use super::options::{self, JudgingOptions};
use super::{Status, prepare_next_time, print, progress_bar, remark, spinner};
use crate::diagnosis::shrink::{Likeness, Repetition, Shrinking};
use crate::diagnosis::{Examiner, Example, JudgedCase, Runs, habits};
use crate::grids::generate::DEFAULT_CASES;
use crate::interrupt;
use crate::report;
use crate::report::failure::{self, Length};
use crate::run::build::Build;
use crate::run::choose;
use crate::run::solution::Outcome;
use crate::run::source::Source;
use crate::terms::Terms;
use crate::verdict::Verdict;
use crate::words::phrase;
use anyhow::{Result, anyhow, bail};
use helper::Draft;
use indicatif::ProgressBar;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use supply::Supply;

/// How long a generator's further inputs are tried for a smaller failure.
const LOOKING_FURTHER: Duration = Duration::from_secs(5);
/// Shrinking ends sooner as a rule, so that a seed repeats it exactly.
const SHRINKING: Duration = Duration::from_secs(8);
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Options {
    #[arg(help = options::named_problem_help())]
    program: OsString,
    #[arg(help = options::source_help())]
    source: Option<PathBuf>,
    #[arg(help = say!("A program that prints an input; its argument is the seed [default: ours]", "数据生成器：命令行参数是随机种子，输出一组输入（默认用自带的）"))]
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
    let named = &NamedProblem::of(&options.program, options.source.as_deref())?;
    if named.ours.is_none() && (options.generator.is_none() || options.against.is_none()) {
        let (name, ours) = (&named.name, our_problems());
        bail!(say!(
            "{name} is not a problem of ours, which are {ours}; for any other, give --gen and --against, or judge it with --data",
            "{name} 不是自带的题目（{ours}）。其他题目对拍时要用 --gen 指定数据生成器、用 --against 指定参考程序；有测试数据的话可以用 --data 直接评测"
        ));
    }
    // A generator may read its seed into an `int`.
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..1 << 30));
    let bar = progress_bar(options.cases.into())?;
    let mut terms = named.terms();
    options.judging.choose_judge(&mut terms, named.ours)?;
    let source = named.read_source()?;
    let result = Stress {
        options,
        named,
        seed,
        bar,
    }
    .run(&source, terms);
    if interrupt::has_come() {
        return Err(anyhow!(say!(
            "interrupted; --seed {seed} repeats this run",
            "已中断。加上 --seed {seed} 可以重现这次对拍"
        )));
    }
    prepare_next_time(&source);
    result
}

struct Stress<'a> {
    options: &'a Options,
    named: &'a NamedProblem,
    seed: u64,
    bar: ProgressBar,
}

impl Stress<'_> {
    fn run(&self, source: &Source, mut real_terms: Terms) -> Result<Status> {
        let (
            Options {
                judging,
                cases,
                generator,
                against,
                ..
            },
            named,
        ) = (self.options, self.named);
        let mut terms = real_terms.clone();
        terms.fix_time(DEFAULT_TIME_LIMIT);
        judging.apply(&mut terms);
        judging.apply(&mut real_terms);
        let terms = &terms;

        let input_as_output = terms.files.clone().map(|(input, _)| (String::new(), input));
        let generator = generator
            .as_ref()
            .map(|path| Draft::read(phrase("the generator", "数据生成器"), path, input_as_output))
            .transpose()?;
        let reference = against
            .as_ref()
            .map(|path| {
                Draft::read(
                    phrase("the reference solution", "参考程序"),
                    path,
                    terms.files.clone(),
                )
            })
            .transpose()?;
        let [generator, reference] =
            [&generator, &reference].map(|draft| draft.as_ref().map(Draft::build).transpose());
        let supply = Supply::new(named.ours, generator?, reference?, self.seed);

        let as_cases = |count: u32| {
            self.numbered(&supply)
                .take(count as usize)
                .map(|(number, input)| supply.case(number, input?))
        };
        let mut attempts = choose::judge(source, terms, || {
            as_cases(if supply.is_ours() { *cases } else { 1 })
        })?;
        if !supply.is_ours() {
            // One case shows which judge it was written for, but not where it is right.
            attempts.truncate(1);
            attempts[0].outcomes.clear();
        }
        let mut notes = report::judges::notes(terms, source, &attempts);
        let followed = attempts.swap_remove(0);
        let solution = match followed
            .build
            .expect("the judge that is followed was tried")
        {
            Build::Ready(solution) => solution,
            Build::Refused(complaint) => {
                self.bar.finish_and_clear();
                let habits = habits::when_refused(source, terms, followed.judge, &complaint)?;
                print(
                    &(report::compile_error(&terms.name, followed.judge, &habits, &complaint)
                        + &report::notes(notes)),
                )?;
                return Ok(Status::Failed);
            }
        };

        let knowledge = named.knowledge().filter(|_| against.is_none());
        let examiner = Examiner::new(&solution, knowledge);
        let (mut found, mut runs) = (None, Runs::default());
        let searched = self.search(&examiner, &supply, followed.outcomes, &mut runs, &mut found);
        notes.extend(supply.note().into_iter().chain(named.note_on_name(terms)));
        if let Some((number, failure)) = found {
            if failure.outcome.was_stopped() {
                // The problem's own limit is shorter, and leaves time to look at it.
                drop(examiner);
                self.pursue(
                    &Examiner::new(&solution.under(&real_terms), knowledge),
                    number,
                    failure,
                    runs,
                    notes,
                )?;
            } else {
                self.pursue(&examiner, number, failure, runs, notes)?;
            }
            return searched.map(|()| Status::Failed);
        }
        searched?;
        self.bar.finish_and_clear();
        print(&failure::explanations(&habits::notes(&solution)))?;
        notes.extend(examiner.gaps());
        notes.extend(judging.advice().filter(|_| named.source.is_some()));
        let (name, verdict, seed) = (&terms.name, Verdict::Accepted, self.seed);
        print(&format!(
            "{}{name}: {cases} {verdict} with seed {seed}\n",
            report::notes(notes)
        ))?;
        Ok(Status::Passed)
    }

    /// The seed's inputs, numbered from 1.
    fn numbered(&self, supply: &Supply) -> impl Iterator<Item = (u32, Result<Vec<u8>>)> {
        let numbered = (1..=self.options.cases).zip(supply.inputs());
        numbered.inspect(|&(number, _)| self.bar.set_position(number.into()))
    }

    /// Leaves a failure in `found`: the first, or the smallest if it cannot be shrunk. A minor one
    /// stays there only until another turns up.
    fn search(
        &self,
        examiner: &Examiner,
        supply: &Supply,
        known: Vec<Outcome>,
        runs: &mut Runs,
        found: &mut Option<(u32, JudgedCase)>,
    ) -> Result<()> {
        let (mut known, mut first_failed) = (known.into_iter(), None);
        for (number, input) in self.numbered(supply) {
            let input = input?;
            if let (Some((_, smallest)), Some(then)) = (&found, first_failed) {
                if Instant::now() > then + LOOKING_FURTHER {
                    break;
                } else if input.len() >= smallest.case.input.len() {
                    continue;
                }
            }
            let case = supply.case(number, input)?;
            match JudgedCase::find(examiner, self.options.judging.checks(), &case, known.next())? {
                Some(failure) if failure.is_minor() => drop(found.get_or_insert((number, failure))),
                Some(failure) => {
                    let is_last = examiner.knowledge.is_some() || failure.outcome.was_stopped();
                    *found = Some((number, failure));
                    first_failed.get_or_insert_with(Instant::now);
                    if is_last {
                        break;
                    }
                }
                None => runs.add_passed(case),
            }
        }
        Ok(())
    }

    /// Makes sure of a failure, shrinks it, shows it and saves it. An interrupt cuts that short.
    fn pursue(
        &self,
        examiner: &Examiner,
        number: u32,
        first: JudgedCase,
        runs: Runs,
        mut notes: Vec<String>,
    ) -> Result<()> {
        self.bar.finish_and_clear();
        if examiner.knowledge.is_some() {
            remark(&say!(
                "case {number} fails; shrinking it (Ctrl-C shows the smallest so far)",
                "第 {number} 组数据出错了，正在把它缩小（按 Ctrl-C 可以提前结束）"
            ));
        }
        let budget = &examiner.solution.source.budget;
        budget.start();
        let (mut shrinking, mut repetition) = (Shrinking::new(first), Repetition::Same);
        let repeated =
            Repetition::of(examiner.solution, &[&shrinking.first]).map(|found| repetition = found);
        let mut shrunk = budget.forgive(repeated);
        if shrunk.is_ok() && repetition != Repetition::SometimesPasses {
            shrunk = shrinking.shrink(examiner, &Likeness::Any, SHRINKING);
        }
        notes.extend(failure::unsteady_note(repetition));
        // The case is saved even if showing it is interrupted.
        let shown = self.show(examiner, number, &shrinking, runs, notes);
        if repetition == Repetition::SometimesPasses {
            print(&say!(
                "not saved, since a replay may pass; --thorough may find the cause\n",
                "这组数据再运行一次可能就通过了，所以没有保存。加上 --thorough 也许能查出原因。\n"
            ))?;
        } else {
            save::save(
                &shrinking.smallest().case,
                self.named,
                self.options,
                self.seed,
            )?;
        }
        shrunk.and(shown)
    }

    fn show(
        &self,
        examiner: &Examiner,
        number: u32,
        shrinking: &Shrinking,
        mut runs: Runs,
        mut notes: Vec<String>,
    ) -> Result<()> {
        let smallest = shrinking.smallest().clone();
        let JudgedCase { outcome, fault, .. } = &smallest;
        let (terms, seed) = (examiner.solution.terms, self.seed);
        let what = if fault.is_some() {
            "a fault".to_owned()
        } else {
            outcome.verdict.to_string()
        };
        print(&format!(
            "{}: {what} on case {number} with seed {seed}\n",
            terms.name
        ))?;
        if let Some(reference) = &self.options.against {
            let own = self
                .named
                .source
                .as_deref()
                .unwrap_or("submission.rs".as_ref());
            let (own, reference) = (own.display(), reference.display());
            print(&report::notes([say!(
                "it is {own} that fails; the expected output is that of {reference}",
                "出错的是 {own}；下面的“正确输出”是 {reference} 的输出。"
            )]))?;
        }
        print(&failure::show(
            examiner,
            &smallest,
            Length::Brief,
            str::to_owned,
        ))?;
        if let Some(fault) = fault {
            print(&failure::explanations([&fault.explanation]))?;
        } else {
            runs.add_failure(smallest.clone());
            runs.add_failure(shrinking.first.clone());
            let waiting = spinner(say!("looking for the cause", "正在查找错因"));
            let diagnosis = examiner.diagnose(&runs)?;
            drop(waiting);
            print(&failure::explanations(&diagnosis.explanations))?;
            let is_shown = |example: &Example| example.failure.case.input == smallest.case.input;
            if let Some(example) = diagnosis
                .examples
                .first()
                .filter(|_| !diagnosis.examples.iter().any(is_shown))
            {
                print(&say!(
                    "the input above may fail for another reason; this one shows what is named:\n",
                    "上面那组数据可能是别的原因错的。下面这组能看出所说的问题：\n"
                ))?;
                print(&failure::show(
                    examiner,
                    &example.failure,
                    Length::Brief,
                    report::text::nested,
                ))?;
            }
            notes.extend(terms.last_line_note.clone().filter(|_| smallest.is_minor()));
        }
        notes.extend(
            examiner
                .gaps()
                .into_iter()
                .chain(examiner.solution.source.budget.note()),
        );
        print(&report::notes(notes))
    }
}
