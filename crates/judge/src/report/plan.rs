//! What will be marked and how, as a table and in sentences.

use super::columns::{self, Align};
use crate::base::words::{one_of, phrase, plural};
use crate::data::left_out;
use crate::judges;
use crate::marking::results::{Column, Results, Terms};
use crate::problem::description::{CheckedBy, Description, Limit, LimitOrigin, as_typed};
use itertools::{Itertools, chain};

/// The heading, and a row for each problem.
pub fn rows(results: &Results) -> Vec<Vec<String>> {
    let heading = [
        phrase("problem", "题目"),
        phrase("cases", "测试点"),
        phrase("full", "满分"),
        phrase("time", "时间"),
        phrase("memory", "内存"),
        phrase("reads, writes", "输入输出"),
        phrase("checked by", "比较方式"),
        phrase("rules", "规则"),
        phrase("handed in", "交的人数"),
        phrase("C++ flags", "C++ 编译选项"),
        phrase("subtasks", "子任务"),
    ];
    let at_fault = phrase("in doubt", "有疑问");
    let row = |column: &Column| match &column.plan {
        Some(plan) => row(column, plan),
        None => vec![column.name.clone(), at_fault.to_string()],
    };
    let heading = heading.map(|title| title.to_string()).to_vec();
    chain([heading], results.problems.iter().map(row)).collect()
}

fn row(column: &Column, plan: &Terms) -> Vec<String> {
    let description = &plan.description;
    let count = plan.cases.len();
    let limit = |limit: &Limit, unit: &str| match (amount(limit), &limit.origin) {
        (amount, LimitOrigin::Default) if !description.is_ours => {
            say!("{amount} {unit} (default)", "{amount} {unit}（默认）")
        }
        (amount, _) => format!("{amount} {unit}"),
    };
    let ends = chain(plan.cases.first(), plan.cases.last())
        .dedup()
        .join(" ... ");
    let mut ways = plan
        .files
        .iter()
        .map(|(one, other)| format!("{one}, {other}"))
        .collect_vec();
    if plan.takes_streams {
        ways.push(say!("the streams", "键盘和屏幕"));
    }
    let check = match &description.check {
        CheckedBy::Text => say!("text", "全文"),
        CheckedBy::Words => say!("words", "逐个单词"),
        CheckedBy::Tolerance(error) => {
            let error = as_typed(*error);
            say!("within {error}", "误差 {error}")
        }
        CheckedBy::Checker {
            name, convention, ..
        } => say!("{name} ({convention})", "{name}（{convention}）"),
    };
    vec![
        column.name.clone(),
        say!("{count} ({ends})", "{count}（{ends}）"),
        column.full.to_string(),
        limit(&description.time, &say!("s", "秒")),
        limit(&description.memory, "MB"),
        one_of(ways),
        check,
        one_of(plan.judges.iter().map(|name| judges::title_of(name))),
        plan.handed_in.to_string(),
        or_dash(plan.flags.clone().unwrap_or_default()),
        or_dash(plan.subtasks.iter().join(" + ")),
    ]
}

fn or_dash(cell: String) -> String {
    if cell.is_empty() {
        "-".to_owned()
    } else {
        cell
    }
}

pub fn pupils(results: &Results) -> String {
    let count = results.pupils.len();
    let s = plural(count);
    say!("{count} pupil{s}", "共 {count} 名学生")
}

/// For the terminal, with all that was left out.
pub fn table(results: &Results) -> String {
    let mut all = [
        left_out::sentences(&results.left_out),
        results.notes.clone(),
    ]
    .concat();
    for Column { name, notes, .. } in &results.problems {
        for note in notes {
            all.push(say!("{name}: {note}", "{name}：{note}"));
        }
    }
    let table = columns::table(&rows(results), |_| Align::Left);
    format!("{table}{}\n{}", pupils(results), super::notes(all))
}

fn amount(Limit { least, most, .. }: &Limit) -> String {
    if least == most {
        least.to_string()
    } else {
        say!("{least} to {most}", "{least} 到 {most}")
    }
}

/// A clause on which limits hold, and why.
pub fn limits(description: &Description) -> String {
    let place = &description.place;
    let time = &description.time;
    let memory = &description.memory;
    let [why_time, why_memory] = [time, memory].map(|limit| match &limit.origin {
        LimitOrigin::Default => say!("the default", "默认值"),
        LimitOrigin::Option(option) => say!("from {option}", "由 {option} 指定"),
        LimitOrigin::File(file) => say!("from {file}", "来自 {file}"),
        LimitOrigin::FileOrDefault(file) => say!(
            "from {file} where it gives one, and else the default",
            "{file} 里写了的按它，其余用默认值"
        ),
    });
    let time = amount(time);
    let memory = amount(memory);
    say!(
        "the cases in {place} get {time} s ({why_time}) and {memory} MB ({why_memory})",
        "数据来自 {place}；时间限制 {time} 秒（{why_time}），内存限制 {memory} MB（{why_memory}）"
    )
}

/// A sentence on the checker, if there is one.
pub fn checker(description: &Description) -> Option<String> {
    let CheckedBy::Checker {
        name,
        convention,
        is_packaged,
    } = &description.check
    else {
        return None;
    };
    Some(if *is_packaged {
        say!(
            "the package's checker {name} is run, under {convention}'s convention",
            "会运行数据包里的校验器 {name}（{convention} 写法）来判断对错。"
        )
    } else {
        say!(
            "the checker {name} is run, under {convention}'s convention",
            "用校验器 {name} 判断对错（{convention} 写法）。"
        )
    })
}
