//! ICPC's, which is Kattis's: `problem.yaml`, with the cases under `data/sample` and `data/secret`.

use super::Package;
use super::amounts::{self, MEGABYTE, SECOND};
use super::directory::{Directory, LARGEST, not_followed};
use super::programs::{CheckerFile, Interactive};
use super::yaml::Settings;
use crate::data::layout::folder_and_file;
use crate::judges::limits::StatedLimits;
use crate::judges::{ICPC, Spacing, Tolerance, Words};
use crate::languages::Language;
use crate::problem::checking::Method;
use crate::problem::convention;
use crate::problem::scoring::{Rule, Subtask};
use anyhow::{Context, Result, bail};
use itertools::{Itertools, chain};

const FOLLOWED: &str =
    "problem_format_version type limits validation validator_flags languages scoring grading";
const HARMLESS: &str = "name uuid version author credits source source_url license rights_owner embargo_until keywords allow_file_writing";
const FOLLOWED_LIMITS: &str = "time_limit memory output code";
const HARMLESS_LIMITS: &str = "time_multiplier time_multipliers time_safety_margin time_resolution \
    compilation_time compilation_memory validation_time validation_memory validation_output validation_passes";
const FOLLOWED_IN_GROUP: &str = "output_validator_flags output_validator_args on_reject grading grader_flags accept_score \
    reject_score scoring max_score score_aggregation require_pass";
const HARMLESS_IN_DATA: &str = "range input_validator_flags input_validator_args input_visualizer_args output_visualizer_args full_feedback hint description";
const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
const TIME_FILE: &str = ".timelimit";

pub fn read(directory: &Directory) -> Result<Package> {
    let root = directory.settings(&directory.file)?;
    let mut is_custom = directory
        .files()
        .any(|(_, path)| path.starts_with("output_validator/"));
    let mut is_scored = false;
    let mut is_scored_otherwise = root
        .text("problem_format_version")?
        .is_some_and(|own| !own.starts_with("legacy"));
    for word in chain(root.words("type")?, root.words("validation")?) {
        match word.as_str() {
            "pass-fail" | "default" => {}
            "scoring" => is_scored = true,
            "custom" => is_custom = true,
            "score" => is_scored_otherwise = true,
            "interactive" | "multi-pass" => bail!(Interactive),
            other => return Err(not_followed(other)),
        }
    }
    let stated = root.section("limits")?;
    ensure_followed(directory, &root, &stated)?;
    let code = stated.number("code")?.map(|kib| kib as usize * 1024);
    let mut package = Package {
        judge: Some(ICPC.varied(|judge, _| judge.source_limit = code)),
        output_limit: amounts::memory(stated.text("output")?, MEGABYTE)?,
        ..directory.package()
    };
    let limits = limits(directory, &stated, &mut package)?;
    let inputs = directory
        .files()
        .map(|(_, path)| path)
        .filter(|path| is_input(path));
    let inputs = inputs.sorted_by(|a, b| natord::compare(a, b)).collect_vec();
    for input in &inputs {
        package.add(
            directory.pair(input, &format!("{}ans", input.trim_end_matches("in")))?,
            limits,
        );
    }

    let folders = inputs
        .iter()
        .map(|input| folder_and_file(input).0)
        .collect_vec();
    let of_group = |folder: &&str| {
        inherited(
            directory,
            folder,
            &["output_validator_flags", "output_validator_args"],
        )
    };
    let own: Vec<Vec<String>> = folders.iter().unique().map(of_group).try_collect()?;
    if !own.iter().all_equal() {
        return Err(not_followed("output_validator_flags"));
    }
    let flags = chain(
        root.words("validator_flags")?,
        own.into_iter().next().unwrap_or_default(),
    )
    .collect_vec();
    if is_custom {
        package.checker = Some(CheckerFile {
            file: validator(directory)?,
            convention: convention::named("kattis"),
            flags,
        });
    } else {
        package.method = Some(Method::Words(comparison(&flags)?));
    }
    match is_scored.then(|| groups(directory, &folders)) {
        Some(Ok(groups)) if !is_scored_otherwise => package.subtasks = groups,
        Some(_) => {
            package.unscored = Some(say!(
                "this way of ICPC's to score is not followed here",
                "这里不支持 ICPC 的这种计分方式"
            ))
        }
        None => {}
    }
    Ok(package)
}

fn ensure_followed(directory: &Directory, root: &Settings, limits: &Settings) -> Result<()> {
    root.ensure_only(FOLLOWED, HARMLESS)?;
    limits.ensure_only(FOLLOWED_LIMITS, HARMLESS_LIMITS)?;
    if root
        .words("languages")?
        .iter()
        .any(|language| language != "all")
    {
        return Err(not_followed("languages"));
    }
    for (_, path) in directory.files() {
        let (folder, file) = folder_and_file(path);
        let is_judged = folder == "data/" || is_input(&format!("{folder}.in"));
        if path.starts_with("include/") || is_judged && folder.contains(".files/") {
            return Err(not_followed(path));
        } else if is_judged && file.ends_with(".yaml") {
            let followed = if GROUP_FILES.contains(&file) {
                FOLLOWED_IN_GROUP
            } else {
                ""
            };
            directory
                .settings(path)
                .and_then(|own| own.ensure_only(followed, HARMLESS_IN_DATA))
                .context(path.to_owned())?;
        }
    }
    Ok(())
}

/// The other folders of `data` test the validators.
pub fn is_input(path: &str) -> bool {
    path.ends_with(".in") && (path.starts_with("data/sample/") || path.starts_with("data/secret/"))
}

