//! The tests of the judge that CI runs under Wine too.

#[path = "../common/mod.rs"]
mod common;

mod alone;
mod any_problem;
mod chinese;
mod classes;
mod confinement;
mod doubts;
mod layouts;
mod modules;
mod packages;
mod selection;
mod survey;
mod systems;
mod testdata;
