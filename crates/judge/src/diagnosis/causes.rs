//! Causes that can be seen for certain. Where there is a doubt, nothing is said.

use super::finding::Weight;
use super::observation::Observation;
use super::{Examiner, Explanation, JudgedCase, Runs};
use crate::base::bilingual::Bilingual;
use crate::base::text;
use crate::data::Case;
use crate::habits::{self, NOT_MAIN};
use crate::judges::verdict::Verdict;
use crate::languages::mistake::{Mistake, advice};
use crate::languages::{Exception, Language};
use crate::run::channels::{Channel, Channels};
use crate::run::launch::{RunMode, Stdin};
use crate::run::outcome::Outcome;
use crate::run::reason::Reason;
use crate::run::solution::Solution;
use anyhow::Result;
use itertools::chain;
use std::collections::HashSet;

/// Longer texts take seconds to read word by word.
const LONGEST_READ: usize = 4 << 20;
/// How many characters of a solution's own text are quoted.
const SHOWN: usize = 60;

/// What the run's own output and messages show, each with whether that is all that is wrong with it.
pub fn of_output(examiner: &Examiner, failure: &JudgedCase) -> Vec<(Explanation, Weight)> {
    let solution = examiner.solution;
    let JudgedCase { case, outcome, .. } = failure;
    if outcome.difference.is_none() {
        return of_ending(solution, case, outcome).into_iter().collect();
    }
    if case.answer.len() + outcome.output.len() > LONGEST_READ {
        return Vec::new();
    }
    let answer = text::decode(&case.answer);
    let output = text::decode(&outcome.output);
    if let Some(cause) = encodings(solution, case, outcome, [&answer, &output]) {
        return vec![(cause, Weight::Explains)];
    }
    let has_right_words = |text: &str| {
        text.split_ascii_whitespace()
            .eq(answer.split_ascii_whitespace())
    };
    let is_known = examiner.knowledge.is_some();
    let stray = stray_text(&answer, &output).and_then(|stray| {
        let shown = text::cut(stray, SHOWN);
        let cause = Explanation::cause(Mistake::ExtraText, both!(
            "it prints `{shown}`; the answer has no such words, and the judge compares all that is printed",
            "程序输出了 `{shown}`，正确输出里没有这些字。评测会比对全部输出，提示语和调试信息都不能有。"
        ));
        let source = solution.source;
        let lines = source.language().map(|language| habits::lines_quoting(&source.text, language, stray));
        let cause = cause.on_lines(source, lines.unwrap_or_default());
        match has_right_words(&output.replace(stray, " ")) {
            true => Some((cause, Weight::Explains)),
            // Where nothing is known of the answer's form, a word may just be a wrong answer, such as `No`.
            false => is_known.then_some((cause, Weight::Describes)),
        }
    });

    let form = if let Some(spaced) = spaced_cells(solution, case, outcome) {
        Some(spaced)
    } else if is_known {
        None
    } else if has_right_words(&output) {
        Some(both!(
            "its values are right, but the blanks or line ends between them are not",
            "输出的内容是对的，但它们之间的空格或换行和正确输出不一样。"
        ))
    } else {
        let in_lower_case = case.with_answer(case.answer.to_ascii_lowercase());
        let is_right = solution.is_right(&in_lower_case, &outcome.output.to_ascii_lowercase());
        is_right.then(|| {
            both!(
                "its output is right but for capital and small letters",
                "字母的大小写和正确输出不一样。"
            )
        })
    };
    let form = form.map(|text| (Explanation::cause(Mistake::Layout, text), Weight::Explains));
    chain(stray, form).collect()
}

fn of_ending(solution: &Solution, case: &Case, outcome: &Outcome) -> Option<(Explanation, Weight)> {
    match uncaught(solution, outcome) {
        // A checked build may yet find its line.
        Some(cause) if cause.place.is_none() => Some((cause, Weight::Describes)),
        Some(cause) => Some((cause, Weight::Explains)),
        None => Some((bad_status(solution, case, outcome)?, Weight::Explains)),
    }
}

/// Whether the two texts, which were decoded so, are the same in different encodings.
fn encodings(
    solution: &Solution,
    case: &Case,
    outcome: &Outcome,
    [answer, output]: [&str; 2],
) -> Option<Explanation> {
    let [answers, outputs] =
        [&case.answer, &outcome.output].map(|text| text::encoding(text).name());
    let decoded = case.with_answer(answer.into());
    (answers != outputs && solution.is_right(&decoded, output.as_bytes())).then(|| Explanation::cause(Mistake::Layout, both!(
        "the text is right, but the answer file is in {answers} and the output in {outputs}; a judge compares bytes, so save the data and the source in one encoding",
        "文字是对的，但答案文件的编码是 {answers}，程序输出的是 {outputs}。评测是逐字节比对的，要把数据和代码存成同一种编码。"
    )))
}

