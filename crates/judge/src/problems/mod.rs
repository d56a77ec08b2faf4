//! What differs between the problems, one module each.

mod format;
mod minefield;
mod noip_mine;
mod pta_mine;
mod xmu_gomoku;

use crate::board::Board;
use crate::compare::Comparison;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use proptest::strategy::BoxedStrategy;
use std::time::Duration;

pub use format::{Fault, Format};
pub use noip_mine::NOIP_MINE;
pub use pta_mine::PTA_MINE;
pub use xmu_gomoku::XMU_GOMOKU;

/// Every problem.
pub static PROBLEMS: &[&Problem] = &[&NOIP_MINE, &PTA_MINE, &XMU_GOMOKU];

pub(crate) const MIB: u64 = 1 << 20;

/// A problem, its real judge, its generator and its oracle.
pub struct Problem {
    /// The name of its crate and of its folder of cases.
    pub name: &'static str,
    /// What the real judge passes to rustc.
    pub rustc_flags: &'static [&'static str],
    /// How the real judge compares.
    pub comparison: Comparison,
    /// CPU time for a case.
    pub time_limit: Duration,
    /// Resident bytes.
    pub memory_limit: u64,
    /// Bytes of source, where the judge has a limit.
    pub source_limit: Option<usize>,
    /// The input and output files that a solution may use in place of the streams.
    pub files: Option<(&'static str, &'static str)>,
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
}

impl Problem {
    /// The boards in an input, or else what the statement does not allow in it.
    pub fn parse(&self, input: &str) -> Result<Vec<Board>, Vec<Fault>> {
        self.format.parse(input, self.has_move)
    }
}

/// The problem of this name.
pub fn named(name: &str) -> Option<&'static Problem> {
    PROBLEMS
        .iter()
        .copied()
        .find(|problem| problem.name == name)
}

/// Reads a problem's name from the command line.
pub fn parser() -> impl TypedValueParser<Value = &'static Problem> {
    let names = PossibleValuesParser::new(PROBLEMS.iter().map(|problem| problem.name));
    names.try_map(|name| named(&name).ok_or("unknown program"))
}
