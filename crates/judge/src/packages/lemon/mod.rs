//! Lemon's `NAME.cdf`, beside `data/` and `source/`. LemonLime writes it as JSON.

mod binary;
mod flag_sets;

use super::Package;
use super::amounts::{self, MEGABYTE, MILLISECOND};
use super::directory::{Directory, LARGEST_CONTEST};
use super::programs::Interactive;
use super::refusals::{ensure_known, not_followed};
use crate::base::text;
use crate::data::saved;
use crate::judges::limits::StatedLimits;
use crate::judges::{Comparison, Io, LEMON, OLD_LEMON, Spacing, Words};
use crate::problem::checking::Method;
use crate::problem::convention;
use crate::problem::scoring::{Need, Rule, Subtask};
use anyhow::{Context, Result, bail};
use flag_sets::Picked;
use itertools::Itertools;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;

pub const PUPILS_FOLDER: &str = "source";
/// After a test case's number, in the place of an input.
const DEPENDENCE: &str = "_lemon_SUbtaskDEPENDENCE_fLAg";
const USUAL_DIFF: &str = "--ignore-space-change --text --brief";

/// The keys that are followed are the fields below. These serve other types of task.
const HARMLESS: &str = "answerFileExtension interactor interactorName grader sourceFilesPath sourceFilesName graderFilesPath graderFilesName";

/// All that a file says of how to mark.
#[derive(Deserialize, PartialEq)]
pub struct Contest {
    #[serde(default)]
    tasks: Vec<Task>,
    #[serde(skip)]
    is_binary: bool,
}

#[derive(Deserialize, Default, PartialEq)]
#[serde(rename_all = "camelCase", default)]
struct Task {
    problem_title: String,
    source_file_name: String,
    input_file_name: String,
    output_file_name: String,
    standard_input_check: bool,
    standard_output_check: bool,
    task_type: u32,
    sub_folder_check: bool,
    comparison_mode: Option<u32>,
    diff_arguments: Option<String>,
    real_precision: Option<u32>,
    special_judge: String,
    compiler_configuration: BTreeMap<String, String>,
    test_cases: Vec<TestCase>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct TestCase {
    full_score: f64,
    time_limit: f64,
    memory_limit: f64,
    input_files: Vec<String>,
    output_files: Vec<String>,
}

impl Contest {
    pub fn read(directory: &Directory) -> Result<Self> {
        let bytes = directory.bytes(&directory.file, LARGEST_CONTEST)?;
        if bytes.starts_with(binary::MAGIC) {
            return Ok(Self {
                tasks: binary::tasks(&bytes)?,
                is_binary: true,
            });
        }
        let text = text::decode(&saved::as_meant(bytes));
        require!(!text.trim().is_empty(), "it is empty", "它是空的");
        serde_json::from_str(&text).with_context(|| {
            say!(
                "it is not as Lemon or LemonLime writes it",
                "它不符合 Lemon 或 LemonLime 的格式"
            )
        })
    }

