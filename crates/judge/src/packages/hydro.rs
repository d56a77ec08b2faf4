//! Hydro's `config.yaml`.

use super::Package;
use super::amounts::{self, MEGABYTE, MILLISECOND, shared_out};
use super::directory::{Directory, not_followed};
use super::programs::{self, Interactive};
use super::yaml::Settings;
use crate::data::layout::Pair;
use crate::judges::limits::StatedLimits;
use crate::judges::{Comparison, HYDRO_FILES, HYDRO_STREAMS};
use crate::languages::Language;
use crate::problem::checking::Method;
use crate::problem::scoring::{Need, Rule, Subtask};
use crate::problem::{Problem, convention};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

const KEYS: &str = "type time memory filename checker_type checker cases subtasks score time_limit_rate user_extra_files \
    judge_extra_files interactor detail";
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
    other_keys: Vec<String>,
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
    let files = root
        .text("filename")?
        .map(|name| Problem::files_called(&name));
    let package = Package {
        judge: Some(if files.is_some() {
            &HYDRO_FILES
        } else {
            &HYDRO_STREAMS
        }),
        files,
        time_factors: time_factors(&root.section("time_limit_rate")?)?,
        companions: root
            .words("user_extra_files")?
            .iter()
            .map(|name| directory.listed(name))
            .try_collect()?,
        ..directory.package()
    };
    if package
        .companions
        .iter()
        .any(|&file| ["compile.sh", "execute.sh"].contains(&directory.name_of(file)))
    {
        return Err(not_followed("user_extra_files"));
    }
    let mut reader = Reader {
        directory,
        package,
        other_keys: root.other_keys(KEYS)?,
    };
    reader.read_checker(root)?;
    let groups = reader.groups(root)?;
    let Reader {
        mut package,
        other_keys,
        ..
    } = reader;
    package.subtasks = subtasks(&groups)?;
    directory.note_unused(&mut package, other_keys);
    Ok(package)
}

fn limits(settings: &Settings) -> Result<StatedLimits> {
    Ok(StatedLimits {
        time: amounts::time(settings.text("time")?, MILLISECOND)?,
        memory: amounts::memory(settings.text("memory")?, MEGABYTE)?,
    })
}

/// A key is an extension, and perhaps a version, as in `py.py3`.
fn time_factors(rates: &Settings) -> Result<Vec<(Language, f64)>> {
    let mut factors = Vec::new();
    for key in rates.keys() {
        let extension = key.split('.').next().unwrap_or(key);
        let factor = rates
            .number(key)?
            .filter(|factor| (0.01..=1000.0).contains(factor));
        factors.extend(Language::of(format!("a.{extension}").as_ref()).zip(factor));
    }
    Ok(factors)
}

impl Reader<'_> {
    fn read_checker(&mut self, root: &Settings) -> Result<()> {
        let name = root
            .text("checker")
            .or_else(|_| root.section("checker")?.text("file"))?;
        match (root.text("checker_type")?.as_deref(), name) {
            (Some("default"), _) | (None, None) => {}
            (Some("strict"), _) => self.package.method = Some(Method::Text(Comparison::Strict)),
            (Some(_), None) => drop(root.required("checker")?),
            (_, Some(name)) if !name.contains('.') && self.directory.find(&name).is_none() => {
                self.package.method = Some(programs::standard(&name)?);
            }
            (kind, Some(name)) => {
                let known = |kind: &str| {
                    convention::named(kind)
                        .ok_or_else(|| not_followed(&format!("checker_type: {kind}")))
                };
                self.package.checker = Some(
                    self.directory
                        .named_checker(&name, kind.map(known).transpose()?)?,
                );
            }
        }
        self.directory.note_idle_checker(&mut self.package)
    }

    fn groups(&mut self, root: &Settings) -> Result<Vec<Group>> {
        let (outer, subtasks) = (limits(root)?, root.sections("subtasks")?);
        let groups = if !root.sections("cases")?.is_empty() {
            let cases = self.cases(root, outer)?;
            // Here it is the score of each case.
            let each = root.number("score")?.filter(|&score| score > 0.0);
            let cases = cases
                .into_iter()
                .map(|(case, score)| (case, score.or(each)))
                .collect();
            vec![Group::new(1, Rule::Sum, cases)]
        } else if subtasks.is_empty() {
            return self.groups_by_name(outer);
        } else {
            (1..)
                .zip(&subtasks)
                .map(|(number, subtask)| self.group(number, subtask, outer))
                .try_collect()?
        };
        Ok(groups)
    }

    fn group(&mut self, number: usize, subtask: &Settings, outer: StatedLimits) -> Result<Group> {
        self.other_keys.extend(subtask.other_keys(SUBTASK_KEYS)?);
        let rule = match subtask.text("type")?.as_deref() {
            None | Some("min") => Rule::Min,
            Some("sum") => Rule::Sum,
            Some("max") => Rule::Max,
            Some(other) => return Err(not_followed(&format!("type: {other}"))),
        };
        let id = subtask.text("id")?.unwrap_or(number.to_string());
        let cases = self.cases(subtask, limits(subtask)?.or(outer))?;
        ensure!(
            !cases.is_empty(),
            say!("subtask {id} lists no cases", "子任务 {id} 没有列出测试点")
        );
        Ok(Group {
            id,
            rule,
            score: subtask.number("score")?,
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
        for case in holder.sections("cases")? {
            // Vijos's own judge program.
            if case.has("judge") {
                return Err(not_followed("judge"));
            }
            self.other_keys.extend(case.other_keys(CASE_KEYS)?);
            let input = case.required("input")?;
            let pair = match case.text("output")? {
                Some(output) => self.directory.pair(&input, &output)?,
                None => self.directory.pair_by_name(&input)?,
            };
            cases.push((
                self.package.add(pair, limits(&case)?.or(outer)),
                case.number("score")?,
            ));
        }
        Ok(cases)
    }

    /// With nothing listed, `a2-3.in` is in subtask 2, and any other case counts by itself.
    fn groups_by_name(&mut self, limits: StatedLimits) -> Result<Vec<Group>> {
        let subtask_of = |pair: &Pair| {
            let (start, case) = pair.name.rsplit_once(['-', '_'])?;
            let digits = &start[start.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
            case.parse::<usize>().and(digits.parse::<usize>()).ok()
        };
        let pairs = self.directory.unlisted(&mut self.package)?;
        let by_subtask = pairs
            .into_iter()
            .into_group_map_by(subtask_of)
            .into_iter()
            .sorted_by_key(|(subtask, _)| *subtask);
        let group = |(subtask, pairs): (Option<usize>, Vec<Pair>)| {
            let cases = pairs
                .into_iter()
                .map(|pair| (self.package.add(pair, limits), None))
                .collect();
            Group::new(
                subtask.unwrap_or(0),
                subtask.map_or(Rule::Sum, |_| Rule::Min),
                cases,
            )
        };
        Ok(by_subtask.map(group).collect())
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
        let worths = match group.rule {
            Rule::Sum => shared_out(score, &own),
            _ => own.iter().map(|own| own.unwrap_or(score)).collect(),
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
