//! Where a solution takes its input from, and where it puts its answer.

use super::solution::{Setting, Solution};
use crate::data::Case;
use crate::judges::Judge;
use crate::problems::Problem;
use anyhow::Result;

#[derive(Clone, PartialEq)]
pub enum Channel {
    /// Standard input or output.
    Stream,
    File(String),
    /// Nothing was seen.
    Unused,
}

#[derive(Clone, PartialEq)]
pub struct Habit {
    pub reads: Channel,
    pub writes: Channel,
}

impl Habit {
    /// The only habit that works for this problem on this judge.
    pub fn wanted(problem: &Problem, judge: &Judge) -> Self {
        match problem.files_on(judge) {
            Some((input, output)) => Self {
                reads: Channel::File(input.to_owned()),
                writes: Channel::File(output.to_owned()),
            },
            None => Self {
                reads: Channel::Stream,
                writes: Channel::Stream,
            },
        }
    }

    /// Watches one run in which either way is open.
    pub fn observe(solution: &Solution, case: &Case) -> Result<Self> {
        let run = solution.run(case, Setting::Permissive)?;
        let files = solution.terms.problem.files;
        let reads = match files {
            _ if run.ending.read_stdin => Channel::Stream,
            Some((input, _)) if solution.source.mentions(input) => Channel::File(input.to_owned()),
            _ => Channel::Unused,
        };
        let has_printed = !run.ending.stdout.is_empty();
        let writes = match (files, &run.output_file, run.other_files.first()) {
            (Some((_, output)), Some(text), _) if !text.is_empty() || !has_printed => {
                Channel::File(output.to_owned())
            }
            _ if has_printed => Channel::Stream,
            (_, _, Some(other)) => Channel::File(other.clone()),
            _ => Channel::Unused,
        };
        Ok(Self { reads, writes })
    }

    /// In how many of the two things they agree.
    pub fn likeness(&self, other: &Self) -> usize {
        usize::from(self.reads == other.reads) + usize::from(self.writes == other.writes)
    }

    /// Whether it was seen to do something that `wanted` rules out.
    pub fn conflicts_with(&self, wanted: &Self) -> bool {
        let conflicts =
            |seen: &Channel, wanted: &Channel| seen != wanted && *seen != Channel::Unused;
        conflicts(&self.reads, &wanted.reads) || conflicts(&self.writes, &wanted.writes)
    }
}