/// How the solution misses the way in which the judge starts it, feeds it or hears from it.
pub fn of_channels(
    solution: &Solution,
    JudgedCase { case, outcome, .. }: &JudgedCase,
    runs: &Runs,
) -> Result<Option<Explanation>> {
    if let Some(cause) = java_start(solution, outcome) {
        return Ok(Some(cause));
    }
    if outcome.was_stopped() && !runs.has_passed() {
        return waiting_for_input(solution, case);
    }
    // One that has passed a case has found the output, but may have passed without the input by luck.
    let has_found_both = runs.has_passed() && outcome.read_stdin;
    if has_found_both || outcome.was_stopped() {
        return Ok(None);
    }
    let seen = &runs.observations;
    let has_output =
        |run: &Observation| run.was_checked && !run.output.is_blank || run.verdict.is_stop();
    let elsewhere = Elsewhere {
        has_read: seen.iter().any(|run| run.read_stdin),
        has_written: runs.has_passed() || seen.iter().any(has_output),
    };
    Ok(misplaced(solution, case, outcome, elsewhere)?
        .map(|text| Explanation::cause(Mistake::Channel, text)))
}

/// Whether it does not end for want of a `freopen`, as a loop that waits for a digit does.
fn waiting_for_input(solution: &Solution, case: &Case) -> Result<Option<Explanation>> {
    let opens_input = Channels::names_input(solution.source, solution.problem);
    let Some((input, _)) = solution.files().filter(|_| !opens_input) else {
        return Ok(None);
    };
    let ending = solution.run(case, RunMode::open(Stdin::Pipe, true))?.ending;
    Ok((ending.read_stdin && ending.status().is_some())
        .then(|| Explanation::cause(Mistake::Channel, reads_keyboard(solution, input))))
}

fn reads_keyboard(solution: &Solution, input: &str) -> Bilingual {
    let judge = solution.judge.title();
    both!(
        "it reads standard input, but on {judge} that is empty and the input is in {input}",
        "程序从键盘（标准输入）读数据，但在{judge}上要从文件 {input} 读。"
    )
}

fn bad_status(solution: &Solution, case: &Case, outcome: &Outcome) -> Option<Explanation> {
    let is_cause = matches!(outcome.reason, Some(Reason::Exit(_)))
        && outcome.stderr.is_empty()
        && solution.is_right(case, &outcome.output);
    is_cause.then(|| Explanation::cause(Mistake::ExitStatus, both!(
        "the output is right, but the exit status is not 0, and the judge takes that for a crash",
        "输出是对的，但程序的返回值不是 0，评测时会当成运行错误。让 main 最后 return 0。"
    )))
}

/// The exception or panic that ended a run.
fn uncaught(solution: &Solution, outcome: &Outcome) -> Option<Explanation> {
    let has_crashed = outcome.verdict == Verdict::RuntimeError;
    let facts = solution.source.facts().filter(|_| has_crashed)?;
    let Exception { line, words } = (facts.exception)(&text::decode(&outcome.stderr))?;
    let known = facts
        .exceptions
        .iter()
        .find(|(sign, _)| words.contains(sign));
    let unknown = advice(
        Mistake::Crash,
        "it stops with this error:",
        "程序在这里报错退出了，报错的原文是：",
    );
    let meaning = known.map_or(unknown, |&(_, meaning)| meaning);
    let cause = Explanation::cause(meaning.mistake, meaning.words).at(solution.source, line);
    Some(cause.quoting(Some(text::cut(words.trim(), 2 * SHOWN))))
}

/// Whether the output is right but for the blanks within its lines.
fn spaced_cells(solution: &Solution, case: &Case, outcome: &Outcome) -> Option<Bilingual> {
    let mut packed = outcome.output.clone();
    packed.retain(|&byte| byte != b' ');
    let has_gap = |line: &[u8]| line.trim_ascii().contains(&b' ');
    let is_cause = outcome.output.split(|&byte| byte == b'\n').any(has_gap)
        && solution.is_right(case, &packed);
    is_cause.then(|| {
        both!(
            "it prints blanks within its lines; without them this case is right",
            "一行之内多输出了空格，去掉这些空格就对了。"
        )
    })
}

