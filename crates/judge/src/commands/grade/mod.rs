//! `scripts/grade`: a score for every pupil of a class, on one problem or on a whole contest.

mod guard;
mod out;
mod pupil_files;
mod settings;
mod sheet;

pub use out::PAGE_FILE;

use super::options::{DataOptions, JudgingOptions};
use super::{Status, consent, finish, named, print, progress_bar, remark, remark_notes};
use crate::base::{files, text};
use crate::marking::Detail;
use crate::marking::class_marker::ClassMarker;
use crate::marking::result::Assessment;
use crate::marking::results::{Mark, Results};
use crate::report::sheet::Columns;
use crate::report::{commonest, layout, marks, plan, pupil, ranking};
use crate::setup::contest::{self, Builder, Contest, Origin};
use crate::setup::{likelier_mistake, our_problems};
use anyhow::{Result, bail, ensure};
use guard::Guard;
use itertools::{Itertools, chain};
use out::Out;
use sheet::Sheet;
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
    #[arg(help = say!("Also explain each failure, and write each student's report in this folder", "分析每个学生错在哪里，把报告存到这个文件夹"))]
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
    origins: &'a [Origin],
    sheet: Option<Sheet>,
    reports: Vec<PathBuf>,
    out: Option<Out>,
}

pub fn run(options: &Options) -> Result<Status> {
    options.judging.choose_confinement();
    if !options.plan {
        consent::ensure()?;
    }
    let guard = Guard::new();
    let (contest, view) = open(options, &guard)?;
    let marker = ClassMarker(&contest.problems);
    let mut results = marker.start(&contest.title, &contest.left_out, &contest.notes);
    if options.plan {
        print(&plan::table(&results))?;
        remark_notes(settings::write(&results, &contest.origins)?);
        let faults = results
            .problems
            .iter()
            .filter_map(|column| column.fault.as_ref())
            .join("\n");
        ensure!(faults.is_empty(), faults);
        return Ok(Status::Passed);
    }
    if let Some(name) = options
        .again
        .iter()
        .find(|name| results.pupils.iter().all(|pupil| pupil.name != **name))
    {
        bail!(say!(
            "--again names {name}, who is not among the pupils",
            "--again 后面的 {name} 不在学生名单里"
        ));
    }
    let inputs = [options.sources.clone(), contest.data_files()].concat();
    guard.cover(&inputs)?;
    let columns = match (view, &options.feedback) {
        (View::Ranking, _) => Columns::Ranking,
        (View::Rows, None) => Columns::Verdicts,
        (View::Rows, Some(_)) => Columns::VerdictsAndExplanation,
    };
    let grading = Grading {
        options,
        view,
        marker,
        origins: &contest.origins,
        sheet: options
            .csv
            .as_ref()
            .map(|path| Sheet::new(path, &inputs, columns))
            .transpose()?,
        reports: options.feedback.as_ref().map_or(Ok(Vec::new()), |folder| {
            pupil_files::report_paths(folder, &results.pupils)
        })?,
        out: options.out.as_deref().map(Out::open).transpose()?,
    };
    remark(&plan::table(&results));
    if let Some(out) = &grading.out {
        out.earlier
            .iter()
            .for_each(|earlier| results.take_over(earlier, &options.again));
        remark_notes(out.begin(&mut results)?);
    }
    grading.mark(&mut results)?;
    grading.explain(&mut results)?;
    grading.conclude(&results)
}

