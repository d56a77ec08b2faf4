//! Judges one solution on a set of cases and writes the report, for `judge` and `grade`.

use super::setup::Exam;
use super::spinner;
use crate::diagnosis::shrink::{Likeness, Repetition, Shrinking};
use crate::diagnosis::{Check, Diagnosis, Examiner, Explanation, JudgedCase, Origin, Runs, habits};
use crate::judges::Judge;

use crate::report;
use crate::report::failure::{self, Length};
use crate::report::text::{escaped, indented, nested};
use crate::run::build::Build;
use crate::run::choose;
use crate::run::source::Source;
use crate::verdict::Verdict;
use crate::words::plural;
use anyhow::Result;
use std::time::Duration;

/// For all the failures of one solution together.
const SHRINKING: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Verdicts,
    /// A small failure of each verdict, and its explanation.
    Explained,
    /// Each case as it is, even if it passes.
    InFull,
}

pub struct Task<'a> {
    pub exam: &'a Exam,
    /// To make on each case that passes.
    pub checks: &'static [Check],
    pub detail: Detail,
    /// Whether someone sits waiting for this one solution.
    pub is_watched: bool,
    /// After so many cases that had to be stopped, the rest are not run.
    pub patience: Option<usize>,
    /// The note for a solution that passes.
    pub advice: Option<String>,
}

pub struct Assessment {
    pub judge: &'static Judge,
    /// None after a CE.
    pub verdicts: Vec<Verdict>,
    /// How many cases fail only by an empty last line.
    pub last_lines: usize,
    /// How many faults `--thorough` found, and which checks it could not make.
    pub faults: usize,
    pub gaps: Vec<String>,
    pub explanations: Vec<Explanation>,
}

impl Assessment {
    pub fn accepted(&self) -> usize {
        self.verdicts
            .iter()
            .filter(|&&verdict| verdict == Verdict::Accepted)
            .count()
    }
}

type Print<'a> = &'a mut dyn FnMut(&str) -> Result<()>;

