//! What only crates copied from an earlier release use. Nothing is marked deprecated, since that
//! would give them new warnings.

pub mod hints;
pub mod plain;
pub mod rays;
pub mod reader;
