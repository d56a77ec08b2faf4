//! Runs a checker, and reads its verdict by its convention.

use crate::base::fingerprint::Fingerprint;
use crate::base::units::MIB;
use crate::base::words::{Phrase, phrase};
use crate::base::{files, interrupt, text};
use crate::judges::limits::Limits;
use crate::problem::checking::{Checked, Checker, CheckerFailure, Submitted};
use crate::problem::convention::{
    ANSWER, CODE, Convention, INPUT, MESSAGE, OUTPUT, REPORT_LOG, Reply, SCORE, SCORE_LOG, WORTH,
};
use crate::problem::private::Private;
use crate::run::launch::{Extras, Run, Stdin};
use crate::run::reason::Reason;
use crate::run::tool::{Tool, ToolSource};
use anyhow::{Result, bail};
use itertools::{Itertools, chain};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

pub const ROLE: Phrase = phrase("the checker", "校验器");

const LIMITS: Limits = Limits {
    time: Duration::from_secs(10),
    memory: 1024 * MIB,
};
const MESSAGE_LINES: usize = 4;

pub struct CheckerProgram {
    tool: Tool,
    convention: &'static Convention,
    /// After the convention's own arguments.
    flags: Vec<String>,
    fingerprint: String,
}

impl CheckerProgram {
    pub fn build(
        unbuilt: ToolSource,
        convention: &'static Convention,
        flags: Vec<String>,
        private: &Arc<Private>,
    ) -> Result<Self> {
        let parts = [&unbuilt.fingerprint(), convention.name, &flags.join(" ")];
        Ok(Self {
            fingerprint: Fingerprint::of(parts),
            tool: unbuilt.build(LIMITS, None, private)?,
            convention,
            flags,
        })
    }

    fn run(&self, submitted: &Submitted) -> Result<Run> {
        let case = submitted.case;
        let output = submitted.output;
        let worth = submitted.worth.ceil().to_string();
        let arguments = self
            .convention
            .arguments
            .iter()
            .map(|word| word.replace(WORTH, &worth));
        let mut files: Vec<(&str, &[u8])> = vec![
            (INPUT, &case.input),
            (OUTPUT, output),
            (ANSWER, &case.answer),
            (CODE, submitted.code),
        ];
        let mut wanted = [SCORE, MESSAGE];
        if self.convention.reply == Reply::ScoreLog {
            wanted = [SCORE_LOG, REPORT_LOG];
            if let Some((input_name, output_name)) = submitted.files {
                files.extend([(input_name, &case.input[..]), (output_name, output)]);
            }
        }
        let extras = Extras {
            arguments: &chain(arguments, self.flags.clone()).collect_vec(),
            files: &files,
            wanted: &wanted,
        };
        self.tool.run(output, Stdin::File, &extras)
    }

    /// The share of the score that a run gives, or else what is wrong with the run.
    fn share(&self, run: &Run, worth: f64) -> Result<f64, String> {
        let name = self.convention.name;
        let reply = self.convention.reply;
        let status = match &run.abnormal_end {
            None => 0,
            Some((_, Reason::Exit(status))) if !self.tool.has_thrown(run) => *status,
            Some((_, reason)) => return Err(reason.to_string()),
        };
        let part_of = |text: &[u8], full: f64| {
            let points = first_number(&String::from_utf8_lossy(text))?;
            let is_in_range = points >= 0.0 && (points <= full || reply != Reply::Percentage);
            (status == 0 && is_in_range).then(|| (points / full).min(1.0))
        };
        let stderr = String::from_utf8_lossy(&run.ending.stderr);
        let share = match (reply, status) {
            (Reply::TestlibMessage, _) if stderr.lines().any(|line| line.starts_with("FAIL")) => {
                return Err(say!(
                    "it blames the data or itself",
                    "它认为数据或者它自己有问题"
                ));
            }
            (Reply::TestlibMessage, _) => stderr.lines().find_map(|line| {
                let share = testlib_share(line)?;
                // Hydro lets the message give the points, as in `ok score(40)`.
                let given = text::between(line, " score(", ")")
                    .and_then(|points| points.parse::<f64>().ok());
                Some(given.map_or(share, |points| (points / worth).clamp(0.0, 1.0)))
            }),
            (Reply::ScoreFile | Reply::ScoreLog, _) => part_of(&run.fetched[0], worth.ceil()),
            (Reply::Percentage, _) => part_of(&run.ending.stdout, 100.0),
            (Reply::ZeroStatus, 0) | (Reply::Status42, 42) => Some(1.0),
            // There -1 means that the checker failed.
            (Reply::ZeroStatus, 255 | -1) if name == "qduoj" => None,
            (Reply::ZeroStatus, _) | (Reply::Status42, 43) => Some(0.0),
            (Reply::Status42, _) => None,
        };
        share.ok_or_else(|| say!(
            "it ended with status {status}, and gave no verdict under {name}'s convention; --checker-type names another, or in contest.yaml `checker_type`",
            "它的返回值是 {status}，没有按 {name} 的约定给出结果。如果它用的是别的约定，请用 --checker-type 指定，或者在 contest.yaml 里写 `checker_type`"
        ))
    }
}

impl Checker for CheckerProgram {
    fn check(&self, submitted: &Submitted) -> Result<Checked> {
        let checker = self.tool.title();
        let case = &submitted.case.name;
        let failure = |reason: String| {
            CheckerFailure(if case.is_empty() {
                say!("{checker} failed: {reason}", "{checker} 出错了：{reason}")
            } else {
                say!(
                    "{checker} failed on case {case}: {reason}",
                    "{checker} 在测试点 {case} 上出错了：{reason}"
                )
            })
        };
        let run = self.run(submitted).or_else(|error| {
            interrupt::check()?;
            bail!(failure(files::describe(&error)))
        })?;
        let share = self
            .share(&run, submitted.worth)
            .map_err(|reason| failure(reason + &self.tool.last_words(&run)))?;
        let stdout =
            Some(&run.ending.stdout).filter(|_| self.convention.reply == Reply::ZeroStatus);
        let words = chain([&run.fetched[1], &run.ending.stderr], stdout)
            .find(|words| !words.trim_ascii().is_empty());
        let lines = words.map(|words| text::printable(words.trim_ascii()));
        let message = lines.map(|lines| lines.take(MESSAGE_LINES).join(" "));
        Ok(Checked {
            message,
            ..Checked::earning(share)
        })
    }
}

impl fmt::Debug for CheckerProgram {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.fingerprint)
    }
}

fn first_number(text: &str) -> Option<f64> {
    let mut words = text.split([' ', '\n', '\r', '\t', ')']);
    words.find(|word| !word.is_empty())?.parse().ok()
}

/// testlib's exit status is ambiguous, so every judge reads its message.
fn testlib_share(line: &str) -> Option<f64> {
    let rejections = ["wrong answer", "wrong output format", "unexpected eof"];
    let share = if line.split(char::is_whitespace).next() == Some("ok") {
        1.0
    } else if rejections.iter().any(|start| line.starts_with(start)) {
        0.0
    } else if let Some(rest) = line.strip_prefix("points ") {
        first_number(rest).map(|points| if points > 1.0 { points / 100.0 } else { points })?
    } else {
        first_number(line.strip_prefix("partially correct (")?)? / 100.0
    };
    (0.0..=1.0).contains(&share).then_some(share)
}
