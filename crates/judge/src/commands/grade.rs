//! `scripts/grade`: a score for every pupil of a class, on one problem or on a whole contest.

use super::options::{DataOptions, JudgingOptions};
use super::{Status, consent, finish, named, print, progress_bar, remark, remark_notes, spinner};
use crate::base::{files, text};
use crate::marking::Detail;
use crate::marking::assessment::Assessment;
use crate::marking::class_marker::ClassMarker;
use crate::marking::model::ModelResult;
use crate::marking::results::{Mark, PupilMarks, Results};
use crate::output::csv_file::Sheet;
use crate::output::guard::Guard;
use crate::output::marks_folder::{MarksFolder, PAGE_FILE};
use crate::output::{pupil_files, settings_file};
use crate::plan::{Choices, Plan, Planner, contest_at, guard, is_contest, our_problems};
use crate::problem::checking::NearMiss;
use crate::report::sheet::Columns;
use crate::report::{commonest, layout, marks, models, plan, ranking};
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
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

/// How the one result is shown.
#[derive(Clone, Copy, PartialEq)]
enum View {
    Ranking,
    /// Of one problem: a row for each pupil, as it comes.
    Rows,
}

/// One run of the command, and the files that it writes.
struct Grading<'a> {
    options: &'a Options,
    view: View,
    marker: ClassMarker<'a>,
    plan: &'a Plan,
    sheet: Option<Sheet>,
    reports: Vec<PathBuf>,
    out: Option<MarksFolder>,
}

