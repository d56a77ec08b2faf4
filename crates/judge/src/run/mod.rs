//! Builds a solution and runs it, as a judge would. Nothing here prints.

pub mod budget;
pub mod build;
pub mod channels;
pub mod checker;
pub mod choose;
mod compiler_run;
pub mod compilers;
pub mod confine;
pub mod declared;
mod environment;
pub mod flags;
mod installed;
mod job;
pub mod launch;
pub mod outcome;
mod pragma;
pub mod precompiled;
mod program;
pub mod reason;
pub mod scratch;
pub mod solution;
pub mod source;
pub mod system;
pub mod tool;
mod toolchain;
