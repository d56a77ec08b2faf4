//! Vijos's `Config.ini`: the number of cases, then `in|out|seconds|score|KiB` for each.

use super::Package;
use super::amounts::{self, KILOBYTE, SECOND};
use super::directory::{Directory, LARGEST};
use crate::judges::VIJOS;
use crate::judges::limits::StatedLimits;
use anyhow::{Context, Result, bail};
use itertools::Itertools;

pub fn read(directory: &Directory) -> Result<Package> {
    directory.ensure_not_interactive()?;
    let text = directory.text(&directory.file, LARGEST)?;
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let count = lines.next().and_then(|line| line.parse::<usize>().ok());
    let count = count.with_context(|| {
        say!(
            "the first line must be the number of cases",
            "第一行必须是测试点的个数"
        )
    })?;
    let lines = lines.take(count).collect_vec();
    let listed = lines.len();
    require!(
        listed == count,
        "it announces {count} cases, and lists {listed}",
        "第一行说有 {count} 个测试点，却只列出了 {listed} 个"
    );

    let mut package = directory.package(&VIJOS);
    directory.note_idle_checker(&mut package)?;
    // The two folders may have been left out.
    let place = |folder: &str, name: &str| {
        let sorted = format!("{folder}/{name}");
        if directory.find(&sorted).is_none() && directory.find(name).is_some() {
            name.to_owned()
        } else {
            sorted
        }
    };
    for line in lines {
        let fields = line.split('|').map(str::trim).collect_vec();
        let [input, answer, ..] = fields[..] else {
            bail!(say!(
                "`{line}` must start with `input|output`",
                "`{line}` 必须以 `输入文件|输出文件` 开头"
            ));
        };
        let pair = directory.pair(&place("Input", input), &place("Output", answer))?;
        let limits = StatedLimits {
            time: amounts::time(fields.get(2), SECOND)?,
            memory: amounts::memory(fields.get(4), KILOBYTE)?,
        };
        match fields.get(3).filter(|score| !score.is_empty()) {
            Some(score) => package.add_scored(pair, limits, amounts::number(score)?),
            None => {
                package.add(pair, limits);
            }
        }
    }
    require!(
        [0, count].contains(&package.subtasks.len()),
        "some cases have a score, and some have none",
        "有的测试点写了分值，有的没写"
    );
    Ok(package)
}
