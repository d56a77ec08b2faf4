//! Builds a solution and runs it, as a judge would. Nothing here prints.

pub mod build;
pub mod habit;
pub mod interrupt;
pub mod panel;
mod pragma;
pub mod solution;
pub mod source;
pub mod supervisor;
pub mod system;
mod toolchain;

pub use toolchain::rustc;
