//! `scripts/grade`: a score for every pupil of a class, on one problem or on a whole contest.

mod feedback;
mod guard;
mod out;
mod problems;
mod sheet;

pub use out::PAGE_FILE;

use super::options::{DataOptions, JudgingOptions};
use super::{Status, consent, named, print, progress_bar, remark, remark_notes};
use crate::class::Class;
use crate::marking::Detail;
use crate::marking::result::Assessment;
use crate::marking::results::{Mark, Results};
use crate::marking::sitting::Sitting;
use crate::report::{commonest, layout, marks, ranking};
use crate::{files, text};
use anyhow::{Result, bail, ensure};
use guard::Guard;
use itertools::{Itertools, chain};
use out::Out;
use sheet::Sheet;
use std::path::{self, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    #[arg(help = first_help(), value_name = "PROGRAM")]
    program: PathBuf,
    #[arg(help = say!("After a problem, the class as it was handed in: sources, folders or zips", "写在题目名后面：收上来的作业，代码文件、文件夹或 zip 都可以"))]
    #[arg(value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    #[arg(help = say!("Write marks.html, marks.csv and results.json here; a second run judges only what changed", "把成绩网页、成绩表和 results.json 存到这个文件夹；再次运行时只重评有变化的"))]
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
    #[command(flatten)]
    data: DataOptions,
    #[command(flatten)]
    judging: JudgingOptions,
}

fn first_help() -> String {
    let ours = named::our_problems();
    say!(
        "A contest, as a folder or a zip; or a problem, such as our {ours}",
        "整场比赛的文件夹或 zip；或者一道题的题目名，比如自带的 {ours}"
    )
}

impl Options {
    fn is_contest(&self) -> bool {
        self.sources.is_empty()
    }
}

/// One run of the command, and the files that it writes.
struct Grading<'a> {
    options: &'a Options,
    sitting: Sitting<'a>,
    sheet: Option<Sheet>,
    reports: Vec<PathBuf>,
    out: Option<Out>,
}

pub fn run(options: &Options) -> Result<Status> {
    options.judging.choose_confinement();
    consent::ensure()?;
    let guard = Guard::new();
    let contest = options.is_contest().then_some(&options.program);
    guard.cover(chain!(
        contest,
        &options.sources,
        &options.data.path,
        &options.out,
        &options.feedback,
        &options.csv
    ))?;
    let (entries, paths) = match options.is_contest() {
        true => (
            problems::of_contest(&options.program, options)?,
            std::slice::from_ref(&options.program),
        ),
        false => (
            vec![problems::named(
                &text::decode(options.program.as_os_str().as_encoded_bytes()),
                options,
            )?],
            &options.sources[..],
        ),
    };
    let apart = chain(&options.out, &options.feedback)
        .cloned()
        .collect_vec();
    let class = &Class::find(&entries[0].names, paths, &apart)?;
    ensure!(
        !class.students.is_empty(),
        say!("no solutions were found", "没有找到任何学生的代码")
    );
    if let Some(name) = options
        .again
        .iter()
        .find(|name| class.students.iter().all(|student| student.name != **name))
    {
        bail!(say!(
            "--again names {name}, who is not among the pupils",
            "--again 后面的 {name} 不在学生名单里"
        ));
    }
    let data = entries
        .iter()
        .flat_map(|entry| &entry.problem)
        .flat_map(|(problem, _)| problem.cases.files_on_disk());
    let inputs = chain(paths, data).cloned().collect_vec();
    guard.cover(&inputs)?;
    let papers = &entries
        .iter()
        .map(|entry| entry.paper(options, entries.len()))
        .collect_vec();
    let grading = Grading {
        options,
        sitting: Sitting { class, papers },
        sheet: options
            .csv
            .as_ref()
            .map(|path| Sheet::new(path, &inputs, options.feedback.is_some()))
            .transpose()?,
        reports: options.feedback.as_ref().map_or(Ok(Vec::new()), |folder| {
            feedback::paths(folder, &class.students)
        })?,
        out: options.out.as_deref().map(Out::open).transpose()?,
    };
    let title = text::decode(
        paths[0]
            .canonicalize()
            .or_else(|_| path::absolute(&paths[0]))?
            .file_name()
            .unwrap_or_default()
            .as_encoded_bytes(),
    );
    let earlier = grading.out.as_ref().and_then(|out| out.earlier.as_ref());
    let mut results =
        grading
            .sitting
            .start(title.trim_end_matches(".zip"), earlier, &options.again);
    grading.announce(&mut results)?;
    grading.mark(&mut results)?;
    grading.explain(&mut results)?;
    grading.conclude(&results)
}

