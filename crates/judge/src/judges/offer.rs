//! The terms on which a judge takes a language.

use crate::languages::Language;

/// How one judge builds and runs one language.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer {
    pub language: Language,
    /// For the compiler. Each word is a flag of its own.
    pub flags: &'static str,
    /// The default, then the newer ones that a contestant may choose.
    pub standards: &'static [Standard],
    /// For the interpreter.
    pub run_flags: &'static str,
    /// How many times the problem's time limit it gets.
    pub time_factor: f64,
    /// The same for the memory.
    pub memory_factor: u64,
    /// Whether memory counts that is declared and never touched.
    pub counts_declared_memory: bool,
    /// Whether the real judge has dropped this language, which is accepted all the same.
    pub is_withdrawn: bool,
}

impl Offer {
    pub const fn new(language: Language, flags: &'static str) -> Self {
        Self {
            language,
            flags,
            standards: &[],
            run_flags: "",
            time_factor: 1.0,
            memory_factor: 1,
            counts_declared_memory: false,
            is_withdrawn: false,
        }
    }
}

/// A version of a language.
#[derive(Debug)]
pub(crate) struct Standard {
    pub name: &'static str,
    pub flag: &'static str,
}

impl Standard {
    pub const OLDEST_CPP: Self = Self::new("C++98", "-std=gnu++98");

    pub const fn new(name: &'static str, flag: &'static str) -> Self {
        Self { name, flag }
    }
}
