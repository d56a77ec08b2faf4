//! Causes that can be seen for certain. Where there is a doubt, nothing is said.

use super::sanitizers::number_after;
use super::shrink::FailingInput;
use super::{Explanation, Kind};
use crate::data::Case;
use crate::judges::Language;
use crate::run::channels::{Channel, Channels};
use crate::run::solution::{Outcome, Solution};
use crate::text;
use crate::verdict::Verdict;
use anyhow::Result;
use itertools::{Itertools, chain};

const NOT_MAIN: &str = "the judge saves the source as Main.java and runs `java Main`, \
     so the class must be called Main";

/// How many characters of a solution's own text are quoted.
const SHOWN: usize = 60;

fn cause(text: String) -> Explanation {
    Explanation::new(Kind::Cause, text)
}

/// What the run's own output and messages show.
pub fn of_output(
    solution: &Solution,
    FailingInput { case, outcome, .. }: &FailingInput,
) -> Vec<Explanation> {
    if outcome.difference.is_none() {
        return uncaught(solution, outcome).into_iter().collect();
    }
    let spaced = spaced_cells(solution, case, outcome);
    chain(stray_text(&case.answer, &outcome.output), spaced)
        .map(cause)
        .collect()
}

/// How the solution misses the way in which the judge starts it, feeds it or hears from it.
pub fn of_setting(
    solution: &Solution,
    FailingInput { case, outcome, .. }: &FailingInput,
) -> Result<Vec<Explanation>> {
    if let Some(text) = java_start(solution, outcome) {
        return Ok(vec![cause(text)]);
    }
    if outcome.verdict == Verdict::RuntimeError
        && outcome.stderr.is_empty()
        && outcome
            .reason
            .as_ref()
            .is_some_and(|reason| reason.starts_with("exit status"))
        && solution.compare(&case.answer, &outcome.output).is_none()
    {
        let text = "the output is right, but the exit status is not 0, and the judge takes that for a crash";
        return Ok(vec![cause(text.to_owned())]);
    }
    Ok(misplaced(solution, case, outcome)?
        .into_iter()
        .map(cause)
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
    // The cells after a prompt would differ from case to case.
    let line =
        line.trim_end_matches(|c: char| c == '*' || c.is_ascii_digit() && !line.contains(": "));
    let shown: String = line.chars().take(SHOWN).collect();
    Some(format!(
        "it prints `{shown}`; the answer has no such words, and the judge compares all that is printed"
    ))
}
