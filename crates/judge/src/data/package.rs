//! What a package of cases says about itself: Hydro's `config.yaml`, Luogu's `config.yml` or
//! Vijos's `Config.ini`.

use crate::limits::StatedLimits;
use crate::units::MIB;
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use std::collections::HashMap;
use std::time::Duration;
use yaml_rust2::{Yaml, YamlLoader};

pub const CONFIGS: [&str; 3] = ["config.yaml", "config.yml", "config.ini"];
const CHECKERS: [&str; 6] = [
    "checker.cpp",
    "checker.cc",
    "checker.c",
    "checker.py",
    "chk.cpp",
    "spj.cpp",
];
const INTERACTORS: [&str; 3] = ["interactor.cpp", "interactor.cc", "interactive_lib.cpp"];

#[derive(Default)]
pub struct Package {
    /// The name of the file that says all this.
    pub file: String,
    pub limits: StatedLimits,
    /// By the name of a case's input or answer, in lower case.
    pub case_limits: HashMap<String, StatedLimits>,
    /// What the input and output files are called, without their extensions.
    pub file_name: Option<String>,
    /// Whether its cases do not simply count equally.
    pub has_own_scores: bool,
}

fn needs_checker() -> String {
    say!(
        "this problem needs a checker (a special judge), and here answers are only compared as text",
        "这道题需要校验器（Special Judge），而这里只会按文本比对答案，无法评测"
    )
}

fn needs_interactor() -> String {
    say!(
        "this problem is interactive and needs an interactor, and here answers are only compared as text",
        "这是交互题，需要交互器，而这里只会按文本比对答案，无法评测"
    )
}

/// Why a package with a file of this name cannot be judged. Luogu's says so in no other way.
pub fn objection_to(file: &str) -> Option<String> {
    let is_among = |names: &[&str]| names.iter().any(|name| file.eq_ignore_ascii_case(name));
    let checker = is_among(&CHECKERS).then(needs_checker);
    checker.or_else(|| is_among(&INTERACTORS).then(needs_interactor))
}

impl Package {
    /// It is an error if the problem cannot be judged by comparing text.
    pub fn parse(file: &str, text: &str) -> Result<Self> {
        let mut package = Self {
            file: file.to_owned(),
            ..Self::default()
        };
        let scores = if file.to_lowercase().ends_with(".ini") {
            package.read_list(text)?
        } else {
            let documents = YamlLoader::load_from_str(text)
                .with_context(|| say!("it is not YAML", "它不符合 YAML 格式"))?;
            let root = documents.first().unwrap_or(&Yaml::Null);
            package.read_settings(root)?;
            package.read_cases(root)?
        };
        // Equal shares of 100 may be rounded.
        let spread = scores.into_iter().minmax().into_option();
        package.has_own_scores |= spread.is_some_and(|(least, most)| most - least > 1.0);
        Ok(package)
    }

    /// Vijos: `in|out|seconds|score|KiB`. Gives the scores.
    fn read_list(&mut self, text: &str) -> Result<Vec<f64>> {
        let mut scores = Vec::new();
        for line in text.lines().filter(|line| line.contains('|')) {
            let fields = line.split('|').map(str::trim).collect_vec();
            let field = |index: usize| match fields.get(index) {
                Some(&field) if !field.is_empty() => Yaml::from_str(field),
                _ => Yaml::Null,
            };
            self.case_limits.insert(
                fields[0].to_lowercase(),
                stated((&field(2), 1000.0), (&field(4), 1024.0))?,
            );
            scores.extend(number(&field(3)));
        }
        Ok(scores)
    }

    /// Hydro.
    fn read_settings(&mut self, root: &Yaml) -> Result<()> {
        let word = |key: &str| root[key].as_str().filter(|word| !word.is_empty());
        let has = |key: &str| word(key).is_some() || root[key].is_hash();
        match (word("type").unwrap_or("default"), word("checker_type")) {
            ("interactive" | "communication", _) => bail!(needs_interactor()),
            _ if has("interactor") => bail!(needs_interactor()),
            ("default", Some("default" | "strict")) => {}
            ("default", None) if !has("checker") => {}
            ("default", _) => bail!(needs_checker()),
            (kind, _) => bail!(say!(
                "a problem of the type {kind} cannot be judged here",
                "这里无法评测 {kind} 类型的题目"
            )),
        }
        let of = |node: &Yaml| stated((&node["time"], 1.0), (&node["memory"], MIB as f64));
        self.limits = of(root)?;
        self.file_name = word("filename").map(String::from);
        let subtasks = root["subtasks"].as_vec().map_or(&[][..], Vec::as_slice);
        for group in subtasks.iter().chain([root]) {
            for case in group["cases"].as_vec().into_iter().flatten() {
                let input = case["input"].as_str().unwrap_or_default();
                self.case_limits
                    .insert(input.to_lowercase(), of(case)?.or(of(group)?));
                self.has_own_scores |= !case["score"].is_badvalue();
            }
        }
        self.has_own_scores |= !subtasks.is_empty();
        Ok(())
    }

    /// Luogu: a map from each case's file to its settings. Gives the scores.
    fn read_cases(&mut self, root: &Yaml) -> Result<Vec<f64>> {
        let mut scores = Vec::new();
        for (name, case) in root.as_hash().into_iter().flatten() {
            let Some(name) = name.as_str().filter(|name| name.contains('.')) else {
                continue;
            };
            let limits = stated((&case["timeLimit"], 1.0), (&case["memoryLimit"], 1024.0))?;
            self.case_limits.insert(name.to_lowercase(), limits);
            self.has_own_scores |= number(&case["subtaskId"]).is_some_and(|subtask| subtask > 0.0);
            scores.extend(number(&case["score"]));
        }
        Ok(scores)
    }
}

fn number(node: &Yaml) -> Option<f64> {
    node.as_f64().or(node.as_i64().map(|number| number as f64))
}

/// Each comes with the milliseconds or bytes that a bare 1 stands for.
fn stated(time: (&Yaml, f64), memory: (&Yaml, f64)) -> Result<StatedLimits> {
    let (kib, mib) = (1024.0, MIB as f64);
    let sizes = [("k", kib), ("m", mib), ("g", kib * mib)];
    Ok(StatedLimits {
        time: amount(time, &[("s", 1000.0), ("ms", 1.0)])?.map(Duration::from_millis),
        memory: amount(memory, &sizes)?,
    })
}

/// A number such as `2`, `1.5s` or `128MB`.
fn amount((node, bare): (&Yaml, f64), units: &[(&str, f64)]) -> Result<Option<u64>> {
    const MOST: f64 = 1e12;
    let text = match (node, number(node)) {
        (Yaml::BadValue | Yaml::Null, _) => return Ok(None),
        (_, Some(number)) => number.to_string(),
        _ => node.as_str().unwrap_or_default().to_lowercase(),
    };
    let (digits, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let known = units
        .iter()
        .find(|(name, _)| *name == unit.trim_end_matches(['i', 'b']));
    let factor = if unit.is_empty() {
        Some(bare)
    } else {
        known.map(|&(_, factor)| factor)
    };
    match digits.trim().parse::<f64>().ok().zip(factor) {
        Some((number, factor)) if (1.0..MOST).contains(&(number * factor)) => {
            Ok(Some((number * factor).round() as u64))
        }
        _ => bail!(say!(
            "`{text}` is not a limit on time or memory",
            "看不懂时间或内存限制 `{text}`"
        )),
    }
}
