//! `scripts/grade`: a score for every student in a class.

use super::options::{Data, Rules, problem_parser};
use super::{Status, print, progress_bar, remark};
use crate::data::roster::{Roster, Student};
use crate::data::{CaseSet, check};
use crate::diagnosis::Examiner;
use crate::judges::{Judge, Language};
use crate::problems::Problem;
use crate::report::marks::{self, Mark};
use crate::report::{self, counted, text::escaped};
use crate::run::build::Build;
use crate::run::source::Source;
use crate::run::{interrupt, panel};
use crate::verdict::Verdict;
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// The problem
    #[arg(value_parser = problem_parser())]
    program: &'static Problem,
    /// Solutions, or folders that have them as NAME.cpp or NAME/mine/mine.cpp
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Also write the marks to this file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    data: Data,
    #[command(flatten)]
    rules: Rules,
}

pub fn run(options: &Options) -> Result<Status> {
    let problem = options.program;
    let judges = options.rules.judges(problem)?;
    let set = options.data.open(problem)?;
    let Roster { students, left_out } = Roster::find(problem, &options.sources)?;
    ensure!(!students.is_empty(), "no solutions were found");
    if let Some(path) = &options.csv {
        ensure_writable(path)?;
    }
    let mut notes = left_out
        .iter()
        .map(|file| format!("left out {}: it is in no known language", file.display()))
        .collect_vec();
    for (case, paths) in set.cases().zip(set.paths()) {
        let faults = check::faults(problem, &case?, &paths);
        notes.extend(
            faults
                .first()
                .map(|fault| format!("the data is at fault: {fault}")),
        );
    }
    for note in notes.into_iter().chain(set.notes()) {
        remark(&format!("note: {}", escaped(&note)));
    }

    let width = students
        .iter()
        .map(|student| marks::name_width(&student.name))
        .max()
        .unwrap_or(0);
    let bar = progress_bar(students.len() as u64)?;
    let mut marks = Vec::new();
    for student in &students {
        bar.set_message(escaped(&student.name));
        let mark = mark(student, &judges, &set, options).unwrap_or_else(|error| Mark {
            name: student.name.clone(),
            accepted: None,
            brief: format!("not marked: {error:#}"),
        });
        interrupt::check()?;
        bar.suspend(|| print(&mark.row(width)))?;
        bar.inc(1);
        marks.push(mark);
    }
    if let Some(path) = &options.csv {
        fs::write(path, marks::csv(&marks))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(Status::passed_if(
        marks.iter().all(|mark| mark.accepted.is_some()),
    ))
}

/// Fails before the marking and not after it, as when Excel has the file open.
fn ensure_writable(path: &Path) -> Result<()> {
    ensure!(
        Language::of(path).is_none(),
        "--csv would overwrite {}, which is named like a solution",
        path.display()
    );
    let opened = File::options().append(true).create(true).open(path);
    opened
        .map(drop)
        .with_context(|| format!("cannot write {}", path.display()))
}

fn mark(
    student: &Student,
    judges: &[&'static Judge],
    set: &CaseSet,
    options: &Options,
) -> Result<Mark> {
    let source = match &student.sources[..] {
        [] => bail!("no source"),
        [only] => Source::read(only)?,
        several => bail!(
            "several sources: {}",
            several.iter().map(|path| path.display()).join(", ")
        ),
    };
    let terms = options.rules.terms(options.program);
    let followed = panel::hear(&source, judges, terms, || set.cases())?.swap_remove(0);
    let (mut verdicts, mut findings) = (Vec::new(), Vec::new());
    let mut brief = Verdict::CompileError.code().to_owned();
    if let Build::Ready(solution) = &followed.build {
        let (examiner, mut known) = (Examiner::new(solution), followed.outcomes.into_iter());
        for case in set.cases() {
            let case = case?;
            let outcome = known.next().map_or_else(|| solution.judge(&case), Ok)?;
            examiner.new_findings(options.rules.checks(), &case, &outcome, &mut findings)?;
            verdicts.push(outcome.verdict);
        }
        brief = anstream::adapter::strip_str(&report::tally(&verdicts)).to_string();
        for gap in examiner.gaps() {
            brief += &format!("; {gap}");
        }
    }
    if !findings.is_empty() {
        brief += &format!("; --thorough found {}", counted(findings.len(), "fault"));
    }
    if judges.len() > 1 {
        brief += &format!(" ({})", followed.judge.name);
    }
    let accepted = verdicts
        .iter()
        .filter(|&&verdict| verdict == Verdict::Accepted)
        .count();
    Ok(Mark {
        name: student.name.clone(),
        accepted: Some((accepted, set.names().len())),
        brief,
    })
}
