//! LemonLime's `NAME.cdf`, beside `data/` and `source/`.

use super::Package;
use super::amounts::{self, MEGABYTE, MILLISECOND};
use super::directory::{Directory, LARGEST_CONTEST, not_followed};
use super::programs::Interactive;
use crate::judges::limits::StatedLimits;
use crate::judges::{Comparison, LEMON, LEMON_STREAMS, Spacing, Words};
use crate::problem::checking::Method;
use crate::problem::convention;
use crate::problem::scoring::{Need, Rule, Subtask};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde::Deserialize;

/// After a test case's number, in the place of an input.
const DEPENDENCE: &str = "_lemon_SUbtaskDEPENDENCE_fLAg";
const USUAL_DIFF: &str = "--ignore-space-change --text --brief";

#[derive(Deserialize)]
struct Contest {
    tasks: Vec<Task>,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct Task {
    problem_title: String,
    source_file_name: String,
    input_file_name: String,
    output_file_name: String,
    standard_input_check: bool,
    standard_output_check: bool,
    task_type: u8,
    sub_folder_check: bool,
    comparison_mode: Option<u8>,
    diff_arguments: Option<String>,
    real_precision: Option<u8>,
    special_judge: String,
    test_cases: Vec<TestCase>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TestCase {
    full_score: u32,
    time_limit: u32,
    memory_limit: u32,
    input_files: Vec<String>,
    output_files: Vec<String>,
}

/// Each problem's names, of which the first is its source's, and its package.
pub fn read(directory: &Directory) -> Result<Vec<(Vec<String>, Result<Package>)>> {
    let text = directory.text(&directory.file, LARGEST_CONTEST)?;
    ensure!(
        !text.contains(|c: char| c.is_control() && !c.is_whitespace()),
        say!(
            "it is in Lemon's old binary form; open the contest in today's LemonLime and save it",
            "这是旧版 Lemon 的二进制格式。请用新版 LemonLime 打开比赛，再保存一次"
        )
    );
    ensure!(!text.trim().is_empty(), say!("it is empty", "它是空的"));
    let contest: Contest = serde_json::from_str(&text).with_context(|| {
        say!(
            "it is not as LemonLime writes it",
            "它不符合 LemonLime 的格式"
        )
    })?;
    let data = directory.within("data/");
    let problem = |task: &Task| {
        (
            vec![task.source_file_name.clone(), task.problem_title.clone()],
            package(&data, task),
        )
    };
    Ok(contest.tasks.iter().map(problem).collect())
}

fn package(directory: &Directory, task: &Task) -> Result<Package> {
    match task.task_type {
        0 => {}
        2..=4 => bail!(Interactive),
        other => return Err(not_followed(&format!("taskType: {other}"))),
    }
    let judge = match (task.standard_input_check, task.standard_output_check) {
        (true, true) => &LEMON_STREAMS,
        (false, false) => &LEMON,
        (input, output) => {
            return Err(not_followed(&format!(
                "standardInputCheck: {input}, standardOutputCheck: {output}"
            )));
        }
    };
    let files = (task.input_file_name.clone(), task.output_file_name.clone());
    let mut package = Package {
        judge: Some(judge),
        files: Some(files).filter(|(input, output)| !input.is_empty() && !output.is_empty()),
        has_subfolders: Some(task.sub_folder_check),
        ..directory.package()
    };
    let checker =
        |kind: &str| directory.named_checker(&task.special_judge, convention::named(kind));
    match (
        task.comparison_mode.unwrap_or(1),
        task.diff_arguments.as_deref().unwrap_or(USUAL_DIFF),
    ) {
        (0, _) => package.method = Some(Method::Text(Comparison::LINES)),
        (1, _) => package.method = Some(Method::Words(Words::BY_LINE)),
        (2, USUAL_DIFF) => {
            package.method = Some(Method::Words(Words {
                spacing: Spacing::SameIndents,
                ..Words::ANYWHERE
            }))
        }
        (2, other) => return Err(not_followed(&format!("diff {other}"))),
        (3, _) => {
            package.method = Some(Method::Words(Words::within(
                0.1_f64.powi(task.real_precision.unwrap_or(3).into()),
            )))
        }
        (4, _) => package.checker = Some(checker("lemon")?),
        (5, _) => package.checker = Some(checker("testlib")?),
        (other, _) => return Err(not_followed(&format!("comparisonMode: {other}"))),
    }
    for case in &task.test_cases {
        let subtask = subtask(directory, &mut package, case)?;
        package.subtasks.push(subtask);
    }
    Ok(package)
}

/// A test case is a subtask, and scores the least of its pairs.
fn subtask(directory: &Directory, package: &mut Package, case: &TestCase) -> Result<Subtask> {
    let number = package.subtasks.len() + 1;
    let (needs, inputs): (Vec<&String>, Vec<&String>) = case
        .input_files
        .iter()
        .partition(|input| input.ends_with(DEPENDENCE));
    ensure!(
        !inputs.is_empty() && inputs.len() == case.output_files.len(),
        say!(
            "the inputs and the answers of test case {number} do not make pairs",
            "第 {number} 个测试点的输入文件和答案文件配不成对"
        )
    );
    let limits = StatedLimits {
        time: amounts::time(Some(case.time_limit.to_string()), MILLISECOND)?,
        memory: amounts::memory(Some(case.memory_limit.to_string()), MEGABYTE)?,
    };
    let add = |(input, answer): (&String, &String)| {
        Ok(package.add(directory.pair(input, answer)?, limits))
    };
    let cases = inputs
        .into_iter()
        .zip(&case.output_files)
        .map(add)
        .collect::<Result<Vec<usize>>>()?;
    let need = |flag: &String| {
        let earlier = flag
            .trim_end_matches(DEPENDENCE)
            .parse()
            .ok()
            .filter(|other| (1..number).contains(other));
        earlier
            .map(|other| Need::CappedBy(other - 1))
            .ok_or_else(|| not_followed(flag))
    };
    Ok(Subtask {
        needs: needs.into_iter().map(need).try_collect()?,
        ..Subtask::new(number, Rule::Min, cases, case.full_score.into())
    })
}
