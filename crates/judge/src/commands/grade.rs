//! `scripts/grade`: a score for every student in a class.

use super::assess::{Detail, Task};
use super::feedback;
use super::options::{Data, Rules, problem_parser};
use super::{Status, print, progress_bar, remark};
use crate::class::{Class, File, Student};
use crate::data::{CaseSet, check};
use crate::judges::Language;
use crate::problems::Problem;
use crate::report::marks::{self, Mark};
use crate::report::{self, text::escaped};
use crate::run::source::{Kind, Source};
use crate::text::counted;
use crate::verdict::Verdict;
use crate::{files, interrupt};
use anyhow::{Result, anyhow, ensure};
use std::fmt::Write;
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
    /// Also explain each failure, and write each student's report in this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    #[command(flatten)]
    data: Data,
    #[command(flatten)]
    rules: Rules,
}

pub fn run(options: &Options) -> Result<Status> {
    let problem = options.program;
    options.rules.judges(problem)?;
    let set = options.data.open(problem)?;
    let Class { students, notes } = Class::find(problem, &options.sources)?;
    ensure!(!students.is_empty(), "no solutions were found");
    if let Some(path) = &options.csv {
        let inputs = [&options.sources, set.files_on_disk()].concat();
        files::ensure_replaceable(path, &CSV, &inputs)?;
    }
    let reports = options
        .feedback
        .as_ref()
        .map(|folder| feedback::paths(folder, &students))
        .transpose()?;
    let task = Task {
        problem,
        set: &set,
        rules: &options.rules,
        detail: if reports.is_some() {
            Detail::Explained
        } else {
            Detail::Verdicts
        },
        advice: None,
    };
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
        let mut report = String::new();
        let mark = mark(student, &task, &mut report).unwrap_or_else(|error| Mark {
            name: student.name.clone(),
            brief: format!("not marked: {error:#}"),
            ..Mark::default()
        });
        interrupt::check()?;
        if let Some(reports) = &reports {
            if mark.accepted.is_none() {
                report = format!("{}\n", mark.brief);
            }
            feedback::write(&reports[marks.len()], &student.name, &report)?;
        }
        let row = mark.row(width);
        marks.push(mark);
        // After each row, so that the file is of use however the run ends.
        if let Some(path) = &options.csv
            && (marks.len() == students.len() || !files::is_device(path))
        {
            files::replace(path, marks::csv(&marks, reports.is_some()).as_bytes())?;
        }
        bar.suspend(|| print(&row))?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    if reports.is_some() {
        print(&marks::commonest(&marks))?;
    }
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

fn mark(student: &Student, task: &Task, report: &mut String) -> Result<Mark> {
    let file = student
        .source(task.problem)
        .map_err(|reason| anyhow!(reason))?;
    let result = task.assess(&read(file)?, &mut |text| Ok(report.write_str(text)?))?;
    let mut brief = match &result.verdicts[..] {
        [] => Verdict::CompileError.code().to_owned(),
        verdicts => anstream::adapter::strip_str(&report::tally(verdicts)).to_string(),
    };
    for gap in &result.gaps {
        brief += &format!("; {gap}");
    }
    if result.last_lines > 0 {
        brief += &format!("; {} PE {LAST_LINE}", result.last_lines);
    }
    if result.faults > 0 {
        brief += &format!("; --thorough found {}", counted(result.faults, "fault"));
    }
    if task.rules.judges(task.problem)?.len() > 1 {
        brief += &format!(" ({})", result.judge.name);
    } else if let Some((input, _)) = task.problem.files
        && let Some(name) = input.strip_suffix(".in")
        && result.judge.collects_files
        && !file.is_at(name)
    {
        brief += &format!("; it is not at {name}/{name}.EXT, so the contest would score it 0");
    }
    Ok(Mark {
        name: student.name.clone(),
        accepted: Some((result.accepted(), task.set.names().len())),
        brief,
        file: (student.sources.len() > 1).then(|| file.path()),
        explanations: result.explanations,
    })
}
