//! ICPC's, which is Kattis's: `problem.yaml`, with the cases under `data/sample` and `data/secret`.

use super::Package;
use super::amounts::{self, MEGABYTE, SECOND};
use super::directory::{Directory, LARGEST};
use super::programs::{CheckerFile, Interactive};
use super::refusals::not_followed;
use super::yaml::Mapping;
use crate::base::text::contains_any;
use crate::data::paths::{folder_and_file, folder_of, folders_around};
use crate::judges::limits::StatedLimits;
use crate::judges::{ICPC, Spacing, Words};
use crate::languages::is_source;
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
    let mut is_custom = directory.has_folder("output_validator/");
    let mut is_scored = false;
    let mut is_scored_otherwise = root
        .text("problem_format_version")?
        .is_some_and(|version| !version.starts_with("legacy"));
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
    let mut package = directory.package(ICPC.varied(|judge, _| judge.source_limit = code));
    package.output_limit = amounts::memory(stated.text("output")?, MEGABYTE)?;
    let limits = limits(directory, &stated, &mut package)?;
    let paths = directory.files().map(|(_, path)| path);
    let mut inputs = paths.filter(|path| is_input(path)).collect_vec();
    inputs.sort_by(|one, other| natord::compare(one, other));
    for input in &inputs {
        let answer = format!("{}ans", input.trim_end_matches("in"));
        package.add(directory.pair(input, &answer)?, limits);
    }

    let folders = inputs.into_iter().map(folder_of).collect_vec();
    let keys = ["output_validator_flags", "output_validator_args"];
    let of_group = |folder: &&str| inherited(directory, folder, &keys);
    let mut of_groups: Vec<Vec<String>> = folders.iter().unique().map(of_group).try_collect()?;
    if !of_groups.iter().all_equal() {
        return Err(not_followed("output_validator_flags"));
    }
    let flags = [
        root.words("validator_flags")?,
        of_groups.pop().unwrap_or_default(),
    ]
    .concat();
    if is_custom {
        package.checker = Some(CheckerFile {
            file: validator(directory)?,
            convention: convention::named("kattis"),
            flags,
        });
    } else {
        package.method = Some(Method::Words(comparison(&flags)?));
    }
    if is_scored {
        match groups(directory, &folders) {
            Some(groups) if !is_scored_otherwise => package.subtasks = groups,
            _ => {
                package.unscored = Some(say!(
                    "this way of ICPC's to score is not followed here",
                    "这里不支持 ICPC 的这种计分方式"
                ))
            }
        }
    }
    Ok(package)
}

fn ensure_followed(directory: &Directory, root: &Mapping, limits: &Mapping) -> Result<()> {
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
            let is_groups = GROUP_FILES.contains(&file);
            let followed = if is_groups { FOLLOWED_IN_GROUP } else { "" };
            let ensure_known = |settings: Mapping| settings.ensure_only(followed, HARMLESS_IN_DATA);
            directory
                .settings(path)
                .and_then(ensure_known)
                .context(path.to_owned())?;
        }
    }
    Ok(())
}

/// The other folders of `data` test the validators.
fn is_input(path: &str) -> bool {
    path.ends_with(".in") && (path.starts_with("data/sample/") || path.starts_with("data/secret/"))
}

fn limits(directory: &Directory, stated: &Mapping, package: &mut Package) -> Result<StatedLimits> {
    let mut time = stated.text("time_limit")?;
    let mut memory = stated.text("memory")?;
    if time.is_none() && directory.find(TIME_FILE).is_some() {
        time = Some(directory.text(TIME_FILE, LARGEST)?.trim().to_owned());
        package.time_origin = TIME_FILE.to_owned();
    }
    if memory.is_none() {
        memory = Some("2048".to_owned());
        package.memory_origin = say!("ICPC's defaults", "ICPC 的默认值");
    }
    Ok(StatedLimits {
        time: amounts::time(time, SECOND)?,
        memory: amounts::memory(memory, MEGABYTE)?,
    })
}

