//! Compares an output with the answer word by word, as the standard checkers do.

use super::compare::{Difference, SPACE};
use crate::judges::verdict::Verdict;

#[derive(Clone, Copy, Debug)]
pub struct Words {
    pub spacing: Spacing,
    /// What parts two words.
    pub blanks: &'static [u8],
    pub ignores_case: bool,
    /// With one, two words that are real numbers are compared as such.
    pub tolerance: Option<Tolerance>,
}

/// How far the whitespace between the words must agree.
#[derive(Clone, Copy, Debug)]
pub enum Spacing {
    Free,
    /// Each word is on the answer's line.
    SameLines,
    /// So too, and a line starts with a blank only if the answer's does, as under `diff -b`.
    SameIndents,
    Exact,
}

/// A number is right if it is within either.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

#[derive(Clone, Copy)]
struct Word<'a> {
    /// The whitespace before it.
    gap: &'a [u8],
    /// Empty at the end of the text.
    text: &'a [u8],
    /// Both from 1.
    line: usize,
    number: usize,
}

/// The words of a text. The last is the empty word at its end.
struct WordStream<'a> {
    /// `None` after that.
    rest: Option<&'a [u8]>,
    blanks: &'a [u8],
    line: usize,
    number: usize,
}

impl<'a> WordStream<'a> {
    fn new(text: &'a [u8], blanks: &'a [u8]) -> Self {
        Self {
            rest: Some(text),
            blanks,
            line: 1,
            number: 0,
        }
    }
}

impl<'a> Iterator for WordStream<'a> {
    type Item = Word<'a>;

    /// With plain loops, since an output may have millions of words and the judge is built unoptimised.
    fn next(&mut self) -> Option<Word<'a>> {
        let rest = self.rest?;
        let length = rest.len();
        let mut start = 0;
        while start < length && self.blanks.contains(&rest[start]) {
            if rest[start] == b'\n' {
                self.line += 1;
                self.number = 0;
            }
            start += 1;
        }
        let mut end = start;
        while end < length && (rest[end] > b' ' || !self.blanks.contains(&rest[end])) {
            end += 1;
        }
        self.number += 1;
        self.rest = (start < end).then_some(&rest[end..]);
        Some(Word {
            gap: &rest[..start],
            text: &rest[start..end],
            line: self.line,
            number: self.number,
        })
    }
}

impl Tolerance {
    fn allows(self, expected: &[u8], actual: &[u8]) -> bool {
        let number = |word: &[u8]| {
            let number: f64 = str::from_utf8(word).ok()?.parse().ok()?;
            number.is_finite().then_some(number)
        };
        let (Some(expected), Some(actual)) = (number(expected), number(actual)) else {
            return false;
        };
        let allowed = self.absolute.max(self.relative * expected.abs());
        // A difference of just the tolerance may come out a hair larger in binary.
        (expected - actual).abs() <= allowed + 4.0 * f64::EPSILON * expected.abs().max(actual.abs())
    }
}

impl Words {
    pub const ANYWHERE: Self = Self {
        spacing: Spacing::Free,
        blanks: SPACE,
        ignores_case: false,
        tolerance: None,
    };
    pub const BY_LINE: Self = Self {
        spacing: Spacing::SameLines,
        ..Self::ANYWHERE
    };

    /// Cena's, to which a tab is a character like any other.
    pub const BY_LINE_WITH_TABS: Self = Self {
        blanks: b" \r\n",
        ..Self::BY_LINE
    };

    /// Real numbers within this much, absolutely or relatively.
    pub const fn within(error: f64) -> Self {
        let tolerance = Some(Tolerance {
            absolute: error,
            relative: error,
        });
        Self {
            tolerance,
            ..Self::ANYWHERE
        }
    }

    /// `None` if the output is accepted.
    pub fn check(self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        if expected == actual {
            return None;
        }
        let mut pairs =
            WordStream::new(expected, self.blanks).zip(WordStream::new(actual, self.blanks));
        let (right, given) = pairs.find(|&(one, other)| {
            !self.agrees(one.text, other.text) || !self.is_placed_alike(one, other)
        })?;
        let is_misplaced = self.agrees(right.text, given.text);
        let shown = |word: Word| {
            if is_misplaced {
                Some([word.gap, word.text].concat())
            } else {
                Some(word.text.to_vec()).filter(|text| !text.is_empty())
            }
        };
        Some(Difference {
            verdict: Verdict::WrongAnswer,
            line: given.line,
            word: Some(given.number),
            expected: shown(right),
            actual: shown(given),
            near_miss: None,
        })
    }

    fn agrees(self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual
            || self.ignores_case && expected.eq_ignore_ascii_case(actual)
            || matches!(self.tolerance, Some(tolerance) if tolerance.allows(expected, actual))
    }

    fn is_placed_alike(self, expected: Word, actual: Word) -> bool {
        let is_indented = |word: Word| word.gap.last().is_some_and(|&last| last != b'\n');
        let is_end = expected.text.is_empty();
        match self.spacing {
            Spacing::Free => true,
            Spacing::SameLines => is_end || expected.line == actual.line,
            Spacing::SameIndents if is_end => {
                // The last line need not be ended.
                let lines = |word: Word| word.line - usize::from(word.gap.ends_with(b"\n"));
                lines(expected) == lines(actual)
            }
            Spacing::SameIndents => {
                expected.line == actual.line && is_indented(expected) == is_indented(actual)
            }
            Spacing::Exact => expected.gap == actual.gap,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Spacing, Words};

    #[test]
    fn each_spacing_forgives_its_own() {
        let spacings = [
            Spacing::Free,
            Spacing::SameLines,
            Spacing::SameIndents,
            Spacing::Exact,
        ];
        for (output, forgiving) in [
            ("1 2\n3\n", 4),
            ("1  2 \n3", 3),
            ("1 2\n 3\n", 2),
            ("1 2\n3\n\n", 2),
            ("1 2 3\n", 1),
            ("1 2\n", 0),
            ("1 2\n3\n4\n", 0),
            ("12\n3\n", 0),
        ] {
            for (index, spacing) in spacings.into_iter().enumerate() {
                let difference = Words {
                    spacing,
                    ..Words::ANYWHERE
                }
                .check(b"1 2\n3\n", output.as_bytes());
                assert_eq!(
                    difference.is_none(),
                    index < forgiving,
                    "{output:?} {spacing:?}"
                );
            }
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_only_for_numbers() {
        for (answer, output, is_right) in [
            ("0.5", "0.501", true),
            ("0.5", "0.5011", false),
            ("0", "-0.000", true),
            ("2000", "2.002e3", true),
            ("2000", "2002.1", false),
            ("1", "nan", false),
            ("1e308", "inf", false),
            ("area 1", "area 1.0", true),
            ("area 1", "Area 1", false),
        ] {
            let difference = Words::within(1e-3).check(answer.as_bytes(), output.as_bytes());
            assert_eq!(difference.is_none(), is_right, "{answer} {output}");
        }
    }
}
