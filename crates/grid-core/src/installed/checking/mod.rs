//! The checking reader. Each module builds on those before it: error, decoder, cursor, fast path,
//! scanner, rows. The last two add a rule each for one kind of problem.

pub mod error;

mod decoder;

mod cursor;
mod fast_path;

pub mod scanner;

mod rows;

pub mod either_way;
pub mod surplus;
