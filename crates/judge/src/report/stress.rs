//! The result of random inputs, as text.

use super::assessment::{Context, all_notes};
use super::{example, explanations, notes};
use crate::judges::verdict::Verdict;
use crate::marking::assessment::Assessment;
use crate::marking::stress::Failure;
use std::path::Path;

pub fn passed(result: &Assessment, context: &Context, count: u32, seed: u64) -> String {
    let name = &result.problem;
    let verdict = Verdict::Accepted;
    format!(
        "{}{}{name}: {count} {verdict} with seed {seed}\n",
        explanations(&result.explanations),
        notes(all_notes(result, context))
    )
}

/// The summary line, and the input that fails. `sources` are the solution and the user's reference.
pub fn found(
    problem: &str,
    failure: &Failure,
    seed: u64,
    sources: Option<(&Path, &Path)>,
) -> String {
    let number = failure.number;
    let example = &failure.example;
    let what = if failure.is_fault {
        "a fault".to_owned()
    } else {
        example.verdict.to_string()
    };
    let who_fails = notes(sources.map(|(solution, reference)| {
        let solution = solution.display();
        let reference = reference.display();
        say!(
            "it is {solution} that fails; the expected output is that of {reference}",
            "出错的是 {solution}；下面的“正确输出”是 {reference} 的输出。"
        )
    }));
    let reason = example::reason(example);
    let texts = example::texts(example);
    format!("{problem}: {what} on case {number} with seed {seed}\n{who_fails}{reason}{texts}")
}

pub fn saved(input: &Path, replay: &str) -> String {
    let path = input.display();
    say!(
        "saved {path} and its .ans\nreplay: {replay}\n",
        "这组数据已存为 {path}，答案在同名的 .ans 里\n重新评测：{replay}\n"
    )
}

/// All that follows the input that fails.
pub fn explained(result: &Assessment, context: &Context) -> String {
    let mut text = explanations(&result.explanations);
    for other in &result.examples {
        text += &say!(
            "the input above may fail for another reason; this one shows what is named:\n",
            "上面那组数据可能是别的原因错的。下面这组能看出所说的问题：\n"
        );
        text += &example::nested_body(other);
    }
    text + &notes(all_notes(result, context))
}
