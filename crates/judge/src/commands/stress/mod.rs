//! `scripts/stress`: random inputs against an oracle or a reference solution, and the smallest one
//! that fails.

mod helper;
mod save;
mod supply;

use super::options::{self, Rules};
use super::subject::{Subject, our_problems};
use super::{Status, print, progress_bar, remark};
use crate::diagnosis::shrink::{Budget, FailingInput, Repetition, Shrinking};
use crate::diagnosis::{Examiner, habits};
use crate::generate::DEFAULT_CASES;
use crate::interrupt;
use crate::report;
use crate::report::failure::{self, Length};
use crate::run::build::Build;
use crate::run::choose;
use crate::run::solution::Outcome;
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
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Options {
    #[arg(help = options::subject_help())]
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
    rules: Rules,
}

pub fn run(options: &Options) -> Result<Status> {
    let subject = &Subject::of(&options.program, options.source.as_deref())?;
    if subject.problem.is_none() && (options.generator.is_none() || options.against.is_none()) {
        let (name, ours) = (&subject.name, our_problems());
        bail!(say!(
            "{name} is not a problem of ours, which are {ours}; for any other, give --gen and --against, or judge it with --data",
            "{name} 不是自带的题目（{ours}）。其他题目对拍时要用 --gen 指定数据生成器、用 --against 指定参考程序；有测试数据的话可以用 --data 直接评测"
        ));
    }
    // A generator may read its seed into an `int`.
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..1 << 30));
    let bar = progress_bar(options.cases.into())?;
    let result = Stress {
        options,
        subject,
        seed,
        bar,
    }
    .run();
    if interrupt::has_come() {
        return Err(anyhow!(say!(
            "interrupted; --seed {seed} repeats this run",
            "已中断。加上 --seed {seed} 可以重现这次对拍"
        )));
    }
    result
}

struct Stress<'a> {
    options: &'a Options,
    subject: &'a Subject,
    seed: u64,
    bar: ProgressBar,
}

impl Stress<'_> {
    fn run(&self) -> Result<Status> {
        let (
            Options {
                rules,
                cases,
                generator,
                against,
                ..
            },
            subject,
        ) = (self.options, self.subject);
        let mut terms = subject.terms();
        rules.choose_judge(&mut terms, subject.problem)?;
        terms.fix_time(DEFAULT_TIME_LIMIT);
        rules.apply(&mut terms);
        let (source, terms) = (options::source(subject)?, &terms);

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
        let supply = Supply::new(subject.problem, generator?, reference?, self.seed);

        let as_cases = |count: u32| {
            self.numbered(&supply)
                .take(count as usize)
                .map(|(number, input)| supply.case(number, input?))
        };
        let mut attempts = choose::judge(&source, terms, || {
            as_cases(if supply.is_ours() { *cases } else { 1 })
        })?;
        if !supply.is_ours() {
            // One case shows which judge it was written for, but not where it is right.
            attempts.truncate(1);
            attempts[0].outcomes.clear();
        }
        let mut notes = report::judges::notes(terms, &source, &attempts);
        let followed = attempts.swap_remove(0);
        let solution = match followed
            .build
            .expect("the judge that is followed was tried")
        {
            Build::Ready(solution) => solution,
            Build::Refused(complaint) => {
                self.bar.finish_and_clear();
                let habits = habits::when_refused(&source, terms, followed.judge, &complaint)?;
                print(
                    &(report::compile_error(&terms.name, followed.judge, &habits, &complaint)
                        + &report::notes(notes)),
                )?;
                return Ok(Status::Failed);
            }
        };

        let examiner = Examiner::new(&solution, subject.knowledge().filter(|_| against.is_none()));
        let mut found = None;
        let searched = self.search(&examiner, &supply, followed.outcomes, &mut found);
        notes.extend(supply.note().into_iter().chain(subject.note_on_name(terms)));
        if let Some((number, failure)) = found {
            self.pursue(&examiner, number, failure, notes)?;
            return searched.map(|()| Status::Failed);
        }
        searched?;
        self.bar.finish_and_clear();
        print(&failure::explanations(&examiner.diagnose(&[])?))?;
        notes.extend(examiner.gaps());
        notes.extend(rules.advice().filter(|_| subject.source.is_some()));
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
        found: &mut Option<(u32, FailingInput)>,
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
            match FailingInput::find(examiner, self.options.rules.checks(), case, known.next())? {
                Some(failure) if failure.is_minor() => drop(found.get_or_insert((number, failure))),
                Some(failure) => {
                    let is_last = examiner.knowledge.is_some() || failure.was_stopped();
                    *found = Some((number, failure));
                    first_failed.get_or_insert_with(Instant::now);
                    if is_last {
                        break;
                    }
                }
                None => {}
            }
        }
        Ok(())
    }

    /// Makes sure of a failure, shrinks it, shows it and saves it. An interrupt cuts that short.
    fn pursue(
        &self,
        examiner: &Examiner,
        number: u32,
        first: FailingInput,
        mut notes: Vec<String>,
    ) -> Result<()> {
        self.bar.finish_and_clear();
        if examiner.knowledge.is_some() {
            remark(&say!(
                "case {number} fails; shrinking it (Ctrl-C shows the smallest so far)",
                "第 {number} 组数据出错了，正在把它缩小（按 Ctrl-C 可以提前结束）"
            ));
        }
        let mut shrinking = Shrinking::new(first);
        let shrunk = shrinking.shrink(examiner, Budget::Runs);
        if shrinking.repetition != Repetition::Same {
            notes.push(failure::unsteady_note(&shrinking.smallest().outcome));
        }
        // The case is saved even if showing it is interrupted.
        let shown = self.show(examiner, number, &shrinking, notes);
        if shrinking.repetition == Repetition::SometimesPasses {
            print(&say!(
                "not saved, since a replay may pass; --thorough may find the cause\n",
                "这组数据再运行一次可能就通过了，所以没有保存。加上 --thorough 也许能查出原因。\n"
            ))?;
        } else {
            save::save(
                &shrinking.smallest().case,
                self.subject,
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
        mut notes: Vec<String>,
    ) -> Result<()> {
        let smallest = shrinking.smallest().clone();
        let FailingInput { outcome, fault, .. } = &smallest;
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
                .subject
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
            let failures = [smallest.clone(), shrinking.first.clone()];
            let diagnosis = examiner.while_building(&failures, || examiner.diagnose(&failures))?;
            print(&failure::explanations(&diagnosis))?;
            notes.extend(terms.last_line_note.clone().filter(|_| smallest.is_minor()));
        }
        notes.extend(examiner.gaps());
        print(&report::notes(notes))
    }
}
