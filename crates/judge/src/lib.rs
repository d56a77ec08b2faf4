//! The local judge, and the oracles that the programs' tests use.
//!
//! This crate never links `grid-core`, so an oracle cannot share a bug with it.
//! `scripts/docs/maintaining.md` has the modules' jobs, and the order in which they may import each other.

#![forbid(unsafe_code)]

#[macro_use]
pub mod base;

mod class;
pub mod commands;
pub mod data;
mod diagnosis;
pub mod grids;
mod habits;
pub mod judges;
mod languages;
mod marking;
mod output;
pub mod packages;
mod plan;
mod problem;
mod report;
mod run;
mod supply;

pub use diagnosis::Certainty;
pub use languages::mistake::Mistake;
