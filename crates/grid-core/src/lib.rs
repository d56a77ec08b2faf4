//! What the grid programs share. Bytes flow one way: source, scanner, grid, answer, sink.
//!
//! A submission carries these modules as text, and only those that it names. So they use only
//! `std` and ASCII, call each other `super::name`, and compile on rustc 1.41 in every edition.

pub mod contest;
mod decoder;
pub mod either_way;
mod fast_path;
pub mod grid;
pub mod hints;
pub mod program;
pub mod rays;
pub mod scanner;
