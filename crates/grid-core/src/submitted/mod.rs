//! What a submission carries. The bundler puts `textbook` before the program, and `reader` after.

pub mod reader;
pub mod textbook;
