//! Compares an output with the answer, as the real judges do.

use crate::difference;
use crate::verdict::Verdict;
use itertools::Itertools;

/// How a judge compares.
#[derive(Clone, Copy)]
pub enum Comparison {
    /// PTA: bytes, less one final newline. A difference in whitespace alone is PE.
    Strict,
    /// The others: whitespace at the ends of lines and of the file is ignored.
    Lenient,
}

impl Comparison {
    /// The verdict, and the first difference if there is one.
    pub(crate) fn check(self, expected: &[u8], actual: &[u8]) -> (Verdict, String) {
        let lines = self.lines(expected).zip_longest(self.lines(actual));
        let mut pairs = lines.map(|pair| pair.left_and_right()).enumerate();
        let Some((index, (expected_line, actual_line))) = pairs.find(|(_, (a, b))| a != b) else {
            return (Verdict::Accepted, String::new());
        };
        let verdict = match self {
            Self::Strict if visible(expected).eq(visible(actual)) => Verdict::PresentationError,
            _ => Verdict::WrongAnswer,
        };
        (
            verdict,
            difference::show(index + 1, expected_line, actual_line),
        )
    }

    fn lines(self, text: &[u8]) -> impl Iterator<Item = &[u8]> {
        let text = match self {
            Self::Strict => text.strip_suffix(b"\n").unwrap_or(text),
            Self::Lenient => text.trim_ascii_end(),
        };
        let lines = text
            .split(|&byte| byte == b'\n')
            .filter(|_| !text.is_empty());
        lines.map(move |line| match self {
            Self::Strict => line,
            Self::Lenient => line.trim_ascii_end(),
        })
    }
}

fn visible(text: &[u8]) -> impl Iterator<Item = &u8> {
    text.iter().filter(|byte| !byte.is_ascii_whitespace())
}