fn group_settings(directory: &Directory, folder: &str) -> Result<Mapping> {
    let [old, new] = GROUP_FILES.map(|file| format!("{folder}{file}"));
    let file = if directory.find(&old).is_some() {
        old
    } else {
        new
    };
    directory.settings(&file).context(file)
}

/// The words under one of these keys, from the nearest folder that has any.
fn inherited(directory: &Directory, folder: &str, keys: &[&str]) -> Result<Vec<String>> {
    for folder in folders_around(folder) {
        let settings = group_settings(directory, folder)?;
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

        match flag {
            "case_sensitive" => words.ignores_case = false,
            "space_change_sensitive" => words.spacing = Spacing::Exact,
            "float_tolerance" => words.tolerance = Words::within(error()?).tolerance,
            "float_absolute_tolerance" => {
                words.tolerance.get_or_insert_default().absolute = error()?
            }
            "float_relative_tolerance" => {
                words.tolerance.get_or_insert_default().relative = error()?
            }
            other => return Err(not_followed(other)),
        }
    }
    Ok(words)
}

/// The one source there, or else the one that has `main`.
fn validator(directory: &Directory) -> Result<usize> {
    let mut sources = directory.files().collect_vec();
    sources.retain(|(_, path)| path.starts_with("output_validator") && is_source(path));
    if sources.len() > 1 {
        sources.retain(|&(file, _)| {
            contains_any(
                &directory.store.code(file),
                &["main(", "main (", "__main__"],
            )
        });
    }
    match sources[..] {
        [(only, _)] => Ok(only),
        _ => bail!(say!(
            "its validation is custom, but output_validators does not hold just one program",
            "它要求用自己的校验器，但 output_validators 文件夹里的程序不是恰好一个"
        )),
    }
}

/// How the scores within a folder add up. It is `None` if that is not followed here.
fn rule_of(directory: &Directory, folder: &str) -> Option<Rule> {
    const OWN_WAYS: &str = "scoring max_score score_aggregation require_pass reject_score";
    let settings = group_settings(directory, folder).ok()?;
    let is_set = |key: &str| settings.has(key) && settings.number(key).ok() != Some(Some(0.0));
    let mut flags = inherited(directory, folder, &["grader_flags"]).ok()?;
    flags.extend(settings.text("grading").ok()?);
    let has = |flag: &str| flags.iter().any(|given| given == flag);
    if OWN_WAYS.split(' ').any(is_set) || has("avg") || has("custom") {
        return None;
    } else if has("min") {
        return Some(Rule::Min);
    }
    // By default a group stops at its first failure.
    let goes_on = inherited(directory, folder, &["on_reject"]).ok()? == ["continue"];
    goes_on.then_some(if has("max") { Rule::Max } else { Rule::Sum })
}

/// A subtask for each folder of cases, given each case's folder. The folders above must add them up.
fn groups(directory: &Directory, folders: &[&str]) -> Option<Vec<Subtask>> {
    let flags = inherited(directory, "data/", &["grader_flags"]).ok()?;
    let ignores_sample = flags.iter().any(|flag| flag == "ignore_sample");
    let subtask = |folder: &&str| {
        let adds_up = |above: &str| rule_of(directory, above) == Some(Rule::Sum);
        let rule =
            rule_of(directory, folder).filter(|_| folders_around(folder).skip(1).all(adds_up))?;
        let score = inherited(directory, folder, &["accept_score"]).ok()?;
        let worth = amounts::number(score.first().map_or("1", String::as_str)).ok()?;
        let name = folder.trim_start_matches("data/").trim_end_matches('/');
        let cases = folders.iter().positions(|other| other == folder);
        Some(Subtask::new(name, rule, cases, worth))
    };
    let is_scored = |folder: &&&str| !(ignores_sample && folder.starts_with("data/sample/"));
    folders
        .iter()
        .unique()
        .filter(is_scored)
        .map(subtask)
        .collect()
}
