//! Puts a solution before each judge of a problem, to find the one that it was written for.

use super::build::{Build, Refusal};
use super::channels::{Channel, Channels};
use super::launch::{RunMode, Stdin};
use super::outcome::Outcome;
use super::solution::Solution;
use super::source::Source;
use crate::base::parallel::side_by_side;
use crate::data::Case;
use crate::judges::Judge;
use crate::judges::verdict::Verdict;
use crate::problem::Problem;
use anyhow::Result;
use std::cmp::Reverse;

/// How a solution fared with one judge.
pub struct Attempt<'a> {
    pub judge: &'static Judge,
    /// `None` where a solution that leaves this judge's files alone was not even built.
    pub build: Option<Build<Solution<'a>>>,
    /// The outcomes up to the first failure. A judge that stands alone has run nothing yet.
    pub outcomes: Vec<Outcome>,
    /// What the solution does there, if that was looked at.
    pub channels: Option<Channels>,
}

/// How well a judge suits a solution. The greater is the better, and the earlier field decides.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// In a row.
    accepted: usize,
    is_its_way: bool,
    /// Where the problem's judges are only the usual two, a source that opens its input is for the contest.
    is_meant: bool,
    likeness: Option<usize>,
    was_run: bool,
}

impl<'a> Attempt<'a> {
    fn new(judge: &'static Judge, build: Option<Build<Solution<'a>>>) -> Self {
        Self {
            judge,
            build,
            outcomes: Vec::new(),
            channels: None,
        }
    }

    /// What it was seen to do. There is nothing where it did not compile, or did not end.
    fn seen(&self) -> Option<&Channels> {
        let channels = self.channels.as_ref();
        channels.filter(|seen| seen.reads != Channel::Unknown)
    }

    /// Where nothing was seen, it would presumably do as it does `elsewhere`.
    fn fit(&self, source: &Source, problem: &Problem, elsewhere: Option<&Channels>) -> Fit {
        let seen = self.seen().or(elsewhere);
        let wanted = Channels::wanted(problem, self.judge);
        let is_contest = problem.stand_in.is_some() && self.judge.uses_files();
        let is_accepted = |outcome: &&Outcome| outcome.verdict == Verdict::Accepted;
        Fit {
            accepted: self.outcomes.iter().filter(is_accepted).count(),
            is_its_way: seen == Some(&wanted),
            is_meant: is_contest && Channels::names_input(source, problem),
            likeness: seen.map(|seen| seen.likeness(&wanted)),
            was_run: self.channels.is_some(),
        }
    }

    pub fn has_passed(&self) -> bool {
        self.build.is_some() && self.failure().is_none()
    }

    pub fn solution(&self) -> Option<&Solution<'_>> {
        match &self.build {
            Some(Build::Ready(solution)) => Some(solution),
            _ => None,
        }
    }

    /// The verdict that ended the attempt.
    pub fn failure(&self) -> Option<Verdict> {
        match (&self.build, self.outcomes.last()) {
            (Some(Build::Refused(_)), _) => Some(Verdict::CompileError),
            (_, Some(last)) if last.verdict != Verdict::Accepted => Some(last.verdict),
            _ => None,
        }
    }

    /// Whether a judge that uses files could be nearer to it. One run with every way open shows that.
    fn may_write_output_file(&self, mut cases: impl Iterator<Item = Result<Case>>) -> Result<bool> {
        let (Some(solution), Some(case)) = (self.solution(), cases.next()) else {
            return Ok(false);
        };
        let was_cut_off = |last: &Outcome| last.was_stopped() && last.read_stdin;
        if self.outcomes.last().is_some_and(was_cut_off) && !solution.source.text.contains(".out") {
            return Ok(false);
        }
        let mode = RunMode::open(Stdin::File, true);
        let reads_file = matches!(self.seen().map(|seen| &seen.reads), Some(Channel::File(_)));
        Ok(reads_file || solution.run(&case?, mode)?.output_file.is_some())
    }

    fn run(&mut self, cases: impl Iterator<Item = Result<Case>>) -> Result<()> {
        let Some(Build::Ready(solution)) = &self.build else {
            return Ok(());
        };
        self.channels = Some(Channels::wanted(solution.problem, self.judge));
        for case in cases {
            let case = case?;
            // Memory follows one case, so only the last outcome keeps its texts.
            if let Some(earlier) = self.outcomes.last_mut() {
                earlier.output = Vec::new();
                earlier.stderr = Vec::new();
            }
            let outcome = solution.judge(&case)?;
            let has_failed = outcome.verdict != Verdict::Accepted;
            if has_failed && self.outcomes.is_empty() {
                self.channels = Some(Channels::observe(solution, &case, &outcome)?);
            }
            self.outcomes.push(outcome);
            if has_failed {
                break;
            }
        }
        Ok(())
    }
}

/// An attempt for each judge, with the one to follow first: the one that accepts the most cases in a
/// row, or else the one whose way of input and output the solution comes nearest to.
pub fn judge<'a, Cases: Iterator<Item = Result<Case>>>(
    source: &'a Source,
    problem: &'a Problem,
    cases: impl Fn() -> Cases,
) -> Result<Vec<Attempt<'a>>> {
    let judges = &problem.judges_for(source.language());
    // Only then is it likely to suit another judge, so only then are those compiled for at once.
    let signs = ["ONLINE_JUDGE", ".out\"", ".out'"];
    let is_likely = signs.iter().any(|sign| source.text.contains(sign));
    let (first, others) = judges.split_at(if is_likely { judges.len() } else { 1 });
    let mut attempts = build_side_by_side(source, first, problem)?;
    if judges.len() == 1 {
        return Ok(attempts);
    }
    for attempt in &mut attempts {
        attempt.run(cases())?;
    }
    let others_want_files = others.iter().all(|judge| judge.uses_files());
    if others_want_files && !is_likely && !attempts[0].may_write_output_file(cases())? {
        for &judge in others {
            let lacking = source
                .language()
                .filter(|&language| judge.offer(language).is_none());
            let refusal = lacking.map(|language| Build::Refused(Refusal::Language(language)));
            let mut unbuilt = Attempt::new(judge, refusal);
            unbuilt.channels = attempts[0].channels.clone();
            attempts.push(unbuilt);
        }
        return Ok(attempts);
    }
    for mut attempt in build_side_by_side(source, others, problem)? {
        attempt.run(cases())?;
        attempts.push(attempt);
    }
    let elsewhere = attempts.iter().find_map(Attempt::seen).cloned();
    attempts.sort_by_key(|attempt| Reverse(attempt.fit(source, problem, elsewhere.as_ref())));
    Ok(attempts)
}

fn build_side_by_side<'a>(
    source: &'a Source,
    judges: &[&'static Judge],
    problem: &'a Problem,
) -> Result<Vec<Attempt<'a>>> {
    side_by_side(judges, |&judge| {
        Solution::build(source, judge, problem).map(|build| Attempt::new(judge, Some(build)))
    })
}
