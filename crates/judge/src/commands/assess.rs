//! Judges one solution on a set of cases and writes the report, for `judge` and `grade`.

use super::subject::Exam;
use crate::diagnosis::shrink::{Budget, FailingInput, Origin, Repetition, Shrinking};
use crate::diagnosis::{Check, Examiner, Explanation, Failures, habits};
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
use itertools::Itertools;
use std::time::{Duration, Instant};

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
        let (mut failures, mut faults) = (Failures::default(), Vec::new());
        for (case, paths) in set.cases().zip(set.paths()) {
            let case = case?;
            let outcome = known.next().map_or_else(|| solution.judge(&case), Ok)?;
            print(&report::case_line(&case.name, width, &outcome))?;
            result.verdicts.push(outcome.verdict);
            result.last_lines += usize::from(outcome.only_last_line_differs);
            for fault in examiner.new_faults(self.checks, &case, &outcome, &mut faults)? {
                let fault = failure::explanations([&fault.explanation]);
                let input = escaped(&paths.input);
                print(&nested(&say!(
                    "{fault}input: {input}\n",
                    "{fault}输入：{input}\n"
                )))?;
            }
            if self.detail == Detail::Verdicts
                || self.detail == Detail::Explained && outcome.verdict == Verdict::Accepted
            {
                continue;
            }
            let blame = examiner.blame_data(&case, &paths, &outcome);
            let run = FailingInput {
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
            failures.add(run);
        }

        if self.detail != Detail::Verdicts {
            let diagnosis = examiner.while_building(failures.all(), || {
                if self.detail == Detail::Explained {
                    notes.extend(show_smallest(&examiner, &failures, print)?);
                }
                examiner.diagnose(failures.all())
            })?;
            print(&failure::explanations(&diagnosis))?;
            result.explanations = diagnosis;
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
        notes.extend(self.advice.clone().filter(|_| failures.all().is_empty()));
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

/// Shows a failure of each verdict, as small as it gets in the time. Gives any note on them.
fn show_smallest(examiner: &Examiner, failures: &Failures, print: Print) -> Result<Vec<String>> {
    let (starts, mut notes) = (failures.one_of_each_verdict(), Vec::new());
    for start in &starts {
        let budget = Budget::Until(Instant::now() + SHRINKING / starts.len() as u32);
        let mut shrinking = Shrinking::new((*start).clone());
        if examiner.knowledge.is_some() && start.is_sound {
            shrinking.shrink(examiner, budget)?;
        }
        if shrinking.repetition != Repetition::Same {
            notes.push(failure::unsteady_note(&start.outcome));
        }
        let (smallest, name) = (shrinking.smallest(), escaped(&start.case.name));
        let verdict = start.outcome.verdict;
        print(&match smallest.origin {
            Origin::Shrunk => say!(
                "the {verdict}, shrunk from case {name}:\n",
                "一组 {verdict} 的数据（由测试点 {name} 缩小而来）：\n"
            ),
            _ => say!(
                "the {verdict}, on case {name}:\n",
                "测试点 {name} 的结果是 {verdict}：\n"
            ),
        })?;
        print(&failure::show(examiner, smallest, Length::Brief, nested))?;
    }
    Ok(notes.into_iter().unique().collect())
}
