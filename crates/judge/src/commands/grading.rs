//! Marks a class, and prints and saves the marks as they come.

use super::Status;
use super::terminal::{print, progress_bar, remark, remark_notes};
use crate::marking::Detail;
use crate::marking::assessment::Assessment;
use crate::marking::class_marker::ClassMarker;
use crate::marking::results::{Mark, PupilMarks, Results};
use crate::output::csv_file::CsvFile;
use crate::output::marks_folder::MarksFolder;
use crate::output::pupil_files;
use crate::plan::{Plan, guard};
use crate::problem::checking::NearMiss;
use crate::report::{columns, commonest, marks, ranking};
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use std::path::PathBuf;

/// How the one result is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Ranking,
    /// Of one problem: a row for each pupil, as it comes.
    Rows,
}

/// One run of the command, and the files that it writes.
pub struct Grading<'a> {
    pub page: Option<PathBuf>,
    pub view: View,
    pub marker: ClassMarker<'a>,
    pub plan: &'a Plan,
    pub sheet: Option<CsvFile>,
    pub reports: Vec<PathBuf>,
    pub out: Option<MarksFolder>,
}

impl Grading<'_> {
    /// Prints and saves the marks.
    pub fn mark(&mut self, results: &mut Results) -> Result<()> {
        let width = columns::widest(results.pupils.iter().map(|pupil| pupil.name.as_str()));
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
    pub fn explain(&mut self, results: &mut Results) -> Result<()> {
        let is_written = self.out.is_some() || !self.reports.is_empty();
        if !is_written && self.view == View::Rows {
            return Ok(());
        }
        let detail = if is_written {
            Detail::Explained
        } else {
            Detail::Verdicts
        };
        let bar = progress_bar(results.unexplained().len() as u64)?
            .with_message(say!("looking for the causes", "正在查找错因"));
        let ended = self.marker.explain(results, detail, |results| {
            bar.inc(1);
            save_now_and_then(&mut self.out, results, &bar)
        });
        bar.finish_and_clear();
        self.publish(results)?;
        if ended.is_err() {
            self.say_how_to_go_on();
        }
        ended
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

    pub fn conclude(&self, results: &Results) -> Result<Status> {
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
        if let Some(page) = &self.page {
            let page = page.display();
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
