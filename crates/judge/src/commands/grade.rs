//! `scripts/grade`: a score for every student in a class.

use super::options::{Data, Rules, problem_parser};
use super::{Status, print, progress_bar, remark};
use crate::class::{Class, File, Student};
use crate::data::{CaseSet, check};
use crate::diagnosis::Examiner;
use crate::judges::{Judge, Language};
use crate::problems::Problem;
use crate::report::marks::{self, Mark};
use crate::report::{self, counted, text::escaped};
use crate::run::build::Build;
use crate::run::choose;
use crate::run::source::{Kind, Source};
use crate::verdict::Verdict;
use crate::{files, interrupt};
use anyhow::{Result, anyhow, ensure};
use std::path::PathBuf;

const CSV: files::Kind = files::Kind {
    name: "a CSV file",
    extension: Some("csv"),
    start: marks::CSV_START,
};

const LAST_LINE: &str = "for the empty last line alone";

#[derive(clap::Args)]
pub struct Options {
    /// The problem
    #[arg(value_parser = problem_parser())]
    program: &'static Problem,
    /// Solutions, or folders or zips that have them as NAME.cpp or NAME/mine/mine.cpp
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
    let Class { students, notes } = Class::find(problem, &options.sources)?;
    ensure!(!students.is_empty(), "no solutions were found");
    if let Some(path) = &options.csv {
        let inputs = [&options.sources, set.files_on_disk()].concat();
        files::ensure_replaceable(path, &CSV, &inputs)?;
    }
    for note in itertools::chain!(notes, faults_of_data(problem, &set)?, set.notes()) {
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
            file: None,
        });
        interrupt::check()?;
        let row = mark.row(width);
        marks.push(mark);
        // After each row, so that the file is of use however the run ends.
        if let Some(path) = &options.csv
            && (marks.len() == students.len() || !files::is_device(path))
        {
            files::replace(path, marks::csv(&marks).as_bytes())?;
        }
        bar.suspend(|| print(&row))?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    if let Some(note) = problem.empty_last_line
        && marks.iter().any(|mark| mark.brief.contains(LAST_LINE))
    {
        remark(&format!("note: {note}; --lenient forgives it"));
    }
    Ok(Status::passed_if(
        marks.iter().all(|mark| mark.accepted.is_some()),
    ))
}

/// A note for each case that would cost a right solution its marks.
fn faults_of_data(problem: &Problem, set: &CaseSet) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    for (case, paths) in set.cases().zip(set.paths()) {
        let case = case?;
        let fault = check::faults(problem, &case, &paths).into_iter().next();
        let fault = fault.or_else(|| check::strictness(problem, &case, &paths));
        notes.extend(fault.map(|fault| format!("the data is at fault: {fault}")));
    }
    Ok(notes)
}

fn read(file: &File) -> Result<Source> {
    let name = file.name().rsplit('/').next().unwrap_or_default();
    match Language::of(name.as_ref()) {
        Some(language) => Source::new(name, Kind::Text(language), file.store.read(file.index)?),
        None => Source::read(&file.store.on_disk()[file.index]),
    }
}

fn mark(
    student: &Student,
    judges: &[&'static Judge],
    set: &CaseSet,
    options: &Options,
) -> Result<Mark> {
    let file = student
        .source(options.program)
        .map_err(|reason| anyhow!(reason))?;
    let source = read(file)?;
    let terms = options.rules.terms(options.program);
    let followed = choose::judge(&source, judges, terms, || set.cases())?.swap_remove(0);
    let (mut verdicts, mut faults) = (Vec::new(), Vec::new());
    let mut last_lines = 0;
    let mut brief = Verdict::CompileError.code().to_owned();
    if let Build::Ready(solution) = &followed.build {
        let (examiner, mut known) = (Examiner::new(solution), followed.outcomes.into_iter());
        for case in set.cases() {
            let case = case?;
            let outcome = known.next().map_or_else(|| solution.judge(&case), Ok)?;
            examiner.new_faults(options.rules.checks(), &case, &outcome, &mut faults)?;
            last_lines += usize::from(outcome.only_last_line_differs);
            verdicts.push(outcome.verdict);
        }
        brief = anstream::adapter::strip_str(&report::tally(&verdicts)).to_string();
        for gap in examiner.gaps() {
            brief += &format!("; {gap}");
        }
    }
    if last_lines > 0 {
        brief += &format!("; {last_lines} PE {LAST_LINE}");
    }
    if !faults.is_empty() {
        brief += &format!("; --thorough found {}", counted(faults.len(), "fault"));
    }
    if judges.len() > 1 {
        brief += &format!(" ({})", followed.judge.name);
    }
    if let ([judge], Some((input, _))) = (judges, options.program.files)
        && let Some(task) = input.strip_suffix(".in")
        && judge.collects_files
        && !file.is_at(task)
    {
        brief += &format!("; it is not at {task}/{task}.EXT, so the contest would score it 0");
    }
    let accepted = verdicts
        .iter()
        .filter(|&&verdict| verdict == Verdict::Accepted)
        .count();
    Ok(Mark {
        name: student.name.clone(),
        accepted: Some((accepted, set.names().len())),
        brief,
        file: (student.sources.len() > 1).then(|| file.path()),
    })
}
