//! What all the rest is built on: messages, text, files and threads. Nothing here knows of judging.

#[macro_use]
pub(crate) mod words;

#[macro_use]
pub(crate) mod bilingual;
pub mod checkout;
pub(crate) mod files;
pub(crate) mod fingerprint;
pub(crate) mod held;
pub(crate) mod interrupt;
pub(crate) mod parallel;
pub(crate) mod text;
pub(crate) mod units;
