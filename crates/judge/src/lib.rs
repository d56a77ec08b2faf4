//! The local judge, and the oracles that the programs' tests use.
//!
//! This crate never links `grid-core`, so an oracle cannot share a bug with it. Each group of
//! modules builds only on those before it, and none before `grids` knows what a board is.

#[macro_use]
mod words;

pub mod checkout;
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

pub mod packages;

mod run;

mod checkers;

mod class;

mod diagnosis;

mod marking;

mod report;

pub mod grids;

mod setup;

pub mod commands;
