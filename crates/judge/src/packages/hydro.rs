//! Hydro's `config.yaml`.

use super::Package;
use super::amounts::{self, MEGABYTE, MILLISECOND, shared_out};
use super::directory::Directory;
use super::programs::{self, Interactive};
use super::refusals::not_followed;
use super::yaml::Mapping;
use crate::base::text::is_digit;
use crate::data::layout::Pair;
use crate::data::paths::file_of;
use crate::judges::limits::StatedLimits;
use crate::judges::{Comparison, HYDRO_FILES, HYDRO_STREAMS, Judge, Offer};
use crate::languages::Language;
use crate::problem::checking::Method;
use crate::problem::scoring::{Need, Rule, Subtask};
use crate::problem::{Problem, convention};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use std::collections::BTreeMap;

const FOLLOWED: &str = "type time memory filename checker_type checker cases subtasks time_limit_rate user_extra_files langs";
/// Hydro does not read a score here. A checker gets the files that it names, and the rest serve other types.
const HARMLESS: &str = "score detail judge_extra_files validator interactor manager num_processes memory_limit_rate multi_pass";
const SUBTASK_KEYS: &str = "id score type if time memory cases";
const CASE_KEYS: &str = "id input output score time memory";

/// A subtask before the scores are shared out.
struct Group {
    id: String,
    rule: Rule,
    score: Option<f64>,
    needs: Vec<String>,
    /// Each one's index, and its own score.
    cases: Vec<(usize, Option<f64>)>,
}

struct Reader<'a> {
    directory: &'a Directory<'a>,
    package: Package,
    dialect: Dialect<'a>,
}

/// Gives the cases that a word of a list means.
pub type Naming<'a> = &'a dyn Fn(&str) -> Result<Vec<Pair>>;

#[derive(Clone, Copy)]
enum Dialect<'a> {
    /// A score of 0 is none.
    Hydros,
    /// A score of 0 is 0, and cases may be listed by words.
    Teachers(Naming<'a>),
}

pub fn read(directory: &Directory, root: &Mapping) -> Result<Package> {
    match root.text("type")?.as_deref() {
        Some("interactive" | "communication") => bail!(Interactive),
        None if root.has("interactor") => bail!(Interactive),
        None | Some("default") => {}
        Some(other) => return Err(not_followed(&format!("type: {other}"))),
    }
    if root.section("memory_limit_rate")?.keys().next().is_some() {
        return Err(not_followed("memory_limit_rate"));
    }
    if root.number("multi_pass")? > Some(1.0) {
        return Err(not_followed("multi_pass"));
    }
    root.ensure_only(FOLLOWED, HARMLESS)?;
    let name = root.text("filename")?;
    let site = name.as_ref().map_or(&HYDRO_STREAMS, |_| &HYDRO_FILES);
    let mut package = directory.package(terms(site, root)?);
    package.files = name.as_deref().map(Problem::files_called);
    for name in root.words("user_extra_files")? {
        let file = directory.listed(&name)?;
        if ["compile.sh", "execute.sh"].contains(&directory.name_of(file)) {
            return Err(not_followed("user_extra_files"));
        }
        package.companions.push(file);
    }
    let mut reader = Reader {
        directory,
        package,
        dialect: Dialect::Hydros,
    };
    reader.read_checker(root)?;
    let groups = reader.groups(root)?;
    Ok(Package {
        subtasks: subtasks(&groups)?,
        ..reader.package
    })
}

/// The cases and the subtasks that a teacher's `contest.yaml` lists for a problem.
pub fn teachers_subtasks(
    directory: &Directory,
    settings: &Mapping,
    naming: Naming,
) -> Result<Package> {
    let mut reader = Reader {
        directory,
        package: Package::default(),
        dialect: Dialect::Teachers(naming),
    };
    let mut groups = Vec::new();
    for (number, subtask) in (1..).zip(&settings.sections("subtasks")?) {
        groups.push(reader.group(number, subtask, StatedLimits::default())?);
    }
    Ok(Package {
        subtasks: subtasks(&groups).with_context(|| settings.place_of("subtasks"))?,
        ..reader.package
    })
}

