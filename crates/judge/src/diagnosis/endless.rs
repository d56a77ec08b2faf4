//! Says where a solution was, when it had to be stopped.

use super::{Certainty, Examiner, Explanation, JudgedCase};
use crate::base::bilingual::Bilingual;
use crate::base::text::contains_any;
use crate::data::Case;
use crate::habits::structure::{self, Enclosure};
use crate::judges::verdict::Verdict;
use crate::languages::Facts;
use crate::languages::mistake::Mistake;
use crate::run::launch::RunMode;
use crate::run::outcome::Outcome;
use crate::run::solution::Solution;
use crate::run::source::Source;
use anyhow::Result;
use itertools::Itertools;
use std::collections::HashMap;
use std::fmt;

/// On more input than this, a checked build may be halted while it is still reading.
const QUICKLY_READ: usize = 256 * 1024;

/// One of the things that a solution was within.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Step {
    Loop(usize),
    /// With the line that makes it.
    Call(String, usize),
    /// With the function's first line.
    Recursion(String, usize),
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Loop(line) => say!("the loop of line {line}", "第 {line} 行的循环"),
            Self::Call(name, line) => say!(
                "the call of `{name}` on line {line}",
                "第 {line} 行调用的 `{name}`"
            ),
            Self::Recursion(name, _) => say!("`{name}` calling itself", "`{name}` 的递归"),
        })
    }
}

/// From the outermost inwards. `stack` has its lines, the innermost first.
fn way(source: &Source, stack: &[usize]) -> Vec<Step> {
    let Some(language) = source.language() else {
        return Vec::new();
    };
    let lines = stack.iter().unique();
    let enclosures: HashMap<&usize, Enclosure> = lines
        .map(|line| (line, structure::enclosure(&source.text, language, *line)))
        .collect();
    let mut steps = Vec::new();
    let mut entered = Vec::new();
    let mut caller = None;
    for line in stack.iter().rev() {
        let around = &enclosures[line];
        if let Some((name, start)) = &around.function {
            let step = if entered.contains(&start) {
                Some(Step::Recursion(name.clone(), *start))
            } else {
                caller.map(|caller| Step::Call(name.clone(), caller))
            };
            steps.extend(step);
            entered.push(start);
        }
        steps.extend(around.loops.iter().rev().map(|&line| Step::Loop(line)));
        caller = Some(*line);
    }
    steps.into_iter().unique().collect()
}

/// The start of the innermost loop or recursion, which is the same from sample to sample.
fn innermost(way: &[Step]) -> Option<usize> {
    let recursion = way.iter().rev().find_map(|step| match step {
        Step::Recursion(_, line) => Some(*line),
        _ => None,
    });
    recursion.or(way.iter().rev().find_map(|step| match step {
        Step::Loop(line) => Some(*line),
        _ => None,
    }))
}

/// What to say of a full stack that has these lines on it, if a recursion filled it.
pub fn recursion(source: &Source, stack: &[usize]) -> Option<Bilingual> {
    let name = way(source, stack).into_iter().find_map(|step| match step {
        Step::Recursion(name, _) => Some(name),
        _ => None,
    })?;
    Some(both!(
        "`{name}` calls itself until the stack is full: on this input it never gets to a case that ends the recursion, or only far too deep; follow its arguments by hand",
        "`{name}` 不停地调用自己，直到栈溢出：在这组数据下，它始终到不了递归的终止条件，或者要递归得太深。手算一下它的参数是怎么变的。"
    ))
}

fn is_reading(source: &Source, stack: &[usize]) -> bool {
    let signs = ["scanf", "cin", "getchar", "getline", "read", "input("];
    let mut lines = stack.iter().filter_map(|&number| source.line(number));
    lines.any(|line| contains_any(line, &signs))
}

/// What came of running a case again for a short while.
#[derive(Default)]
struct Halted {
    /// The first on the way.
    fault: Option<Explanation>,
    /// Whether that fault ended the run before it was halted.
    has_ended: bool,
    /// The lines, the innermost first.
    stack: Vec<usize>,
    has_answered: bool,
}

fn has_answered(solution: &Solution, case: &Case, outcome: &Outcome) -> bool {
    !outcome.output.is_empty() && solution.is_right(case, &outcome.output)
}

