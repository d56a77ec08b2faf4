//! LemonLime's `NAME.cdf`, beside `data/` and `source/`.

use super::Package;
use super::amounts::{self, MEGABYTE, MILLISECOND};
use super::directory::{Directory, LARGEST_CONTEST, ensure_known, not_followed};
use super::programs::Interactive;
use crate::judges::limits::StatedLimits;
use crate::judges::{Comparison, Judge, LEMON, LEMON_STREAMS, Spacing, Words};
use crate::languages::Language::{self, C, Cpp, Java, Pascal, Python};
use crate::problem::checking::Method;
use crate::problem::convention;
use crate::problem::scoring::{Need, Rule, Subtask};
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;

/// After a test case's number, in the place of an input.
const DEPENDENCE: &str = "_lemon_SUbtaskDEPENDENCE_fLAg";
const USUAL_DIFF: &str = "--ignore-space-change --text --brief";

/// The keys that are followed are the fields below. These serve other types of task.
const HARMLESS: &str = "answerFileExtension interactor interactorName grader sourceFilesPath sourceFilesName graderFilesPath graderFilesName";
/// What the name of each language's compiler has in it.
const COMPILERS: [(&str, Language); 6] = [
    ("++", Cpp),
    ("gcc", C),
    ("fpc", Pascal),
    ("jdk", Java),
    ("java", Java),
    ("python", Python),
];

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
    compiler_configuration: BTreeMap<String, String>,
    test_cases: Vec<TestCase>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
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
    require!(
        !text.contains(|c: char| c.is_control() && !c.is_whitespace()),
        "it is in Lemon's old binary form; open the contest in today's LemonLime and save it",
        "这是旧版 Lemon 的二进制格式。请用新版 LemonLime 打开比赛，再保存一次"
    );
    require!(!text.trim().is_empty(), "it is empty", "它是空的");
    let contest: Contest = serde_json::from_str(&text).with_context(|| {
        say!(
            "it is not as LemonLime writes it",
            "它不符合 LemonLime 的格式"
        )
    })?;
    let data = directory.within("data/");
    let problem = |task: &Task| {
        let names = vec![task.source_file_name.clone(), task.problem_title.clone()];
        (names, package(&data, task))
    };
    Ok(contest.tasks.iter().map(problem).collect())
}

fn package(directory: &Directory, task: &Task) -> Result<Package> {
    match task.task_type {
        0 => {}
        2..=4 => bail!(Interactive),
        other => return Err(not_followed(&format!("taskType: {other}"))),
    }
    ensure_known(task.others.keys().map(String::as_str), &[HARMLESS])?;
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
        files: Some(files).filter(|(input, output)| !input.is_empty() && !output.is_empty()),
        has_subfolders: Some(task.sub_folder_check),
        ..directory.package(terms(judge, task)?)
    };
    let checker =
        |kind: &str| directory.named_checker(&task.special_judge, convention::named(kind));
    match task.comparison_mode.unwrap_or(1) {
        4 => package.checker = Some(checker("lemon")?),
        5 => package.checker = Some(checker("testlib")?),
        mode => package.method = Some(comparison(mode, task)?),
    }
    for case in &task.test_cases {
        let subtask = subtask(directory, &mut package, case)?;
        package.subtasks.push(subtask);
    }
    Ok(package)
}

fn comparison(mode: u8, task: &Task) -> Result<Method> {
    let decimals = task.real_precision.unwrap_or(3).into();
    let diff = task.diff_arguments.as_deref().unwrap_or(USUAL_DIFF);
    Ok(Method::Words(match mode {
        0 => return Ok(Method::Text(Comparison::LINES)),
        1 => Words::BY_LINE,
        2 if diff == USUAL_DIFF => Words {
            spacing: Spacing::SameIndents,
            ..Words::ANYWHERE
        },
        2 => return Err(not_followed(&format!("diff {diff}"))),
        3 => Words::within(1.0 / 10_f64.powi(decimals)),
        _ => return Err(not_followed(&format!("comparisonMode: {mode}"))),
    }))
}

/// `-O2` for `O2`, and `-std=c++14` for `C++14`.
fn flag(word: &str) -> Option<String> {
    let lower = word.to_lowercase();
    if lower == "o2" || lower == "o3" {
        return Some(format!("-{word}"));
    }
    let year = lower.trim_start_matches(['c', '+']).parse::<u8>();
    year.is_ok().then(|| format!("-std={lower}"))
}

/// What a task says of one compiler.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Choice {
    Disabled,
    Usual,
    Flags(String),
}

/// With the sets of flags that the task picks, and the factors that LemonLime's set-up wizard gives.
fn terms(usual: &Judge, task: &Task) -> Result<&'static Judge> {
    let mut picked = Vec::new();
    for (compiler, set) in &task.compiler_configuration {
        let name = compiler.to_lowercase();
        let known = COMPILERS.iter().find(|(sign, _)| name.contains(sign));
        let flags: Option<Vec<String>> = set.split(' ').map(flag).collect();
        let choice = match (set.as_str(), flags) {
            ("default", _) => Choice::Usual,
            ("disable", _) => Choice::Disabled,
            (_, Some(flags)) if known.is_some() => Choice::Flags(flags.join(" ")),
            _ => return Err(not_followed(&format!("{compiler}: {set}"))),
        };
        picked.extend(known.map(|&(_, language)| (language, choice)));
    }
    Ok(usual.varied(|_, offers| {
        offers.retain_mut(|offer| {
            (offer.time_factor, offer.memory_factor) = match offer.language {
                Python => (10.0, 5),
                // Its memory is not checked at all.
                Java => (5.0, 1 << 10),
                _ => (1.0, 1),
            };
            // A language may have several compilers.
            let own = picked.iter().filter(|(own, _)| *own == offer.language);
            match own.map(|(_, choice)| choice).max() {
                Some(Choice::Disabled) => return false,
                Some(Choice::Flags(flags)) if offer.language.is_c_or_cpp() => {
                    (offer.flags, offer.standards) = (format!("{flags} -lm").leak(), &[])
                }
                _ => {}
            }
            true
        })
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
    Ok(Subtask {
        needs: needs.into_iter().map(need).try_collect()?,
        ..Subtask::new(number, Rule::Min, cases, case.full_score.into())
    })
}
