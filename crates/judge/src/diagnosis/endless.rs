//! Says where a solution was, when it had to be stopped.

use super::{Certainty, Examiner, Explanation, JudgedCase};
use crate::base::bilingual::Bilingual;
use crate::base::text::contains_any;
use crate::base::words::{all_of, plural};
use crate::data::Case;
use crate::habits::structure;
use crate::judges::verdict::Verdict;
use crate::languages::Facts;
use crate::languages::mistake::Mistake;
use crate::run::launch::RunMode;
use crate::run::outcome::Outcome;
use crate::run::solution::Solution;
use crate::run::source::Source;
use crate::run::system;
use anyhow::Result;
use itertools::Itertools;
use std::collections::HashMap;

/// On more input than this, a checked build may be halted while it is still reading.
const QUICKLY_READ: usize = 256 * 1024;
/// A function that is on the stack so often is taken to call itself much.
const DEEP: usize = 3;

/// Where the time goes.
enum Spot {
    Line(usize),
    /// With the loops round it, of which any may be the one at fault.
    Loop(usize, Vec<usize>),
    Recursion(String, usize),
}

/// From the lines on the stack, the innermost first. A helper without a loop gives way to its caller.
fn spot(source: &Source, stack: &[usize]) -> Option<Spot> {
    let language = source.language()?;
    // For each function the outermost first, with how often it is on the stack.
    let (mut functions, mut depths, mut loops) = (Vec::new(), HashMap::new(), Vec::new());
    let counts = stack.iter().counts();
    for line in stack.iter().unique() {
        let around = structure::enclosure(&source.text, language, *line);
        loops.extend(around.loops);
        if let Some(function) = around.function {
            *depths.entry(function.clone()).or_insert(0) += counts[line];
            functions.insert(0, function);
        }
    }
    if let Some((name, line)) = functions.into_iter().find(|own| depths[own] >= DEEP) {
        return Some(Spot::Recursion(name, line));
    }
    let mut loops = loops.into_iter().unique();
    match loops.next() {
        Some(innermost) => Some(Spot::Loop(innermost, loops.collect())),
        None => stack.first().copied().map(Spot::Line),
    }
}

/// What to say of a full stack that has these lines on it, if a recursion filled it.
pub fn recursion(source: &Source, stack: &[usize]) -> Option<Bilingual> {
    let Some(Spot::Recursion(name, _)) = spot(source, stack) else {
        return None;
    };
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
    let (solution, JudgedCase { case, outcome, .. }) = (examiner.solution, failure);
    let facts = solution.source.facts().filter(|_| system::CAN_HALT);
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
    let has_ended = run.ending.status.is_some();
    Ok(Some(Halted {
        fault: faults.first().map(|fault| fault.explanation.clone()),
        stack: (halting.lines)(&String::from_utf8_lossy(&run.ending.stderr)),
        has_answered: !has_ended
            && outcome.verdict == Verdict::TimeLimitExceeded
            && has_answered(solution, case, &haltable.outcome_of(case, run)?),
        has_ended,
    }))
}

/// The place, and any fault on the way there. `ends_elsewhere` is whether any other case ended.
pub fn explanations(
    examiner: &Examiner,
    failure: &JudgedCase,
    ends_elsewhere: bool,
) -> Result<Vec<Explanation>> {
    let (solution, JudgedCase { case, outcome, .. }) = (examiner.solution, failure);
    let source = solution.source;
    let halted = halt(examiner, failure)?.unwrap_or_default();
    if halted.has_ended {
        return Ok(Vec::from_iter(halted.fault));
    }
    let mut told = Vec::from_iter(halted.fault.map(|own| own.taken_for(Certainty::Fault)));
    // One that ends by itself a moment too late is slow, and no more.
    let is_answered =
        halted.has_answered || outcome.was_killed && has_answered(solution, case, outcome);
    let may_be_reading = case.input.len() > QUICKLY_READ && is_reading(source, &halted.stack);
    let spot = spot(source, &halted.stack).filter(|_| !may_be_reading);
    let line = spot
        .as_ref()
        .map(|(Spot::Line(line) | Spot::Loop(line, _) | Spot::Recursion(_, line))| *line);
    let evidence = match &spot {
        Some(Spot::Loop(_, outer)) if !outer.is_empty() => Some(Bilingual::of(|| {
            let (lines, s) = (all_of(outer), plural(outer.len()));
            say!(
                "it lies within the loop{s} of line{s} {lines}",
                "它外面还套着第 {lines} 行的循环"
            )
        })),
        _ => None,
    };
    let text = match (spot, outcome.verdict) {
        (Some(_), _) if is_answered => both!(
            "on this case it prints the right answer, and then does not end: it was still running here",
            "这个测试点的答案已经正确输出了，程序却没有结束，被叫停时还在运行这里。删掉等待按键之类的代码，或者检查循环的条件。"
        ),
        (None, _) if is_answered => both!(
            "on this case it prints the right answer, and then does not end",
            "这个测试点的答案已经正确输出了，程序却没有结束。删掉等待按键之类的代码，或者检查循环的条件。"
        ),
        (Some(_), Verdict::OutputLimitExceeded) => both!(
            "it prints far too much, and was still running here when it was stopped; look for a loop that never ends",
            "程序不停地输出，被叫停时还在运行这里。看看是不是死循环。"
        ),
        (Some(Spot::Recursion(name, _)), _) => both!(
            "`{name}` calls itself too often, and was still doing so when it was stopped; keep the results that it has worked out, or try fewer choices",
            "`{name}` 递归的次数太多，程序被叫停时还在递归。把算过的结果记下来（记忆化），或者减少要搜索的情况。"
        ),
        (Some(Spot::Loop(..)), _) if ends_elsewhere => both!(
            "it was still running here when it was stopped, though it ends on other cases; work out how often this loop runs on this input",
            "别的测试点能运行完，这个测试点被叫停时还在这个循环里。算一算在这组数据下它一共要执行多少次（1 秒大约只能执行一亿次）。"
        ),
        (Some(_), _) => both!(
            "it was still running here when it was stopped; look for a loop that never ends, or takes too long",
            "程序被叫停时还在运行这里。看看是不是死循环，或者循环的次数太多。"
        ),
        (None, _) => return Ok(told),
    };
    let cause = Explanation::cause(Mistake::NeverEnds, text).at(source, line);
    told.insert(0, cause.shown_by(evidence));
    Ok(told)
}
