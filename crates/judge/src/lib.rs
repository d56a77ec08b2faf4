//! The local judge, and the oracles that the programs' tests use.
//!
//! This crate never links `grid-core`, so an oracle cannot share a bug with it. Each
//! module builds only on those before it, and none before `grids` knows what a board is.

#![forbid(unsafe_code)]

#[macro_use]
pub mod base;

mod languages;

pub mod judges;

pub mod data;

mod problem;

mod habits;

pub mod packages;

mod run;

mod class;

mod diagnosis;

mod marking;

mod report;

pub mod grids;

mod plan;

mod supply;

mod output;

pub mod commands;
