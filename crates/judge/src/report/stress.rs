//! The result of random inputs, as text.

use super::assessment::{Context, all_notes};
use super::{example, explanations, notes};
use crate::judges::verdict::Verdict;
use crate::marking::result::Assessment;
use crate::marking::stress::Failure;

pub fn passed(result: &Assessment, context: &Context, count: u32, seed: u64) -> String {
    let (name, verdict) = (&result.problem, Verdict::Accepted);
    format!(
        "{}{}{name}: {count} {verdict} with seed {seed}\n",
        explanations(&result.explanations),
        notes(all_notes(result, context))
    )
}

/// The summary line, then `notes`, then the input that fails.
pub fn found(problem: &str, failure: &Failure, seed: u64, notes: &str) -> String {
    let Failure {
        number, example, ..
    } = failure;
    let what = if failure.is_fault {
        "a fault".to_owned()
    } else {
        example.verdict.to_string()
    };
    format!(
        "{problem}: {what} on case {number} with seed {seed}\n{notes}{}{}",
        example::reason(example),
        example::texts(example)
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
