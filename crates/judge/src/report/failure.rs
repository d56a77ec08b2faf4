//! Shows one case: what went in, what came out, and why.

use super::difference;
use super::text::{escaped, indented, printable};

use crate::diagnosis::shrink::Repetition;
use crate::diagnosis::{Examiner, Explanation, Picture};
use crate::diagnosis::{JudgedCase, Origin};

use crate::verdict::Verdict;
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
pub enum Length {
    /// Whole if it is small, and otherwise only around the wrong place.
    Brief,
    Full,
}

/// A text is small if it has at most so many lines, of at most so many characters.
const SMALL: (usize, usize) = (24, 64);
/// Of any other, so many lines are shown.
const START: usize = 4;
const STDERR_LINES: usize = 10;
/// The reason for the verdict, then the input and the outputs, which `place` may indent.
pub fn show(
    examiner: &Examiner,
    run: &JudgedCase,
    length: Length,
    place: fn(&str) -> String,
) -> String {
    let (JudgedCase { case, outcome, .. }, solution) = (run, examiner.solution);
    let knowledge = examiner.knowledge.filter(|_| run.is_sound);
    let mut detail = outcome.reason.iter().map(ToString::to_string).collect_vec();
    if let Some(difference) = &outcome.difference {
        detail.extend(difference::show(difference));
        if outcome.verdict == Verdict::WrongAnswer
            && difference.actual.is_some()
            && let Some(knowledge) = knowledge
        {
            detail.extend(knowledge.surroundings(case, difference.line, difference.column()));
        }
    }

    let is_small = |text: &[u8]| {
        let mut lines = text.split_inclusive(|&byte| byte == b'\n');
        lines
            .by_ref()
            .take(SMALL.0)
            .all(|line| line.len() <= SMALL.1)
            && lines.next().is_none()
    };
    let is_whole = length == Length::Full || is_small(&case.input);
    let lines = |text: &[u8]| {
        if length == Length::Full || is_small(text) {
            usize::MAX
        } else {
            START
        }
    };
    let title = match &run.origin {
        Origin::File(path) => say!("input ({path}):", "输入（{path}）："),
        Origin::Drawn => say!("input:", "输入："),
        Origin::Shrunk => say!("shrunk input:", "缩小后的输入："),
    };
    let mut text = section(&title, &case.input, lines(&case.input));
    let pictures = knowledge
        .iter()
        .flat_map(|knowledge| knowledge.pictures(case, is_whole));
    for Picture { title, lines } in pictures {
        text += &format!("{title}\n{}", indented(lines));
    }
    if is_whole && run.fault.is_none() {
        text += &section(
            &say!("expected:", "正确输出："),
            &case.answer,
            lines(&case.answer),
        );
        text += &section(
            &say!("actual:", "你的输出："),
            &outcome.output,
            lines(&outcome.output),
        );
    }
    let stderr = solution
        .source
        .in_own_terms(&outcome.stderr, solution.program.folder.path());
    text += &match length {
        _ if stderr.is_empty() => String::new(),
        Length::Full => section(
            &say!("standard error:", "程序的报错和调试信息（原文）："),
            stderr.as_bytes(),
            usize::MAX,
        ),
        Length::Brief => format!(
            "{}\n{}",
            say!("standard error ends:", "程序最后的报错和调试信息（原文）："),
            indented(printable(stderr.as_bytes()).tail(STDERR_LINES))
        ),
    };
    indented(detail) + &place(&text)
}

/// A heading, and the first lines of a text under it.
fn section(title: &str, text: &[u8], shown: usize) -> String {
    let mut lines = printable(text).take(shown).collect_vec();
    match text.split_inclusive(|&byte| byte == b'\n').count() - lines.len() {
        0 if lines.is_empty() => lines.push(say!("(nothing)", "（空）")),
        0 => {}
        hidden => lines.push(say!("... ({hidden} more)", "……（还有 {hidden} 行）")),
    }
    format!("{}\n{}", escaped(title), indented(lines))
}

pub fn explanations<'a>(all: impl IntoIterator<Item = &'a Explanation>) -> String {
    let shown = |explanation: &Explanation| {
        let mut line = explanation.sentence();
        if let Some(evidence) = &explanation.evidence {
            line += &say!(" ({evidence})", "（{evidence}）");
        }
        format!(
            "{}\n{}",
            escaped(&line),
            indented(explanation.quote.as_deref().map(escaped))
        )
    };
    all.into_iter().map(shown).collect()
}

/// The note on a solution whose result changes between runs.
pub fn unsteady_note(repetition: Repetition) -> Option<String> {
    (repetition != Repetition::Same).then(|| {
        say!(
            "the result changes between runs of the same input",
            "同一组输入，每次运行的结果不一样。"
        )
    })
}
