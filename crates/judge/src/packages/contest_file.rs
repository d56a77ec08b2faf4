//! A teacher's `contest.yaml`. It is a stored format, which `scripts/docs/contest.md` describes.

use super::declarations::ensure_plain_file;
use super::directory::{Directory, LARGEST, ensure_within};
use super::yaml::{Settings, at_line, likely};
use super::{Package, hydro, programs};
use crate::base::text;
use crate::base::words::{a_few_of, one_of};
use crate::data::layout::folder_of;
use crate::data::names::plain;
use crate::data::saved;
use crate::data::store::Store;
use crate::judges::limits::StatedLimits;
use crate::judges::{self, JUDGES, Judge};
use crate::problem::convention::{self, CONVENTIONS, Convention};
use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::{Itertools, chain};

pub const CONTEST_FILE: &str = "contest.yaml";
const VERSION: f64 = 1.0;
const PROBLEM_KEYS: &str = "data time memory score files filename checker checker_type tolerance subtasks flags skip ignore_config";

#[derive(Default)]
pub struct ContestFile {
    /// The zips beside it that it is for. Empty if it is for any.
    pub zips: Vec<String>,
    pub rules: Option<&'static Judge>,
    pub problems: Vec<ProblemSettings>,
    pub corrections: Vec<ListedCorrection>,
}

#[derive(Clone, Default)]
pub struct ProblemSettings {
    pub name: String,
    /// Such as "line 4".
    pub place: String,
    pub data: Option<String>,
    pub score: Option<f64>,
    pub uses_files: Option<bool>,
    pub filename: Option<String>,
    pub checker: Option<String>,
    pub checker_type: Option<&'static Convention>,
    pub tolerance: Option<f64>,
    pub flags: Option<String>,
    pub is_skipped: bool,
    pub ignores_config: bool,
    limits: StatedLimits,
    all: Settings,
}

pub struct ListedCorrection {
    pub place: String,
    pub pupil: String,
    pub problem: String,
    pub mark: f64,
    pub reason: String,
}

/// The error for a name that is none of the `known`.
pub fn unknown<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> anyhow::Error {
    let known = Vec::from_iter(known);
    let all = a_few_of(&known);
    anyhow!(match likely(name, known) {
        Some(meant) => say!(
            "there is no {name}; is it {meant}?",
            "没有 {name}，是不是想写 {meant}？"
        ),
        None => say!("there is no {name}, only {all}", "没有 {name}，只有 {all}"),
    })
}

/// What a Chinese keyboard and Notepad let slip in, and YAML would misread.
fn ensure_well_typed(line: &str) -> Result<()> {
    let code = line.split('#').next().unwrap_or_default().trim_end();
    require!(
        !code.contains('\t'),
        "it has a tab; indent with blanks",
        "这一行里有 Tab，请改用空格缩进"
    );
    require!(
        !code.starts_with('\u{3000}') && !code.contains(" \u{3000}"),
        "it has a full-width blank",
        "这一行里有全角空格，请改用半角空格"
    );
    if let Some((at, colon)) = code.match_indices([':', '：']).next() {
        let key = code[..at].trim_start_matches([' ', '-', '{']);
        let is_sound = colon == ":" && code[at + 1..].chars().next().is_none_or(|next| next == ' ');
        require!(
            is_sound,
            "write `{key}: `, with a plain colon and a blank",
            "请写成 `{key}: `，冒号要用半角的，后面要有一个空格"
        );
    }
    Ok(())
}

fn ensure_only(settings: &Settings, keys: &str) -> Result<()> {
    let is_foreign = |key: &&str| likely(key, keys.split(' ')).is_none();
    if let Some(other) = settings.keys().find(is_foreign) {
        let (place, keys) = (settings.place_of(other), one_of(keys.split(' ')));
        bail!(say!(
            "{place}: `{other}` is no setting; here there may be {keys}",
            "{place}：没有 `{other}` 这个设置，这里可以写 {keys}"
        ));
    }
    ensure_once(settings)?;
    settings.ensure_only(keys, "")
}

fn ensure_once(settings: &Settings) -> Result<()> {
    match settings.keys().duplicates().next() {
        Some(key) => Err(settings.error(key, say!("`{key}` stands twice", "`{key}` 写了两次"))),
        None => Ok(()),
    }
}

/// A bare number is in ms or MB, as on Hydro, unless it could as well be in seconds or KB.
fn limits(settings: &Settings) -> Result<StatedLimits> {
    for (key, plausible, example) in [
        ("time", 100.0..f64::MAX, "2s, 500ms"),
        ("memory", 8.0..4097.0, "512m"),
    ] {
        settings.parsed(key, |text| match text.parse::<f64>() {
            Ok(number) if !plausible.contains(&number) => bail!(say!(
                "`{key}: {text}` needs a unit, as in {example}",
                "`{key}: {text}` 要写单位，比如 {example}"
            )),
            _ => Ok(()),
        })?;
    }
    let cases = settings.sections("cases").unwrap_or_default();
    for inner in chain(settings.sections("subtasks")?, cases) {
        limits(&inner)?;
    }
    hydro::limits(settings)
}

