//! Causes that can be seen for certain. Where there is a doubt, nothing is said.

use crate::board::Board;
use crate::data::Case;
use crate::judges::Language;
use crate::run::habit::{Channel, Habit};
use crate::run::solution::{Outcome, Solution};
use crate::search::inputs;
use crate::verdict::Verdict;
use anyhow::Result;
use itertools::{Itertools, chain};

pub const NOT_MAIN: &str = "the judge saves the source as Main.java and runs `java Main`, \
     so the class must be called Main";

const SWAPPED_MOVE: &str = "it is right once the move's two numbers are swapped; \
                            the statement gives the row first, then the column";

/// One answer can be right by chance, so a swapped move must explain this many others too.
const SWAP_WITNESSES: usize = 12;

/// `boards` is empty if the input is not legal.
pub fn certain(
    solution: &Solution,
    case: &Case,
    boards: &[Board],
    outcome: &Outcome,
) -> Result<Vec<String>> {
    if let Some(cause) = java_start(solution, outcome) {
        return Ok(vec![cause]);
    }
    let mut causes = misplaced(solution, case, outcome)?;
    if causes.is_empty() && outcome.verdict == Verdict::WrongAnswer {
        if let Some(extra) = text_around(&case.answer, &outcome.output) {
            causes.push(format!(
                "the right answer is there, \
                 but the judge also compares the text around it: `{extra}`"
            ));
        } else if swaps_the_move(solution, boards)? {
            causes.push(SWAPPED_MOVE.to_owned());
        }
    }
    Ok(causes)
}

/// Why `java Main` could not start.
fn java_start(solution: &Solution, outcome: &Outcome) -> Option<String> {
    if solution.source.language() != Some(Language::Java) {
        return None;
    }
    let (stderr, source) = (String::from_utf8_lossy(&outcome.stderr), solution.source);
    if stderr.contains("wrong name: ") {
        let text = String::from_utf8_lossy(&source.bytes);
        let line = text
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
    let names_input = solution
        .terms
        .problem
        .files
        .is_some_and(|(input, _)| solution.source.mentions(input));
    if !outcome.ended_normally && solution.files().is_none() && !names_input {
        return Ok(Vec::new());
    }
    let seen = Habit::observe(solution, case)?;
    let wanted = Habit::wanted(solution.terms.problem, solution.judge);
    let judge = solution.judge.name;
    let reading = match (&seen.reads, &wanted.reads) {
        (Channel::Stream, Channel::File(input)) => Some(format!(
            "it reads standard input, but on {judge} that is empty and the input is in {input}"
        )),
        (Channel::File(input), Channel::Stream) => Some(format!(
            "it never read standard input, and {judge} has no {input}"
        )),
        (Channel::Unused, Channel::Stream) => Some(format!(
            "it never read standard input, which is the only input on {judge}"
        )),
        _ => None,
    };
    let writing = match (&seen.writes, &wanted.writes) {
        _ if !outcome.ended_normally || !outcome.output.is_empty() => None,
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

/// The first piece of other text, if the output is the whole answer with only prose added.
fn text_around(answer: &[u8], output: &[u8]) -> Option<String> {
    const SHOWN: usize = 60;
    let (answer, output) = (
        String::from_utf8_lossy(answer),
        String::from_utf8_lossy(output),
    );
    let mut wanted = answer
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .peekable();
    let mut extras = Vec::new();
    for line in output.lines().map(str::trim) {
        match wanted.peek().and_then(|wanted| apart_from(line, wanted)) {
            Some(around) => {
                extras.extend(around);
                wanted.next();
            }
            None => extras.push(line),
        }
    }
    extras.retain(|extra| !extra.is_empty());
    // Stray digits and cells are more likely a wrong answer than a remark.
    let is_prose = |extra: &&str| {
        extra
            .chars()
            .any(|c| c.is_alphabetic() || ":=>".contains(c))
    };
    if wanted.next().is_some() || !extras.iter().all(is_prose) {
        return None;
    }
    Some(extras.first()?.chars().take(SHOWN).collect())
}

/// What stands before and after `wanted`, if it stands in the line as a word of its own.
fn apart_from<'a>(line: &'a str, wanted: &str) -> Option<[&'a str; 2]> {
    let (before, after) = line.rsplit_once(wanted)?;
    let joins = |c: char| c.is_ascii_alphanumeric() || "-*.".contains(c);
    let stands_apart = !before.ends_with(joins) && !after.starts_with(joins);
    stands_apart.then_some([before.trim(), after.trim()])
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

#[cfg(test)]
mod tests {
    use super::text_around;

    #[test]
    fn only_prose_around_the_whole_answer_is_named() {
        for (answer, output, extra) in [
            ("1\n", "Enter n: 1\n", Some("Enter n:")),
            ("1\n", "请输入：1\n", Some("请输入：")),
            ("*1\n11\n", "n=2\n*1\nrow done\n11\n", Some("n=2")),
            ("-1\n", "-1\ntime: 3 ms\n", Some("time: 3 ms")),
            ("1\n", "answer: -1\n", None),
            ("1\n", "answer: 10\n", None),
            ("1\n", "x = 1\n0\n", None),
            ("*1\n11\n", "debug\n*1\n", None),
            ("*1\n", "*1\n00\n", None),
        ] {
            assert_eq!(
                text_around(answer.as_bytes(), output.as_bytes()).as_deref(),
                extra,
                "{output}"
            );
        }
    }
}