pub fn limits(settings: &Mapping) -> Result<StatedLimits> {
    let time = settings.parsed("time", |text| amounts::time(Some(text), MILLISECOND))?;
    let memory = settings.parsed("memory", |text| amounts::memory(Some(text), MEGABYTE))?;
    Ok(StatedLimits {
        time: time.flatten(),
        memory: memory.flatten(),
    })
}

/// The site with only the package's languages, whose rates replace its own.
fn terms(site: &Judge, root: &Mapping) -> Result<&'static Judge> {
    // What a contestant would choose there.
    let key = |offer: &Offer| match offer.language {
        Language::Cpp => "cc.cc14o2",
        Language::Python => "py.py3",
        other => other.facts().extensions[0],
    };
    let rates = root.section("time_limit_rate")?;
    let allowed = root.words("langs")?;
    let rate = |offer: &Offer| rates.number(key(offer));
    let factors: Vec<Option<f64>> = site.offers.iter().map(rate).try_collect()?;
    let is_allowed = |offer: &Offer| {
        let family = key(offer).split('.').next();
        allowed.is_empty()
            || allowed
                .iter()
                .any(|language| language.split('.').next() == family)
    };
    Ok(site.varied(|_, offers| {
        for (offer, factor) in offers.iter_mut().zip(factors) {
            if let Some(factor @ 0.01..=1000.0) = factor {
                offer.time_factor = factor;
            }
        }
        offers.retain(is_allowed);
    }))
}

