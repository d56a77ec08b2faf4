//! Where one and the same slip costs a whole class all its marks, a setting that nobody gave is the likelier mistake.

use super::resolve::{Origin, Settings};
use super::{Plan, PlannedProblem};
use crate::habits::opens;
use crate::judges::verdict::Verdict;
use crate::languages::Language;
use crate::marking::results::{Mark, Results, Work};
use crate::problem::Problem;
use crate::problem::scoring::Points;
use itertools::Itertools;

const FEWEST_SOURCES: usize = 3;

/// What all the sources do, and the setting under which that is right.
struct SharedSlip {
    slip: String,
    setting: String,
}

/// Whether it may take back any marks of this plan.
pub fn is_armed(plan: &Plan) -> bool {
    plan.problems.iter().any(|problem| problem.link.is_some())
}

/// Takes back the marks of each problem that shows such a slip.
pub fn withhold_doubted(plan: &Plan, results: &mut Results) {
    for (index, problem) in plan.problems.iter().enumerate() {
        if let Some(advice) = advice(problem, results.column(index)) {
            results.withhold(index, advice);
        }
    }
}

fn advice<'a>(planned: &PlannedProblem, marks: impl Iterator<Item = &'a Mark>) -> Option<String> {
    let link = planned.link.as_ref()?;
    let settings = planned.settings.as_ref()?;
    let problem = &planned.column.ready.as_ref().ok()?.problem;
    let was_run = |mark: &&Mark| {
        mark.source.is_some() && mark.assessment().is_some() && !mark.has_compile_error()
    };
    let all = marks.collect_vec();
    let marks = all.iter().copied().filter(was_run).collect_vec();
    // Work that is in doubt for its own reasons does not speak for the setting.
    let is_in_doubt = |mark: &&&Mark| matches!(mark.work, Work::NotMarked(_));
    let in_doubt = all.iter().filter(is_in_doubt).count();
    let are_enough = marks.len() > 1 && marks.len() + in_doubt >= FEWEST_SOURCES;
    let is_zero = |mark: &&Mark| mark.judged_points() == Some(Points(0.0));
    if !are_enough || !marks.iter().all(is_zero) {
        return None;
    }
    let SharedSlip { slip, setting } =
        other_way(&marks, problem, settings).or_else(|| more_memory(&marks, settings))?;
    let name = &link.key;
    let count = marks.len();
    let file = link.file.display();
    Some(say!(
        "all {count} sources for {name} score 0 because {slip}, so a setting is the likelier mistake; give {name} `{setting}` in {file}, which --plan writes, or state there the setting that you mean",
        "{name} 的 {count} 份代码都是 0 分，原因也一样：{slip}。多半是设置不对。请在 {file}（加上 --plan 可以生成）里给 {name} 写上 `{setting}`；如果现在的设置就是对的，也请在那里写明"
    ))
}

/// Whether anybody has said that it uses files, or that it does not.
fn is_way_given(problem: &Problem, settings: &Settings) -> bool {
    let are_rules_chosen = matches!(settings.rules.origin, Origin::Option | Origin::ContestFile);
    let is_declared = settings.files.value.is_some() || problem.source_place.is_some();
    are_rules_chosen || is_declared || settings.uses_files.value.is_some()
}

fn other_way(marks: &[&Mark], problem: &Problem, settings: &Settings) -> Option<SharedSlip> {
    let wanted = problem.files_on(problem.judges[0]).map(|(input, _)| input);
    let opened = marks
        .iter()
        .map(|mark| input_of(mark))
        .all_equal_value()
        .ok()?;
    if opened.as_deref() == wanted || is_way_given(problem, settings) {
        return None;
    }
    let Some(input) = opened else {
        return Some(SharedSlip {
            slip: say!("they open no file", "它们都没有用文件读写"),
            setting: "files: false".to_owned(),
        });
    };
    let setting = match input.strip_suffix(".in")? {
        stem if stem == problem.name => "files: true".to_owned(),
        stem => format!("filename: {stem}"),
    };
    Some(SharedSlip {
        slip: say!("they read {input}", "它们都从 {input} 读入"),
        setting,
    })
}

fn more_memory(marks: &[&Mark], settings: &Settings) -> Option<SharedSlip> {
    let mut limits = settings.cases.iter().map(|(_, limits)| limits.memory);
    let is_default = limits.all(|memory| memory.origin == Origin::Default);
    (is_default && marks.iter().all(|mark| lacks_memory(mark))).then(|| SharedSlip {
        slip: say!(
            "they take more memory than the default",
            "它们用的内存都超过了默认的限制"
        ),
        setting: "memory: 512m".to_owned(),
    })
}

fn input_of(mark: &Mark) -> Option<String> {
    let language = Language::of(mark.file.as_ref()?.as_ref())?;
    let mut openings = opens::find(mark.source.as_ref()?, language).into_iter();
    Some(
        openings
            .find(|opening| opening.is_live && opening.is_input)?
            .name,
    )
}

fn lacks_memory(mark: &Mark) -> bool {
    let cases = mark
        .assessment()
        .into_iter()
        .flat_map(|result| &result.cases);
    cases.map(|case| case.verdict).all_equal_value() == Ok(Verdict::MemoryLimitExceeded)
}