    pub fn says_nothing(&self) -> bool {
        self.tasks.is_empty()
    }
}

/// Each problem's names, of which the first is its source's, and its package.
pub fn read(directory: &Directory) -> Result<Vec<(Vec<String>, Result<Package>)>> {
    let contest = Contest::read(directory)?;
    let data = directory.within("data/");
    let problem = |task: &Task| {
        let names = vec![task.source_file_name.clone(), task.problem_title.clone()];
        (names, package(&data, task, contest.is_binary))
    };
    Ok(contest.tasks.iter().map(problem).collect())
}

fn package(directory: &Directory, task: &Task, is_binary: bool) -> Result<Package> {
    match task.task_type {
        0 => {}
        2..=4 => bail!(Interactive),
        other => return Err(not_followed(&format!("taskType: {other}"))),
    }
    ensure_known(task.others.keys().map(String::as_str), &[HARMLESS])?;
    let uses_streams = task.standard_input_check;
    if task.standard_output_check != uses_streams {
        let output = task.standard_output_check;
        return Err(not_followed(&format!(
            "standardInputCheck: {uses_streams}, standardOutputCheck: {output}"
        )));
    }
    let picked = Picked::of(&task.compiler_configuration);
    let lemon = if is_binary { &OLD_LEMON } else { &LEMON };
    let judge = lemon.varied(|judge, offers| {
        picked.terms(judge, offers);
        if uses_streams {
            judge.io = Io::Streams;
        }
    });
    let name = &task.source_file_name;
    let place = if task.sub_folder_check {
        format!("{name}/{name}")
    } else {
        name.clone()
    };
    let files = (task.input_file_name.clone(), task.output_file_name.clone());
    let mut package = Package {
        files: Some(files).filter(|(input, output)| !input.is_empty() && !output.is_empty()),
        pupils_folder: Some(PUPILS_FOLDER),
        source_place: Some(place).filter(|_| !name.is_empty()),
        unknown_flags: picked.unknown,
        ..directory.package(judge)
    };
    let checker =
        |kind: &str| directory.named_checker(&task.special_judge, convention::named(kind));
    match task.comparison_mode.unwrap_or(1) {
        4 => package.checker = Some(checker("lemon")?),
        5 => package.checker = Some(checker("testlib")?),
        mode => package.method = Some(comparison(mode, task, is_binary)?),
    }
    for case in &task.test_cases {
        let subtask = subtask(directory, &mut package, case)?;
        package.subtasks.push(subtask);
    }
    Ok(package)
}

fn comparison(mode: u32, task: &Task, is_binary: bool) -> Result<Method> {
    let diff = task.diff_arguments.as_deref().unwrap_or(USUAL_DIFF);
    Ok(Method::Words(match mode {
        0 => return Ok(Method::Text(Comparison::LINES)),
        1 => Words::BY_LINE,
        2 if diff == USUAL_DIFF => Words {
            spacing: Spacing::SameIndents,
            ..Words::ANYWHERE
        },
        2 => return Err(not_followed(&format!("diff {diff}"))),
        3 => {
            let decimals = task.real_precision.unwrap_or(3);
            let mut words = Words::within(format!("1e-{decimals}").parse()?);
            // Only LemonLime allows a relative error too.
            if is_binary {
                words.tolerance.get_or_insert_default().relative = 0.0;
            }
            words
        }
        _ => return Err(not_followed(&format!("comparisonMode: {mode}"))),
    }))
}

/// A test case is a subtask, and scores the least of its pairs.
fn subtask(directory: &Directory, package: &mut Package, case: &TestCase) -> Result<Subtask> {
    let number = package.subtasks.len() + 1;
    let is_need = |input: &&String| input.ends_with(DEPENDENCE);
    let (needs, inputs): (Vec<_>, Vec<_>) = case.input_files.iter().partition(is_need);
    require!(
        !inputs.is_empty() && inputs.len() == case.output_files.len(),
        "the inputs and the answers of test case {number} do not make pairs",
        "第 {number} 个测试点的输入文件和答案文件配不成对"
    );
    let limits = StatedLimits {
        time: amounts::time(Some(case.time_limit.to_string()), MILLISECOND)?,
        memory: amounts::memory(Some(case.memory_limit.to_string()), MEGABYTE)?,
    };
    let mut cases = Vec::new();
    for (input, answer) in inputs.into_iter().zip(&case.output_files) {
        cases.push(package.add(directory.pair(input, answer)?, limits));
    }
    let need = |flag: &String| match flag.trim_end_matches(DEPENDENCE).parse() {
        Ok(earlier) if (1..number).contains(&earlier) => Ok(Need::CappedBy(earlier - 1)),
        _ => Err(not_followed(flag)),
    };
    let score = amounts::number(&case.full_score.to_string())?;
    Ok(Subtask {
        needs: needs.into_iter().map(need).try_collect()?,
        ..Subtask::new(number, Rule::Min, cases, score)
    })
}
