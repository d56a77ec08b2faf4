//! The checking reader. Each module builds on those before it: error, decoder, cursor, scanner,
//! fast path, rows. The last two add a rule each for one kind of problem.

pub mod error;

mod decoder;

mod cursor;

pub mod scanner;

mod fast_path;
mod rows;

pub mod either_way;
pub mod surplus;
