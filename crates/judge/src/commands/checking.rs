//! Chooses how outputs are checked, where the user or the package has a checker or a tolerance.

use super::options::JudgingOptions;
use super::{consent, spinner};
use crate::checkers::{self, CheckerProgram};
use crate::judges::Words;
use crate::packages::Data;
use crate::problem::Problem;
use crate::problem::checking::Method;
use crate::problem::convention::{self, CONVENTIONS};
use crate::run::tool::Kit;
use crate::words::one_of;
use anyhow::{Context, Result, ensure};
use std::sync::Arc;

/// The user's checker or tolerance, or else the package's checker. A checker is built here.
pub fn choose(problem: &mut Problem, options: &JudgingOptions, data: Option<&Data>) -> Result<()> {
    if let Some(error) = options.tolerance {
        problem.checking.method = Method::Words(Words::within(error));
        return Ok(());
    }
    let packaged = data.and_then(|data| Some((&data.cases.store, data.package.checker.as_ref()?)));
    let (kit, usual, flags) = match (&options.checker, packaged) {
        (Some(path), _) => {
            let mut kit = Kit::read(checkers::ROLE, path)?;
            data.iter()
                .try_for_each(|data| kit.take_testlib_from(&data.cases.store))?;
            (kit, convention::named("testlib"), Vec::new())
        }
        (None, Some((store, checker))) => {
            consent::ensure()?;
            let kit = Kit::from_store(checkers::ROLE, store, checker.file)?;
            (kit, checker.convention, checker.flags.clone())
        }
        (None, None) => {
            ensure!(
                options.checker_type.is_none(),
                say!(
                    "--checker-type needs a checker; name one with --checker",
                    "用了 --checker-type，却没有校验器。请用 --checker 指定"
                )
            );
            return Ok(());
        }
    };
    let (name, ways) = (
        kit.source.name.clone(),
        one_of(CONVENTIONS.iter().map(|convention| convention.name)),
    );
    let convention = options.checker_type.or(usual).with_context(|| say!(
        "the data has the checker {name}, and does not say how it is called; give --checker-type {ways}, or --ignore-config to do without it",
        "数据里有校验器 {name}，但没有说明它是哪种写法。请用 --checker-type 指定 {ways}；不想用它就加上 --ignore-config"
    ))?;
    let way = convention.name;
    let announcement = match options.checker {
        Some(_) => say!(
            "the checker {name} is run, under {way}'s convention",
            "用校验器 {name} 判断对错（{way} 写法）。"
        ),
        None => say!(
            "the package's checker {name} is run, under {way}'s convention",
            "会运行数据包里的校验器 {name}（{way} 写法）来判断对错。"
        ),
    };
    let _waiting = spinner(announcement.clone());
    problem.checking.method =
        Method::Program(Arc::new(CheckerProgram::build(kit, convention, flags)?));
    problem.notes.push(announcement);
    Ok(())
}