impl ContestFile {
    pub fn parse(bytes: Vec<u8>) -> Result<Self> {
        ensure_within(bytes.len() as u64, LARGEST)?;
        let text = text::decode(&saved::as_meant(bytes));
        for (number, line) in (1..).zip(text.lines()) {
            ensure_well_typed(line).with_context(|| at_line(number))?;
        }
        // Within quotes YAML would take a path's backslash for an escape.
        let root = Settings::parse(&text.replace('\\', "/"))?;
        require!(
            root.number("version")?.unwrap_or(VERSION) <= VERSION,
            "it is from a later release; use that",
            "它是更新的评测工具用的格式，请换用新版"
        );
        ensure_only(&root, "version zips rules problems corrections")?;
        let problems = root.section("problems")?;
        ensure_once(&problems)?;
        let rules = |key: &str| {
            judges::called(&key.to_lowercase())
                .ok_or_else(|| unknown(key, JUDGES.map(|judge| judge.key)))
        };
        let correction = |own: &Settings| {
            ensure_only(own, "pupil problem mark reason")?;
            own.required("mark")?;
            Ok(ListedCorrection {
                place: own.place_of("pupil"),
                pupil: own.required("pupil")?,
                problem: own.required("problem")?,
                mark: own.number("mark")?.unwrap_or_default(),
                reason: own.text("reason")?.unwrap_or_default(),
            })
        };
        let problem = |name: &str| ProblemSettings::read(name, &problems);
        let corrections = root.sections("corrections")?;
        Ok(Self {
            zips: root.words("zips")?,
            rules: root.parsed("rules", rules)?,
            problems: problems.keys().map(problem).try_collect()?,
            corrections: corrections.iter().map(correction).collect::<Result<_>>()?,
        })
    }

    pub fn of(&self, problem: &str) -> Option<&ProblemSettings> {
        self.problems
            .iter()
            .find(|own| plain(&own.name) == plain(problem))
    }
}

impl ProblemSettings {
    fn read(name: &str, problems: &Settings) -> Result<Self> {
        let all = problems.section(name)?;
        ensure_only(&all, PROBLEM_KEYS)?;
        let kind = |name: &str| {
            convention::named(name)
                .ok_or_else(|| unknown(name, CONVENTIONS.iter().map(|own| own.name)))
        };
        let clash = say!(
            "`tolerance` is at most 1, and does not go with `checker`",
            "`tolerance` 不能大于 1，也不能和 `checker` 一起用"
        );
        let tolerance = all.number("tolerance")?;
        ensure!(
            tolerance.is_none_or(|error| error <= 1.0 && !all.has("checker")),
            all.error("tolerance", clash)
        );
        Ok(Self {
            name: name.to_owned(),
            place: problems.place_of(name),
            data: all.text("data")?,
            limits: limits(&all)?,
            score: all.number("score")?,
            uses_files: all.flag("files")?.or(all.has("filename").then_some(true)),
            filename: all.parsed("filename", |name| {
                ensure_plain_file(name).map(|()| name.to_owned())
            })?,
            checker: all.text("checker")?,
            checker_type: all.parsed("checker_type", kind)?,
            tolerance,
            flags: Some(all.words("flags")?.join(" ")).filter(|flags| !flags.is_empty()),
            is_skipped: all.flag("skip")?.unwrap_or(false),
            ignores_config: all.flag("ignore_config")?.unwrap_or(false),
            all,
        })
    }

    /// Puts its limits and subtasks in the place of a package's, and a checker that is built in or lies in the store.
    pub fn amend(
        &self,
        package: &mut Package,
        store: &Store,
        is_checker_on_disk: bool,
    ) -> Result<()> {
        for (_, limits) in &mut package.cases {
            *limits = self.limits.or(*limits);
        }
        if self.limits.time.is_some() {
            package.time_origin = CONTEST_FILE.to_owned();
        }
        if self.limits.memory.is_some() {
            package.memory_origin = CONTEST_FILE.to_owned();
        }
        let within = |folder: &str| Directory::new(store, folder, CONTEST_FILE, &self.name);
        if let Some(path) = self.checker.as_ref().filter(|_| !is_checker_on_disk) {
            if let Ok(method) = programs::standard(path) {
                (package.method, package.checker) = (Some(method), None);
            } else {
                let tail = path.trim_start_matches("./");
                let root = store.files().find_map(|(_, name)| name.strip_suffix(tail));
                let checker = within(root.unwrap_or_default()).named_checker(path, None);
                package.checker = Some(checker.with_context(|| self.all.place_of("checker"))?);
            }
        }
        if self.all.has("subtasks") {
            let mut inputs = package.pairs().map(|pair| pair.input).collect_vec();
            let first = inputs.first().map_or("", |&input| store.name_of(input));
            hydro::replace_subtasks(&within(folder_of(first)), &self.all, package)?;
            inputs.retain(|&input| package.pairs().all(|pair| pair.input != input));
            let lost = a_few_of(inputs.iter().map(|&input| store.path(input)));
            let place = self.all.place_of("subtasks");
            require!(
                lost.is_empty(),
                "{place}: no subtask has {lost}",
                "{place}：{lost} 不在任何一个子任务里"
            );
        }
        Ok(())
    }
}
