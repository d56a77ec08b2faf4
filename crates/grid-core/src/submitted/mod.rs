//! What a submission carries. The bundler puts `textbook` before the program, and `input` after.

pub mod input;
pub mod textbook;
