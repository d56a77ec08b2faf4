//! A teacher's `contest.yaml`. It is a stored format, which `scripts/docs/contest.md` describes.

mod located;
mod said;
pub mod template;
mod typing;

pub(super) use located::{LocatedFile, Refused};
pub(super) use said::Said;

use crate::base::text;
use crate::base::words::{a_few_of, one_of};
use crate::data::names::plain;
use crate::data::saved;
use crate::judges::limits::StatedLimits;
use crate::judges::{self, JUDGES, Judge};
use crate::packages::directory::{LARGEST, ensure_within};
use crate::packages::yaml::{Mapping, likely};
use crate::packages::{ensure_plain_file, hydro};
use crate::problem::convention::{self, CONVENTIONS, Convention};
use anyhow::{Result, anyhow, bail, ensure};
use itertools::{Itertools, chain};

pub const CONTEST_FILE: &str = "contest.yaml";
const VERSION: f64 = 1.0;
const FILE_KEYS: &str = "version zips rules problems corrections";
const PROBLEM_KEYS: &str = "data time memory score files filename checker checker_type tolerance subtasks without flags skip ignore_config";
const CORRECTION_KEYS: &str = "pupil problem mark reason";

#[derive(Default)]
pub struct ContestFile {
    /// The zips beside it that it is for. Empty if it is for any.
    pub zips: Vec<String>,
    pub rules: Option<&'static Judge>,
    /// Only those that have a setting.
    pub problems: Vec<ProblemEntry>,
    pub corrections: Vec<ListedCorrection>,
}

#[derive(Clone, Default)]
pub struct ProblemEntry {
    /// The problem's name, and perhaps its day in brackets.
    pub key: String,
    /// Such as "line 4".
    pub place: String,
    pub data: Option<String>,
    pub without: Option<Vec<String>>,
    pub is_skipped: Option<bool>,
    pub ignores_config: Option<bool>,
    limits: StatedLimits,
    score: Option<f64>,
    uses_files: Option<bool>,
    filename: Option<String>,
    checker: Option<String>,
    checker_type: Option<&'static Convention>,
    tolerance: Option<f64>,
    flags: Option<String>,
    all: Mapping,
}

pub struct ListedCorrection {
    pub place: String,
    pub pupil: String,
    pub problem: String,
    pub mark: f64,
    pub reason: String,
}

/// How a problem is told from one of its name on another day.
pub fn with_day(problem: &str, day: &str) -> String {
    format!("{problem} ({day})")
}

/// A problem's key as it is compared.
pub fn plain_key(key: &str) -> String {
    let key = plain(key).replace('（', "(").replace('）', ")");
    key.replace(" (", "(").replace('\\', "/")
}

/// The error for a name that is none of the `known`.
pub fn unknown<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> anyhow::Error {
    let known = known.into_iter().unique().collect_vec();
    let all = a_few_of(&known);
    anyhow!(match likely(name, known) {
        Some(meant) => say!(
            "there is no {name}; is it {meant}?",
            "没有 {name}，是不是想写 {meant}？"
        ),
        None => say!("there is no {name}, only {all}", "没有 {name}，只有 {all}"),
    })
}

fn ensure_only(settings: &Mapping, keys: &str) -> Result<()> {
    let is_foreign = |key: &&str| likely(key, keys.split(' ')).is_none();
    if let Some(other) = settings.keys().find(is_foreign) {
        let keys = one_of(keys.split(' '));
        let fault = say!(
            "`{other}` is no setting; here there may be {keys}",
            "没有 `{other}` 这个设置，这里可以写 {keys}"
        );
        bail!(settings.error(other, fault));
    }
    ensure_once(settings, settings.keys())?;
    settings.ensure_only(keys, "")
}

fn ensure_once<'a>(settings: &Mapping, keys: impl Iterator<Item = &'a str>) -> Result<()> {
    match keys.duplicates_by(|key| plain_key(key)).next() {
        Some(key) => Err(settings.error(key, say!("`{key}` stands twice", "`{key}` 写了两次"))),
        None => Ok(()),
    }
}

/// A bare number is in ms or MB, as on Hydro, unless it could as well be in seconds or KB.
fn limits(settings: &Mapping) -> Result<StatedLimits> {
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
        ensure_once(&inner, inner.keys())?;
        limits(&inner)?;
    }
    hydro::limits(settings)
}

fn decoded(bytes: &[u8]) -> String {
    // Within quotes YAML would take a path's backslash for an escape.
    text::decode(&saved::as_meant(bytes.to_vec())).replace('\\', "/")
}

