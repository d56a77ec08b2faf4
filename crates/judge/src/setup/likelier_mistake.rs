//! Where one and the same slip costs a whole class all its marks, a setting that nobody gave is the likelier mistake.

use super::contest::SettingsLink;
use crate::habits::opens;
use crate::judges::verdict::Verdict;
use crate::languages::Language;
use crate::marking::results::{Mark, Plan, Results};
use crate::problem::scoring::Points;
use crate::problem::setting;
use itertools::Itertools;

const FEWEST_SOURCES: usize = 3;

/// Each problem that shows one, by its index and with what to say.
pub fn all(results: &Results, links: &[SettingsLink]) -> Vec<(usize, String)> {
    let mut found = Vec::new();
    for (index, (column, link)) in results.problems.iter().zip(links).enumerate() {
        let was_run = |mark: &&Mark| {
            mark.source.is_some() && mark.assessment().is_some() && !mark.has_compile_error()
        };
        let marks = results.column(index).filter(was_run).collect_vec();
        let is_zero = |mark: &&Mark| mark.judged_points() == Some(Points(0.0));
        if marks.len() >= FEWEST_SOURCES
            && marks.iter().all(is_zero)
            && let Some(plan) = &column.plan
            && let Some((slip, setting)) = shared_slip(&marks, plan, link)
        {
            let (name, count, file) = (&link.name, marks.len(), link.file.display());
            found.push((index, say!(
                "all {count} sources for {name} score 0 because {slip}, so a setting is the likelier mistake; give {name} `{setting}` in {file}, which --plan writes, or state there the setting that you mean",
                "{name} 的 {count} 份代码都是 0 分，原因也一样：{slip}。多半是设置不对。请在 {file}（加上 --plan 可以生成）里给 {name} 写上 `{setting}`；如果现在的设置就是对的，也请在那里写明"
            )));
        }
    }
    found
}

/// The slip, and the setting under which it is none.
fn shared_slip(marks: &[&Mark], plan: &Plan, link: &SettingsLink) -> Option<(String, String)> {
    let wanted = plan.files.as_ref().map(|(input, _)| input.clone());
    let opened = marks.iter().map(|mark| input_of(mark)).all_equal_value();
    match opened
        .ok()
        .filter(|own| *own != wanted && !link.is_way_given)
    {
        Some(None) => {
            let slip = say!("they open no file", "它们都没有用文件读写");
            Some((slip, "files: false".to_owned()))
        }
        Some(Some(input)) => {
            let setting = match input.strip_suffix(".in")? {
                stem if stem == link.name => "files: true".to_owned(),
                stem => format!("filename: {stem}"),
            };
            Some((say!("they read {input}", "它们都从 {input} 读入"), setting))
        }
        None => {
            let slip = say!(
                "they take more memory than the default",
                "它们用的内存都超过了默认的限制"
            );
            let is_default = plan.setting.memory.origin == setting::LimitOrigin::Default;
            (is_default && marks.iter().all(|mark| lacks_memory(mark)))
                .then(|| (slip, "memory: 512m".to_owned()))
        }
    }
}

fn input_of(mark: &Mark) -> Option<String> {
    let language = Language::of(mark.file.as_ref()?.as_ref())?;
    let mut openings = opens::find(mark.source.as_ref()?, language).into_iter();
    Some(openings.find(|own| own.is_live && own.is_input)?.name)
}

fn lacks_memory(mark: &Mark) -> bool {
    let cases = mark
        .assessment()
        .into_iter()
        .flat_map(|result| &result.cases);
    cases.map(|case| case.verdict).all_equal_value() == Ok(Verdict::MemoryLimitExceeded)
}
