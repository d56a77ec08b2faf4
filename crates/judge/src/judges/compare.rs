//! Compares an output with the answer, as the real judges do.

use crate::base::words::{Phrase, phrase};
use crate::judges::verdict::Verdict;
use itertools::Itertools;
use std::borrow::Cow;

/// What C's `isspace` takes.
pub const SPACE: &[u8] = b" \t\n\x0b\x0c\r";

const EMPTY_LAST_LINE: Phrase = phrase("the empty last line", "最后多了空行");

#[derive(Clone, Copy, Debug)]
pub enum Comparison {
    /// Bytes, less one final newline. A difference in whitespace alone is PE.
    Exact,
    /// Bytes, less every CR and one final newline.
    Strict,
    /// [`Self::LINES`], and then any blanks.
    LinesThenBlanks,
    /// Lines, less the bytes that are ignored in each place.
    Trimmed {
        anywhere: &'static [u8],
        text_start: &'static [u8],
        line_end: &'static [u8],
        text_end: &'static [u8],
    },
}

/// The first pair of lines that differ. `None` is a line past the end of its text.
#[derive(Clone)]
pub struct Difference {
    pub verdict: Verdict,
    /// From 1.
    pub line: usize,
    /// Where words were compared, which of the output's line it is, from 1. The two texts are then words.
    pub word: Option<usize>,
    pub expected: Option<Vec<u8>>,
    pub actual: Option<Vec<u8>>,
    /// All that is wrong, if it is a thing that statements often leave open.
    pub near_miss: Option<Phrase>,
}

impl Difference {
    /// The first byte that differs, from 1.
    pub fn column(&self) -> usize {
        let [expected, actual] = [&self.expected, &self.actual].map(|line| line.iter().flatten());
        expected
            .zip(actual)
            .take_while(|(one, other)| one == other)
            .count()
            + 1
    }
}

impl Comparison {
    /// What `--lenient` forgives.
    pub const LENIENT: Self = Self::Trimmed {
        anywhere: b"",
        text_start: b"",
        line_end: b" \t\x0c\r",
        text_end: b" \t\x0c\r\n",
    };

    /// Bytes, less the CR that Windows puts before each newline.
    pub const BYTES: Self = Self::Trimmed {
        anywhere: b"",
        text_start: b"",
        line_end: b"\r",
        text_end: b"",
    };

    /// Lines, however they end.
    pub const LINES: Self = Self::Trimmed {
        anywhere: b"",
        text_start: b"",
        line_end: b"\r",
        text_end: b"\r\n",
    };

    /// `None` if the output is accepted.
    pub fn check(self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        if expected == actual {
            return None;
        }
        if let Self::LinesThenBlanks = self {
            let is_blank_rest = |difference: &Difference| {
                difference.expected.is_none() && Self::LENIENT.check(expected, actual).is_none()
            };
            return Self::LINES
                .check(expected, actual)
                .filter(|difference| !is_blank_rest(difference));
        }
        let texts = [expected, actual].map(|text| self.text(text));
        let pairs = self.lines(&texts[0]).zip_longest(self.lines(&texts[1]));
        let (index, lines) = pairs
            .map(|pair| pair.left_and_right())
            .find_position(|(one, other)| one != other)?;
        let verdict = match self {
            Self::Exact if visible(expected).eq(visible(actual)) => Verdict::PresentationError,
            _ => Verdict::WrongAnswer,
        };
        let has_only_empty_last_line =
            matches!(self, Self::Exact) && texts[1].strip_suffix(b"\n") == Some(&texts[0]);
        Some(Difference {
            verdict,
            near_miss: has_only_empty_last_line.then_some(EMPTY_LAST_LINE),
            line: index + 1,
            word: None,
            expected: lines.0.map(<[u8]>::to_vec),
            actual: lines.1.map(<[u8]>::to_vec),
        })
    }

    fn text(self, text: &[u8]) -> Cow<'_, [u8]> {
        if let Self::Strict = self {
            let mut kept = text.to_vec();
            kept.retain(|&byte| byte != b'\r');
            kept.pop_if(|last| *last == b'\n');
            return kept.into();
        }
        let Self::Trimmed {
            anywhere,
            text_start,
            text_end,
            ..
        } = self
        else {
            return text.strip_suffix(b"\n").unwrap_or(text).into();
        };
        let is_skipped =
            |ignored: &[u8], byte: &u8| ignored.contains(byte) || anywhere.contains(byte);
        let start = text.iter().take_while(|byte| is_skipped(text_start, byte));
        let mut kept = Cow::from(trim_end(
            &text[start.count()..],
            &[text_end, anywhere].concat(),
        ));
        if anywhere.iter().any(|byte| kept.contains(byte)) {
            kept.to_mut().retain(|byte| !anywhere.contains(byte));
        }
        kept
    }

    fn lines(self, text: &[u8]) -> impl Iterator<Item = &[u8]> {
        let lines = text
            .split(|&byte| byte == b'\n')
            .filter(|_| !text.is_empty());
        lines.map(move |line| match self {
            Self::Exact | Self::Strict | Self::LinesThenBlanks => line,
            Self::Trimmed { line_end, .. } => trim_end(line, line_end),
        })
    }
}

fn trim_end<'a>(text: &'a [u8], ignored: &[u8]) -> &'a [u8] {
    let last = text.iter().rposition(|byte| !ignored.contains(byte));
    &text[..last.map_or(0, |last| last + 1)]
}

fn visible(text: &[u8]) -> impl Iterator<Item = &u8> {
    text.iter().filter(|byte| !SPACE.contains(byte))
}

#[cfg(test)]
mod tests {
    use crate::judges::JUDGES;
    use crate::judges::verdict::Verdict;
    use itertools::Itertools;

    #[test]
    fn each_judge_forgives_what_its_checker_does() {
        // Luogu, Hydro, NOIP, PTA and Vijos, on the answer "12\n3\n".
        for (output, verdicts) in [
            ("12\n3\n", "AC AC AC AC AC"),
            ("12\n3", "AC AC AC AC AC"),
            ("12\n3\n\n\n", "AC AC AC PE AC"),
            ("12  \n3 \n", "AC AC AC PE AC"),
            ("12\r\n3\r\n\r\n", "AC AC WA PE AC"),
            ("1\r2\n3\n", "WA WA WA PE AC"),
            ("12\r3\r", "WA WA WA PE WA"),
            ("12\t\n3\n", "WA AC WA PE WA"),
            ("12\x0b\n3\n", "WA WA WA PE WA"),
            ("12\0\n3\0\n", "AC WA WA WA WA"),
            ("12\n3\n \n", "AC WA AC PE AC"),
            ("12\n3\n\t", "WA WA WA PE WA"),
            (" \t12\n3\n", "WA WA WA PE AC"),
            ("\n12\n3\n", "WA WA WA PE WA"),
            ("12\n 3\n", "WA WA WA PE WA"),
            ("12\n\n3\n", "WA WA WA PE WA"),
            ("12\n3\n\x1a", "WA WA WA WA WA"),
            ("12\n", "WA WA WA WA WA"),
            ("", "WA WA WA WA WA"),
        ] {
            let mut given = JUDGES.iter().map(|judge| {
                let difference = judge.comparison.check(b"12\n3\n", output.as_bytes());
                difference
                    .map_or(Verdict::Accepted, |difference| difference.verdict)
                    .code()
            });
            assert_eq!(given.join(" "), verdicts, "{output:?}");
        }
    }
}
