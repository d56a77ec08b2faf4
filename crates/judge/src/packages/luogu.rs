//! Luogu's `config.yml`: a map from a case's file to its settings.

use super::Package;
use super::amounts::{self, KILOBYTE, MILLISECOND};
use super::directory::Directory;
use super::yaml::Settings;
use crate::judges::LUOGU;
use crate::judges::limits::StatedLimits;
use crate::problem::scoring::{Rule, Subtask};
use anyhow::Result;
use itertools::Itertools;
use std::collections::HashMap;

const KEYS: &str = "timeLimit memoryLimit score subtaskId isPretest";

/// Hydro's file may have the same name.
pub fn is_luogus(root: &Settings) -> bool {
    root.keys().any(|key| key.contains('.'))
}

pub fn read(directory: &Directory, root: &Settings) -> Result<Package> {
    let mut package = Package {
        judge: Some(&LUOGU),
        checker: directory.checker_by_name()?,
        ..directory.package()
    };
    let (mut settings, mut other_keys) = (HashMap::new(), Vec::new());
    for file in root.keys() {
        let case = root.section(file)?;
        other_keys.extend(case.other_keys(KEYS)?);
        settings.insert(directory.pair_by_name(file)?.input, case);
    }
    let (mut scores, mut subtasks) = (Vec::new(), Vec::new());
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
    if scores.iter().any(Option::is_some) {
        let worths = amounts::shared_out(100.0, &scores).into_iter().enumerate();
        let by_subtask = subtasks.iter().zip(worths).into_group_map().into_iter();
        package.subtasks = by_subtask
            .sorted_by(|a, b| natord::compare(a.0, b.0))
            .map(|(name, cases)| Subtask {
                name: name.clone(),
                rule: Rule::Sum,
                cases,
                needs: Vec::new(),
            })
            .collect();
    }
    if !subtasks.iter().all_equal() {
        package.notes.push(say!(
            "how a subtask is reckoned is set on Luogu's site, and is not in the data; here its cases' scores are added up",
            "子任务的计分方式是在洛谷网站上设置的，数据里没有。这里把各个测试点的得分直接相加。"
        ));
    }
    directory.note_unused(&mut package, other_keys);
    Ok(package)
}
