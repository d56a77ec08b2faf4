//! `scripts/grade`: a score for every student in a class.

mod feedback;
mod sheet;

use super::assess::{Assessment, Detail, Task};
use super::named::NamedProblem;
use super::options::{DataOptions, JudgingOptions, problem_help};
use super::{Status, print, progress_bar, remark_notes};
use crate::class::{Class, File, Student};
use crate::data::CaseSet;
use crate::grids::check;
use crate::grids::problems::GridProblem;
use crate::names::Names;
use crate::report;
use crate::report::marks::{self, Mark};
use crate::run::precompiled;
use crate::terms::Terms;
use crate::verdict::Verdict;
use crate::words::plural;
use crate::{files, interrupt, parallel};
use anyhow::{Result, anyhow, ensure};
use itertools::chain;
use sheet::Sheet;
use std::fmt::Write;
use std::panic::{self, AssertUnwindSafe};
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

/// What came of one pupil's work.
#[derive(Default)]
struct Marked {
    mark: Mark,
    /// The source, if one was chosen.
    file: Option<String>,
    report: String,
}

pub fn run(options: &Options) -> Result<Status> {
    let named = NamedProblem::named(&options.program)?;
    let exam = &named.exam(&options.data, &options.judging)?;
    let Class {
        students,
        names,
        notes,
    } = Class::find(&named.names(), &options.sources)?;
    let has_feedback = options.feedback.is_some();
    let inputs = [&options.sources, exam.set.files_on_disk()].concat();
    ensure!(
        !students.is_empty(),
        say!("no solutions were found", "没有找到任何学生的代码")
    );
    let sheet = options
        .csv
        .as_ref()
        .map(|path| Sheet::new(path, &inputs, has_feedback))
        .transpose()?;
    let reports = options
        .feedback
        .as_ref()
        .map(|folder| feedback::paths(folder, &students))
        .transpose()?;
    let task = Task {
        exam,
        checks: options.judging.checks(),
        detail: if has_feedback {
            Detail::Explained
        } else {
            Detail::Verdicts
        },
        is_watched: false,
        patience: None,
        advice: None,
    };
    let faults = named
        .ours
        .map(|problem| faults_of_data(problem, &exam.set))
        .transpose()?;
    remark_notes(chain!(
        notes,
        faults.unwrap_or_default(),
        exam.notes.clone(),
        exam.set.notes()
    ));

    let width = report::text::widest(students.iter().map(|student| student.name.as_str()));
    let (bar, mut marks) = (progress_bar(students.len() as u64)?, Vec::new());
    let mut record = |Marked { mark, file, report }: Marked| -> Result<()> {
        if let Some(reports) = &reports
            && let Err(error) =
                feedback::write(&reports[marks.len()], &mark, file.as_deref(), &report)
        {
            bar.suspend(|| remark_notes([files::describe(&error)]));
        }
        let row = mark.row(width);
        marks.push(mark);
        sheet.iter().try_for_each(|sheet| sheet.keep(&marks))?;
        bar.inc(1);
        bar.suspend(|| print(&row))
    };
    let ended = parallel::in_order(
        &students,
        |student| marked(student, &names, &task),
        // The pupils who are under way would otherwise be waited for.
        |result| record(result?).inspect_err(|_| interrupt::raise()),
    );
    bar.finish_and_clear();
    if let Some(sheet) = sheet
        .as_ref()
        .filter(|_| ended.is_err() && !marks.is_empty())
    {
        let (done, all, draft) = (marks.len(), students.len(), sheet.draft.display());
        remark_notes([say!(
            "{draft} has the first {done} of {all} rows",
            "全班 {all} 人，前 {done} 人的成绩已存在 {draft} 里。"
        )]);
    }
    ended?;
    sheet.iter().try_for_each(|sheet| sheet.complete(&marks))?;

    if has_feedback {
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

/// Whatever goes wrong with one pupil is that pupil's row. Only an interrupt is an error.
fn marked(student: &Student, names: &Names, task: &Task) -> Result<Marked> {
    let mut marked = Marked::default();
    let tried = panic::catch_unwind(AssertUnwindSafe(|| -> Result<Mark> {
        let file = student.source(names)?;
        marked.file = Some(file.path.clone());
        let source = file.read()?;
        let result = task.assess(&source, &mut |text| Ok(marked.report.write_str(text)?))?;
        precompiled::fill(&source);
        let mut brief = brief(&result, file, &task.exam.terms);
        brief.extend(
            student
                .remarks(file)
                .iter()
                .map(|remark| say!("; {remark}", "；{remark}")),
        );
        Ok(Mark {
            name: String::new(),
            accepted: Some((result.accepted(), task.exam.set.names().len())),
            brief,
            lost_to_last_line: result.last_lines > 0,
            file: (student.sources.len() > 1).then(|| file.path.clone()),
            explanations: result.explanations,
        })
    }));
    let own_fault = || {
        Err(anyhow!(say!(
            "the judge itself failed on it",
            "评测工具自己出错了"
        )))
    };
    let mark = tried.unwrap_or_else(|_| own_fault()).or_else(|error| {
        interrupt::check()?;
        let reason = files::describe(&error);
        anyhow::Ok(Mark {
            brief: say!("not marked: {reason}", "未评分：{reason}"),
            ..Mark::default()
        })
    })?;
    Ok(Marked {
        mark: Mark {
            name: student.name.clone(),
            ..mark
        },
        ..marked
    })
}

/// The verdicts, and what the teacher should know about them.
fn brief(result: &Assessment, file: &File, terms: &Terms) -> String {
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
    if terms.judges.len() > 1 {
        brief += &format!(" ({})", result.judge.name);
    } else if let Some((input, _)) = terms.files()
        && let Some(name) = input.strip_suffix(".in")
        && result.judge.collects_files
        && !file.is_at(name)
    {
        brief += &say!(
            "; it is not at {name}/{name}.EXT, so the contest would score it 0",
            "；代码没有存成 {name}/{name}.cpp（或 .c、.pas），正式比赛会得 0 分"
        );
    }
    brief
}
