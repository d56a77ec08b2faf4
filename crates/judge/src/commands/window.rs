//! The judge in a window of its own, after a double-click or a file was dropped on it.

use crate::data::archive;
use crate::output::marks_folder::PAGE_FILE;
use crate::plan::{contest_at, is_lemons_file, settings_path};
use itertools::chain;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

/// Judges a source or marks a contest, and again on each Enter, until `ask` gets no more answers.
pub fn keep_judging(
    mut source: Option<OsString>,
    mut ask: impl FnMut(&str) -> Option<String>,
    mut run: impl FnMut(Vec<OsString>),
    mut show: impl FnMut(&Path),
) {
    let mut problem = None;
    loop {
        let question = match &source {
            Some(contest) if is_contest(contest) => {
                let out = marks_folder(contest.as_ref());
                let words: [&OsStr; _] =
                    ["grade".as_ref(), contest, "--out".as_ref(), out.as_ref()];
                let page = out.join(PAGE_FILE);
                let before = last_change(&page);
                run(words.map(OsString::from).into());
                // Last time's page would pass for the marks of a run that has failed.
                if last_change(&page) != before {
                    show(&page);
                }
                say!(
                    "\nPress Enter to mark what has changed, type s to open the settings in Notepad, or drag something else here: ",
                    "\n按回车重评有变化的部分；输入 s 再回车，可以用记事本修改比赛设置（时间限制、校验器、更正成绩等）；也可以拖入别的文件或文件夹："
                )
            }
            Some(source) => {
                run(chain!(["judge".into()], problem.clone(), [source.clone()]).collect());
                say!(
                    "\nPress Enter to judge it again, drag another file here, or type its problem's name: ",
                    "\n改好代码后按回车重新评测。也可以拖入别的文件，或者输入题目名："
                )
            }
            None => say!(
                "Drag your source file or a contest's folder into this window, and press Enter: ",
                "把代码文件（或者比赛的文件夹）拖进这个窗口，然后按回车："
            ),
        };
        let Some(answer) = ask(&question) else {
            return;
        };
        // A path with a blank is dropped in quotes.
        match answer.trim_matches('"') {
            "" => {}
            "s" | "S" if source.as_ref().is_some_and(is_contest) => {
                let contest = source.clone().unwrap_or_default();
                run(vec!["grade".into(), contest.clone(), "--plan".into()]);
                show(&settings_path(contest.as_ref()));
                ask(&say!(
                    "Save it, and press Enter to mark again: ",
                    "改好并保存以后，按回车重新评分："
                ));
            }
            path if source.is_none()
                || Path::new(path).is_file()
                || Path::new(path).is_dir() && path.contains(path::is_separator) =>
            {
                problem = None;
                source = Some(path.into());
            }
            name => problem = Some(name.into()),
        }
    }
}

fn last_change(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

fn is_contest(path: &OsString) -> bool {
    Path::new(path).is_dir()
        || archive::is_named_zip(path.as_ref())
        || is_lemons_file(path.as_ref())
}

/// Beside the contest.
fn marks_folder(named: &Path) -> PathBuf {
    let contest = contest_at(named);
    let name = if contest.is_dir() {
        contest.file_name()
    } else {
        contest.file_stem()
    };
    let mut name = name.unwrap_or_default().to_owned();
    name.push("-marks");
    contest.with_file_name(name)
}

#[cfg(test)]
mod tests {
    #[test]
    fn enter_judges_again_and_a_name_or_a_file_changes_what_is_judged() {
        let mut answers = [
            "",
            "\"my a.cpp\"",
            "",
            "P2670",
            "",
            "Cargo.toml",
            "./src",
            "s",
            "",
        ]
        .into_iter();
        let mut judged = Vec::new();
        let mut shown = Vec::new();
        super::keep_judging(
            None,
            |_| answers.next().map(String::from),
            |words| {
                let line = words.join(",".as_ref());
                judged.push(line.to_string_lossy().replace('\\', "/"))
            },
            |page| shown.push(page.to_owned()),
        );
        assert_eq!(
            judged,
            [
                "judge,my a.cpp",
                "judge,my a.cpp",
                "judge,P2670,my a.cpp",
                "judge,P2670,my a.cpp",
                "judge,Cargo.toml",
                "grade,./src,--out,./src-marks",
                "grade,./src,--plan",
                "grade,./src,--out,./src-marks"
            ]
        );
        assert_eq!(shown, [std::path::Path::new("./src/contest.yaml")]);
    }

    #[test]
    fn only_a_page_that_was_just_written_is_shown() {
        let desk = tempfile::tempdir().unwrap();
        let [contest, marks] = ["c", "c-marks"].map(|name| desk.path().join(name));
        for folder in [&contest, &marks] {
            std::fs::create_dir(folder).unwrap();
        }
        let mut answers = [String::new()].into_iter();
        let mut pages_to_write = [marks.join("marks.html")].into_iter();
        let mut shown = 0;
        super::keep_judging(
            Some(contest.into()),
            |_| answers.next(),
            |_| {
                if let Some(page) = pages_to_write.next() {
                    std::fs::write(page, "").unwrap();
                }
            },
            |_| shown += 1,
        );
        assert_eq!(shown, 1);
    }
}