fn limits(directory: &Directory, stated: &Settings, package: &mut Package) -> Result<StatedLimits> {
    let (mut time, mut memory) = (stated.text("time_limit")?, stated.text("memory")?);
    if time.is_none() && directory.find(TIME_FILE).is_some() {
        time = Some(directory.text(TIME_FILE, LARGEST)?.trim().to_owned());
        package.origins[0] = TIME_FILE.to_owned();
    }
    if memory.is_none() {
        memory = Some("2048".to_owned());
        package.origins[1] = say!("ICPC's defaults", "ICPC 的默认值");
    }
    Ok(StatedLimits {
        time: amounts::time(time, SECOND)?,
        memory: amounts::memory(memory, MEGABYTE)?,
    })
}

fn group_settings(directory: &Directory, folder: &str) -> Result<Settings> {
    let file = GROUP_FILES
        .map(|file| format!("{folder}{file}"))
        .into_iter()
        .find(|file| directory.find(file).is_some());
    file.map_or(Ok(Settings::default()), |file| {
        directory.settings(&file).context(file)
    })
}

/// The words under one of these keys, from the nearest folder that has any.
fn inherited(directory: &Directory, folder: &str, keys: &[&str]) -> Result<Vec<String>> {
    for (end, _) in folder.rmatch_indices('/') {
        let settings = group_settings(directory, &folder[..=end])?;
        if let Some(key) = keys.iter().find(|key| settings.has(key)) {
            return settings.words(key);
        }
    }
    Ok(Vec::new())
}

/// What the default validator does under these flags.
fn comparison(flags: &[String]) -> Result<Words> {
    let mut words = Words {
        ignores_case: true,
        ..Words::ANYWHERE
    };
    let mut flags = flags.iter().map(String::as_str);
    while let Some(flag) = flags.next() {
        let mut error = || amounts::number(flags.next().unwrap_or_default());
        let old = words.tolerance.unwrap_or_default();
        match flag {
            "case_sensitive" => words.ignores_case = false,
            "space_change_sensitive" => words.spacing = Spacing::Exact,
            "float_tolerance" => words.tolerance = Words::within(error()?).tolerance,
            "float_absolute_tolerance" => {
                words.tolerance = Some(Tolerance {
                    absolute: error()?,
                    ..old
                })
            }
            "float_relative_tolerance" => {
                words.tolerance = Some(Tolerance {
                    relative: error()?,
                    ..old
                })
            }
            other => return Err(not_followed(other)),
        }
    }
    Ok(words)
}

/// The one source there, or else the one that has `main`.
fn validator(directory: &Directory) -> Result<usize> {
    let is_source =
        |path: &str| path.starts_with("output_validator") && Language::of(path.as_ref()).is_some();
    let sources = directory
        .files()
        .filter(|(_, path)| is_source(path))
        .map(|(file, _)| file)
        .collect_vec();
    let has_main = |&file: &usize| {
        let code = directory.store.read(file).unwrap_or_default();
        sources.len() == 1
            || ["main(", "main (", "__main__"]
                .iter()
                .any(|sign| String::from_utf8_lossy(&code).contains(sign))
    };
    sources
        .iter()
        .copied()
        .filter(has_main)
        .exactly_one()
        .ok()
        .with_context(|| {
            say!(
                "its validation is custom, but output_validators does not hold just one program",
                "它要求用自己的校验器，但 output_validators 文件夹里的程序不是恰好一个"
            )
        })
}

/// A subtask for each folder of cases, given each case's folder. The folders above must add them up.
fn groups(directory: &Directory, folders: &[&str]) -> Result<Vec<Subtask>> {
    let ignores_sample = group_settings(directory, "data/")?
        .words("grader_flags")?
        .iter()
        .any(|flag| flag == "ignore_sample");
    let rule_of = |folder: &str| -> Result<Rule> {
        let settings = group_settings(directory, folder)?;
        let own_ways = [
            "scoring",
            "max_score",
            "score_aggregation",
            "require_pass",
            "reject_score",
        ];
        let own_way = own_ways
            .into_iter()
            .find(|key| settings.has(key) && settings.number(key).ok() != Some(Some(0.0)));
        let flags = chain(
            inherited(directory, folder, &["grader_flags"])?,
            settings.text("grading")?,
        )
        .collect_vec();
        match own_way.or(flags
            .iter()
            .map(String::as_str)
            .find(|flag| ["avg", "custom"].contains(flag)))
        {
            Some(other) => Err(not_followed(other)),
            None if flags.iter().any(|flag| flag == "min") => Ok(Rule::Min),
            // By default a group stops at its first failure.
            None if inherited(directory, folder, &["on_reject"])? != ["continue"] => {
                Err(not_followed("on_reject"))
            }
            None if flags.iter().any(|flag| flag == "max") => Ok(Rule::Max),
            None => Ok(Rule::Sum),
        }
    };
    let mut subtasks = Vec::new();
    for folder in folders
        .iter()
        .unique()
        .filter(|folder| !(ignores_sample && folder.starts_with("data/sample/")))
    {
        for (end, _) in folder.rmatch_indices('/').skip(1) {
            if rule_of(&folder[..=end])? != Rule::Sum {
                return Err(not_followed("grader_flags"));
            }
        }
        let worth = inherited(directory, folder, &["accept_score"])?
            .first()
            .map_or(Ok(1.0), |score| amounts::number(score))?;
        let name = folder.trim_start_matches("data/").trim_end_matches('/');
        subtasks.push(Subtask::new(
            name,
            rule_of(folder)?,
            folders.iter().positions(|own| own == folder),
            worth,
        ));
    }
    Ok(subtasks)
}
