//! Everything behind `scripts/`, and the oracles and checks that the programs' tests share.
//!
//! This crate never links `grid-core`, so an oracle cannot share a bug with it. Each group of
//! modules builds only on those before it, and none before `grids` knows what a board is.

#[macro_use]
mod words;

mod checkout;
mod held;
mod interrupt;
mod limits;
mod parallel;
mod text;
mod units;
mod verdict;

mod files;
mod fingerprint;
mod languages;
mod mistake;
mod names;

pub mod judges;

pub mod data;
mod habits;
mod problem;

mod packages;

mod run;

mod checkers;

mod class;

mod diagnosis;

mod marking;

mod report;

mod grids;

pub mod bundle;

pub mod commands;
#[cfg(feature = "testing")]
pub mod testing;

// Only for the callers of earlier releases, and for problem modules that were copied from one.
pub use checkout::{plain_c_source, workspace};
/// Test data.
pub mod cases {
    pub use crate::data::{Case, testdata};
    pub use crate::packages::load;
}
#[allow(unused_imports)]
use grids::probes;
pub use grids::{board, generate, problems};
pub use run::compilers::rustc;
