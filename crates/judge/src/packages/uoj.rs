//! UOJ's `problem.conf`: lines of `key value`.

use super::Package;
use super::amounts::{self, MEGABYTE, SECOND};
use super::directory::{Directory, LARGEST};
use super::programs::{self, Interactive};
use super::refusals::{ensure_known, not_followed};
use crate::data::layout::Pair;
use crate::judges::UOJ;
use crate::judges::limits::StatedLimits;
use crate::problem::convention;
use crate::problem::scoring::{Rule, Subtask};
use anyhow::{Result, bail};
use itertools::Itertools;
use std::collections::BTreeMap;

/// Those that are followed are taken out as they are read.
const HARMLESS: &str = "n_sample_tests output_limit stack_limit token";
/// What stands round a case's number, each with its default.
const AFFIXES: [(&str, &str); 4] = [
    ("input_pre", "input"),
    ("input_suf", "txt"),
    ("output_pre", "output"),
    ("output_suf", "txt"),
];

pub fn read(directory: &Directory) -> Result<Package> {
    let text = directory.text(&directory.file, LARGEST)?;
    let mut settings = BTreeMap::new();
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let Some((key, value)) = line.split_whitespace().collect_tuple() else {
            bail!(say!(
                "`{line}` must be a key and a value",
                "`{line}` 应该是一个名字加一个值"
            ));
        };
        settings.insert(key, value);
    }
    settings.retain(|key, value| *value != "off" || *key == "use_builtin_judger");
    if settings.contains_key("interaction_mode") || settings.contains_key("with_implementer") {
        bail!(Interactive);
    }
    if settings.remove("use_builtin_judger") == Some("off") {
        return Err(not_followed("use_builtin_judger off"));
    }
    let mut package = directory.package(&UOJ);
    let testlib = convention::named("testlib");
    match settings.remove("use_builtin_checker") {
        Some(name) => package.method = Some(programs::standard(name)?),
        None => package.checker = Some(directory.named_checker("chk.cpp", testlib)?),
    }
    let limits = StatedLimits {
        time: amounts::time(settings.remove("time_limit"), SECOND)?,
        memory: amounts::memory(settings.remove("memory_limit"), MEGABYTE)?,
    };
    let count = |text: &str| amounts::number(text).map(|count| count as usize);
    let main_count = settings.remove("n_tests").map(count).transpose()?;
    let extra_count = settings.remove("n_ex_tests").map_or(Ok(0), count)?;
    let affixes = AFFIXES.map(|(key, usual)| settings.remove(key).unwrap_or(usual));
    ensure_known(settings.into_keys(), &[HARMLESS])?;

    let [input, input_end, answer, answer_end] = affixes;
    let pair = |start: &str, number: usize| {
        let input = format!("{start}{input}{number}.{input_end}");
        directory.pair(&input, &format!("{start}{answer}{number}.{answer_end}"))
    };
    let main_pairs: Vec<Pair> = match main_count {
        // Such a file was written only for the sake of its limits.
        None if pair("", 1).is_err() => directory.unlisted(&mut package)?,
        _ => (1..=main_count.unwrap_or(10))
            .map(|number| pair("", number))
            .try_collect()?,
    };
    let mut main = Vec::new();
    for pair in main_pairs {
        main.push(package.add(pair, limits));
    }
    let mut extra = Vec::new();
    for number in 1..=extra_count {
        extra.push(package.add(pair("ex_", number)?, limits));
    }
    if !extra.is_empty() {
        let worth = 100.0 / main.len() as f64;
        package.subtasks = vec![
            Subtask::new("main", Rule::Sum, main, worth),
            Subtask::new("extra", Rule::Extra, extra, 0.0),
        ];
    }
    Ok(package)
}
