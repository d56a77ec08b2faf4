//! `scripts/grade`: a score for every pupil of a class, on one problem or on a whole contest.

use super::grading::{Grading, View};
use super::options::{DataOptions, JudgingOptions};
use super::terminal::{print, remark, remark_notes, spinner};
use super::{Status, consent, finish, named};
use crate::base::{files, text};
use crate::marking::class_marker::ClassMarker;
use crate::marking::model::ModelResult;
use crate::marking::results::Results;
use crate::output::csv_file::CsvFile;
use crate::output::held_files::HeldFiles;
use crate::output::marks_folder::{MarksFolder, PAGE_FILE};
use crate::output::{pupil_files, settings_file};
use crate::plan::{Choices, Plan, Planner, contest_at, is_contest, our_problems};
use crate::report::sheet::Columns;
use crate::report::{models, plan, ranking};
use anyhow::{Result, ensure};
use itertools::{Itertools, chain};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    #[arg(help = first_help(), value_name = "PROGRAM")]
    program: PathBuf,
    #[arg(help = say!("After a problem, the class as it was handed in: sources, folders or zips. After a contest, its other days", "写在题目名后面：收上来的作业，代码文件、文件夹或 zip 都可以。写在比赛后面：其他几天的比赛"))]
    #[arg(value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    #[arg(help = say!("Write marks.html, a page for each pupil, marks.csv and results.json here; a second run judges only what changed", "把排名网页、每个学生的网页、成绩表和 results.json 存到这个文件夹；再次运行时只重评有变化的"))]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[arg(help = say!("Judge this pupil afresh, even if nothing has changed", "即使没有变化，也重新评测这个学生"))]
    #[arg(long, value_name = "NAME", requires = "out")]
    again: Vec<String>,
    #[arg(help = say!("Also write the marks to this file, for a spreadsheet", "把成绩存成这个 CSV 文件，可以用 Excel 打开"))]
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[arg(help = say!("Also explain each failure, and write each pupil's report in this folder", "分析每个学生错在哪里，把报告存到这个文件夹"))]
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    #[arg(help = say!("Only show the plan, and write contest.yaml for you to change", "不评分，只显示评测设置，并生成可以修改的 contest.yaml"))]
    #[arg(long)]
    plan: bool,
    #[arg(help = say!("Run every case, as marking always does", "运行全部测试点（评分时总是如此）"))]
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    data: DataOptions,
    #[command(flatten)]
    judging: JudgingOptions,
}

impl Options {
    /// Of the contest or the class, its data, and what is written.
    fn paths(&self) -> Vec<PathBuf> {
        let contest = contest_at(&self.program).to_owned();
        let named = chain!(
            &self.sources,
            &self.data.path,
            &self.out,
            &self.feedback,
            &self.csv
        );
        let named = named
            .filter(|path| !files::is_device(path) || path.is_dir())
            .cloned();
        chain(contest.exists().then_some(contest), named).collect()
    }
}

fn first_help() -> String {
    let ours = our_problems();
    say!(
        "A contest, as a folder or a zip; or a problem, such as our {ours}",
        "整场比赛的文件夹或 zip；或者一道题的题目名，比如自带的 {ours}"
    )
}

pub fn run(options: &Options) -> Result<Status> {
    options.judging.choose_confinement();
    let is_confined = options.plan || consent::ensure_at(&options.paths())?;
    let held = HeldFiles::default();
    let (contest, view) = open(options, &held)?;
    let marker = ClassMarker {
        is_confined,
        problems: contest.class_problems(),
    };
    let mut results = marker.start(&contest.title, &contest.left_out, &contest.notes);
    if options.plan {
        print(&plan::table(&results))?;
        remark_notes(settings_file::write(&contest)?);
        let faults = results
            .problems
            .iter()
            .flat_map(|column| &column.fault)
            .join("\n");
        ensure!(faults.is_empty(), faults);
        return Ok(Status::Passed);
    }
    for name in &options.again {
        require!(
            results.pupils.iter().any(|pupil| pupil.name == *name),
            "--again names {name}, who is not among the pupils",
            "--again 后面的 {name} 不在学生名单里"
        );
    }
    let inputs = [options.sources.clone(), contest.data_files()].concat();
    held.cover(&inputs)?;
    if results.pupils.is_empty() {
        return check_alone(&marker, &mut results);
    }
    let columns = match (view, &options.feedback) {
        (View::Ranking, _) => Columns::Ranking,
        (View::Rows, None) => Columns::Verdicts,
        (View::Rows, Some(_)) => Columns::VerdictsAndExplanation,
    };
    let sheet = |path: &PathBuf| CsvFile::new(path, &inputs, columns);
    let mut grading = Grading {
        page: options.out.as_ref().map(|folder| folder.join(PAGE_FILE)),
        view,
        marker,
        plan: &contest,
        sheet: options.csv.as_ref().map(sheet).transpose()?,
        reports: match &options.feedback {
            Some(folder) => pupil_files::report_paths(folder, &results.pupils)?,
            None => Vec::new(),
        },
        out: options.out.as_deref().map(MarksFolder::open).transpose()?,
    };
    remark(&plan::table(&results));
    if let Some(earlier) = grading.out.as_ref().and_then(MarksFolder::earlier) {
        results.take_over(earlier, &options.again);
    }
    let models = mark_models(&grading.marker, &mut results)?;
    match view {
        View::Ranking if !models.is_empty() => print(&format!("{models}\n"))?,
        // Each line of standard output is a pupil's there.
        _ => models.lines().for_each(remark),
    }
    grading.mark(&mut results)?;
    grading.explain(&mut results)?;
    grading.conclude(&results)
}

/// Gives the report on them.
fn mark_models(marker: &ClassMarker, results: &mut Results) -> Result<String> {
    let _waiting = spinner(say!("marking the model solutions", "正在评测标程"));
    marker.mark_models(results)?;
    Ok(models::report(results))
}

/// A contest that has no pupils yet. No file is written.
fn check_alone(marker: &ClassMarker, results: &mut Results) -> Result<Status> {
    remark(&plan::table(results));
    let report = mark_models(marker, results)?;
    print(&report)?;
    remark_notes(models::lacking(results));
    let faults = ranking::faults(results);
    ensure!(faults.is_empty(), faults);
    require!(
        !report.is_empty(),
        "no solutions were found",
        "没有找到任何学生的代码"
    );
    let mut all = results.problems.iter().flat_map(|column| &column.models);
    Ok(Status::passed_if(all.all(ModelResult::has_passed)))
}

fn open(options: &Options, held: &HeldFiles) -> Result<(Plan, View)> {
    let apart = chain(&options.out, &options.feedback)
        .cloned()
        .collect_vec();
    held.cover(chain(&options.sources, &options.data.path))?;
    held.cover(chain(&apart, &options.csv))?;
    let planner = Planner {
        choices: &Choices {
            private: options.paths(),
            ..options.judging.choices(&options.data)
        },
        apart: &apart,
        finish: if options.plan {
            &|draft| Ok(draft.problem)
        } else {
            &finish
        },
    };
    let all = chain([&options.program], &options.sources)
        .cloned()
        .collect_vec();
    if options.sources.is_empty() || all.iter().all(|path| is_contest(path)) {
        held.cover([&contest_at(&options.program).to_owned()])?;
        return Ok((planner.contests(&all, None)?, View::Ranking));
    }
    planner.ensure_no_contest(&options.program, &options.sources)?;
    let named = named::by_name(&text::of_name(&options.program))?;
    Ok((planner.one_problem(&named, &options.sources)?, View::Rows))
}
