//! What only this problem has. A copy of the crate for another problem leaves this folder out.

#[path = "../common/mod.rs"]
mod common;
mod input;
mod oracle;
mod plain;