impl Grading<'_> {
    fn announce(&self, results: &mut Results) -> Result<()> {
        remark_notes(results.notes.clone());
        for column in &results.problems {
            let name = &column.name;
            let labelled = |note: &String| {
                if self.options.is_contest() {
                    say!("{name}: {note}", "{name}：{note}")
                } else {
                    note.clone()
                }
            };
            remark_notes(column.notes.iter().map(labelled));
        }
        if let Some(out) = &self.out {
            remark_notes(out.begin(results)?);
        }
        Ok(())
    }

    /// Prints and saves the marks. For one problem, each row is printed as it comes.
    fn mark(&self, results: &mut Results) -> Result<()> {
        let width = layout::widest(results.pupils.iter().map(|pupil| pupil.name.as_str()));
        let (bar, mut moved) = (
            progress_bar(self.sitting.places().len() as u64)?,
            String::new(),
        );
        let sheet = self.sheet.as_ref().filter(|_| !self.options.is_contest());
        bar.set_message(say!("marking", "正在评分"));
        let ended = self
            .sitting
            .mark(results, |results, (pupil, problem), old| {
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
                sheet
                    .iter()
                    .try_for_each(|sheet| sheet.keep(&results.pupils[..=pupil]))?;
                self.out
                    .iter()
                    .try_for_each(|out| out.save_now_and_then(results))?;
                bar.inc(1);
                if self.options.is_contest() {
                    Ok(())
                } else {
                    bar.suspend(|| print(&marks::row(name, mark, width)))
                }
            });
        bar.finish_and_clear();
        if ended.is_err() {
            let (done, all) = (bar.position(), results.pupils.len());
            remark_notes(
                sheet
                    .filter(|_| done > 0)
                    .map(|sheet| sheet.draft.display())
                    .map(|draft| {
                        say!(
                            "{draft} has the first {done} of {all} rows",
                            "全班 {all} 人，前 {done} 人的成绩已存在 {draft} 里。"
                        )
                    }),
            );
            self.out.iter().try_for_each(|out| out.save(results))?;
            self.say_how_to_go_on();
            return print(&moved).and(ended);
        }
        self.publish(results)?;
        if self.options.is_contest() {
            print(&(ranking::table(results) + &under_blank_line(ranking::remarks(results))))?;
        }
        print(&under_blank_line(moved))
    }

    /// Finds what slips cost and, if any file will hold them, the explanations.
    fn explain(&self, results: &mut Results) -> Result<()> {
        let is_wanted = self.out.is_some() || !self.reports.is_empty();
        let count = self.sitting.unexplained(results).len();
        if count == 0 || !is_wanted && !self.options.is_contest() {
            return Ok(());
        }
        let bar = progress_bar(count as u64)?
            .with_message(say!("looking for the causes", "正在查找错因"));
        let detail = if is_wanted {
            Detail::Explained
        } else {
            Detail::Verdicts
        };
        let ended = self.sitting.explain(results, detail, |results| {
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
            remark_notes(sheet.complete(results, self.options.is_contest())?);
        }
        for (path, pupil) in self.reports.iter().zip(&results.pupils) {
            remark_notes(
                feedback::write(path, pupil, &results.problems)
                    .unwrap_or_else(|error| Some(files::describe(&error))),
            );
        }
        let marks = || results.pupils.iter().flat_map(|pupil| &pupil.marks);
        let judged = || marks().filter_map(Mark::assessment);
        if self.options.is_contest() {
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
        let is_marked = |mark: &Mark| {
            if self.options.is_contest() {
                mark.points().is_some()
            } else {
                mark.assessment().is_some()
            }
        };
        Ok(Status::passed_if(marks().all(is_marked)))
    }
}

fn under_blank_line(lines: String) -> String {
    if lines.is_empty() {
        lines
    } else {
        format!("\n{lines}")
    }
}
