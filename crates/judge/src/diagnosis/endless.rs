//! Says where a solution was, when it had to be stopped.

use super::{Certainty, Examiner, Explanation, JudgedCase};
use crate::base::bilingual::Bilingual;
use crate::base::words::{all_of, plural};
use crate::habits::structure::{self, Enclosure};
use crate::judges::verdict::Verdict;
use crate::languages::mistake::Mistake;
use crate::run::launch::Setting;
use crate::run::outcome::Outcome;
use crate::run::source::Source;
use crate::run::system;
use anyhow::Result;
use itertools::Itertools;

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
    let (language, counts) = (source.language()?, stack.iter().counts());
    let places = stack
        .iter()
        .unique()
        .map(|line| {
            (
                structure::enclosure(&source.text, language, *line),
                counts[line],
            )
        })
        .collect_vec();
    let depth_of = |function: &(String, usize)| -> usize {
        places
            .iter()
            .filter(|(place, _)| place.function.as_ref() == Some(function))
            .map(|(_, count)| count)
            .sum()
    };
    let mut functions = places
        .iter()
        .filter_map(|(place, _)| place.function.clone());
    let recursion = functions
        .rfind(|function| depth_of(function) >= DEEP)
        .map(|(name, line)| Spot::Recursion(name, line));
    let mut loops = places
        .iter()
        .flat_map(|(Enclosure { loops, .. }, _)| loops.clone())
        .unique();
    let innermost_loop = loops
        .next()
        .map(|innermost| Spot::Loop(innermost, loops.collect()));
    recursion
        .or(innermost_loop)
        .or(stack.first().copied().map(Spot::Line))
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
    let mut lines = stack
        .iter()
        .filter_map(|line| source.text.lines().nth(line.checked_sub(1)?));
    lines.any(|line| {
        ["scanf", "cin", "getchar", "getline", "read", "input("]
            .iter()
            .any(|word| line.contains(word))
    })
}

/// The place, and any fault on the way there. `ends_elsewhere` is whether any other case ended.
pub fn explanations(
    examiner: &Examiner,
    JudgedCase { case, outcome, .. }: &JudgedCase,
    ends_elsewhere: bool,
) -> Result<Vec<Explanation>> {
    let (solution, source) = (examiner.solution, examiner.solution.source);
    let has_answered =
        |outcome: &Outcome| !outcome.output.is_empty() && solution.is_right(case, &outcome.output);
    // One that ends by itself a moment too late is slow, and no more.
    let (mut is_answered, mut stack, mut told) = (
        outcome.was_killed && has_answered(outcome),
        Vec::new(),
        Vec::new(),
    );

    let facts = source.language().map(|language| language.facts());
    if let Some((facts, halting)) = facts
        .and_then(|facts| Some((facts, facts.halting.as_ref()?)))
        .filter(|_| system::CAN_HALT)
    {
        let checked = examiner.going_on(outcome)?;
        if let Some(haltable) = checked
            .as_ref()
            .or(facts.checked_builds.is_empty().then_some(solution))
        {
            let run = haltable.run(case, Setting::Halted)?;
            let faults = examiner
                .faults_in(&run.ending, outcome)?
                .into_iter()
                .take(1);
            told.extend(faults.map(|fault| fault.explanation));
            if run.ending.status.is_some() {
                return Ok(told);
            }
            told.iter_mut()
                .for_each(|fault| fault.certainty = Certainty::Fault);
            stack = (halting.lines)(&String::from_utf8_lossy(&run.ending.stderr));
            is_answered |= outcome.verdict == Verdict::TimeLimitExceeded
                && has_answered(&haltable.outcome_of(case, run)?);
        }
    }
    let spot = spot(source, &stack)
        .filter(|_| case.input.len() <= QUICKLY_READ || !is_reading(source, &stack));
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
    told.insert(
        0,
        Explanation {
            evidence,
            ..Explanation::cause(Mistake::NeverEnds, text).at(source, line)
        },
    );
    Ok(told)
}
