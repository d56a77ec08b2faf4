//! `marks.html`. It may be sent to the class, so it has no source, test data or path.

use super::{BANDS, LINKS_FILE, PUPILS_FOLDER, anchor, band, file_name, frame, notes, shade};
use crate::base::words::{phrase, plural};
use crate::data::left_out;
use crate::marking::results::{Mark, Ranked, Results};
use crate::problem::scoring::Points;
use crate::report::loss::Loss;
use crate::report::{marks, plan, ranking};
use itertools::Itertools;
use maud::{Markup, html};
use std::cmp::Reverse;

struct Page<'a> {
    results: &'a Results,
    /// Those of the pupils' pages.
    files: &'a [String],
}

pub fn class_page(results: &Results, files: &[String]) -> String {
    let page = Page { results, files };
    let body = html! {
        link rel="stylesheet" href={ (PUPILS_FOLDER) "/" (LINKS_FILE) };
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
    /// It covers the element that it stands in, and is hidden unless the pupils' pages are there.
    fn link(&self, pupil: usize, anchor: &str) -> Markup {
        let file = self.files[pupil]
            .replace('%', "%25")
            .replace('#', "%23")
            .replace(' ', "%20");
        html! { a.open href={ (PUPILS_FOLDER) "/" (file) "#" (anchor) } aria-label=(self.results.pupils[pupil].name) {} }
    }

    fn ranking(&self) -> Markup {
        let problems = &self.results.problems;
        let has_cost = self.results.marks().any(|mark| mark.slip.is_some());
        html! {
            p.key {
                (ranking::key(self.results)) " "
                @if has_cost { (phrase("In brackets is the mark without the slip. ", "括号里是改掉小失误后的得分。")) }
                span.open { (phrase("A mark or a name leads to that pupil's page.", "点击分数或名字，可以打开这位同学的页面。")) }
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
                    td.name { (pupil.name) (self.link(index, "")) }
                    @for (problem, (mark, column)) in pupil.marks.iter().zip(problems).enumerate() {
                        td class=(shade(mark, column)) {
                            (ranking::cell(mark))
                            @if let Some(slip) = &mark.slip { " " small { "(" (slip.points) ")" } }
                            (self.link(index, &anchor(problem, None)))
                        }
                    }
                    td.total { (ranking::total(pupil)) }
                } } }
            } }
            @for line in ranking::lines(self.results, marks::correction).lines() { p.key { (line) } }
        }
    }

    fn summary(&self, problem: usize) -> Markup {
        let column = &self.results.problems[problem];
        html! { div.problem {
            h2 { (column.name) }
            @if column.fault.is_some() { p.fault { (phrase("Its data, its checker or its settings are in doubt, so it is not fully marked.", "这道题的数据、校验器或设置有疑问，没能评完。")) } }
            @if column.plan.is_some() { (spread(self.results, problem)) }
            (self.losses(problem))
        } }
    }

    /// Each pupil who lost marks is in exactly one row.
    fn losses(&self, problem: usize) -> Markup {
        let column = &self.results.problems[problem];
        let marks = self.results.column(problem).enumerate();
        let losses = marks.filter_map(|(pupil, mark)| Some((pupil, Loss::of(mark, column)?)));
        let losses = losses.collect_vec();
        let count = losses.len();
        let s = plural(count);
        let by_title = losses
            .into_iter()
            .into_group_map_by(|(_, loss)| loss.title().text());
        let rows = by_title
            .into_iter()
            .sorted_by_key(|(title, pupils)| (Reverse(pupils.len()), *title));
        html! {
            @if count > 0 { h3 { (say!("Why {count} pupil{s} lost marks", "{count} 位同学丢分的主要原因")) } }
            @for (title, pupils) in rows { p.mistake {
                b { (title) " (" (pupils.len()) ")" }
                @for (pupil, loss) in pupils { " " span.pupil { (self.results.pupils[pupil].name) (self.link(pupil, &anchor(problem, loss.line()))) } }
            } }
        }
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
        count(&|mark| mark.points().is_none()),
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
        @for row in &rows[1..] { p.plan {
            b { (row[0]) }
            @for (title, text) in rows[0].iter().zip(row).skip(1) { " " span { small { (title) } " " (text) } }
        } }
        p { (plan::pupils(results)) }
        (notes(&left_out::sentences(&results.left_out.iter().map(by_name).collect_vec())))
        (notes(&results.notes))
    }
}