fn open(options: &Options, guard: &Guard) -> Result<(Contest, View)> {
    let apart = chain(&options.out, &options.feedback)
        .cloned()
        .collect_vec();
    guard.cover(chain!(
        &options.sources,
        &options.data.path,
        &apart,
        &options.csv
    ))?;
    let builder = Builder {
        choices: &options.judging.choices(&options.data),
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
    if options.sources.is_empty() || all.iter().all(|path| contest::is_contest(path)) {
        guard.cover([&options.program])?;
        return Ok((builder.whole(&all, None)?, View::Ranking));
    }
    let named = named::by_name(&text::of_name(&options.program))?;
    Ok((builder.one_problem(&named, &options.sources)?, View::Rows))
}

impl Grading<'_> {
    /// Prints and saves the marks.
    fn mark(&self, results: &mut Results) -> Result<()> {
        let width = layout::widest(results.pupils.iter().map(|pupil| pupil.name.as_str()));
        let bar =
            progress_bar(results.cells().len() as u64)?.with_message(say!("marking", "正在评分"));
        let (mut moved, mut done) = (String::new(), 0);
        let ended = self.marker.mark(results, |results, (pupil, problem), old| {
            let (name, mark) = (
                &results.pupils[pupil].name,
                &results.pupils[pupil].marks[problem],
            );
            moved.extend(ranking::movement(
                name,
                &results.problems[problem].name,
                old,
                mark,
            ));
            if problem + 1 == results.problems.len() {
                self.sheet
                    .iter()
                    .try_for_each(|sheet| sheet.keep(results, pupil + 1))?;
                done += 1;
            }
            self.out
                .iter()
                .try_for_each(|out| out.save_now_and_then(results))?;
            bar.inc(1);
            match self.view {
                View::Ranking => Ok(()),
                View::Rows => bar.suspend(|| print(&marks::row(name, mark, width))),
            }
        });
        bar.finish_and_clear();
        if ended.is_err() {
            if let Some(sheet) = self.sheet.as_ref().filter(|_| done > 0) {
                let (draft, all) = (sheet.draft.display(), results.pupils.len());
                remark_notes([say!(
                    "{draft} has the first {done} of {all} rows",
                    "全班 {all} 人，前 {done} 人的成绩已存在 {draft} 里。"
                )]);
            }
            self.out.iter().try_for_each(|out| out.save(results))?;
            self.say_how_to_go_on();
            return print(&moved).and(ended);
        }
        likelier_mistake::ensure_none(results, self.origins)?;
        self.publish(results)?;
        if self.view == View::Ranking {
            print(&(ranking::table(results) + &under_blank_line(ranking::remarks(results))))?;
        }
        print(&under_blank_line(moved))
    }

    /// Finds what slips cost and, if any file will hold them, the explanations.
    fn explain(&self, results: &mut Results) -> Result<()> {
        let detail = match self.view {
            _ if self.out.is_some() || !self.reports.is_empty() => Detail::Explained,
            View::Ranking => Detail::Verdicts,
            View::Rows => return Ok(()),
        };
        let bar = progress_bar(results.unexplained().len() as u64)?
            .with_message(say!("looking for the causes", "正在查找错因"));
        let ended = self.marker.explain(results, detail, |results| {
            bar.inc(1);
            self.out
                .iter()
                .try_for_each(|out| out.save_now_and_then(results))
        });
        bar.finish_and_clear();
        self.publish(results)?;
        ended.inspect_err(|_| self.say_how_to_go_on())
    }

    fn say_how_to_go_on(&self) {
        remark_notes(self.out.as_ref().map(|_| {
            say!(
                "the same command goes on from here",
                "再运行一次同样的命令，就会接着评。"
            )
        }));
    }

    fn publish(&self, results: &mut Results) -> Result<()> {
        if let Some(out) = &self.out {
            remark_notes(out.publish(results)?);
        }
        Ok(())
    }

    fn conclude(&self, results: &Results) -> Result<Status> {
        if let Some(sheet) = &self.sheet {
            remark_notes(sheet.complete(results)?);
        }
        for (path, pupil) in self.reports.iter().zip(&results.pupils) {
            remark_notes(
                files::replace_keeping(path, &pupil::report(pupil, &results.problems), |old| {
                    pupil::SEAL.is_intact(old)
                })
                .unwrap_or_else(|error| Some(files::describe(&error))),
            );
        }
        let judged = || results.marks().filter_map(Mark::assessment);
        if self.view == View::Ranking {
            print(&ranking::slips(results))?;
        } else if !self.reports.is_empty() {
            print(&commonest::table(judged()))?;
        }
        let doubt = judged()
            .flat_map(Assessment::doubts)
            .next()
            .map(|doubt| &doubt.note);
        remark_notes(doubt.map(|note| {
            say!(
                "{note}; --lenient forgives it",
                "{note}加上 --lenient 就不扣分。"
            )
        }));
        if let Some(page) = self
            .options
            .out
            .as_ref()
            .map(|folder| folder.join(PAGE_FILE))
        {
            let page = page.display();
            remark(&say!(
                "the marks are in {page}, with marks.csv beside it",
                "成绩在 {page}，旁边的 marks.csv 可以用 Excel 打开。"
            ));
        }
        let faults = results
            .problems
            .iter()
            .filter_map(|column| Some((&column.name, column.fault.as_ref()?)));
        let faults = faults
            .map(|(name, fault)| {
                say!(
                    "{name} is not fully marked: {fault}",
                    "{name} 没能评完：{fault}"
                )
            })
            .join("\n");
        ensure!(faults.is_empty(), faults);
        Ok(Status::passed_if(
            results.marks().all(|mark| mark.points().is_some()),
        ))
    }
}

fn under_blank_line(lines: String) -> String {
    if lines.is_empty() {
        lines
    } else {
        format!("\n{lines}")
    }
}