/// ICPC's tools have a file of the same name.
fn is_another_tools(bytes: &[u8]) -> bool {
    let Ok(root) = Mapping::parse(&decoded(bytes)) else {
        return false;
    };
    let is_ours = |key: &str| {
        let meant = likely(key, FILE_KEYS.split(' '));
        meant.is_some() && !(meant == Some("problems") && root.is_list(key))
    };
    root.keys().next().is_some() && !root.keys().any(is_ours)
}

impl ContestFile {
    fn parse(bytes: &[u8]) -> Result<Self> {
        ensure_within(bytes.len() as u64, LARGEST)?;
        let text = decoded(bytes);
        typing::ensure_well_typed(&text)?;
        let root = Mapping::parse(&text)?;
        require!(
            root.number("version")?.unwrap_or(VERSION) <= VERSION,
            "it is from a later release; use that",
            "它是更新的评测工具用的格式，请换用新版"
        );
        ensure_only(&root, FILE_KEYS)?;
        let problems = root.section("problems")?;
        let speaking = || problems.keys().filter(|key| problems.has_any(key));
        ensure_once(&problems, speaking())?;
        let entry = |key: &str| ProblemEntry::read(key, &problems);
        let rules = |key: &str| {
            judges::called(&key.to_lowercase())
                .ok_or_else(|| unknown(key, JUDGES.map(|judge| judge.key)))
        };
        let corrections = root.sections("corrections")?;
        Ok(Self {
            zips: root.words("zips")?,
            rules: root.parsed("rules", rules)?,
            problems: speaking().map(entry).try_collect()?,
            corrections: corrections
                .iter()
                .map(ListedCorrection::read)
                .try_collect()?,
        })
    }

    /// One that `--plan` wrote does not, until it is edited.
    pub fn says_anything(&self) -> bool {
        self.rules.is_some() || !self.problems.is_empty() || !self.corrections.is_empty()
    }

    pub fn names_zip(&self, name: &str) -> bool {
        self.zips.iter().any(|zip| zip.eq_ignore_ascii_case(name))
    }
}

impl ListedCorrection {
    fn read(settings: &Mapping) -> Result<Self> {
        ensure_only(settings, CORRECTION_KEYS)?;
        settings.required("mark")?;
        Ok(Self {
            place: settings.place_of("pupil"),
            pupil: settings.required("pupil")?,
            problem: settings.required("problem")?,
            mark: settings.number("mark")?.unwrap_or_default(),
            reason: settings
                .text("reason")?
                .unwrap_or_default()
                .trim()
                .to_owned(),
        })
    }
}

fn stem_of_files(name: &str) -> Result<String> {
    ensure_plain_file(name)?;
    let lower = name.to_ascii_lowercase();
    if let Some(stem) = lower.strip_suffix(".in").or(lower.strip_suffix(".out")) {
        let stem = &name[..stem.len()];
        bail!(say!(
            "`filename` is the stem of the two files; write `filename: {stem}`",
            "`filename` 后面不带扩展名，请写成 `filename: {stem}`"
        ));
    }
    Ok(name.to_owned())
}

impl ProblemEntry {
    fn read(key: &str, problems: &Mapping) -> Result<Self> {
        let all = problems.section(key)?;
        ensure_only(&all, PROBLEM_KEYS)?;
        let kind = |name: &str| {
            convention::named(name)
                .ok_or_else(|| unknown(name, CONVENTIONS.iter().map(|convention| convention.name)))
        };
        let entry = Self {
            key: key.to_owned(),
            place: problems.place_of(key),
            data: all.text("data")?,
            without: all
                .has("without")
                .then(|| all.words("without"))
                .transpose()?,
            is_skipped: all.flag("skip")?,
            ignores_config: all.flag("ignore_config")?,
            limits: limits(&all)?,
            score: all.number("score")?,
            uses_files: all.flag("files")?.or(all.has("filename").then_some(true)),
            filename: all.parsed("filename", stem_of_files)?,
            checker: all.text("checker")?,
            checker_type: all.parsed("checker_type", kind)?,
            tolerance: all.number("tolerance")?,
            flags: Some(all.words("flags")?.join(" ")).filter(|flags| !flags.is_empty()),
            all,
        };
        entry.ensure_no_clash()?;
        Ok(entry)
    }

    fn ensure_no_clash(&self) -> Result<()> {
        let fits = |error: f64| error <= 1.0 && self.checker.is_none();
        let clash = say!(
            "`tolerance` is at most 1, and does not go with `checker`",
            "`tolerance` 不能大于 1，也不能和 `checker` 一起用"
        );
        ensure!(
            self.tolerance.is_none_or(fits),
            self.all.error("tolerance", clash)
        );
        let clash = say!(
            "`filename` does not go with `files: false`",
            "写了 `files: false`，就不能再写 `filename`"
        );
        ensure!(
            self.filename.is_none() || self.uses_files == Some(true),
            self.all.error("filename", clash)
        );
        Ok(())
    }
}
