//! `scripts/stress`: random inputs against the oracle, and the smallest one that fails.

use super::options::{self, Rules, problem_parser};
use super::{Status, invocation, print, progress_bar, remark};
use crate::board::Board;
use crate::data::Case;
use crate::diagnosis::shrink::{Budget, FailingInput, Repetition, Shrinking};
use crate::diagnosis::{Examiner, habits};
use crate::files;
use crate::generate::{DEFAULT_CASES, inputs};
use crate::interrupt;
use crate::problems::Problem;
use crate::report;
use crate::report::failure::{self, Length};
use crate::run::build::Build;
use crate::run::solution::Outcome;
use crate::run::{choose, system};
use crate::verdict::Verdict;
use anyhow::{Result, anyhow};
use indicatif::ProgressBar;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct Options {
    #[arg(help = options::problem_help(), value_parser = problem_parser())]
    program: &'static Problem,
    #[arg(help = options::source_help())]
    source: Option<PathBuf>,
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
    let seed = options.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let bar = progress_bar(options.cases.into())?;
    let result = Stress { options, seed, bar }.run();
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
    seed: u64,
    bar: ProgressBar,
}

impl Stress<'_> {
    fn run(&self) -> Result<Status> {
        let Options {
            program: problem,
            rules,
            cases,
            source: path,
            ..
        } = self.options;
        let judges = rules.judges(problem)?;
        let source = options::source(problem, path.as_deref())?;
        let mut terms = rules.terms(problem);
        terms.time_limit.get_or_insert(DEFAULT_TIME_LIMIT);
        let as_cases = || {
            self.inputs()
                .map(|(_, boards)| Ok(Case::of(problem, &boards)))
        };
        let mut attempts = choose::judge(&source, &judges, terms, as_cases)?;
        let mut notes = report::judges::notes(problem, &source, &attempts);
        let followed = attempts.swap_remove(0);
        let solution = match followed
            .build
            .expect("the judge that is followed was tried")
        {
            Build::Ready(solution) => solution,
            Build::Refused(complaint) => {
                self.bar.finish_and_clear();
                let habits = habits::when_refused(&source, problem, followed.judge, &complaint)?;
                print(
                    &(report::compile_error(problem, followed.judge, &habits, &complaint)
                        + &report::notes(notes)),
                )?;
                return Ok(Status::Failed);
            }
        };

        let examiner = Examiner::new(&solution);
        let mut found = None;
        let searched = self.search(&examiner, followed.outcomes, &mut found);
        if let Some((number, failure)) = found {
            self.pursue(&examiner, number, failure, notes)?;
            return searched.map(|()| Status::Failed);
        }
        searched?;
        self.bar.finish_and_clear();
        print(&failure::explanations(&examiner.diagnose(&[])?))?;
        notes.extend(examiner.gaps());
        notes.extend(rules.advice().filter(|_| path.is_some()));
        let (name, verdict, seed) = (problem.name, Verdict::Accepted, self.seed);
        print(&format!(
            "{}{name}: {cases} {verdict} with seed {seed}\n",
            report::notes(notes)
        ))?;
        Ok(Status::Passed)
    }

    /// The seed's inputs, numbered from 1.
    fn inputs(&self) -> impl Iterator<Item = (u32, Vec<Board>)> {
        let numbered = (1..=self.options.cases).zip(inputs(self.options.program, self.seed));
        numbered.inspect(|&(number, _)| self.bar.set_position(number.into()))
    }

    /// Leaves the first failure in `found`. A minor one stays there only until another turns up.
    fn search(
        &self,
        examiner: &Examiner,
        known: Vec<Outcome>,
        found: &mut Option<(u32, FailingInput)>,
    ) -> Result<()> {
        let mut known = known.into_iter();
        for (number, boards) in self.inputs() {
            match FailingInput::find(examiner, self.options.rules.checks(), boards, known.next())? {
                Some(failure) if failure.is_minor() => drop(found.get_or_insert((number, failure))),
                Some(failure) => {
                    *found = Some((number, failure));
                    break;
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
        remark(&say!(
            "case {number} fails; shrinking it (Ctrl-C shows the smallest so far)",
            "第 {number} 组数据出错了，正在把它缩小（按 Ctrl-C 可以提前结束）"
        ));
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
            self.save(&shrinking.smallest().case)?;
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
        let (problem, seed) = (self.options.program, self.seed);
        let what = if fault.is_some() {
            "a fault".to_owned()
        } else {
            outcome.verdict.to_string()
        };
        print(&format!(
            "{}: {what} on case {number} with seed {seed}\n",
            problem.name
        ))?;
        print(&failure::show(
            examiner.solution,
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
            notes.extend(problem.last_line_note().filter(|_| smallest.is_minor()));
        }
        notes.extend(examiner.gaps());
        print(&report::notes(notes))
    }

    /// Writes the pair without replacing a different one, and prints the command that replays it.
    fn save(&self, case: &Case) -> Result<()> {
        let Self { options, seed, .. } = self;
        let problem = options.program;
        let folder = options
            .out
            .clone()
            .unwrap_or(Path::new("stress-failures").join(problem.name));
        let mut path = folder.join(format!("seed-{seed}.in"));
        for copy in 2.. {
            let fits = |path: &Path, bytes: &[u8]| {
                path.symlink_metadata().is_err() || fs::read(path).is_ok_and(|saved| saved == bytes)
            };
            if fits(&path, &case.input) && fits(&path.with_extension("ans"), &case.answer) {
                break;
            }
            path.set_file_name(format!("seed-{seed}-{copy}.in"));
        }
        files::make_folder(&folder)?;
        files::replace(&path.with_extension("ans"), &case.answer)?;
        files::replace(&path, &case.input)?;

        let quoted = |path: &Path| system::quote(&path.to_string_lossy());
        let mut replay = vec![problem.name.to_owned()];
        replay.extend(options.source.as_deref().map(quoted));
        replay.push(format!("--data {}", quoted(&folder)));
        replay.extend(options.rules.arguments());
        let (path, command, arguments) = (
            path.display(),
            invocation::command("judge"),
            replay.join(" "),
        );
        print(&say!(
            "saved {path} and its .ans\nreplay: {command} {arguments}\n",
            "这组数据已存为 {path}，答案在同名的 .ans 里\n重新评测：{command} {arguments}\n"
        ))
    }
}
