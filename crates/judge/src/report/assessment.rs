//! One source's result, as text.

use super::layout::{indented, nested, padded, widest};
use super::{example, explanations, notes};
use crate::marking::result::{Assessment, CaseResult};
use crate::problem::scoring::{Score, SubtaskScore};
use crate::text::escaped;
use crate::units::MIB;
use crate::verdict::Verdict;
use crate::words::plural;
use itertools::{Itertools, chain};

pub fn whole(result: &Assessment) -> String {
    let width = widest(result.cases.iter().map(|judged| judged.name.as_str()));
    result
        .cases
        .iter()
        .map(|judged| case(judged, width))
        .join("")
        + &ending(result)
}

/// The verdict, the name in a column so wide, the time and the memory, and what stands under them.
pub fn case(judged: &CaseResult, width: usize) -> String {
    let CaseResult {
        verdict, time_ms, ..
    } = judged;
    let (name, memory) = (
        padded(&judged.name, width),
        judged.memory_bytes as f64 / MIB as f64,
    );
    let mut text = format!("{verdict:3}  {name}  {time_ms:4} ms  {memory:5.1} MiB\n");
    for fault in &judged.faults {
        let (fault, input) = (explanations([fault]), escaped(&judged.input));
        text += &nested(&say!("{fault}input: {input}\n", "{fault}输入：{input}\n"));
    }
    if judged.verdict != Verdict::Accepted && judged.shown.is_none() {
        text += &indented(judged.message.as_deref().map(example::checker_says));
    }
    text.extend(judged.shown.as_ref().map(example::nested_body));
    text + &indented(judged.data_fault.as_deref().map(escaped))
}

/// All that follows the cases' lines.
pub fn ending(result: &Assessment) -> String {
    let (name, explained) = (&result.problem, explanations(&result.explanations));
    let notes = all_notes(result);
    if let Some(error) = &result.compile_error {
        // What to change comes ahead of the compiler's own words.
        let reason = indented(chain([escaped(&error.reason)], error.log.clone()));
        return format!(
            "{name}: {}\n{explained}{reason}{notes}",
            Verdict::CompileError
        );
    }
    let examples = result.examples.iter().map(example::headed).join("");
    let mut text = format!(
        "{examples}{explained}{notes}{}{name}: {}\n",
        scores(result),
        tally(result)
    );
    if let count @ 1.. = result.faults().count() {
        let s = plural(count);
        text += &say!(
            "--thorough found {count} fault{s} that passed by luck\n",
            "--thorough 查出了 {count} 处侥幸通过的隐患\n"
        );
    }
    text
}

/// Each subtask's and the whole, unless the count of verdicts tells it.
pub fn scores(result: &Assessment) -> String {
    let Score {
        points,
        full,
        subtasks,
    } = &result.score;
    if subtasks.is_empty()
        && result
            .cases
            .iter()
            .all(|case| case.verdict != Verdict::PartlyCorrect)
    {
        return String::new();
    }
    let line = |SubtaskScore { name, points, full }: &SubtaskScore| {
        let name = escaped(name);
        say!(
            "subtask {name}: {points} of {full}\n",
            "子任务 {name}：{points} 分（满分 {full}）\n"
        )
    };
    subtasks.iter().map(line).join("")
        + &say!(
            "score: {points} of {full}\n",
            "得分：{points}（满分 {full}）\n"
        )
}

pub fn all_notes(result: &Assessment) -> String {
    notes(chain(&result.notes, &result.unchecked))
}

/// How many cases got each verdict, in colour.
pub fn tally(result: &Assessment) -> String {
    if result.compile_error.is_some() {
        return Verdict::CompileError.to_string();
    }
    let counts = result
        .cases
        .iter()
        .map(|case| case.verdict)
        .sorted()
        .dedup_with_count();
    counts
        .map(|(count, verdict)| format!("{count} {verdict}"))
        .join(", ")
}
