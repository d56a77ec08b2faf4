//! Causes that can be seen for certain. Where there is a doubt, nothing is said.

use super::sanitizers::number_after;
use super::{Explanation, Kind};
use crate::board::Board;
use crate::data::Case;
use crate::generate::inputs;
use crate::judges::Language;
use crate::run::channels::{Channel, Channels};
use crate::run::solution::{Outcome, Solution};
use crate::text;
use crate::verdict::Verdict;
use anyhow::Result;
use itertools::{Itertools, chain};

pub const NOT_MAIN: &str = "the judge saves the source as Main.java and runs `java Main`, \
     so the class must be called Main";

const SWAPPED_MOVE: &str = "it is right once the move's two numbers are swapped; \
                            the statement gives the row first, then the column";

/// How many characters of a solution's own text are quoted.
const SHOWN: usize = 60;

/// One answer can be right by chance, so a swapped move must explain this many others too.
const SWAP_WITNESSES: usize = 12;

/// `boards` is empty if the input is not legal.
pub fn certain(
    solution: &Solution,
    case: &Case,
    boards: &[Board],
    outcome: &Outcome,
) -> Result<Vec<Explanation>> {
    let cause = |text: String| Explanation::new(Kind::Cause, text);
    if let Some(text) = java_start(solution, outcome) {
        return Ok(vec![cause(text)]);
    }
    let mut causes = misplaced(solution, case, outcome)?;
    if causes.is_empty() && outcome.difference.is_some() {
        causes.extend(stray_text(&case.answer, &outcome.output));
        causes.extend(spaced_cells(solution, case, outcome));
        if causes.is_empty() && swaps_the_move(solution, boards)? {
            causes.push(SWAPPED_MOVE.to_owned());
        }
    }
    Ok(causes
        .into_iter()
        .map(cause)
        .chain(uncaught(solution, outcome))
        .collect())
}

/// The exception or panic that ended a run.
fn uncaught(solution: &Solution, outcome: &Outcome) -> Option<Explanation> {
    let language = solution
        .source
        .language()
        .filter(|_| outcome.verdict == Verdict::RuntimeError)?;
    let (stderr, file) = (text::decode(&outcome.stderr), language.file_name());
    let (error, line) = match language {
        Language::Python => {
            let (_, trace) = stderr.rsplit_once(&format!("{file}\", line "))?;
            let error = trace.lines().skip(1).find(|line| !line.starts_with(' '))?;
            (error, number_after(&format!(":{trace}"), ":"))
        }
        Language::Java => {
            let (_, trace) = stderr.split_once("Exception in thread \"main\" ")?;
            (
                trace.lines().next()?,
                number_after(trace, &format!("{file}:")),
            )
        }
        Language::Rust => {
            let (_, trace) = stderr.rsplit_once(" panicked at ")?;
            (
                trace.lines().nth(1)?,
                number_after(trace, &format!("{file}:")),
            )
        }
        _ => return None,
    };
    let text = format!(
        "it stops with {}",
        error.trim().chars().take(SHOWN * 2).join("")
    );
    Some(Explanation::new(Kind::Cause, text).at(solution.source.place(line)))
}

/// Whether the output is right but for the blanks within its lines.
fn spaced_cells(solution: &Solution, case: &Case, outcome: &Outcome) -> Option<String> {
    let mut packed = outcome.output.clone();
    packed.retain(|&byte| byte != b' ');
    let has_gap = |line: &[u8]| line.trim_ascii().contains(&b' ');
    let is_cause = outcome.output.split(|&byte| byte == b'\n').any(has_gap)
        && solution.compare(&case.answer, &packed).is_none();
    is_cause
        .then(|| "it prints blanks between the cells; without them this case is right".to_owned())
}

