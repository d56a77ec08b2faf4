//! What only the installed programs use.

pub mod checking;
pub mod contest;
pub mod fast_count;
pub mod grid;
pub mod program;
