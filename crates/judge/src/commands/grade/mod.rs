//! `scripts/grade`: a score for every student in a class.

mod feedback;
mod sheet;

use super::named::NamedProblem;
use super::options::{DataOptions, JudgingOptions, problem_help};
use super::{Status, print, progress_bar, remark_notes};
use crate::class::Class;
use crate::data::CaseSet;
use crate::grids::check;
use crate::grids::problems::GridProblem;
use crate::marking::pupil::Mark;
use crate::marking::result::Assessment;
use crate::marking::{Detail, Marker};
use crate::report::{commonest, layout, marks};
use crate::{files, interrupt, parallel};
use anyhow::{Result, ensure};
use itertools::chain;
use sheet::Sheet;
use std::path::PathBuf;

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
    data: DataOptions,
    #[command(flatten)]
    judging: JudgingOptions,
}

pub fn run(options: &Options) -> Result<Status> {
    let named = NamedProblem::named(&options.program)?;
    let problem = &named.problem(&options.data, &options.judging)?;
    let class = Class::find(&named.names(), &options.sources)?;
    ensure!(
        !class.students.is_empty(),
        say!("no solutions were found", "没有找到任何学生的代码")
    );
    let has_feedback = options.feedback.is_some();
    let inputs = [&options.sources, problem.cases.files_on_disk()].concat();
    let sheet = options
        .csv
        .as_ref()
        .map(|path| Sheet::new(path, &inputs, has_feedback))
        .transpose()?;
    let reports = options
        .feedback
        .as_ref()
        .map(|folder| feedback::paths(folder, &class.students))
        .transpose()?;
    let faults = named
        .ours
        .map(|ours| faults_of_data(ours, &problem.cases))
        .transpose()?;
    remark_notes(chain!(
        class.notes.clone(),
        faults.unwrap_or_default(),
        problem.notes.clone(),
        problem.cases.notes()
    ));

    let marker = Marker {
        problem,
        knowledge: named.knowledge(problem),
        checks: options.judging.checks(),
        detail: if has_feedback {
            Detail::Explained
        } else {
            Detail::Verdicts
        },
        patience: None,
    };
    let marks = mark_class(&marker, &class, sheet.as_ref(), reports.as_deref())?;
    let results = || marks.iter().flat_map(|mark| &mark.result);
    if has_feedback {
        print(&commonest::table(results()))?;
    }
    if let Some(doubt) = results().flat_map(Assessment::doubts).next() {
        let note = &doubt.note;
        remark_notes([say!(
            "{note}; --lenient forgives it",
            "{note}加上 --lenient 就不扣分。"
        )]);
    }
    Ok(Status::passed_if(
        marks.iter().all(|mark| mark.result.is_ok()),
    ))
}

/// Prints and saves each mark as it comes.
fn mark_class(
    marker: &Marker,
    class: &Class,
    sheet: Option<&Sheet>,
    reports: Option<&[PathBuf]>,
) -> Result<Vec<Mark>> {
    let width = layout::widest(class.students.iter().map(|student| student.name.as_str()));
    let (bar, mut marks) = (progress_bar(class.students.len() as u64)?, Vec::new());
    let mut record = |mark: Mark| -> Result<()> {
        if let Some(reports) = reports
            && let Err(error) = feedback::write(&reports[marks.len()], &mark)
        {
            bar.suspend(|| remark_notes([files::describe(&error)]));
        }
        let row = marks::row(&mark, width);
        marks.push(mark);
        sheet.iter().try_for_each(|sheet| sheet.keep(&marks))?;
        bar.inc(1);
        bar.suspend(|| print(&row))
    };
    let ended = parallel::in_order(
        &class.students,
        |student| marker.mark(student, &class.names),
        // The pupils who are under way would otherwise be waited for.
        |mark| record(mark?).inspect_err(|_| interrupt::raise()),
    );
    bar.finish_and_clear();
    if let Some(sheet) = sheet.filter(|_| ended.is_err() && !marks.is_empty()) {
        let (done, all, draft) = (marks.len(), class.students.len(), sheet.draft.display());
        remark_notes([say!(
            "{draft} has the first {done} of {all} rows",
            "全班 {all} 人，前 {done} 人的成绩已存在 {draft} 里。"
        )]);
    }
    ended?;
    sheet.iter().try_for_each(|sheet| sheet.complete(&marks))?;
    Ok(marks)
}

/// A note for each case that would cost a right solution its marks.
fn faults_of_data(problem: &GridProblem, set: &CaseSet) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    for (case, paths) in set.cases().zip(set.paths()) {
        let case = case?;
        let fault = check::faults(problem, &case, &paths).into_iter().next();
        let fault = fault.or_else(|| check::strictness(problem, &case, &paths));
        notes.extend(fault.map(|fault| say!("the data is at fault: {fault}", "数据有误：{fault}")));
    }
    Ok(notes)
}
