//! One pupil's page. It has nothing of anybody else's.

use super::{anchor, file_name, frame, notes, prose, shade};
use crate::base::bilingual::texts;
use crate::base::text::escaped;
use crate::base::units::MIB;
use crate::base::words::{phrase, sentence};
use crate::diagnosis::{Certainty, Explanation, Origin};
use crate::judges::verdict::Verdict;
use crate::languages::mistake::Mistake;
use crate::marking::example::Example;
use crate::marking::result::Assessment;
use crate::marking::results::{Mark, Pupil, Results};
use crate::report::{assessment, example, labelled, marks, ranking};
use anstream::adapter::strip_str;
use itertools::{Itertools, chain};
use maud::{Markup, html};

/// So many characters before the place where an output differs fit on a telephone.
const NARROW: usize = 14;

pub fn pupil_page(results: &Results, rank: Option<usize>, pupil: &Pupil) -> String {
    let rank = ranking::rank(rank);
    let (total, count) = (ranking::total(pupil), results.pupils.len());
    let judged = || pupil.marks.iter().flat_map(Mark::assessment);
    let notes_on = |result: &Assessment| {
        let standing = result.standing.iter().map(sentence);
        chain!(standing, texts(&result.notes), texts(&result.unchecked)).collect_vec()
    };
    let mut shared = judged().next().map(notes_on).unwrap_or_default();
    shared.retain(|note| judged().all(|result| notes_on(result).contains(note)));
    let verdicts = judged().flat_map(|result| result.cases.iter().map(|case| case.verdict));
    let has_compile_error = pupil.marks.iter().any(Mark::has_compile_error);
    let verdicts = verdicts.chain(has_compile_error.then_some(Verdict::CompileError));
    let parts = || pupil.marks.iter().zip(&results.problems).enumerate();
    let body = html! {
        div.name-bar { b { (pupil.name) } " " (say!("total {total}, rank {rank} of {count}", "总分 {total}，第 {rank} 名（共 {count} 人）")) }
        h1 { (results.title) }
        p.marks { @for (problem, (mark, column)) in parts() {
            a class=(shade(mark, column)) href={ "#" (anchor(problem, None)) } { (column.name) " " b { (ranking::cell(mark)) } } " "
        } }
        p.key { @for verdict in verdicts.sorted().dedup() { span.meaning { b { (verdict.code()) } " " (meaning(verdict)) } " " } }
        @for (problem, (mark, column)) in parts() {
            h2 class=(shade(mark, column)) { a.anchor id=(anchor(problem, None)) {} (column.name) " · " (ranking::cell(mark)) " / " (column.full) }
            p { (prose(&marks::brief(mark))) }
            @if let Some(cost) = marks::cost_of_slip(mark) { p.told { (prose(&cost)) } }
            @if let Some(result) = mark.assessment() {
                (details(problem, mark, result))
                (notes(notes_on(result).iter().filter(|note| !shared.contains(note))))
            }
            (source(problem, mark))
        }
        (notes(&shared))
    };
    frame(&format!("{} · {}", pupil.name, results.title), body)
}

fn meaning(verdict: Verdict) -> String {
    match verdict {
        Verdict::Accepted => say!("accepted", "通过"),
        Verdict::WrongAnswer => say!("wrong answer", "答案错误"),
        Verdict::PartlyCorrect => say!("part of the score", "得了部分分"),
        Verdict::PresentationError => say!("wrong blanks or line ends", "空格或换行不对"),
        Verdict::RuntimeError => say!("crashed", "运行错误"),
        Verdict::TimeLimitExceeded => say!("too slow", "超时"),
        Verdict::MemoryLimitExceeded => say!("too much memory", "内存超限"),
        Verdict::OutputLimitExceeded => say!("too much output", "输出太多"),
        Verdict::CompileError => say!("does not compile", "编译错误"),
    }
}

fn details(problem: usize, mark: &Mark, result: &Assessment) -> Markup {
    let is_cause = |told: &Explanation| told.certainty == Certainty::Cause;
    let has_cause = result.explanations.iter().any(is_cause);
    let is_open = mark.is_explained && !has_cause && !result.examples.is_empty();
    let scores = assessment::scores(result);
    html! {
        p.cases { @for case in &result.cases {
            span class=(case.verdict.code()) title=[&case.message] {
                b { (case.verdict.code()) } " " (case.name)
                small { (case.time_ms) " ms, " (format!("{:.1}", case.memory_bytes as f64 / MIB as f64)) " MiB" }
            }
        } }
        @if !scores.is_empty() { pre { (scores) } }
        @for told in result.all_explanations() { (explanation(problem, mark, told)) }
        @if is_open { p.told { (phrase(
            "No certain cause was found. Work the case below by hand, and print what your program has at each step until the two part. If it is too large, write a slow and simple solution, and compare the two on small random inputs.",
            "没有找到确定的错因。可以把下面这组数据手算一遍，再让程序输出每一步的中间结果，看从哪里开始不一样。数据太大的话，写一个暴力程序，用随机的小数据对拍。",
        )) } }
        @if let Some(error) = &result.compile_error { p { (prose(error.reason.text())) } @if !error.log.is_empty() { pre { (error.log.join("\n")) } } }
        @for shown in &result.examples { pre { (example(shown)) } }
    }
}

/// Without the teacher's path to its input.
fn example(shown: &Example) -> String {
    let mut shown = shown.clone();
    if let Origin::File(path) = &mut shown.origin {
        *path = file_name(path);
    }
    strip_str(&example::headed_within(&shown, NARROW)).to_string()
}

fn explanation(problem: usize, mark: &Mark, told: &Explanation) -> Markup {
    let title = Some(told.mistake)
        .filter(|&mistake| mistake != Mistake::None)
        .map_or("", |mistake| mistake.title().text());
    let code = |line: usize| mark.source.as_ref()?.lines().nth(line.checked_sub(1)?);
    html! { div.told {
        b { (labelled(told.certainty, title)) }
        p {
            (prose(told.text.text()))
            @if let Some(evidence) = &told.evidence { (prose(&say!(" ({evidence})", "（{evidence}）"))) }
        }
        @for line in told.lines() { p {
            a href={ "#" (anchor(problem, Some(line))) } { (say!("Line {line}", "第 {line} 行")) } " "
            code { (escaped(code(line).unwrap_or_default().trim())) }
        } }
        @if let Some(quote) = &told.quote { pre { (escaped(quote)) } }
    } }
}

fn source(problem: usize, mark: &Mark) -> Markup {
    let marked = Vec::from_iter(mark.explanations().flat_map(Explanation::lines));
    html! { @if let Some(text) = &mark.source {
        ol.source { @for (number, line) in (1..).zip(text.lines()) {
            @if marked.contains(&number) {
                li.marked { a.anchor id=(anchor(problem, Some(number))) {} (escaped(line)) }
            } @else {
                li { (escaped(line)) }
            }
        } }
    } }
}
