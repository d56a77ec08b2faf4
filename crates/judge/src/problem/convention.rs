//! The ways in which a checker is called, and gives its verdict.

#[derive(Debug)]
pub struct Convention {
    /// What `--checker-type` and Hydro call it.
    pub name: &'static str,
    /// Files in the folder where it runs. `WORTH` stands for the case's full score.
    pub arguments: &'static [&'static str],
    pub reply: Reply,
}

/// Where the verdict is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reply {
    /// At the start of standard error.
    TestlibMessage,
    /// Points in [`SCORE`], and words in [`MESSAGE`].
    ScoreFile,
    /// The same in [`SCORE_LOG`] and [`REPORT_LOG`]. The input and the output have the problem's names too.
    ScoreLog,
    /// Status 0 accepts, and any other rejects.
    ZeroStatus,
    /// From 0 to 100 on standard output.
    Percentage,
    /// Status 42 accepts and 43 rejects. Words are in [`MESSAGE`].
    Status42,
}

// SYZOJ's checkers open the first four by these names, and ICPC's the last.
pub const INPUT: &str = "input";
pub const OUTPUT: &str = "user_out";
pub const ANSWER: &str = "answer";
pub const CODE: &str = "code";
pub const SCORE: &str = "score.txt";
pub const MESSAGE: &str = "judgemessage.txt";
pub const SCORE_LOG: &str = "score.log";
pub const REPORT_LOG: &str = "report.log";
pub const WORTH: &str = "WORTH";

const fn row(name: &'static str, arguments: &'static [&'static str], reply: Reply) -> Convention {
    Convention {
        name,
        arguments,
        reply,
    }
}

/// Under each the output is on standard input too.
#[rustfmt::skip]
pub static CONVENTIONS: [Convention; 7] = [
    row("testlib", &[INPUT, OUTPUT, ANSWER], Reply::TestlibMessage),
    row("lemon", &[INPUT, OUTPUT, ANSWER, WORTH, SCORE, MESSAGE], Reply::ScoreFile),
    row("hustoj", &[INPUT, ANSWER, OUTPUT], Reply::ZeroStatus),
    row("syzoj", &[], Reply::Percentage),
    row("qduoj", &[INPUT, OUTPUT], Reply::ZeroStatus),
    row("kattis", &[INPUT, ANSWER, "./"], Reply::Status42),
    row("cena", &[WORTH, ANSWER], Reply::ScoreLog),
];

pub fn named(name: &str) -> Option<&'static Convention> {
    CONVENTIONS
        .iter()
        .find(|convention| convention.name == name)
}
