//! The checkers and interactors of a package.

use super::Package;
use super::directory::Directory;
use super::labels::program_stem;
use super::refusals::not_followed;
use crate::data::names::plain;
use crate::habits::arguments::SourceWords;
use crate::judges::{Comparison, Words};
use crate::languages::{Language, is_source};
use crate::problem::checking::Method;
use crate::problem::convention::{self, Convention};
use anyhow::Result;
use std::fmt;

pub struct CheckerFile {
    pub file: usize,
    /// `None` where the package does not tell.
    pub convention: Option<&'static Convention>,
    pub flags: Vec<String>,
}

/// The error that no option gets round.
#[derive(Debug)]
pub struct Interactive;

impl fmt::Display for Interactive {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&say!(
            "this problem is interactive and needs an interactor, so it cannot be judged here",
            "这是交互题，需要交互器，这里无法评测"
        ))
    }
}

impl std::error::Error for Interactive {}

/// One of testlib's own checkers, which a package need only name.
pub fn standard(name: &str) -> Result<Method> {
    Ok(Method::Words(match name {
        "wcmp" | "ncmp" | "icmp" | "hcmp" => Words::ANYWHERE,
        "lcmp" => Words::BY_LINE,
        // It also lets blank lines follow the answer.
        "fcmp" => return Ok(Method::Text(Comparison::LinesThenBlanks)),
        "yesno" | "nyesno" => Words {
            ignores_case: true,
            ..Words::ANYWHERE
        },
        "rcmp4" => Words::within(1e-4),
        "rcmp6" => Words::within(1e-6),
        "rcmp9" => Words::within(1e-9),
        _ => return Err(not_followed(name)),
    }))
}

/// The convention that a checker's text shows, if any.
pub fn convention_shown(name: &str, code: &str) -> Option<&'static Convention> {
    let program = Language::of(name.as_ref()).map(|language| SourceWords::of(code, language));
    if code.contains("registerLemonChecker") {
        convention::named("lemon")
    } else if code.contains(convention::SCORE_LOG) {
        convention::named("cena")
    } else if program
        .as_ref()
        .is_some_and(SourceWords::opens_syzojs_output)
    {
        convention::named("syzoj")
    } else if code.contains("testlib.h") || code.contains("wrong answer ") {
        convention::named("testlib")
    } else if program
        .as_ref()
        .is_some_and(SourceWords::writes_lemons_score)
    {
        convention::named("lemon")
    } else {
        None
    }
}

impl Directory<'_> {
    pub fn ensure_not_interactive(&self) -> Result<()> {
        let is_interactor = |path: &str| {
            matches!(
                program_stem(path).as_deref(),
                Some("interactor" | "interactive_lib")
            )
        };
        match self.files().find(|(_, path)| is_interactor(path)) {
            Some((file, _)) => Err(anyhow::Error::new(Interactive).context(self.store.path(file))),
            None => Ok(()),
        }
    }

    /// A file whose name is that of a checker on some system. A source comes before an executable.
    pub fn checker_by_name(&self) -> Result<Option<CheckerFile>> {
        const NAMES: [&str; 6] = ["checker", "chk", "spj", "tpj", "upj", "check/checker"];
        let is_checker = |file: usize, stem: &str| match stem {
            _ if plain(stem) == plain(self.problem) => false,
            // It is as often a pupil's own script for comparing, or a solution.
            "check" => self.store.code(file).contains("testlib.h"),
            _ => NAMES.contains(&stem) || stem.starts_with("spj_"),
        };
        let found = self
            .files()
            .filter_map(|(file, path)| Some((file, path, program_stem(path)?)))
            .filter(|(file, _, stem)| is_checker(*file, stem));
        let Some((file, path, stem)) = found.min_by_key(|(_, path, _)| !is_source(path)) else {
            return Ok(None);
        };
        let code = String::from_utf8_lossy(&self.store.read(file)?).into_owned();
        let by_name = match stem.as_str() {
            _ if stem.starts_with("spj_") => "syzoj",
            "tpj" => "testlib",
            _ if ["spj", "spj.c", "spj.cc"].contains(&path) => "hustoj",
            _ => "",
        };
        Ok(Some(CheckerFile {
            file,
            convention: convention_shown(path, &code)
                .filter(|_| by_name != "syzoj")
                .or(convention::named(by_name)),
            flags: Vec::new(),
        }))
    }

    /// The checker that the package names. An executable gives way to its source, which runs on any system.
    pub fn named_checker(
        &self,
        path: &str,
        convention: Option<&'static Convention>,
    ) -> Result<CheckerFile> {
        let stem = program_stem(&path.replace('\\', "/")).filter(|_| !is_source(path));
        let is_its_source = |file: &str| is_source(file) && program_stem(file) == stem;
        let source = self.files().find(|(_, file)| is_its_source(file));
        let file = source.map_or_else(|| self.listed(path), |(file, _)| Ok(file))?;
        Ok(CheckerFile {
            file,
            convention,
            flags: Vec::new(),
        })
    }

    /// A note, if a checker lies here that the package does not use.
    pub fn note_idle_checker(&self, package: &mut Package) -> Result<()> {
        if let (None, Some(idle)) = (&package.checker, self.checker_by_name()?) {
            let checker = self.name_of(idle.file);
            let config = &self.file;
            package.notes.push(say!(
                "{checker} is not run, since {config} does not call for it; --checker runs it, or in contest.yaml `checker`",
                "没有运行 {checker}，因为 {config} 里没有启用它。要用它的话，请加上 --checker，或者在 contest.yaml 里写 `checker`。"
            ));
        }
        Ok(())
    }
}
