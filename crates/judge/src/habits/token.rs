//! One piece of a source.

use std::ops::Range;

pub struct Token<'a> {
    /// A word, one other character, a literal with its quotes, or a header with its angle brackets.
    pub text: &'a str,
    pub range: Range<usize>,
    pub line: usize,
    /// Whether the preprocessor may leave it out: under an `#if`, or in a macro that is not used.
    pub is_conditional: bool,
    /// Whether it is compiled and never run: in a function that is not called, or under `if (0)`.
    pub is_idle: bool,
}

impl Token<'_> {
    /// Whether it stands in code that may be taken to run.
    pub fn is_live(&self) -> bool {
        !self.is_conditional && !self.is_idle
    }

    /// The text within its quotes, if it is a literal.
    pub fn literal(&self) -> Option<&str> {
        let within = |quote: char| self.text.strip_prefix(quote)?.strip_suffix(quote);
        within('"').or(within('\''))
    }
}
