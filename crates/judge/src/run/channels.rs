//! Where a solution takes its input from, and where it puts its answer, as runs of it show.

use super::launch::{Run, RunMode, Stdin};
use super::outcome::Outcome;
use super::solution::Solution;
use super::source::Source;
use crate::data::Case;
use crate::habits::opens::{self, Use};
use crate::judges::Judge;
use crate::judges::verdict::Verdict;
use crate::problem::Problem;
use anyhow::Result;

#[derive(Clone, PartialEq)]
pub enum Channel {
    /// Standard input or output.
    Stream,
    File(String),
    Unused,
    /// It could not be seen: the solution does not end, or does something else in each run.
    Unknown,
}

#[derive(Clone, PartialEq)]
pub struct Channels {
    pub reads: Channel,
    pub writes: Channel,
}

impl Channels {
    pub const STREAMS: Self = Self {
        reads: Channel::Stream,
        writes: Channel::Stream,
    };

    /// The only ones that work for this problem on this judge.
    pub fn wanted(problem: &Problem, judge: &Judge) -> Self {
        match problem.files_on(judge) {
            Some((input, output)) => Self {
                reads: Channel::File(input.to_owned()),
                writes: Channel::File(output.to_owned()),
            },
            None => Self::STREAMS,
        }
    }

    /// Offers the input of a case with this outcome in one place and another.
    pub fn observe(solution: &Solution, case: &Case, outcome: &Outcome) -> Result<Self> {
        let has_files = solution.files().is_some();
        if !has_files && outcome.read_stdin && !outcome.output.is_empty() {
            return Ok(Self::STREAMS);
        }
        // Further runs would be slow, and stopped at some other point each time.
        if outcome.was_stopped() {
            let reads = outcome.read_stdin.then_some(Channel::Stream);
            return Ok(Self {
                reads: reads.unwrap_or(Channel::Unknown),
                writes: Channel::Unknown,
            });
        }
        let run = |stdin: Stdin, has_file: bool| solution.run(case, RunMode::open(stdin, has_file));
        let files = solution.problem.files();
        let usual = run(Stdin::Pipe, has_files)?;
        let mut with_file = None;
        // A difference between two runs shows something only if the same run gives the same.
        let if_steady = |channel: Channel| -> Result<Channel> {
            let is_steady = !differ(&usual, &run(Stdin::Pipe, has_files)?);
            Ok(if is_steady { channel } else { Channel::Unknown })
        };
        let reads = if usual.ending.read_stdin && !has_files {
            Channel::Stream
        } else if let Some((input, _)) = files
            && let other = run(Stdin::Pipe, !has_files)?
            && differ(&usual, &other)
        {
            with_file = Some(other).filter(|_| !has_files);
            if_steady(Channel::File(input.to_owned()))?
        } else if usual.ending.read_stdin {
            Channel::Stream
        } else if usual.ending.status().is_some()
            && differ(
                &run(Stdin::File, has_files)?,
                &run(Stdin::Empty, has_files)?,
            )
        {
            // A file that is mapped into memory shows only by what comes of it.
            if_steady(Channel::Stream)?
        } else if case.input.trim_ascii().is_empty()
            || has_files && Self::names_input(solution.source, solution.problem)
        {
            // There was nothing to read, or what it read made no difference on this case.
            Channel::Unknown
        } else {
            Channel::Unused
        };
        let fed = with_file.unwrap_or(usual);
        let has_printed = !fed.ending.stdout.is_empty();
        let writes = match (files, &fed.output_file, fed.other_files.first()) {
            (Some((_, output)), Some(text), _) if !text.is_empty() || !has_printed => {
                Channel::File(output.to_owned())
            }
            _ if has_printed => Channel::Stream,
            (_, _, Some(other)) => Channel::File(other.clone()),
            _ => Channel::Unused,
        };
        Ok(Self { reads, writes })
    }

    /// Whether code that runs has the name of the problem's input.
    pub fn names_input(source: &Source, problem: &Problem) -> bool {
        let opens =
            |(input, _)| opens::use_of(input, &source.text, source.language()) == Use::Opens;
        problem.files().is_some_and(opens)
    }

    pub fn has_no_file(&self) -> bool {
        !matches!(self.reads, Channel::File(_)) && !matches!(self.writes, Channel::File(_))
    }

    /// How far they agree. The input counts for more, since without it nothing else works.
    pub fn likeness(&self, other: &Self) -> usize {
        2 * usize::from(self.reads == other.reads) + usize::from(self.writes == other.writes)
    }

    /// Whether it was seen to do something that `wanted` rules out.
    pub fn conflicts_with(&self, wanted: &Self) -> bool {
        let conflicts = |seen: &Channel, wanted: &Channel| {
            seen != wanted && matches!(seen, Channel::Stream | Channel::File(_))
        };
        conflicts(&self.reads, &wanted.reads) || conflicts(&self.writes, &wanted.writes)
    }
}

/// A run that fills its memory may crash by itself, or be stopped a moment before.
fn is_race_for_memory(one: &Run, other: &Run) -> bool {
    match (&one.abnormal_end, &other.abnormal_end) {
        (Some((first, _)), Some((second, _))) => {
            [first, second].contains(&&Verdict::MemoryLimitExceeded)
        }
        _ => false,
    }
}

/// The numbers in a message are left out, since some name a process or an address.
fn differ(one: &Run, other: &Run) -> bool {
    if is_race_for_memory(one, other) {
        return false;
    }
    let first = &one.ending;
    let second = &other.ending;
    let is_word = |byte: &&u8| !byte.is_ascii_hexdigit();
    let [message, other_message] =
        [first, second].map(|ending| ending.stderr.iter().filter(is_word));
    (first.status(), first.read_stdin) != (second.status(), second.read_stdin)
        || (&first.stdout, &one.output_file) != (&second.stdout, &other.output_file)
        || message.ne(other_message)
}

#[cfg(test)]
mod tests {
    use super::{Run, Verdict, differ};
    use crate::run::reason::Reason;

    #[test]
    fn how_a_run_that_fills_its_memory_ends_is_no_difference() {
        let run = |abnormal_end, printed: &str| {
            let mut run = Run {
                abnormal_end,
                ..Run::default()
            };
            run.ending.stdout = printed.into();
            run
        };
        let stopped = run(Some((Verdict::MemoryLimitExceeded, Reason::Memory(1))), "");
        assert!(!differ(
            &stopped,
            &run(Some((Verdict::RuntimeError, Reason::Exit(1))), "1")
        ));
        assert!(differ(&stopped, &run(None, "1")));
    }
}
