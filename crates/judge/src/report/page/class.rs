//! `marks.html`. It may be sent to the class, so it has no source, test data or path.

use super::{BANDS, PUPILS_FOLDER, anchor, band, file_name, frame, notes, shade};
use crate::base::words::{phrase, plural};
use crate::data::left_out;
use crate::marking::results::{Mark, Ranked, Results};
use crate::problem::scoring::Points;
use crate::report::{commonest, marks, plan, ranking};
use itertools::Itertools;
use maud::{Markup, html};

struct Page<'a> {
    results: &'a Results,
    /// Those of the pupils' pages.
    files: &'a [String],
}

pub fn class_page(results: &Results, files: &[String]) -> String {
    let page = Page { results, files };
    let body = html! {
        h1 { (results.title) }
        @if results.has_unconfined_marks() { p.fault { (phrase(
            "These marks were made unconfined: a program could have read the answers.",
            "这些成绩是在没有隔离的情况下评出的，程序有可能偷看过答案。",
        )) } }
        (page.ranking())
        div.problems { @for index in 0..results.problems.len() { (page.summary(index)) } }
        (plan(results))
    };
    frame(&results.title, body)
}

impl Page<'_> {
    fn link(&self, pupil: usize, anchor: &str) -> String {
        let file = self.files[pupil]
            .replace('%', "%25")
            .replace('#', "%23")
            .replace(' ', "%20");
        format!("{PUPILS_FOLDER}/{file}#{anchor}")
    }

    fn ranking(&self) -> Markup {
        let problems = &self.results.problems;
        let has_cost = self.results.marks().any(|mark| mark.slip.is_some());
        html! {
            p.key {
                (ranking::key(self.results)) " "
                @if has_cost { (phrase("In brackets is the mark without the slip. ", "括号里是改掉小失误后的得分。")) }
                (phrase("A mark leads to that pupil's page.", "点击分数可以打开这位同学的页面。"))
            }
            div.wide { table.ranking {
                thead { tr {
                    th { (phrase("Rank", "名次")) }
                    th.name { (phrase("Name", "姓名")) }
                    @for column in problems { th { (column.name) } }
                    th { (phrase("Total", "总分")) }
                } }
                tbody { @for Ranked { rank, index, pupil } in self.results.ranking() { tr {
                    td { (ranking::rank(rank)) }
                    td.name { a href=(self.link(index, "")) { (pupil.name) } }
                    @for (problem, (mark, column)) in pupil.marks.iter().zip(problems).enumerate() {
                        td class=(shade(mark, column)) { a href=(self.link(index, &anchor(problem, None))) {
                            (ranking::cell(mark))
                            @if let Some(slip) = &mark.slip { " " small { "(" (slip.points) ")" } }
                        } }
                    }
                    td.total { (ranking::total(pupil)) }
                } } }
            } }
            @for line in ranking::lines(self.results, marks::correction).lines() { p.key { (line) } }
        }
    }

    fn summary(&self, problem: usize) -> Markup {
        let (results, column) = (self.results, &self.results.problems[problem]);
        let (mistakes, left_out) = commonest::ranked(results.column(problem).map(Mark::assessment));
        let s = plural(left_out);
        html! { div.problem {
            h2 { (column.name) }
            @if column.fault.is_some() { p.fault { (phrase("Its data, its checker or its settings are in doubt, so it is not fully marked.", "这道题的数据、校验器或设置有疑问，没能评完。")) } }
            @if column.plan.is_some() { (spread(results, problem)) }
            @if !mistakes.is_empty() { h3 { (phrase("Who made which mistake", "谁犯了什么错")) } }
            @for (mistake, makers) in mistakes { p.mistake {
                b { (mistake.title()) " (" (makers.len()) ")" }
                @for (pupil, told) in makers { " " a href=(self.link(pupil, &anchor(problem, told.line()))) { (results.pupils[pupil].name) } }
            } }
            @if left_out > 0 { p.key { (say!("The pupils' pages have {left_out} more kind{s} of mistake.", "还有 {left_out} 种问题没有列出，见各位同学的页面。")) } }
        } }
    }
}

fn spread(results: &Results, problem: usize) -> Markup {
    let column = &results.problems[problem];
    let marks = results.column(problem).collect_vec();
    let mut known = marks.iter().flat_map(|mark| mark.points());
    let is_whole = known.all(|points| points.0.fract() == 0.0);
    let step = if is_whole { 1.0 } else { 0.1 };
    // The least mark in a band.
    let least = |band: usize| {
        ((column.full.0 * (band - 1) as f64 / BANDS as f64 / step - 1e-9).ceil() * step).max(step)
    };
    let label = |band: usize| match band {
        0 => Some("0".to_owned()),
        _ if band > BANDS => Some(column.full.to_string()),
        _ => (least(band) < least(band + 1)).then(|| {
            let edges = [least(band), least(band + 1) - step].map(|edge| Points(edge).to_string());
            edges.iter().dedup().join("–")
        }),
    };
    let count = |is_it: &dyn Fn(&Mark) -> bool| marks.iter().filter(|mark| is_it(mark)).count();
    let mut bars = Vec::new();
    for own in (0..=BANDS + 1).rev() {
        let count = count(&|mark| band(mark, column) == Some(own));
        bars.extend(label(own).map(|label| (label, format!("band{own}"), count)));
    }
    let absent = (say!("not handed in", "没有交"), count(&Mark::is_absent));
    let unknown = (
        say!("not known", "未能评分"),
        count(&|own| own.points().is_none()),
    );
    for (label, count) in [absent, unknown] {
        bars.extend((count > 0).then(|| (label, "absent".to_owned(), count)));
    }
    html! { table.spread { @for (label, shade, count) in bars {
        tr { th { (label) } td { span class=(shade) style={ "width:" (85 * count / marks.len()) "%" } {} " " (count) } }
    } } }
}

fn plan(results: &Results) -> Markup {
    let rows = plan::rows(results);
    let by_name = |file: &left_out::LeftOut| file.reason.of(file_name(&file.path));
    html! {
        h2 { (phrase("What was marked", "评测设置")) }
        div.wide { table.plan {
            thead { tr { @for title in &rows[0] { th { (title) } } } }
            tbody { @for row in &rows[1..] { tr { @for text in row { td { (text) } } } } }
        } }
        p { (plan::pupils(results)) }
        (notes(&left_out::sentences(&results.left_out.iter().map(by_name).collect_vec())))
        (notes(&results.notes))
    }
}
