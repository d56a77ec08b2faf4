//! An example, as text.

use super::columns::{indented, nested};
use super::difference;
use crate::base::bilingual;
use crate::base::text::escaped;
use crate::diagnosis::{InputOrigin, Picture};
use crate::marking::example::{Example, Excerpt, Length};
use itertools::chain;

/// Under a line that says where it comes from.
pub fn headed(example: &Example) -> String {
    headed_within(example, difference::CONTEXT)
}

/// With at most so many characters before the place where a line differs.
pub fn headed_within(example: &Example, before: usize) -> String {
    let verdict = example.verdict;
    let heading = match (example.case.as_deref().map(escaped), &example.origin) {
        (None, _) => say!(
            "the {verdict}, on an input made to show it:",
            "一组能看出这个问题的 {verdict} 数据："
        ),
        (Some(name), InputOrigin::Shrunk) => say!(
            "the {verdict}, shrunk from case {name}:",
            "一组 {verdict} 的数据（由测试点 {name} 缩小而来）："
        ),
        (Some(name), _) => say!(
            "the {verdict}, on case {name}:",
            "测试点 {name} 的结果是 {verdict}："
        ),
    };
    heading + "\n" + &reason_within(example, before) + &nested(&texts(example))
}

pub fn nested_body(example: &Example) -> String {
    reason(example) + &nested(&texts(example))
}

/// Why it got its verdict.
pub fn reason(example: &Example) -> String {
    reason_within(example, difference::CONTEXT)
}

fn reason_within(example: &Example, before: usize) -> String {
    let show = |mismatch| difference::show(mismatch, before);
    indented(chain!(
        bilingual::texts(&example.reason),
        example.message.as_deref().map(checker_says),
        example.mismatch.iter().flat_map(show),
        bilingual::texts(&example.surroundings)
    ))
}

pub fn checker_says(message: &str) -> String {
    say!("the checker says: {message}", "校验器的原话：{message}")
}

/// The input and the outputs.
pub fn texts(example: &Example) -> String {
    let title = match &example.origin {
        InputOrigin::File(path) => say!("input ({path}):", "输入（{path}）："),
        InputOrigin::Drawn => say!("input:", "输入："),
        InputOrigin::Shrunk => say!("shrunk input:", "缩小后的输入："),
    };
    let mut text = excerpt(&title, &example.input);
    for Picture { title, lines } in &example.pictures {
        text += &section(title.text(), lines.clone());
    }
    if let Some(outputs) = &example.outputs {
        let title = if outputs.is_one_of_many {
            say!(
                "the answer file (other outputs may be right too):",
                "参考答案（正确的输出可能不止这一种）："
            )
        } else {
            say!("expected:", "正确输出：")
        };
        text += &excerpt(&title, &outputs.expected);
        text += &excerpt(&say!("actual:", "你的输出："), &outputs.actual);
    }
    text + &standard_error(example)
}

/// What a run printed and how it ended, where there is no answer to hold it to.
pub fn unjudged(example: &Example) -> String {
    let title = say!(
        "your program printed (nothing was compared):",
        "你的程序的输出（没有和答案比对）："
    );
    let printed = example
        .outputs
        .iter()
        .map(|outputs| excerpt(&title, &outputs.actual));
    let ending = |reason| format!("{}: {reason}\n", example.verdict);
    let ending = example.reason.iter().map(ending);
    chain!(printed, [standard_error(example)], ending).collect()
}

fn standard_error(example: &Example) -> String {
    let title = match example.length {
        _ if example.stderr.is_empty() => return String::new(),
        Length::Full => say!("standard error:", "程序的报错和调试信息（原文）："),
        Length::Brief => say!("standard error ends:", "程序最后的报错和调试信息（原文）："),
    };
    section(&title, example.stderr.clone())
}

fn excerpt(title: &str, Excerpt { lines, hidden }: &Excerpt) -> String {
    let end = match hidden {
        0 if lines.is_empty() => Some(say!("(nothing)", "（空）")),
        0 => None,
        _ => Some(say!("... ({hidden} more)", "……（还有 {hidden} 行）")),
    };
    section(title, chain(lines.clone(), end))
}

fn section(title: &str, lines: impl IntoIterator<Item = String>) -> String {
    format!("{}\n{}", escaped(title), indented(lines))
}