pub fn run(options: &Options) -> Result<Status> {
    options.judging.choose_confinement();
    let is_confined = options.plan || consent::ensure_at(&options.paths())?;
    let guard = Guard::default();
    let (contest, view) = open(options, &guard)?;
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
    guard.cover(&inputs)?;
    if results.pupils.is_empty() {
        return check_alone(&marker, &mut results);
    }
    let columns = match (view, &options.feedback) {
        (View::Ranking, _) => Columns::Ranking,
        (View::Rows, None) => Columns::Verdicts,
        (View::Rows, Some(_)) => Columns::VerdictsAndExplanation,
    };
    let sheet = |path: &PathBuf| Sheet::new(path, &inputs, columns);
    let mut grading = Grading {
        options,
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

fn open(options: &Options, guard: &Guard) -> Result<(Plan, View)> {
    let apart = chain(&options.out, &options.feedback)
        .cloned()
        .collect_vec();
    guard.cover(chain(&options.sources, &options.data.path))?;
    guard.cover(chain(&apart, &options.csv))?;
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
        guard.cover([&contest_at(&options.program).to_owned()])?;
        return Ok((planner.contests(&all, None)?, View::Ranking));
    }
    planner.ensure_no_contest(&options.program, &options.sources)?;
    let named = named::by_name(&text::of_name(&options.program))?;
    Ok((planner.one_problem(&named, &options.sources)?, View::Rows))
}

impl Grading<'_> {
    /// Prints and saves the marks.
    fn mark(&mut self, results: &mut Results) -> Result<()> {
        let width = layout::widest(results.pupils.iter().map(|pupil| pupil.name.as_str()));
        let bar =
            progress_bar(results.cells().len() as u64)?.with_message(say!("marking", "正在评分"));
        let before = results.clone();
        let mut done = 0;
        // The guard may still take back a row, so then none is shown before all are known.
        let shows_rows_at_once = self.view == View::Rows && !guard::is_armed(self.plan);
        let ended = self.marker.mark(results, |results, (pupil, problem)| {
            let PupilMarks { name, marks } = &results.pupils[pupil];
            if let Some(sheet) = self.sheet.as_ref().filter(|_| problem + 1 == marks.len()) {
                sheet.keep(results, pupil + 1)?;
                done += 1;
            }
            save_now_and_then(&mut self.out, results, &bar)?;
            bar.inc(1);
            if shows_rows_at_once {
                bar.suspend(|| print(&marks::row(name, &marks[problem], width)))?;
            }
            Ok(())
        });
        bar.finish_and_clear();
        if ended.is_err() {
            if let Some(sheet) = self.sheet.as_ref().filter(|_| done > 0) {
                let draft = sheet.draft.display();
                let all = results.pupils.len();
                remark_notes([say!(
                    "{draft} has the first {done} of {all} rows",
                    "全班 {all} 人，前 {done} 人的成绩已存在 {draft} 里。"
                )]);
            }
            if let Some(out) = &mut self.out {
                remark_notes(out.save(results)?);
            }
            self.say_how_to_go_on();
            return print(&ranking::movements(&before, results)).and(ended);
        }
        guard::withhold_doubted(self.plan, results);
        self.marker.withhold_changed(results);
        if let Some(sheet) = &self.sheet {
            sheet.keep(results, results.pupils.len())?;
        }
        self.publish(results)?;
        if self.view == View::Ranking {
            print(&(ranking::table(results) + &under_blank_line(ranking::remarks(results))))?;
        } else if !shows_rows_at_once {
            for PupilMarks { name, marks } in &results.pupils {
                print(&marks::row(name, &marks[0], width))?;
            }
        }
        print(&under_blank_line(ranking::movements(&before, results)))
    }

    /// Finds what slips cost and, if any file will hold them, the explanations.
    fn explain(&mut self, results: &mut Results) -> Result<()> {
        let detail = match self.view {
            _ if self.out.is_some() || !self.reports.is_empty() => Detail::Explained,
            View::Ranking => Detail::Verdicts,
            View::Rows => return Ok(()),
        };
        let bar = progress_bar(results.unexplained().len() as u64)?
            .with_message(say!("looking for the causes", "正在查找错因"));
        let ended = self.marker.explain(results, detail, |results| {
            bar.inc(1);
            save_now_and_then(&mut self.out, results, &bar)
        });
        bar.finish_and_clear();
        self.publish(results)?;
        ended.inspect_err(|_| self.say_how_to_go_on())
    }

    fn say_how_to_go_on(&self) {
        if self.out.is_some() {
            remark_notes([say!(
                "the same command goes on from here",
                "再运行一次同样的命令，就会接着评。"
            )]);
        }
    }

    fn publish(&mut self, results: &Results) -> Result<()> {
        if let Some(out) = &mut self.out {
            remark_notes(out.publish(results)?);
        }
        Ok(())
    }

    fn conclude(&self, results: &Results) -> Result<Status> {
        if let Some(sheet) = &self.sheet {
            remark_notes(sheet.complete(results)?);
        }
        remark_notes(pupil_files::write_reports(&self.reports, results));
        let judged = || results.marks().filter_map(Mark::assessment);
        if self.view == View::Ranking {
            print(&ranking::slips(results))?;
        } else if !self.reports.is_empty() {
            print(&commonest::table(judged()))?;
        }
        if let Some(NearMiss { note, .. }) = judged().flat_map(Assessment::near_misses).next() {
            remark_notes([say!(
                "{note}; --lenient forgives it",
                "{note}加上 --lenient 就不扣分。"
            )]);
        }
        if let Some(folder) = &self.options.out {
            let page = folder.join(PAGE_FILE).display().to_string();
            remark(&say!(
                "the marks are in {page}, with marks.csv beside it",
                "成绩在 {page}，旁边的 marks.csv 可以用 Excel 打开。"
            ));
        }
        let faults = ranking::faults(results);
        ensure!(faults.is_empty(), faults);
        let is_whole = results.marks().all(|mark| mark.points().is_some());
        Ok(Status::passed_if(is_whole))
    }
}

fn save_now_and_then(
    out: &mut Option<MarksFolder>,
    results: &Results,
    bar: &ProgressBar,
) -> Result<()> {
    if let Some(out) = out {
        let notes = out.save_now_and_then(results)?;
        bar.suspend(|| remark_notes(notes));
    }
    Ok(())
}

fn under_blank_line(lines: String) -> String {
    if lines.is_empty() {
        lines
    } else {
        format!("\n{lines}")
    }
}