/// Why `java Main` could not start.
fn java_start(solution: &Solution, outcome: &Outcome) -> Option<Explanation> {
    if solution.source.language() != Some(Language::Java) {
        return None;
    }
    let stderr = text::decode(&outcome.stderr);
    let source = solution.source;
    if stderr.contains("wrong name: ") {
        let is_package = |line: &str| line.trim_start().starts_with("package ");
        let line = source.text.lines().position(is_package).map(|at| at + 1);
        let text = both!(
            "remove the `package` line, since the judge runs plain `java Main`",
            "删掉 package 这一行，评测时是直接用 `java Main` 运行的。"
        );
        return Some(Explanation::cause(Mistake::EntryPoint, text).at(source, line));
    }
    let has_main = solution.program.folder.path().join("Main.class").exists();
    (!has_main).then(|| Explanation::cause(NOT_MAIN.mistake, NOT_MAIN.words))
}

/// What it does, or may do, on the other cases.
struct Elsewhere {
    has_read: bool,
    has_written: bool,
}

/// How the solution misses the judge's input or output.
fn misplaced(
    solution: &Solution,
    case: &Case,
    outcome: &Outcome,
    elsewhere: Elsewhere,
) -> Result<Option<Bilingual>> {
    // A solution that was cut short may just not have got to them, unless files are in play.
    if !outcome.ended_normally && solution.problem.files.is_none() {
        return Ok(None);
    }
    let seen = Channels::observe(solution, case, outcome)?;
    let wanted = Channels::wanted(solution.problem, solution.judge);
    let judge = solution.judge.title();
    let reading = match (&seen.reads, &wanted.reads) {
        (Channel::Stream, Channel::File(input)) => Some(reads_keyboard(solution, input)),
        (Channel::File(input), Channel::Stream) => Some(both!(
            "it never read standard input, and {judge} has no {input}",
            "程序从文件 {input} 读数据，但{judge}没有这个文件，要从键盘（标准输入）读。"
        )),
        (Channel::Unused, Channel::Stream) if outcome.ended_normally && !elsewhere.has_read => {
            Some(both!(
                "it never read standard input, which is the only input on {judge}",
                "程序没有读键盘（标准输入），而{judge}的数据只从那里给出。"
            ))
        }
        _ => None,
    };
    let writing = match (&seen.writes, &wanted.writes) {
        _ if elsewhere.has_written || !outcome.ended_normally || !outcome.output.is_empty() => None,
        (Channel::File(name), Channel::File(output)) if name != output => Some(both!(
            "it wrote {name}, not {output}",
            "答案写到了 {name}，题目要求的是 {output}。"
        )),
        (Channel::File(name), Channel::Stream) => Some(both!(
            "it wrote {name} and printed nothing, but {judge} reads only standard output",
            "答案写到了文件 {name}，但{judge}只看屏幕（标准输出）上的内容。"
        )),
        (Channel::Stream, Channel::File(output)) if outcome.reason.is_none() => Some(both!(
            "{output} is empty, since it printed to standard output instead",
            "答案输出到了屏幕（标准输出）上，{output} 里是空的。"
        )),
        (Channel::Stream, Channel::File(output)) => Some(both!(
            "it printed to standard output, but {judge} reads only {output}",
            "答案输出到了屏幕（标准输出）上，但{judge}只看文件 {output}。"
        )),
        (_, Channel::File(output)) if outcome.reason.is_none() => Some(both!(
            "{output} was created, but is empty",
            "程序创建了 {output}，但什么都没写进去。"
        )),
        _ => None,
    };
    Ok(reading.or(writing))
}

/// The first words of the output that the answer lacks, to the end of their label or prompt.
fn stray_text<'a>(answer: &str, output: &'a str) -> Option<&'a str> {
    const LABEL_REACH: usize = 8;
    let known: HashSet<&str> = answer
        .split(|character: char| !character.is_alphabetic())
        .collect();
    output.lines().find_map(|line| {
        let words = line.split(|character: char| !character.is_alphabetic());
        let mut strays = words.filter(|word| word.len() > 1 && !known.contains(word));
        let first = strays.next()?;
        let last = strays.next_back().unwrap_or(first);
        let start = line.find(first)?;
        let end = line.rfind(last)? + last.len();
        let mut after = line[end..].char_indices().take(LABEL_REACH);
        let label_end = after
            .find(|(_, sign)| ":：=".contains(*sign))
            .map_or(0, |(at, sign)| at + sign.len_utf8());
        Some(&line[start..end + label_end])
    })
}
