//! Where one and the same slip costs a whole class all its marks, a setting that nobody gave is the likelier mistake.

use super::contest::Origin;
use crate::habits::opens;
use crate::judges::verdict::Verdict;
use crate::languages::Language;
use crate::marking::results::{Mark, Plan, Results};
use crate::problem::setting;
use anyhow::{Result, bail};
use itertools::Itertools;

const FEWEST_SOURCES: usize = 3;

pub fn ensure_none(results: &Results, origins: &[Origin]) -> Result<()> {
    for (index, (column, origin)) in results.problems.iter().zip(origins).enumerate() {
        let marks = results
            .column(index)
            .filter(|mark| {
                mark.source.is_some() && mark.assessment().is_some() && !mark.has_compile_error()
            })
            .collect_vec();
        let is_zero = |mark: &&Mark| mark.judged_points().is_some_and(|points| points.0 == 0.0);
        if marks.len() >= FEWEST_SOURCES
            && marks.iter().all(is_zero)
            && let Some((slip, setting)) = column
                .plan
                .as_ref()
                .and_then(|plan| shared_slip(&marks, plan, origin))
        {
            let (name, count, file) = (&origin.name, marks.len(), origin.file.display());
            bail!(say!(
                "all {count} sources for {name} score 0 because {slip}, so a setting is the likelier mistake; give {name} `{setting}` in {file}, which --plan writes, or state there the setting that you mean",
                "{name} 的 {count} 份代码都是 0 分，原因也一样：{slip}。多半是设置不对。请在 {file}（加上 --plan 可以生成）里给 {name} 写上 `{setting}`；如果现在的设置就是对的，也请在那里写明"
            ));
        }
    }
    Ok(())
}

/// The slip, and the setting under which it is none.
fn shared_slip(marks: &[&Mark], plan: &Plan, origin: &Origin) -> Option<(String, String)> {
    let input_of = |mark: &&Mark| {
        let openings = opens::find(
            mark.source.as_ref()?,
            Language::of(mark.file.as_ref()?.as_ref())?,
        );
        openings
            .into_iter()
            .find(|opening| opening.is_live && opening.is_input)
            .map(|opening| opening.name)
    };
    let lacks_memory = |mark: &&Mark| {
        mark.assessment().is_some_and(|result| {
            !result.cases.is_empty()
                && result
                    .cases
                    .iter()
                    .all(|case| case.verdict == Verdict::MemoryLimitExceeded)
        })
    };
    let wanted = plan.files.as_ref().map(|(input, _)| input.clone());
    match marks
        .iter()
        .map(input_of)
        .all_equal_value()
        .ok()
        .filter(|opened| *opened != wanted && !origin.is_way_given)
    {
        Some(None) => Some((
            say!("they open no file", "它们都没有用文件读写"),
            "files: false".to_owned(),
        )),
        Some(Some(input)) => {
            let stem = input.strip_suffix(".in")?;
            let setting = if stem == origin.name {
                "files: true".to_owned()
            } else {
                format!("filename: {stem}")
            };
            Some((say!("they read {input}", "它们都从 {input} 读入"), setting))
        }
        None => (plan.setting.memory.origin == setting::Origin::Default
            && marks.iter().all(lacks_memory))
        .then(|| {
            (
                say!(
                    "they take more memory than the default",
                    "它们用的内存都超过了默认的限制"
                ),
                "memory: 512m".to_owned(),
            )
        }),
    }
}
