//! The tests of the judge's commands. They share one binary, since linking each would be slow.

#[path = "../common/mod.rs"]
mod common;

mod advice;
mod cache;
mod causes;
mod checkers;
mod claims;
mod cleanup;
mod compilers;
#[cfg(target_os = "linux")]
mod confinement;
mod contest_file;
mod contests;
mod counted;
mod data;
mod diagnosis;
mod endless;
mod grade;
mod habits;
mod judges;
mod judging;
mod kinds;
mod languages;
#[cfg(target_os = "linux")]
mod links;
mod marking_again;
mod mends;
mod mistakes;
mod models;
mod pages;
mod patterns;
mod random_contests;
mod rules;
mod samples;
mod saving;
mod schools;
mod settings_follow;
mod stress;
mod thorough;