/// Why `java Main` could not start.
fn java_start(solution: &Solution, outcome: &Outcome) -> Option<String> {
    if solution.source.language() != Some(Language::Java) {
        return None;
    }
    let (stderr, source) = (text::decode(&outcome.stderr), solution.source);
    if stderr.contains("wrong name: ") {
        let line = source
            .text
            .lines()
            .position(|line| line.trim_start().starts_with("package "));
        return Some(format!(
            "{}: remove the `package` line, since the judge runs plain `java Main`",
            source.place(line.map(|index| index + 1))
        ));
    }
    let has_main = solution.program.folder.path().join("Main.class").exists();
    (!has_main).then(|| NOT_MAIN.to_owned())
}

/// How the solution misses the judge's input or output.
fn misplaced(solution: &Solution, case: &Case, outcome: &Outcome) -> Result<Vec<String>> {
    // A solution that was cut short may just not have got to them, unless files are in play.
    if !outcome.ended_normally && solution.terms.problem.files.is_none() {
        return Ok(Vec::new());
    }
    let seen = Channels::observe(solution, case, outcome)?;
    let wanted = Channels::wanted(solution.terms.problem, solution.judge);
    let judge = solution.judge.name;
    let reading = match (&seen.reads, &wanted.reads) {
        (Channel::Stream, Channel::File(input)) => Some(format!(
            "it reads standard input, but on {judge} that is empty and the input is in {input}"
        )),
        (Channel::File(input), Channel::Stream) => Some(format!(
            "it never read standard input, and {judge} has no {input}"
        )),
        (Channel::Unused, Channel::Stream) if outcome.ended_normally => Some(format!(
            "it never read standard input, which is the only input on {judge}"
        )),
        _ => None,
    };
    let writing = match (&seen.writes, &wanted.writes) {
        _ if !outcome.ended_normally || !outcome.output.is_empty() => None,
        (Channel::File(_), Channel::Stream) if reading.is_some() => None,
        (Channel::File(name), Channel::File(output)) if name != output => {
            Some(format!("it wrote {name}, not {output}"))
        }
        (Channel::File(name), Channel::Stream) => Some(format!(
            "it wrote {name} and printed nothing, but {judge} reads only standard output"
        )),
        (Channel::Stream, Channel::File(output)) if outcome.reason.is_none() => Some(format!(
            "{output} is empty, since it printed to standard output instead"
        )),
        (Channel::Stream, Channel::File(output)) => Some(format!(
            "it printed to standard output, but {judge} reads only {output}"
        )),
        (_, Channel::File(output)) if outcome.reason.is_none() && reading.is_none() => {
            Some(format!("{output} was created, but is empty"))
        }
        _ => None,
    };
    Ok(chain(reading, writing).collect())
}

/// The first line of the output that has a word which the answer lacks.
fn stray_text(answer: &[u8], output: &[u8]) -> Option<String> {
    let (answer, output) = (text::decode(answer), text::decode(output));
    let is_stray = |word: &str| word.len() > 1 && !answer.contains(word);
    let has_stray = |line: &&str| line.split(|c: char| !c.is_alphabetic()).any(is_stray);
    let line = output.lines().find(has_stray)?.trim();
    let shown: String = line.chars().take(SHOWN).collect();
    Some(format!(
        "it prints `{shown}`; the answer has no such words, and the judge compares all that is printed"
    ))
}

fn swaps_the_move(solution: &Solution, boards: &[Board]) -> Result<bool> {
    let problem = solution.terms.problem;
    if !problem.has_move || boards.is_empty() {
        return Ok(false);
    }
    for boards in chain([boards.to_vec()], inputs(problem, 0).take(SWAP_WITNESSES)) {
        let swap = |board: &Board| Board {
            point: board.point.map(|(row, column)| (column, row)),
            ..board.clone()
        };
        let input = (problem.input)(&boards.iter().map(swap).collect_vec()).into();
        if solution
            .judge(&Case {
                input,
                ..Case::of(problem, &boards)
            })?
            .verdict
            != Verdict::Accepted
        {
            return Ok(false);
        }
    }
    Ok(true)
}
