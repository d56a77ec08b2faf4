//! Which problem and which source a command line means.

use super::terminal::ask;
use crate::base::words::one_of;
use crate::base::{files, text};
use crate::data::names;
use crate::grids::problems::{self, GridProblem};
use crate::languages::Language;
use crate::plan::{NamedProblem, our_problems};
use anyhow::{Result, bail};
use itertools::Itertools;
use std::ffi::OsStr;
use std::fs;
use std::path::{self, Path, PathBuf};

/// From `PROBLEM SOURCE`, or one of the two.
pub fn by_arguments(first: &OsStr, second: Option<&Path>) -> Result<NamedProblem> {
    let word = text::of_name(first);
    let path = Path::new(first);
    let is_source =
        Language::of(path).is_some() || path.is_file() && problems::called(&word).is_empty();
    if second.is_some() || !is_source {
        return Ok(NamedProblem {
            source: second.map(PathBuf::from),
            ..by_name(&word)?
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
    let name = text::of_name(name);
    let named = by_name(names::without_copy_mark(&name))?;
    Ok(NamedProblem {
        source: Some(path.to_owned()),
        is_guessed: named.ours.is_none(),
        ..named
    })
}

pub fn by_name(name: &str) -> Result<NamedProblem> {
    let problem = match problems::called(name)[..] {
        [] => None,
        [only] => Some(only),
        ref several => Some(choose_among(name, several)?),
    };
    if name.is_empty() || name.contains(path::is_separator) || Language::of(name.as_ref()).is_some()
    {
        bail!(say!(
            "the problem's name comes first, and {name} is none",
            "第一个参数应该是题目名，而不是 {name}"
        ));
    }
    let name = problem.map_or(name, |problem| problem.name).to_owned();
    Ok(NamedProblem {
        name,
        ours: problem,
        ..NamedProblem::default()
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
    by_name(name)?.ours.ok_or_else(unknown)
}

fn choose_among(name: &str, several: &[&'static GridProblem]) -> Result<&'static GridProblem> {
    let with_judge = |problem: &&GridProblem| {
        let name = problem.name;
        let judge = problem.judges[0].title();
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
