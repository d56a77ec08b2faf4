//! What differs between the problems, one module each.

mod format;
mod minefield;
mod names;
mod noip_mine;
mod pta_mine;
mod xmu_gomoku;

use crate::base::text;
use crate::base::words::Phrase;
use crate::data::Case;
use crate::grids::board::Board;
use crate::grids::probes::Probes;
use crate::judges::Judge;
use crate::problem::Problem;
use crate::problem::checking::Method;
use proptest::strategy::BoxedStrategy;
use std::time::Duration;

pub(crate) use format::{FILE_END, LINE_END, trimmed_lines};
pub use format::{Format, FormatError};
pub(crate) use names::called;
pub use noip_mine::NOIP_MINE;
pub use pta_mine::PTA_MINE;
pub use xmu_gomoku::XMU_GOMOKU;

/// Every problem.
pub static PROBLEMS: &[&GridProblem] = &[&NOIP_MINE, &PTA_MINE, &XMU_GOMOKU];

/// A problem, its judges, its generator and its oracle.
pub struct GridProblem {
    /// The name of its crate and of its folder of cases.
    pub name: &'static str,
    /// The judges that host it. Of two that suit a solution equally, the earlier is followed.
    pub judges: &'static [&'static Judge],
    /// CPU time for a case.
    pub time_limit: Duration,
    /// Resident bytes.
    pub memory_limit: u64,
    /// The input and output files on a judge that uses files.
    pub files: Option<(&'static str, &'static str)>,
    /// The other tasks of its contest, which lie beside it in a contestant's folder.
    pub other_tasks: &'static [&'static str],
    /// What a legal input looks like.
    pub format: Format,
    /// Whether a move follows each board.
    pub has_move: bool,
    /// Legal inputs, aimed at the hard cases.
    pub strategy: fn() -> BoxedStrategy<Vec<Board>>,
    /// Writes an input as the statement does.
    pub input: fn(&[Board]) -> String,
    /// The right output, by the most obvious method.
    pub oracle: fn(&[Board]) -> String,
    /// What in the input a line and a column of the output stand for, both from 1.
    pub surroundings: fn(&[Board], usize, usize) -> Vec<String>,
    /// What to tell someone who prints an empty last line, if the real judge may accept one.
    pub(crate) empty_last_line: Option<Phrase>,
    /// The experiments that find a wrong solution's patterns, if there are any.
    pub(crate) probes: Option<Probes>,
}

impl GridProblem {
    /// The boards in an input, or else what the statement does not allow in it.
    pub fn parse(&self, input: &str) -> Result<Vec<Board>, Vec<FormatError>> {
        self.format.parse(input, self.has_move)
    }

    /// The boards in a case's input.
    pub(crate) fn boards(&self, case: &Case) -> Result<Vec<Board>, Vec<FormatError>> {
        self.parse(&text::decode(&case.input))
    }

    /// The oracle's answer to an input, or else its first fault.
    pub(crate) fn answer(&self, input: &[u8]) -> Result<Vec<u8>, String> {
        let boards = self.parse(&text::decode(input));
        Ok((self.oracle)(&boards.map_err(|faults| faults[0].to_string())?).into())
    }

    /// The input that has these boards, with the oracle's answer.
    pub(crate) fn case(&self, boards: &[Board]) -> Case {
        Case {
            name: String::new(),
            input: (self.input)(boards).into(),
            answer: (self.oracle)(boards).into(),
        }
    }

    /// All but its cases.
    pub(crate) fn outline(&self) -> Problem {
        let mut problem = Problem::new(self.name, self.judges);
        problem.files = self
            .files
            .map(|(input, output)| (input.into(), output.into()));
        (problem.limits.time, problem.limits.memory) = (self.time_limit, self.memory_limit);
        problem.description.is_ours = true;
        if let Some(note) = self.empty_last_line {
            problem.checking.method = Method::AsTheJudgeWithNearMiss(note);
        }
        problem
    }
}

/// The problem of this name.
pub fn named(name: &str) -> Option<&'static GridProblem> {
    PROBLEMS
        .iter()
        .copied()
        .find(|problem| problem.name == name)
}
