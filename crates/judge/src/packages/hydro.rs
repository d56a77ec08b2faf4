//! Hydro's `config.yaml`.

use super::Package;
use super::amounts::{self, MEGABYTE, MILLISECOND, shared_out};
use super::directory::{Directory, not_followed};
use super::programs::{self, Interactive};
use super::yaml::Settings;
use crate::data::layout::{Pair, file_of};
use crate::judges::limits::StatedLimits;
use crate::judges::{Comparison, HYDRO_FILES, HYDRO_STREAMS, Judge, Offer};
use crate::languages::Language;
use crate::problem::checking::Method;
use crate::problem::scoring::{Need, Rule, Subtask};
use crate::problem::{Problem, convention};
use anyhow::{Context, Result, bail};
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
    /// The cases that a list may name by their names or numbers alone.
    known: Vec<(Pair, StatedLimits)>,
}

pub fn read(directory: &Directory, root: &Settings) -> Result<Package> {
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
        known: Vec::new(),
    };
    reader.read_checker(root)?;
    let groups = reader.groups(root)?;
    Ok(Package {
        subtasks: subtasks(&groups)?,
        ..reader.package
    })
}

/// Puts the `subtasks` of other settings in the place of a package's own. Their cases are among its.
pub fn replace_subtasks(
    directory: &Directory,
    settings: &Settings,
    package: &mut Package,
) -> Result<()> {
    let known = std::mem::take(&mut package.cases);
    let mut reader = Reader {
        directory,
        package: Package::default(),
        known,
    };
    package.subtasks =
        subtasks(&reader.groups(settings)?).with_context(|| settings.place_of("subtasks"))?;
    (package.cases, package.unscored) = (reader.package.cases, None);
    Ok(())
}

pub fn limits(settings: &Settings) -> Result<StatedLimits> {
    let time = settings.parsed("time", |text| amounts::time(Some(text), MILLISECOND))?;
    let memory = settings.parsed("memory", |text| amounts::memory(Some(text), MEGABYTE))?;
    Ok(StatedLimits {
        time: time.flatten(),
        memory: memory.flatten(),
    })
}

/// The site with only the package's languages, whose rates replace its own.
fn terms(site: &Judge, root: &Settings) -> Result<&'static Judge> {
    // What a contestant would choose there.
    let key = |offer: &Offer| match offer.language {
        Language::Cpp => "cc.cc14o2",
        Language::Python => "py.py3",
        other => other.facts().extensions[0],
    };
    let (rates, allowed) = (root.section("time_limit_rate")?, root.words("langs")?);
    let rate = |offer: &Offer| rates.number(key(offer));
    let factors: Vec<Option<f64>> = site.offers.iter().map(rate).try_collect()?;
    let is_allowed = |offer: &Offer| {
        let family = key(offer).split('.').next();
        allowed.is_empty() || allowed.iter().any(|own| own.split('.').next() == family)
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

/// A score of 0 is none.
fn score(settings: &Settings) -> Result<Option<f64>> {
    Ok(settings.number("score")?.filter(|&score| score > 0.0))
}

impl Reader<'_> {
    fn read_checker(&mut self, root: &Settings) -> Result<()> {
        let name = root
            .text("checker")
            .or_else(|_| root.section("checker")?.text("file"))?;
        match (root.text("checker_type")?.as_deref(), name) {
            (Some("default") | None, _) => {}
            (Some("strict"), _) => self.package.method = Some(Method::Text(Comparison::Strict)),
            (Some(_), None) => drop(root.required("checker")?),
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

    fn groups(&mut self, root: &Settings) -> Result<Vec<Group>> {
        let (outer, subtasks) = (limits(root)?, root.sections("subtasks")?);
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

    fn group(&mut self, number: usize, subtask: &Settings, outer: StatedLimits) -> Result<Group> {
        subtask.ensure_only(SUBTASK_KEYS, "")?;
        let rule = match subtask.text("type")?.as_deref() {
            None | Some("min") => Rule::Min,
            Some("sum") => Rule::Sum,
            Some("max") => Rule::Max,
            Some(other) => return Err(not_followed(&format!("type: {other}"))),
        };
        let id = subtask.text("id")?.unwrap_or(number.to_string());
        let cases = self.cases(subtask, limits(subtask)?.or(outer))?;
        require!(
            !cases.is_empty(),
            "subtask {id} lists no cases",
            "子任务 {id} 没有列出测试点"
        );
        Ok(Group {
            id,
            rule,
            score: score(subtask)?,
            needs: subtask.words("if")?,
            cases,
        })
    }

    fn cases(
        &mut self,
        holder: &Settings,
        outer: StatedLimits,
    ) -> Result<Vec<(usize, Option<f64>)>> {
        let mut cases = Vec::new();
        if let (false, Ok(names)) = (self.known.is_empty(), holder.words("cases")) {
            for name in names {
                let (pair, own) = self.called(&name).context(holder.place_of("cases"))?;
                cases.push((self.package.add(pair, outer.or(own)), None));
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
            cases.push((index, score(&case)?));
        }
        Ok(cases)
    }

    /// The known case `coin3`, for `coin3`, `coin3.in` or `3`.
    fn called(&self, name: &str) -> Result<(Pair, StatedLimits)> {
        let stem = name.trim_end_matches(".in");
        let is_number = stem.parse::<usize>().is_ok();
        let is_it = |(pair, _): &&(Pair, StatedLimits)| match pair.name.strip_suffix(stem) {
            Some(start) if is_number => !start.ends_with(|c: char| c.is_ascii_digit()),
            Some(start) => start.is_empty() || start.ends_with('/'),
            None => false,
        };
        let only = self.known.iter().filter(is_it).exactly_one().ok().cloned();
        only.with_context(|| {
            say!(
                "not just one case is called {name}",
                "叫 {name} 的测试点不是恰好一个"
            )
        })
    }

    /// With nothing listed, `a2-3.in` is in subtask 2, any other name with a number in subtask 1, and the rest in none.
    fn groups_by_name(&mut self, limits: StatedLimits) -> Result<Vec<Group>> {
        let is_digit = |c: char| c.is_ascii_digit();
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
        let by_subtask = BTreeMap::from_iter(pairs.into_iter().into_group_map_by(number));
        let group = |(subtask, pairs): (usize, Vec<Pair>)| {
            // Its first file decides.
            let rule = subtask_of(&pairs[0]).map_or(Rule::Sum, |_| Rule::Min);
            let add = |pair: Pair| (self.package.add(pair, limits), None);
            Group::new(subtask, rule, pairs.into_iter().map(add).collect())
        };
        Ok(by_subtask.into_iter().map(group).collect())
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
        let (cases, own): (Vec<usize>, Vec<Option<f64>>) = group.cases.iter().copied().unzip();
        let each = own.iter().map(|own| own.unwrap_or(score));
        let worths = match group.rule {
            Rule::Sum => shared_out(score, &own),
            Rule::Min => each.map(|worth| worth.min(score)).collect(),
            Rule::Max => each.collect(),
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
