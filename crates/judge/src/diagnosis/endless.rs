//! Says where a solution was, when it had to be stopped.

use super::{Examiner, Explanation, JudgedCase};
use crate::mistake::Mistake;
use crate::run::launch::Setting;
use crate::run::outcome::Outcome;
use crate::run::system;
use crate::text;
use crate::verdict::Verdict;
use anyhow::Result;

/// On more input than this, a checked build may be halted while it is still reading.
const LARGEST: usize = 256 * 1024;

pub fn cause(
    examiner: &Examiner,
    JudgedCase { case, outcome, .. }: &JudgedCase,
) -> Result<Option<Explanation>> {
    let (solution, source) = (examiner.solution, examiner.solution.source);
    let has_answered =
        |outcome: &Outcome| !outcome.output.is_empty() && solution.is_right(case, &outcome.output);
    // One that ends by itself a moment too late is slow, and no more.
    let (mut is_answered, mut line) = (outcome.was_killed && has_answered(outcome), None);

    let halting = source
        .language()
        .and_then(|language| language.facts().halting.as_ref());
    if let Some(halting) = halting.filter(|_| system::CAN_HALT && case.input.len() <= LARGEST) {
        let built = examiner.haltable()?;
        let haltable = built.as_ref().unwrap_or(solution);
        if built.is_some()
            || source
                .language()
                .is_some_and(|language| language.facts().checked_builds.is_empty())
        {
            let run = haltable.run(case, Setting::Halted)?;
            match run.ending.status {
                None => {
                    line = (halting.line)(&text::decode(&run.ending.stderr));
                    is_answered |= outcome.verdict == Verdict::TimeLimitExceeded
                        && has_answered(&haltable.outcome_of(case, run)?);
                }
                Some(0) => return Ok(None),
                Some(_) => {
                    return Ok(examiner
                        .fault_in(run.ending, outcome)?
                        .map(|fault| fault.explanation));
                }
            }
        }
    }
    let text = match (line, outcome.verdict) {
        (Some(_), _) if is_answered => say!(
            "on this case it prints the right answer, and then does not end: it was still running here",
            "这个测试点的答案已经正确输出了，程序却没有结束，被叫停时还在运行这一行。删掉等待按键之类的代码，或者检查循环的条件。"
        ),
        (None, _) if is_answered => say!(
            "on this case it prints the right answer, and then does not end",
            "这个测试点的答案已经正确输出了，程序却没有结束。删掉等待按键之类的代码，或者检查循环的条件。"
        ),
        (Some(_), Verdict::OutputLimitExceeded) => say!(
            "it prints far too much, and was still running here when it was stopped; look for a loop that never ends",
            "程序不停地输出，被叫停时还在运行这一行。看看包含这一行的循环是不是死循环。"
        ),
        (Some(_), _) => say!(
            "it was still running here when it was stopped; look for a loop that never ends, or takes too long",
            "程序被叫停时还在运行这一行。看看包含这一行的循环是不是死循环，或者次数太多。"
        ),
        (None, _) => return Ok(None),
    };
    Ok(Some(
        Explanation::cause(Mistake::NeverEnds, text).at(source, line),
    ))
}
