//! `marks.html`: one file, with no script and nothing to fetch. The address's fragment chooses what is shown.

use super::assessment::Context;
use super::{assessment, commonest, example, marks, plan, ranking};
use crate::base::text::escaped;
use crate::base::units::MIB;
use crate::base::words::phrase;
use crate::data::left_out;
use crate::diagnosis::Explanation;
use crate::marking::result::Assessment;
use crate::marking::results::{Column, Mark, Pupil, Results};
use crate::problem::scoring::Points;
use anstream::adapter::strip_str;
use itertools::Itertools;
use maud::{DOCTYPE, Markup, PreEscaped, html};

const STYLE: &str = include_str!("page.css");
/// The marks between none and all are counted in so many equal bands.
const BANDS: usize = 4;

pub fn page(results: &Results) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(phrase("en", "zh-CN")) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (results.title) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                main #ranking {
                    h1 { (results.title) }
                    @if results.has_unconfined_marks() { p.fault { (phrase(
                        "These marks were made unconfined: a program could have read the answers.",
                        "这些成绩是在没有隔离的情况下评出的，程序有可能偷看过答案。",
                    )) } }
                    (table(results))
                    div.problems { @for index in 0..results.problems.len() { (problem(results, index)) } }
                    (plan(results))
                }
                @for (_, index, pupil) in results.ranking() { (part(results, index, pupil)) }
            }
        }
    };
    page.into_string()
}

/// 0 for no points, one more than `BANDS` for all of them, and a band for the rest.
fn band(mark: &Mark, column: &Column) -> Option<usize> {
    let share = mark.points()?.0 / column.full.0;
    Some(if share > 0.0 {
        1 + ((share + 1e-9) * BANDS as f64) as usize
    } else {
        0
    })
}

fn shade(mark: &Mark, column: &Column) -> String {
    band(mark, column)
        .filter(|_| mark.file.is_some())
        .map_or("absent".to_owned(), |band| format!("band{band}"))
}

fn table(results: &Results) -> Markup {
    html! {
        div.wide { table.ranking {
            thead { tr {
                th { (phrase("Rank", "名次")) }
                th.name { (phrase("Name", "姓名")) }
                @for column in &results.problems { th { (column.name) } }
                th { (phrase("Total", "总分")) }
            } }
            tbody { @for (rank, index, pupil) in results.ranking() { tr {
                td { (rank) }
                td.name { a href={ "#p" (index) } { (pupil.name) } }
                @for (number, (mark, column)) in pupil.marks.iter().zip(&results.problems).enumerate() {
                    td class=(shade(mark, column)) { a href={ "#p" (index) "-" (number) } title=(marks::brief(mark)) {
                        (ranking::cell(mark))
                        @if let Some(slip) = &mark.slip { " " small { "(" (slip.points) ")" } }
                    } }
                }
                td.total { (ranking::total(pupil)) }
            } } }
        } }
        p.key { (phrase(
            "Click a mark for its cases and its source. A dash is not handed in, ? is not known, and in brackets is the mark without a slip.",
            "点击分数可以查看测试点和代码。- 表示没有交，? 表示未能评分，括号里是改掉小失误后的得分。",
        )) }
    }
}

fn plan(results: &Results) -> Markup {
    let rows = plan::rows(results);
    html! {
        h2 { (phrase("What was marked", "评测设置")) }
        div.wide { table.plan {
            thead { tr { @for title in &rows[0] { th { (title) } } } }
            tbody { @for row in &rows[1..] { tr { @for text in row { td { (text) } } } } }
        } }
        p { (plan::pupils(results)) }
        (notes(&[left_out::sentences(&results.left_out), results.notes.clone()].concat()))
    }
}

fn problem(results: &Results, index: usize) -> Markup {
    let column = &results.problems[index];
    let counts = results
        .column(index)
        .filter_map(|mark| band(mark, column))
        .counts();
    let most = counts.values().copied().max().unwrap_or(1);
    let edge = |band: usize| Points(column.full.0 * band as f64 / BANDS as f64);
    let label = |band: usize| match band {
        0 => "0".to_owned(),
        _ if band > BANDS => column.full.to_string(),
        _ => format!("< {}", edge(band)),
    };
    let mistakes = commonest::ranked(results.column(index).filter_map(Mark::assessment));
    html! {
        section.problem {
            h2 { (column.name) }
            @if let Some(fault) = &column.fault { p.fault { (fault) } }
            @if !counts.is_empty() { table.spread { @for band in (0..=BANDS + 1).rev() {
                @let count = counts.get(&band).copied().unwrap_or(0);
                tr { th { (label(band)) } td { span class={ "band" (band) } style={ "width:" (85 * count / most) "%" } {} " " (count) } }
            } } }
            @if !mistakes.is_empty() {
                h3 { (phrase("The commonest mistakes, and how many made each", "最常见的问题（左边是人数）")) }
                table.mistakes { @for (count, text) in mistakes { tr { th { (count) } td { (text) } } } }
            }
            (notes(&column.notes))
        }
    }
}

fn notes(notes: &[String]) -> Markup {
    html! { @if !notes.is_empty() { ul.notes { @for note in notes { li { (note) } } } } }
}

/// It has nothing of any other pupil, so that it can be sent home.
fn part(results: &Results, index: usize, pupil: &Pupil) -> Markup {
    html! {
        article id={ "p" (index) } {
            nav {
                a href="#ranking" { (phrase("← Ranking", "← 返回排名")) }
                button onclick="print()" { (phrase("Print this pupil", "打印这位同学的成绩")) }
            }
            h1 { (pupil.name) " · " (ranking::total(pupil)) }
            p.key { (results.title) }
            @for (number, (mark, column)) in pupil.marks.iter().zip(&results.problems).enumerate() {
                section id={ "p" (index) "-" (number) } {
                    h2 class=(shade(mark, column)) { (column.name) " · " (ranking::cell(mark)) " / " (column.full) }
                    p { (marks::brief(mark)) }
                    @if let Some(cost) = marks::cost_of_slip(mark) { p.slip { (cost) } }
                    @if let Some(result) = mark.assessment() { (details(result)) }
                    (source(mark))
                }
            }
        }
    }
}

fn details(result: &Assessment) -> Markup {
    let plain = |text: String| strip_str(&text).to_string();
    let own_notes = assessment::all_notes(result, &Context::default());
    html! {
        @if !result.cases.is_empty() { ul.cases { @for case in &result.cases {
            li class=(case.verdict.code()) title=[&case.message] {
                b { (case.verdict.code()) } " " (case.name)
                small { (case.time_ms) " ms, " (format!("{:.1}", case.memory_bytes as f64 / MIB as f64)) " MiB" }
            }
        } } }
        @let scores = assessment::scores(result);
        @if !scores.is_empty() { pre { (scores) } }
        @for told in result.all_explanations() { p.told { (plain(super::explanations([told]))) } }
        @if let Some(error) = &result.compile_error { pre { (error.reason) "\n" (error.log.join("\n")) } }
        @for shown in &result.examples { pre { (plain(example::headed(shown))) } }
        (notes(&own_notes))
    }
}

fn source(mark: &Mark) -> Markup {
    let explanations = mark
        .assessment()
        .into_iter()
        .flat_map(Assessment::all_explanations);
    let marked = explanations.filter_map(Explanation::line).collect_vec();
    html! { @if let (Some(file), Some(text)) = (&mark.file, &mark.source) {
        p.key { (file) }
        ol.source { @for (number, line) in (1..).zip(text.lines()) {
            li.marked[marked.contains(&number)] { (escaped(line)) }
        } }
    } }
}
