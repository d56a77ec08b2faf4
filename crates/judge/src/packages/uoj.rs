//! UOJ's `problem.conf`: lines of `key value`.

use super::Package;
use super::amounts::{self, MEGABYTE, SECOND};
use super::directory::{Directory, LARGEST, ensure_known, not_followed};
use super::programs::{self, Interactive};
use crate::judges::UOJ;
use crate::judges::limits::StatedLimits;
use crate::problem::convention;
use anyhow::{Result, bail};
use itertools::Itertools;
use std::collections::BTreeMap;

/// Those that are followed are taken out as they are read.
const HARMLESS: &str = "n_ex_tests n_sample_tests output_limit stack_limit token";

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
    let count = amounts::number(settings.remove("n_tests").unwrap_or("10"))? as usize;
    let affixes =
        ["input_pre", "input_suf", "output_pre", "output_suf"].map(|key| settings.remove(key));
    if let [Some(input), Some(input_end), Some(answer), Some(answer_end)] = affixes {
        for number in 1..=count {
            let input = format!("{input}{number}.{input_end}");
            let answer = format!("{answer}{number}.{answer_end}");
            package.add(directory.pair(&input, &answer)?, limits);
        }
    } else {
        for pair in directory.unlisted(&mut package)? {
            package.add(pair, limits);
        }
    }
    ensure_known(settings.into_keys(), &[HARMLESS])?;
    Ok(package)
}
