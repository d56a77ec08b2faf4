//! The user's generator or reference solution: a program that is run, and not judged.

use crate::data::Case;
use crate::habits;
use crate::judges::{HYDRO, LUOGU};
use crate::limits::Limits;
use crate::problem::Problem;
use crate::report::layout::indented;
use crate::run::build::Build;
use crate::run::launch::{Run, Setting, Stdin};
use crate::run::solution::Solution;
use crate::run::source::Source;
use crate::run::system;
use crate::text::printable;
use crate::units::MIB;
use crate::words::Phrase;
use anyhow::{Result, bail};
use itertools::Itertools;
use std::path::Path;
use std::time::Duration;

/// Ample, since a brute force is slow and an input may be large.
const LIMITS: Limits = Limits {
    time: Duration::from_secs(30),
    memory: 512 * MIB,
};
const OUTPUT_LIMIT: u64 = 256 * MIB;
const LINES_QUOTED: usize = 12;

/// A helper before it is built.
pub struct Draft {
    role: Phrase,
    source: Source,
    problem: Problem,
}

pub struct Helper<'a> {
    role: Phrase,
    solution: Solution<'a>,
}

impl Draft {
    /// It may read and write these files in place of the streams.
    pub fn read(role: Phrase, path: &Path, files: Option<(String, String)>) -> Result<Self> {
        let mut source = Source::read(path)?;
        if let Some(language) = source.language()
            && let Some(text) = habits::with_main_class(&source.text, language, &source.name)
        {
            source = Source::written(&source.name, language, &text)?;
        }
        // Luogu optimises, and Hydro takes what it refuses.
        let problem = Problem {
            files,
            limits: LIMITS,
            output_limit: OUTPUT_LIMIT,
            ..Problem::new("", &[&LUOGU, &HYDRO])
        };
        Ok(Self {
            role,
            source,
            problem,
        })
    }

    pub fn build(&self) -> Result<Helper<'_>> {
        let Self {
            role,
            source,
            problem,
        } = self;
        let mut words = String::new();
        for judge in &problem.judges {
            match Solution::build(source, judge, problem)? {
                Build::Ready(solution) => {
                    return Ok(Helper {
                        role: *role,
                        solution,
                    });
                }
                Build::Refused(refusal) => {
                    let log = printable(refusal.log().as_bytes()).take(LINES_QUOTED);
                    words = indented(itertools::chain([refusal.describe(judge)], log));
                }
            }
        }
        let (name, words) = (&source.name, words.trim_end());
        bail!(say!(
            "{role} {name} gets CE\n{words}",
            "{role} {name} 编译错误\n{words}"
        ))
    }
}

impl Helper<'_> {
    /// What it prints for this input and argument. `seed` is the generator's, for a complaint.
    pub fn output(&self, input: &[u8], argument: Option<String>, seed: u64) -> Result<Vec<u8>> {
        let (Self { role, solution }, name) = (self, &self.solution.source.name);
        let case = Case {
            input: input.to_vec(),
            ..Case::default()
        };
        let setting = Setting::Open {
            stdin: Stdin::File,
            has_input_file: argument.is_none(),
        };
        let Run {
            ending,
            output_file,
            other_files,
            abnormal_end,
        } = solution.run_with(&case, setting, argument)?;
        let output = output_file
            .filter(|text| !text.is_empty())
            .unwrap_or(ending.stdout);
        let reason = match (abnormal_end, other_files.first()) {
            (Some((_, reason)), _) => reason.to_string(),
            (None, Some(file)) if output.is_empty() => say!(
                "it wrote {file}; let it print to standard output",
                "它把内容写到了 {file}，请改成输出到屏幕"
            ),
            _ => return Ok(system::as_on_linux(output)),
        };
        let stderr = solution
            .source
            .in_own_terms(&ending.stderr, solution.program.folder.path());
        let words = indented(printable(stderr.as_bytes()).tail(LINES_QUOTED));
        let complaint = say!(
            "{role} {name} failed with seed {seed}: {reason}\n{words}",
            "种子是 {seed} 时，{role} {name} 出错了：{reason}\n{words}"
        );
        bail!(complaint.trim_end().to_owned())
    }
}
