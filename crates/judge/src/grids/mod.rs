//! All that knows what a board is: our problems, with their generators, oracles and probes.

pub mod board;
pub(crate) mod probes;
pub mod problems;

pub(crate) mod check;
mod cuts;
pub mod generate;
pub(crate) mod pack;
mod probing;

mod knowledge;