impl Reader<'_> {
    fn score(&self, settings: &Mapping) -> Result<Option<f64>> {
        let score = settings.number("score")?;
        Ok(match self.dialect {
            Dialect::Hydros => score.filter(|&score| score > 0.0),
            Dialect::Teachers(_) => score,
        })
    }

    fn read_checker(&mut self, root: &Mapping) -> Result<()> {
        let name = root
            .text("checker")
            .or_else(|_| root.section("checker")?.text("file"))?;
        match (root.text("checker_type")?.as_deref(), name) {
            (Some("default") | None, _) => {}
            (Some("strict"), _) => self.package.method = Some(Method::Text(Comparison::Strict)),
            (Some(_), None) => return Err(root.missing("checker")),
            (_, Some(name)) if !name.contains('.') && self.directory.find(&name).is_none() => {
                self.package.method = Some(programs::standard(&name)?);
            }
            (Some(kind), Some(name)) => {
                let known = convention::named(kind)
                    .ok_or_else(|| not_followed(&format!("checker_type: {kind}")))?;
                self.package.checker = Some(self.directory.named_checker(&name, Some(known))?);
            }
        }
        self.directory.note_idle_checker(&mut self.package)
    }

    fn groups(&mut self, root: &Mapping) -> Result<Vec<Group>> {
        let outer = limits(root)?;
        let subtasks = root.sections("subtasks")?;
        if !root.sections("cases")?.is_empty() {
            return Ok(vec![Group::new(1, Rule::Sum, self.cases(root, outer)?)]);
        } else if subtasks.is_empty() {
            return self.groups_by_name(outer);
        }
        (1..)
            .zip(&subtasks)
            .map(|(number, subtask)| self.group(number, subtask, outer))
            .collect()
    }

    fn group(&mut self, number: usize, subtask: &Mapping, outer: StatedLimits) -> Result<Group> {
        subtask.ensure_only(SUBTASK_KEYS, "")?;
        let rule = match subtask.text("type")?.as_deref() {
            None | Some("min") => Rule::Min,
            Some("sum") => Rule::Sum,
            Some("max") => Rule::Max,
            Some(other) => {
                bail!(not_followed(&format!("type: {other}")).context(subtask.place_of("type")))
            }
        };
        let id = subtask.text("id")?.unwrap_or(number.to_string());
        let cases = self.cases(subtask, limits(subtask)?.or(outer))?;
        let lack = say!("subtask {id} has no cases", "子任务 {id} 没有测试点");
        ensure!(!cases.is_empty(), subtask.error("cases", lack));
        Ok(Group {
            id,
            rule,
            score: self.score(subtask)?,
            needs: subtask.words("if")?,
            cases,
        })
    }

    fn cases(
        &mut self,
        holder: &Mapping,
        outer: StatedLimits,
    ) -> Result<Vec<(usize, Option<f64>)>> {
        let mut cases = Vec::new();
        if let (Dialect::Teachers(naming), Ok(words)) = (self.dialect, holder.words("cases")) {
            for word in words {
                for pair in naming(&word).context(holder.place_of("cases"))? {
                    cases.push((self.package.add(pair, outer), None));
                }
            }
            return Ok(cases);
        }
        for case in holder.sections("cases")? {
            case.ensure_only(CASE_KEYS, "")?;
            let input = case.required("input")?;
            let pair = match case.text("output")? {
                Some(output) => self.directory.pair(&input, &output)?,
                None => self.directory.pair_by_name(&input)?,
            };
            let index = self.package.add(pair, limits(&case)?.or(outer));
            cases.push((index, self.score(&case)?));
        }
        Ok(cases)
    }

    /// With nothing listed, `a2-3.in` is in subtask 2, any other name with a number in subtask 1, and the rest in none.
    fn groups_by_name(&mut self, limits: StatedLimits) -> Result<Vec<Group>> {
        let subtask_of = |pair: &Pair| {
            let (start, case) = pair.name.rsplit_once(['-', '_'])?;
            case.parse::<usize>()
                .and(start[start.trim_end_matches(is_digit).len()..].parse::<usize>())
                .ok()
        };
        let starts_with_number = |name: &str| {
            name.split_once(['-', '_'])
                .is_some_and(|(start, _)| start.parse::<usize>().is_ok())
        };
        let mut pairs = self.directory.unlisted(&mut self.package)?;
        pairs.retain(|pair| {
            pair.name.ends_with(is_digit) || starts_with_number(file_of(&pair.name))
        });
        let number = |pair: &Pair| subtask_of(pair).unwrap_or(1);
        let by_subtask: BTreeMap<usize, Vec<Pair>> = pairs
            .into_iter()
            .into_group_map_by(number)
            .into_iter()
            .collect();
        let mut groups = Vec::new();
        for (subtask, pairs) in by_subtask {
            // Its first file decides.
            let rule = if subtask_of(&pairs[0]).is_some() {
                Rule::Min
            } else {
                Rule::Sum
            };
            let mut cases = Vec::new();
            for pair in pairs {
                cases.push((self.package.add(pair, limits), None));
            }
            groups.push(Group::new(subtask, rule, cases));
        }
        Ok(groups)
    }
}

impl Group {
    fn new(id: usize, rule: Rule, cases: Vec<(usize, Option<f64>)>) -> Self {
        Self {
            id: id.to_string(),
            rule,
            score: None,
            needs: Vec::new(),
            cases,
        }
    }
}

fn subtasks(groups: &[Group]) -> Result<Vec<Subtask>> {
    let scores = shared_out(100.0, &groups.iter().map(|group| group.score).collect_vec());
    let need = |id: &String| {
        let index = groups.iter().position(|group| group.id == *id);
        index.map(Need::AllOf).with_context(|| {
            say!(
                "`if` names subtask {id}, and there is none",
                "`if` 里的子任务 {id} 不存在"
            )
        })
    };
    let subtask = |(group, score): (&Group, f64)| {
        let (cases, stated): (Vec<usize>, Vec<Option<f64>>) = group.cases.iter().copied().unzip();
        let each = stated.iter().map(|worth| worth.unwrap_or(score));
        let worths = match group.rule {
            Rule::Sum => shared_out(score, &stated),
            Rule::Min => each.map(|worth| worth.min(score)).collect(),
            Rule::Max | Rule::Extra => each.collect(),
        };
        Ok(Subtask {
            name: group.id.clone(),
            rule: group.rule,
            cases: cases.into_iter().zip(worths).collect(),
            needs: group.needs.iter().map(need).collect::<Result<_>>()?,
        })
    };
    groups.iter().zip(scores).map(subtask).collect()
}
