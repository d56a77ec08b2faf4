//! One pupil's page. It has nothing of anybody else's, and no path of the teacher's.

use super::cases::cases;
use super::findings::Findings;
use super::key::key;
use super::{anchor, file_name, frame, notes, prose, shade};
use crate::base::bilingual::texts;
use crate::base::words::{phrase, sentence};
use crate::diagnosis::InputOrigin;
use crate::marking::assessment::{Assessment, CompileError};
use crate::marking::example::Example;
use crate::marking::results::{Column, Mark, PupilMarks, Results, Work};
use crate::report::loss::Loss;
use crate::report::{example, marks, ranking};
use anstream::adapter::strip_str;
use itertools::{Itertools, chain};
use maud::{Markup, html};

/// So many characters before the place where an output differs fit on a telephone.
const NARROW: usize = 14;
const SEPARATORS: [char; 2] = ['/', '\\'];

pub fn pupil_page(results: &Results, rank: Option<usize>, pupil: &PupilMarks) -> String {
    let rank = ranking::rank(rank);
    let total = ranking::total(pupil);
    let count = results.pupils.len();
    let judged = || pupil.marks.iter().flat_map(Mark::assessment);
    let mut shared = judged().next().map(notes_on).unwrap_or_default();
    shared.retain(|note| judged().all(|result| notes_on(result).contains(note)));
    let parts = || pupil.marks.iter().zip(&results.problems).enumerate();
    let body = html! { div.sheets {
        div.name-bar { p { b { (pupil.name) } " " (say!("total {total}, rank {rank} of {count}", "总分 {total}，第 {rank} 名（共 {count} 人）")) } }
        main { div {
            h1 { (results.title) }
            p.marks { @for (problem, (mark, column)) in parts() {
                a class=(shade(mark, column)) href={ "#" (anchor(problem, None)) } { (column.name) " " b { (ranking::cell(mark)) } } " "
            } }
            @for (problem, (mark, column)) in parts() { (part(&Findings { problem, mark }, column, &shared)) }
            (key(pupil))
            (notes(&shared))
        } }
    } };
    frame(&format!("{} · {}", pupil.name, results.title), body)
}

fn notes_on(result: &Assessment) -> Vec<String> {
    let standing = result.standing.iter().map(sentence);
    chain!(standing, texts(&result.notes), texts(&result.unchecked)).collect()
}

/// One problem. The `shared` notes stand once, at the end of the page.
fn part(findings: &Findings, column: &Column, shared: &[String]) -> Markup {
    let mark = findings.mark;
    let loss =
        Loss::of(mark, column).filter(|loss| matches!(loss, Loss::Misplaced | Loss::Refused));
    html! {
        h2 class=(shade(mark, column)) { a.anchor id=(anchor(findings.problem, None)) {} (column.name) " · " (ranking::cell(mark)) " / " (column.full) }
        @if let Some(loss) = loss { div.told.cause { b { (loss.title()) } (first_error(mark)) } }
        (findings.leading())
        @if let Some(cost) = marks::cost_of_slip(mark) { p.told.slip { b { (phrase("Slip: ", "小失误：")) } (prose(&cost)) } }
        p { (prose(&brief(mark))) }
        @if let Some(result) = mark.assessment() {
            (cases(result))
            @if let Some(error) = &result.compile_error { (compilers_words(error, result.lead().is_none())) }
            @for shown in &result.examples { pre { (example(shown)) } }
            (findings.lesser())
            (notes(notes_on(result).iter().filter(|note| !shared.contains(note))))
        }
        (findings.source())
    }
}

/// Where to look, if the compiler gives a line.
fn first_error(mark: &Mark) -> Markup {
    let line = || {
        let log = &mark.assessment()?.compile_error.as_ref()?.log;
        let error = log.iter().find(|line| line.contains("error"))?;
        error.split(':').nth(1)?.parse::<usize>().ok()
    };
    html! { @if let Some(line) = line() { p { (say!(
        "The compiler's first error is on line {line}. Mend that one first, since the others often follow from it.",
        "编译器报的第一个错误在第 {line} 行。先改这一个，后面的错误常常是它引起的。"
    )) } } }
}

fn compilers_words(error: &CompileError, is_open: bool) -> Markup {
    let reason = prose(error.reason.text());
    html! { @if error.log.is_empty() { p { (reason) } } @else {
        details open[is_open] { summary { (reason) } pre { (error.log.join("\n")) } }
    } }
}

/// With each path given from the pupil's folder. Any other trouble is the teacher's or the machine's.
fn brief(mark: &Mark) -> String {
    let folder = mark.folder.as_deref().unwrap_or_default();
    let around = folder.rfind(SEPARATORS).map_or("", |end| &folder[..end]);
    let class = if around.is_empty() { folder } else { around };
    let is_about_their_files = |reason: &str| !folder.is_empty() && reason.contains(class);
    if let Work::NotMarked(reason) = &mark.work
        && !is_about_their_files(reason)
    {
        let unmarked = say!(
            "not marked; the teacher has the reason",
            "未评分，原因请问老师"
        );
        return marks::correction(mark).unwrap_or(unmarked);
    }
    let starts = [folder, around]
        .into_iter()
        .filter(|start| !start.is_empty());
    starts
        .cartesian_product(SEPARATORS)
        .fold(marks::brief(mark), |text, (start, separator)| {
            text.replace(&format!("{start}{separator}"), "")
        })
}

/// Without the teacher's path to its input.
fn example(shown: &Example) -> String {
    let mut shown = shown.clone();
    if let InputOrigin::File(path) = &mut shown.origin {
        *path = file_name(path);
    }
    // The indent would take an eighth of a telephone's width.
    strip_str(&example::headed_within(&shown, NARROW))
        .to_string()
        .replace("\n     ", "\n ")
}
