//! The model solutions, for the teacher: what is wrong with any, and then a line with them all.

use crate::base::text::escaped;
use crate::base::words::a_few_of;
use crate::data::paths::file_of;
use crate::judges::verdict::Verdict;
use crate::marking::model::{ModelFailure, ModelResult, ModelRun, TimedCase};
use crate::marking::results::{Column, Results};
use crate::problem::description::CheckedBy;
use itertools::Itertools;

/// It is empty if there are none.
pub fn report(results: &Results) -> String {
    let all = || {
        let columns = results.problems.iter();
        columns.flat_map(|column| column.models.iter().map(move |model| (column, model)))
    };
    let warnings = all().filter_map(|(column, model)| warning(column, model));
    let mut lines = warnings.collect_vec();
    let cells = all().map(|(column, model)| cell(column, model)).join("  ");
    if !cells.is_empty() {
        lines.push(format!("std  {cells}"));
    }
    lines.iter().map(|line| escaped(line) + "\n").collect()
}

/// A note on the problems that could have been checked, and have none.
pub fn lacking(results: &Results) -> Option<String> {
    let is_lacking = |column: &&Column| column.models.is_empty() && column.fault.is_none();
    let names = results
        .problems
        .iter()
        .filter(is_lacking)
        .map(|column| &column.name);
    let names = a_few_of(names);
    (!names.is_empty()).then(|| say!(
        "no model solution was found for {names}; call it std.cpp in the problem's folder of data, or NAME.cpp in std/",
        "没有找到 {names} 的标程。可以把它存成这道题数据文件夹里的 std.cpp，或者 std 文件夹里的 题目名.cpp。"
    ))
}

/// It is the same in both languages, as a row of marks is.
fn cell(column: &Column, model: &ModelResult) -> String {
    let mut name = column.name.clone();
    if column.models.len() > 1 {
        name += &format!(" [{}]", file_of(&model.file.replace('\\', "/")));
    }
    match &model.run {
        ModelRun::Judged {
            points, slowest, ..
        } => {
            let points = points.map_or("?".to_owned(), |points| points.to_string());
            format!(
                "{name} {points} ({} of {} ms)",
                slowest.time_ms, slowest.limit_ms
            )
        }
        ModelRun::Refused(_) => format!("{name} CE"),
        ModelRun::NotMarked(_) => format!("{name} ?"),
    }
}

fn warning(column: &Column, model: &ModelResult) -> Option<String> {
    let trouble = match &model.run {
        ModelRun::Refused(error) => say!("does not compile: {error}", "编译不过：{error}"),
        ModelRun::NotMarked(reason) => {
            let reason = reason.lines().map(str::trim).join(" ");
            say!("could not be marked: {reason}", "没能评测：{reason}")
        }
        ModelRun::Judged {
            failures, slowest, ..
        } => failure(column, failures).or_else(|| slowness(slowest))?,
    };
    let name = &column.name;
    let file = &model.file;
    Some(say!(
        "warning: the model solution of {name}, {file}, {trouble}",
        "警告：{name} 的标程 {file} {trouble}"
    ))
}

fn failure(column: &Column, failures: &[ModelFailure]) -> Option<String> {
    let verdict = failures.first()?.verdict;
    let alike = failures.iter().filter(|failure| failure.verdict == verdict);
    let cases = a_few_of(alike.map(|failure| &failure.case));
    let has_checker = matches!(&column.plan, Some(plan) if matches!(plan.description.check, CheckedBy::Checker { .. }));
    let suggestion = match verdict {
        Verdict::TimeLimitExceeded => say!(
            "the limit may be too short for this computer (`time` in contest.yaml)",
            "时间限制对这台电脑来说可能太紧了（contest.yaml 里的 `time`）"
        ),
        Verdict::MemoryLimitExceeded => say!(
            "the limit may be too small (`memory` in contest.yaml)",
            "内存限制可能太小了（contest.yaml 里的 `memory`）"
        ),
        Verdict::RuntimeError | Verdict::OutputLimitExceeded => say!(
            "the data may break the statement's bounds or format",
            "数据可能超出了题面的范围，或者格式不对"
        ),
        _ if has_checker => say!(
            "the data or the checker may be wrong",
            "数据或校验器可能有错"
        ),
        _ => say!(
            "the data may be wrong or, if several answers are right, a `checker` or a `tolerance` is missing",
            "数据可能有错；如果答案不唯一或者是实数，那就是还没有设置 `checker` 或 `tolerance`"
        ),
    };
    let verdict = verdict.code();
    Some(say!(
        "gets {verdict} on {cases}; unless it is itself at fault, {suggestion}",
        "在测试点 {cases} 上是 {verdict}。如果标程本身没有问题，{suggestion}。"
    ))
}

fn slowness(
    TimedCase {
        case,
        time_ms,
        limit_ms,
    }: &TimedCase,
) -> Option<String> {
    (2 * time_ms > *limit_ms).then(|| say!(
        "takes {time_ms} of {limit_ms} ms on {case}; a right solution that is a little slower may fail, so the limit may be too short (`time` in contest.yaml)",
        "在测试点 {case} 上用了 {time_ms} 毫秒，超过了限制（{limit_ms} 毫秒）的一半。稍慢一点的正确代码可能会超时，可以考虑放宽 contest.yaml 里的 `time`。"
    ))
}
