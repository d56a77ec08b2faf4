//! One source's result, as text.

use super::columns::{indented, nested, padded, widest};
use super::{example, explanations, invocation, notes, plan};
use crate::base::bilingual::texts;
use crate::base::text::escaped;
use crate::base::units::MIB;
use crate::base::words::{a_few_of, in_turn, plural, sentence};
use crate::data::left_out;
use crate::judges::verdict::Verdict;
use crate::marking::assessment::{Assessment, CaseResult, Unfit};
use crate::marking::results::Column;
use crate::problem::Problem;
use crate::problem::description::Description;
use crate::problem::scoring::SubtaskScore;
use itertools::{Itertools, chain};

/// What a report says besides what came of the source.
#[derive(Default)]
pub struct Context {
    description: Option<Description>,
    notes: Vec<String>,
    /// What else to try, for a solution that passes.
    pub advice: Option<NextStep>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum NextStep {
    Thorough,
    StressAndThorough,
}

impl Context {
    pub fn of(problem: &Problem) -> Self {
        let of_data = chain!(
            plan::checker(&problem.description),
            problem.notes.clone(),
            left_out::sentences(&problem.description.left_out),
            problem.cases.notes()
        );
        Self {
            description: problem.is_from_data().then(|| problem.description.clone()),
            notes: of_data.collect(),
            advice: None,
        }
    }

