//! Everything behind `scripts/`, and the oracles and checks that the programs' tests share.
//!
//! This crate never links `grid-core`, so an oracle cannot share a bug with it. Each group of
//! modules builds only on those before it.

#[macro_use]
mod words;

pub mod board;
mod checkout;
mod interrupt;
mod parallel;
mod text;
mod units;
mod verdict;

mod files;
mod languages;

pub mod judges;

mod probes;
pub mod problems;

pub mod bundle;
pub mod data;
pub mod generate;
mod habits;

mod class;
mod run;

mod diagnosis;

mod report;

pub mod commands;
#[cfg(feature = "testing")]
pub mod testing;

pub use checkout::{plain_c_source, workspace};
pub use data as cases;
pub use run::rustc;