impl Task<'_> {
    pub fn assess(&self, source: &Source, print: Print) -> Result<Assessment> {
        let Exam {
            set,
            terms,
            knowledge,
            ..
        } = self.exam;
        let mut attempts = choose::judge(source, terms, || set.cases())?;
        let mut notes = report::judges::notes(terms, source, &attempts);
        let followed = attempts.swap_remove(0);
        let mut result = Assessment {
            judge: followed.judge,
            verdicts: Vec::new(),
            last_lines: 0,
            faults: 0,
            gaps: Vec::new(),
            explanations: Vec::new(),
        };
        let solution = match followed
            .build
            .expect("the judge that is followed was tried")
        {
            Build::Ready(solution) => solution,
            Build::Refused(complaint) => {
                result.explanations =
                    habits::when_refused(source, terms, followed.judge, &complaint)?;
                print(
                    &(report::compile_error(
                        &terms.name,
                        followed.judge,
                        &result.explanations,
                        &complaint,
                    ) + &report::notes(notes)),
                )?;
                return Ok(result);
            }
        };

        let examiner = Examiner::new(&solution, *knowledge);
        let width = report::text::widest(set.names());
        let mut known = followed.outcomes.into_iter();
        let (mut runs, mut faults, mut stopped) = (Runs::default(), Vec::new(), 0);
        for (case, paths) in set.cases().zip(set.paths()) {
            if self.patience == Some(stopped) {
                let (left, s) = (
                    set.names().len() - result.verdicts.len(),
                    plural(set.names().len() - result.verdicts.len()),
                );
                notes.push(say!(
                    "stopped after {stopped} cases of TLE or OLE, with {left} case{s} not run; --all runs every one",
                    "已有 {stopped} 个测试点超时或输出太多，剩下的 {left} 个没有运行。加上 --all 可以全部运行。"
                ));
                break;
            }
            let case = case?;
            let outcome = known.next().map_or_else(|| solution.judge(&case), Ok)?;
            print(&report::case_line(&case.name, width, &outcome))?;
            result.verdicts.push(outcome.verdict);
            stopped += usize::from(outcome.was_stopped());
            result.last_lines += usize::from(outcome.only_last_line_differs);
            for fault in examiner.new_faults(self.checks, &case, &outcome, &mut faults)? {
                let fault = failure::explanations([&fault.explanation]);
                let input = escaped(&paths.input);
                print(&nested(&say!(
                    "{fault}input: {input}\n",
                    "{fault}输入：{input}\n"
                )))?;
            }
            if self.detail == Detail::Verdicts {
                continue;
            }
            let is_accepted = outcome.verdict == Verdict::Accepted;
            let blame = (!is_accepted)
                .then(|| examiner.blame_data(&case, &paths))
                .flatten();
            let run = JudgedCase {
                is_sound: blame.is_none(),
                case,
                origin: Origin::File(paths.input),
                outcome,
                fault: None,
            };
            if self.detail == Detail::InFull {
                print(&failure::show(&examiner, &run, Length::Full, nested))?;
            }
            print(&indented(blame.as_deref().map(escaped)))?;
            if is_accepted {
                runs.add_passed(run.case)
            } else {
                runs.add_failure(run)
            }
        }

        if self.detail != Detail::Verdicts {
            let waiting = (self.is_watched && !runs.failures().is_empty())
                .then(|| spinner(say!("looking for the cause", "正在查找错因")));
            let diagnosis = examiner.diagnose(&runs)?;
            let shown = if self.detail == Detail::Explained {
                examples(&examiner, &runs, &diagnosis)?
            } else {
                String::new()
            };
            drop(waiting);
            print(&(shown + &failure::explanations(&diagnosis.explanations)))?;
            notes.extend(
                failure::unsteady_note(diagnosis.repetition)
                    .into_iter()
                    .chain(source.budget.note()),
            );
            result.explanations = diagnosis.explanations;
        }
        result
            .explanations
            .extend(faults.iter().map(|fault| fault.explanation.clone()));
        (result.faults, result.gaps) = (faults.len(), examiner.gaps());
        notes.extend(
            terms
                .last_line_note
                .clone()
                .filter(|_| result.last_lines > 0),
        );
        notes.extend(itertools::chain!(
            self.exam.notes.clone(),
            set.notes(),
            examiner.gaps()
        ));
        notes.extend(self.advice.clone().filter(|_| runs.failures().is_empty()));
        print(&format!(
            "{}{}: {}\n",
            report::notes(notes),
            terms.name,
            report::tally(&result.verdicts)
        ))?;
        if result.faults > 0 {
            let (count, s) = (result.faults, plural(result.faults));
            print(&say!(
                "--thorough found {count} fault{s} that passed by luck\n",
                "--thorough 查出了 {count} 处侥幸通过的隐患\n"
            ))?;
        }
        Ok(result)
    }
}

/// A failure of each verdict, as small as it gets in the time. Where a mistake is named, it is one
/// that shows that mistake.
fn examples(examiner: &Examiner, runs: &Runs, diagnosis: &Diagnosis) -> Result<String> {
    let (smallest, mut text) = (runs.smallest_of_each_verdict(), String::new());
    for &failure in &smallest {
        let verdict = failure.outcome.verdict;
        let example = diagnosis
            .examples
            .iter()
            .find(|example| example.failure.outcome.verdict == verdict);
        let start = example.map_or(failure, |example| &example.failure);
        let shows = example.and_then(|example| example.shows.clone());
        let may_shrink = (example.is_none() || shows.is_some()) && !start.outcome.was_stopped();
        let mut shrinking = Shrinking::new(start.clone());
        if may_shrink && diagnosis.repetition != Repetition::SometimesPasses {
            shrinking.shrink(
                examiner,
                &Likeness::Verdict(shows),
                SHRINKING / smallest.len() as u32,
            )?;
        }
        let (shown, name) = (shrinking.smallest(), escaped(&start.case.name));
        text += &match (&start.origin, &shown.origin) {
            (Origin::Drawn, _) => say!(
                "the {verdict}, on an input made to show it:\n",
                "一组能看出这个问题的 {verdict} 数据：\n"
            ),
            (_, Origin::Shrunk) => say!(
                "the {verdict}, shrunk from case {name}:\n",
                "一组 {verdict} 的数据（由测试点 {name} 缩小而来）：\n"
            ),
            _ => say!(
                "the {verdict}, on case {name}:\n",
                "测试点 {name} 的结果是 {verdict}：\n"
            ),
        };
        text += &failure::show(examiner, shown, Length::Brief, nested);
    }
    Ok(text)
}
