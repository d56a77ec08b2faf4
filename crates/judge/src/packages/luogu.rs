//! Luogu's `config.yml`: a map from a case's file to its settings.

use super::Package;
use super::amounts::{self, KILOBYTE, MILLISECOND};
use super::directory::Directory;
use super::yaml::Mapping;
use crate::judges::LUOGU;
use crate::judges::limits::StatedLimits;
use crate::problem::scoring::{Rule, Scoring, Subtask};
use anyhow::Result;
use itertools::Itertools;
use std::collections::HashMap;

const FOLLOWED: &str = "timeLimit memoryLimit score subtaskId";
const HARMLESS: &str = "isPretest";

/// Hydro's file may have the same name.
pub fn is_luogus(root: &Mapping) -> bool {
    root.keys().any(|key| key.contains('.'))
}

pub fn read(directory: &Directory, root: &Mapping) -> Result<Package> {
    let mut package = directory.package(&LUOGU);
    package.checker = directory.checker_by_name()?;
    let mut settings = HashMap::new();
    for file in root.keys() {
        let case = root.section(file)?;
        case.ensure_only(FOLLOWED, HARMLESS)?;
        settings.insert(directory.pair_by_name(file)?.input, case);
    }
    let mut scores = Vec::new();
    let mut subtasks = Vec::new();
    for pair in directory.unlisted(&mut package)? {
        let case = settings.remove(&pair.input).unwrap_or_default();
        let limits = StatedLimits {
            time: amounts::time(case.text("timeLimit")?, MILLISECOND)?,
            memory: amounts::memory(case.text("memoryLimit")?, KILOBYTE)?,
        };
        package.add(pair, limits);
        scores.push(case.number("score")?);
        subtasks.push(case.text("subtaskId")?.unwrap_or("0".to_owned()));
    }
    if scores.iter().all(Option::is_none) {
        return Ok(package);
    }
    let worths = amounts::shared_out(100.0, &scores).into_iter().enumerate();
    let mut by_subtask = subtasks
        .iter()
        .zip(worths)
        .into_group_map()
        .into_iter()
        .collect_vec();
    by_subtask.sort_by(|one, other| natord::compare(one.0, other.0));
    let under = |rule: Rule| {
        let subtask = |(name, cases): (&String, Vec<(usize, f64)>)| Subtask {
            cases,
            ..Subtask::new(name, rule, [], 0.0)
        };
        by_subtask.iter().cloned().map(subtask).collect_vec()
    };
    // The rule is set on the site, so it is told by the full score. The two agree if both give 100.
    let all_right = vec![1.0; scores.len()];
    let gives_100 = |rule: &Rule| Scoring::Subtasks(under(*rule)).score(&all_right).full.0 == 100.0;
    match [Rule::Sum, Rule::Min].into_iter().find(gives_100) {
        Some(rule) => package.subtasks = under(rule),
        None if by_subtask.len() == 1 => package.subtasks = under(Rule::Sum),
        None => {
            package.unscored = Some(say!(
                "Luogu sets on its site how a subtask is reckoned, and neither the sum nor the least of these makes 100",
                "子任务的计分方式是在洛谷网站上设置的，而这份数据不管是加和还是取最小值，满分都不是 100"
            ))
        }
    }
    Ok(package)
}
