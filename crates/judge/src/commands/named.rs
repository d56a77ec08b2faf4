//! Which problem and which source a command line means.

use super::ask;
use crate::diagnosis::Knowledge;
use crate::grids::problems::{self, GridProblem, PROBLEMS};
use crate::languages::Language;
use crate::names::{self, Names};
use crate::problem::Problem;
use crate::problem::checking::Method;
use crate::run::source::Source;
use crate::words::{all_of, one_of};
use crate::{checkout, files, text};
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use std::ffi::OsStr;
use std::fs;
use std::path::{self, Path, PathBuf};

pub struct NamedProblem {
    pub name: String,
    /// `None` for a problem that is known only by its data.
    pub ours: Option<&'static GridProblem>,
    pub source: Option<PathBuf>,
    /// Whether the name is only that of the source file, and of no problem of ours.
    pub is_guessed: bool,
}

impl NamedProblem {
    /// From `PROBLEM SOURCE`, or one of the two.
    pub fn of(first: &OsStr, second: Option<&Path>) -> Result<Self> {
        let (word, path) = (text::decode(first.as_encoded_bytes()), Path::new(first));
        let is_source =
            Language::of(path).is_some() || path.is_file() && problems::called(&word).is_empty();
        if second.is_some() || !is_source {
            return Ok(Self {
                source: second.map(PathBuf::from),
                ..Self::named(&word)?
            });
        }
        if let Err(error) = fs::metadata(path) {
            return Err(anyhow::Error::new(error).context(files::cannot_read(path.display())));
        }
        // `coin/Main.java` is called after its folder.
        let stem = path::absolute(path)?.with_extension("");
        let name = stem
            .iter()
            .rfind(|part| !part.eq_ignore_ascii_case("main"))
            .unwrap_or_default();
        let name = text::decode(name.as_encoded_bytes());
        let named = Self::named(names::without_copy_mark(&name))?;
        Ok(Self {
            source: Some(path.to_owned()),
            is_guessed: named.ours.is_none(),
            ..named
        })
    }

    pub fn named(name: &str) -> Result<Self> {
        let problem = match problems::called(name)[..] {
            [] => None,
            [only] => Some(only),
            ref several => Some(choose_among(name, several)?),
        };
        if name.is_empty()
            || name.contains(path::is_separator)
            || Language::of(name.as_ref()).is_some()
        {
            bail!(say!(
                "the problem's name comes first, and {name} is none",
                "第一个参数应该是题目名，而不是 {name}"
            ));
        }
        let name = problem.map_or(name, |problem| problem.name).to_owned();
        Ok(Self {
            name,
            ours: problem,
            source: None,
            is_guessed: false,
        })
    }

    /// For a command that needs an oracle.
    pub fn one_of_ours(name: &str) -> Result<&'static GridProblem> {
        let ours = our_problems();
        let unknown = || {
            anyhow::anyhow!(say!(
                "{name} is not a problem of ours, which are {ours}",
                "{name} 不是自带的题目。自带的题目有 {ours}"
            ))
        };
        Self::named(name)?.ours.ok_or_else(unknown)
    }

    /// The user's solution, or else our submission.
    pub fn read_source(&self) -> Result<Source> {
        let problem = match (&self.source, self.ours) {
            (Some(path), _) => return Source::read(path),
            (None, Some(problem)) => problem,
            (None, None) => {
                let name = &self.name;
                bail!(say!(
                    "name your source file after {name}",
                    "请在 {name} 后面写上你的代码文件名"
                ))
            }
        };
        let root = checkout::find().with_context(|| say!(
        "name your source file; without one our own solution is judged, and that needs a checkout of the project",
        "请写上你的代码文件名。不写的话评测的是我们的题解，那需要本项目的源代码"
    ))?;
        Source::read(&root.join("crates").join(problem.name).join("submission.rs"))
    }

    pub fn names(&self) -> Names {
        let own = || Names {
            own: vec![names::plain(&self.name)],
            others: Vec::new(),
        };
        self.ours.map_or_else(own, GridProblem::names)
    }

    /// None where outputs are not compared as our problem's judges do.
    pub fn knowledge(&self, problem: &Problem) -> Option<&'static dyn Knowledge> {
        let is_as_usual = matches!(
            problem.checking.method,
            Method::AsTheJudge | Method::AsTheJudgeInDoubt(_)
        );
        let listed = PROBLEMS
            .iter()
            .find(|ours| is_as_usual && ours.name == self.name);
        listed.map(|problem| problem as &dyn Knowledge)
    }
}

pub fn our_problems() -> String {
    all_of(PROBLEMS.iter().map(|problem| problem.name))
}

fn choose_among(name: &str, several: &[&'static GridProblem]) -> Result<&'static GridProblem> {
    let with_judge = |problem: &&GridProblem| {
        let (name, judge) = (problem.name, problem.judges[0].title());
        say!("{name} (on {judge})", "{name}（{judge}）")
    };
    let menu = (1..)
        .zip(several)
        .map(|(number, problem)| format!("  {number}  {}\n", with_judge(problem)))
        .join("");
    while let Some(answer) = ask(&say!(
        "Which problem is {name}?\n{menu}Type its number: ",
        "“{name}”是哪一道题？\n{menu}请输入编号："
    )) {
        let is_meant = |&(number, problem): &(usize, &&GridProblem)| {
            answer == number.to_string() || answer == problem.name
        };
        if let Some((_, problem)) = (1..).zip(several).find(is_meant) {
            return Ok(problem);
        }
    }
    let choices = one_of(several.iter().map(with_judge));
    bail!(say!(
        "{name} may be {choices}; name the one that you mean",
        "“{name}”可能是 {choices}，请写明是哪一道"
    ))
}
