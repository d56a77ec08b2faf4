//! Puts a solution before each judge of a problem, to find the one that it was written for.

use super::build::Build;
use super::habit::Habit;
use super::solution::{Outcome, Solution, Terms};
use super::source::Source;
use crate::data::Case;
use crate::judges::Judge;
use crate::verdict::Verdict;
use anyhow::Result;
use std::cmp::Reverse;
use std::thread;

/// How a solution fared with one judge.
pub struct Hearing<'a> {
    pub judge: &'static Judge,
    pub build: Build<Solution<'a>>,
    /// The outcomes up to the first failure. A judge that stands alone has run nothing yet.
    pub outcomes: Vec<Outcome>,
    /// What the solution does there, if that was looked at.
    pub habit: Option<Habit>,
}

impl Hearing<'_> {
    /// The verdict that ended the hearing.
    pub fn failure(&self) -> Option<Verdict> {
        match (&self.build, self.outcomes.last()) {
            (Build::Refused(_), _) => Some(Verdict::CompileError),
            (_, Some(last)) if last.verdict != Verdict::Accepted => Some(last.verdict),
            _ => None,
        }
    }

    fn run(&mut self, cases: impl Iterator<Item = Result<Case>>) -> Result<()> {
        let Build::Ready(solution) = &self.build else {
            return Ok(());
        };
        self.habit = Some(Habit::wanted(solution.terms.problem, self.judge));
        for case in cases {
            let case = case?;
            // Memory follows one case, so only the last outcome keeps its texts.
            if let Some(earlier) = self.outcomes.last_mut() {
                (earlier.output, earlier.stderr) = Default::default();
            }
            let outcome = solution.judge(&case)?;
            let has_failed = outcome.verdict != Verdict::Accepted;
            self.outcomes.push(outcome);
            if has_failed {
                if self.outcomes.len() == 1 {
                    self.habit = Some(Habit::observe(solution, &case)?);
                }
                break;
            }
        }
        Ok(())
    }
}

/// A hearing for each judge, with the one to follow first: the one that accepts the most cases in a
/// row, or else the one whose way of input and output the solution comes nearest to.
pub fn hear<'a, Cases: Iterator<Item = Result<Case>>>(
    source: &'a Source,
    judges: &[&'static Judge],
    terms: Terms,
    cases: impl Fn() -> Cases,
) -> Result<Vec<Hearing<'a>>> {
    let mut hearings = build_side_by_side(source, judges, terms)?;
    if hearings.len() == 1 {
        return Ok(hearings);
    }
    for hearing in &mut hearings {
        hearing.run(cases())?;
    }
    // Where it did not compile, it would presumably do as it does elsewhere.
    let elsewhere = hearings.iter().find_map(|hearing| hearing.habit.clone());
    hearings.sort_by_key(|hearing| {
        let accepted = hearing
            .outcomes
            .iter()
            .filter(|outcome| outcome.verdict == Verdict::Accepted);
        let wanted = Habit::wanted(terms.problem, hearing.judge);
        let habit = hearing.habit.as_ref().or(elsewhere.as_ref());
        let likeness = habit.map(|habit| habit.likeness(&wanted));
        Reverse((accepted.count(), likeness, hearing.habit.is_some()))
    });
    Ok(hearings)
}

fn build_side_by_side<'a>(
    source: &'a Source,
    judges: &[&'static Judge],
    terms: Terms,
) -> Result<Vec<Hearing<'a>>> {
    let hearing = |judge: &'static Judge| {
        let build = Solution::build(source, judge, terms)?;
        Ok(Hearing {
            judge,
            build,
            outcomes: Vec::new(),
            habit: None,
        })
    };
    thread::scope(|scope| {
        let builders: Vec<_> = judges
            .iter()
            .map(|&judge| scope.spawn(move || hearing(judge)))
            .collect();
        builders
            .into_iter()
            .map(|builder| builder.join().expect("building does not panic"))
            .collect()
    })
}
