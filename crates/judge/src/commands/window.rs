//! The judge in a window of its own, after a double-click or a file was dropped on it.

use std::ffi::OsString;
use std::path::Path;

/// Judges a source, and again on each Enter, until `ask` gets no more answers.
pub fn keep_judging(
    mut source: Option<OsString>,
    mut ask: impl FnMut(&str) -> Option<String>,
    mut judge: impl FnMut(Vec<OsString>),
) {
    let mut problem = None;
    loop {
        let question = match &source {
            Some(source) => {
                judge(problem.iter().chain([source]).cloned().collect());
                say!(
                    "\nPress Enter to judge it again, drag another file here, or type its problem's name: ",
                    "\n改好代码后按回车重新评测。也可以拖入别的文件，或者输入题目名："
                )
            }
            None => say!(
                "Drag your source file into this window, and press Enter: ",
                "把代码文件拖进这个窗口，然后按回车："
            ),
        };
        let Some(answer) = ask(&question) else {
            return;
        };
        // A path with a blank is dropped in quotes.
        match answer.trim_matches('"') {
            "" => {}
            path if source.is_none() || Path::new(path).is_file() => {
                (problem, source) = (None, Some(path.into()))
            }
            name => problem = Some(name.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn enter_judges_again_and_a_name_or_a_file_changes_what_is_judged() {
        let mut answers = ["", "\"my a.cpp\"", "", "P2670", "", "Cargo.toml"].into_iter();
        let mut judged = Vec::new();
        super::keep_judging(
            None,
            |_| answers.next().map(String::from),
            |words| judged.push(words.join(",".as_ref())),
        );
        assert_eq!(
            judged,
            [
                "my a.cpp",
                "my a.cpp",
                "P2670,my a.cpp",
                "P2670,my a.cpp",
                "Cargo.toml"
            ]
        );
    }
}
