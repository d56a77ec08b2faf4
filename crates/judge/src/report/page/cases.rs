//! The cases of one problem on a pupil's page, grouped by subtask.

use crate::base::units::MIB;
use crate::base::words::all_of;
use crate::judges::verdict::Verdict;
use crate::marking::assessment::{Assessment, CaseResult};
use crate::problem::scoring::{Rule, SubtaskScore};
use itertools::Itertools;
use maud::{Markup, html};

pub fn cases(result: &Assessment) -> Markup {
    if result.cases.is_empty() {
        return html! {};
    }
    let subtasks = &result.score.subtasks;
    let is_grouped = |index: usize| {
        subtasks
            .iter()
            .any(|subtask| subtask.cases.contains(&index))
    };
    let others = result
        .cases
        .iter()
        .enumerate()
        .filter(|&(index, _)| !is_grouped(index));
    html! {
        @for subtask in subtasks { (group(result, subtask)) }
        p.cases { @for (_, case) in others { (tile(case)) } }
    }
}

fn group(result: &Assessment, subtask: &SubtaskScore) -> Markup {
    let SubtaskScore {
        name, points, full, ..
    } = subtask;
    let cases = subtask
        .cases
        .iter()
        .filter_map(|&index| result.cases.get(index))
        .collect_vec();
    html! {
        p.subtask {
            b { (say!("Subtask {name}: {points} of {full}", "子任务 {name}：{points} 分（满分 {full}）")) }
            @if let Some(reason) = reason(subtask, &cases) { " " (reason) }
        }
        p.cases { @for case in cases { (tile(case)) } }
    }
}

/// Why it lost points.
fn reason(subtask: &SubtaskScore, cases: &[&CaseResult]) -> Option<String> {
    if !subtask.held_back_by.is_empty() {
        let needed = all_of(&subtask.held_back_by);
        return Some(say!(
            "It counts only as far as subtask {needed} is passed.",
            "它依赖子任务 {needed}，那里没有全部通过，这里也就拿不到分。"
        ));
    }
    let failed = cases
        .iter()
        .filter(|case| case.verdict != Verdict::Accepted)
        .count();
    let count = cases.len();
    (subtask.points.0 < subtask.full.0 && count > 0).then(|| match subtask.rule {
        Rule::Min => say!(
            "Its worst case decides, and {failed} of {count} failed.",
            "按最差的测试点给分，{count} 个里有 {failed} 个没通过。"
        ),
        Rule::Max => say!("Its best case decides.", "按最好的测试点给分。"),
        Rule::Sum => say!(
            "Each case has its own points, and {failed} of {count} failed.",
            "每个测试点单独计分，{count} 个里有 {failed} 个没通过。"
        ),
        Rule::Extra => say!(
            "An extra case earns nothing, and costs points if it fails.",
            "额外的测试点不加分，没通过要扣分。"
        ),
    })
}

fn tile(case: &CaseResult) -> Markup {
    let mib = format!("{:.1}", case.memory_bytes as f64 / MIB as f64);
    html! { span class=(case.verdict.code()) title=[&case.message] {
        b { (case.verdict.code()) } " " (case.name)
        small { (case.time_ms) " ms " (mib) " MiB" }
    } }
}