    pub fn of_column(column: &Column) -> Self {
        let description = column.plan.as_ref().map(|plan| &plan.description);
        Self {
            description: description
                .filter(|description| !description.is_ours)
                .cloned(),
            notes: chain(description.and_then(plan::checker), column.notes.clone()).collect(),
            advice: None,
        }
    }
}

pub fn whole(result: &Assessment, context: &Context) -> String {
    let width = widest(result.cases.iter().map(|judged| judged.name.as_str()));
    let cases = result.cases.iter().map(|judged| case(judged, width));
    cases.chain([ending(result, context)]).collect()
}

/// The verdict, the name in a column so wide, the time and the memory, and what stands under them.
pub fn case(judged: &CaseResult, width: usize) -> String {
    let verdict = judged.verdict;
    let time_ms = judged.time_ms;
    let name = padded(&judged.name, width);
    let memory = judged.memory_bytes as f64 / MIB as f64;
    let mut text = format!("{verdict:3}  {name}  {time_ms:4} ms  {memory:5.1} MiB\n");
    for fault in &judged.faults {
        let fault = explanations([fault]);
        let input = escaped(&judged.input);
        text += &nested(&say!("{fault}input: {input}\n", "{fault}输入：{input}\n"));
    }
    if judged.verdict != Verdict::Accepted && judged.shown.is_none() {
        text += &indented(judged.message.as_deref().map(example::checker_says));
    }
    text.extend(judged.shown.as_ref().map(example::nested_body));
    text + &indented(texts(&judged.data_fault).map(|fault| escaped(&fault)))
}

/// All that follows the cases' lines.
pub fn ending(result: &Assessment, context: &Context) -> String {
    let name = &result.problem;
    let explained = explanations(&result.explanations);
    let notes = notes(all_notes(result, context));
    if let Some(error) = &result.compile_error {
        // What to change comes ahead of the compiler's own words.
        let reason = indented(chain([escaped(error.reason.text())], error.log.clone()));
        return format!(
            "{name}: {}\n{explained}{reason}{notes}",
            Verdict::CompileError
        );
    }
    let examples = result.examples.iter().map(example::headed).join("");
    let mut text = format!(
        "{examples}{explained}{notes}{}{name}: {}\n",
        scores(result),
        tally(result)
    );
    if let count @ 1.. = result.faults().count() {
        let s = plural(count);
        text += &say!(
            "--thorough found {count} fault{s} that passed by luck\n",
            "--thorough 查出了 {count} 处侥幸通过的隐患\n"
        );
    }
    text
}

/// Each subtask's and the whole, unless the count of verdicts tells it.
pub fn scores(result: &Assessment) -> String {
    let score = &result.score;
    let points = score.points;
    let full = score.full;
    let subtasks = &score.subtasks;
    let says_more_than_verdicts = !subtasks.is_empty() || result.has(Verdict::PartlyCorrect);
    if score.is_unknown || !says_more_than_verdicts {
        return String::new();
    }
    let line = |SubtaskScore {
                    name, points, full, ..
                }: &SubtaskScore| {
        let name = escaped(name);
        say!(
            "subtask {name}: {points} of {full}\n",
            "子任务 {name}：{points} 分（满分 {full}）\n"
        )
    };
    subtasks.iter().map(line).join("")
        + &say!(
            "score: {points} of {full}\n",
            "得分：{points}（满分 {full}）\n"
        )
}

/// A plain report has only one: the rules, the limits and what else to try.
pub fn all_notes(result: &Assessment, context: &Context) -> Vec<String> {
    let stress = invocation::command("stress");
    let thorough = say!(
        "--thorough also looks for faults that pass by luck",
        "加上 --thorough 还能查出侥幸通过的隐患"
    );
    let advice = (context.advice == Some(NextStep::StressAndThorough)).then(|| {
        say!(
            "{stress} tries random inputs, and {thorough}",
            "可以用 {stress} 对拍；{thorough}。"
        )
    });
    let brief_advice = (context.advice == Some(NextStep::Thorough)).then_some(thorough);
    let first = in_turn(chain!(
        texts(&result.standing),
        context.description.as_ref().map(plan::limits),
        brief_advice
    ));
    chain!(
        (!first.is_empty()).then(|| sentence(first)),
        cautions(result).into_iter().map(sentence),
        texts(&result.notes),
        context.notes.clone(),
        advice,
        texts(&result.unchecked)
    )
    .collect()
}

/// Clauses on what its score hangs on.
pub fn cautions(result: &Assessment) -> Vec<String> {
    let unfit = result.unfit_today.iter().map(|unfit| match unfit {
        Unfit::Language(language) => say!(
            "today's contest takes only C++, and no longer {language}",
            "现在的正式比赛只能用 C++，已经不能用 {language} 了"
        ),
        Unfit::Standard(old) => say!(
            "it compiles only as {old}, and would fail in today's contest",
            "代码只能按 {old} 编译，在现在的正式比赛里会编译错误"
        ),
        Unfit::WindowsOnly(code, line) => say!(
            "{code} on line {line} was taken as Windows takes it, and would fail in today's contest",
            "第 {line} 行的 {code} 是按 Windows 上的效果评的，在现在的正式比赛里会出错"
        ),
        Unfit::NoReturn(line) => say!(
            "the function that ends on line {line} returns no value, and may crash under the -O2 of today's contest",
            "到第 {line} 行结束的函数没有 return。现在的正式比赛开 -O2，这样可能会运行错误"
        ),
        Unfit::ExitStatus(status) => say!(
            "it ends with the status {status}, which is RE in today's contest",
            "程序的返回值是 {status}，在现在的正式比赛里算运行错误"
        ),
    });
    let near = result.cases.iter().filter(|case| case.is_near_limit);
    let near = a_few_of(near.map(|case| &case.name));
    let near = (!near.is_empty()).then(|| say!(
        "the time on {near} is so near the limit that another run may differ; the best of up to three counts",
        "测试点 {near} 的用时卡在时间限制附近，再评一次结果可能不同（取最多三次里最快的）"
    ));
    chain(unfit, near).collect()
}

/// How many cases got each verdict, in colour.
pub fn tally(result: &Assessment) -> String {
    if result.compile_error.is_some() {
        return Verdict::CompileError.to_string();
    }
    let verdicts = result.cases.iter().map(|case| case.verdict);
    let counts = verdicts.sorted().dedup_with_count();
    counts
        .map(|(count, verdict)| format!("{count} {verdict}"))
        .join(", ")
}
