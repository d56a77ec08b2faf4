//! `scripts/grade`: a score for every student in a class.

use super::assess::{Detail, Task};
use super::feedback;
use super::options::{Data, Rules, problem_help};
use super::subject::Subject;
use super::{Status, print, progress_bar, remark_notes};
use crate::class::{Class, File, Student};
use crate::data::CaseSet;
use crate::grids::check;
use crate::languages::Language;
use crate::names::Names;
use crate::problems::Problem;
use crate::report::marks::{self, Mark};
use crate::report::{self, text::escaped};
use crate::run::source::{Kind, Source};
use crate::verdict::Verdict;
use crate::words::{phrase, plural};
use crate::{files, interrupt};
use anyhow::{Result, anyhow, ensure};
use std::fmt::Write;
use std::path::PathBuf;

const CSV: files::Kind = files::Kind {
    name: phrase("a CSV file", " CSV 文件"),
    extension: Some("csv"),
    is_one: |bytes| bytes.starts_with(marks::CSV_START.as_bytes()),
};

#[derive(clap::Args)]
pub struct Options {
    #[arg(help = problem_help())]
    program: String,
    #[arg(help = say!("The class as it was handed in: sources, folders or zips", "收上来的作业：代码文件、文件夹或 zip 都可以"))]
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    #[arg(help = say!("Also write the marks to this file, for a spreadsheet", "把成绩存成这个 CSV 文件，可以用 Excel 打开"))]
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[arg(help = say!("Also explain each failure, and write each student's report in this folder", "分析每个学生错在哪里，把报告存到这个文件夹"))]
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    #[command(flatten)]
    data: Data,
    #[command(flatten)]
    rules: Rules,
}

pub fn run(options: &Options) -> Result<Status> {
    let subject = Subject::named(&options.program)?;
    let (exam, names) = (
        &subject.exam(&options.data, &options.rules)?,
        subject.names(),
    );
    let set = &exam.set;
    let Class { students, notes } = Class::find(&names, &options.sources)?;
    ensure!(
        !students.is_empty(),
        say!("no solutions were found", "没有找到任何学生的代码")
    );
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
        exam,
        checks: options.rules.checks(),
        detail: if reports.is_some() {
            Detail::Explained
        } else {
            Detail::Verdicts
        },
        is_watched: false,
        patience: None,
        advice: None,
    };
    let faults = subject
        .problem
        .map(|problem| faults_of_data(problem, set))
        .transpose()?;
    remark_notes(itertools::chain!(
        notes,
        faults.unwrap_or_default(),
        exam.notes.clone(),
        set.notes()
    ));

    let width = report::text::widest(students.iter().map(|student| student.name.as_str()));
    let bar = progress_bar(students.len() as u64)?;
    let mut marks = Vec::new();
    for student in &students {
        bar.set_message(escaped(&student.name));
        let mut report = String::new();
        let mark = mark(student, &names, &task, &mut report).unwrap_or_else(|error| Mark {
            name: student.name.clone(),
            brief: {
                let reason = files::describe(&error);
                say!("not marked: {reason}", "未评分：{reason}")
            },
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
    if let Some(note) = &exam.terms.last_line_note
        && marks.iter().any(|mark| mark.lost_to_last_line)
    {
        remark_notes([say!(
            "{note}; --lenient forgives it",
            "{note}加上 --lenient 就不扣分。"
        )]);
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
        notes.extend(fault.map(|fault| say!("the data is at fault: {fault}", "数据有误：{fault}")));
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

fn mark(student: &Student, names: &Names, task: &Task, report: &mut String) -> Result<Mark> {
    let file = student.source(names).map_err(|reason| anyhow!(reason))?;
    let source = read(file)?;
    let result = task.assess(&source, &mut |text| Ok(report.write_str(text)?))?;
    crate::run::precompiled::fill(&source);
    let mut brief = match &result.verdicts[..] {
        [] => Verdict::CompileError.code().to_owned(),
        verdicts => anstream::adapter::strip_str(&report::tally(verdicts)).to_string(),
    };
    for gap in &result.gaps {
        brief += &say!("; {gap}", "；{gap}");
    }
    if result.last_lines > 0 {
        let count = result.last_lines;
        brief += &say!(
            "; {count} PE for the empty last line alone",
            "；{count} 个 PE 只是因为最后多了空行"
        );
    }
    if result.faults > 0 {
        let (count, s) = (result.faults, plural(result.faults));
        brief += &say!(
            "; --thorough found {count} fault{s}",
            "；--thorough 查出 {count} 处隐患"
        );
    }
    if task.exam.terms.judges.len() > 1 {
        brief += &format!(" ({})", result.judge.name);
    } else if let Some((input, _)) = task.exam.terms.files()
        && let Some(name) = input.strip_suffix(".in")
        && result.judge.collects_files
        && !file.is_at(name)
    {
        brief += &say!(
            "; it is not at {name}/{name}.EXT, so the contest would score it 0",
            "；代码没有存成 {name}/{name}.cpp（或 .c、.pas），正式比赛会得 0 分"
        );
    }
    Ok(Mark {
        name: student.name.clone(),
        accepted: Some((result.accepted(), task.exam.set.names().len())),
        brief,
        lost_to_last_line: result.last_lines > 0,
        file: (student.sources.len() > 1).then(|| file.path()),
        explanations: result.explanations,
    })
}