/// `None` where its runtime cannot be made to say where it is.
fn halt(examiner: &Examiner, failure: &JudgedCase) -> Result<Option<Halted>> {
    let solution = examiner.solution;
    let JudgedCase { case, outcome, .. } = failure;
    let facts = solution.source.facts().filter(|_| sandbox::CAN_HALT);
    let Some(Facts {
        halting: Some(halting),
        checked_builds,
        ..
    }) = facts
    else {
        return Ok(None);
    };
    let checked = examiner.going_on(outcome)?;
    let Some(haltable) = checked
        .as_ref()
        .or(checked_builds.is_empty().then_some(solution))
    else {
        return Ok(None);
    };
    let run = haltable.run(case, RunMode::Halted)?;
    let faults = examiner.faults_in(&run.ending, outcome)?;
    let has_ended = run.ending.status().is_some();
    Ok(Some(Halted {
        fault: faults.first().map(|fault| fault.explanation.clone()),
        stack: (halting.lines)(&String::from_utf8_lossy(&run.ending.stderr)),
        has_answered: !has_ended
            && outcome.verdict == Verdict::TimeLimitExceeded
            && has_answered(solution, case, &haltable.outcome_of(case, run)?),
        has_ended,
    }))
}

/// The place, and any fault on the way there. It claims no more than one sample of the stack shows.
pub fn explanations(examiner: &Examiner, failure: &JudgedCase) -> Result<Vec<Explanation>> {
    let solution = examiner.solution;
    let source = solution.source;
    let JudgedCase { case, outcome, .. } = failure;
    let halted = halt(examiner, failure)?.unwrap_or_default();
    if halted.has_ended {
        // Only an optimiser makes an endless run of a missing return.
        let is_optimised = solution
            .program
            .offer
            .is_some_and(|offer| offer.flags.contains("-O"));
        let weighed = halted.fault.map(|fault| match fault.mistake {
            Mistake::MissingReturn if !is_optimised => fault.taken_for(Certainty::Fault),
            _ => fault,
        });
        return Ok(weighed.into_iter().collect());
    }
    let mut told: Vec<Explanation> = halted
        .fault
        .map(|fault| fault.taken_for(Certainty::Fault))
        .into_iter()
        .collect();
    // One that ends by itself a moment too late is slow, and no more.
    let is_answered =
        halted.has_answered || outcome.was_killed && has_answered(solution, case, outcome);
    let may_be_reading = case.input.len() > QUICKLY_READ && is_reading(source, &halted.stack);
    let stack = if may_be_reading {
        &[]
    } else {
        &halted.stack[..]
    };
    let way = way(source, stack);
    let line = innermost(&way).or(stack.first().copied());
    let text = match (line, outcome.verdict) {
        (Some(_), _) if is_answered => both!(
            "on this case it prints the right answer, and then does not end: it was still running here",
            "这个测试点的答案已经正确输出了，程序却没有结束，被叫停时还在运行这里。删掉等待按键之类的代码，或者检查循环的条件。"
        ),
        (None, _) if is_answered => both!(
            "on this case it prints the right answer, and then does not end",
            "这个测试点的答案已经正确输出了，程序却没有结束。删掉等待按键之类的代码，或者检查循环的条件。"
        ),
        (Some(_), Verdict::OutputLimitExceeded) => both!(
            "it prints far too much, and was still running here when it was stopped; look for output that was meant for debugging, or a loop that never ends",
            "程序不停地输出，被叫停时还在运行这里。看看有没有忘了删的调试输出，或者死循环。"
        ),
        (Some(_), _) => both!(
            "it was still running here when it was stopped; work out how often this is reached on such an input (a second is about 100 million simple steps), and whether it comes to an end",
            "程序超时，被叫停时正运行到这里。算一算在这组数据下这里一共要执行多少次（1 秒大约只能执行一亿次），再看看会不会永远停不下来。"
        ),
        (None, _) => return Ok(told),
    };
    let evidence = line.map(|_| sample(&case.name, &way));
    told.insert(
        0,
        Explanation::cause(Mistake::NeverEnds, text)
            .at(source, line)
            .shown_by(evidence),
    );
    Ok(told)
}

fn sample(case: &str, way: &[Step]) -> Bilingual {
    let sample = match case {
        "" => both!("one sample of its stack", "只看了一个瞬间"),
        _ => both!(
            "one sample of its stack, on case {case}",
            "只看了测试点 {case} 上的一个瞬间"
        ),
    };
    if way.len() < 2 {
        return sample;
    }
    Bilingual::of(|| {
        let steps = way.iter().join(" → ");
        say!(
            "{sample}: {steps}; it does not show which of these is at fault",
            "{sample}，从外到里依次是：{steps}。问题可能出在其中任何一层"
        )
    })
}
